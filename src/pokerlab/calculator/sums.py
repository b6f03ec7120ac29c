"""Holdings and boards as kernels take them: the evaluator's two sums over their cards."""

from collections.abc import Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlab.calculator.spot import Seat
from pokerlab.cards.deck import BOARD_SIZE
from pokerlab.cards.evaluator import BIT, KEY, RANKS_OF_SUIT
from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.jit import kernel


class Sums(NamedTuple):
    keys: Integers
    bits: Integers


class Holdings(NamedTuple):
    """The holdings of some seats. `counts` is (seats,), and the sums are (seats, holdings)."""

    counts: Integers
    keys: Integers
    bits: Integers


class Runouts(NamedTuple):
    """Boards of five cards, with how many boards each stands for. Each array is (boards,)."""

    keys: Integers
    bits: Integers
    repeats: Integers


def sums_of(cards: ArrayLike) -> Sums:
    """Sums over the last axis of `cards`."""
    ids = np.asarray(cards, np.int64)
    return Sums(KEY[ids].sum(axis=-1), BIT[ids].sum(axis=-1))


def holdings_of(seats: Sequence[Seat]) -> Holdings:
    sums = [sums_of(seat.cards) for seat in seats]
    return Holdings(
        np.array([len(seat) for seat in seats], np.int64),
        side_by_side([keys for keys, _ in sums], np.int64),
        side_by_side([bits for _, bits in sums], np.int64),
    )


def side_by_side(rows: Sequence[NDArray[Any]], dtype: type) -> NDArray[Any]:
    """One row a seat, padded with zeros."""
    table: NDArray[Any] = np.zeros((len(rows), max(map(len, rows), default=0)), dtype)
    for padded, row in zip(table, rows, strict=True):
        padded[: len(row)] = row
    return table


def finished_boards(board: list[int], deck: list[int], symmetries: Integers) -> Runouts:
    """Every way to finish the board, up to suit isomorphism under `symmetries`."""
    to_come = BOARD_SIZE - len(board)
    boards = Runouts(*np.empty((3, comb(len(deck), to_come)), np.int64))
    known, suits = tuple(map(int, sums_of(board))), symmetries[:, :4].copy()
    kept = _list_boards(known, np.array(deck, np.int64), np.arange(to_come), suits, boards)
    return Runouts(*(each[:kept] for each in boards))


@kernel
def _list_boards(
    known: tuple[int, ...], deck: Integers, chosen: Integers, symmetries: Integers, boards: Runouts
) -> int:
    """Step `chosen` through the combinations of `deck`, and keep the least of each orbit.

    `known` are the two sums of the board so far, and `symmetries` (n, 4) rename the suits. An
    orbit's size is their number over the number that leave the board as it is.
    """
    kept = 0
    for _ in range(len(boards.keys)):
        key, bits = known
        for position in chosen:
            key += KEY[deck[position]]
            bits += BIT[deck[position]]

        unmoved, least = 0, True
        for symmetry in range(len(symmetries)):
            image = 0
            for suit in range(4):
                image |= (bits >> 13 * suit & RANKS_OF_SUIT) << 13 * symmetries[symmetry, suit]
            unmoved += image == bits
            if image < bits:
                least = False
                break
        if least:
            boards.keys[kept], boards.bits[kept] = key, bits
            boards.repeats[kept] = len(symmetries) // unmoved
            kept += 1

        for card in range(len(chosen)):
            chosen[card] += 1
            if card + 1 == len(chosen) or chosen[card] < chosen[card + 1]:
                break
            chosen[card] = card
    return kept
