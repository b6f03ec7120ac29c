"""The *law* (probability distribution) of one game's winnings: exact, sampled, or on a lattice."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.sampling import INTERVAL

_MOST_STEPS = 1_000_000


@dataclass(frozen=True)
class Law:
    """A discrete probability distribution of winnings, exact or counted in a sample (a *pool*)."""

    winnings: Floats
    """Increasing, and each with a positive probability."""
    probabilities: Floats
    games: int | None = None
    """The size of the pool that it was counted in, or None if it is exact."""
    swing: float = 0.0
    """The largest loss that the rules allow, whether or not the pool has seen it; 0 if unknown."""
    reduced_error: float | None = None
    """The mean's standard error, if variance reduction made it less than for independent games."""

    @classmethod
    def from_masses(
        cls, masses: Mapping[float, float], games: int | None = None, swing: float = 0.0
    ) -> Self:
        winnings = sorted(value for value, mass in masses.items() if mass > 0)
        weights = np.array([masses[value] for value in winnings], float)
        return cls(np.array(winnings, float), weights / math.fsum(weights), games, swing)

    @classmethod
    def from_counts(cls, counts: Mapping[float, int], swing: float = 0.0) -> Self:
        return cls.from_masses(counts, sum(counts.values()), swing)

    @classmethod
    def from_weights(cls, winnings: ArrayLike, weights: ArrayLike) -> Self:
        """An exact law from amounts that may repeat, in any order."""
        distinct, places = np.unique(winnings, return_inverse=True)
        masses = np.bincount(places.ravel(), np.ravel(weights))
        return cls.from_masses(dict(zip(distinct.tolist(), masses.tolist(), strict=True)))

    @property
    def method(self) -> str:
        return "exact" if self.games is None else "monte_carlo"

    @property
    def mean(self) -> float:
        mean = math.fsum(self.winnings * self.probabilities)
        # A fair game must not show an edge that is only rounding.
        return mean if abs(mean) > 1e-13 * np.abs(self.winnings).max() else 0.0

    @property
    def variance(self) -> float:
        """For a pool, the unbiased estimate."""
        spread = math.fsum((self.winnings - self.mean) ** 2 * self.probabilities)
        return spread * self.games / max(1, self.games - 1) if self.games else spread

    @property
    def std_error(self) -> float:
        """The mean's standard error: at least what one more worst loss would do to the mean."""
        if self.reduced_error is not None:
            return self.reduced_error
        return max(self._seen_error, self._unseen_error)

    @property
    def moments(self) -> dict[str, float]:
        """The columns that result tables give for a law."""
        return {"mean": self.mean, "variance": self.variance, "std_error": self.std_error}

    @property
    def edge_is_unclear(self) -> bool:
        """Whether the 95% interval of a sampled mean includes zero."""
        if not self.games or self.reduced_error == 0:
            return False
        worse, better = self.plausible()
        return worse.mean <= 0 <= better.mean or abs(self.mean) <= self._t_quantile * self.std_error

    @property
    def edge_is_decided(self) -> bool:
        return bool(self.mean) and not self.edge_is_unclear

    @property
    def is_too_small(self) -> bool:
        """Whether a pool has seen too little of the game to give any long-run odds."""
        return self._may_miss_outcomes and bool(self.winnings.any()) and self.edge_is_unclear

    def plausible(self) -> tuple["Law", "Law"]:
        """The worst and the best distribution that a pool leaves plausible, at 95%.

        The long run depends mostly on mean/deviation, so the pool is reweighted along the influence
        function of that ratio, which keeps its skew. This is the nonparametric tilting of Efron,
        "Nonparametric standard errors and confidence intervals" (1981).
        """
        if not self.games or self.reduced_error == 0:
            return self, self
        return self._shifted(-1), self._shifted(1)

    def negated(self) -> "Law":
        """The law of whoever pays these winnings."""
        winnings, probabilities = -self.winnings[::-1], self.probabilities[::-1]
        return Law(winnings, probabilities, self.games, self.swing, self.reduced_error)

    def _shifted(self, direction: int) -> "Law":
        assert self.games
        weights = self.probabilities
        if self.variance:
            z = (self.winnings - self.mean) / math.sqrt(self.variance)
            influence = z - self.mean / math.sqrt(self.variance) * (z**2 - 1) / 2
            gain = 1.0 if self.reduced_error is None else self.reduced_error / self._seen_error
            step = gain * self._t_quantile / math.sqrt(self.games * (weights @ influence**2))
            exponents = direction * step * influence
            weights = weights * np.exp(exponents - exponents.max())
        if not self._may_miss_outcomes:
            return Law.from_weights(self.winnings, weights)
        # Clopper and Pearson's limit for an outcome that has never been seen.
        unseen = 1 - INTERVAL.tails[0] ** (1 / self.games)
        extreme = direction * max(self.swing, np.abs(self.winnings).max())
        seen = weights * (1 - unseen) / weights.sum()
        return Law.from_weights([*self.winnings, extreme], [*seen, unseen])

    @property
    def _t_quantile(self) -> float:
        return INTERVAL.reach_from(self.games or 0)

    @property
    def _seen_error(self) -> float:
        return math.sqrt(self.variance / self.games) if self.games else 0.0

    @property
    def _unseen_error(self) -> float:
        return (self.swing + abs(self.mean)) / self.games if self.games else 0.0

    @property
    def _may_miss_outcomes(self) -> bool:
        one_sided = self.winnings[0] >= 0 or self.winnings[-1] <= 0
        return bool(self.games) and (bool(one_sided) or self._unseen_error > self._seen_error)


class Lattice(NamedTuple):
    """A distribution whose amounts are all whole multiples of one unit."""

    unit: float
    steps: Integers
    """Winnings in units, increasing."""
    probabilities: Floats


def exact_lattice(law: Law) -> Lattice | None:
    """The coarsest grid that holds every amount, such as sixths of a chip, if there is one."""
    largest = float(np.abs(law.winnings).max()) or 1.0
    parts = _common_denominator(tuple((law.winnings / largest).tolist()))
    if parts is None:
        return None
    steps = np.rint(law.winnings / largest * parts).astype(np.int64)
    return Lattice(largest / parts, steps, law.probabilities)


@lru_cache(maxsize=16)
def _common_denominator(ratios: tuple[float, ...]) -> int | None:
    parts = 1
    for ratio in ratios:
        fraction = Fraction(ratio).limit_denominator(_MOST_STEPS)
        parts = math.lcm(parts, fraction.denominator)
        if parts > _MOST_STEPS or abs(fraction - ratio) > 1e-14:
            return None
    return parts


def rounded_lattice(law: Law, finest: float, way: Literal["down", "fair", "up"]) -> Lattice:
    """Move each amount onto a grid. `fair` shares it between its neighbours, keeping the mean.

    The unit is the next power of two from `finest`, so that whole chips stay where they are.
    """
    unit = 2.0 ** math.ceil(math.log2(finest))
    below, excess = np.divmod(law.winnings / unit, 1)
    raised = {"down": 0 * excess, "fair": excess, "up": np.ceil(excess)}[way]
    moved = Law.from_weights([below, below + 1], law.probabilities * [1 - raised, raised])
    return Lattice(unit, moved.winnings.astype(np.int64), moved.probabilities)
