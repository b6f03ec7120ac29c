"""Read a range of hands as the common poker tools write it, such as `QQ+, A5s-A2s, 77:0.5`.

The text is cut into tokens, each a name of hands with perhaps a weight and exclusions. Whatever is
not understood, or could mean two things, is refused and quoted as it was typed.
"""

import re
from collections.abc import Iterator, Set
from functools import cache
from itertools import accumulate, combinations, product
from typing import NamedTuple

from pokerlab.cards.deck import DECK_SIZE, RANKS, SUITS, card_name
from pokerlab.cards.parsing import BETWEEN_CARDS, CARD, RANK, Typed, parse_cards, quoted, rank_of
from pokerlab.runtime import InputError
from pokerlab.runtime.reading import read_number

Holding = tuple[int, int]
"""Two card ids, the higher first."""
EVERY_HOLDING = sorted((high, low) for low, high in combinations(range(DECK_SIZE), 2))
Range = dict[Holding, float]
"""Holdings with their weights, all above zero."""

RANKING = """
    AA KK QQ JJ TT 99 88 AKs 77 AQs AJs AKo ATs AQo AJo KQs 66 A9s ATo KJs A8s KTs KQo A7s A9o
    KJo 55 QJs K9s A5s A6s A8o KTo QTs A4s A7o K8s A3s QJo K9o A5o A6o Q9s K7s JTs A2s QTo 44
    A4o K6s K8o Q8s A3o K5s J9s Q9o JTo K7o A2o K4s Q7s K6o K3s T9s J8s 33 Q6s Q8o K5o J9o K2s
    Q5s T8s K4o J7s Q4s Q7o T9o J8o K3o Q6o Q3s 98s T7s J6s K2o 22 Q2s Q5o J5s T8o J7o Q4o 97s
    J4s T6s J3s Q3o 98o 87s T7o J6o 96s J2s Q2o T5s J5o T4s 97o 86s J4o T6o 95s T3s 76s J3o 87o
    T2s 85s 96o J2o T5o 94s 75s T4o 93s 86o 65s 84s 95o T3o 92s 76o 74s T2o 54s 85o 64s 83s 94o
    75o 82s 73s 93o 65o 53s 63s 84o 92o 43s 74o 72s 54o 64o 52s 62s 83o 42s 82o 73o 53o 63o 32s
    43o 72o 52o 62o 42o 32o
""".split()  # noqa: SIM905
"""What `15%` counts from: the starting hands by their all-in equity against one random hand."""

_ACE = len(RANKS) - 1
_Ranks = tuple[int, int]
"""Two ranks, the higher first."""
_Suits = tuple[tuple[int, int], ...]
"""The suits that the higher and the lower card may have."""
_ANY_SUITS: _Suits = tuple(product(range(4), range(4)))
_SUITS_MEANT = {
    "": _ANY_SUITS,
    "s": tuple((one, other) for one, other in _ANY_SUITS if one == other),
    "o": tuple((one, other) for one, other in _ANY_SUITS if one != other),
}
_HAND = f"(?:{CARD}{CARD}|{RANK}{RANK}[so]?)"
_RANK_OR_X = f"({RANK}|x)"

MIN_WEIGHT = 1e-12
_PAIR = "(?:1010|22|33|44|55|66|77|88|99|tt|jj|qq|kk|aa)"
_LETTER = r"[^ ,;\[\]{}]"
_TOKEN = "|".join(
    (
        r"\[[^\[\]]*\]|[\[\]{}]",  # [40], [/40], or a lone bracket
        rf"{_PAIR}-(?= [^:@])",  # 66-, which takes in nothing after it
        # Spaces may stand between the two cards of a hand, and beside a sign.
        rf"(?:(?<![{SUITS}] ){CARD} (?={CARD} ?(?:$|[,;:@\[}}])))?"
        rf"{_LETTER}(?:{_LETTER}|(?<=[-:@!]) | (?=[-:@+%]))*",
    )
)
_AMBIGUOUS = {
    rf"(?<!{_LETTER}){_LETTER}*[:@]0,\d+(?!{_LETTER}| [-:@+])|(?<![\w.])\d+,\d+%": (
        "write a decimal with a point, or put a space after the comma"
    ),
    rf"(?<!\w){_PAIR}- {_PAIR}(?![-+\w])": (
        "leave out the space for a span, or put a comma after the dash for that pair and below"
    ),
    rf"(?<![\w.:@])(?:{CARD}{CARD}|(?:{RANK}|x){{2}}[so]?)\+? [\d.]+ ?%": (
        "put a colon before a weight, or a comma and a space before a percentage of all hands"
    ),
}


