"""The one rule that judges every printed value, and the ledger's rows that record it.

Is the printed value, allowing for its rounding, inside the 99% band of what an experiment of the
authors' size would give? All values of one experiment are judged under one reading of the source.
A verdict is borderline if moving our own estimate by `MARGIN` of its standard errors changes it.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from pokerlab.ledger import notation
from pokerlab.ledger.evidence import NO_BAND, AnyEvidence, Band, Evidence, NotComparable
from pokerlab.ledger.notation import Formula, Kind, Printed, PrintedRow, read_printed


class Verdict(StrEnum):
    REPRODUCED = "reproduced"
    INFERRED = "reproduced_inferred"
    TUNED = "tuned"
    ERROR = "source_error"
    UNEXPLAINED = "unexplained"
    NOT_COMPARABLE = "not_comparable"


AGREEMENTS = (Verdict.REPRODUCED, Verdict.INFERRED, Verdict.TUNED)
MISSES = (Verdict.ERROR, Verdict.UNEXPLAINED)


class Reading(NamedTuple):
    """How all the values of one experiment are judged."""

    read_as: str
    """Of the readings that the text allows, the one that gives the most values."""
    inferred: bool
    """The inferred rules give more still, and so decide which values agree."""


Cases = Sequence[tuple[Printed, Evidence]]


def best_reading(experiment: Cases, source: Cases = ()) -> Reading:
    """The reading that gives most of `experiment`. The whole `source` breaks a tie."""

    def agreeing(cases: Cases, read_as: str) -> int:
        return sum(known.as_read(read_as).admits(printed) for printed, known in cases)

    allowed = (name for _, known in experiment for name in (known.read_as, *known.also_allowed))
    read_as = max(
        filter(None, allowed),
        key=lambda name: (agreeing(experiment, name), agreeing(source, name)),
        default="",
    )
    by_text = agreeing(experiment, read_as)
    by_inferred = sum((k.as_computed or k.as_written).admits(printed) for printed, k in experiment)
    return Reading(read_as, inferred=by_inferred > by_text or not by_text)


class Ruling(NamedTuple):
    verdict: Verdict
    rules: str
    band: Band
    """The band that the verdict rests on."""


def verdict(printed: Printed, evidence: Evidence, reading: Reading) -> Ruling:
    by_text = evidence.as_read(reading.read_as)
    rules, band = "as_written", by_text
    if evidence.implied and not evidence.implied.admits(printed):
        band = evidence.implied
    elif reading.inferred and evidence.as_computed:
        rules, band = "as_computed", evidence.as_computed

    if not band.admits(printed):
        is_error = band.certain or (evidence.slip and evidence.slip.admits(printed))
        return Ruling(Verdict.ERROR if is_error else Verdict.UNEXPLAINED, rules, band)
    if by_text.admits(printed):
        found = Verdict.TUNED if evidence.tuned else Verdict.REPRODUCED
        return Ruling(found, "as_written", by_text)
    return Ruling(Verdict.TUNED if evidence.tuned else Verdict.INFERRED, rules, band)


def possible_verdicts(printed: Printed, evidence: Evidence, reading: Reading) -> set[Verdict]:
    """The verdicts that another seed could give. With more than one, the row is borderline."""
    read = replace(evidence, as_written=evidence.as_read(reading.read_as), also_allowed={})
    bands = {name: band for name, band in vars(read).items() if isinstance(band, Band)}
    found = set()
    for choice in product(*((band, *band.extremes) for band in bands.values())):
        moved: dict[str, Any] = dict(zip(bands, choice, strict=True))
        found.add(verdict(printed, replace(read, **moved), reading).verdict)
    return found


COLUMNS = [
    *("source", "item", "printed", "reproduced", "low", "high", "verdict", "note"),
    *("reading", "as_printed", "place", "description"),
    *("kind", "finding", "fitted", "repeats", "borderline"),
    *("written", "written_low", "written_high", "inferred", "inferred_low", "inferred_high"),
    *("printed_formula", "our_formula", "point"),
    *("derived", "read_as", "could_be", "as_read", "as_read_low", "as_read_high"),
    *("slip", "fits_slip"),
]


def judge(
    source: str,
    rows: Sequence[PrintedRow],
    evidence: Mapping[str, AnyEvidence],
    read: Callable[[PrintedRow], Printed] = lambda row: read_printed(row.printed),
) -> pd.DataFrame:
    """Make the ledger's row for each printed value, from the evidence under its item."""
    numbers = {
        row.item: (read(row), known)
        for row in rows
        if isinstance(known := evidence[row.item], Evidence)
    }
    readings = _readings(numbers, repeated={row.item for row in rows if row.repeats})
    judged = []
    for row in rows:
        match evidence[row.item]:
            case Formula() as formula:
                cells = _formula(row, formula)
            case Evidence():
                cells = _number(row, *numbers[row.item], readings[row.item])
            case NotComparable(why):
                cells = {"printed": read(row).value, "note": f"Not comparable: {why}."}
                cells |= dict.fromkeys(["fitted", "borderline", "derived", "fits_slip"], False)
                cells["verdict"] = Verdict.NOT_COMPARABLE.value
        about = {"source": source, "as_printed": row.printed, "kind": Kind(row.kind).value}
        judged.append(asdict(row) | about | cells)
    return pd.DataFrame(judged, columns=COLUMNS)


