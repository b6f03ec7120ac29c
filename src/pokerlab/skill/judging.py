"""From the records of one currency to each player's result, and the field's."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import NormalDist
from typing import Any, Literal, get_args

import numpy as np
from scipy.special import fdtrc

from pokerlab.histories.files import natural_order
from pokerlab.longrun.law import Law
from pokerlab.longrun.outlook import Outlook
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.sampling import INTERVAL
from pokerlab.skill import sentences
from pokerlab.skill.estimates import Estimate, Spread, needed_to_tell, ratio_of_sums, unseen_prizes
from pokerlab.skill.field import FEWEST_PLAYERS, Field, Fifth
from pokerlab.skill.records import HANDS, SESSIONS, Measure, Record, Records, Scale, Stake
from pokerlab.skill.results import FieldResult, GroupResult, PlayerResult, column, known
from pokerlab.skill.sentences import CHANCE

_MEASURES: tuple[Measure, ...] = get_args(Measure)
Grouping = Literal["stake", "month"]
STACK = 100.0
"""Big blinds: what one more hand could swing, though a record has not seen it."""
_MOST_COMPARED = 1_000
_DIGITS_IN_A_MONTH = 10**8


def judges(records: Records) -> dict[str, "Judge"]:
    """One for each currency."""
    groups: dict[str, list[Record]] = {}
    for record in records.players:
        groups.setdefault(record.currency, []).append(record)
    return {name: Judge(group, records.scale, records.stakes) for name, group in groups.items()}


class Judge:
    def __init__(self, records: Sequence[Record], scale: Scale, stakes: Sequence[Stake]) -> None:
        self.records, self.scale, self.stakes = records, scale, stakes
        self.spreads = {
            measure: Spread.of(r.singles(measure) for r in records if measure in r.series)
            for measure in _MEASURES
        }
        single = scale is SESSIONS and all(record.sizes is None for record in records)
        self.unseen = unseen_prizes([r.series["raw"] for r in records]) if single else 0.0
        self.rated = [record for record in records if record.is_enough(scale)]
        copies = copies_of_luck([record.series["raw"] for record in self.rated])
        self.looks = math.ceil(np.sum(1 / copies))
        p_values = holm(np.array([self.estimate(record).p_value for record in self.rated]), copies)
        self.among_all = dict(zip((r.name for r in self.rated), p_values, strict=True))
        self.copies = dict(zip((r.name for r in self.rated), copies, strict=True))
        # Players are compared by the best measure that all who played enough have.
        self.measure = min(self.rated or records, key=lambda record: len(record.series)).measure

    def estimate(
        self, record: Record, measure: Measure | None = None, part: Integers | slice = slice(None)
    ) -> Estimate:
        results = record.series[measure := measure or record.measure]
        swing = STACK if self.scale is HANDS else float(np.abs(results).max())
        sizes = None if record.sizes is None else record.sizes[part]
        return Estimate.of(results[part], self.spreads[measure], swing, self.unseen, sizes)

    def outlook(self, record: Record) -> Outlook | None:
        """The swings are the raw ones, around the best guess at the true rate."""
        raw, best = record.singles("raw"), self.estimate(record)
        if not record.is_enough(self.scale) or not np.ptp(raw):
            return None
        rate, error = self._shrunk(record)
        if math.isnan(rate):
            if best.awaits_prizes:  # The odds would turn on prizes of which nothing is known.
                return None
            rate, error = best.mean, (best.mean - best.interval[0]) / INTERVAL.reach
        else:  # A record that is calmer than the field's may only have been spared so far.
            raw = raw * self.estimate(record, "raw").deviation / raw.std()
        return Outlook(Law.from_weights(raw, np.ones(len(raw))), rate, error)

    def player(
        self, record: Record, horizons: Sequence[int], bankroll: float | None, by: Grouping | None
    ) -> PlayerResult:
        per, figures = self.scale.per, {}
        estimates = {measure: self.estimate(record, measure) for measure in record.series}
        for measure in _MEASURES:
            for name, value in self._rate(estimates.get(measure)).items():
                figures[column(measure, name)] = value
        figures["deviation"] = estimates["raw"].std_error * math.sqrt(per * record.count)
        hourly = math.nan, math.nan
        if record.hours is not None:
            hourly = ratio_of_sums(record.series["raw"], record.hours)
        figures["hourly_rate"], figures["hourly_std_error"] = hourly
        shrunk, error = self._shrunk(record)
        figures["shrunk_rate"], figures["shrunk_std_error"] = per * shrunk, per * error
        groups, figures["groups_p_value"] = self._groups(record, by) if by else ([], math.nan)
        outlook = self.outlook(record) if horizons or bankroll else None
        return PlayerResult(
            name=record.name,
            count=record.count,
            net=float(record.net),
            currency=record.currency,
            rake=None if record.rake is None else round(record.rake, 2),
            measure=record.measure,
            deficit={n: outlook.deficit(n) for n in horizons} if outlook else {},
            risk_of_ruin=outlook.ruin(bankroll) if outlook and bankroll else None,
            groups=groups,
            **known(figures),
            **self._verdict(record, estimates[record.measure]),
        )

    def _rate(self, own: Estimate | None) -> dict[str, float]:
        values = (own.mean, own.std_error, *own.interval) if own else (math.nan,) * 4
        names = "rate", "std_error", "low", "high"
        return {name: self.scale.per * value for name, value in zip(names, values, strict=True)}

    def _groups(self, record: Record, by: Grouping) -> tuple[list[GroupResult], float]:
        groups, long_enough = [], []
        for key, part, net in groups_of(record, by, self.stakes):
            raw, all_in = self.estimate(record, "raw", part), record.series.get("all_in")
            all_in_rate = math.nan if all_in is None else self.scale.per * all_in[part].mean()
            figures = known(self._rate(raw) | {"all_in_rate": all_in_rate})
            groups.append(GroupResult(key, raw.results, net, **figures))
            if raw.results >= self.scale.enough and raw.rows >= SESSIONS.enough:
                long_enough.append(raw)
        return groups, odds_of_differing(long_enough)

    def _verdict(self, record: Record, best: Estimate) -> dict[str, Any]:
        alone = among_all = math.nan
        if record.name in self.among_all:
            alone, among_all = best.p_value, float(self.among_all[record.name])
        verdict = "too few"
        if (alone if record.is_owner else among_all) < CHANCE:
            verdict = "ahead" if best.mean > 0 else "behind"
        doubted = verdict == "too few" and alone < CHANCE
        needed = self._needed(best, verdict, self.looks if doubted else 1)
        among = len(self.rated) if doubted else 1
        sentence = sentences.about_player(verdict, best.mean, needed, self.scale.noun, among)
        if record.rows == 1 < record.count:
            sentence = sentences.TOTAL_ALONE
        if best.awaits_prizes:
            sentence += f" {sentences.PRIZES_TO_COME}"
        figures = {"p_value": alone, "p_value_among_all": among_all, "hands_needed": needed}
        return {"verdict": verdict, "sentence": sentence, **known(figures)}

    def _needed(self, best: Estimate, verdict: str, looks: int) -> float:
        """The results in all that it takes to tell, in keeping with the verdict. NaN from one."""
        count = best.results
        if best.rows < 2:
            return math.nan
        reach = NormalDist().inv_cdf(1 - CHANCE / 2 / looks)
        deviation = best.unseen * math.sqrt(count) if best.awaits_prizes else best.deviation
        needed = max(needed_to_tell(best.mean, deviation, reach, best.swing), self.scale.enough)
        return max(needed, count + 1) if verdict == "too few" else min(needed, count)

    def _shrunk(self, record: Record) -> tuple[float, float]:
        """The rate and its error in the light of the field; NaN if there is none."""
        if not self.compared or self.measure not in record.series:
            return math.nan, math.nan
        own = self.estimate(record, self.measure)
        variance = own.deviation**2 if own.rows > 1 else self.compared.luck
        return self.compared.shrink(own.mean, variance / own.results)

    @cached_property
    def compared(self) -> Field | None:
        varied = any(np.ptp(record.singles(self.measure)) for record in self.rated)
        if len(self.rated) < FEWEST_PLAYERS or not varied:
            return None
        records = [record for record in self.records if self.measure in record.series]
        copies = np.array([self.copies.get(record.name, 1.0) for record in records])
        return Field(records, self.measure, self.scale, copies)

    def field(self) -> FieldResult | None:
        told_apart = sum(bool(p < CHANCE) for p in self.among_all.values())
        return self.compared.result(told_apart) if self.compared else None

    def fifths(self, least: int) -> list[Fifth]:
        """The second period's rate by fifth in the first, among those who played `least` in it."""
        periods = self.compared.periods if self.compared else None
        return periods.fifths(least, self.scale.per) if periods else []


