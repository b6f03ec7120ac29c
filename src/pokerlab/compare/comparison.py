"""Which settings, tables and cells differ between two runs, and whether sampling explains it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from itertools import product
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from pokerlab.compare.layouts import PROSE, TAILS, VERDICTS, Layout, layout_of, matches
from pokerlab.compare.runs import Run
from pokerlab.pipeline.config import differences

# Named here, and not where it is written, or it would count as its own rule's code.
PUBLISHED = Path(__file__).with_name("published.json.xz")
TOLERANCE, FALSE_ALARM = 1e-9, 0.01
_GATHERED = {
    "ledger": "replication.csv",
    "ledger/findings": "findings.csv",
    "ledger/conclusions": "conclusions.csv",
}
_LARGEST_COUNT = 1e11
"""A larger number may be whole only because it was rounded."""
_DECIMAL = re.compile(r"(\d+\.\d+)")


class Kind(StrEnum):
    """What a changed cell means, the gravest first."""

    EXACT = "exact"
    SAME_SAMPLE = "same_sample"
    BEYOND_ERROR = "beyond_error"
    VERDICT = "verdict"
    BORDERLINE = "borderline_verdict"
    WITHIN_ERROR = "within_error"
    UNJUDGED = "not_judged"
    TEXT = "text"


@dataclass(frozen=True)
class Setting:
    key: str
    a: Any
    b: Any


@dataclass(frozen=True)
class Change:
    row: str
    column: str
    a: Any
    b: Any
    kind: Kind
    z: float


@dataclass
class TableDifference:
    file: str
    rows_only_in: dict[str, list[str]]
    columns_only_in: dict[str, list[str]]
    counts: dict[Kind, int] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    """The gravest few, and every verdict."""


@dataclass(frozen=True)
class Comparison:
    same: bool
    a: str
    b: str
    notes: list[str]
    settings: list[Setting]
    packages: list[Setting]
    compared: int
    altered: dict[str, list[str]]
    """The files of each run that no longer match their own records."""
    files_only_in: dict[str, list[str]]
    tables: list[TableDifference]
    judged: int
    """Sampled values that were set against their errors."""
    limit: float
    """Chance takes any of so many beyond this many standard errors in `FALSE_ALARM` of cases."""


def compare_runs(a: Run, b: Run, top: int = 3) -> Comparison:
    notes = [doubt for run in (a, b) if (doubt := run.doubt())]
    settings, packages = [], []
    if a.record and b.record:
        configs = differences(a.record.config, b.record.config)
        settings = [Setting(key, *values) for key, *values in configs if key != "shards"]
        packages = [Setting(*each) for each in differences(a.record.packages, b.record.packages)]
    in_doubt, shared = bool(notes), [file for file in a.tables if file in b.tables]
    matched = {f: _match(f, a, b, in_doubt or _resampled(f, settings)) for f in shared}
    # A source's part of the ledger would only repeat what the whole says.
    for file in shared:
        whole = matched.get(_GATHERED.get(file.rpartition("/")[0], ""))
        if whole and _differs(*whole):
            del matched[file]

    judged = sum(int(cells["z"].count()) for _, cells in matched.values())
    limit = -NormalDist().inv_cdf(FALSE_ALARM / 2 / max(1, judged))
    tables = [_listed(*found, limit, top) for found in matched.values() if _differs(*found)]
    tables.sort(key=lambda table: min(map(list(Kind).index, table.counts), default=0))
    if in_doubt and tables:
        notes.append("The samples may therefore differ, and are judged by their errors.")
    notes += [
        f"No record or no file to check in {run.name}: {len(files)} figures and pages, such as "
        f"{files[0]}."
        for run in (a, b)
        if (files := run.unchecked)
    ]
    altered = {side: run.altered for side, run in (("a", a), ("b", b)) if run.altered}
    lone = _only_in(list(a.tables), list(b.tables))
    # A setting that only one version has shows in the tables, if it matters.
    changed = any(None not in (setting.a, setting.b) for setting in settings)
    return Comparison(
        same=not (altered or lone or tables or changed),
        a=a.name,
        b=b.name,
        notes=notes,
        settings=settings,
        packages=packages,
        compared=len(shared),
        altered=altered,
        files_only_in=lone,
        tables=tables,
        judged=judged,
        limit=limit,
    )


def _resampled(file: str, settings: list[Setting]) -> bool:
    """Whether a setting differs that could give this table another sample."""
    study, nested, _ = file.partition("/")
    sections = {setting.key.partition(".")[0] for setting in settings}
    if not nested or study in ("ledger", "overview"):
        return bool(sections)
    return bool(sections & {"seed", study, "strategy" if study == "beyond" else study})


def _only_in(a: list[str], b: list[str]) -> dict[str, list[str]]:
    sides = {"a": (a, set(b)), "b": (b, set(a))}
    lone = {side: [x for x in own if x not in other] for side, (own, other) in sides.items()}
    return {side: names for side, names in lone.items() if names}


def _match(file: str, a: Run, b: Run, resampled: bool) -> tuple[TableDifference, pd.DataFrame]:
    layout = layout_of(file)
    one, other = keyed(a.tables[file], b.tables[file], layout)
    rows, columns = (_only_in(list(x), list(y)) for x, y in zip(one.axes, other.axes, strict=True))
    tolerance = max(TOLERANCE, *(run.rounding.get(file, 0) for run in (a, b)))
    one, other = one.align(other, join="inner")
    cells = compare_cells(one, other, layout, tolerance=tolerance, resampled=resampled)
    return TableDifference(file, rows, columns), cells


def _differs(table: TableDifference, cells: pd.DataFrame) -> bool:
    return bool(table.rows_only_in or table.columns_only_in or cells["differs"].any())


def _listed(table: TableDifference, cells: pd.DataFrame, limit: float, top: int) -> TableDifference:
    cells = cells[cells["differs"]]
    kind = cells["kind"].map(Kind).astype(object).mask(cells["z"] <= limit, Kind.WITHIN_ERROR)
    kind = kind.mask(cells["z"] > limit, Kind.BEYOND_ERROR)
    cells = cells.assign(kind=kind, order=kind.map(list(Kind).index))
    cells = cells.sort_values(["order", "z", "size"], ascending=[True, False, False])
    verdicts = cells["kind"].isin([Kind.VERDICT, Kind.BORDERLINE])
    shown = cells.loc[verdicts | ((~verdicts).cumsum() <= top), list(Change.__annotations__)]
    table.counts = {each: count for each in Kind if (count := int((kind == each).sum()))}
    table.changes = [Change(*change) for change in shown.itertuples(index=False)]
    return table


def keyed(a: pd.DataFrame, b: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both tables without their ignored columns, and with each row's name as its index.

    The name is made of the leading columns, up to the one that tells all rows apart. A column of
    numbers that tells no more of them apart, such as the size of a sample, is no part of it.
    """
    a, b = (table.drop(columns=layout.ignored.split(), errors="ignore") for table in (a, b))

    def distinct(columns: list[str]) -> int:
        return sum(len(table.drop_duplicates(columns)) for table in (a, b))

    shared = [column for column in a.columns if column in b]
    keys = shared[:1]
    for column in shared[1:]:
        if distinct(keys) == distinct(shared):
            break
        if is_string_dtype(a[column]) or distinct([*keys, column]) > distinct(keys):
            keys.append(column)
    return _named(a, keys), _named(b, keys)


