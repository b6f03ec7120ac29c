"""Verdicts and findings on Teplitz & Kling."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pokerlab.ledger.evidence import MARGIN, AnyEvidence, Band, Evidence, NotComparable
from pokerlab.ledger.findings import Conclusion, Finding, Judged, Standing, report
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import MISSES, Verdict, judge
from pokerlab.studies.draws.definitions import OUTS, stub_size
from pokerlab.studies.draws.settings import PAPER_HANDS, PAPER_PLAYERS

PRINTED = Path(__file__).with_name("printed.csv")
_WORDING = Path(__file__).with_name("findings.toml")

EIGHT_OUTS = "an open-ended draw has eight outs, which leaves out A234 and JQKA"
_HALF_A_POINT = 0.005
_BY_TABLE_SIZE = re.compile("live_outs|overestimate|nearly_double|opponents_cards|never_dealt")


def ledger(
    summary: pd.DataFrame, convergence: pd.DataFrame, readings: pd.DataFrame, players: int
) -> dict[str, pd.DataFrame]:
    rows, hands = printed_rows(PRINTED), convergence["hands"].max()
    other_size = NotComparable(f"the paper dealt {PAPER_HANDS:,} hands, and we dealt {hands:,}")
    evidence: dict[str, AnyEvidence] = {row.item: other_size for row in rows}
    evidence |= _certain(summary, readings)
    if hands == PAPER_HANDS:
        evidence |= _sampled(convergence[convergence["hands"] == hands])
    if players != PAPER_PLAYERS:
        why = f"the paper seated {PAPER_PLAYERS} players, and we seated {players}"
        evidence |= dict.fromkeys(filter(_BY_TABLE_SIZE.search, evidence), NotComparable(why))
    evidence |= {
        item: replace(known, experiment="open_ended", read_as=EIGHT_OUTS)
        for item, known in evidence.items()
        if item.startswith("open_ended") and isinstance(known, Evidence)
    }
    table = judge("draws", rows, evidence)
    judged = Judged(table, _WORDING)
    open_ended = readings.query("draw == 'open_ended'").set_index("reading").to_dict("index")
    return report(table, findings(judged, open_ended), conclusion(judged, open_ended))


def _certain(summary: pd.DataFrame, readings: pd.DataFrame) -> dict[str, Evidence]:
    """What the paper got from theory or arithmetic, against the enumeration."""
    exact = readings[readings["reading"] == "as_written"].set_index("draw")
    rule = summary.groupby("draw")["rule_of_thumb"].first()
    rule_error = (rule - exact["probability"]).abs()
    excess = exact["outs"] / exact["live_outs"]
    by_draw = {
        "live_outs.theory": exact["live_outs"],
        "outs.heuristic": exact["outs"],
        "probability.theory": exact["probability"],
        "probability.heuristic": rule,
        "outs": exact["outs"],
        "rule_error": rule_error,
    }
    values = {f"{draw}.{name}": by_draw[name][draw] for name in by_draw for draw in OUTS} | {
        "nearly_double": excess.mean(),
        "opponents_cards": 2 * (PAPER_PLAYERS - 1),
        "never_dealt": stub_size(PAPER_PLAYERS) - 4,  # The turn and river each follow a burn card.
        "largest_rule_error": rule_error.max(),
    }
    multipliers = 100 * exact["probability"] / exact["live_outs"] / excess.mean()
    corrects = np.allclose(excess, excess.mean()) and (multipliers.round() == 4).all()
    bands = {item: Band.exact(value) for item, value in values.items()}
    bands["multiplier_corrects_bias"] = Band.claim(bool(corrects), certain=True)
    return {item: Evidence(band) for item, band in bands.items()}


def _sampled(final: pd.DataFrame) -> dict[str, Evidence]:
    """What the paper got from its simulation. The value is ours; the band is the exact law's."""
    bands = {(row["draw"], row["metric"]): _band(row) for row in final.to_dict("records")}
    evidence: dict[str, Evidence] = {}
    for draw, outs in OUTS.items():
        live = bands[draw, "live_outs"]
        excess = Band(outs / live.value - 1, low=outs / live.high - 1, high=outs / live.low - 1)
        evidence |= {
            f"{draw}.live_outs.simulation": Evidence(live),
            f"{draw}.probability.simulation": Evidence(bands[draw, "probability"]),
            f"{draw}.count": Evidence(bands[draw, "count"]),
            f"{draw}.overestimate": Evidence(excess),
        }
    chances = final[final["metric"] == "probability"]
    gaps = (chances["sampled"] - chances["exact"]).abs()
    room = ((_HALF_A_POINT - gaps) / chances["std_error"]).min()
    agree = Band.claim(bool(room > 0), close=bool(abs(room) < MARGIN))
    return evidence | {"simulation_matches_theory": Evidence(agree)}


def _band(row: Mapping[Any, Any]) -> Band:
    return replace(Band.normal(row["exact"], row["std_error"]), value=row["sampled"])


def conclusion(ledger: Judged, open_ended: dict[Any, Any]) -> Conclusion:
    """The paper prints whole percentages, so "close enough" is within a point to that precision."""
    points = 100 * ledger["largest_rule_error"]["reproduced"]
    standing = Standing.STANDS if round(points) <= 1 else Standing.IN_DOUBT
    table = ledger.rows(r"\w+\.\w+\.(theory|simulation|heuristic)", *Verdict)
    return ledger.conclusion(standing, table, points=points, **open_ended)


def findings(ledger: Judged, open_ended: dict[Any, Any]) -> Iterator[Finding]:
    too_few = ledger.rows(r"open_ended\.count", *MISSES)
    yield ledger.finding("open_ended_definition", too_few, **open_ended)
    too_far = ledger.rows(r"flush\.rule_error|largest_rule_error", *MISSES)
    points = 100 * ledger["flush.rule_error"]["reproduced"]
    yield ledger.finding("just_over_a_point", too_far, points=points)
    yield ledger.finding("overcount_of_outs", ledger.rows("multiplier_corrects_bias"))
