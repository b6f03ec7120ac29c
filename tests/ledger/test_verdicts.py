import math

import pytest

from pokerlab.ledger.evidence import Band, Evidence
from pokerlab.ledger.notation import Kind, read_printed
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import best_reading, verdict
from pokerlab.studies import STUDIES, printed_file

SOURCES = [study for study in STUDIES if printed_file(study).exists()]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("0.30", 0.295, 0.305),
        ("0.3", 0.25, 0.35),
        ("-8,436", -8436.5, -8435.5),
        ("18.7%", 0.1865, 0.1875),
        ("2e-5%", 1.5e-7, 2.5e-7),
        ("6 in 1,000", 0.0055, 0.0065),
        ("< 3 in 1,000", -math.inf, 0.003),
        ("> 100,000", 1e5, math.inf),
        ("0.2923...", 0.2923, 0.2924),
        ("about 60", 59, 61),
        ("15/64", 0.234375, 0.234375),
    ],
)
def test_a_printed_value_keeps_its_precision(text, low, high):
    printed = read_printed(text)
    assert (printed.low, printed.high) == (low, high)


FITS, MISSES = Band(1.1, 1.04, 1.2), Band(1.1, 1.06, 1.2)


def verdict_alone(evidence):
    printed = read_printed("1.0")
    return verdict(printed, evidence, best_reading([(printed, evidence)])).verdict


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        (Evidence(FITS), "reproduced"),
        (Evidence(FITS, FITS, slip=FITS), "reproduced"),
        (Evidence(MISSES, FITS), "reproduced_inferred"),
        (Evidence(MISSES, FITS, tuned="a size"), "tuned"),
        (Evidence(MISSES, MISSES), "unexplained"),
        (Evidence(MISSES, slip=MISSES), "unexplained"),
        (Evidence(MISSES, slip=FITS), "source_error"),
        (Evidence(FITS, MISSES, slip=FITS), "reproduced"),
        (Evidence(Band.exact(1.1)), "source_error"),
        (Evidence(FITS, slip=FITS, implied=MISSES), "source_error"),
        (Evidence(FITS, slip=MISSES, implied=MISSES), "unexplained"),
        (Evidence(FITS, slip=FITS, implied=FITS), "reproduced"),
    ],
)
def test_the_rule(evidence, expected):
    assert verdict_alone(evidence) == expected


@pytest.mark.parametrize(("high", "expected"), [(0.96, "reproduced"), (0.94, "unexplained")])
def test_a_value_above_the_band_misses_it(high, expected):
    assert verdict_alone(Evidence(Band(0.9, 0.8, high))) == expected


def test_bands_hold_99_percent():
    normal = Band.normal(10, 2)
    assert (normal.low, normal.high) == pytest.approx((10 - 5.15166, 10 + 5.15166))


@pytest.mark.parametrize("source", SOURCES)
def test_every_printed_value_has_its_own_item_and_a_place(source):
    rows = printed_rows(printed_file(source))
    assert len({row.item for row in rows}) == len(rows) > 0
    assert all(row.place and row.description for row in rows)
    assert {row.kind for row in rows} <= set(Kind)
    assert {row.repeats for row in rows} <= {"", *(row.item for row in rows if not row.repeats)}
