"""A dry and a wet flop, solved on every run: for the notebook, and to check the stored rows."""

import numpy as np
import pandas as pd

from pokerlab.cards.deck import STARTING_HAND_OF, STARTING_HANDS
from pokerlab.cards.parsing import parse_cards
from pokerlab.cards.ranges import holding_name
from pokerlab.deals.tables import Tables
from pokerlab.game.equilibrium import solver_on
from pokerlab.game.rules import Stakes
from pokerlab.game.solver import FlopSolver
from pokerlab.runtime.arrays import Arrays
from pokerlab.studies.equilibrium.stored_solution import refuse_disagreement

EXAMPLES = "Ks9h4d", "7s6s5h"


def example_flops(
    arrays: Arrays, opening: pd.DataFrame, by_flop: pd.DataFrame, stakes: Stakes, iterations: int
) -> dict[str, pd.DataFrame]:
    tables, opens = Tables(arrays), opening["opens"].to_numpy()[STARTING_HAND_OF]
    steps = np.unique(np.geomspace(1, iterations, 7).round().astype(int))

    def solve(flop: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        solver = solver_on(np.array(parse_cards(flop)), opens, stakes, tables)
        rows = [(flop, *solver.run_to(step)[:3]) for step in steps]
        trace = pd.DataFrame(rows, columns=["flop", "iterations", "value_low", "value_high"])
        for _, known in by_flop[by_flop["flop"] == flop].iterrows():
            refuse_disagreement(flop, trace.iloc[-1], known, stakes)
        betting = flop_betting(solver)
        betting.insert(0, "flop", flop)
        return trace, betting

    traces, betting = zip(*map(solve, EXAMPLES), strict=True)
    return {"convergence": pd.concat(traces), "betting": pd.concat(betting)}


def flop_betting(solver: FlopSolver) -> pd.DataFrame:
    """By seat and holding: how often it `comes` to this flop, and how often it then `bets`."""
    flop = solver.subgame.flop
    names = [holding_name((high, low)) for low, high in flop.held]
    hands = np.array(STARTING_HANDS)[flop.hands]
    holdings = pd.DataFrame({"holding": names, "hand": hands, "equity": flop.equity})
    seats = [
        holdings.assign(seat=seat, comes=play.opens, bets=play.flop.ravel().astype(float).round(4))
        for seat, play in zip(("forced", "free"), solver.plays(), strict=True)
    ]
    return pd.concat(seats).query("comes > 0")[["seat", *holdings, "comes", "bets"]]