class _Token(NamedTuple):
    plain: str
    """Without spaces."""
    typed: str

    def __str__(self) -> str:
        """As an error quotes it."""
        return quoted(self.typed)


def parse_range(text: str) -> Range:
    """Read a range such as `QQ+, A5s-A2s, AhKh, 77:0.5, [40]KQs[/40], AXo!AKo`."""
    if not isinstance(text, str):
        raise InputError(f"a range should be text such as 'QQ+,AKs', not {quoted(text)}")
    weights: Range = {}
    named_by: dict[Holding, _Token] = {}
    tokens = list(_weighted(_without_braces(_tokens(text))))
    for token, weight in tokens:
        name, left_out = _name(token), _left_out(token)
        if left_out and not name:  # An exclusion on its own is taken from everything before it.
            if not weights or weight != 1:
                raise InputError(
                    f"{token} should have no weight, and come after the hands that it is taken from"
                )
            weights = {holding: w for holding, w in weights.items() if holding not in left_out}
            continue
        if any(weights.get(holding) == weight for holding in left_out):
            raise InputError(
                f"{token} is ambiguous, since an earlier token has what it leaves "
                "out: put a comma before the ! to leave that out of the whole range"
            )
        for holding in _holdings_named(name, token):
            if holding in left_out:
                continue
            if weights.setdefault(holding, weight) != weight:
                both = f"{named_by[holding]} and {token}"
                raise InputError(f"{both} give {holding_name(holding)} different weights")
            named_by[holding] = token

    for token, _ in tokens:
        _refuse_ambiguous_plus(_name(token), token, named_by.keys())
    if not any(weights.values()):
        raise InputError(f"the range {quoted(text)} is empty")
    return {holding: weight for holding, weight in sorted(weights.items()) if weight}


def holding_name(holding: Holding) -> str:
    return "".join(map(card_name, holding))


def _tokens(given: str) -> list[_Token]:
    text = Typed(given)
    # Two lone cards are one holding, whatever stands between them.
    if re.fullmatch(f"{BETWEEN_CARDS}*(?:{CARD}{BETWEEN_CARDS}*){{2}}", text.plain):
        return [_Token("".join(re.findall(CARD, text.plain)), given.strip())]
    for pattern, advice in _AMBIGUOUS.items():
        if found := re.search(pattern, text.plain):
            raise InputError(f"{quoted(text.as_typed(*found.span()))} is ambiguous: {advice}")
    return [
        _Token(found[0].replace(" ", ""), text.as_typed(*found.span()).strip())
        for found in re.finditer(_TOKEN, text.plain)
    ]


def _without_braces(tokens: list[_Token]) -> list[_Token]:
    if tokens and (tokens[0].plain, tokens[-1].plain) == ("{", "}"):
        tokens = tokens[1:-1]
    for brace in (token for token in tokens if token.plain in ("{", "}")):
        raise InputError(f"{brace} is out of place: braces go round a whole range")
    return tokens


