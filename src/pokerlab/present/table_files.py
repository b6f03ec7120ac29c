"""A displayed table as files: CSV, LaTeX, and JSON for the article."""

import csv
import io
import json
import re
import textwrap

from pokerlab.present.tables import MEANINGS, NUMBER, SHADES, SIGNS, Cell, Grid
from pokerlab.present.text import ON_THE_LINE, SUPERSCRIPTS, as_latex, as_text, plain

_LONG = 40
"""Lines beyond which a table may not fit on a sheet."""
_LINE = 78
"""Digits of 8-point type across the 345 points of LaTeX's `article`, with a little to spare."""
_GAP = 1.5
"""The space between two columns, in digits."""
_HANGING = {mark: rf"\rlap{{{as_latex(sign)}}}" for mark, sign in SIGNS.items() if mark}


def as_csv(grid: Grid) -> str:
    """One header row. Printed values, ours, the mark and each reading get a column each."""
    columns = []
    for at, header in enumerate(zip(*grid.headers, strict=True)):
        name = ": ".join(as_text(level) for level in header if level)
        cells = [row[at] for row in grid.rows]
        sides = {name: [cell.text for cell in cells]}
        if any(cell.printed or cell.mark for cell in cells):
            sides = {
                f"{name} (printed)": [cell.printed for cell in cells],
                f"{name} (ours)": sides[name],
                f"{name} (mark)": [MEANINGS.get(cell.mark, "") for cell in cells],
            }
        for reading in dict.fromkeys(reading for cell in cells for reading in cell.readings):
            sides[f"{name} ({reading})"] = [cell.readings.get(reading, "") for cell in cells]
        columns += [[side, *map(as_text, texts)] for side, texts in sides.items()]
    text = io.StringIO()
    rows = (map(_for_spreadsheets, row) for row in zip(*columns, strict=True))
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _for_spreadsheets(text: str) -> str:
    """Numbers as a spreadsheet reads them, and no text that it would run as a formula."""
    if NUMBER.fullmatch(text):
        text = re.sub(f" × 10(?=[{SUPERSCRIPTS}])", "e", text).translate(ON_THE_LINE)
        text = text.replace("−", "-")
    is_formula = text.startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and not re.fullmatch(r"[-+][\d.,e%± -]*", text) else text


def as_json(grid: Grid, caption: str) -> str:
    def text(markdown: str) -> str:
        return as_text(markdown, maths="{}")

    def cell(own: Cell) -> dict[str, object]:
        look = {"bold": own.text[:2] == own.text[-2:] == "**", "shade": SHADES.get(own.mark)}
        return {"text": text(own.text), "mark": SIGNS[own.mark], **look}

    rows = [{"first": first, "cells": [*map(cell, row)]} for row, first in grid.body()]
    headers = [[{"span": n, "text": text(t)} for _, n, t in row] for row in grid.header_spans()]
    table = {"caption": text(caption), "key": grid.key, "kinds": grid.kinds()}
    return json.dumps(table | {"headers": headers, "rows": rows}, ensure_ascii=False) + "\n"


def as_tex(grid: Grid, caption: str, label: str) -> str:
    """It fits the line by wrapping its words, or else in parts. A long one breaks across pages."""
    kinds, (widths, wrapped) = grid.kinds(), _widths(grid)
    if _across(widths) > _LINE and len(widths) > grid.stubs + 1:
        left, right = _halves(grid)
        return as_tex(left, caption, label) + as_tex(right, "Continued.", f"{label}+")
    layout = "".join(
        rf">{{\raggedright\arraybackslash}}p{{{width / 2:.1f}em}}"
        if at in wrapped
        else ("r" if kinds[at] == "numbers" else "l")
        for at, width in enumerate(widths)
    )

    def heading(at: int, span: int, text: str) -> str:
        side = "c" if span > 1 else "r" if kinds[at] == "numbers" else "l"
        room = int(_across(widths[at : at + span]))
        lines = textwrap.wrap(as_text(text), max(1, room), break_long_words=False)
        stack = r"\\".join(as_latex(plain(line)) for line in lines)
        wraps = len(lines) > 1 and "$" not in text
        cell = rf"\shortstack[{side}]{{{stack}}}" if wraps else as_latex(text)
        return rf"\multicolumn{{{span}}}{{{side}}}{{{cell}}}" if span > 1 else cell

    head = [" & ".join(heading(*span) for span in row) + r" \\" for row in grid.header_spans()]
    body = [
        (r"\addlinespace " if starts_group and at else "")
        + " & ".join(as_latex(cell.text) + _HANGING.get(cell.mark, "") for cell in row)
        + r" \\"
        for at, (row, starts_group) in enumerate(grid.body())
    ]
    title = rf"\caption{{{as_latex(caption)}}}\label{{tab:{label}}}"
    top, small = [r"\toprule", *head, r"\midrule"], r"\footnotesize\setlength{\tabcolsep}{3pt}"
    if len(body) * (4 if wrapped else 1) > _LONG:
        start = [rf"{{{small}\begin{{longtable}}{{@{{}}{layout}@{{}}}}", rf"{title}\\", *top]
        start += [r"\endfirsthead", *top, r"\endhead"]
        end = r"\end{longtable}}"
    else:
        start = [rf"\begin{{table}}\centering{small}", title]
        start += [rf"\begin{{tabular}}{{@{{}}{layout}@{{}}}}", *top]
        end = r"\end{tabular}\end{table}"
    needs = r"% \usepackage{array,booktabs,longtable}"
    return "\n".join([needs, *start, *body, r"\bottomrule", end]) + "\n"


def _across(widths: list[float]) -> float:
    return sum(widths) + _GAP * (len(widths) - 1)


def _halves(grid: Grid) -> tuple[Grid, Grid]:
    """Each with the columns that name the rows."""
    stubs, middle = grid.stubs, (grid.stubs + len(grid.headers[0]) + 1) // 2

    def columns(part: slice) -> Grid:
        headers = [row[:stubs] + row[part] for row in grid.headers]
        return Grid(headers, [row[:stubs] + row[part] for row in grid.rows], stubs)

    return columns(slice(stubs, middle)), columns(slice(middle, None))


def _widths(grid: Grid) -> tuple[list[float], set[int]]:
    """Each column's width in digits, and the columns that must wrap for all to fit the line."""
    natural, least = [], []
    for at, heading in enumerate(grid.headers[-1]):
        texts = [as_text(row[at].text, maths="{}") + SIGNS[row[at].mark] for row in grid.rows]
        words = " ".join([as_text(heading, maths="{}"), *texts]).split()
        least.append(max(map(len, words), default=0))
        natural.append(max(least[-1], *map(len, texts), 1))
    widths, wrapped = [float(width) for width in natural], set()
    while _across(widths) > _LINE:
        # The widest gives way. One word, such as a formula, may be narrower than its source.
        narrowable = [at for at, width in enumerate(widths) if width > min(least[at], 18)]
        if not narrowable:
            break
        widest = max(narrowable, key=widths.__getitem__)
        widths[widest] -= 1
        wrapped.add(widest)
    return widths, wrapped
