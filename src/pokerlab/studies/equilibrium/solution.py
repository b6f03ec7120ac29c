"""`solve_game`: the study's answer without the workflow."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from pokerlab.cards.deck import HOLDINGS, STARTING_HAND_OF, STARTING_HANDS
from pokerlab.cards.parsing import parse_cards
from pokerlab.cards.ranges import parse_range
from pokerlab.deals.tables import THREADS, Tables, stored_arrays
from pokerlab.game.equilibrium import papers_range, solver_on
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Floats
from pokerlab.runtime.sampling import Shard, progress
from pokerlab.runtime.settings import Seed
from pokerlab.studies.equilibrium.examples import flop_betting
from pokerlab.studies.equilibrium.flops import opening_range, solve_flops
from pokerlab.studies.equilibrium.settings import EquilibriumSettings
from pokerlab.studies.equilibrium.stored_solution import stored_tables
from pokerlab.studies.equilibrium.summary import summarise


@dataclass(frozen=True)
class GameSolution:
    """The answer of `solve_game`, as docs/equilibrium.md explains."""

    method: str
    value_low: float
    value_high: float
    std_error: float
    flops: int
    opens: dict[str, float]
    gap_reached: bool
    bets: dict[str, dict[str, float]] | None = None
    bets_by_hand: dict[str, dict[str, float]] | None = None


class _Question(EquilibriumSettings):
    seed: Seed = 0


def solve_game(
    flop: str | None = None,
    range: str | None = None,
    *,
    stakes: Sequence[int] | str = (1, 1, 1, 1),
    flops: int | str | None = None,
    gap: float | str | None = None,
    seed: int | str = 0,
    rake: float | str = 0,
) -> GameSolution:
    """Perfect play in Elie & Elie's heads-up game with a blind.

    With a `flop`, the bounds are for a deal that shows it, and a hand outside the free seat's
    `range` counts 0. That range may be "paper", and is by default the stored solution's.
    `flops` and `gap` are as in the config. Impossible values raise `InputError`.
    """
    given = {"stakes": stakes, "flops": flops, "gap": gap, "seed": seed}
    asked = _Question.checked(given | {"rake": rake})
    if flop is not None:
        if flops is not None:
            raise InputError("give one flop or a number of flops, not both")
        return _one_flop(flop, range, asked)
    if range is not None:
        raise InputError("a range goes with a flop: without one, the best range is found")

    tables = stored_tables(asked.stakes, asked.flop_gap) if asked.is_stored else _solved(asked)
    row, by_flop = tables["summary"].to_dict("records")[0], tables["by_flop"]
    return GameSolution(
        **{name: row[name] for name in ("method", "value_low", "value_high", "std_error", "flops")},
        opens=dict(zip(STARTING_HANDS, tables["opening"]["opens"], strict=True)),
        gap_reached=bool((by_flop["value_high"] - by_flop["value_low"]).max() <= asked.flop_gap),
    )


def _solved(asked: _Question) -> dict[str, pd.DataFrame]:
    print(asked.forecast, file=sys.stderr, flush=True)
    arrays, game = stored_arrays(), (asked.stakes, asked.flop_count)
    opening = opening_range(arrays, *game, asked.seed, THREADS)["opening"]
    solved = solve_flops(arrays, opening, *game, asked.flop_gap, Shard(asked.seed), THREADS, ())
    return summarise(solved["solved"], opening, *game, asked.flop_gap, asked.seed)


def _one_flop(flop: str, hands: str | None, asked: _Question) -> GameSolution:
    cards = parse_cards(flop, "the flop")
    if len(cards) != 3:
        raise InputError(f"a flop has three cards, not {len(cards)}")
    opens = _range(hands)
    if not opens[*HOLDINGS[~np.isin(HOLDINGS, cards).any(axis=1)].T].any():
        raise InputError("the range is empty on this flop, which has a card of each holding")

    solver = solver_on(np.array(cards), opens, asked.stakes, Tables(stored_arrays()))
    with progress("Solving") as report:
        found = solver.solve(asked.flop_gap, report)
    by_hand = pd.Series(opens[*HOLDINGS.T]).groupby(STARTING_HAND_OF[*HOLDINGS.T]).mean()
    betting = flop_betting(solver).groupby("seat")

    def bets_by(key: str) -> Any:
        return {seat: rows.groupby(key)["bets"].mean().round(4).to_dict() for seat, rows in betting}

    return GameSolution(
        method="one_flop",
        value_low=found.value_low,
        value_high=found.value_high,
        std_error=0.0,
        flops=1,
        opens=dict(zip(STARTING_HANDS, by_hand.round(6).tolist(), strict=True)),
        gap_reached=found.gap <= asked.flop_gap,
        bets=bets_by("holding"),
        bets_by_hand=bets_by("hand"),
    )


def _range(hands: str | None) -> Floats:
    """By both cards of a holding."""
    if hands is None:
        return stored_tables((1, 1, 1, 1), np.inf)["opening"]["opens"].to_numpy()[STARTING_HAND_OF]
    if str(hands).strip().lower() == "paper":
        return papers_range(Tables(stored_arrays()))[STARTING_HAND_OF]
    opens = np.zeros(STARTING_HAND_OF.shape)
    for (first, second), weight in parse_range(hands).items():
        opens[first, second] = opens[second, first] = weight
    return opens
