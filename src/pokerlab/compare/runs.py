"""A run's result tables and settings, read from its folder or from the published file."""

import json
import lzma
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from posixpath import dirname
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute, parquet
from pydantic import BaseModel

from pokerlab.compare.layouts import NOT_COMPARED, matches
from pokerlab.pipeline import records
from pokerlab.runtime import InputError
from pokerlab.runtime.csv_files import read_table

_SHOWN = "figures/*.png figures/*.pdf results/article.pdf results/notebooks/* results/report/*"
"""What is read by people, and can be checked only against its record."""
_DIGITS = 11
# To keep the published file small, a column with more different fractions than this is rounded to
# steps of `_COARSE` in its logarithm.
_MANY, _COARSE = 400, 1e-4


class Record(BaseModel):
    """What a comparison takes from `run.json`."""

    config: dict[str, Any]
    packages: dict[str, str] = {}
    status: str = "finished"
    outdated: list[str] = []


@dataclass(frozen=True)
class Run:
    name: str
    tables: dict[str, pd.DataFrame]
    """By path under `results/`."""
    record: Record | None
    rounding: dict[str, float] = field(default_factory=dict)
    """The relative error that a table's numbers took on when they were stored."""
    altered: list[str] = field(default_factory=list)
    """The files that are not as their jobs left them."""
    unchecked: list[str] = field(default_factory=list)
    """The figures and pages that lack a record, or whose folder is not with the results."""

    def doubt(self) -> str | None:
        """Why the settings may not be those that made the tables."""
        if self.record is None:
            return f"{self.name} has no readable results/run.json, so its settings are unknown."
        if self.record.status != "finished":
            return f"The last run in {self.name} did not finish, so its results may be mixed."
        if old := [f for f in self.record.outdated if f.removeprefix("results/") in self.tables]:
            return (
                f"The run.json of {self.name} lists {len(old)} of its tables as outdated, such as "
                f"{old[0]}: other settings or code made them. Run the workflow there again."
            )
        return None


def read_run(folder: Path) -> Run:
    """`folder` holds `results/`, or is that folder."""
    if not folder.is_dir():
        raise InputError(f"there is no folder {str(folder)!r}")
    is_results = folder.resolve().name == "results" or (folder / "run.json").exists()
    results = folder if is_results and not (folder / "results").is_dir() else folder / "results"
    paths = (*results.rglob("*.csv"), *results.rglob("*.parquet"))
    files = sorted(path.relative_to(results).as_posix() for path in paths)
    tables = {file: _table(results / file) for file in files if not matches(file, NOT_COMPARED)}
    if not tables:
        raise InputError(f"{str(folder)!r} is not a run's folder: it has no tables under results/")
    try:
        record = Record.model_validate(json.loads((results / "run.json").read_bytes()))
    except (OSError, ValueError):
        record = None
    altered, unchecked = _against_records(results.resolve())
    return Run(str(folder), tables, record, altered=altered, unchecked=unchecked)


def _against_records(results: Path) -> tuple[list[str], list[str]]:
    """Hold each file against the checksum that its job recorded: `Run.altered` and `unchecked`."""
    folders = {"results": results}
    # The figures beside a copy under another name are some other run's.
    if results.name == "results" and results.with_name("figures").is_dir():
        folders["figures"] = results.with_name("figures")
    files = {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders.items()
        for path in folder.rglob("[!.]*")
    }
    marks: dict[str, str] = {}
    for record in records.load_records(results / "records").values():
        marks |= record.outputs | record.within
    altered = {f for f in files.keys() & marks if not records.matches(str(files[f]), marks[f])}
    gone = {file for file in marks if file not in files and matches(file, _SHOWN)}
    elsewhere = {file for file in gone if file.partition("/")[0] not in folders}
    altered |= gone - elsewhere
    altered -= set(map(dirname, altered))  # A folder is named only if no file in it is.
    shown = (file for file in files if matches(file, _SHOWN) and "/." not in file)
    unrecorded = [file for file in shown if not {file, dirname(file)} & marks.keys()]
    return sorted(altered), sorted([*unrecorded, *elsewhere])


def _table(path: Path) -> pd.DataFrame:
    try:
        if path.suffix == ".csv":
            return read_table(path)
        return _pool_summary(path) if path.parent.name == "pools" else pd.read_parquet(path)
    except (OSError, ValueError, KeyError, pa.ArrowException) as error:
        raise InputError(f"cannot read {path} as a result table: {str(error).strip()}") from None


def _pool_summary(path: Path) -> pd.DataFrame:
    """A row for each pool: its games, and each column's mean or, for text, checksum."""
    keys, parts = ["reading", "p"], []
    marks: dict[str, Counter[Any]] = defaultdict(Counter)
    for batch in parquet.ParquetFile(path).iter_batches():
        games = batch.to_pandas().set_index(keys)
        pools = games.select_dtypes("number").groupby(keys)
        parts.append(pd.concat({"sum": pools.sum(), "count": pools.count()}, axis=1))
        texts = games.select_dtypes(["str", "object"])  # Which of the two depends on pyarrow.
        for column, (pool, rows) in product(texts, pools.indices.items()):
            cells = batch[column].take(rows).cast(pa.string())
            text = compute.binary_join(pa.ListArray.from_arrays([0, len(rows)], cells), ",")[0]
            marks[column][pool] = zlib.crc32(f"{text.as_py()},".encode(), marks[column][pool])
    totals = pd.concat(parts).groupby(keys).sum()
    means = (totals["sum"] / totals["count"]).add_prefix("mean_")
    checksums = pd.DataFrame(marks).map("crc32:{:08x}".format).rename_axis(keys)
    return means.assign(games=totals["count"]["game"]).join(checksums).reset_index()


def write_published(reference: Path, folder: Path = Path()) -> None:
    """Store a run's tables and settings, rounded to fit in one small file."""
    run = read_run(folder)
    if run.record is None:
        raise InputError("the published results need the settings in results/run.json")
    tables = {f: {c: _packed(table[c]) for c in table.columns} for f, table in run.tables.items()}
    record = run.record.model_dump(include={"config", "packages"})
    text = json.dumps({"record": record, "tables": tables}, separators=(",", ":"))
    reference.write_bytes(lzma.compress(text.encode(), preset=6 | lzma.PRESET_EXTREME))


def read_published(reference: Path) -> Run:
    stored = json.loads(lzma.decompress(reference.read_bytes()))
    tables, rounding = {}, {}
    for file, columns in stored["tables"].items():
        tables[file] = pd.DataFrame({name: _unpacked(cells) for name, cells in columns.items()})
        rounding[file] = _COARSE * any(isinstance(cells, dict) for cells in columns.values())
    return Run("the published results", tables, Record(**stored["record"]), rounding)


def _packed(column: pd.Series) -> Any:
    if column.dtype != float:
        return column.tolist()
    if column[column % 1 > 0].nunique() <= _MANY:
        return [float(f"{cell:.{_DIGITS}g}") for cell in column]
    ordinary = np.isfinite(column) & (column != 0)
    steps = np.round(np.log(column.abs().where(ordinary, 1)) / _COARSE).astype(int)
    # Neighbours on a curve differ little, so their differences compress well.
    factors = column.mask(ordinary, np.sign(column))
    return {"factors": factors.tolist(), "steps": np.diff(steps, prepend=0).tolist()}


def _unpacked(cells: Any) -> Any:
    if isinstance(cells, list):
        return cells
    return cells["factors"] * np.exp(np.cumsum(cells["steps"]) * _COARSE)