def _weighted(tokens: list[_Token]) -> Iterator[tuple[_Token, float]]:
    """The tokens that name hands, each with its own weight or that of the brackets around it."""
    opened, shared = None, 1.0
    for token in tokens:
        if bracket := re.fullmatch(r"\[(/?)([\d.,]+)%?\]", token.plain):
            closes, weight = bracket[1], _weight(f"{bracket[2]}%", token)
            if opened and (not closes or weight != shared):
                raise InputError(f"{opened} is not closed before {token}")
            if closes and not opened:
                raise InputError(f"{token} closes a weight that was not opened")
            opened, shared = (None, 1.0) if closes else (token, weight)
            continue
        own = re.findall("([:@])([^!]*)", token.plain)
        if len(own) + bool(opened) > 1:
            raise InputError(f"{token} has two weights")
        yield token, _own_weight(own[0][0], own[0][1], token) if own else shared
    if opened:
        raise InputError(f"{opened} is never closed: write such as [40]KK,AQs[/40]")


def _own_weight(sign: str, number: str, token: _Token) -> float:
    if sign == ":" or number.endswith("%"):
        return _weight(number, token)
    weight = _weight(f"{number}%", token)
    if 0 < weight < 0.01:
        raise InputError(
            f"{token} is ambiguous, since @ takes a percentage: "
            "write a half as @50 or :0.5, and half a percent as @0.5%"
        )
    return weight


def _weight(number: str, token: _Token) -> float:
    what = f"the weight in {token}"
    weight = read_number(number.removesuffix("%"), what) / (100 if number.endswith("%") else 1)
    if weight and not MIN_WEIGHT <= weight <= 1:
        raise InputError(
            f"{what} should be 0, or from {MIN_WEIGHT:g} to 1 "
            "(write a quarter as AA:0.25, AA:25%, AA@25 or [25]AA[/25])"
        )
    return float(weight)


def _name(token: _Token) -> str:
    return re.split("[:@!]", token.plain)[0]


def _left_out(token: _Token) -> set[Holding]:
    names = dict.fromkeys(re.findall("!([^:@!]*)", token.plain))
    left_out = {holding for name in names for holding in _holdings_named(name, token)}
    for name in names:
        _refuse_ambiguous_plus(name, token, left_out)
    return left_out


def _refuse_ambiguous_plus(name: str, token: _Token, named: Set[Holding]) -> None:
    """Refuse `76s+`, unless the range has all of 76s-AKs anyway, so that both meanings agree."""
    climbing = _climbing_span(name)
    if climbing and not named >= set(_holdings_named(climbing.lower(), token)):
        alone = climbing.partition("-")[0]
        raise InputError(f"{token} is ambiguous: write {alone} or {climbing}")


def _holdings_named(name: str, token: _Token) -> list[Holding]:
    """The holdings that one `name` stands for. An error quotes the whole `token`."""
    if name in ("random", "*"):
        return EVERY_HOLDING
    if name.endswith("%"):
        return _best(name[:-1], token)
    if wild := _with_any_rank(name):
        return wild
    if parts := re.fullmatch(rf"({_HAND})(?:([-+])|-({_HAND}))?", name):
        first, suits = _hand(parts[1], token)
        last = _open_end(first, parts[2], token) if parts[2] else first
        if parts[3]:
            last, last_suits = _hand(parts[3], token)
            if last_suits != suits:
                raise InputError(
                    f"the ends of {token} should both be s, both o, neither, or name the same suits"
                )
        return [h for ranks in _span(first, last, token) for h in _combinations(ranks, suits)]

    if re.fullmatch(rf"{CARD}(?:10|\w)[a-z]|(?:10|\w)[a-z]{CARD}", name):
        parse_cards(re.split("[:@]", token.typed)[0], str(token))  # Names the card that is wrong.
    if re.fullmatch(f"(?:{CARD})+", name):
        raise InputError(
            f"a hand has two cards, but {token} has {len(re.findall(CARD, name))}: "
            "write hands as AhKd, and quote cards that have spaces between them"
        )
    raise InputError(
        f"{token} is not a hand or a range: "
        "write such as AhKd, QQ+, AJo+, A5s-A2s, AXs, AA:0.25, 15% or random"
    )


