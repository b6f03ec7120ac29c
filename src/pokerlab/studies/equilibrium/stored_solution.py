"""The solution on all flops at stakes 1, 1, 1, 1, which takes hours and is therefore stored.

To store it again, run `settings.COMMAND` and copy the `TABLES` from the results to `stored/`.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from pokerlab.game.rules import Stakes, stakes_label
from pokerlab.runtime import InputError
from pokerlab.runtime.csv_files import read_table
from pokerlab.studies.equilibrium.summary import upper_bound

TABLES = ("summary", "opening", "opponents", "by_flop")
FOLDER = Path(__file__).with_name("stored")
_IN_CHIPS = ["value_low", "value_high", "gap", "worth", "exploitability", "mean"]
_ROUNDING = 1e-6


def stored_tables(stakes: Stakes, gap: float) -> dict[str, pd.DataFrame]:
    """For any level stakes, which are the same game in larger chips."""
    tables = {name: read_table(FOLDER / f"{name}.csv") for name in TABLES}
    summary, flops = tables["summary"], tables["by_flop"]
    low = np.average(flops["value_low"], weights=flops["weight"])
    high = upper_bound(tables["opening"]["worth"].to_numpy())
    if not np.allclose(summary[["value_low", "value_high"]], [low, high], rtol=0, atol=_ROUNDING):
        raise InputError(f"{FOLDER} is damaged: its bounds do not follow from its rows")

    for table in tables.values():
        table[table.columns.intersection(_IN_CHIPS)] *= stakes[0]
    tables["opponents"]["variance"] *= stakes[0] ** 2
    if gap < (stored := summary["gap"][0]) * (1 - _ROUNDING):
        raise InputError(f"the stored flops have a gap of {stored:g}: for less, set flops as well")
    summary[["stakes", "method"]] = stakes_label(stakes), "stored"
    tables["opponents"]["method"] = "stored"
    return tables


def refuse_disagreement(what: str, fresh: pd.Series, known: pd.Series, stakes: Stakes) -> None:
    """Two true pairs of bounds on one value must overlap."""
    (low, high), (least, most) = (row[["value_low", "value_high"]] for row in (fresh, known))
    if max(low, least) > min(high, most) + _ROUNDING * sum(stakes):
        raise InputError(
            f"{what} was solved afresh to between {low:.6f} and {high:.6f}, which excludes the "
            f"{least:.6f} to {most:.6f} found before: the solver or the stored table is wrong"
        )


def check_summary(summary: pd.DataFrame, stakes: Stakes) -> None:
    """Hold a run on all flops to the stored bounds, if they are for the same game."""
    if summary["method"][0] == "all_flops" and len(set(stakes)) == 1:
        stored = stored_tables(stakes, np.inf)["summary"]
        refuse_disagreement("The game", summary.iloc[0], stored.iloc[0], stakes)
