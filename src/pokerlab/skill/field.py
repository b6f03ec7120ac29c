"""Many players at once: how much of the spread in their rates is skill.

True rates vary between players with a variance τ². Players stop when they lose, so the length of
a record goes with its luck, and most ways of averaging rates then find skill among equals. What
still holds is that among equals no result predicts a later one. Each statistic here is
therefore a sum of products of different results, and no record is too brief.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.special import gammaincc, ndtr

from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.sampling import INTERVAL
from pokerlab.skill import sentences
from pokerlab.skill.estimates import Spread, ratio_of_sums, sums_of
from pokerlab.skill.records import HANDS, Measure, Record, Scale
from pokerlab.skill.results import FieldResult, known

TOP_LESS_BOTTOM = "top less bottom"
_MOST_LEAD = 2
"""Standard deviations. A few extreme players would otherwise decide for a whole field."""
FEWEST_PLAYERS = 3
FEWEST_BACK = 10
"""With fewer players in both periods, the size of skill is taken from whole records."""
_ESTIMATES = "skill_deviation", "skill_share", "crossover"
# With these weights, an estimate and its interval's ends have a normal law's mean and variance.
_END = 1 / (2 * INTERVAL.reach**2)
_THREE_POINTS = np.array([1 - 2 * _END, _END, _END])


class Totals(NamedTuple):
    """Each with an entry for each player."""

    played: Floats
    won: Floats
    squares: Floats
    """Of the results' gaps from the player's own mean."""
    rows: Floats
    """As many as were `played`, unless a row sums up several."""

    @classmethod
    def of(cls, players: Sequence[Floats], sizes: Sequence[Floats | None] = ()) -> Self:
        sums = [(*sums_of(rows, own), len(rows)) for rows, own in zip_longest(players, sizes)]
        return cls(*np.array(sums, dtype=float).reshape(-1, 4).T)

    def only(self, chosen: Integers) -> Self:
        return type(self)(*(column[chosen] for column in self))

    @property
    def rates(self) -> Floats:
        return self.won / self.played

    @property
    def variance(self) -> float:
        """Of one result, pooled."""
        return float(self.squares.sum() / np.maximum(self.rows - 1, 0).sum())

    def centre(self, skill: float) -> tuple[float, float]:
        """The mean of the true rates, and the variance of that estimate."""
        precisions = 1 / (skill + self.variance / self.played)
        return float(np.average(self.rates, weights=precisions)), float(1 / precisions.sum())


class SkillVariance(NamedTuple):
    """τ² for one hand or session, with its 95% interval."""

    estimate: float
    low: float
    high: float
    p_value: float
    """Of as much sign of skill among equal players."""


def solve(excess: Callable[[float], float], most: float) -> float:
    """The τ² from 0 to `most` at which `excess` falls to zero."""
    from scipy.optimize import brentq  # Slow to import, and one player does not need it.

    if excess(0) <= 0:
        return 0.0
    if excess(most) >= 0:
        return most
    return most * brentq(lambda part: excess(most * part**2), 0, 1, xtol=1e-9) ** 2


def skill_in_whole_records(totals: Totals, closed: bool, copies: Floats) -> SkillVariance:
    """From the score of a random-effects likelihood, which no rule for stopping changes.

    `closed` says that they played each other, so that one's luck is the others' loss. `copies` is 2
    for players who share all their luck with one other, and else 1. The weights take the pooled
    variance: with results as skewed as poker's, a record's own goes with its luck.
    """
    played, rates, luck = totals.played, totals.rates, totals.variance
    freedom = np.maximum(totals.rows - 1, 1)
    own_noise = totals.squares / freedom / played
    # Luck that is another's loss leaves the mean alone, so all of it shows as spread.
    shown = np.where(closed | (copies > 1), 1 / (1 - played / played.sum()), 1)

    def parts(skill: float) -> tuple[Floats, Floats, Floats, float]:
        """Each player's weight, squared gap and expected squared gap, and the sum's variance."""
        shares = 1 / (skill + luck / played)
        shares /= shares.sum()
        # Where luck dominates, a record's own squares stand for its noise, which is exact among
        # equals. Where skill does, they would be the larger in the records that were cut short.
        own = luck / (luck + skill * played.mean())
        kept = np.maximum(1 - own / totals.rows, 1e-12)
        noise = ((1 - own) * luck + own * totals.squares / totals.rows) / played / kept
        weights = shares**2 * kept / (shares**2 @ kept)
        alone = skill + noise * shown
        # Through the mean, gaps i and j have the covariance shifts[i] + shifts[j].
        shifts = shares**2 @ alone / 2 - shares * alone
        variance = (copies * weights**2) @ np.maximum(alone * (alone + 4 * shifts), 0)
        variance += 2 * (weights @ shifts**2 + (weights @ shifts) ** 2)
        variance += np.sum((weights * own_noise * (1 - shares)) ** 2 / freedom)  # It is estimated.
        return weights, (rates - shares @ rates) ** 2, alone + 2 * shifts, 2 * float(variance)

    def odds_of_more(skill: float, widening: float = 1, shortfall: float = 0) -> float:
        """By the gamma law with the sum's mean and variance."""
        weights, gaps, expected, variance = parts(skill)
        mean, scale = weights @ expected, widening * variance / (weights @ expected)
        return float(gammaincc(mean / scale, (weights @ gaps + shortfall) / scale))

    most = 1e4 * float(np.ptp(rates) ** 2 + luck)
    estimate = solve(lambda skill: 0.5 - odds_of_more(skill), most)
    # If losers stop, the long records are the lucky ones, and the sum varies more than the lengths
    # suggest. The ratio of observed to expected information says how much more.
    weights, gaps, expected, _ = parts(estimate)
    loads = weights**2 * expected
    widening = max(1.0, float(2 * (loads @ gaps) / (loads @ expected) - 1))
    # An unusually even field does not prove that there is no skill: what could not have been told
    # from none stays possible.
    weights, gaps, expected, _ = parts(0)
    shortfall = max(0.0, float(weights @ (expected - gaps)))
    low = solve(lambda skill: INTERVAL.tails[0] - odds_of_more(skill, widening), most)
    high = solve(lambda skill: INTERVAL.tails[1] - odds_of_more(skill, widening, shortfall), most)
    return SkillVariance(estimate, min(low, estimate), high, odds_of_more(0, widening))


