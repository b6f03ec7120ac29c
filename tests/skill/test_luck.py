from itertools import combinations

import numpy as np
import pytest
from phevaluator import evaluate_cards
from small_hands import ALL_IN, PHH_DEAL, RUN_OUT, SIDE_POT, Read, phh, stars

from pokerlab import analyse_results, calculate_equity
from pokerlab.cards.deck import card_name
from pokerlab.cards.parsing import parse_cards
from pokerlab.runtime.sampling import stream
from pokerlab.skill.luck import SAMPLED_BOARDS, pot_shares, results_of

DECK = [card_name(card) for card in range(52)]


def brute_shares(holes, board, dead):
    seen = "".join([*holes, board, dead])
    shares = []
    for rest in combinations([card for card in DECK if card not in seen], 2):
        ranks = np.array([evaluate_cards(*parse_cards([h, board, *rest])) for h in holes])
        shares.append((ranks == ranks.min()) / (ranks == ranks.min()).sum())
    return np.mean(shares, axis=0)


def test_each_pot_is_shared_among_those_in_it_after_rake(tmp_path):
    [hand] = Read.text(tmp_path, stars(*SIDE_POT)).played
    main = 28.5 * brute_shares(["AhKh", "QsJd", "7c7d"], "2h7hQc", "")
    side = 76 * np.append(brute_shares(["AhKh", "QsJd"], "2h7hQc", "7c7d"), 0)
    results = results_of(hand, 0)
    assert results.all_in == pytest.approx(main + side - [50, 50, 10])
    assert results.adjusted is None  # Every card is known, but only because of the showdown.


def test_an_all_in_without_its_cards_stays_as_it_fell(tmp_path):
    body = f"{ALL_IN.removesuffix('; Bo: shows [Qs Qd]')}; {RUN_OUT}; Ann collected $100 from pot"
    [hand] = Read.text(tmp_path, stars(body, "$100 | Rake $0")).played
    assert results_of(hand, 0) == ([50, -50, 0], [50, -50, 0], None, True, True)


def test_shares_before_the_flop():
    holes = [tuple(parse_cards(hole)) for hole in ("KsAs", "QdQs")]
    equity = calculate_equity("KsAs", "QdQs").players[0].equity
    assert pot_shares(holes, (3,), (), ())[0, 0] == pytest.approx(equity)
    samples = [pot_shares(holes, (3,), (), (), rng=stream(n))[0, 0] for n in range(100)]
    assert np.mean(samples) == pytest.approx(equity, abs=4 * 0.5 / (100 * SAMPLED_BOARDS) ** 0.5)


def test_over_all_rivers_the_luck_is_exactly_nothing_though_the_betting_follows_them(tmp_path):
    start = f"{PHH_DEAL}, p3 f, p1 cc, p2 cc, d db 2h8hQc, p1 cc, p2 cc, d db 3s, p1 cbr 9, p2 cc"
    luck = {}
    for river in (card for card in DECK if card not in start):
        end = "p1 cbr 50, p2 cc, p1 sm -, p2 sm -" if river[1] == "h" else "p1 cc, p2 cbr 5, p1 f"
        [hand] = Read.text(tmp_path, phh(f"{start}, d db {river}, {end}")).played
        hand.key = "one sample of flops"
        results = results_of(hand, 0)
        luck[river] = results.raw[0] - results.adjusted[0]
    [hand] = Read.text(tmp_path, phh(start.replace("p1 cbr 9, p2 cc", "p1 f"))).played
    hand.key = "one sample of flops"
    before = results_of(hand, 0)
    assert len(luck) == 42
    assert np.mean(list(luck.values())) == pytest.approx(before.raw[0] - before.adjusted[0])
    assert luck["4h"] - luck["4c"] == pytest.approx(22)  # the pot


def play(rng, number):
    """Both players bet on their cards in the same way, and take turns at the blinds. In a third
    of the hands Bo gives up unseen, which is all of Ann's edge."""
    names = ["Ann", "Bo"][:: 1 if number % 2 else -1]
    cards = [DECK[card] for card in rng.permutation(52)[:9]]
    actions = [f"d dh p1 {cards[0]}{cards[1]}", f"d dh p2 {cards[2]}{cards[3]}"]
    if number % 3 == 0:
        actions += ["p2 f"] if names[1] == "Bo" else ["p2 cc", "p1 f"]
    else:
        actions += ["p2 cbr 6", "p1 cc"]
        left = 34
        for size, new in ((7, "".join(cards[4:7])), (8, cards[7]), (9, cards[8])):
            actions.append(f"d db {new}")
            first, second = (evaluate_cards(*cards[n : n + 2], *cards[4:size]) for n in (0, 2))
            bet = left if first < 4500 else min(left, 5)
            if left and second > 6900:
                actions += [f"p1 cbr {bet}", "p2 f"]
                break
            actions += [f"p1 cbr {bet}", "p2 cc"] if left else []
            left -= bet
        else:
            actions += ["p1 sm -", "p2 sm -"]
    two = {"antes": [0, 0], "blinds_or_straddles": [1, 2], "starting_stacks": [40, 40]}
    return f"[{number}]\n" + phh(", ".join(actions), players=names, **two)


def test_adjusted_rates_find_a_known_edge_with_less_error(tmp_path):
    rng, edge = np.random.default_rng(3), 100 * 0.75 / 3
    (tmp_path / "hands").write_text("".join(play(rng, number) for number in range(6000)))
    analysis = analyse_results(tmp_path)
    ann = analysis.players[0]
    assert (analysis.read, ann.name) == (6000, "Ann")
    assert analysis.all_ins > 500
    assert ann.std_error > ann.all_in_std_error > ann.adjusted_std_error
    assert ann.all_in_rate == pytest.approx(edge, abs=3 * ann.all_in_std_error)
    assert ann.adjusted_rate == pytest.approx(edge, abs=3 * ann.adjusted_std_error)
