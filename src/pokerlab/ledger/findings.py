"""From a source's judged rows to counts, findings and our verdict on the source."""

import re
import tomllib
from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

import pandas as pd

from pokerlab.ledger.notation import Kind
from pokerlab.ledger.verdicts import AGREEMENTS, COLUMNS, MISSES, Verdict
from pokerlab.present.numbers import percent, significant

FINDING_COLUMNS = [
    *("source", "finding", "severity", "summary", "title", "rank", "consequence", "cause"),
    *("items", "rows", "weight", "gist"),
]


def as_printed(row: Any) -> str:
    """A printed value with the source's digits, in our notation: `0.02%` for `2e-2%`."""
    if found := re.fullmatch(r"([\d.]+)e-\d+(%?)", row["as_printed"]):
        written = percent if found[2] else significant
        return written(row["printed"], len(found[1].replace(".", "")))
    return re.sub(r"(?<=\d)e6$", " million", row["as_printed"]).replace("-", "−")


def distinct(rows: pd.DataFrame) -> pd.DataFrame:
    """Drop the rows that mirror or restate another."""
    return rows[rows["repeats"].isna() | (rows["repeats"] == "")]


def measured(rows: pd.DataFrame) -> pd.DataFrame:
    """What the source simulated, without what it then worked out from that."""
    return rows[(rows["kind"] == Kind.SIMULATED) & ~rows["derived"]]


class Count(NamedTuple):
    found: int
    total: int
    low: int
    """The count if every borderline row went against it; `high`, if every one went for it."""
    high: int

    def __str__(self) -> str:
        spread = f" ({self.low} to {self.high}, allowing for our sampling)"
        return f"{self.found} of {self.total}{spread if self.low < self.high else ''}"


def count(rows: pd.DataFrame, *verdicts: Verdict) -> Count:
    """How many rows have one of `verdicts`. A repeated value counts once."""
    rows, wanted = distinct(rows), set(verdicts)
    others = rows["could_be"].fillna("")
    possible = [{own, *more.split()} for own, more in zip(rows["verdict"], others, strict=True)]
    return Count(
        found=int(rows["verdict"].isin(verdicts).sum()),
        total=len(rows),
        low=sum(each <= wanted for each in possible),
        high=sum(bool(each & wanted) for each in possible),
    )


class Severity(StrEnum):
    """What a finding changes, from the gravest down."""

    CONCLUSION = "conclusion"
    TABLE = "table"
    TYPO = "typo"


class Cause(StrEnum):
    PROVEN = "proven"
    LIKELY = "likely"
    UNKNOWN = "unknown"
    COPY = "copy"
    """Perhaps only damage in our copy of the text."""


class Standing(StrEnum):
    STANDS = "stands"
    IN_DOUBT = "in doubt"
    FALLS = "does not stand"
    NOT_TESTABLE = "not testable"
    NOT_JUDGED = "not judged"


class Replication(StrEnum):
    """How far a source's own results follow from its text, whether or not its conclusion stands."""

    REPRODUCED = "reproduced"
    INFERRED = "reproduced with inferred rules"
    PARTLY = "partly reproduced"
    NOT_REPRODUCED = "not reproduced"
    NOT_TESTABLE = "not testable from the text"
    NOT_JUDGED = "not judged"


class Finding(NamedTuple):
    """One entry of a study's `findings.toml` (see docs/ledger.md), and the `items` behind it."""

    finding: str
    items: list[str]
    severity: Severity
    weight: int
    cause: Cause
    title: str
    summary: str
    consequence: str = "None."
    gist: str = ""


class Conclusion(NamedTuple):
    """Our verdict on a source. The counts are missing where it is not judged."""

    claim: str
    """What the source concludes."""
    conclusion: Standing
    numbers: str
    """The source's one count, in words."""
    summary: str
    replication: Replication
    results: int | None = None
    as_written: int | None = None
    with_inferred_rules: int | None = None

    @classmethod
    def not_judged(cls, claim: str) -> "Conclusion":
        why = "This run changed settings that the verdict depends on."
        return cls(claim, Standing.NOT_JUDGED, "not all comparable", why, Replication.NOT_JUDGED)

    @classmethod
    def of(
        cls, claim: str, standing: Standing, results: pd.DataFrame, called: str, remarks: str
    ) -> "Conclusion":
        """Count the ledger rows that are a source's `results`, and derive the verdict from that.

        `called` names them in the plural. `remarks` follow the count in the summary.
        """
        if (results["verdict"] == Verdict.NOT_COMPARABLE).any():
            return cls.not_judged(claim)
        written, agreeing = count(results, Verdict.REPRODUCED), count(results, *AGREEMENTS)
        if results["written"].isna().all():
            standing, replication = Standing.NOT_TESTABLE, Replication.NOT_TESTABLE
        elif agreeing.found < agreeing.total:
            replication = Replication.PARTLY if agreeing.found else Replication.NOT_REPRODUCED
        else:
            is_as_written = written.found == written.total
            replication = Replication.REPRODUCED if is_as_written else Replication.INFERRED
        numbers = f"{written} {called} follow from the text"
        if agreeing.found > written.found:
            numbers += f", and {agreeing} agree under rules that we inferred"
        counts = written.total, written.found, agreeing.found
        return cls(claim, standing, numbers, f"{numbers}. {remarks}", replication, *counts)


