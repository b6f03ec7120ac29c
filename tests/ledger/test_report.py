"""From printed rows to the ledger, its findings and its tables, on a made-up source."""

import numpy as np
import pandas as pd
import pytest
from latex2mathml.converter import convert

from pokerlab.ledger.evidence import NO_BAND, Band, Evidence
from pokerlab.ledger.findings import (
    Cause,
    Conclusion,
    Finding,
    Judged,
    Severity,
    Standing,
    count,
    measured,
    report,
    whole_ledger,
)
from pokerlab.ledger.notation import Formula, PrintedRow, latex
from pokerlab.ledger.printed import printed_rows
from pokerlab.ledger.verdicts import Verdict, judge
from pokerlab.ledger.views import every_value, scorecard
from pokerlab.runtime.csv_files import read_table, write_table
from pokerlab.studies import STUDIES, printed_file


def row(item, printed, kind="simulated", repeats="", damaged=""):
    return PrintedRow(item, "§1", printed, item, "", "", kind, repeats, damaged)


def finding(name, items, severity, weight=1):
    return Finding(name, items, severity, weight, Cause.LIKELY, "A title", "A summary.")


def judge_one(printed, evidence, **more):
    return judge("source", [row("x", printed, **more)], {"x": evidence}).iloc[0]


@pytest.fixture
def reported(tmp_path):
    one, points = Band.normal(1, 0.01), [{"P": 2}, {"P": 3}]
    cases = [
        (row("predicted", "1.00"), Evidence(one)),
        (row("mirror", "1.00", repeats="predicted"), Evidence(one)),
        (row("fitted", "1.00"), Evidence(NO_BAND, one)),
        (row("slip_1", "2.00"), Evidence(one, slip=Band.exact(2))),
        (row("slip_2", "2.00"), Evidence(one, slip=Band.exact(2))),
        (row("stray", "3.00"), Evidence(one)),
        (row("count", "7", "arithmetic"), Evidence(Band.exact(7))),
        (
            row("typo", "1/(P+1)", "formula"),
            Formula(lambda P: 1 - 2 / (P + 1), points, "1-2/(P+1)"),
        ),
    ]
    table = judge("source", [r for r, _ in cases], {r.item: known for r, known in cases})
    findings = [
        finding("small", ["typo"], Severity.TYPO, weight=99),
        finding("large", ["slip_1", "slip_2"], Severity.TABLE),
        finding("again", ["slip_1"], Severity.CONCLUSION),
    ]
    made = report(table, findings, Conclusion.not_judged("A claim"))
    for name, part in made.items():
        write_table(tmp_path / name, part)
    return whole_ledger(*(read_table(tmp_path / name) for name in made))


def test_findings_are_ranked_and_every_miss_has_exactly_one(reported):
    assert reported["findings"][["rank", "finding", "items"]].to_numpy().tolist() == [
        [1, "large", "slip_1; slip_2"],
        [2, "source_other", "stray"],
        [3, "small", "typo"],
    ]
    owners = reported["table"].set_index("item")["finding"].dropna().to_dict()
    assert owners == {
        "slip_1": "large",
        "slip_2": "large",
        "stray": "source_other",
        "typo": "small",
    }


def test_the_scorecard_keeps_kinds_and_fitted_values_apart_and_counts_once(reported):
    assert scorecard(reported["table"]).to_dict("list") == {
        "Kind": ["simulated", "arithmetic", "formulas"],
        "Distinct values": [5, 1, 1],
        "Agree without fitting": [1, 1, 0],
        "Agree only when fitted": [1, 0, 0],
        "Unexplained": [1, 0, 0],
        "In error": ["2 (1 slip)", "0", "1"],
    }


def test_a_formula_is_shown_beside_a_formula(reported):
    shown = every_value(reported["table"]).iloc[-1]
    assert shown["Printed"] == r"$\displaystyle \frac{1}{P + 1}$"
    assert shown["Ours (99% band)"] == r"$\displaystyle 1 - \frac{2}{P + 1}$"


def test_a_correction_that_is_wrong_is_not_shown():
    formula = Formula(lambda P: P, [{"P": 2}, {"P": 3}], correction="P^2 - 2")
    assert judge_one("2", formula, kind="formula")["our_formula"] == ""


def test_a_miss_that_may_be_in_our_copy_is_no_error():
    found = judge_one("2", Evidence(Band.exact(1)), damaged="yes")
    assert found["verdict"] == "unexplained"
    assert "our copy" in found["note"]


@pytest.mark.parametrize(
    ("printed", "verdict", "could_be"),
    [
        ("2.000", "reproduced", ""),
        ("2.150", "reproduced", "unexplained"),
        ("-2.530", "unexplained", "reproduced"),
        ("2.820", "unexplained", "reproduced"),
        ("2.950", "unexplained", ""),
    ],
)
def test_a_verdict_within_four_of_our_errors_of_changing_is_borderline(printed, verdict, could_be):
    found = judge_one(printed, Evidence(Band.normal(0, 1, our_error=0.1)))
    assert (found["verdict"], found["could_be"]) == (verdict, could_be)
    assert found["borderline"] == bool(could_be)


def test_a_verdict_that_is_not_borderline_holds_on_other_seeds():
    rng, changed = np.random.default_rng(2), 0
    for truth in np.linspace(0, 5, 150):
        bands = [Band.normal(truth + rng.normal(0, 0.3), 1, our_error=0.3) for _ in range(4)]
        rows = [row(str(seed), "0.000") for seed in range(4)]
        found = judge("source", rows, {str(seed): Evidence(b) for seed, b in enumerate(bands)})
        if found["verdict"].nunique() > 1:
            changed += 1
            assert found["borderline"].all()
    assert changed > 10


