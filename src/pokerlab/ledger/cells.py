"""A printed value beside ours, as a cell of a page's table."""

from typing import Any

from pokerlab.ledger.findings import as_printed
from pokerlab.ledger.verdicts import MISSES, Verdict
from pokerlab.present.tables import Beside, Mark

_MARKS: dict[str, Mark] = {Verdict.INFERRED: "fitted", Verdict.TUNED: "fitted"}
_MARKS |= dict.fromkeys(MISSES, "miss")


def beside(row: Any, ours: str) -> Beside:
    """The printed value with ours, marked by its verdict. Ours alone if they are not comparable."""
    if row is None or row["verdict"] == Verdict.NOT_COMPARABLE:
        return Beside("", ours)
    mark = "close" if row["borderline"] else _MARKS.get(row["verdict"], "")
    return Beside(as_printed(row), ours, mark)