def _named(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    def part(key: str, cell: Any) -> str:
        return f"{key}={cell:.10g}" if isinstance(cell, float) else f"{key}={cell}"

    names = pd.Series(
        " ".join(part(key, cell) for key, cell in zip(keys, row, strict=True) if pd.notna(cell))
        for row in table[keys].to_numpy(object)
    )
    earlier = names.groupby(names).cumcount()
    index = [f"{name} (repeat {n})" if n else name for name, n in zip(names, earlier, strict=True)]
    return table.set_axis(index)


@np.errstate(divide="ignore", invalid="ignore")
def compare_cells(
    a: pd.DataFrame, b: pd.DataFrame, layout: Layout, *, tolerance: float, resampled: bool
) -> pd.DataFrame:
    """A row for each cell of two matched tables: whether it `differs`, and of what `kind` that is.

    `size` is the relative change. `z`, the change in standard errors, is given where it can judge.
    """
    numbers = [table.apply(pd.to_numeric, errors="coerce").astype(float) for table in (a, b)]
    (x, y), (one, other) = (t.to_numpy() for t in numbers), (t.to_numpy(object) for t in (a, b))
    tail, prose, verdict = (_among(a, patterns) for patterns in (TAILS, PROSE, VERDICTS))

    gap = abs(x - y)
    size = gap / np.maximum(abs(x), abs(y))
    counts = (x % 1 == 0) & (y % 1 == 0) & (abs(x) < _LARGEST_COUNT)
    same = (x == y) | ((size <= tolerance) & ~counts) | ((gap <= layout.negligible) & ~tail)
    for cell in zip(*np.nonzero(np.isnan(x) | np.isnan(y)), strict=True):
        texts = str(one[cell]), str(other[cell])
        same[cell] = texts[0] == texts[1] or (prose[cell[1]] and _same_prose(*texts))

    sampled = _in_either([a, b], layout.sampled_rows) & _among(a, layout.sampled_columns)
    sampled |= _in_either(numbers, ["simulated == 1"])  # Every value of a made-up field is drawn.
    sampled &= ~_among(a, layout.exact_columns)
    z = _distance(x, y, [_errors(table, layout) for table in numbers], layout.scale)
    kinds = {
        Kind.BORDERLINE: verdict & _in_either(numbers, ["borderline == 1"]),
        Kind.VERDICT: verdict,
        Kind.TEXT: prose,
        Kind.UNJUDGED if resampled else Kind.SAME_SAMPLE: sampled,
    }
    kind = np.select(list(kinds.values()), list(kinds), Kind.EXACT)
    row, column = np.meshgrid(a.index, a.columns, indexing="ij")
    cells = {"row": row, "column": column, "a": one, "b": other, "differs": ~same, "size": size}
    cells |= {"kind": np.broadcast_to(kind, x.shape), "z": np.where(sampled & resampled, z, np.nan)}
    return pd.DataFrame({name: values.ravel() for name, values in cells.items()})


def _among(table: pd.DataFrame, patterns: str) -> np.ndarray:
    return np.array([matches(column, patterns) for column in table.columns], bool)


def _distance(x: np.ndarray, y: np.ndarray, errors: list[np.ndarray], scale: str) -> np.ndarray:
    """In standard errors of the difference between two independent samples."""
    if scale == "share":  # One that came out near 0 or 1 by chance understates its own error.
        spreads = np.sqrt([x * (1 - x), y * (1 - y)])
        errors = list(errors * spreads.max(axis=0) / spreads)
    return abs(np.log(x / y) if scale == "log" else x - y) / np.hypot(*errors)


def _errors(table: pd.DataFrame, layout: Layout) -> np.ndarray:
    errors = table.reindex(columns=table.columns + "_std_error").set_axis(table.columns, axis=1)
    for column in layout.errors.keys() & set(table):
        errors[column] = _evaluated(table, layout.errors[column])
    return errors.to_numpy()


def _in_either(tables: list[pd.DataFrame], conditions: Iterable[str]) -> np.ndarray:
    """A column: whether the row meets any of the conditions, in either table."""
    met = np.zeros(len(tables[0]), bool)
    for table, condition in product(tables, conditions):
        met |= _evaluated(table, condition).to_numpy() == 1
    return met[:, None]


def _evaluated(table: pd.DataFrame, expression: str) -> pd.Series:
    """Empty where the table, being older or damaged, lacks the numbers that it takes."""
    try:
        return pd.Series(table.eval(expression), table.index, float)
    except (NameError, TypeError):
        return pd.Series(np.nan, table.index)


def _same_prose(a: str, b: str) -> bool:
    """A decimal may have been rounded the other way. A whole number is a count, and must agree."""

    def close(m: Decimal, n: Decimal) -> bool:
        return m.same_quantum(n) and abs(m - n) <= Decimal(10) ** int(m.as_tuple().exponent)

    ours, theirs = _DECIMAL.split(a), _DECIMAL.split(b)
    decimals = (map(Decimal, parts[1::2]) for parts in (ours, theirs))
    return ours[::2] == theirs[::2] and all(map(close, *decimals))