def test_doubt_about_a_reading_that_decides_nothing_is_not_borderline():
    edge, inside = Band.normal(2.5, 1, our_error=0.1), Band.normal(0, 1)
    assert not judge_one("0.00", Evidence(inside, edge))["borderline"]
    assert judge_one("0.00", Evidence(edge, inside))["borderline"]
    assert judge_one("true", Evidence(Band.claim(True, close=True)))["borderline"]


def test_a_count_ranges_over_its_borderline_rows_and_can_leave_out_derived_ones():
    centres = {"sure": 0, "just_in": 2.3, "just_out": 2.7, "out": 9, "derived": 0}
    evidence = {
        item: Evidence(Band.normal(centre, 1, 0.1), derived=item == "derived")
        for item, centre in centres.items()
    }
    table = measured(judge("source", [row(item, "0.00") for item in centres], evidence))
    assert str(count(table, Verdict.REPRODUCED)) == "2 of 4 (1 to 3, allowing for our sampling)"
    assert str(count(table, Verdict.REPRODUCED, Verdict.UNEXPLAINED)) == "4 of 4"


@pytest.mark.parametrize(("held_out", "fitted"), [(False, True), (True, False)])
def test_agreement_under_inferred_rules_is_fitted_unless_the_value_was_held_out(held_out, fitted):
    found = judge_one("1", Evidence(Band.exact(5), Band.exact(1), held_out=held_out))
    assert (found["verdict"], found["fitted"]) == ("reproduced_inferred", fitted)


FITS, MISSES = Band.normal(1, 0.01), Band.normal(5, 0.01)


def judge_table(evidence):
    rows = [row(str(place), "1.00") for place in range(len(evidence))]
    return judge("source", rows, {r.item: known for r, known in zip(rows, evidence, strict=True)})


def test_a_table_is_judged_under_the_one_reading_that_gives_most_of_it():
    found = judge_table(
        [
            Evidence(high, experiment="table", read_as="aces high", also_allowed={"aces low": low})
            for high, low in [(FITS, MISSES), (MISSES, FITS), (MISSES, FITS)]
        ]
    )
    assert found["verdict"].tolist() == ["unexplained", "reproduced", "reproduced"]
    assert set(found["read_as"]) == {"aces low"}
    assert "aces low" in found["note"][1]
    assert not found["fitted"].any()


@pytest.mark.parametrize(
    ("bands", "replication", "counts"),
    [
        ([(FITS, MISSES), (FITS, FITS)], "reproduced", (2, 2)),
        ([(FITS, FITS), (MISSES, FITS)], "reproduced with inferred rules", (1, 2)),
        ([(FITS, MISSES), (MISSES, FITS)], "partly reproduced", (1, 1)),
        ([(MISSES, MISSES), (MISSES, MISSES)], "not reproduced", (0, 0)),
        ([(NO_BAND, FITS), (NO_BAND, FITS)], "not testable from the text", (0, 2)),
    ],
)
def test_the_verdict_on_a_source_follows_from_its_count(bands, replication, counts):
    table = judge_table([Evidence(*pair, experiment="table") for pair in bands])
    found = Conclusion.of("A claim", Standing.STANDS, table, "values", "")
    assert (found.replication, (found.as_written, found.with_inferred_rules)) == (
        replication,
        counts,
    )
    assert found.numbers.startswith(f"{counts[0]} of 2 values follow from the text")
    assert (found.conclusion == "not testable") == replication.startswith("not testable")


def test_a_finding_takes_its_words_from_the_file_and_its_numbers_from_the_rows(tmp_path):
    wording = tmp_path / "findings.toml"
    wording.write_text(
        '[slip]\nseverity = "table"\nweight = 3\ncause = "likely"\ntitle = "{rows} slip"\n'
        'summary = """\n{printed[a.b]} for\n{ours[a.b]:percent2}, or {times:.0f} times too few"""'
    )
    table = judge("source", [row("a.b", "2e-2%")], {"a.b": Evidence(Band.exact(0.00123))})
    ledger = Judged(table, wording)
    summary = "0.02% for 0.12%, or 6 times too few"
    assert ledger.finding("slip", ledger.rows(), times=6.15) == Finding(
        "slip", ["a.b"], Severity.TABLE, 3, Cause.LIKELY, "1 slip", summary
    )


def test_a_run_without_sources_has_empty_tables(reported):
    for name, table in whole_ledger(*[pd.DataFrame()] * 3).items():
        assert table.empty
        assert list(table.columns) == list(reported[name].columns)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("-(P-1)b/6", r"\frac{-(P - 1) b}{6}"),
        ("-1/6", r"-\frac{1}{6}"),
        ("2^(N-1) - (a - b_J)", "2^{N - 1} - (a - b_J)"),
        ("max(0, m_T P[T∩R])", r"\max\left(0, m_T \mathbf{P}[T \cap R]\right)"),
    ],
)
def test_formulas_are_typeset(formula, expected):
    assert latex(formula) == expected


def test_every_printed_formula_renders():
    files = [file for file in map(printed_file, STUDIES) if file.exists()]
    formulas = [r.printed for file in files for r in printed_rows(file) if r.kind == "formula"]
    assert len(formulas) > 90
    for formula in formulas:
        rendered = convert(latex(formula))
        assert "<math" in rendered
        assert "\\" not in rendered
