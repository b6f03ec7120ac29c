from decimal import Decimal

import pytest
from small_hands import (
    ALL_IN,
    BLINDS,
    DEAL,
    FLOP,
    RAKED,
    RAKED_NET,
    RUN_OUT,
    SIDE_POT,
    SIDE_POT_NET,
    Read,
    exact,
    gg,
    stars,
)

from pokerlab import InputError

STEAL = f"{DEAL}; Cy: raises $6 to $8; Ann: folds; Bo: folds; Uncalled bet ($6) returned to Cy"
HANDS = {
    "rake": (stars(*RAKED), RAKED_NET),
    "side pot": (stars(*SIDE_POT), SIDE_POT_NET),
    "no line for the uncalled bet": (
        stars(RAKED[0].replace("Uncalled bet ($8.50) returned to Ann; ", ""), RAKED[1]),
        RAKED_NET,
    ),
    "antes": (
        stars(
            f"Ann: posts the ante $1; Bo: posts the ante $1; Cy: posts the ante $1; {BLINDS}; "
            f"{STEAL}; Cy collected $8 from pot",
            "$8 | Rake $0",
        ),
        {"Ann": "-2", "Bo": "-3", "Cy": "5"},
    ),
    "both blinds, of which one is dead": (
        stars(
            f"{BLINDS}; Cy: posts small & big blinds $3; {STEAL}; Cy collected $6 from pot",
            "$6 | Rake $0",
        ),
        {"Ann": "-1", "Bo": "-2", "Cy": "3"},
    ),
    "a dead small blind": (
        stars(
            f"{BLINDS}; Cy: posts small blind $1; {STEAL}; Cy collected $5.50 from pot",
            "$6 | Rake $0.50",
        ),
        {"Ann": "-1", "Bo": "-2", "Cy": "2.50"},
    ),
    "a straddle from the blind": (
        gg(
            f"{BLINDS}; Bo: straddle $4; {DEAL}; Cy: calls $4; Ann: folds; Bo: checks; {FLOP}; "
            "Bo: folds; Cy collected $9 from pot",
            "$9 | Rake $0",
        ),
        {"Hero": "-1", "Bo": "-4", "Cy": "5"},
    ),
    "run twice": (
        stars(
            f"{ALL_IN}; *** FIRST TURN *** [2h 7h Qc] [3h]; "
            "*** FIRST RIVER *** [2h 7h Qc 3h] [9d]; "
            "*** SECOND TURN *** [2h 7h Qc] [4s]; *** SECOND RIVER *** [2h 7h Qc 4s] [9c]; "
            "Ann collected $49 from pot; Bo collected $49 from pot",
            "$100 | Rake $2",
        ),
        {"Ann": "-1", "Bo": "-1", "Cy": "0"},
    ),
    "the winner cashed out": (
        stars(
            f"{ALL_IN}; {RUN_OUT}; Bo cashed out the hand for $72 | Cash Out Fee $0.90",
            "$100 | Rake $2; Seat 2: Bo showed [Qs Qd] and won ($98) with three of a kind "
            "(pot not awarded as player cashed out)",
        ),
        {"Ann": "-50", "Bo": "22", "Cy": "0"},
    ),
    "cash-outs beside the pot, a jackpot fee, and a tax that is not taken": (
        gg(
            f"{ALL_IN}; {RUN_OUT}; Bo: Pays Cashout Risk ($25); Ann: Receives Cashout ($24.10); "
            "Bo collected $97 from pot",
            "$100 | Rake $2 | Jackpot $1 | Bingo $0 | Fortune $0 | Tax $0.30",
        ),
        {"Hero": "-25.90", "Bo": "22", "Cy": "0"},
    ),
    "the house's money, and a tax that is taken": (
        gg(
            f"Cash Drop to Pot : total $20; {BLINDS}; {STEAL}; Cy collected $23.70 from pot",
            "$25 | Rake $1 | Jackpot $0 | Tax $0.30",
        ),
        {"Hero": "-1", "Bo": "-2", "Cy": "21.70"},
    ),
}


@pytest.mark.parametrize("case", HANDS)
def test_the_money_is_followed(tmp_path, case):
    text, nets = HANDS[case]
    read = Read.text(tmp_path, text)
    assert (read.nets, read.reasons) == (exact(nets), {})


