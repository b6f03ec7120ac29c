"""From rows of text to a table: its separator, its header, and what each column holds."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby, pairwise, zip_longest
from typing import Any, Self

import numpy as np

from pokerlab.histories.cells import date_in, days_of, plain, squeezed
from pokerlab.histories.files import Row, TextFile
from pokerlab.histories.money import likely_amount
from pokerlab.histories.tables.options import Answer, Doubt, TableOptions, among
from pokerlab.histories.tables.words import ERROR, EXTRAS, GAINS, MONEY, SUMMARY, role_of
from pokerlab.present.words import printable
from pokerlab.runtime.arrays import Floats, Integers

SAMPLE = 300
MOST = 0.75  # The share of rows in which a rule must hold, since people mistype.
_HEAD_ROWS = 40


def close(a: Floats | float, b: Floats | float) -> np.ndarray:
    return np.asarray(np.abs(a - b) < 0.011)


class Column:
    """Cells as text and as rough numbers, which tell the layout but never a result.

    A cell without a number is NaN in `values`, and 0 in `amounts`.
    """

    def __init__(self, heading: str, cells: Iterable[str]) -> None:
        self.heading, self.role = heading, role_of(heading)
        self.cells = np.fromiter(cells, object)
        self.tally, self.filled = Counter(self.cells.tolist()), self.cells != ""
        places = {cell: n for n, cell in enumerate(self.tally)}
        self.codes = np.fromiter(map(places.__getitem__, self.cells), int)
        self.sample = self.cells[self.filled][:SAMPLE]
        told = self.sample if self.role else {*self.sample}  # `x` may mark many missed nights.
        words = sum(np.isnan(likely_amount(cell)) and not ERROR.match(cell) for cell in told)
        self.numeric = 2 * words <= len(told) and (self.filled.any() or self.role in GAINS)
        self.values: Floats = self.each(likely_amount if self.numeric else lambda _: np.nan, float)
        self.amounts, self.signed = np.nan_to_num(self.values), bool((self.values < 0).any())
        steps = np.unique(np.diff(self.values[np.isfinite(self.values)])).tolist()
        if self.signed and self.role not in (*MONEY, *EXTRAS, "rate", "hours", "minutes"):
            self.role = ""  # such as a Session of -40, or a player named Art
        elif self.role in ("", "sessions") and len(self.sample) > 2 and steps in ([1], [-1]):
            self.role = "label"  # It numbers the rows.
        elif not self.role and 0 in steps and all(re.fullmatch(r"\d{4,}", c) for c in self.sample):
            self.role = "id" if np.mean(self.amounts % 10 == 0) < 0.5 else ""  # Money is rounder.

    def __repr__(self) -> str:
        return repr(self.heading[:60])

    def each(self, function: Callable[[str], Any], dtype: type = bool) -> np.ndarray:
        """The function of each cell, called once for equal cells."""
        return np.asarray(np.fromiter(map(function, self.tally), dtype)[self.codes])

    def says(self, words: re.Pattern[str]) -> np.ndarray:
        return self.each(lambda cell: bool(words.match(plain(cell))))


@dataclass(frozen=True)
class Table:
    file: TextFile
    options: TableOptions
    lines: Integers
    columns: list[Column]
    prefix: str
    """The file's name, to put before `line 7` if there are several tables."""

    @cached_property
    def date(self) -> Column | None:
        """The first column whose cells are dates, if possible under such a heading."""
        for column in self.having("date", "", "label", "id", "kind"):
            dates = [date_in(cell, column.role == "date").values() for cell in column.sample]
            if sum(map(bool if column.role == "date" else any, dates)) > len(dates) / 4:
                return column
        return None

    @cached_property
    def days(self) -> Integers:
        cells = self.date.cells.tolist() if self.date else [""] * len(self.lines)
        return np.array(days_of(cells, self.options.date_order), dtype=int)

    @property
    def order(self) -> int:
        """-1 if the newest row is the first, and else 1."""
        dated = self.days[self.days > 0]
        return -1 if len(dated) and dated[0] > dated[-1] else 1

    @cached_property
    def money(self) -> list[Column]:
        found = (c for c in self.columns if c.role in (*MONEY, *EXTRAS, "") and c.numeric)
        return [column for column in found if column is not self.date]

    def having(self, *roles: str) -> list[Column]:
        return [column for role in roles for column in self.columns if column.role == role]

    def worded(self, *roles: str) -> list[Column]:
        filled = (column for column in self.having(*roles) if len(column.sample))
        return [column for column in filled if not column.numeric and column != self.date]

    def find(self, heading: str | None) -> Column | None:
        forms = (str.strip, squeezed) if heading else ()
        own = (c for f in forms for c in self.columns if f(c.heading) == f(heading or "") != "")
        return next(own, None)

    def kept(self, column: Column) -> bool:
        return among(self.options.keep, column.heading)

    def take(self, rows: np.ndarray) -> Self:
        if rows.all():
            return self
        columns = [Column(column.heading, column.cells[rows]) for column in self.columns]
        return replace(self, lines=self.lines[rows], columns=columns)

    def rows_named(self, patterns: tuple[str, ...]) -> np.ndarray:
        """The rows that match `line 7`, `line 7-9`, `log.csv line 7`, `cell` or `Heading=cell`."""
        named, texts = np.zeros(len(self.lines), dtype=bool), list[str]()
        for pattern in filter(None, map(str.strip, patterns)):
            if not (span := re.fullmatch(r"(?i)(?:(.+) )?line (\d+)(?:-(\d+))?", pattern)):
                texts.append(pattern.casefold())
            elif among([span[1] or "*"], self.file.short_name):
                named |= (int(span[2]) <= self.lines) & (self.lines <= int(span[3] or span[2]))
        for column in self.columns if texts else ():
            own = [text.removeprefix(f"{column.heading}=".casefold()) for text in texts]
            named |= column.each(partial(among, own))
        return named

    def naming(self, rows: np.ndarray) -> list[str]:
        """The reverse of `rows_named`."""
        runs = groupby(zip(rows, self.lines, strict=True), key=lambda row: row[0])
        spans = ([line for _, line in run] for named, run in runs if named)
        return [f"{self.prefix}line {s[0]}" + (f"-{s[-1]}" if s[-1] > s[0] else "") for s in spans]

    def doubt(self, cause: str, *answers: Answer, rows: np.ndarray | None = None) -> Doubt:
        lines = [] if rows is None else self.lines[rows]
        place = f", line {lines[0]}" if len(lines) else ""
        more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
        return Doubt(f"{self.file.name}{place}{more}: {cause}", *answers)


