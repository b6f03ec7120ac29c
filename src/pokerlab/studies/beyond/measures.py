"""Measures of a game: its exploitability, its break-even rake, and how much of it is skill."""

from itertools import product
from math import inf, isclose, nan
from typing import Any

import pandas as pd

from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.break_even import BreakEven, exact_break_even, sampled_break_even
from pokerlab.game.exact import exact_law
from pokerlab.game.exploit import FlopResponse, Opponent, exploitability, responses_on, sample_flops
from pokerlab.game.induction import solve
from pokerlab.game.payoffs import heads_up_endings
from pokerlab.game.players import seat_strategies, strategy_for
from pokerlab.game.rules import COIN_FLIP, Flops, Game, stakes_label
from pokerlab.longrun.deficit import games_to_lead
from pokerlab.runtime.arrays import Arrays, Integers
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.beyond.edges import alices_law, shared_sequences

SIGNIFICANCE = 2
"""The standard deviations of chance that skill must outweigh in the critical repetitions."""
_RANDOM_BOBS = ((1.0, 0.0), (1.0, 0.05), (1.0, 0.1), (COIN_FLIP, 0.0))
"""His p and the rake, in the matches that `predominance` solves exactly."""


def study_variant(
    arrays: Arrays,
    name: str,
    game: Game,
    p: tuple[float, ...],
    flops: Flops,
    games: int,
    seed: int,
    shards: Arrays,
    threads: int = 1,
) -> dict[str, pd.DataFrame]:
    """Make all of one variant's tables. One that does not apply to it has no rows."""
    tables, her_p, no_rows = Tables(arrays), max(p), pd.DataFrame(columns=["variant"])
    made = dict.fromkeys(["exploitability", "preflop", "flop", "skill_measures"], no_rows)
    if game.is_enumerable:
        alice = Opponent(game, strategy_for(game, 0, her_p, tables), tables)
        sample = sample_flops(flops, seed)
        found = exploitability(alice, sample, _responses(alice, sample.cards, shards, threads))
        against_always = exact_law(shared_sequences(game, her_p, tables), game, p=1.0)
        row = {
            "variant": name,
            "method": "exact" if sample.strata is None else "monte_carlo",
            "flops": found.flops,
            "exploitability": found.value,
            "std_error": found.std_error,
            "bob_opens": found.opens,
            "mean_against_always": against_always.mean,
        }
        made.update(exploitability=pd.DataFrame([row]), preflop=found.preflop, flop=found.flop)
    if game.opponents == 1:
        made["skill_measures"] = skill_measures(tables, name, game, her_p, games, seed)
    return made | {"break_even": break_even_table(tables, name, game, p, games, seed)}


def response_shard(
    arrays: Arrays, game: Game, p: tuple[float, ...], flops: Flops, shard: Shard, threads: int = 1
) -> dict[str, Arrays]:
    """Bob's best responses on one shard of the flops, named by flop so that shards merge."""
    tables, cards = Tables(arrays), sample_flops(flops, shard.seed).cards
    alice = Opponent(game, strategy_for(game, 0, max(p), tables), tables)
    mine = list(shard.of(range(len(cards))))
    responses = zip(mine, responses_on(alice, cards[mine], threads), strict=True)
    fields = {f"{n}.{key}": array for n, each in responses for key, array in each._asdict().items()}
    return {"responses": fields}


def _responses(alice: Opponent, flops: Integers, shards: Any, threads: int) -> list[FlopResponse]:
    """Bob's best response on each flop: from the shards, or found here if there are none."""
    if len(shards) == 0:  # The runner loads no files as an empty table.
        return responses_on(alice, flops, threads)
    keys = FlopResponse._fields
    return [FlopResponse(*(shards[f"{n}.{key}"] for key in keys)) for n in range(len(flops))]


def break_even_table(
    tables: Tables, name: str, game: Game, p: tuple[float, ...], games: int, seed: int
) -> pd.DataFrame:
    def break_even(each: float) -> BreakEven:
        if game.has_exact_law:
            return exact_break_even(shared_sequences(game, each, tables), game, each)
        strategies = seat_strategies(game, each, tables)
        return sampled_break_even(game, strategies, tables, games, seed, "beyond")

    method = "exact" if game.has_exact_law else "monte_carlo"
    rows = [(name, each, method, *break_even(each)) for each in p]
    return pd.DataFrame(rows, columns=["variant", "p", "method", "break_even_rake", "std_error"])


