"""What the cards to come can do for a hand, and whether it is worth a call."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from pokerlab.calculator.equity import calculate_equity
from pokerlab.calculator.spot import Seat, Spot
from pokerlab.cards.categories import CATEGORIES, category_of
from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE, RANKS, card_name
from pokerlab.cards.evaluator import evaluate
from pokerlab.cards.outs import chance_to_hit, rule_of_thumb
from pokerlab.cards.parsing import Cards, parse_cards, quoted, refuse_repeats
from pokerlab.runtime import InputError
from pokerlab.runtime.reading import Number, read_number

MIN_BET, MAX_CHIPS = 1e-9, 10**15
_ACE = len(RANKS) - 1
# A royal flush is only the best straight flush: having one is not drawing to the other.
_DRAWN_TO = {name: name for name in ("straight_flush", "flush", "straight")}
_DRAWN_TO["royal_flush"] = "straight_flush"
_OF_FOUR_CARDS = {6: "four_of_a_kind", 3: "three_of_a_kind", 2: "two_pair", 1: "one_pair"}
"""By how many pairs of them match in rank."""
_STRAIGHT_OR_BETTER = CATEGORIES[: CATEGORIES.index("straight") + 1]


@dataclass(frozen=True)
class Call:
    """Whether a call pays, if it ends the betting."""

    chance: float
    gain: float
    pays: bool
    outs: int
    rule_of_thumb: float
    rule_agrees: bool


@dataclass(frozen=True)
class DrawResult:
    """The answer of `analyse_draw`, as docs/calculator.md explains. Chances are fractions of 1."""

    hand: tuple[str, ...]
    board: tuple[str, ...]
    category: str
    draws: tuple[str, ...]
    outs: tuple[str, ...]
    next_card: float
    probability: float
    rule_of_thumb: float
    improvements: dict[str, tuple[str, ...]] = field(hash=False)
    shared: tuple[str, ...]
    by_river: dict[str, float] = field(hash=False)
    against: str | None = None
    ahead: float | None = None
    winning_cards: tuple[str, ...] | None = None
    equity: float | None = None
    pot_odds: float | None = None
    call: Call | None = None


def analyse_draw(
    hand: Cards,
    board: Cards,
    *,
    against: Cards | None = None,
    pot: Number | None = None,
    bet: Number | None = None,
) -> DrawResult:
    """What two cards can improve to on a flop or turn, and their straight and flush draws.

    >>> len(analyse_draw("9h8h", board="7h6h2c").outs)
    15

    An out lifts the hand to a straight, a flush or a straight flush that is better than the board
    alone. It need not win. A backdoor draw needs both cards to come, and adds no outs.

    `against` is an opponent's hand or range, which changes neither the outs nor the improvements.
    `pot` is what was there before the `bet` to call. Bad input raises `InputError`.
    """
    holding, shared = parse_cards(hand, "the hand"), parse_cards(board, "the board")
    if len(holding) != 2:
        raise InputError(f"the hand should have 2 cards, not {len(holding)}")
    if len(shared) not in (3, 4):
        raise InputError(f"a draw needs a board of 3 or 4 cards, not {len(shared)}")
    refuse_repeats({"the hand": holding, "the board": shared})
    stakes = _stakes(pot, bet)

    unseen, to_come = DECK_SIZE - len(holding + shared), BOARD_SIZE - len(shared)
    soon, final = _improving(holding, shared, 1), _improving(holding, shared, to_come)
    outs, runouts = {made.card: made.drawn for made in soon if made.drawn}, comb(unseen, to_come)
    late = {made.drawn for made in final} - set(outs.values())
    backdoors = [f"backdoor_{drawn}" for drawn in ("flush", "straight") if drawn in late]
    lifting = {name: _names(m.card for m in soon if m.category == name) for name in CATEGORIES}
    endings = Counter(made.category for made in final)
    result = DrawResult(
        hand=_names(holding),
        board=_names(shared),
        category=_category(holding + shared),
        draws=(*_draws(outs, holding + shared), *backdoors),
        outs=_names(outs),
        next_card=len(outs) / unseen,
        probability=chance_to_hit(len(outs), to_come),
        rule_of_thumb=rule_of_thumb(len(outs), to_come),
        improvements={name: cards for name, cards in lifting.items() if cards},
        shared=_names(m.card for m in soon if m.category == _category([*shared, m.card])),
        by_river={name: endings[name] / runouts for name in CATEGORIES if endings[name]},
    )
    if against is not None:
        result = _with_opponent(result, against)
    if not stakes:
        return result
    if result.equity is not None:
        return _with_call(result, result.equity, len(result.winning_cards or ()), *stakes)
    wins, cards = (sum(made.is_strong for made in ways) for ways in (final, soon))
    is_made = result.category in _STRAIGHT_OR_BETTER
    return _with_call(result, None if is_made else wins / runouts, cards, *stakes)


class _Made(NamedTuple):
    """One way for the cards to come to lift a hand out of its category."""

    card: int
    """The first of them."""
    category: str
    is_strong: bool
    """A straight or better, and better than the board alone."""
    drawn: str | None
    """The straight, flush or straight flush of its own that the hand was drawing to, if any."""


def _improving(holding: list[int], board: list[int], cards: int) -> list[_Made]:
    """The ways for so many cards to improve the hand, highest first, found by ranking them all."""
    now, unseen = _category(holding + board), set(range(DECK_SIZE)) - {*holding, *board}
    boards = [[*board, *runout] for runout in combinations(sorted(unseen, reverse=True), cards)]
    strengths = evaluate([holding + each for each in boards])
    own = strengths < evaluate(boards) if len(boards[0]) == BOARD_SIZE else [True] * len(boards)
    found = []
    for each, position, is_own in zip(boards, category_of(strengths), own, strict=True):
        if position < CATEGORIES.index(now):
            category = CATEGORIES[position]
            is_strong = bool(is_own) and category in _STRAIGHT_OR_BETTER
            drawn = _DRAWN_TO.get(category) if is_own else None
            found.append(_Made(each[-cards], category, is_strong, None if drawn == now else drawn))
    return found


def _category(cards: list[int]) -> str:
    if len(cards) >= BOARD_SIZE:
        return CATEGORIES[category_of(evaluate([cards]))[0]]
    return _OF_FOUR_CARDS.get(sum(a // 4 == b // 4 for a, b in combinations(cards, 2)), "high_card")


def _draws(outs: dict[int, str], seen: list[int]) -> list[str]:
    draws = [made for made in ("straight_flush", "flush") if made in outs.values()]
    completing = {card // 4 for card, made in outs.items() if made == "straight"}
    if len(completing) == 1:
        draws.append("gutshot")
    elif completing:
        held = {card // 4 for card in seen}
        # An ace also completes a straight from below the two.
        low_ends = {-1 if rank == _ACE else rank for rank in completing}
        open_ended = any(
            low + 5 in completing and held >= set(range(low + 1, low + 5)) for low in low_ends
        )
        draws.append("open_ended" if open_ended else "double_gutshot")
    return draws


def _stakes(pot: Number | None, bet: Number | None) -> tuple[float, float] | None:
    if pot is None and bet is None:
        return None
    if pot is None or bet is None:
        raise InputError("give both the pot and the bet, or neither")
    for what, given, least in (("the pot", pot, 0), ("the bet", bet, MIN_BET)):
        if not least <= read_number(given, what) <= MAX_CHIPS:
            limits = f"{least:g} to {MAX_CHIPS:.0e}"
            raise InputError(f"{what} should be from {limits}, not {quoted(given)}")
    return float(read_number(pot)), float(read_number(bet))


def _ahead_of(opponent: Seat, holding: list[int], board: list[int]) -> float:
    """The share of her range, by weight, that `holding` beats on this board as it stands."""
    live = ~np.isin(opponent.cards, board).any(axis=1)
    if not live.any():  # She holds one of these cards, so this board cannot come.
        return 0.0
    cards, weights = opponent.cards[live], opponent.weights[live]
    beaten = evaluate([holding + board]) < evaluate(np.hstack([cards, [board] * len(cards)]))
    return round(float(weights[beaten].sum() / weights.sum()), 12)


def _with_opponent(draw: DrawResult, against: Cards) -> DrawResult:
    spot = Spot.checked([draw.hand, against], draw.board, "")
    hand, opponent = sorted(spot.seats, key=lambda seat: seat.player)
    holding = hand.cards[0].tolist()
    equity = calculate_equity(draw.hand, opponent.label, board=draw.board, exact=True)
    winning = [c for c in spot.deck[::-1] if _ahead_of(opponent, holding, [*spot.board, c]) > 0.5]
    return replace(
        draw,
        against=opponent.label,
        ahead=_ahead_of(opponent, holding, spot.board),
        winning_cards=_names(winning),
        equity=equity.players[0].equity,
    )


def _with_call(
    draw: DrawResult, chance: float | None, outs: int, pot: float, bet: float
) -> DrawResult:
    pot_odds = bet / (pot + 2 * bet)
    if chance is None:
        return replace(draw, pot_odds=pot_odds)
    estimate = min(rule_of_thumb(outs, BOARD_SIZE - len(draw.board)), 1.0)
    # Rounding keeps a call that breaks even from falling either way.
    margin, rule_margin = round(chance - pot_odds, 12), round(estimate - pot_odds, 12)
    gain, pays = margin * (pot + 2 * bet), margin > 0
    call = Call(chance, gain, pays, outs, estimate, rule_agrees=pays == (rule_margin > 0))
    return replace(draw, pot_odds=pot_odds, call=call)


def _names(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(card_name, cards))