class Fifth(NamedTuple):
    """Rates are weighted by the hands played. What too few players cannot give is NaN."""

    fifth: str
    """From `1`, the worst in the first period, to `5`; and then `top less bottom`."""
    players: int
    came_back: int
    first_rate: float
    second_rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Periods:
    """Players are chosen and ranked on the first period alone, and the second counts by the hand.
    Then stopping cannot make equals look different, as between the halves of their own records."""

    split: int
    """The digits of the date and time at which the second period starts."""
    first: Totals
    second: Totals

    @classmethod
    def of(cls, records: Sequence[Record], measure: Measure) -> Self | None:
        """Split where half has been played. None without two dates."""
        times = [np.zeros(r.rows) if r.when is None else r.when for r in records]
        moments, counts = np.unique(np.concatenate([t[t > 0] for t in times]), return_counts=True)
        if len(moments) < 2:
            return None
        split = int(moments[1 + np.abs(counts.cumsum()[:-1] - counts.sum() / 2).argmin()])
        edges = [np.searchsorted(when, [1, split, np.inf]) for when in times]
        totals = []
        for n in range(2):
            parts = [(r, slice(*own[n : n + 2])) for r, own in zip(records, edges, strict=True)]
            sizes = [None if r.sizes is None else r.sizes[part] for r, part in parts]
            totals.append(Totals.of([r.series[measure][part] for r, part in parts], sizes))
        return cls(split, *totals)

    @property
    def second_starts(self) -> str:
        """The day, as in `2025-03-31`."""
        digits = f"{self.split:014}"
        return f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}"

    def back(self, least: int) -> Integers:
        """Those who played at least so much in the first period, and at all in the second."""
        return np.flatnonzero((self.first.played >= least) & (self.second.played > 0))

    def fifths(self, least: int, per: int) -> list[Fifth]:
        """Of those who played `least` in the first period, with rates for `per` hands or sessions.

        The intervals count players and not hands, since a fifth's players differ.
        """
        chosen = np.flatnonzero(self.first.played >= least)
        if len(chosen) < 5:
            return []
        ranked = chosen[np.argsort(self.first.only(chosen).rates, kind="stable")]
        rows, margins = [], []
        for number, members in enumerate(np.array_split(ranked, 5), 1):
            back = members[self.second.played[members] > 0]
            before, _ = ratio_of_sums(per * self.first.won[members], self.first.played[members])
            after, error = ratio_of_sums(per * self.second.won[back], self.second.played[back])
            margins.append(margin := INTERVAL.reach_from(len(back)) * error)
            ends = after - margin, after + margin
            rows.append(Fifth(str(number), len(members), len(back), before, after, *ends))
        top, bottom, margin = rows[-1], rows[0], math.hypot(margins[-1], margins[0])
        counts = top.players + bottom.players, top.came_back + bottom.came_back
        before, after = top.first_rate - bottom.first_rate, top.second_rate - bottom.second_rate
        gap = Fifth(TOP_LESS_BOTTOM, *counts, before, after, after - margin, after + margin)
        return [*rows, gap]


