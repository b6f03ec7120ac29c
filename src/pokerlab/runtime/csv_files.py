"""Result tables as CSV files."""

from pathlib import Path

import pandas as pd

# These come out of other people's files, and a spreadsheet must not run `=1+1` as a formula.
_FOREIGN_COLUMNS = ["name", "currency", "file", "detail"]
_FORMULA = r"('*[-=+@\t\r])"
# Columns that users name, or that keep a source's own spelling: `007` and `NA` stay text.
_TEXT_COLUMNS = dict.fromkeys(["variant", "source", "as_printed", *_FOREIGN_COLUMNS], "str")


def read_table(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, dtype=_TEXT_COLUMNS, keep_default_na=False, na_values=[""])
    return _replace_in_foreign_text(table, f"^'{_FORMULA}", r"\1")


def write_table(path: Path, table: pd.DataFrame) -> None:
    safe = _replace_in_foreign_text(table, f"^{_FORMULA}", r"'\1")
    safe.to_csv(path, index=False, lineterminator="\n")


def _replace_in_foreign_text(table: pd.DataFrame, old: str, new: str) -> pd.DataFrame:
    present = [column for column in _FOREIGN_COLUMNS if column in table]
    return table.assign(**{c: table[c].replace(old, new, regex=True) for c in present})
