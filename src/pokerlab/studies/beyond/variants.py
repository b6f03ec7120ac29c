"""Each variant's exploitability, break-even rake and measures of skill."""

import pandas as pd

from pokerlab.deals.tables import Tables
from pokerlab.game.exact import exact_law
from pokerlab.game.exploit import FlopResponse, Opponent, exploitability, responses_on, sample_flops
from pokerlab.game.players import strategy_for
from pokerlab.game.rules import Flops, Game
from pokerlab.runtime.arrays import Arrays, Integers
from pokerlab.runtime.sampling import Shard
from pokerlab.studies.beyond.edges import shared_sequences
from pokerlab.studies.beyond.measures import break_even_table, skill_measures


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


def _responses(
    alice: Opponent, flops: Integers, shards: Arrays, threads: int
) -> list[FlopResponse]:
    """Bob's best response on each flop: from the shards, or found here if there are none."""
    if len(shards) == 0:  # The runner loads no files as an empty table.
        return responses_on(alice, flops, threads)
    return [
        FlopResponse(*(shards[f"{flop}.{field}"] for field in FlopResponse._fields))
        for flop in range(len(flops))
    ]
