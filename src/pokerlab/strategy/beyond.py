"""Beyond the paper: better strategies, an opponent who thinks, and larger tables."""

from typing import Any

import pandas as pd

from pokerlab.base.cache import Arrays
from pokerlab.base.progress import logged
from pokerlab.equity.streets import Street
from pokerlab.equity.tables import Tables
from pokerlab.strategy.deficit import normal_games_needed
from pokerlab.strategy.exact import exact_law
from pokerlab.strategy.induction import solve
from pokerlab.strategy.law import INTERVAL, Law
from pokerlab.strategy.players import seat_strategies, strategy_for
from pokerlab.strategy.pools import duplicate_laws, sampled_law
from pokerlab.strategy.rules import Game
from pokerlab.strategy.sequences import action_sequences

_COIN_FLIP = 0.5
_LEADS = (75, 95)


def compare_strategies(
    tables: Arrays, stakes: tuple[int, ...], p: tuple[float, ...]
) -> pd.DataFrame:
    """The exact mean of each of Alice's strategies against a random Bob."""
    equities = Tables(tables)
    means = {}
    for name in ("paper", "optimal", "always"):
        game = Game.checked({"stakes": stakes, "strategy": name})
        sequences = action_sequences(game, strategy_for(game, 0, 1.0, equities), equities)
        means[name] = [exact_law(sequences, game, each).mean for each in p]
    # Highest p first: at 1, the optimal strategy has just been solved.
    best = {each: solve(equities, stakes, "half", (each,) * len(Street)).value for each in p[::-1]}
    means["best_reply"] = [best[each] for each in p]
    label = "-".join(map(str, stakes))
    return pd.concat(
        pd.DataFrame({"stakes": label, "strategy": name, "p": p, "mean": mean})
        for name, mean in means.items()
    )


def skill_ladder(
    tables: Arrays, stakes: tuple[int, ...], noises: tuple[float, ...], games: int, seed: int
) -> pd.DataFrame:
    """The paper's Alice against a coin-flipper, then against her own rule with ever less noise."""
    equities = Tables(tables)
    rungs = [Game(stakes=stakes)] + [
        Game(stakes=stakes, opponent_strategy="paper", opponent_noise=noise)
        for noise in sorted(noises, reverse=True)
    ]
    rows = []
    for game in logged(rungs, len(rungs), "rungs"):
        strategies = seat_strategies(game, _COIN_FLIP, equities)
        single, pair = duplicate_laws(game, strategies, equities, games, seed, "ladder")
        rung = {
            "opponent_strategy": game.opponent_strategy,
            "opponent_noise": game.opponent_noise,
            "deals": games,
        }
        edge = _edge(single, pair.std_error)
        rows.append({**rung, **edge, "std_error_without_duplicates": single.std_error})
    return pd.DataFrame(rows)


def table_sizes(
    tables: Arrays, stakes: tuple[int, ...], most_players: int, games: int, seed: int
) -> pd.DataFrame:
    """The paper's Alice against opponents who always bet, under both preflop thresholds."""
    equities = Tables(tables)
    rows = []
    for players in logged(range(2, most_players + 1), most_players - 1, "table sizes"):
        for threshold in ("printed", "pot_odds"):
            game = Game(stakes=stakes, opponents=players - 1, preflop_threshold=threshold)
            strategies = seat_strategies(game, 1.0, equities)
            law = sampled_law(game, strategies, equities, games, seed, "table", str(players))
            table = {"players": players, "preflop_threshold": threshold, "games": games}
            rows.append({**table, **_edge(law, law.std_error)})
    return pd.DataFrame(rows)


def _edge(law: Law, std_error: float) -> dict[str, Any]:
    """Alice's edge, and the games that whoever is better needs to lead, with 95% intervals."""
    size, reach = abs(law.mean), INTERVAL * std_error
    edge = {
        "mean": law.mean,
        "variance": law.variance,
        "std_error": std_error,
        "better": "undecided" if size <= reach else "alice" if law.mean > 0 else "opponent",
    }
    for lead in _LEADS:
        for suffix, mean in (("", size), ("_low", size + reach), ("_high", size - reach)):
            edge[f"games_{lead}{suffix}"] = normal_games_needed(mean, law.variance, lead / 100)
    return edge