class Lasting(NamedTuple):
    skill: SkillVariance
    players: int
    correlation: float
    """Of the leads in the first period with the rates in the second."""


def lasting_skill(
    periods: Periods, back: Integers, copies: Floats, whole: Totals, most: SkillVariance
) -> Lasting | None:
    """The τ² at which first-period rates, shrunk, predict the second without bias.

    A wrong τ² shows in how the second period moves each shrunk rate; the right one leaves those
    moves unpredictable, whoever stops and when. `most` is what whole records show. No more can
    last, and its estimate is the more precise, so that stands unless the periods refute it. None
    if in either period all fared alike.
    """
    first, second, luck = periods.first.only(back), periods.second.only(back), whole.variance
    if min(np.ptp(first.rates), np.ptp(second.rates)) <= 1e-9 * math.sqrt(luck):
        return None

    def parts(skill: float) -> tuple[Floats, Floats, Floats, Floats]:
        """Each player's lead and weight, the error of the prediction, and its variance."""
        precisions = 1 / (skill + luck / first.played)
        gaps, trust = first.rates - whole.centre(skill)[0], skill * precisions
        doubt = trust * luck / first.played
        weights = (1 - trust) / (doubt + luck / second.played)
        errors = second.rates - trust * gaps
        errors -= np.average(errors, weights=weights)
        # The results' own sizes give their variance, so stakes and styles may differ.
        noise = (second.squares / second.played + errors**2) / second.rows
        leads = np.clip(gaps * np.sqrt(precisions), -_MOST_LEAD, _MOST_LEAD)
        leads -= np.average(leads, weights=weights)
        return leads, weights, errors, copies[back] * (doubt + noise)

    def score(skill: float, scatter: Floats | float = 1.0) -> float:
        """In standard errors, how far the leads predict what the shrunk rates leave."""
        leads, weights, errors, variances = parts(skill)
        loads = (leads * weights) ** 2 * variances
        spread = math.sqrt(max(loads.sum(), (loads * scatter).sum()))
        return float((leads * weights) @ errors) / spread if spread else 0.0

    estimate = solve(score, most.estimate)
    leads, weights, errors, variances = parts(estimate)
    # Real rates drift, and then players scatter more than their hands explain.
    scatter = np.divide(errors**2, variances, out=np.ones(len(back)), where=variances > 0)
    among_equals = score(0, scatter)
    low = solve(lambda skill: score(skill, scatter) - INTERVAL.reach, most.low)
    shortfall = min(0, among_equals)
    high = solve(lambda skill: score(skill, scatter) + INTERVAL.reach - shortfall, most.high)
    if score(most.estimate, scatter) > -INTERVAL.reach:
        estimate = most.estimate
    moments = np.cov(leads, second.rates, aweights=weights)
    correlation = float(moments[0, 1]) / (math.sqrt(moments[0, 0] * moments[1, 1]) or math.nan)
    ends, p_value = (min(low, estimate), max(high, estimate)), float(ndtr(-among_equals))
    return Lasting(SkillVariance(estimate, *ends, p_value), len(back), correlation)


