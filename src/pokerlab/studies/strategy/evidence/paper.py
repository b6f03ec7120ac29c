"""What the paper prints, and where its experiment of 30,000 games would land under a given law.

Each statistic is nearly linear in the pool's shares, and so normal (the delta method). Nothing is
drawn, so a verdict that rests on an exact law is the same for every seed.
"""

from collections.abc import Callable, Iterable
from math import hypot, sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr

from pokerlab.ledger.evidence import Band
from pokerlab.ledger.notation import Printed, read_printed
from pokerlab.ledger.printed import printed_rows
from pokerlab.longrun.deficit import normal_deficit
from pokerlab.longrun.knockout import solve_matches
from pokerlab.longrun.law import Law
from pokerlab.runtime.arrays import Floats
from pokerlab.studies.strategy.settings import StrategySettings

PRINTED = Path(__file__).parent / "../printed.csv"
POOL_SIZE = 30_000
PAPER_P = StrategySettings().p
"""From the lowest up."""
_NUDGE = 1e-6


def printed_cells() -> dict[str, Printed]:
    """The tables of §5.2, by item."""
    rows = printed_rows(PRINTED)
    return {row.item: read_printed(row.printed) for row in rows if row.kind == "simulated"}


def implied_deficit(mean: Printed, variance: Printed, games: int) -> Band:
    """The odds that the paper's own formula gives for a printed mean and variance."""
    corners = ((mean.value, variance.value), (mean.high, variance.low), (mean.low, variance.high))
    value, low, high = (float(normal_deficit(*corner, games)) for corner in corners)
    return Band(value, low, high, certain=True)


class Statistic(NamedTuple):
    value: float
    std_error: float
    """In a pool of the paper's size."""
    our_error: float = 0.0
    """Ours, as a share of that."""

    def band(self, shown: Callable[[float], float] = float) -> Band:
        """The 99% band of `shown(statistic)`, for an increasing function `shown`."""
        return Band.from_scores(lambda z: shown(self.value + z * self.std_error), self.our_error)

    def minus(self, other: "Statistic") -> "Statistic":
        """The gap between two separate pools. Ours may share deals, so their errors add."""
        error = hypot(self.std_error, other.std_error)
        ours = sum(each.our_error * each.std_error for each in (self, other))
        return Statistic(self.value - other.value, error, ours / error)


def mean(law: Law) -> Statistic:
    return _statistic(law, law.mean, law.winnings)


def variance(law: Law) -> Statistic:
    return _statistic(law, law.variance, (law.winnings - law.mean) ** 2)


def risk(law: Law) -> Statistic:
    """−μ/σ, from which the paper's odds of not being ahead follow."""
    ratio, z = law.mean / sqrt(law.variance), (law.winnings - law.mean) / sqrt(law.variance)
    return _statistic(law, -ratio, z - ratio * z**2 / 2)


def deficit(risk: Statistic, games: int) -> Band:
    """The odds of not being ahead, by the normal approximation that the authors used."""
    return risk.band(lambda value: ndtr(value * sqrt(games)))


def knockout(law: Law, chips: int, times: float = 1.0) -> Band:
    moves = law.winnings.astype(np.int64)  # Heads-up, the paper plays for whole chips.
    nudged = law.probabilities + _NUDGE * np.eye(len(moves) + 1, len(moves), -1)
    odds = logit(solve_matches(moves, nudged, chips)[:, 0])
    return _statistic(law, odds[0], (odds[1:] - odds[0]) / _NUDGE).band(lambda x: times * expit(x))


def all_positive(margins: Iterable[Statistic]) -> Band:
    """A claim in words, judged by the margin that comes closest to failing."""
    weakest = min(margins, key=lambda margin: margin.value / margin.std_error)
    return weakest.band(lambda value: value > 0)


def _statistic(law: Law, value: float, influence: Floats) -> Statistic:
    """`influence` is what a game that ends in each amount adds to the statistic."""
    spread = law.probabilities @ (influence - law.probabilities @ influence) ** 2
    our_error = sqrt(POOL_SIZE / law.games) if law.games else 0.0
    return Statistic(value, sqrt(spread / POOL_SIZE), our_error)