def _readings(
    numbers: Mapping[str, tuple[Printed, Evidence]], repeated: set[str]
) -> dict[str, Reading]:
    """Each item's reading. Derived and repeated values add no evidence, and have no say in it."""
    experiments = defaultdict(list)
    for item, (_, known) in numbers.items():
        experiments[known.experiment or item].append(item)
    telling = {i: case for i, case in numbers.items() if not (case[1].derived or i in repeated)}
    readings: dict[str, Reading] = {}
    for items in experiments.values():
        cases = [telling[i] for i in items if i in telling] or [numbers[i] for i in items]
        readings |= dict.fromkeys(items, best_reading(cases, list(telling.values())))
    return readings


def _formula(row: PrintedRow, formula: Formula) -> dict[str, Any]:
    """Judge a formula at the point where it differs most from ours."""
    point = formula.worst_point(row.printed)
    value = float(notation.evaluate_formula(row.printed, point))
    ours = Evidence(Band.exact(float(formula.ours(**point))))
    return _number(row, Printed(value, value, value), ours, Reading("", inferred=False)) | {
        "printed_formula": notation.latex(row.printed),
        "our_formula": notation.latex(formula.right_form(row.printed)),
        "point": ", ".join(f"{name} = {value}" for name, value in point.items()),
    }


def _number(
    row: PrintedRow, printed: Printed, evidence: Evidence, reading: Reading
) -> dict[str, Any]:
    found, rules, band = verdict(printed, evidence, reading)
    possible = possible_verdicts(printed, evidence, reading)
    notes = []
    if reading.read_as and found == Verdict.REPRODUCED:
        notes.append(f"The text is read so that {reading.read_as}.")
    if found in MISSES and possible <= set(MISSES):
        notes.append(row.cause)
    if band is evidence.implied:
        notes.append("Ours is what the source's own other numbers imply.")
    if row.damaged:
        possible = {Verdict.UNEXPLAINED if each in MISSES else each for each in possible}
        if found in MISSES:
            found = Verdict.UNEXPLAINED
            notes.append("This may be damage in our copy of the text, so we call it no error.")
    if len(possible) > 1:
        notes.append("Borderline: our own sampling could change this verdict.")
    notes.append(row.note)
    if evidence.tuned:
        notes.append(f"Depends on a tuned parameter: {evidence.tuned}.")
    cells = {
        "printed": printed.value,
        "reproduced": band.value,
        "low": band.low,
        "high": band.high,
        "verdict": found.value,
        "note": " ".join(filter(None, notes)),
        "reading": rules,
        "fitted": bool(evidence.tuned) or (rules == "as_computed" and not evidence.held_out),
        "borderline": len(possible) > 1,
        "derived": evidence.derived,
        "read_as": reading.read_as,
        "slip": (evidence.slip or NO_BAND).value,
        "fits_slip": (evidence.slip or NO_BAND).admits(printed),
        "could_be": " ".join(sorted(possible - {found})),
    }
    bands = {"written": evidence.as_written, "inferred": evidence.as_computed or NO_BAND}
    for name, own in (bands | {"as_read": evidence.as_read(reading.read_as)}).items():
        cells |= {name: own.value, f"{name}_low": own.low, f"{name}_high": own.high}
    return cells
