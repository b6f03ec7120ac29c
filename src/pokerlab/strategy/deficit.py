"""The odds that Alice is not ahead after n games, and the games that she needs to lead."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import fft
from scipy.optimize import brentq
from scipy.special import logsumexp, ndtr, ndtri

from pokerlab.strategy.law import Law

LEAD_PROBABILITIES = (0.75, 0.95, 0.99)
# Past these, a match is so long that the normal approximation is as good as exact.
_LONGEST_CONVOLUTION, _WIDEST_CONVOLUTION = 50_000, 200_000


def normal_deficit(mean: ArrayLike, variance: ArrayLike, games: ArrayLike) -> NDArray[Any]:
    """The paper's approximation, Φ(−μ√n/σ) (Proposition 5.1)."""
    with np.errstate(divide="ignore", invalid="ignore"):
        z = -np.asarray(mean) * np.sqrt(games) / np.sqrt(variance)
    return np.where(np.isnan(z), 1.0, ndtr(z))  # Winnings that are always 0 never lead.


def deficit_curve(law: Law, games: int) -> NDArray[np.float64]:
    """P(sum of n games ≤ 0) for n = 1 to `games`, by convolution. Needs whole chips."""
    if law.mean >= 0:
        return _lower_tail(law, games, with_zero=True)
    return 1 - _lower_tail(law.negated(), games, with_zero=False)


def games_needed(law: Law, probabilities: ArrayLike = LEAD_PROBABILITIES) -> list[float]:
    """For each probability, the fewest games from which on she leads at least that often.

    Infinite without an edge, and NaN if a pool cannot tell its edge from zero. By convolution where
    that is feasible, else `normal_games_needed`.
    """
    levels = np.asarray(probabilities).tolist()
    if law.edge_is_unclear:
        return [math.nan] * len(levels)
    if law.mean > 0 and law.in_whole_chips:
        # By Chernoff's bound, the deficit odds stay below the lowest level after `enough` games.
        decay = -_tilt(law)[1]
        enough = -math.log(1 - max(levels)) / decay + 1 if decay > 0 else math.inf
        if enough < _LONGEST_CONVOLUTION and enough * law.variance < _WIDEST_CONVOLUTION**2:
            curve = np.append(1, deficit_curve(law, math.ceil(enough)))
            return [float(np.flatnonzero(curve > 1 - level)[-1] + 1) for level in levels]
    return [normal_games_needed(law.mean, law.variance, level) for level in levels]


def normal_games_needed(mean: float, variance: float, probability: float) -> float:
    if mean <= 0:
        return math.inf
    return max(1.0, float(np.ceil(ndtri(probability) ** 2 * variance / mean**2)))


def _lower_tail(law: Law, games: int, *, with_zero: bool) -> NDArray[np.float64]:
    """Convolve by Fourier transform, after tilting the law so that its mean is zero.

    A transform is accurate only relative to the bulk of a law, and the tilt moves the bulk onto
    the tail that is wanted. Odds of 1e-100 then have as many good digits as odds of 0.1.
    """
    n = np.arange(1, games + 1)
    if law.winnings[0] >= 0:
        return (with_zero * law.probabilities[law.winnings == 0].sum()) ** n
    theta, log_scale = _tilt(law)
    tilted = law.probabilities * np.exp(-theta * law.winnings - log_scale)
    unit = np.gcd.reduce(law.winnings.astype(np.int64))
    steps = law.winnings.astype(np.int64) // unit

    # By Bernstein's inequality, under 1e-19 of the tilted sum lies beyond `reach`.
    reach = int(10 * math.sqrt(games * (tilted @ steps**2)) + 30 * np.abs(steps).max())
    size = fft.next_fast_len(2 * reach + 1, real=True)
    one_game = fft.rfft(np.bincount(steps % size, tilted, size))
    behind = np.arange(0 if with_zero else 1, reach)
    terms = np.conj(fft.rfft(np.bincount(-behind % size, np.exp(-theta * unit * behind), size)))
    terms[1 : (size + 1) // 2] *= 2  # for the half of the spectrum that `rfft` leaves out

    sums = np.empty(games)
    for played in range(games):
        terms *= one_game
        sums[played] = terms.sum().real / size
        if played % 16 == 0:
            audible = np.abs(terms) > 1e-22
            terms, one_game = terms[audible], one_game[audible]
    return np.clip(sums * np.exp(n * log_scale), 0, 1)


def _tilt(law: Law) -> tuple[float, float]:
    """The θ ≥ 0 that minimises E[exp(−θY)], and the logarithm of that minimum."""
    if law.winnings[0] >= 0:
        drawn = law.probabilities[law.winnings == 0].sum()
        return math.inf, math.log(drawn) if drawn else -math.inf

    def slope(theta: float) -> float:
        weights = law.probabilities * np.exp(-theta * (law.winnings - law.winnings[0]))
        return float(weights @ law.winnings)

    theta = 0.0
    if law.mean > 0:
        theta = brentq(slope, 0, 700 / -law.winnings[0], xtol=1e-15)
    return theta, float(logsumexp(-theta * law.winnings, b=law.probabilities))
