"""Counts the boards of every match-up of two holdings, without dealing any.

First pretend that there are no flushes. Then only ranks matter: 91 kinds of holding meet 6,175
kinds of board, each standing for as many boards as there are ways to give it suits. Then correct
for each suit in turn, since no board has three cards of two. On a board with three or more of the
*flush suit*, all that matters about a card is its rank and whether it is of that suit, which leaves
338 kinds of holding and 36,608 of board. The correction is the same for every suit.

So cards are described in two parts: the ranks of the flush suit, as 13 bits (`suited`), and the
ranks of the others, counted in the digits of a base-5 number as in `KEY` (`others`).
"""

from collections.abc import Iterable
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokerlab.cards.categories import CATEGORIES, WORST_STRENGTH, category_of
from pokerlab.cards.deck import DECK_SIZE, EXAMPLE_HOLDINGS, HOLDINGS, RANKS, SUITS
from pokerlab.cards.evaluator import KEY, RANKS_OF_KEY, rank_multisets, strength
from pokerlab.runtime.arrays import Flags, Integers
from pokerlab.runtime.jit import kernel

_Int = Integers
_Strengths = NDArray[np.int16]
"""(kinds of holding, `others` of the board, `suited` of the board)"""
_RANKS = np.arange(len(RANKS))
_CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)], np.int16)
# A holding that cannot go with a board has no category, and neither beats nor is beaten.
_NEVER_BEATEN, _NEVER_BEATS = 0, WORST_STRENGTH + 1
_HAS_CATEGORY = np.eye(len(CATEGORIES), dtype=np.float32)[category_of(range(WORST_STRENGTH + 1))]
_HAS_CATEGORY[_NEVER_BEATEN] = 0


def count_matchups() -> NDArray[np.int32]:
    """The table that `matchups.py` describes: `EXAMPLE_HOLDINGS` against `HOLDINGS`."""
    kinds, kind_of = _kinds(None)
    boards = _Boards(kinds, suited_cards=0, other_suits=len(SUITS))
    plain = boards.strengths(flushes=False)
    parts = [(kind_of, boards.wins(plain), boards.categories(plain, range(len(kinds))))]

    kinds, _ = _kinds(0)
    more_wins = np.zeros((len(kinds), len(kinds)), np.int64)
    more_categories = np.zeros((*more_wins.shape, len(CATEGORIES)), np.int64)
    for suited_cards in (3, 4, 5):
        boards = _Boards(kinds, suited_cards, other_suits=len(SUITS) - 1)
        true, plain = boards.strengths(flushes=True), boards.strengths(flushes=False)
        changed = np.flatnonzero((true != plain).any(axis=(1, 2)))
        more_wins += boards.wins(true) - boards.wins(plain)
        more_categories += boards.categories(true, changed) - boards.categories(plain, changed)
    parts += [(_kinds(suit)[1], more_wins, more_categories) for suit in range(len(SUITS))]

    rows = (np.sort(EXAMPLE_HOLDINGS)[:, None] == HOLDINGS).all(axis=2).argmax(axis=1)
    apart = (HOLDINGS[rows, None, :, None] != HOLDINGS[:, None, :]).all(axis=(2, 3))
    wins = apart * sum(won[kind[rows]][:, kind] for kind, won, _ in parts)
    losses = apart * sum(won.T[kind[rows]][:, kind] for kind, won, _ in parts)
    categories = apart[..., None] * sum(made[kind[rows]][:, kind] for kind, _, made in parts)
    ties = categories.sum(axis=-1) - wins - losses
    return np.dstack([wins, ties, categories]).astype(np.int32)


def _kinds(flush_suit: int | None) -> tuple[_Int, _Int]:
    """The kinds of holding, as rows of `suited` and `others`, and that of each of `HOLDINGS`."""
    ranks, suits = np.divmod(HOLDINGS.astype(np.int64), len(SUITS))
    suited = (suits == flush_suit) << ranks
    others = (suits != flush_suit) * 5**ranks
    return np.unique(np.stack([suited, others], 1).sum(axis=2), axis=0, return_inverse=True)


