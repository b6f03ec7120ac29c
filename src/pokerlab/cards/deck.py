"""Cards, the 1,326 holdings of two, the 169 starting hands, and suit isomorphism, as numbers.

A card's id is as in phevaluator: 4 × rank + suit, from 2c = 0 to As = 51.
"""

from itertools import permutations

import numpy as np

from pokerlab.runtime.arrays import Integers

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK_SIZE, BOARD_SIZE, MAX_PLAYERS = 52, 5, 10


def card_name(card: int) -> str:
    return RANKS[card // 4] + SUITS[card % 4]


def positions(holdings: Integers) -> Integers:
    """(52, 52): where two cards, in either order, stand among `holdings` (n, 2)."""
    table, (one, other) = np.zeros((DECK_SIZE, DECK_SIZE), np.int64), holdings.T
    table[one, other] = table[other, one] = np.arange(len(holdings))
    return table


def renamed_positions(holdings: Integers, renamings: Integers) -> Integers:
    """(renamings, n): the position of each holding's image, which must be among `holdings`."""
    return positions(holdings)[renamings[:, holdings[:, 0]], renamings[:, holdings[:, 1]]]


def _hand_name(card: int, other: int) -> str:
    low, high = sorted((card // 4, other // 4))
    suited = "" if low == high else "s" if card % 4 == other % 4 else "o"
    return RANKS[high] + RANKS[low] + suited


# The usual chart, row by row: aces first, suited hands above the diagonal.
_RANKS_DOWN = range(12, -1, -1)
_CHART = [(4 * row, 4 * column + (column >= row)) for row in _RANKS_DOWN for column in _RANKS_DOWN]
EXAMPLE_HOLDINGS = np.array(_CHART, np.uint8)
STARTING_HANDS = tuple(_hand_name(*holding) for holding in _CHART)

_PLACE = {name: place for place, name in enumerate(STARTING_HANDS)}
STARTING_HAND_OF = np.array(
    [[_PLACE[_hand_name(a, b)] for b in range(DECK_SIZE)] for a in range(DECK_SIZE)], np.uint8
)
"""The position in `STARTING_HANDS` of any two cards."""

HOLDINGS = np.transpose(np.triu_indices(DECK_SIZE, 1)).astype(np.uint8)
HAND_OF_HOLDING = STARTING_HAND_OF[*HOLDINGS.T]
COMBINATIONS = np.bincount(HAND_OF_HOLDING)
"""How many holdings each starting hand has: 6, 4 or 12."""

RENAMINGS = np.arange(DECK_SIZE) // 4 * 4 + np.tile([*permutations(range(4))], len(RANKS))
"""(24, 52): what each card becomes, under each permutation of the suits."""
