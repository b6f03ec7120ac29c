"""Verdicts and findings on the Monte Carlo equity tutorial."""

from pathlib import Path

import pandas as pd
from scipy.stats import binom

from pokerlab.ledger.evidence import Band, Evidence
from pokerlab.ledger.findings import Judged, Standing, measured, report
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import AGREEMENTS, MISSES, Verdict, judge
from pokerlab.runtime.sampling import BAND
from pokerlab.studies.tutorial.settings import AUTHORS_TRIALS
from pokerlab.studies.tutorial.study import OPPONENTS, OUTCOMES

PRINTED = Path(__file__).with_name("printed.csv")
_WORDING = Path(__file__).with_name("findings.toml")


def ledger(outcomes: pd.DataFrame, strengths: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Every row rests on exact values, so no setting can make one incomparable."""
    chances, counts = outcomes.set_index("opponents"), strengths.iloc[0]
    evidence = {
        outcome: Evidence(_band(chances[outcome][OPPONENTS]), slip=_band(chances[outcome][1]))
        for outcome in OUTCOMES
    }
    counted = {
        "five_card_hands": counts["hands"],
        "distinct_strengths": counts["distinct"],
        "top_of_scale": counts["distinct"] - 1,
        "best_score": counts["best"],
        "worst_score": counts["worst"],
    }
    evidence |= {item: Evidence(Band.exact(count)) for item, count in counted.items()}
    table = judge("tutorial", printed_rows(PRINTED), evidence)
    judged = Judged(table, _WORDING)
    findings = [
        judged.finding(
            "one_opponent", judged.rows("win|lose", Verdict.ERROR), against_one=chances["win"][1]
        ),
        judged.finding(
            "number_of_strengths",
            judged.rows("distinct_strengths|top_of_scale|worst_score", *MISSES),
        ),
        judged.finding("best_score", judged.rows("best_score", *MISSES)),
    ]
    win = judged["win"]
    standing = Standing.STANDS if win["verdict"] in AGREEMENTS else Standing.FALLS
    return report(table, findings, judged.conclusion(standing, measured(table), win=win))


def _band(chance: float) -> Band:
    low, high = binom.ppf(BAND.tails, AUTHORS_TRIALS, chance) / AUTHORS_TRIALS
    return Band(float(chance), float(low), float(high))
