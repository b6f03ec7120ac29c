"""From solved flops to the study's tables. A sample and all flops differ only in their weights."""

from dataclasses import replace
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd

from pokerlab.cards.deck import COMBINATIONS
from pokerlab.game.equilibrium import reach_of
from pokerlab.game.exploit import FlopSample, HandAverages, sample_flops
from pokerlab.game.flop import flop_name
from pokerlab.game.rules import Stakes, stakes_label
from pokerlab.longrun.deficit import games_to_lead
from pokerlab.longrun.law import Law
from pokerlab.runtime.arrays import Arrays, Floats
from pokerlab.studies.equilibrium.flops import OPPONENTS

_SHARE = COMBINATIONS / COMBINATIONS.sum()


def summarise(
    solved: Arrays, opening: pd.DataFrame, stakes: Stakes, flops: int, gap: float, seed: int
) -> dict[str, pd.DataFrame]:
    sample, opens = sample_flops(flops, seed), opening["opens"].to_numpy()
    bounds, sums, endings = (
        np.array([solved[f"{flop}.{field}"] for flop in range(flops)])
        for field in ("bounds", "sums", "endings")
    )
    rows = pd.DataFrame(bounds, columns=["iterations", "value_low", "value_high"])
    rows.insert(0, "flop", [flop_name(cards) for cards in sample.cards])
    rows.insert(1, "weight", sample.weights.astype(int))
    averages = HandAverages(sums[:, 0], reach_of(opens), sample.weights)

    def lower_bound(weights: Floats) -> float:
        """What the range wins at most, less what the flops' own gaps leave in doubt."""
        doubt = np.average(rows["value_high"] - rows["value_low"], weights=weights)
        return _SHARE @ (opens * averages.under(weights)[:, 0]) - doubt

    worth = averages.under(sample.weights)[:, 0]
    low, error = sample.estimate(lower_bound)
    summary = {
        "stakes": stakes_label(stakes),
        "flops": flops,
        "value_low": low,
        "value_high": upper_bound(worth),
        "std_error": error,
        "opens": _SHARE @ opens,
        "method": "all_flops" if sample.strata is None else "sampled",
        "gap": gap,
        "seed": seed,
        "version": version("pokerlab"),
    }
    opponents = []
    for n, (name, reach) in enumerate(zip(OPPONENTS, solved["reach"], strict=False)):
        won, its_error = HandAverages(sums[:, n + 1], reach, sample.weights).won(sample, blind=True)
        exploited = {"exploitability": won, "exploitability_std_error": its_error}
        edge = _edge(sample, endings[:, n])
        opponents.append({"opponent": name, "method": summary["method"]} | exploited | edge)
    return {
        "summary": pd.DataFrame([summary]),
        "opening": opening.assign(worth=worth),
        "opponents": pd.DataFrame(opponents),
        "by_flop": rows.astype({"iterations": int}),
    }


def upper_bound(worth: Floats) -> float:
    return float(_SHARE @ worth.clip(0))


def _edge(sample: FlopSample, endings: Floats) -> dict[str, Any]:
    """A game in a seat drawn at random. `endings` are (flops, seats, amount or chance, ending)."""

    def law_under(weights: Floats) -> Law:
        chances = np.average(endings[:, :, 1], axis=0, weights=weights).ravel() / 2
        # The other games end before the flop, where nothing is won or lost.
        return Law.from_weights([0, *endings[0, :, 0].ravel()], [1 - chances.sum(), *chances])

    law, (mean, error) = law_under(sample.weights), sample.estimate(lambda w: law_under(w).mean)
    known = replace(law, games=len(sample.cards), reduced_error=error) if error else law
    return {"mean": mean, "std_error": error, "variance": law.variance} | games_to_lead(known)
