"""The ledger as people read it: tables and prose in Markdown, with formulas in LaTeX."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from pokerlab.ledger.findings import Cause, Severity, as_printed, distinct
from pokerlab.ledger.notation import Kind
from pokerlab.ledger.verdicts import AGREEMENTS, Verdict
from pokerlab.present.numbers import percent, significant
from pokerlab.present.text import plain

_KINDS = {
    Kind.SIMULATED: "simulated",
    "derived": "derived from those",
    Kind.ARITHMETIC: "arithmetic",
    Kind.FORMULA: "formulas",
    Kind.PROSE: "claims in the text",
}
_VERDICTS = {
    Verdict.REPRODUCED: "reproduced as written",
    Verdict.INFERRED: "agrees only under inferred rules",
    Verdict.TUNED: "depends on a tuned parameter",
    Verdict.ERROR: "error in the source",
    Verdict.UNEXPLAINED: "differs, unexplained",
    Verdict.NOT_COMPARABLE: "not comparable",
}
CAUSES = {
    Cause.PROVEN: "proven",
    Cause.LIKELY: "likely, not proven",
    Cause.UNKNOWN: "unknown",
    Cause.COPY: "perhaps damage in our copy of the text",
}
_MATHS = r"$\displaystyle {}$"


def every_value(ledger: pd.DataFrame) -> pd.DataFrame:
    """The ledger as a table for a page. Rows with the same note share it by number."""
    numbers: dict[str, int] = {}
    rows = []
    for row in ledger.to_dict("records"):
        verdict, note = _verdict_in_words(row), _literal(row["note"])
        if note in numbers:
            verdict += f" (see note {numbers[note]})"
        elif note:
            numbers[note] = len(numbers) + 1
            verdict += f" (note {numbers[note]}: {note})"
        printed, ours = _formulas(row) if row["kind"] == Kind.FORMULA else _values(row)
        rows.append((f"*{row['place']}.* {_literal(row['description'])}", printed, ours, verdict))
    return pd.DataFrame(rows, columns=["Where and what", "Printed", "Ours (99% band)", "Verdict"])


def scorecard(ledger: pd.DataFrame, titles: Mapping[str, str] | None = None) -> pd.DataFrame:
    """A row for each source and kind of value. A mirrored or repeated value counts once."""
    rows = []
    for source, its_rows in distinct(ledger).groupby("source", sort=False):
        is_derived = (its_rows["kind"] == Kind.SIMULATED) & its_rows["derived"]
        kinds = its_rows["kind"].mask(is_derived, "derived")
        for kind, label in _KINDS.items():
            if len(values := its_rows[kinds == kind]):
                name = {"Source": titles[str(source)]} if titles else {}
                rows.append(name | {"Kind": label} | _counts(values))
    table = pd.DataFrame(rows)
    return table.loc[:, ~table.isin([0, "0"]).all()]


def _verdict_in_words(row: Mapping[Any, Any]) -> str:
    verdict = Verdict(row["verdict"])
    fitted = " (fitted)" if row["fitted"] and verdict is Verdict.INFERRED else ""
    return _VERDICTS[verdict] + fitted + (", but too close to call" if row["borderline"] else "")


def _counts(values: pd.DataFrame) -> dict[str, int | str]:
    """One row of the scorecard. A borderline value counts as that alone."""
    fitted, borderline = values["fitted"], values["borderline"]
    verdicts = values["verdict"].mask(borderline)
    errors = values.loc[verdicts == Verdict.ERROR, "finding"]
    slips = errors.nunique()
    return {
        "Distinct values": len(values),
        "Agree without fitting": (verdicts.isin(AGREEMENTS) & ~fitted).sum(),
        "Agree only when fitted": (verdicts.isin(AGREEMENTS) & fitted).sum(),
        "Too close to call": borderline.sum(),
        "Unexplained": (verdicts == Verdict.UNEXPLAINED).sum(),
        "In error": f"{len(errors)}"
        + (f" ({slips} slip{'s' * (slips > 1)})" if slips < len(errors) else ""),
        "Not comparable": (verdicts == Verdict.NOT_COMPARABLE).sum(),
    }


def _values(row: Mapping[Any, Any]) -> tuple[str, str]:
    """As printed, and ours with its band, in the units that the source printed."""
    ours, low, high = (_like(row["as_printed"], row[k]) for k in ("reproduced", "low", "high"))
    if row["as_printed"] == "true":
        return "holds", ours
    return as_printed(row), f"{ours} ({low} to {high})" if low != high else ours


def _formulas(row: Mapping[Any, Any]) -> tuple[str, str]:
    """As printed, and ours. If we have no formula to offer, a point at which it fails."""
    printed, ours = _MATHS.format(row["printed_formula"]), row["our_formula"]
    if row["verdict"] in AGREEMENTS:
        return printed, "the same"
    if isinstance(ours, str) and ours:
        return printed, _MATHS.format(ours)
    values = f"{significant(row['reproduced'])}, not {significant(row['printed'])}"
    return printed, _literal(f"{values}, at {row['point']}")


def _like(printed: str, value: float) -> str:
    if pd.isna(value):
        return ""
    if printed == "true":
        return "holds" if value else "fails"
    if printed.endswith("%"):
        return percent(value, 4)
    if " in " in printed:
        out_of = printed.partition(" in ")[2]
        return f"{significant(value * int(out_of.replace(',', '')))} in {out_of}"
    is_whole = float(value).is_integer() and abs(value) < 1e15
    return f"{value:,.0f}" if is_whole else significant(value, 4)


def _literal(text: object) -> str:
    return plain(text) if isinstance(text, str) else ""


def verdict_in_words(conclusion: pd.DataFrame, ledger: pd.DataFrame) -> str:
    """A source's claim and our verdict, with the reasons why any values are not compared."""
    claim, replication, summary = conclusion.iloc[0][["claim", "replication", "summary"]]
    text = f"> **The claim.** {claim}.\n>\n> **Our verdict: {replication}.** {summary}"
    notes = ledger.loc[ledger["verdict"] == Verdict.NOT_COMPARABLE, "note"]
    if notes.empty:
        return text
    reasons = (note.removeprefix("Not comparable: ").removesuffix(".") for note in notes.unique())
    return (
        f"{text}\n\nThis run does not compare {len(notes)} of the {len(ledger)} printed values: "
        f"{plain('; '.join(reasons))}."
    )


def findings_in_words(findings: pd.DataFrame) -> str:
    """Markdown: what changes a result by weight, and then the details."""
    weighty, details = list[str](), list[str]()
    for row in findings.to_dict("records"):
        bullet, kept = ("-", details) if row["severity"] == Severity.TYPO else ("1.", weighty)
        kept.append(f"{bullet} **{row['title']}.** {finding_in_full(row)}")
    weighty = weighty or ["Nothing that we compare changes a result."]
    return "\n\n".join(weighty + (["Smaller points:", *details] if details else []))


def finding_in_full(row: Any) -> str:
    """A finding's summary, consequence and cause."""
    consequence = "" if row["consequence"].startswith("None") else f" {row['consequence']}"
    matters = row["severity"] != Severity.TYPO and row["cause"] != Cause.UNKNOWN
    is_told = matters or row["cause"] == Cause.COPY
    cause = f" *Our explanation: {CAUSES[row['cause']]}.*" if is_told else ""
    return f"{row['summary']}{consequence}{cause}"
