"""The law of Alice's winnings in one game."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum, sqrt
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import NDArray

INTERVAL = NormalDist().inv_cdf(0.975)
"""Standard errors either side, for a 95% interval."""


@dataclass(frozen=True)
class Law:
    winnings: NDArray[np.float64]
    """Increasing, and each with a positive probability."""
    probabilities: NDArray[np.float64]
    games: int | None = None
    """The size of the pool that it was counted in, or None if it is exact."""

    @classmethod
    def from_masses(cls, masses: Mapping[float, float], games: int | None = None) -> Self:
        winnings = sorted(value for value, mass in masses.items() if mass > 0)
        weights = np.array([masses[value] for value in winnings], float)
        return cls(np.array(winnings, float), weights / fsum(weights), games)

    @classmethod
    def from_counts(cls, counts: Mapping[float, int]) -> Self:
        return cls.from_masses(counts, sum(counts.values()))

    @property
    def method(self) -> str:
        return "exact" if self.games is None else "monte_carlo"

    @property
    def mean(self) -> float:
        mean = fsum(self.winnings * self.probabilities)
        # A fair game must not show an edge that is only rounding.
        return mean if abs(mean) > 1e-13 * np.abs(self.winnings).max() else 0.0

    @property
    def variance(self) -> float:
        """For a pool, the unbiased estimate (§5.1.2)."""
        spread = fsum((self.winnings - self.mean) ** 2 * self.probabilities)
        return spread * self.games / (self.games - 1) if self.games else spread

    @property
    def std_error(self) -> float:
        return sqrt(self.variance / self.games) if self.games else 0.0

    @property
    def edge_is_unclear(self) -> bool:
        """Whether the 95% interval of a sampled mean includes zero."""
        return abs(self.mean) < INTERVAL * self.std_error

    @property
    def in_whole_chips(self) -> bool:
        """False once a pot has been split unevenly."""
        return bool((self.winnings % 1 == 0).all())

    def negated(self) -> Self:
        """The heads-up opponent's law."""
        return type(self)(-self.winnings[::-1], self.probabilities[::-1], self.games)
