"""Each variant's *law* (the distribution of Alice's winnings in a game), and its long run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pokerlab.deals.tables import Tables
from pokerlab.game.exact import action_sequences, exact_law
from pokerlab.game.players import strategy_for
from pokerlab.longrun.deficit import deficit, deficit_interval, games_needed, normal_deficit
from pokerlab.longrun.knockout import knockout
from pokerlab.longrun.law import Law
from pokerlab.runtime.arrays import Arrays
from pokerlab.studies.strategy.variants import Variant

_CURVE = (*range(1, 20), *range(20, 1001, 10))


def variant_sequences(
    arrays: Arrays, name: str, variant: Variant, p: tuple[float, ...]
) -> dict[str, pd.DataFrame]:
    """The sequences in each reading. `p` is empty unless Alice's own play depends on it."""
    tables = Tables(arrays)
    found = [
        action_sequences(game, strategy_for(game, 0, each, tables), tables).assign(
            variant=name, reading=reading, p=each
        )
        for reading, game in variant.readings().items()
        for each in p or (np.nan,)
    ]
    columns = ["variant", "reading", "p", "blind", "actions", "probability", "win", "tie"]
    return {"table": pd.concat(found, ignore_index=True)[columns]}


class Case(NamedTuple):
    variant: str
    reading: str
    p: float
    method: str


def variant_laws(
    tallies: pd.DataFrame, sequences: pd.DataFrame, variants: dict[str, Variant], p: Sequence[float]
) -> dict[str, pd.DataFrame]:
    """Each pool's law, and beside it the exact one where there is one."""
    sampled = tallied_laws(tallies)
    laws = {}
    for name, variant in variants.items():
        for reading, game in variant.readings().items():
            for each in variant.p_values(p):
                case = Case(name, reading, each, "monte_carlo")
                laws[case] = replace(sampled[case], swing=game.largest_loss)
                if game.has_exact_law:
                    hers = (sequences["variant"] == name) & (sequences["reading"] == reading)
                    hers &= sequences["p"].isna() | (sequences["p"] == each)
                    laws[case._replace(method="exact")] = exact_law(sequences[hers], game, each)
    rows = [
        case._asdict()
        | {"games": law.games, "winnings": winnings, "probability": probability}
        | {"largest_loss": law.swing if law.games else None}
        for case, law in laws.items()
        for winnings, probability in zip(law.winnings, law.probabilities, strict=True)
    ]
    return {"laws": table_of(rows)}


def tallied_laws(tallies: pd.DataFrame) -> dict[Case, Law]:
    """Add up the shards of each pool."""
    return {
        Case(variant, reading, p, "monte_carlo"): Law.from_counts(
            rows.groupby("winnings")["games"].sum().to_dict()
        )
        for (variant, reading, p), rows in grouped(tallies, Case._fields[:-1])
    }


def read_laws(laws: pd.DataFrame) -> dict[Case, Law]:
    return {
        Case(*key): Law(
            rows["winnings"].to_numpy(float),
            rows["probability"].to_numpy(float),
            None if rows["games"].isna().any() else int(rows["games"].iloc[0]),
            float(rows["largest_loss"].fillna(0).iloc[0]),
        )
        for key, rows in grouped(laws, Case._fields)
    }


def table_of(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Keeps `games` in whole numbers although exact rows leave it empty."""
    return pd.DataFrame(rows).astype({"games": "Int64"})


def grouped(table: pd.DataFrame, columns: tuple[str, ...]) -> Any:
    return table.groupby(list(columns), sort=False) if len(table) else []


def summarise(
    laws: pd.DataFrame, horizons: tuple[int, ...], curve: tuple[int, ...] = _CURVE
) -> dict[str, pd.DataFrame]:
    games = np.unique([*curve, *horizons])
    summary, deficits, needed = [], [], []
    for case, law in read_laws(laws).items():
        names = case._asdict()
        summary.append({**names, "games": law.games, **law.moments})
        normal, found = normal_deficit(law.mean, law.variance, games), deficit(law, games)
        low, high = deficit_interval(law, games)
        odds = {"normal": normal, "convolution": found.odds, "low": low, "high": high}
        table = pd.DataFrame({**names, "games": games, **odds, "long_run_method": found.method})
        deficits.append(table)
        needed += [(*case, probability, *lead) for probability, lead in games_needed(law).items()]
    columns = [*Case._fields, "probability", "games", "games_low", "games_high", "long_run_method"]
    return {
        "summary": table_of(summary),
        "deficit": pd.concat(deficits),
        "needed": pd.DataFrame(needed, columns=columns),
    }


def knockout_table(
    laws: pd.DataFrame, heads_up: list[str], stacks: tuple[int, ...]
) -> dict[str, pd.DataFrame]:
    rows = [
        (case.variant, case.reading, case.p, chips, case.method, *knockout(law, chips))
        for case, law in read_laws(laws).items()
        if case.variant in heads_up
        for chips in stacks
    ]
    columns = ["variant", "reading", "p", "chips", "method", "probability", "expected_games"]
    return {"table": pd.DataFrame(rows, columns=[*columns, "long_run_method", "error_bound"])}
