"""Every strategy against every other, with fresh stacks for each hand, as the poster played.

Who would win a showdown does not depend on the strategies, nor the betting on the reading. So a
block of deals is shown down once for each reading, and bet once for each pairing.
"""

from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pokerlab.cards.dealing import deal
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import Block, Shard, blocks, map_threads, stream, tracked
from pokerlab.runtime.settings import READINGS
from pokerlab.studies.population.hand import HandRules, Pair, contest, every_game, valuation
from pokerlab.studies.population.settings import RANDOM_KINDS, STRATEGIES, Blinds, Pairwise
from pokerlab.studies.population.showdown import CARDS_DEALT, showdown

HANDS_PER_BLOCK = 500_000
_COUNTS = ("wins", "splits", "folds", "opponent_folds", "chips")
_SUMS = np.dtype([*((name, np.int64) for name in _COUNTS), ("squared_chips", np.float64)])
"""Over the first seat's hands."""


class _Dealt(NamedTuple):
    cards: Integers
    """(hands, `CARDS_DEALT`)."""
    luck: Floats
    """(hands,): a random agent's draw. At most one of a pair is random, so they can share it."""
    winners: Integers


def play_pairings(
    preflop: pd.DataFrame, stakes: Blinds, pairwise: Pairwise, shard: Shard, threads: int
) -> dict[str, pd.DataFrame]:
    """One shard's sums for the first seat, which goes to the earlier of the two `STRATEGIES`.

    All pairings and both readings play the same deals. Each block keeps its own rows, because the
    squared chips are too large to be summed exactly.
    """
    games = every_game(preflop, stakes, ["as_written"])

    def play_block(block: Block) -> list[tuple[Any, ...]]:
        rng = stream(shard.seed, "population", "pairwise", block.number)
        cards, luck = deal(rng, block.size, CARDS_DEALT), rng.random(block.size)
        dealt = _Dealt(cards, luck, _show_down(cards))

        @cache
        def sums(first: str, second: str, random: Any) -> Any:
            totals = np.zeros(len(READINGS), _SUMS)
            seats = STRATEGIES.index(first), STRATEGIES.index(second)
            _tally(games["as_written", random], seats, dealt, totals)
            return totals.tolist()

        rows = []
        for random, pair in product(RANDOM_KINDS, combinations(STRATEGIES, 2)):
            # A pairing without a random agent is the same in both tables.
            totals = sums(*pair, random if "random" in pair else RANDOM_KINDS[0])
            for reading, total in zip(READINGS, totals, strict=True):
                rows.append((reading, random, *pair, block.size, *total))
        return rows

    ours = shard.of(blocks(pairwise.hands, HANDS_PER_BLOCK))
    played = tracked(map_threads(play_block, ours, threads), len(ours), "blocks of hands")
    columns = ["reading", "random", "strategy", "opponent", "hands", *_COUNTS, "squared_chips"]
    return {"tally": pd.DataFrame([row for rows in played for row in rows], columns=columns)}


@kernel
def _show_down(cards: Integers) -> Integers:
    """(hands, readings): who would win each showdown, first as written and then as inferred."""
    winners = np.empty((len(cards), len(READINGS)), np.int8)
    for hand in range(len(cards)):
        for reading in range(len(READINGS)):
            winners[hand, reading] = showdown(cards[hand], reading == 1)
    return winners


@kernel
def _tally(game: HandRules, strategies: Pair, dealt: _Dealt, totals: np.ndarray) -> None:
    """Bet every hand, and add it to `totals`, which has `_SUMS` for each reading."""
    cards, luck, winners = dealt
    for hand in range(len(cards)):
        first = valuation(game, strategies[0], cards[hand, 0], cards[hand, 1], luck[hand])
        second = valuation(game, strategies[1], cards[hand, 2], cards[hand, 3], luck[hand])
        at_stake, by_fold = contest((first, second), (game.stack, game.stack), game.blinds, hand)
        for reading in range(len(READINGS)):
            winner = by_fold + (by_fold == 0) * winners[hand, reading]
            total = totals[reading]
            total["wins"] += winner > 0
            total["splits"] += winner == 0
            total["folds"] += by_fold < 0
            total["opponent_folds"] += by_fold > 0
            total["chips"] += winner * at_stake
            total["squared_chips"] += (winner * at_stake) ** 2
