"""The odds of not being ahead after n games, and the games needed to lead, for any distribution.

The manual's page on the long run says which method is used when. The stated errors are bounds, and
the true ones are usually far smaller.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from pokerlab.longrun.convolution import odds_between, tail_bound, tilt
from pokerlab.longrun.law import Lattice, Law, exact_lattice, rounded_lattice
from pokerlab.runtime.arrays import Floats

CONVOLUTION, ROUNDED, SADDLEPOINT = "convolution", "rounded_convolution", "saddlepoint"
SPAN_ENDS = 4 ** np.arange(2, 11)
"""Match lengths up to each of these share a transform. Beyond the last, the saddlepoint is used."""
_QUOTABLE = 0.25
_FURTHEST_STEP = 2**19
_RISK = 1e-9  # that the roundings of a match add up to more than its stated error allows for
_BERRY_ESSEEN = 0.4748  # Shevtsova's constant
_ROUNDING = 1e-12  # Odds of exactly 1/4 must not count as more.
_SMOOTH_POINTS = 20_000


class Deficit(NamedTuple):
    """The odds of not being ahead, in arrays with an entry for each length of match."""

    games: Floats
    odds: Floats
    error: Floats
    """The most by which the method can miss the odds of this law."""
    method: np.ndarray


class GamesNeeded(NamedTuple):
    games: float
    """Infinite without an edge, and NaN if a pool cannot tell its edge from zero."""
    low: float
    high: float
    """The ends of an interval that covers the method's error, and a sample's error at 95%."""
    method: str
    """The method that `deficit` uses at this many games."""


def normal_deficit(mean: ArrayLike, variance: ArrayLike, games: ArrayLike) -> Floats:
    """Φ(−μ√n/σ), the approximation of Elie & Elie's Proposition 5.1."""
    with np.errstate(divide="ignore", invalid="ignore"):
        z = -np.asarray(mean) * np.sqrt(games) / np.sqrt(variance)
    return np.where(np.isnan(z), 1.0, ndtr(z))  # Winnings that are always 0 never lead.


def deficit(law: Law, games: ArrayLike) -> Deficit:
    """P(sum of n games ≤ 0) for each n in `games`. NaN from a pool that is too small to say."""
    n = np.atleast_1d(np.asarray(games, float))
    found = Deficit(n, np.ones(len(n)), np.zeros(len(n)), np.empty(len(n), object))
    found.method.fill(CONVOLUTION)  # `np.full` would make a string for each entry.
    if law.is_too_small:
        found.odds[:] = math.nan
    elif law.winnings[0] >= 0:
        found.odds[:] = _always_level(law, n)
    elif law.winnings[-1] > 0:
        lattice, spans = exact_lattice(law), np.searchsorted(SPAN_ENDS, n)
        for span in np.unique(spans):
            rows = spans == span
            method = _saddlepoint if span == len(SPAN_ENDS) else _convolved
            found.odds[rows], found.error[rows], found.method[rows] = method(law, lattice, n[rows])
    return found


def deficit_interval(law: Law, games: ArrayLike) -> tuple[Floats, Floats]:
    """Lower and upper ends for `deficit`, which cover the method's error and a sample's at 95%."""
    worse, better = law.plausible()
    most = deficit(worse, games)
    least = most if better is worse else deficit(better, games)
    ends = [least.odds - least.error, least.odds, most.odds, most.odds + most.error]
    if law.games:  # With a skewed law, the odds of a short match need not follow the edge.
        ends.append(deficit(law, games).odds)
    return np.clip(np.nanmin(ends, axis=0), 0, 1), np.clip(np.nanmax(ends, axis=0), 0, 1)


def games_needed(law: Law, leads: Sequence[float] = (0.75, 0.95, 0.99)) -> dict[float, GamesNeeded]:
    """For each probability, the fewest games from which the odds of leading stay that high."""
    if not law.games:
        return _needed(law, leads)
    worse, better = (_needed(each, leads) for each in law.plausible())
    if law.edge_is_unclear:
        return {p: best._replace(games=math.nan, high=math.inf) for p, best in better.items()}
    own = _needed(Law(law.winnings, law.probabilities), leads)
    for p in leads:
        found = own[p], worse[p], better[p]
        own[p] = own[p]._replace(low=min(f.low for f in found), high=max(f.high for f in found))
    return own


def games_to_lead(law: Law) -> dict[str, Any]:
    """`games_needed` as a table's columns. They are `quotable` if their intervals are narrow."""
    columns: dict[str, Any] = {}
    needed = games_needed(law, (0.75, 0.95))
    for lead, (games, low, high, _) in needed.items():
        found = {"": games if law.mean else math.inf, "_low": low, "_high": high}
        columns |= {f"games_{100 * lead:.0f}{suffix}": value for suffix, value in found.items()}
    games, low, high, method = needed[0.95]
    quotable = law.edge_is_decided and max(games - low, high - games) <= _QUOTABLE * games
    return columns | {"long_run_method": method, "quotable": quotable}


