"""The tutorial's question, answered exactly, by its own method, and at ever more trials."""

from typing import Any

import numpy as np
import pandas as pd

from pokerlab.calculator.equity import calculate_equity
from pokerlab.cards.frequencies import strength_counts
from pokerlab.runtime.sampling import stream, tracked

HAND, FLOP, OPPONENTS = "AhAd", "Ac2d9s", 2
OUTCOMES = ("win", "lose", "split")
_POINTS_A_DECADE = 8


def exact_answers() -> dict[str, pd.DataFrame]:
    """The outcomes against the tutorial's two opponents and against one, and its hand counts."""
    rows = [{"opponents": n, **_outcomes(n, exact=True)} for n in (1, OPPONENTS)]
    hands, _ = strength_counts()  # The evaluator's numbers are phevaluator's.
    found = np.flatnonzero(hands)
    counts = {"hands": hands.sum(), "distinct": len(found), "best": found[0], "worst": found[-1]}
    return {"outcomes": pd.DataFrame(rows), "strengths": pd.DataFrame([counts])}


def sampled_answers(
    seed: int, trials: int, repeats: int, longest_run: int
) -> dict[str, pd.DataFrame]:
    rows = [
        {"repeat": repeat, "trials": trials, **_sample(trials, seed, "estimate", repeat)}
        for repeat in tracked(range(repeats), repeats, "estimates")
    ]
    return {"estimates": pd.DataFrame(rows), "convergence": _one_run(seed, longest_run)}


def _one_run(seed: int, longest_run: int) -> pd.DataFrame:
    """The running estimate of the chance to win, at points evenly spaced on a log scale."""
    decades = np.log10(longest_run) - 1
    points = np.geomspace(10, longest_run, round(decades * _POINTS_A_DECADE) + 1)
    trials = points.round().astype(int).tolist()
    stretches = np.diff(trials, prepend=0).tolist()
    wins = [
        round(_sample(more, seed, "convergence", point)["win"] * more)
        for point, more in tracked(zip(trials, stretches, strict=True), len(trials), "stretches")
    ]
    return pd.DataFrame({"trials": trials, "win": np.cumsum(wins) / trials})


def _sample(trials: int, seed: int, *names: str | int) -> dict[str, float]:
    own_seed = int(stream(seed, "tutorial", *names).integers(2**63))
    return _outcomes(OPPONENTS, trials=trials, seed=own_seed)


def _outcomes(opponents: int, **method: Any) -> dict[str, float]:
    first = calculate_equity(HAND, board=FLOP, opponents=opponents, **method).players[0]
    return {"win": first.win, "lose": 1 - first.win - first.tie, "split": first.tie}
