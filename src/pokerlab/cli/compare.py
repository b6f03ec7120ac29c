"""`pokerlab compare`: whether two runs gave the same results."""

import json
import math
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from pokerlab.cli.output import AsJson, print_json, print_table

if TYPE_CHECKING:
    from pokerlab.compare.comparison import Comparison, TableDifference

_MEANINGS = {
    "exact": "Exact values that changed, which sampling cannot explain",
    "same_sample": "Sampled values that changed, though seed and sizes did not",
    "beyond_error": "Sampled values that moved more than their errors explain",
    "verdict": "Verdicts that changed",
    "borderline_verdict": "Borderline verdicts that changed",
    "within_error": "Sampled values that moved within their errors",
    "not_judged": "Sizes and other values that changed, with no error to judge by",
    "text": "Sentences that changed",
}
_CHANCE = ("within_error", "not_judged")
"""What any new sample changes."""


def compare(
    a: Annotated[Path, Argument(metavar="A", help="A run's folder, which holds results/.")],
    b: Annotated[Path | None, Argument(metavar="[B]", help="Another run's folder.")] = None,
    top: Annotated[int | None, Option(min=0, help="Changes to show for each table.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a run against the published results, or against another run.

    Without --top, it shows three changes for each table, and none that chance explains. It exits
    with 0 if they are the same, 1 if they differ, and 2 for bad input.

    \b
    Examples:
      pokerlab compare .
      pokerlab compare study other_seed --top 10
    """
    from pokerlab.compare.comparison import PUBLISHED, compare_runs
    from pokerlab.compare.runs import read_published, read_run

    hidden, top = (_CHANCE, 3) if top is None else ((), top)
    found = compare_runs(read_run(a), read_run(b) if b else read_published(PUBLISHED), top)
    if as_json:
        print_json(found)
    else:
        _print_comparison(found, top, hidden)
    raise typer.Exit(0 if found.same else 1)


def _print_comparison(found: "Comparison", top: int, hidden: tuple[str, ...]) -> None:
    print(f"A: {found.a}\nB: {found.b}")
    versions = [] if found.same else [p for p in found.packages if p.a and p.b]
    for title, settings in {"Settings (run.json)": found.settings, "Versions": versions}.items():
        if rows := [(s.key, _setting(s.a), _setting(s.b)) for s in settings]:
            print()
            print_table([(title, "A", "B"), *rows], text_columns=3)
    for table in found.tables:
        _print_table_difference(table, top, hidden)
    for side, files in found.files_only_in.items():
        print(f"\nMissing from {'B' if side == 'a' else 'A'}:", *files, sep="\n  ")
    for side, files in found.altered.items():
        print(f"\nChanged or deleted in {side.upper()} since it was made:", *files, sep="\n  ")
    print()
    for note in found.notes:
        print(f"Note: {note}")
    if found.same:
        print(f"The same: all {found.compared} tables agree, but for their last digits at most.")
    else:
        _print_summary(found)


def _print_table_difference(table: "TableDifference", top: int, hidden: tuple[str, ...]) -> None:
    counts = ", ".join(f"{count:,} {kind}" for kind, count in table.counts.items())
    print(f"\n{table.file}: {counts.replace('_', ' ')}".removesuffix(": "))
    for what, lone in {"Rows": table.rows_only_in, "Columns": table.columns_only_in}.items():
        for side, names in lone.items():
            print(f"  {what} only in {side.upper()}: {len(names):,}", *names[:top], sep="\n    ")
    for change in (change for change in table.changes if change.kind not in hidden):
        a, b = _cells(change.a, change.b)
        errors = "" if math.isnan(change.z) else f", {change.z:.1f} standard errors"
        kind = change.kind.replace("_", " ")
        print(f"  [{change.row}] {change.column}: {a} -> {b} ({kind}{errors})")


def _print_summary(found: "Comparison") -> None:
    print(f"Different: {len(found.tables)} of the {found.compared} tables that both runs have.")
    counts = {
        meaning: sum(n for t in found.tables for each, n in t.counts.items() if each == kind)
        for kind, meaning in _MEANINGS.items()
    }
    always = [_MEANINGS[kind] for kind in ("exact", "beyond_error", "verdict")]
    uneven = [table for table in found.tables if table.rows_only_in or table.columns_only_in]
    counts["Tables with rows or columns that one run lacks"] = len(uneven)
    counts["Files that one run lacks"] = sum(map(len, found.files_only_in.values()))
    counts["Files that no longer match their records"] = sum(map(len, found.altered.values()))
    print_table([(what, f"{n:,}") for what, n in counts.items() if n or what in always])
    if found.judged:
        print(
            f"Among {found.judged:,} sampled values, chance explains changes of up to "
            f"{found.limit:.1f} standard errors."
        )
    if any(c.column == "conclusion" for table in found.tables for c in table.changes):
        print("The verdict on a source's conclusion changed.")


def _setting(value: Any) -> str:
    return "not set" if value is None else "on" if isinstance(value, dict) else json.dumps(value)


def _cells(a: Any, b: Any) -> tuple[str, str]:
    """Numbers to as many digits as tell them apart, and long text from where it differs."""
    if isinstance(a, float) and isinstance(b, float):
        digits = next((n for n in range(6, 17) if f"{a:.{n}g}" != f"{b:.{n}g}"), 17)
        a, b = f"{a:.{digits}g}", f"{b:.{digits}g}"
    words = [("empty" if str(cell) == "nan" else str(cell)).split() for cell in (a, b)]
    start = next((n for n, (x, y) in enumerate(zip(*words, strict=False)) if x != y), 0)
    start = max(0, start - 2)
    one, other = (textwrap.shorten("... " * bool(start) + " ".join(w[start:]), 60) for w in words)
    return one, other
