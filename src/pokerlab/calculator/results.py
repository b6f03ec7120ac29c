"""The tally of showdowns that every method adds up, and the answer that is read from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from pokerlab.calculator.spot import Spot
from pokerlab.cards.categories import CATEGORIES, WORST_STRENGTH, category_of
from pokerlab.cards.deck import DECK_SIZE, MAX_PLAYERS, card_name
from pokerlab.cards.ranges import holding_name
from pokerlab.runtime.arrays import Floats

# The first player's *outcome* is how many players take the pot, or 0 if she is not among them.
LOST = 0
SHARES = np.append(0, 1 / np.arange(1, MAX_PLAYERS + 2))
"""Her share of the pot, by outcome."""
_WINNERS = np.arange(2 << MAX_PLAYERS)
SHARERS = np.bitwise_count(_WINNERS) * (_WINNERS & 1)
"""The outcome of seat 0, by set of winners. A spare bit lets kernels add a seat without asking."""


class Tally(NamedTuple):
    """Weights of showdowns. The last two arrays have no rows unless the spot is `broken_down`."""

    by_winners: Floats
    """(2 ** seats,): by who takes or shares the pot. Bit n of the index stands for seat n."""
    by_strength: Floats
    """(strengths,): by the strength of the first player's hand."""
    by_holding: Floats
    """(her holdings, outcomes)"""
    by_card: Floats
    """(52, outcomes): a showdown counts under each card of its board."""


Piece = tuple[Tally, float]
"""A part of the whole tally, and its share of the work."""


def empty_tally(spot: Spot) -> Tally:
    holdings, cards = (len(spot.seats[0]), DECK_SIZE) if spot.broken_down else (0, 0)
    breakdowns = np.zeros((holdings, len(SHARES))), np.zeros((cards, len(SHARES)))
    return Tally(np.zeros(1 << len(spot.seats)), np.zeros(WORST_STRENGTH + 1), *breakdowns)


def summed(spot: Spot, pieces: Iterable[Piece], progress: Callable[[float], object]) -> Tally:
    whole, done = empty_tally(spot), 0.0
    for tally, share in pieces:
        for total, part in zip(whole, tally, strict=True):
            total += part
        done += share
        progress(min(done, 1.0))
    progress(1.0)
    return whole


@dataclass(frozen=True)
class PlayerEquity:
    """One player's prospects. Chances are fractions of 1."""

    hand: str
    holdings: int
    win: float
    tie: float
    equity: float
    std_error: float


@dataclass(frozen=True)
class PartEquity:
    """The first player's prospects, given one holding or one next card."""

    chance: float
    """Of that holding or card, allowing for the cards that the other players may hold."""
    win: float
    tie: float
    equity: float
    std_error: float


@dataclass(frozen=True)
class EquityResult:
    """The answer of `calculate_equity`, as docs/calculator.md explains."""

    method: Literal["exact", "monte_carlo"]
    trials: int | None
    seed: int | None
    board: tuple[str, ...]
    dead: tuple[str, ...]
    players: tuple[PlayerEquity, ...]
    categories: dict[str, float]
    by_holding: dict[str, PartEquity] | None = None
    by_card: dict[str, PartEquity] | None = None


def summarise(
    spot: Spot, tally: Tally, trials: int | None, seed: int, *, by_holding: bool, by_card: bool
) -> EquityResult:
    """`trials` is `None` for a tally of every showdown."""
    weights, total = tally.by_winners, tally.by_winners.sum()
    winners = np.arange(len(weights))
    sharing = np.maximum(np.bitwise_count(winners), 1)
    players, sampled = {}, bool(trials)
    for position, seat in enumerate(spot.seats):
        share = (winners >> position & 1) / sharing
        win, tie = weights[1 << position], (weights * ((share > 0) & (share < 1))).sum()
        odds = float(win / total), float(tie / total), *_equity(weights, share, sampled)
        players[seat.player] = PlayerEquity(seat.label, len(seat), *odds)
    by_category = np.bincount(category_of(np.arange(WORST_STRENGTH + 1)), tally.by_strength)
    holdings = map(holding_name, spot.seats[spot.first_seat].cards.tolist())
    cards = map(card_name, spot.deck)
    return EquityResult(
        method="monte_carlo" if trials else "exact",
        trials=trials,
        seed=seed if trials else None,
        board=tuple(map(card_name, spot.board)),
        dead=tuple(map(card_name, spot.dead)),
        players=tuple(players[player] for player in sorted(players)),
        categories=dict(zip(CATEGORIES, (by_category / by_category.sum()).tolist(), strict=True)),
        by_holding=_parts([*holdings], tally.by_holding, sampled) if by_holding else None,
        # The order of the cards to come does not matter, so each of them stands for the next.
        by_card=_parts([*cards], tally.by_card[spot.deck], sampled) if by_card else None,
    )


def _parts(names: list[str], outcomes: Floats, sampled: bool) -> dict[str, PartEquity]:
    parts, whole = {}, outcomes.sum()
    for name, weights in zip(names[::-1], outcomes[::-1], strict=True):
        if total := weights.sum():
            win, tie = float(weights[1] / total), float(weights[2:].sum() / total)
            equity, std_error = _equity(weights, SHARES, sampled)
            parts[name] = PartEquity(float(total / whole), win, tie, equity, std_error)
    return dict(sorted(parts.items(), key=lambda part: -round(part[1].equity, 12)))


def _equity(weights: Floats, shares: Floats, sampled: bool) -> tuple[float, float]:
    """The mean share of the pot, and its standard error if the weights count trials."""
    total = weights.sum()
    equity = float((weights * shares).sum() / total)
    if not sampled:
        return equity, 0.0
    variance = (weights * (shares - equity) ** 2).sum() / total
    # Trials that all agree prove nothing: allow for one that would not have.
    return equity, float(max(np.sqrt(variance / total), 1 / (total + 1)))