class Field:
    def __init__(
        self, records: Sequence[Record], measure: Measure, scale: Scale, copies: Floats
    ) -> None:
        """`records` include the briefest, who may have left because they lost."""
        self.measure, self.scale = measure, scale
        self.rated = [record for record in records if record.is_enough(scale)]
        totals = Totals.of([r.series[measure] for r in records], [r.sizes for r in records])
        self.luck = totals.variance
        # A home game's table sums to nothing, where strangers' results would wander.
        balanced = abs(totals.won.sum()) < math.sqrt(totals.squares.sum()) / 20
        closed = (scale is HANDS or balanced) and 2 * totals.played.max() <= totals.played.sum()
        whole = skill_in_whole_records(totals, closed, copies)

        self.periods, self.lasting = Periods.of(records, measure), None
        if self.periods and len(back := self.periods.back(scale.enough // 2)) >= FEWEST_PLAYERS:
            self.lasting = lasting_skill(self.periods, back, copies, totals, whole)
        by_periods = self.lasting and self.lasting.players >= FEWEST_BACK
        self.skill = self.lasting.skill if self.lasting and by_periods else whole
        self.basis = "two periods" if by_periods else "whole records"
        self.centre, self.centre_variance = totals.centre(self.skill.estimate)

    def shrink(self, rate: float, noise: float) -> tuple[float, float]:
        """A measured rate moved towards the centre, and its error, with the doubt about skill."""
        skills = np.array(self.skill[:3])
        trust = skills / (skills + noise)
        means = self.centre + trust * (rate - self.centre)
        doubts = trust * noise + (1 - trust) ** 2 * self.centre_variance + (means - means[0]) ** 2
        return round(float(means[0]), 12) + 0.0, math.sqrt(doubts @ _THREE_POINTS)

    def result(self, told_apart: int) -> FieldResult:
        raw_luck = Spread.of(record.singles("raw") for record in self.rated).variance
        noise = self.luck * len(self.rated) / sum(record.count for record in self.rated)
        variances, p_value = self.skill[:3], self.skill.p_value
        deviations = [self.scale.per * math.sqrt(each) for each in variances]
        shares = [each / (each + noise) for each in variances]
        after, latest, soonest = (
            max(1.0, float(np.ceil(raw_luck / each))) if each else math.inf for each in variances
        )
        crossovers = [after, soonest, latest]
        figures = {
            name + end: value
            for name, values in zip(_ESTIMATES, (deviations, shares, crossovers), strict=True)
            for end, value in zip(("", "_low", "_high"), values, strict=True)
        }
        players, noun = len(self.rated), self.scale.noun
        said = [sentences.about_field(players, p_value, shares, crossovers, noun)]
        day = back = None
        figures["halves_correlation"] = figures["halves_p_value"] = math.nan
        if self.periods and self.lasting:
            day, (skill, back, correlation) = self.periods.second_starts, self.lasting
            said.append(sentences.about_periods(day, back, correlation, skill.p_value))
            figures["halves_correlation"], figures["halves_p_value"] = correlation, skill.p_value
        if self.basis == "whole records":
            said.append(sentences.TOO_FEW_BACK if self.periods else sentences.NO_DATES)
        told: dict[str, Any] = {"currency": self.rated[0].currency, "players": players}
        told |= {"measure": self.measure, "told_apart": told_apart, "p_value": p_value}
        told |= {"basis": self.basis, "second_period": day, "came_back": back}
        return FieldResult(**told, **known(figures), sentence=" ".join(said))