def skill_measures(
    tables: Tables, name: str, game: Game, p: float, games: int, seed: int
) -> pd.DataFrame:
    """A heads-up variant's measures. Relative skill depends on its rules, not on its players."""
    law = alices_law(game, p, tables, games, seed)
    repetitions = SIGNIFICANCE**2 * law.variance / law.mean**2 if law.mean > 0 else inf
    row = {"variant": name, "p": p, "method": law.method, **law.moments}
    row |= {"critical_repetitions": nan if law.edge_is_unclear else repetitions}
    return pd.DataFrame([row | relative_skill(game, tables) | games_to_lead(law)])


def predominance(
    arrays: Arrays, stakes: tuple[int, ...], ladder: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """Every measure of skill for the paper's Alice, by opponent and rake.

    Those who think are the rungs of the `ladder` at which she is the better player.
    """
    tables, rows = Tables(arrays), []
    for p, rake in _RANDOM_BOBS:
        game = Game(stakes=stakes, rake=rake)
        law = exact_law(shared_sequences(game, p, tables), game, p)
        match = {"opponent_strategy": "random", "p": p, "rake": rake, "method": law.method}
        rows.append(match | law.moments | games_to_lead(law) | relative_skill(game, tables, p))
    rungs = ladder.query("opponent_strategy == 'paper' and better == 'alice'")
    rungs = rungs.assign(rake=0.0, method="monte_carlo")
    table = pd.concat([pd.DataFrame(rows), rungs], ignore_index=True)
    even = (table["variance"] / table["mean"] ** 2).where(table["mean"] > 0, inf)
    table = table.assign(
        stakes=stakes_label(stakes),
        games_half_skill=even.where(table["rake"] == 0),
        critical_repetitions=SIGNIFICANCE**2 * even,
    )
    games = [column for column in table.columns if column.startswith("games_")]
    match_columns = ["stakes", "opponent_strategy", "p", "opponent_noise", "rake", "method"]
    measures = [*games, "critical_repetitions", "relative_skill", "relative_skill_coin_flipper"]
    columns = [*match_columns, "mean", "std_error", "variance", *measures, "quotable"]
    return {"table": table[columns]}


def relative_skill(game: Game, tables: Tables, p: float = 1.0) -> dict[str, float]:
    """Borm and van der Genugten's measure for two beginners, against a Bob who bets with chance p.

    With a blind, p must be 1.
    """
    rules = game.model_dump(include={"stakes", "blind", "rake", "rake_cap"})
    chances = (p,) * len(Street)

    def mean(strategy: str) -> float:
        played = Game(**rules, strategy=strategy)
        if strategy == "optimal" and not game.blind:  # The induction has her mean already.
            return solve(tables, played, chances).value
        return exact_law(shared_sequences(played, COIN_FLIP, tables), played, p).mean

    optimal, beginner, coin = map(mean, ("optimal", "always", "random"))
    always = shared_sequences(Game(strategy="always"), 1.0, tables)
    fictive = _fictive(game, chances, always["win"].sum(), always["tie"].sum())

    def learnt(start: float) -> float:
        """Undefined where even knowing the showdown gains nothing over the beginner."""
        return nan if isclose(fictive, start) else (optimal - start) / (fictive - start)

    means = {"beginner": beginner, "coin_flipper": coin, "optimal": optimal, "fictive": fictive}
    return means | {"relative_skill": learnt(beginner), "relative_skill_coin_flipper": learnt(coin)}


def _fictive(game: Game, chances: tuple[float, ...], win: float, tie: float) -> float:
    """The mean of one who knows how the showdown would go, and picks her four actions to suit."""

    def best(showdown: tuple[int, int, int], forced: bool) -> float:
        return max(
            sum(won * mass for won, mass, _ in heads_up_endings(game, bets, chances, showdown))
            for bets in product((False, True), repeat=len(Street))
            if bets[0] or not forced
        )

    showdowns = {(1, 1, 0): win, (1, 0, 1): tie, (1, 0, 0): 1 - win - tie}
    seats = product(showdowns.items(), (False, game.blind))
    return float(sum(odds * best(showdown, forced) for (showdown, odds), forced in seats)) / 2
