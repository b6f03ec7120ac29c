"""Exact equity of two players before the flop, looked up in a table of every match-up.

The table is built once and kept in the user's cache folder. Using it needs no kernel.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from pokerlab.calculator.results import SHARERS, Piece, empty_tally
from pokerlab.calculator.spot import Spot
from pokerlab.cards import deck
from pokerlab.cards.categories import WEAKEST_STRENGTHS
from pokerlab.cards.deck import EXAMPLE_HOLDINGS, HAND_OF_HOLDING, HOLDINGS, RENAMINGS
from pokerlab.runtime.arrays import Arrays, cached_arrays

# The table is (169 starting hands, 1,326 holdings against its example, columns). The columns count
# the boards on which the example wins, ties, and ends with each category.
_WINS, _TIES, _BY_CATEGORY = 0, 1, slice(2, None)
_POSITION = deck.positions(HOLDINGS)
_IMAGES = deck.renamed_positions(HOLDINGS, RENAMINGS)
_TO_EXAMPLE = np.argmax(_POSITION[*EXAMPLE_HOLDINGS.T][HAND_OF_HOLDING] == _IMAGES, axis=0)
"""A renaming of suits that turns each holding into the example of its starting hand."""


class Matchups:
    """The exact tally of a spot that the table `covers`."""

    seconds = 0.02
    """About what it costs to load the table."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot

    @staticmethod
    def covers(spot: Spot) -> bool:
        return len(spot.seats) == 2 and not spot.board and not spot.dead

    def pieces(self, threads: int) -> Iterator[Piece]:
        """One for each of the first player's starting hands. They are too quick for threads."""
        spot, table = self._spot, _table()["counts"]
        seat, other_seat = spot.first_seat, 1 - spot.first_seat
        first, other = spot.seats[seat], spot.seats[other_seat]
        hers, theirs = _POSITION[tuple(first.cards.T)], _POSITION[tuple(other.cards.T)]
        for hand in sorted(set(HAND_OF_HOLDING[hers].tolist())):
            rows = np.flatnonzero(HAND_OF_HOLDING[hers] == hand)
            against = table[hand][_IMAGES[_TO_EXAMPLE[hers[rows], None], theirs]]
            wins, ties = against[..., _WINS], against[..., _TIES]
            losses = against[..., _BY_CATEGORY].sum(axis=-1) - wins - ties
            weights = first.weights[rows, None] * other.weights
            tally = empty_tally(spot)
            ends = {1 << seat: wins, 1 << seat | 1 << other_seat: ties, 1 << other_seat: losses}
            for winners, boards in ends.items():
                by_holding = (weights * boards).sum(axis=1)
                tally.by_winners[winners] = by_holding.sum()
                if spot.broken_down:
                    tally.by_holding[rows, SHARERS[winners]] = by_holding
            by_category = np.einsum("ho,hoc->c", weights, against[..., _BY_CATEGORY])
            tally.by_strength[WEAKEST_STRENGTHS] = by_category  # Only the category is reported.
            yield tally, len(rows) / len(first)


@cache
def _table() -> Arrays:
    def build() -> Arrays:
        from pokerlab.calculator.matchup_counting import count_matchups  # Numba is slow to import.

        return {"counts": count_matchups()}

    return cached_arrays("matchups", "pokerlab.calculator.matchup_counting", build, announce=True)
