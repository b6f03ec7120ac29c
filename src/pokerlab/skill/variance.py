"""Bankrolls, downswings and the odds of ruin, from the rate and deviation of normal results."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated

import numpy as np
from pydantic import Field
from scipy.special import binom

from pokerlab.longrun.deficit import normal_deficit
from pokerlab.longrun.outlook import normal_ruin
from pokerlab.runtime.sampling import INTERVAL
from pokerlab.runtime.settings import Choices, Real, Settings, Whole
from pokerlab.skill.estimates import needed_to_tell
from pokerlab.skill.results import PlayerVerdict
from pokerlab.skill.sentences import about_player

Hands = Annotated[Whole, Field(ge=1, le=10**10)]
HandHorizons = Annotated[Choices[Hands], Field(min_length=1, max_length=20)]
Bankroll = Annotated[Real, Field(ge=0.01, le=1e12)]
_PER = 100
_OVERSHOOT = 0.5826  # Siegmund's: by so many of one step's deviations, steps miss a peak or trough.
_STEADY_FALL = -30
_DAMPING, _TERMS, _AVERAGED = 18.4, 200, 12


class VarianceQuestion(Settings):
    rate: Real = Field(ge=-1e6, le=1e6)
    sd: Real = Field(ge=1e-3, le=1e6)
    hands: Hands
    bankroll: Bankroll | None
    risk: Annotated[Real, Field(ge=1e-12, le=0.999)] | None = None


@dataclass(frozen=True)
class VarianceAnswer:
    """docs/real-play.md explains each field."""

    rate: float
    sd: float
    hands: int
    bankroll: float | None
    expected: float
    std_error: float
    low: float
    high: float
    verdict: PlayerVerdict
    sentence: str
    hands_needed: float
    hands_to_lead: float
    deficit: float
    risk_of_ruin: float | None
    deficit_if_measured: float
    risk_of_ruin_if_measured: float | None
    risk: float | None
    bankroll_needed: float | None
    bankroll_needed_if_measured: float | None
    downswing_median: float
    downswing_95: float


def bankroll_for(risk: float, rate: float, sd: float, std_error: float = 0.0) -> float:
    """The inverse of `normal_ruin`. No bankroll covers the odds of having no edge."""
    from scipy.optimize import brentq  # Slow to import.

    def excess(power: float) -> float:
        return normal_ruin(rate, sd, 10**power, std_error) - risk

    if not std_error:
        return -math.log(risk) * sd**2 / (2 * rate) if rate > 0 else math.inf
    return 10 ** brentq(excess, -40, 40) if excess(40) < 0 else math.inf


def answer_variance(question: VarianceQuestion) -> VarianceAnswer:
    rate, sd, hands, bankroll = question.rate, question.sd, question.hands, question.bankroll
    blocks, mean, deviation = hands / _PER, rate / _PER, sd / math.sqrt(_PER)
    error, needed = sd / math.sqrt(blocks), needed_to_tell(mean, deviation, INTERVAL.reach)
    verdict: PlayerVerdict = "too few" if hands < needed else "ahead" if rate > 0 else "behind"
    one_sided, risk = NormalDist().inv_cdf(INTERVAL.probability), question.risk
    return VarianceAnswer(
        **question.model_dump(),
        expected=rate * blocks,
        std_error=error,
        low=rate - INTERVAL.reach * error,
        high=rate + INTERVAL.reach * error,
        verdict=verdict,
        sentence=about_player(verdict, rate, needed, "hands"),
        hands_needed=needed,
        hands_to_lead=needed_to_tell(max(mean, 0), deviation, one_sided),
        deficit=float(normal_deficit(rate, sd**2, blocks)),
        risk_of_ruin=normal_ruin(rate, sd, bankroll) if bankroll else None,
        # An error of the rate from as many hands doubles the variance of their total.
        deficit_if_measured=float(normal_deficit(rate, 2 * sd**2, blocks)),
        risk_of_ruin_if_measured=normal_ruin(rate, sd, bankroll, error) if bankroll else None,
        bankroll_needed=bankroll_for(risk, rate, sd) if risk else None,
        bankroll_needed_if_measured=bankroll_for(risk, rate, sd, error) if risk else None,
        downswing_median=downswing(mean, deviation, hands, 0.5),
        downswing_95=downswing(mean, deviation, hands, 0.95),
    )


def downswing(mean: float, deviation: float, hands: int, quantile: float) -> float:
    """A quantile of the deepest fall within `hands`, each with this mean and deviation."""
    from scipy.optimize import brentq  # Slow to import.

    luck = deviation * math.sqrt(hands)
    drift = mean * hands / luck
    if drift < _STEADY_FALL:  # From a peak near the start to a trough near the end.
        depth = -drift - 1 / drift + NormalDist().inv_cdf(quantile)
    else:
        usual = 1 / (1 + drift) if drift > 0 else 1 - drift
        depth = brentq(lambda h: _odds_of_falling(h, drift) - 1 + quantile, usual / 100, 50 * usual)
    return max(0.0, depth * luck - 2 * _OVERSHOOT * deviation)


def _odds_of_falling(depth: float, drift: float) -> float:
    """That Brownian motion with this drift is ever `depth` below its peak, up to time 1.

    Taylor (1975) gives the Laplace transform of the first such time. Abate and Whitt's Euler
    summation inverts it.
    """
    k = np.arange(_TERMS + _AVERAGED + 1)
    s = _DAMPING / 2 + 1j * math.pi * k
    root = np.sqrt(drift**2 + 2 * s)
    larger = root + abs(drift)  # The smaller follows from their product, without cancelling.
    plus, minus = (larger, 2 * s / larger) if drift > 0 else (2 * s / larger, larger)
    transform = 2 * root * np.exp(-plus * depth) / (minus + plus * np.exp(-2 * root * depth))
    terms = (-1.0) ** k * (transform / s).real
    sums = math.exp(_DAMPING / 2) * (terms.cumsum() - terms[0] / 2)
    return float(np.average(sums[_TERMS:], weights=binom(_AVERAGED, np.arange(_AVERAGED + 1))))