def groups_of(
    record: Record, by: Grouping, stakes: Sequence[Stake]
) -> Iterator[tuple[str, Integers, float]]:
    """Each group's key, its places in the record and its net. What has no key comes last."""
    assert record.when is not None
    assert record.stakes is not None
    played, places = np.unique(record.stakes, return_inverse=True)
    money = record.series["raw"] * np.array([stakes[n].unit for n in played])[places]
    if by == "stake":
        codes = record.stakes
        rising = sorted(played, key=lambda n: (stakes[n].unit, natural_order(stakes[n].name)))
        keys = {n: stakes[n].name for n in rising}
    else:
        codes = (record.when // _DIGITS_IN_A_MONTH).astype(int)
        keys = {n: f"{n // 100:04}-{n % 100:02}" if n else "" for n in np.unique(codes)}
    for code in sorted(keys, key=lambda code: not keys[code]):
        chosen = np.flatnonzero(codes == code)
        key = keys[code] or ("no stake" if by == "stake" else "no date")
        yield key, chosen, round(math.fsum(money[chosen]), 8) + 0.0


def odds_of_differing(groups: Sequence[Estimate]) -> float:
    """Of rates as far apart if the true ones were equal, by Welch's test. NaN without two."""
    groups = [group for group in groups if group.cautious_error > 0]
    if (size := len(groups)) < 2:
        return math.nan
    counts, means, errors = np.array([(g.rows, g.mean, g.cautious_error) for g in groups]).T
    weights = errors**-2
    between = weights @ (means - np.average(means, weights=weights)) ** 2 / (size - 1)
    doubt = np.sum((1 - weights / weights.sum()) ** 2 / (counts - 1)) / (size**2 - 1)
    return float(fdtrc(size - 1, 1 / (3 * doubt), between / (1 + 2 * (size - 2) * doubt)))


def copies_of_luck(players: Sequence[Floats]) -> Floats:
    """2 for a player whose results mirror another's, but for the rake, and 1 for the rest."""
    copies, by_count = np.ones(len(players)), dict[int, list[int]]()
    for n, results in enumerate(players):
        by_count.setdefault(len(results), []).append(n)
    for alike in by_count.values():
        if 2 <= len(alike) <= _MOST_COMPARED:
            results = np.array([players[n] for n in alike])
            products = results @ results.T
            sizes = products.diagonal()
            copies[alike] += (2 * products < -0.95 * np.add.outer(sizes, sizes)).any(axis=1)
    return copies


def holm(p_values: Floats, copies: Floats) -> Floats:
    """The p-values, allowing for having looked at them all. Holm's rule needs no independence.

    Two copies of one test count as one look.
    """
    order = np.argsort(p_values)
    looks = np.ceil(np.cumsum(1 / copies[order][::-1])[::-1])
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * looks)
    return np.minimum(adjusted, 1)