class Judged:
    """A source's judged rows, and the file that words our findings and conclusion on it."""

    def __init__(self, table: pd.DataFrame, wording: Path) -> None:
        self.table = table.set_index("item")
        self._wording = tomllib.loads(wording.read_text(encoding="utf-8"))
        self.printed = {row["item"]: as_printed(row) for row in table.to_dict("records")}
        self._values = {"printed": self.printed, "ours": self.table["reproduced"]}

    def __getitem__(self, item: str) -> Any:
        return self.table.loc[item]

    def rows(self, pattern: str = ".*", *verdicts: Verdict) -> pd.DataFrame:
        """The rows whose item matches in full, with one of `verdicts` (default: comparable)."""
        wanted = verdicts or set(Verdict) - {Verdict.NOT_COMPARABLE}
        table = self.table
        return table[table.index.str.fullmatch(pattern) & table["verdict"].isin(wanted)]

    def finding(self, name: str, rows: pd.DataFrame, **facts: Any) -> Finding:
        """The file's entry `name`, about `rows`. Its texts can quote their number as `{rows}`."""
        entry = self._entry(name, rows=len(rows), **facts)
        entry |= {"severity": Severity(entry["severity"]), "cause": Cause(entry["cause"])}
        return Finding(name, rows.index.tolist(), **entry)

    def conclusion(self, standing: Standing, results: pd.DataFrame, **facts: Any) -> Conclusion:
        """The file's entry `conclusion`, with the count of the source's main `results`."""
        entry = self._entry("conclusion", **facts)
        return Conclusion.of(standing=standing, results=results, **entry)

    def _entry(self, name: str, **facts: Any) -> dict[str, Any]:
        """Texts can quote `facts`, and any item's value as `{printed[item]}` or `{ours[item]}`."""
        fill = partial(_Prose().format, **self._values, **facts)
        return {
            key: fill(" ".join(value.split())) if isinstance(value, str) else value
            for key, value in self._wording[name].items()
        }


class _Prose(Formatter):
    """Like `str.format`, with `:percent` for a chance, or `:percent2` for it to two digits."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("percent"):
            return percent(value, int(format_spec.removeprefix("percent") or 3))
        return format(value, format_spec)


def report(
    table: pd.DataFrame, findings: Iterable[Finding], conclusion: Conclusion
) -> dict[str, pd.DataFrame]:
    """A study's three result tables. A row belongs to the first finding that names it."""
    source = table["source"].iloc[0]
    owners: dict[str, str] = {}
    rows = []

    def enter(finding: Finding) -> None:
        if items := [item for item in finding.items if item not in owners]:
            owners.update(dict.fromkeys(items, finding.finding))
            cells = {"source": source, "items": "; ".join(items), "rows": len(items)}
            rows.append(finding._asdict() | cells)

    for finding in findings:
        enter(finding)
    misses = table.loc[table["verdict"].isin(MISSES), "item"]
    enter(_leftovers(source, [item for item in misses if item not in owners]))
    return {
        "table": table.assign(finding=[owners.get(item, "") for item in table["item"]]),
        "findings": _ranked(pd.DataFrame(rows)),
        "conclusion": pd.DataFrame([{"source": source} | conclusion._asdict()]),
    }


def whole_ledger(
    parts: pd.DataFrame, findings: pd.DataFrame, conclusions: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Join all sources' tables. The results are empty if no study that ran has a source."""
    return {
        "table": parts.reindex(columns=COLUMNS),
        "findings": _ranked(findings),
        "conclusions": conclusions.reindex(columns=["source", *Conclusion._fields]),
    }


def _ranked(findings: pd.DataFrame) -> pd.DataFrame:
    findings = findings.reindex(columns=FINDING_COLUMNS)
    gravity = findings["severity"].map(list(Severity).index)
    keys = ["gravity", "weight"]
    order = findings.assign(gravity=gravity).sort_values(keys, ascending=[True, False])
    return order.assign(rank=range(1, len(order) + 1))[FINDING_COLUMNS].reset_index(drop=True)


def _leftovers(source: str, items: list[str]) -> Finding:
    """A finding for the misses that no other explains, so that none goes unreported."""
    return Finding(
        f"{source}_other",
        items,
        Severity.TABLE,
        weight=0,
        cause=Cause.UNKNOWN,
        title="Other values differ from ours",
        summary=f"No other finding accounts for {len(items)} of the ledger's rows. About one "
        "right value in a hundred falls outside its band by chance.",
        consequence="Not assessed.",
    )