class _Boards:
    """The boards with so many cards of the flush suit: each `others` with each `suited`."""

    def __init__(self, kinds: _Int, suited_cards: int, other_suits: int) -> None:
        self._kinds, self._other_suits = kinds, other_suits
        suited_ranks = combinations(range(len(RANKS)), suited_cards)
        self._suited = np.array([sum(1 << rank for rank in ranks) for ranks in suited_ranks])
        self._others = np.array([key for key, _ in rank_multisets(5 - suited_cards)])
        held, held_by = np.unique(kinds[:, None, 1] + kinds[:, 1], return_inverse=True)
        self._ways, self._held_by = self._ways_beside(held), held_by.reshape(len(kinds), -1)

    def strengths(self, flushes: bool) -> _Strengths:
        suited, others = self._kinds.T
        others_fit, suited_fit = self._ways_beside(others) > 0, suited[:, None] & self._suited == 0
        keys = _key_of(suited) + others
        board_keys = self._others[:, None] + _key_of(self._suited)
        if not flushes:
            keys, board_keys = keys & RANKS_OF_KEY, board_keys & RANKS_OF_KEY
        fits = others_fit[:, :, None] & suited_fit[:, None, :]
        return _rank(keys, board_keys, suited[:, None] | self._suited, fits)

    def wins(self, strengths: _Strengths) -> _Int:
        """(kinds, kinds): the boards on which the one beats the other."""
        hers = np.where(strengths == _NEVER_BEATEN, np.int16(_NEVER_BEATS), strengths)
        return _count_wins(hers, strengths, self._ways, self._held_by)

    def categories(self, strengths: _Strengths, kinds: Iterable[int]) -> _Int:
        """(kinds, kinds, categories): what the one makes, beside the other. Only for `kinds`."""
        their_suited, suited_of = np.unique(self._kinds[:, 0], return_inverse=True)
        free = (their_suited[:, None] & self._suited == 0).astype(np.float32)
        counts = np.zeros((*self._held_by.shape, len(CATEGORIES)), np.int64)
        for kind in kinds:
            # Single precision is exact here: no count reaches 2 ** 24.
            made = _HAS_CATEGORY.take(strengths[kind].T, axis=0)
            by_others = (free @ made.reshape(len(made), -1)).reshape(len(free), *made.shape[1:])
            ways = self._ways[self._held_by[kind], None].astype(np.float32)
            counts[kind] = (ways @ by_others[suited_of])[:, 0]
        return counts

    def _ways_beside(self, held: _Int) -> NDArray[np.int16]:
        """(held, `others` of the board): the ways to give those suits, if the `held` are gone."""
        ways = np.ones((len(held), len(self._others)), np.int16)
        for digit in 5**_RANKS:
            left = np.maximum(self._other_suits - held // digit % 5, 0)
            ways *= _CHOOSE[:, self._others // digit % 5][left]
        return ways


def _key_of(suited: _Int) -> _Int:
    """The sum of `KEY`, taking clubs for the flush suit. Their sum of `BIT` is `suited` itself."""
    return (suited[:, None] >> _RANKS & 1) @ KEY[: DECK_SIZE : len(SUITS)]


@kernel
def _rank(keys: _Int, board_keys: _Int, bits: _Int, fits: Flags) -> _Strengths:
    """`keys` is (kinds,), `board_keys` (others, suited) and `bits` (kinds, suited)."""
    strengths = np.full(fits.shape, _NEVER_BEATEN, np.int16)
    for kind in range(fits.shape[0]):
        for others in range(fits.shape[1]):
            for suited in range(fits.shape[2]):
                if fits[kind, others, suited]:
                    key = keys[kind] + board_keys[others, suited]
                    strengths[kind, others, suited] = strength(key, bits[kind, suited])
    return strengths


@kernel
def _count_wins(
    hers: _Strengths, theirs: _Strengths, ways: NDArray[np.int16], held_by: _Int
) -> _Int:
    """`ways[held_by[one, other], others]` boards stand behind each comparison."""
    wins = np.zeros(held_by.shape, np.int64)
    for other in range(len(theirs)):
        for one in range(len(hers)):
            for others in range(hers.shape[1]):
                count = np.int16(0)  # So narrow, sixteen are compared in one instruction.
                for suited in range(hers.shape[2]):
                    beats = hers[one, others, suited] < theirs[other, others, suited]
                    count = np.int16(count + beats)
                wins[one, other] += count * ways[held_by[one, other], others]
    return wins
