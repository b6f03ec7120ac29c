"""The equity of the 169 starting hands against random hands."""

from typing import Any

import numpy as np
import pandas as pd

from pokerlab.cards.dealing import draw, random_words
from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE, EXAMPLE_HOLDINGS, MAX_PLAYERS, STARTING_HANDS
from pokerlab.cards.evaluator import BIT, KEY, strength
from pokerlab.cards.frequencies import hand_frequencies
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables, street_arrays
from pokerlab.runtime.arrays import Arrays, Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import blocks, map_threads, stream, tracked

_BLOCK_SIZE = 10_000
_OPPONENTS = MAX_PLAYERS - 1


def shared_tables(threads: int) -> dict[str, Any]:
    """The exact tables that several studies read."""
    arrays = street_arrays(threads)
    return {"hands": hand_frequencies(), "arrays": arrays, "preflop": heads_up_preflop(arrays)}


def heads_up_preflop(arrays: Arrays) -> pd.DataFrame:
    """Each starting hand's exact odds of winning and of tying against one random hand."""
    win, tie = Tables(arrays).win_and_tie(Street.PREFLOP, slice(None))
    columns = {"win": win, "tie": tie, "equity": win + tie / 2, "std_error": 0.0}
    return pd.DataFrame({"hand": STARTING_HANDS, "opponents": 1, **columns})


def preflop_equity(
    heads_up: pd.DataFrame, trials: int, seed: int, threads: int
) -> dict[str, pd.DataFrame]:
    """The exact `heads_up` rows, then rows for 2 to 9 opponents, sampled from the same deals."""

    def sample(hand: int) -> Integers:
        holding = EXAMPLE_HOLDINGS[hand]
        sharers = np.zeros((_OPPONENTS, MAX_PLAYERS + 1), np.int64)
        for block in blocks(trials, _BLOCK_SIZE):
            rng = stream(seed, "preflop", STARTING_HANDS[hand], block.number)
            deck = np.setdiff1d(np.arange(DECK_SIZE, dtype=np.uint8), holding)
            words = random_words(rng, block.size, BOARD_SIZE + 2 * _OPPONENTS)
            _count_sharers(holding, deck, words, sharers)
        return sharers

    hands = range(len(STARTING_HANDS))
    counts = list(tracked(map_threads(sample, hands, threads), len(hands), "hands"))
    chances = np.stack(counts) / trials
    shares = np.append(0, 1 / np.arange(1, MAX_PLAYERS + 1))
    tables = [heads_up]
    for opponents in range(2, MAX_PLAYERS):
        chance = chances[:, opponents - 1]
        equity = (chance * shares).sum(axis=1)
        variance = (chance * (shares - equity[:, None]) ** 2).sum(axis=1)
        columns = {"win": chance[:, 1], "tie": chance[:, 2:].sum(axis=1), "equity": equity}
        columns["std_error"] = np.sqrt(variance / (trials - 1))
        tables.append(pd.DataFrame({"hand": STARTING_HANDS, "opponents": opponents, **columns}))
    return {"table": pd.concat(tables, ignore_index=True)}


@kernel
def _count_sharers(holding: Integers, deck: Integers, words: Integers, counts: Integers) -> None:
    """Deal a board and nine opponents for each row of `words` (deals, 23), and count who wins.

    `counts[n - 1, k]` is the deals in which, against the first n, `holding` is one of k winners,
    or has lost if k is 0.
    """
    for row in range(len(words)):
        key = bits = 0
        for dealt in range(5):
            card = draw(deck, dealt, words[row, dealt])
            key += KEY[card]
            bits += BIT[card]
        a, b = holding[0], holding[1]
        hers = strength(key + KEY[a] + KEY[b], bits + BIT[a] + BIT[b])
        winners = 1
        for opponent in range(_OPPONENTS):
            if winners:
                dealt = 5 + 2 * opponent
                a = draw(deck, dealt, words[row, dealt])
                b = draw(deck, dealt + 1, words[row, dealt + 1])
                theirs = strength(key + KEY[a] + KEY[b], bits + BIT[a] + BIT[b])
                winners = 0 if theirs < hers else winners + (theirs == hers)
            counts[opponent, winners] += 1
