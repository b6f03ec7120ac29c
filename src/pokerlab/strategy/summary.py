"""What follows from each law: moments, deficit odds, games needed and knockout odds."""

import numpy as np
import pandas as pd

from pokerlab.strategy.deficit import (
    LEAD_PROBABILITIES,
    deficit_curve,
    games_needed,
    normal_deficit,
)
from pokerlab.strategy.knockout import knockout
from pokerlab.strategy.law_tables import read_laws, table_of

_CURVE = (*range(1, 20), *range(20, 1001, 10))


def summarise(laws: pd.DataFrame, horizons: tuple[int, ...]) -> dict[str, pd.DataFrame]:
    games = np.union1d(_CURVE, horizons)
    summary, deficit, needed = [], [], []
    for case, law in read_laws(laws).items():
        names = case._asdict()
        moments = {"mean": law.mean, "variance": law.variance, "std_error": law.std_error}
        summary.append({**names, "games": law.games, **moments})
        odds = {
            "normal": normal_deficit(law.mean, law.variance, games),
            "convolution": deficit_curve(law, games[-1])[games - 1]
            if law.in_whole_chips
            else np.nan,
        }
        deficit.append(pd.DataFrame({**names, "games": games, **odds}))
        leads = {"probability": LEAD_PROBABILITIES, "games": games_needed(law)}
        needed.append(pd.DataFrame({**names, **leads}))
    return {
        "summary": table_of(summary),
        "deficit": pd.concat(deficit),
        "needed": pd.concat(needed),
    }


def knockout_table(
    laws: pd.DataFrame, heads_up: list[str], stacks: tuple[int, ...]
) -> pd.DataFrame:
    rows = [
        (case.variant, case.reading, case.p, chips, case.method, *knockout(law, chips))
        for case, law in read_laws(laws).items()
        if case.variant in heads_up
        for chips in stacks
    ]
    columns = ["variant", "reading", "p", "chips", "method", "probability", "expected_games"]
    return pd.DataFrame(rows, columns=columns)