def _climbing_span(name: str) -> str | None:
    """Some programs read `76s+` as 76s alone, and others as 76s-AKs. Gives the latter, if any."""
    parts = re.fullmatch(rf"({RANK})([{SUITS}]?)({RANK})([{SUITS}o]?)\+", name)
    if not parts or abs(rank_of(parts[1]) - rank_of(parts[3])) != 1:
        return None
    first, second = "AK" if rank_of(parts[1]) > rank_of(parts[3]) else "KA"
    start = f"{parts[1].upper()}{parts[2]}{parts[3].upper()}{parts[4]}"
    return f"{start}-{first}{parts[2]}{second}{parts[4]}"


def _best(number: str, token: _Token) -> list[Holding]:
    """The best starting hands of `RANKING`, stopping as near to this percentage as they can."""
    percent = read_number(number, f"the percentage in {token}")
    if not 0 < percent <= 100:
        raise InputError(f"the percentage in {token} should be above 0 and at most 100")
    wanted, hands = float(percent) * len(EVERY_HOLDING) / 100, _ranked_hands()
    misses = [abs(total - wanted) for total in accumulate(map(len, hands))]
    return [holding for hand in hands[: misses.index(min(misses)) + 1] for holding in hand]


@cache
def _ranked_hands() -> list[list[Holding]]:
    return [_combinations(*_hand(name.lower(), _Token(name, name))) for name in RANKING]


def _with_any_rank(name: str) -> list[Holding]:
    """The holdings of a name with X for any other rank, such as `AXs`. Empty if it has no X."""
    if "x" not in name:
        return []
    if parts := re.fullmatch(f"{_RANK_OR_X}{_RANK_OR_X}([so]?)", name):
        names, suits = (parts[1], parts[2]), _SUITS_MEANT[parts[3]]
    elif parts := re.fullmatch(f"{_RANK_OR_X}([{SUITS}]){_RANK_OR_X}([{SUITS}])", name):
        names, suits = (parts[1], parts[3]), ((SUITS.index(parts[2]), SUITS.index(parts[4])),)
    else:
        return []
    ranks = product(*(range(len(RANKS)) if rank == "x" else [rank_of(rank)] for rank in names))
    cards = (
        (4 * one + suit, 4 * other + other_suit)
        for one, other in ranks
        if one != other or names == ("x", "x")
        for suit, other_suit in suits
    )
    return sorted({(max(two), min(two)) for two in cards if two[0] != two[1]})


def _hand(name: str, token: _Token) -> tuple[_Ranks, _Suits]:
    if re.fullmatch(CARD * 2, name):
        low, high = sorted(parse_cards(name, str(token)))
        return (high // 4, low // 4), ((high % 4, low % 4),)
    low, high = sorted(map(rank_of, re.findall(RANK, name)))
    suits = name[-1] if name[-1] in "so" else ""
    if high == low and suits:
        raise InputError(f"{token}: a pair is neither suited nor offsuit")
    return (high, low), _SUITS_MEANT[suits]


def _open_end(start: _Ranks, sign: str, token: _Token) -> _Ranks:
    high, low = start
    if sign == "+":
        return (_ACE, _ACE) if high == low else (high, high - 1)
    if high != low:
        raise InputError(f"{token} needs its other end, as in A5s-A2s: only a pair has none")
    return 0, 0


def _span(start: _Ranks, end: _Ranks, token: _Token) -> list[_Ranks]:
    """The pairs of ranks from one end to the other: the kicker climbs, or both cards do."""
    (high, low), (last_high, last_low) = sorted((start, end))
    if high - low == last_high - last_low:
        return [(high + step, low + step) for step in range(last_high - high + 1)]
    if high == last_high != last_low:
        return [(high, kicker) for kicker in range(low, last_low + 1)]
    raise InputError(f"the ends of {token} should be two pairs, or share their top card or gap")


def _combinations(ranks: _Ranks, suits: _Suits) -> list[Holding]:
    cards = ((4 * ranks[0] + suit, 4 * ranks[1] + other_suit) for suit, other_suit in suits)
    return [(high, low) for high, low in cards if high > low]