@pytest.mark.parametrize(
    "name",
    ["a: folds", "x (1) [y]", "Seat 9", "Poker Hand #1", "身轻如燕", "Bo collected", "$5", "Bo 2"],
)
def test_any_name_will_do(tmp_path, name):
    read = Read.text(tmp_path, stars(*RAKED).replace("Ann", name))
    assert read.nets == exact({name: "5.40", "Bo": "-6", "Cy": "0"})


def test_chat_and_idle_seats_count_for_nothing(tmp_path):
    chat = 'Cy said, "Ann: bets $5"; Cy said, "PokerStars Hand #2: Bo collected $9 from pot"'
    text = stars(
        RAKED[0].replace(FLOP, f"{chat}; {FLOP}"), RAKED[1], seats=("Ann", "Bo", "Cy", "Di")
    )
    assert Read.text(tmp_path, text).nets == exact(RAKED_NET)


@pytest.mark.parametrize(
    ("title", "currency", "big_blind"),
    [
        ("Hold'em No Limit (€0,50/€1,00 EUR)", "EUR", "1"),
        ("Hold'em No Limit (£1/£2 - £40 Cap -  GBP)", "GBP", "2"),
        ("Hold'em No Limit ($1/$2 CAD)", "CAD", "2"),
        ("Hold'em No Limit ($500/$1,000($100))", "USD", "1000"),
        ("{Club #7} Hold'em Pot Limit (1/2)", "play money", "2"),
        ("Hold'em Limit ($2/$4)", "USD", "2"),
        ("HORSE (Hold'em Limit, $2/$4 USD)", "USD", "2"),
    ],
)
def test_stakes(tmp_path, title, currency, big_blind):
    [hand] = Read.text(tmp_path, stars(*RAKED, title=title)).played
    assert (hand.currency, hand.big_blind) == (currency, Decimal(big_blind))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (stars(*RAKED, 2, "Omaha Pot Limit ($1/$2 USD)"), "another game"),
        (stars(*RAKED, 2, "6+ Hold'em No Limit ($1/$2 USD)"), "another game"),
        (
            stars(*RAKED, 2, "Tournament #5, $1+$0.10 Hold'em No Limit - Level I (1/2)"),
            "tournament",
        ),
        (stars(f"{BLINDS}; Hand cancelled", "$0 | Rake $0", 2), "cancelled"),
        (stars(*RAKED, 2)[:330], "cut short"),
        (stars(*RAKED), "seen before"),
        (stars(*RAKED, 2).replace("11.40", "11.41"), "does not balance"),
        (stars(*RAKED, 2).replace("pot $12", "pot $13"), "does not balance"),
        (stars(*RAKED, 2).replace("Ann collected", "Bo collected"), "does not balance"),
        (stars(*RAKED, 2).replace("PokerStars", "Ace Club"), "unknown site"),
    ],
)
def test_a_hand_that_does_not_count_is_named_with_its_line(tmp_path, text, reason):
    first = stars(*RAKED)
    read = Read.text(tmp_path, first + text + stars(*SIDE_POT, 3))
    assert len(read.played) == 2
    assert [(skip.reason, skip.file, skip.line) for skip in read.skipped] == [
        (reason, str(tmp_path / "file"), first.count("\n") + 1)
    ]


@pytest.mark.parametrize(
    ("text", "site"),
    [
        (stars(*RAKED).replace("PokerStars", "Ace Club Poker"), "Ace Club Poker"),
        (stars(*RAKED).replace("PokerStars", "AcePoker"), "AcePoker"),
        ("Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit", "Winamax"),
        ("***** Hand History for Game 123 *****", "partypoker"),
    ],
)
def test_an_unknown_site_is_refused_by_name(tmp_path, text, site):
    with pytest.raises(InputError, match=f"is from {site},"):
        Read.text(tmp_path, text)


@pytest.mark.parametrize(
    ("settled", "net"),
    [
        ("pay premium of all-in insurance ($10)", -60),
        ("get main compensation of all-in insurance ($35)", -15),
    ],
)
def test_ggpokers_insurance_in_its_form_of_2020(tmp_path, settled, net):
    offer = "get an all-in insurance (premium ($0/$10/$0) for ($0/$35/$0) - (Mandatory/Main/Sub))"
    body = f"{ALL_IN}; Ann: {offer}; {RUN_OUT}; Ann: {settled}; Bo collected $100 from pot"
    read = Read.text(tmp_path, gg(body, "$100; Board [2h 7h Qc 3s 9d]"))
    assert read.nets == {"Hero": net, "Bo": 50, "Cy": 0}
