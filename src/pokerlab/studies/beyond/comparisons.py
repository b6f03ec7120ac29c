"""Alice under other strategies, against an opponent who thinks, at larger tables, and in sweeps."""

from itertools import pairwise
from math import nan, sqrt

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.duplicate import DuplicateMatch, seen_deals
from pokerlab.game.engine import BLOCK_SIZE, sampled_law
from pokerlab.game.exact import exact_law
from pokerlab.game.induction import solve
from pokerlab.game.players import seat_strategies
from pokerlab.game.rules import COIN_FLIP, Game, stakes_label
from pokerlab.longrun.deficit import games_to_lead
from pokerlab.longrun.law import Law
from pokerlab.runtime.arrays import Arrays
from pokerlab.runtime.sampling import INTERVAL, blocks, stream, tracked
from pokerlab.studies.beyond.edges import alices_law, edge_of_the_better, shared_sequences
from pokerlab.studies.beyond.settings import Sweep, points

_WANTED_REACH = 0.08  # An edge known to 8% gives the games needed to within a fifth.
_MOST_ROUNDS = 15


def compare_strategies(
    arrays: Arrays, stakes: tuple[int, ...], p: tuple[float, ...]
) -> dict[str, pd.DataFrame]:
    """The exact mean of each of Alice's strategies against a random Bob."""
    tables = Tables(arrays)
    means, curves = {}, {}
    for name in ("paper", "optimal", "always"):
        game = Game.checked({"stakes": stakes, "strategy": name})
        sequences = shared_sequences(game, 1.0, tables)
        means[name] = [exact_law(sequences, game, each).mean for each in p]
        curves[name] = _mean_in_p(sequences, game)
    # Highest p first: at 1, the optimal strategy has just been solved.
    best = {each: solve(tables, game, (each,) * len(Street)).value for each in p[::-1]}
    means["best_reply"] = [best[each] for each in p]
    label = stakes_label(stakes)
    table = pd.concat(
        pd.DataFrame({"stakes": label, "strategy": name, "p": p, "mean": mean})
        for name, mean in means.items()
    )
    low, high = _last_range_above_zero(curves["always"] - curves["paper"])
    crossing = pd.DataFrame({"stakes": [label], "from_p": low, "up_to_p": high})
    return {"table": table, "without_looking": crossing}


def _mean_in_p(sequences: pd.DataFrame, game: Game) -> Polynomial:
    """Bob tosses his coin once a street, so her mean is a polynomial of that degree in p."""
    p = np.linspace(0, 1, len(Street) + 1)
    means = [exact_law(sequences, game, each).mean for each in p]
    return Polynomial.fit(p, means, len(Street), domain=(0, 1))


def _last_range_above_zero(lead: Polynomial) -> tuple[float, float]:
    """The highest range of p in which `lead` is positive, or NaNs."""
    roots = (root.real for root in lead.roots().astype(complex).tolist() if not root.imag)
    ends = sorted({0.0, 1.0, *(root for root in roots if 1e-6 < root < 1)})
    ranges = [(low, high) for low, high in pairwise(ends) if lead((low + high) / 2) > 0]
    return ranges[-1] if ranges else (nan, nan)


def skill_ladder(
    arrays: Arrays, stakes: tuple[int, ...], noises: tuple[float, ...], games: int, seed: int
) -> dict[str, pd.DataFrame]:
    """The paper's Alice against a coin-flipper, then against her own rule with ever less noise."""
    tables = Tables(arrays)
    rungs = [Game(stakes=stakes)] + [
        Game(stakes=stakes, opponent_strategy="paper", opponent_noise=noise)
        for noise in sorted(noises, reverse=True)
    ]
    playing = matches = [DuplicateMatch(g, seat_strategies(g, COIN_FLIP, tables)) for g in rungs]
    one_round = blocks(games, BLOCK_SIZE)
    for played in tracked(range(_MOST_ROUNDS), _MOST_ROUNDS, "rounds"):
        for block in one_round if playing else ():
            rng = stream(seed, "ladder", played * len(one_round) + block.number)
            deals = seen_deals(rng, block.size, tables, "half")
            for match in playing:
                match.play(deals)
        playing = [match for match in playing if _needs_more(match.law, played + 1)]

    rows = []
    for game, match in zip(rungs, matches, strict=True):
        law, plain_error = match.law, sqrt(match.law.variance / (2 * match.deals))
        rake, rake_error = match.break_even.result(opponent=law.mean < 0)
        row = game.model_dump(include={"opponent_strategy", "opponent_noise"})
        row |= {"deals": match.deals} | edge_of_the_better(law)
        row |= {"std_error_without_duplicates": plain_error}
        rows.append(row | {"break_even_rake": rake, "break_even_rake_std_error": rake_error})
    return {"table": pd.DataFrame(rows)}


def table_sizes(
    arrays: Arrays, stakes: tuple[int, ...], most_players: int, games: int, seed: int
) -> dict[str, pd.DataFrame]:
    """The paper's Alice against opponents who always bet, under both preflop thresholds."""
    tables = Tables(arrays)
    rows = []
    for players in tracked(range(2, most_players + 1), most_players - 1, "table sizes"):
        for threshold in ("printed", "pot_odds"):
            game = Game(stakes=stakes, opponents=players - 1, preflop_threshold=threshold)
            strategies = seat_strategies(game, 1.0, tables)
            law = sampled_law(game, strategies, tables, games, seed, "table", str(players))
            table = {"players": players, "preflop_threshold": threshold, "games": games}
            rows.append({**table, **edge_of_the_better(law)})
    return {"table": pd.DataFrame(rows)}


def _needs_more(law: Law, rounds: int) -> bool:
    """Whether to play another round: not if the edge is known well, or plainly will not be."""
    size, reach = abs(law.mean), INTERVAL.reach * law.std_error
    at_best = reach * sqrt(rounds / _MOST_ROUNDS)
    return reach > _WANTED_REACH * size and at_best <= _WANTED_REACH * (size + reach)


def sweep_table(arrays: Arrays, sweep: Sweep, games: int, seed: int) -> dict[str, pd.DataFrame]:
    tables, grid = Tables(arrays), points(sweep)
    rows = []
    for settings, game, p in tracked(grid, len(grid), "points"):
        law = alices_law(game, p if game.depends_on_p else 1.0, tables, games, seed)
        point = {key: stakes_label(v) if isinstance(v, tuple) else v for key, v in settings.items()}
        rows.append({**point, "method": law.method, **law.moments, **games_to_lead(law)})
    return {"table": pd.DataFrame(rows)}
