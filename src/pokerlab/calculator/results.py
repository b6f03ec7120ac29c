"""What the calculator answers, and how a tally of showdowns becomes that answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlab.calculator.spot import Spot
from pokerlab.cards.categories import CATEGORIES, WORST_STRENGTH, category_of
from pokerlab.cards.deck import card_name


@dataclass(frozen=True)
class PlayerEquity:
    """One player's prospects. Chances are fractions of 1."""

    hand: str
    """The hand or range, as given."""
    holdings: int
    """How many holdings of the range use no known card."""
    win: float
    """The chance of winning alone."""
    tie: float
    """The chance of sharing the pot."""
    equity: float
    """The expected share of the pot."""
    std_error: float
    """Of the equity; 0 if exact."""


@dataclass(frozen=True)
class EquityResult:
    """The answer of `calculate_equity`."""

    method: Literal["exact", "monte_carlo"]
    trials: int | None
    """`None` if exact, as is the seed."""
    seed: int | None
    board: tuple[str, ...]
    dead: tuple[str, ...]
    players: tuple[PlayerEquity, ...]
    """In the order given, followed by the random opponents."""
    categories: dict[str, float]
    """The chance that the first player ends with each category of hand, best first."""


class Tally(NamedTuple):
    """The weight of showdowns, sorted in two ways."""

    by_winners: NDArray[np.float64]
    """By who takes or shares the pot: bit n of the index stands for seat n."""
    by_strength: NDArray[np.float64]
    """By the strength of the first player's hand."""


def empty_tally(spot: Spot) -> Tally:
    return Tally(np.zeros(1 << len(spot.seats)), np.zeros(WORST_STRENGTH + 1))


def summed(spot: Spot, tallies: Iterable[Tally]) -> Tally:
    by_winners, by_strength = empty_tally(spot)
    for tally in tallies:
        by_winners += tally.by_winners
        by_strength += tally.by_strength
    return Tally(by_winners, by_strength)


def summarise(spot: Spot, tally: Tally, trials: int | None, seed: int) -> EquityResult:
    """`trials` is `None` for a tally of every showdown."""
    weights, total = tally.by_winners, tally.by_winners.sum()
    winners = np.arange(len(weights))
    sharing = np.maximum(np.bitwise_count(winners), 1)
    players = {}
    for position, seat in enumerate(spot.seats):
        share = (winners >> position & 1) / sharing
        equity = float((weights * share).sum() / total)
        std_error = 0.0
        if trials:
            variance = (weights * (share - equity) ** 2).sum() / total
            # Trials that all agree prove nothing: allow for one that would not have.
            std_error = max(float(np.sqrt(variance / trials)), 1 / (trials + 1))
        players[seat.player] = PlayerEquity(
            hand=seat.label,
            holdings=len(seat),
            win=float(weights[1 << position] / total),
            tie=float((weights * ((share > 0) & (share < 1))).sum() / total),
            equity=equity,
            std_error=std_error,
        )
    by_category = np.bincount(category_of(np.arange(WORST_STRENGTH + 1)), tally.by_strength)
    return EquityResult(
        method="monte_carlo" if trials else "exact",
        trials=trials,
        seed=seed if trials else None,
        board=tuple(map(card_name, spot.board)),
        dead=tuple(map(card_name, spot.dead)),
        players=tuple(players[player] for player in sorted(players)),
        categories=dict(zip(CATEGORIES, (by_category / by_category.sum()).tolist(), strict=True)),
    )
