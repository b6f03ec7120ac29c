"""The long work: learn the range, then solve each flop and play its solution against opponents."""

import numpy as np
import pandas as pd

from pokerlab.cards.deck import STARTING_HAND_OF, STARTING_HANDS
from pokerlab.deals.tables import Tables
from pokerlab.game.equilibrium import learn_range, solver_on
from pokerlab.game.exploit import Opponent, hand_sums, respond, sample_flops
from pokerlab.game.players import strategy_for
from pokerlab.game.rules import COIN_FLIP, Game, Stakes
from pokerlab.runtime.arrays import Arrays, Integers
from pokerlab.runtime.sampling import Shard, map_threads, tracked
from pokerlab.studies.equilibrium.settings import NOISES

OPPONENTS: dict[str, dict[str, str | float]] = {
    "coin_flipper": {"strategy": "random"},
    "always": {"strategy": "always"},
    **{f"paper_noise_{noise}": {"noise": noise} for noise in NOISES},
    "paper": {},
    "optimal": {"strategy": "optimal"},
}


def opening_range(
    arrays: Arrays, stakes: Stakes, flops: int, seed: int, threads: int
) -> dict[str, pd.DataFrame]:
    opens = learn_range(Tables(arrays), stakes, flops, seed, threads)
    return {"opening": pd.DataFrame({"hand": STARTING_HANDS, "opens": opens})}


def solve_flops(
    arrays: Arrays,
    opening: pd.DataFrame,
    stakes: Stakes,
    flops: int,
    gap: float,
    shard: Shard,
    threads: int = 1,
    names: tuple[str, ...] = tuple(OPPONENTS),
) -> dict[str, Arrays]:
    """One shard's rows, as arrays named `FLOP.FIELD`, so that all shards can be merged."""
    tables, opens = Tables(arrays), opening["opens"].to_numpy()
    games = [Game.checked({"stakes": stakes, "blind": True} | OPPONENTS[name]) for name in names]
    opponents = [Opponent(game, strategy_for(game, 0, COIN_FLIP, tables), tables) for game in games]

    def row(cards: Integers) -> Arrays:
        solver = solver_on(cards, opens[STARTING_HAND_OF], stakes, tables)
        found, subgame, (forced, free) = solver.solve(gap), solver.subgame, solver.plays()
        responses, endings = [found.response], []
        for opponent in opponents:
            hers = opponent.plays(subgame.flop)
            responses.append(respond([subgame] * 2, hers))
            endings.append([subgame.endings(free, hers[0]), subgame.endings(forced, hers[1])])
        return {
            "bounds": np.array([found.iterations, found.value_low, found.value_high]),
            "sums": np.array([hand_sums(response, tables) for response in responses]),
            "endings": np.array(endings),
        }

    cards = sample_flops(flops, shard.seed).cards
    mine = list(shard.of(range(len(cards))))
    rows = tracked(map_threads(row, cards[mine], threads), len(mine), "flops")
    solved = {f"{n}.{key}": each[key] for n, each in zip(mine, rows, strict=True) for key in each}
    return {"solved": solved | {"reach": np.array([opponent.reach for opponent in opponents])}}
