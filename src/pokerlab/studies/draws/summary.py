"""The shards' tallies as the paper's metrics, beside the exact values."""

from math import sqrt

import pandas as pd

from pokerlab.cards.outs import chance_to_hit, rule_of_thumb
from pokerlab.studies.draws.definitions import OUTS, stub_size
from pokerlab.studies.draws.enumeration import live_outs_variance, mean_live_outs
from pokerlab.studies.draws.settings import PAPER_PLAYERS, Players

CHANCES = ("turn", "river", "probability")
METRICS = ("count", *CHANCES, "live_outs")
_MEASURED = ["hands", "turn_count", "river_count", "std_error", "live_outs_std_error"]


def summarise(
    tallies: pd.DataFrame, readings: pd.DataFrame, players: Players = PAPER_PLAYERS
) -> dict[str, pd.DataFrame]:
    stub = stub_size(players)
    running = _running_metrics(tallies)
    exact = readings[readings["reading"] == "as_written"]
    sampled = running[running["hands"] == running["hands"].max()]
    summary, convergence = _summary(sampled, exact, stub), _convergence(running, exact, stub)
    return {"summary": summary, "convergence": convergence}


def _running_metrics(tallies: pd.DataFrame) -> pd.DataFrame:
    """The metrics up to each checkpoint. They are missing for a draw that has not yet been seen."""
    sums = tallies.groupby(["draw", "hands"]).sum().groupby("draw").cumsum().reset_index()
    count = sums["count"]
    probability = (sums["turn_count"] + sums["river_count"]) / count
    live_outs = sums["live_outs_sum"] / count
    spread = sums["live_outs_squares"] / count - live_outs**2
    return sums.assign(
        turn=sums["turn_count"] / count,
        river=sums["river_count"] / count,
        probability=probability,
        live_outs=live_outs,
        std_error=(probability * (1 - probability) / (count - 1)) ** 0.5,
        live_outs_std_error=(spread / (count - 1)) ** 0.5,
    )


def _summary(sampled: pd.DataFrame, exact: pd.DataFrame, stub: int) -> pd.DataFrame:
    methods = [
        sampled.assign(method="monte_carlo"),
        exact.assign(method="exact", std_error=0.0, live_outs_std_error=0.0),
    ]
    measured = pd.concat(methods)[["draw", "method", *METRICS, *_MEASURED]]
    table = measured.sort_values("draw", key=lambda c: c.map(list(OUTS).index), kind="stable")
    table["outs"] = outs = table["draw"].map(OUTS)
    table["rule_of_thumb"] = [rule_of_thumb(each, cards_to_come=2) for each in outs]
    table["theoretical_probability"] = [chance_to_hit(each, cards_to_come=2) for each in outs]
    table["theoretical_live_outs"] = [mean_live_outs(each, stub) for each in outs]
    return table.astype({"turn_count": "Int64", "river_count": "Int64"})


def _convergence(running: pd.DataFrame, exact: pd.DataFrame, stub: int) -> pd.DataFrame:
    """Each running metric, with the mean and standard error that the exact law gives it."""
    rows = []
    for truth in exact.to_dict("records"):
        draw, share = truth["draw"], truth["count"] / truth["hands"]
        variances = {chance: truth[chance] * (1 - truth[chance]) for chance in CHANCES}
        variances["live_outs"] = live_outs_variance(OUTS[draw], stub)
        for sampled in running[running["draw"] == draw].to_dict("records"):
            count = sampled["hands"] * share
            expected = {"count": (count, sqrt(count * (1 - share)))}
            expected |= {name: (truth[name], sqrt(v / count)) for name, v in variances.items()}
            rows += [(draw, sampled["hands"], m, sampled[m], *expected[m]) for m in METRICS]
    return pd.DataFrame(rows, columns=["draw", "hands", "metric", "sampled", "exact", "std_error"])
