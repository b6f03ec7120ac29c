"""What commands share: option types, tables and JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with chances as fractions.")]
Text = str | None
"""An option that may be left out. Numbers stay text too, for the library to read."""


def print_json(result: Any) -> None:
    """Print a dataclass. JSON has no infinity or NaN, so those become `null`."""
    finite = json.loads(json.dumps(asdict(result)), parse_constant=lambda _: None)
    print(json.dumps(finite, indent=2))


def print_table(rows: Sequence[Sequence[str]], *, text_columns: int = 1) -> None:
    """Align the first `text_columns` columns to the left, and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.ljust(widths[n]) if n < text_columns else cell.rjust(widths[n])
            for n, cell in enumerate(row)
        )
        print("  ".join(cells).rstrip())