def _always_level(law: Law, games: Floats) -> Floats:
    return law.probabilities[law.winnings == 0].sum() ** games


def _convolved(law: Law, lattice: Lattice | None, games: Floats) -> tuple[Floats, Any, str]:
    first, last = int(games.min()), int(games.max())
    rows = games.astype(np.int64) - first
    finest = tail_bound(law.winnings, tilt(law.winnings, law.probabilities).probabilities, last)
    finest /= _FURTHEST_STEP
    if lattice and lattice.unit >= finest:
        return _not_ahead(lattice, first, last)[rows], 0.0, CONVOLUTION

    # Rounding can change the outcome only of a match that ends within `blur` steps of level.
    lattice = rounded_lattice(law, finest, "fair")
    blur = min(last, math.ceil(math.sqrt(-last * math.log(_RISK) / 2)))
    close = odds_between(lattice, first, last, -blur, blur)[rows] - _always_level(law, games)
    return _not_ahead(lattice, first, last)[rows], np.maximum(close, 0) + _RISK, ROUNDED


def _not_ahead(lattice: Lattice, first: int, last: int) -> Floats:
    if lattice.steps @ lattice.probabilities >= 0:
        return odds_between(lattice, first, last, -math.inf, 0)
    return 1 - odds_between(lattice, first, last, 1, math.inf)


def _saddlepoint(law: Law, lattice: Lattice | None, games: Floats) -> tuple[Floats, Floats, str]:
    """The saddlepoint approximation r* (Barndorff-Nielsen), corrected for skew and lattice."""
    _, decay, tilted = tilt(law.winnings, law.probabilities)
    deviation = math.sqrt(tilted @ law.winnings**2)
    skew = tilted @ law.winnings**3 / deviation**3
    shift = skew / 6 + (lattice.unit / (2 * deviation) if lattice else 0)
    odds = ndtr(-np.sign(law.mean) * np.sqrt(2 * decay * games) + shift / np.sqrt(games))

    gaps = np.abs(law.winnings - law.mean)
    variance, third = law.probabilities @ gaps**2, law.probabilities @ gaps**3
    normal_error = _BERRY_ESSEEN * third / (variance**1.5 * np.sqrt(games))
    error = normal_error + np.abs(odds - normal_deficit(law.mean, variance, games))
    return odds, np.minimum(error, 1), SADDLEPOINT


def _needed(law: Law, probabilities: Sequence[float]) -> dict[float, GamesNeeded]:
    if law.mean <= 0:
        return dict.fromkeys(probabilities, GamesNeeded(math.inf, math.inf, math.inf, CONVOLUTION))
    # By Chernoff's bound, the odds are below the strictest limit from `enough` games on.
    enough = math.ceil(-math.log(1 - max(probabilities)) / _decay(law)) + 1
    parts = [_certain(enough + 1, 0)]
    for span in _spans_backwards(enough):
        parts.append(deficit(law, span))
        if (parts[-1].odds - parts[-1].error > 1 - min(probabilities) + _ROUNDING).any():
            break
    curve = Deficit(*map(np.concatenate, zip(_certain(0, 1), *reversed(parts), strict=True)))

    found = {}
    for probability in probabilities:
        (games, row), (low, _), (high, _) = (
            _last_crossing(curve.games, curve.odds + side * curve.error, 1 - probability)
            for side in (0, -1, 1)
        )
        # An approximation that leaves no doubt about the answer is still named.
        found[probability] = GamesNeeded(games, low, high, curve.method[max(row, 1)])
    return found


def _decay(law: Law) -> float:
    """Chernoff's exponent: the odds of not being ahead after n games are at most exp(−n × this)."""
    if law.winnings[0] < 0:
        return tilt(law.winnings, law.probabilities).decay
    return -math.log(law.probabilities[0]) if law.winnings[0] == 0 else math.inf


def _certain(games: float, odds: float) -> Deficit:
    method = np.array([CONVOLUTION], object)
    return Deficit(np.array([float(games)]), np.array([odds]), np.zeros(1), method)


def _spans_backwards(longest: int) -> Iterator[Floats]:
    """Match lengths in runs, longest first: all that are convolved, and a grid beyond them."""
    if longest > SPAN_ENDS[-1]:
        lengths = np.geomspace(SPAN_ENDS[-1] + 1, float(longest), _SMOOTH_POINTS)
        yield np.unique(np.rint(lengths))
    ends = [0, *SPAN_ENDS.tolist()]
    for before, last in reversed(list(pairwise(ends))):
        if before < longest:
            yield np.arange(before + 1.0, min(last, longest) + 1)


def _last_crossing(games: Floats, odds: Floats, limit: float) -> tuple[float, int]:
    """The fewest games from which on `odds` keep to `limit`, and the last row that does not."""
    row = int(np.flatnonzero(odds > limit + _ROUNDING)[-1])
    share = (odds[row] - limit - _ROUNDING) / (odds[row] - odds[row + 1])
    return float(games[row] + math.ceil(share * (games[row + 1] - games[row]))), row
