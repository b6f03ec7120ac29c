"""A made-up field whose true rates are known, to show whether the method finds them.

No cards are dealt. A result is the player's true rate plus three kinds of random luck, which stand
for what can and cannot be removed from real hands. Amounts are in big blinds for one hand.
"""

import math
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pandas as pd

from pokerlab.runtime.arrays import Floats
from pokerlab.runtime.sampling import stream
from pokerlab.skill.field import Periods, Totals
from pokerlab.skill.records import HANDS, Measure, Record, Records

PLAYERS = 500
SKILL_DEVIATION = 0.1
USUAL_HANDS = 2_500
QUITS_AT = -400
_LASTING_LUCK, _BOARD_LUCK, _ALL_IN_LUCK = 25, 20, 4
"""Variances."""
_ALL_IN_SHARE = 0.01
_DAYS = pd.date_range("2001-01-01", "2001-12-31").strftime("%Y%m%d000000").to_numpy(float)
_NOTE = (
    f"Simulated: no hand was played. {PLAYERS} made-up players have true rates with a deviation of "
    f"{HANDS.per * SKILL_DEVIATION:g} big blinds per 100 hands. Each plans about {USUAL_HANDS:,} "
    f"hands in a year, some far more, and quits on losing {-QUITS_AT} big blinds."
)


class SimulatedField:
    def __init__(self, seed: int) -> None:
        rng = stream(seed, "simulated field")
        rates = rng.normal(0, SKILL_DEVIATION, PLAYERS)
        self.rates = {f"simulated_{n}": rate for n, rate in enumerate(rates, start=1)}
        players = [_record(name, rate, rng) for name, rate in self.rates.items()]
        players.sort(key=lambda record: -record.count)
        hands = sum(record.count for record in players)
        all_ins = sum(np.count_nonzero(r.series["raw"] - r.series["all_in"]) for r in players)
        self.records = Records(HANDS, hands, int(all_ins), players, [], [_NOTE])

    def add_truth(self, tables: dict[str, pd.DataFrame], least: int) -> None:
        """Put the true values beside those that were found. `least` is as for the fifths."""
        tables["players"]["true_rate"] = HANDS.per * tables["players"]["name"].map(self.rates)
        tables["fields"]["true_skill_deviation"] = HANDS.per * SKILL_DEVIATION
        luck = _LASTING_LUCK + _BOARD_LUCK + _ALL_IN_LUCK
        tables["fields"]["true_crossover"] = round(luck / SKILL_DEVIATION**2)
        if periods := Periods.of(self.records.players, "adjusted"):
            # The same fifths, if every hand of the second period had paid its player's true rate.
            rates = [self.rates[record.name] for record in self.records.players]
            paid = Totals.of(list(map(np.full, periods.second.played.astype(int), rates)))
            fifths = replace(periods, second=paid).fifths(least, HANDS.per)
            tables["fifths"]["true_rate"] = [fifth.second_rate for fifth in fifths]


def _record(name: str, rate: float, rng: np.random.Generator) -> Record:
    planned = math.ceil(USUAL_HANDS * rng.lognormal(sigma=0.8))

    def luck(variance: float) -> Floats:
        return rng.laplace(0, math.sqrt(variance / 2), planned)

    adjusted = rate + luck(_LASTING_LUCK)
    all_in = adjusted + luck(_BOARD_LUCK)
    raw = all_in + luck(_ALL_IN_LUCK / _ALL_IN_SHARE) * (rng.random(planned) < _ALL_IN_SHARE)
    played = np.append(np.flatnonzero(raw.cumsum() <= QUITS_AT) + 1, planned)[0]
    series: dict[Measure, Floats] = {"raw": raw, "all_in": all_in, "adjusted": adjusted}
    net, days = Decimal(f"{raw[:played].sum():.2f}"), np.arange(played) * len(_DAYS) // planned
    series = {measure: results[:played] for measure, results in series.items()}
    return Record(name, "chips", net, 0.0, series, when=_DAYS[days])
