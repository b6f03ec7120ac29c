"""The paper's experiment: deal full tables, and follow one player's draws to the river.

The player's holding and the flop come off the deck first, and the rest of the table is dealt only
if they make a draw. Neither changes any chance: every order of a shuffled deck is equally likely,
and a deal without a draw adds to no metric. So the places of the deck are, in order:

    holding (2), flop (3), opponents (2 each), burn | burn, turn, burn, river, never dealt
                                                    ^ the stub starts here

Sets are bit masks: a set of cards has a bit for each id (4 × rank + suit), a set of ranks one for
each rank, and a set of draws one for each of `AS_WRITTEN`.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pokerlab.cards.dealing import draw, random_words
from pokerlab.cards.deck import DECK_SIZE, RANKS
from pokerlab.cards.outs import completing_ranks, straight_outs
from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.jit import Integer, kernel
from pokerlab.runtime.sampling import Block, Shard, blocks, map_threads, stream, tracked
from pokerlab.studies.draws.definitions import AS_WRITTEN, FLUSH, SEEN, gap, stub_size
from pokerlab.studies.draws.settings import PAPER_PLAYERS, DealCount, Players

HANDS_PER_BLOCK = 10_000
SUMS = ("count", "turn_count", "river_count", "live_outs_sum", "live_outs_squares")
"""The columns of a tally, which has a row for each of `AS_WRITTEN`."""
_COUNT, _TURN_COUNT, _RIVER_COUNT, _LIVE_OUTS_SUM, _LIVE_OUTS_SQUARES = range(len(SUMS))
_WORDS_AT_A_TIME = 1 << 14
_CHECKPOINTS_PER_DECADE = 25

_TURN, _RIVER = 1, 3
"""Places in the stub."""
_CLUBS = sum(1 << 4 * rank for rank in range(len(RANKS)))
_FLUSH = AS_WRITTEN.index(FLUSH)


class _Straights(NamedTuple):
    """What a set of ranks says about straight draws. Each array has 2¹³ entries, one a set."""

    draws_by_gap: Integers
    """For four cards: the draws whose shape they have."""
    draws_by_outs: Integers
    """For the holding and the flop: the draws whose number of outs they have."""
    outs: Integers
    """For the holding and the flop: the cards that complete a straight."""


def simulate(
    hands: DealCount, shard: Shard, threads: int = 1, players: Players = PAPER_PLAYERS
) -> dict[str, pd.DataFrame]:
    """Tally one shard's share of `hands` deals.

    A row sums, for one draw, the shard's deals after one checkpoint and up to the next, `hands`.
    """
    work = shard.of(blocks(hands, HANDS_PER_BLOCK))
    stub_start, straights = DECK_SIZE - stub_size(players), _straights()

    def tally_block(block: Block) -> Integers:
        rng, deck = stream(shard.seed, "draws", block.number), np.arange(DECK_SIZE, dtype=np.uint8)
        tally, left = np.zeros((len(AS_WRITTEN), len(SUMS)), np.int64), block.size
        while left:
            words = random_words(rng, 1, _WORDS_AT_A_TIME)[0]
            left = _deal_tables(left, stub_start, deck, words, straights, tally)
        return tally

    tallies = map_threads(tally_block, work, threads)
    ends = checkpoints(hands)
    sums: dict[int, Any] = defaultdict(int)
    for block, tally in zip(work, tracked(tallies, len(work), "blocks of deals"), strict=True):
        sums[ends[bisect_left(ends, block.start + block.size)]] += tally
    rows = [
        (end, definition.draw, *row)
        for end, tally in sums.items()
        for definition, row in zip(AS_WRITTEN, tally.tolist(), strict=True)
    ]
    return {"tally": pd.DataFrame(rows, columns=["hands", "draw", *SUMS])}


def checkpoints(hands: int) -> list[int]:
    """Ends of blocks, evenly spaced on a log scale so that tallies stay small, and then `hands`."""
    steps = range(_CHECKPOINTS_PER_DECADE * len(str(hands)))
    ends = (HANDS_PER_BLOCK * round(10 ** (step / _CHECKPOINTS_PER_DECADE)) for step in steps)
    return sorted({min(end, hands) for end in ends})


@cache
def _straights() -> _Straights:
    by_gap, by_outs = np.zeros((2, 1 << len(RANKS)), np.uint8)
    outs = np.zeros(1 << len(RANKS), np.int64)
    for ranks in range(1 << len(RANKS)):
        if ranks.bit_count() <= SEEN and (completing := completing_ranks(ranks)):
            outs[ranks] = sum(1 << card for card in range(DECK_SIZE) if completing >> card // 4 & 1)
            for row, definition in enumerate(AS_WRITTEN):
                by_gap[ranks] |= bool(gap(ranks) & definition.gaps) << row
                by_outs[ranks] |= (straight_outs(completing) in definition.outs) << row
    return _Straights(by_gap, by_outs, outs)


@kernel
def _deal_tables(
    hands: int, start: int, deck: Integers, words: Integers, straights: _Straights, tally: Integers
) -> int:
    """Deal `hands` tables, or as many as `words` surely suffice for. Return how many are left.

    Each card dealt uses one random word. `deck` (52), whose stub begins at `start`, is shuffled in
    place, and `tally` (draws × `SUMS`) is added to.
    """
    draws_by_gap, draws_by_outs, outs_by_ranks = straights
    stub = deck[start:]  # A view, so it follows the shuffle.
    dealt, used = start + _RIVER + 1, 0
    while hands and used + dealt <= len(words):
        hands -= 1
        for place in range(SEEN):
            draw(deck, place, words[np.uint64(used + place)])
        first, second = np.int64(deck[0]), np.int64(deck[1])
        flop = np.int64(deck[2]), np.int64(deck[3]), np.int64(deck[4])

        # A straight draw is the holding with two cards of the flop, if all five have its outs.
        holding = _rank_bit(first) | _rank_bit(second)
        a, b, c = _rank_bit(flop[0]), _rank_bit(flop[1]), _rank_bit(flop[2])
        ranks = holding | a | b | c
        draws = draws_by_outs[ranks] & (
            draws_by_gap[holding | a | b]
            | draws_by_gap[holding | a | c]
            | draws_by_gap[holding | b | c]
        )
        draws |= _has_flush_draw(first, second, flop) << _FLUSH
        if not draws:
            used += SEEN
            continue

        for place in range(SEEN, dealt):
            draw(deck, place, words[np.uint64(used + place)])
        used += dealt
        for row in range(len(tally)):
            if draws >> row & 1:
                outs = _CLUBS << first % 4 if row == _FLUSH else outs_by_ranks[ranks]
                live = 0
                for place in range(len(stub)):
                    live += outs >> stub[place] & 1
                on_turn = outs >> stub[_TURN] & 1
                on_river = outs >> stub[_RIVER] & 1
                tally[row, _COUNT] += 1
                tally[row, _TURN_COUNT] += on_turn
                tally[row, _RIVER_COUNT] += (1 - on_turn) * on_river
                tally[row, _LIVE_OUTS_SUM] += live
                tally[row, _LIVE_OUTS_SQUARES] += live * live
    return hands


@kernel
def _rank_bit(card: Integer) -> Integer:
    return 1 << card // 4


@kernel
def _has_flush_draw(first: Integer, second: Integer, flop: tuple[Integer, ...]) -> bool:
    suit = first % 4
    on_flop = int(flop[0] % 4 == suit) + int(flop[1] % 4 == suit) + int(flop[2] % 4 == suit)
    return (second % 4 == suit) & (on_flop == 2)