def separator_of(file: TextFile) -> str:
    """The separator that gives the best header; empty if the text is no table."""
    head = [line[:4000].replace("\0", "") for line in file.head.split("\n")[:_HEAD_ROWS]]
    scores = {"": 0.0}
    for separator in "\t" if file.title else "\t;,|":
        rows = (next(csv.reader([line], delimiter=separator)) for line in head)
        scores[separator] = _header([[cell.strip() for cell in row] for row in rows if any(row)])[0]
    return max(scores, key=scores.__getitem__)


def _header(rows: list[list[str]]) -> tuple[float, int]:
    """The score and place of the row that is most like a header; -1 if sessions come first."""
    best, sessions = (0.0, -1), 0
    figures = [sum(not np.isnan(likely_amount(cell)) for cell in cells) for cells in rows]
    for at, cells in enumerate(rows):
        filled, roles = sum(map(bool, cells)), set(map(role_of, cells)) - {""}
        money, dated = bool(roles & {*MONEY}), any(any(date_in(c).values()) for c in cells[:2])
        keyed = bool(roles & {"player", "name"}) or (money and "date" in roles) or not cells[0]
        if figures[at] and not (keyed and (money or cells[1:3] == ["1", "2"])):
            best = max(best, (filled / 100 if dated or figures[at] == filled else 0, -1))
            if (sessions := sessions + (3 if dated else 1)) > 5:
                break
        elif money or (len(cells) > 1 and any(figures[at + 1 : at + 4]) and not date_in(cells[0])):
            score = filled + 2 * len(roles) + money * (3 + 10 * keyed)
            best, sessions = ((score, at), 0) if score > best[0] else (best, sessions)
    return best


def table_of(file: TextFile, rows: list[Row], options: TableOptions, prefix: str) -> Table:
    """The rows below the header, without ignored columns and without a summary beside them."""
    table = Table(file, options, np.array([row.line for row in rows]), [], prefix)
    ignored = table.rows_named(options.ignore)
    top = [rows[n] for n in np.flatnonzero(~ignored)[:_HEAD_ROWS]]
    start, header = top[at] if (at := _header([row.cells for row in top])[1]) >= 0 else (0, [])
    below = np.array([line > start and cells != header for line, cells in rows])
    every = zip_longest(header, *(rows[n].cells for n in np.flatnonzero(below)), fillvalue="")
    table, columns = replace(table, lines=table.lines[below]), list[Column]()
    for n, (text, *cells) in enumerate(every, start=1):
        heading = " ".join(printable(text, " ").split())
        if not heading or heading.casefold() in (c.heading.casefold() for c in columns):
            heading = f"{heading} column {n}".strip()
        columns.append(Column(heading, cells))
    aside = {column for column in columns if among(options.ignore, column.heading)}
    for n, (left, column) in enumerate(pairwise(columns), start=1):
        gap = left in aside or (not left.filled.any() and left.heading.startswith("column "))
        stray: bool = n > 1 and bool(header) and column.heading.startswith("column ")
        more = column.filled & ~ignored[below]
        if n > 1 and _names_figures(column):
            aside |= {*columns[n : n + 2]}
        elif gap and (stray or len(column.sample) < min(2, len(table.lines))):
            aside.add(column)
        elif n == len(header) and not file.title and more.any():
            raise table.doubt("it has more cells than the header; check its quotes", rows=more)
    table = replace(table, columns=[column for column in columns if column not in aside])
    if table.date in columns[:1] and len({*(sections := _sections(rows)[below])} - {""}) > 1:
        return replace(table, columns=[*table.columns, Column("Section", sections)])
    return table


def _sections(rows: list[Row]) -> np.ndarray:
    """For each row the last name above it that has a row to itself, and is no month."""
    names, name = [], ""
    for _, cells in rows:
        alone = not any(cells[1:]) and not re.search(r"\d", cells[0])
        name = cells[0] if alone and not date_in(f"1 {cells[0]}") else name
        names.append("" if alone else name)
    return np.array(names, dtype=object)


def _names_figures(column: Column) -> bool:
    """Whether it labels a summary beside the table, as with `Total` and `Hourly rate`."""
    labels = [cell for cell in column.sample if np.isnan(likely_amount(cell))]
    known = sum(bool(SUMMARY.match(plain(label))) for label in labels)
    likely = column.role in ("", "result") and column.filled[:3].any()
    return likely and 0 < len(column.sample) / 2 <= len({*labels}) == len(labels) <= 2 * known
