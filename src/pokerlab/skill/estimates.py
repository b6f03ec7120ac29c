"""A player's rate, and an interval that a short or lucky-looking record cannot make too narrow."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from scipy.special import stdtr

from pokerlab.runtime.arrays import Floats
from pokerlab.runtime.sampling import INTERVAL

TOURNAMENT_DEVIATION = 20.0
"""Buy-ins: what one result varies by among some 17,000 entrants, with prizes as 1, ½, ⅓…."""
_WEIGHT_OF_KURTOSIS = 10
_reach = lru_cache(4096)(INTERVAL.reach_from)


def sums_of(rows: Floats, sizes: Floats | None) -> tuple[int, float, float]:
    """How many results the rows hold, their total, and their squared gaps from the mean."""
    count, won = len(rows) if sizes is None else int(sizes.sum()), float(rows.sum())
    rate = won / max(count, 1)
    gaps = rows - rate if sizes is None else (rows - rate * sizes) / np.sqrt(sizes)
    return count, won, float(gaps @ gaps)


class Spread(NamedTuple):
    """How single results vary around each player's own mean, over all players."""

    variance: float
    weight: float
    """The results after which a player's own variance is trusted as much as this one."""

    @classmethod
    def of(cls, players: Iterable[Floats]) -> Self:
        count = squares = fourths = 0.0
        for results in players:
            if len(results) > 1:
                gaps = np.square(results - results.sum() / len(results))
                count += len(results) - 1
                squares += float(gaps.sum())
                fourths += float(gaps @ gaps)
        if not squares:
            return cls(0.0, 0.0)
        return cls(squares / count, _WEIGHT_OF_KURTOSIS * count * fourths / squares**2)


class Estimate(NamedTuple):
    """For one hand or session. Without two of them, all but the mean are NaN."""

    results: int
    rows: int
    """Fewer than the results, if a row sums up several."""
    mean: float
    std_error: float
    """The usual one: the record's own deviation over the root of its length."""
    deviation: float
    """The record's own, raised towards the field's if it is the smaller."""
    swing: float
    unseen: float = 0.0
    """The least standard error upwards, for large prizes that have not come yet."""

    @classmethod
    def of(
        cls, rows: Floats, spread: Spread, swing: float, unseen: float, sizes: Floats | None
    ) -> Self:
        """`sizes` say how many results each row sums up, and so how much it varies."""
        n, (count, won, squares) = len(rows), sums_of(rows, sizes)
        if n < 2:
            return cls(count, n, won / count, math.nan, math.nan, swing)
        own = squares / (n - 1)
        blend = (n * own + spread.weight * spread.variance) / (n + spread.weight)
        errors = math.sqrt(own / count), math.sqrt(max(own, blend))
        return cls(count, n, won / count, *errors, swing, unseen)

    @property
    def cautious_error(self) -> float:
        """Never less than what one unseen swing would do to the mean."""
        return max(self.deviation / math.sqrt(self.results), self.swing / self.results)

    @property
    def upward_error(self) -> float:
        return max(self.cautious_error, self.unseen)

    @property
    def interval(self) -> tuple[float, float]:
        reach = _reach(self.rows)
        return self.mean - reach * self.cautious_error, self.mean + reach * self.upward_error

    @property
    def awaits_prizes(self) -> bool:
        """Whether prizes that have not come yet could make up a loss."""
        return self.unseen > self.cautious_error and self.mean < 0 < self.interval[1]

    @property
    def p_value(self) -> float:
        """Two-sided, against a rate of zero."""
        if not self.mean:
            return 1.0
        error = self.cautious_error if self.mean > 0 else self.upward_error
        return float(2 * stdtr(self.rows - 1, -abs(self.mean) / error))


def unseen_prizes(players: Sequence[Floats]) -> float:
    """The error that prizes yet to come give a rate, if these rows look like tournaments; else 0.

    They do if five amounts that recur make half of the losses, and few rows win: under a third,
    and no more above a quarter than chance allows.
    """
    results = np.concatenate(players)
    losses, count = results[results < 0], len(results)
    few_win = np.sum(results > 0) < min(count / 3, count / 4 + math.sqrt(count) / 2)
    commonest = np.sort(np.unique(losses, return_counts=True)[1])[-5:]
    if not few_win or 2 * commonest[commonest > 1].sum() <= len(losses):
        return 0.0
    buy_in, largest = math.sqrt(np.mean(losses**2)), float(results.max())
    error = max(TOURNAMENT_DEVIATION * buy_in, float(results.std())) / math.sqrt(count)
    if largest <= 0:  # Nothing says how rare the prizes are.
        return max(error, buy_in)
    # A Poisson count's upper limit is some three above the normal one; the reach doubles this.
    return error + 1.5 * largest / count


def needed_to_tell(mean: float, deviation: float, reach: float, swing: float = 0.0) -> float:
    """The results after which `mean`, if it holds, is `reach` standard errors from zero."""
    if not mean:
        return math.inf
    ratio = reach * deviation / abs(mean)
    return float(np.ceil(max(ratio * ratio, reach * swing / abs(mean))))


def ratio_of_sums(won: Floats, lengths: Floats) -> tuple[float, float]:
    """What is won in an hour or a hand, and its standard error from the scatter of the entries."""
    n, length = len(won), float(lengths.sum()) or math.nan
    gaps = won - (rate := float(won.sum()) / length) * lengths
    return rate, math.sqrt(gaps @ gaps * n / (n - 1)) / length if n > 1 else math.nan
