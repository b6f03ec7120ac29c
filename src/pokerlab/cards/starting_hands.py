"""The 169 starting hands that the 1,326 holdings fall into."""

import numpy as np

from pokerlab.cards.deck import DECK_SIZE, RANKS


def _name(card: int, other: int) -> str:
    low, high = sorted((card // 4, other // 4))
    suited = "" if low == high else "s" if card % 4 == other % 4 else "o"
    return RANKS[high] + RANKS[low] + suited


# The usual chart, row by row: aces first, suited hands above the diagonal.
_RANKS_DOWN = range(12, -1, -1)
EXAMPLE_HOLDINGS = np.array(
    [(4 * row, 4 * column + (column >= row)) for row in _RANKS_DOWN for column in _RANKS_DOWN],
    np.uint8,
)
STARTING_HANDS = tuple(_name(*holding) for holding in EXAMPLE_HOLDINGS.tolist())

_POSITION = {name: position for position, name in enumerate(STARTING_HANDS)}
STARTING_HAND_OF = np.array(
    [[_POSITION[_name(a, b)] for b in range(DECK_SIZE)] for a in range(DECK_SIZE)], np.uint8
)
"""The position in `STARTING_HANDS` of any two cards."""

HOLDINGS = np.transpose(np.triu_indices(DECK_SIZE, 1)).astype(np.uint8)
COMBINATIONS = np.bincount(STARTING_HAND_OF[HOLDINGS[:, 0], HOLDINGS[:, 1]])
"""How many holdings each starting hand has: 6, 4 or 12."""
