"""A variant's pools of sampled games (§5.2): played in shards, and kept as rows in Parquet."""

from collections import Counter
from contextlib import nullcontext
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from pokerlab.cards.deck import DECK_SIZE, card_name
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.engine import BLOCK_SIZE, Played, counted, deal_and_play
from pokerlab.game.payoffs import betting_tree
from pokerlab.game.players import Threshold, seat_strategies
from pokerlab.game.rules import Game
from pokerlab.runtime.arrays import Arrays
from pokerlab.runtime.sampling import Shard, blocks, map_threads, stream, tracked
from pokerlab.studies.strategy.variants import Variant

TALLY_COLUMNS = ["variant", "reading", "p", "winnings", "games"]
_TEXT = ("alice_cards", "opponent_cards", "board", "alice_actions", "opponent_actions")
SCHEMA = pa.schema(
    {"reading": pa.string(), "p": pa.float64(), "game": pa.int64()}
    | dict.fromkeys(_TEXT, pa.string())
    | {f"equity_{street}": pa.float64() for street in Street}
    | {"winnings": pa.float64()}
)
_CARDS = np.array([card_name(card) for card in range(DECK_SIZE)], "S2")
_ACTIONS = np.array([".", "c", "B"], "S1")  # out, check, bet
_SEARCHED = 2000


def play_pools(
    arrays: Arrays,
    name: str,
    variant: Variant,
    p: tuple[float, ...],
    games: int,
    shard: Shard,
    threads: int = 1,
    pool: Path | None = None,
) -> dict[str, pd.DataFrame]:
    """Play one shard of a variant's pools, and count the games by Alice's winnings.

    Both readings get the same cards; each p gets its own. `pool` is a file to keep the games in.
    """
    tables = Tables(arrays)
    # A shard is a run of the pools' blocks laid end to end, so merging keeps the order of rows.
    work = product(variant.readings().items(), variant.p_values(p), blocks(games, BLOCK_SIZE))
    mine = shard.of(list(work))

    def play_block(task: tuple[Any, ...]) -> tuple[str, float, Played]:
        (reading, game), each, block, strategies = task
        rng = stream(shard.seed, "pool", name, each, block.number)
        return reading, each, deal_and_play(game, strategies, block, tables, rng)

    tasks = ((rules, each, b, seat_strategies(rules[1], each, tables)) for rules, each, b in mine)

    tally: Counter[tuple[str, float, float]] = Counter()
    results = tracked(map_threads(play_block, tasks, threads), len(mine), "blocks of games")
    with open_writer(pool) if pool else nullcontext() as writer:
        for reading, each, played in results:
            tally.update({(reading, each, w): n for w, n in counted(played.winnings[0]).items()})
            if writer:
                writer.write_table(as_rows(reading, each, played))
    rows = [(name, *key, count) for key, count in sorted(tally.items())]
    return {"tally": pd.DataFrame(rows, columns=TALLY_COLUMNS)}


def open_writer(path: Path) -> pq.ParquetWriter:
    repetitive = ["reading", "p", "alice_cards", "alice_actions", "opponent_actions", "winnings"]
    repetitive += ["equity_preflop", "equity_river"]
    return pq.ParquetWriter(
        path, SCHEMA, compression="zstd", use_dictionary=repetitive, write_statistics=["p", "game"]
    )


def as_rows(reading: str, p: float, played: Played) -> pa.Table:
    deals, actions = played.deals, _ACTIONS[played.actions.T]
    cards, board, count = _CARDS[deals.held], _CARDS[deals.board[:, None]], len(deals.numbers)
    words = cards[:, :1], cards[:, 1:], board, actions[:, :1], actions[:, 1:]
    columns = [pa.repeat(reading, count), pa.repeat(p, count), deals.numbers, *map(_joined, words)]
    equities = [pa.array(equity, mask=np.isnan(equity)) for equity in played.equity]
    return pa.Table.from_arrays([*columns, *equities, played.winnings[0]], schema=SCHEMA)


def merge_shards(shards: list[Path], pool: Path) -> None:
    with open_writer(pool) as writer:
        for path in shards:
            with pq.ParquetFile(path) as shard:
                for group in range(shard.num_row_groups):
                    writer.write_table(shard.read_row_group(group, use_threads=False))


def _joined(pieces: NDArray[np.bytes_]) -> pa.Array:
    """From pieces by game, word and place in the word, each game's words with spaces between."""
    letters = np.ascontiguousarray(pieces).view(np.uint8)
    spaced = np.pad(letters, ((0, 0), (0, 0), (0, 1)), constant_values=ord(" "))
    lines = np.ascontiguousarray(spaced.reshape(len(pieces), -1)[:, :-1])
    return pa.array(lines.view(f"S{lines.shape[1]}").ravel()).cast(pa.string())


def example_game(pool: list[Path], name: str, game: Game, p: float) -> dict[str, pd.DataFrame]:
    """The first of the longest games, preferring those with both bets and checks."""
    wanted = [("reading", "==", "as_written"), ("p", "==", p), ("game", "<", _SEARCHED)]
    games = pd.read_parquet(pool[0], filters=wanted)
    hers, his = games["alice_actions"], games["opponent_actions"]
    streets = hers.str.count("[Bc]") + (hers == his)
    played = games.iloc[int((2 * streets + hers.str.contains("B.*c.*B")).argmax())]

    rows, history, rule = [], 0, Threshold(game)
    for street in Street:
        alice, bob = played["alice_actions"][street], played["opponent_actions"][street]
        if alice == ".":
            break
        pot = int(betting_tree(game).pots[street][history])
        rows.append(
            {"variant": name}
            | played[["p", "game", "alice_cards", "opponent_cards", "winnings"]].to_dict()
            | {"street": str(street), "board": played["board"][: 2 * street.board_size]}
            | {"pot": pot, "equity": played[f"equity_{street}"]}
            | {"threshold": rule.pot_odds(street, pot, 1)}
            | {"alice_bets": alice == "B", "opponent_bets": bob == "B"}
        )
        history = 2 * history + (alice == "B")
    return {"table": pd.DataFrame(rows)}
