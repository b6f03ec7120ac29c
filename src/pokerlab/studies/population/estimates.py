"""From the shards' sums to the study's tables, with standard errors and 99% intervals."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from pokerlab.runtime.sampling import BAND
from pokerlab.studies.population.settings import STRATEGIES


def pairwise_table(tallies: pd.DataFrame) -> pd.DataFrame:
    """Each pairing from both sides. A split pot counts as half a win."""
    first = _summed(tallies, ["reading", "random", "strategy", "opponent"])
    second = first.assign(
        strategy=first["opponent"],
        opponent=first["strategy"],
        wins=first["hands"] - first["wins"] - first["splits"],
        folds=first["opponent_folds"],
        chips=-first["chips"],
    )
    sums = pd.concat([first, second], ignore_index=True)
    table = sums[["reading", "random", "strategy", "opponent", "hands"]].copy()
    for name, total, squares in (
        ("win_rate", sums["wins"] + sums["splits"] / 2, sums["wins"] + sums["splits"] / 4),
        ("fold_rate", sums["folds"], sums["folds"]),
        ("chips", sums["chips"], sums["squared_chips"]),
    ):
        table[name] = total / sums["hands"]
        table[f"{name}_std_error"] = _std_error(table[name], squares / sums["hands"], sums["hands"])
    return table.sort_values(
        ["reading", "random", "strategy", "opponent"],
        key=lambda column: column.map(STRATEGIES.index) if column[0] in STRATEGIES else column,
        ignore_index=True,
    )


def death_table(tallies: pd.DataFrame) -> pd.DataFrame:
    """The share of runs that each strategy wins, and how that compares with its starting share."""
    table = _summed(tallies, [name for name in tallies.columns if name not in ("runs", "wins")])
    table = table.assign(**_proportion("win_share", table["wins"], table["runs"]))
    starting_share = (table["starters"] / table["agents"]).where(table["starters"] > 0)
    return table.assign(
        advantage=table["win_share"] / starting_share,
        advantage_low=table["low"] / starting_share,
        advantage_high=table["high"] / starting_share,
    )


def learning_table(tallies: pd.DataFrame) -> pd.DataFrame:
    """The mean over runs of each strategy's share of the living agents."""
    keys = ["reading", "random", "stacks", "information", "epoch", "strategy"]
    sums = _summed(tallies, keys)
    density = sums["parts"] / sums["whole"]
    std_error = _std_error(density, sums["squared_parts"] / sums["whole"], sums["runs"])
    reach = stdtrit(sums["runs"] - 1, BAND.tails[1]) * std_error
    return sums[[*keys, "runs"]].assign(
        living=sums["living"] / sums["runs"],
        density=density,
        std_error=std_error,
        low=(density - reach).clip(lower=0),
        high=(density + reach).clip(upper=1),
    )


def imitation_table(tallies: pd.DataFrame) -> pd.DataFrame:
    """The share of runs in which rational agents take over."""
    sums = _summed(tallies, ["reading", "random", "encounter", "agents"])
    return sums.drop(columns=["encounters", "encounters_won"]).assign(
        **_proportion("takeover_share", sums["takeovers"], sums["runs"]),
        encounter_win_rate=sums["encounters_won"] / sums["encounters"],
    )


def _summed(tallies: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    return tallies.groupby(keys, sort=False, as_index=False).sum()


def _std_error(mean: pd.Series, mean_square: pd.Series, trials: pd.Series) -> pd.Series:
    return ((mean_square - mean**2).clip(lower=0) / (trials - 1)) ** 0.5


def _proportion(name: str, successes: pd.Series, trials: pd.Series) -> dict[str, pd.Series]:
    """With Wilson's interval, which is sound at 0 and 1 too."""
    share = successes / trials
    centre = (successes + BAND.reach**2 / 2) / (trials + BAND.reach**2)
    spread = np.sqrt(successes * (1 - share) + BAND.reach**2 / 4)
    reach = BAND.reach * spread / (trials + BAND.reach**2)
    return {
        name: share,
        "std_error": (share * (1 - share) / trials) ** 0.5,
        "low": (centre - reach).clip(0, share),
        "high": (centre + reach).clip(share, 1),
    }
