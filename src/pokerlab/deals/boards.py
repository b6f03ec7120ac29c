"""Suit isomorphism: boards and holdings that differ only in suits that cannot matter are merged.

A suit is *live* while a flush in it is possible. The live suits of a board have *places* 1 to 3,
in the order of the ranks that they show, and all dead suits share place 0. A card's *kind* is its
rank and its suit's place, and a player's *state* is the board and the kinds of her two cards. That
leaves 1,755 flops, 16,432 turns and 42,783 rivers, with 91 to 1,378 states on each.

A *move* deals one kind of card onto one board. It takes all of that board's states to states of
one longer board, each by as many cards as are left of that kind. There are 240 million such edges,
so they are never stored: two small tables give them from the move.

Compare Waugh, "A fast and optimal hand isomorphism algorithm" (2013), which keeps dead suits apart.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlab.cards.deck import DECK_SIZE
from pokerlab.cards.evaluator import BIT, KEY, RANKS_OF_KEY, RANKS_OF_SUIT
from pokerlab.deals.streets import Street
from pokerlab.runtime.arrays import Arrays, Integers
from pokerlab.runtime.jit import kernel

KINDS = 52
PLACE_BITS = 2
"""A board's `places` is a byte with this many bits for each suit, clubs lowest."""

_CARDS, _EVERY_PLACES = np.arange(DECK_SIZE), np.arange(256)[:, None]
KIND = (_CARDS // 4 + 13 * (_EVERY_PLACES >> PLACE_BITS * (_CARDS % 4) & 3)).astype(np.uint8)
"""`KIND[places, card]` is rank + 13 × place."""

HIGH_KIND, LOW_KIND = np.array(np.tril_indices(KINDS), np.uint8)
"""The two kinds of each state of a board."""
PAIR = np.zeros((KINDS, KINDS), np.uint16)
"""`PAIR[kind, other_kind]` is the state on a board. Fewer places need only the first numbers."""
PAIR[HIGH_KIND, LOW_KIND] = PAIR[LOW_KIND, HIGH_KIND] = range(len(HIGH_KIND))

# A signature's fields: 32 bits for the board's ranks, then 13 each for those in places 1 and 2.
# A suit in place 3 has the one rank that is left.
_FIRST_PLACE_SHIFT, _RANK_BITS, _PLACES_SIGNED = 32, 13, 2
_CARDS_IN = np.bitwise_count(np.arange(RANKS_OF_SUIT + 1))

Moves = NDArray[np.void]
_MOVE = np.dtype(
    [
        ("first_state", np.uint32),  # of the board before the card
        ("next_first_state", np.uint32),  # of the board after it
        ("states", np.uint16),  # on the board before the card
        ("kind", np.uint8),  # that is dealt
        ("cards", np.uint8),  # of that kind, not on the board
        ("new_places", np.uint8),  # what places 1 to 3 become, in `PLACE_BITS` each
    ]
)
_OPENING = np.dtype(
    [
        ("first_state", np.uint32),
        ("alike", np.uint8),  # real flops that this one stands for
        ("places", np.uint8),
        ("cards", np.uint64),  # a bit for each card id
    ]
)
"""The move from no board to a flop."""

_KINDS = np.arange(KINDS)
HELD = (_KINDS[:, None] == HIGH_KIND).astype(np.uint8) + (_KINDS[:, None] == LOW_KIND)
"""`HELD[kind, state]`: how many cards of a kind she holds."""
# A kind is renamed as a card is whose suit is the kind's old place.
_NEXT_KIND = KIND[:: 1 << PLACE_BITS, 4 * (_KINDS % 13) + _KINDS // 13]
NEXT_STATE = np.ascontiguousarray(PAIR[_NEXT_KIND[:, HIGH_KIND], _NEXT_KIND[:, LOW_KIND]])
"""`NEXT_STATE[new_places, state]`: her state on the longer board."""


class Boards(NamedTuple):
    """The distinct boards of one street."""

    signatures: Integers
    """(boards,), sorted."""
    cards: Integers
    """(boards, 3 to 5): one real board of each."""
    places: Integers
    """(boards,): the places of that board's suits."""
    first_states: Integers
    """(boards + 1,): where each board's states begin, and after the last, how many there are."""
    unseen: Integers
    """(boards, kinds): how many cards of a kind are not on the board."""
    examples: Integers
    """(boards, kinds): one such card."""

    def holdable(self) -> Integers:
        """(states,): whether the deck has the two cards. All values of other states are 0."""
        unseen = self.unseen[:, HIGH_KIND], self.unseen[:, LOW_KIND]
        numbered = np.arange(len(HIGH_KIND)) < np.diff(self.first_states)[:, None]
        return ((unseen[0] > 0) & (unseen[1] > (HIGH_KIND == LOW_KIND)))[numbered]


def all_flops() -> Integers:
    return np.array(list(combinations(range(DECK_SIZE), 3)), np.uint8)


def tree_arrays() -> tuple[Arrays, dict[Street, Boards]]:
    """The arrays that `Tree` needs, less the river's outcomes; and each street's boards."""
    flops, openings = _deal_flops()
    turns, to_turn = _deal_one_more(flops)
    rivers, to_river = _deal_one_more(turns)
    to_turn = to_turn[np.argsort(to_turn["next_first_state"], kind="stable")]
    arrays = {
        "openings": openings,
        "to_turn": to_turn,
        "to_river": to_river,
        # Where each turn board's moves begin.
        "first_to_turn": np.searchsorted(to_turn["next_first_state"], turns.first_states),
        "first_to_river": np.searchsorted(to_river["first_state"], turns.first_states),
    }
    boards = {Street.FLOP: flops, Street.TURN: turns, Street.RIVER: rivers}
    for street, distinct in boards.items():
        arrays[f"{street}_signatures"] = distinct.signatures
        arrays[f"{street}_first_states"] = distinct.first_states
    return arrays, boards


def _deal_flops() -> tuple[Boards, Moves]:
    flops, positions, _ = _distinct_boards(all_flops())
    openings = np.empty(len(flops.cards), _OPENING)
    openings["first_state"], openings["places"] = flops.first_states[:-1], flops.places
    openings["alike"] = np.bincount(positions)
    openings["cards"] = (1 << flops.cards.astype(np.int64)).sum(axis=1)
    return flops, openings


def _deal_one_more(boards: Boards) -> tuple[Boards, Moves]:
    """The next street's boards, and the moves that lead to them, by board and kind."""
    board, kind = np.nonzero(boards.unseen)
    longer = np.column_stack([boards.cards[board], boards.examples[board, kind]])
    following, reached, places = _distinct_boards(longer)

    moves = np.empty(len(board), _MOVE)
    moves["first_state"] = boards.first_states[board]
    moves["next_first_state"] = following.first_states[reached]
    moves["states"] = np.diff(boards.first_states)[board]
    moves["kind"], moves["cards"] = kind, boards.unseen[board, kind]
    shifts = np.arange(0, 4 * PLACE_BITS, PLACE_BITS, dtype=np.uint8)[:, None]
    old, new = boards.places[board] >> shifts & 3, places >> shifts & 3  # by suit and move
    moves["new_places"] = (new << PLACE_BITS * old).sum(axis=0) >> PLACE_BITS  # Dead stays dead.
    return following, moves


def _distinct_boards(cards: Integers) -> tuple[Boards, Integers, Integers]:
    """Merge isomorphic boards. Also gives each original board its position there, and places."""
    signatures, places = classify(cards)
    signatures, chosen, positions = np.unique(signatures, return_index=True, return_inverse=True)
    cards, kinds = cards[chosen], KIND[places[chosen]]

    unseen, examples = np.zeros((2, len(cards), KINDS), np.uint8)
    for card in range(DECK_SIZE):
        rows = np.flatnonzero((cards != card).all(axis=1))
        unseen[rows, kinds[rows, card]] += 1
        examples[rows, kinds[rows, card]] = card
    last_kind = kinds.max(axis=1)
    first_states = np.append(0, (PAIR[last_kind, last_kind].astype(np.int64) + 1).cumsum())
    boards = Boards(signatures, cards, places[chosen], first_states, unseen, examples)
    return boards, positions, places


def classify(cards: Integers) -> tuple[Integers, Integers]:
    """For each board of `cards`, a signature that only isomorphic boards share, and its places."""
    signatures, places = np.zeros(len(cards), np.int64), np.zeros(len(cards), np.uint8)
    _classify(np.ascontiguousarray(cards), signatures, places)
    return signatures, places


@kernel
def _classify(cards: Integers, signatures: Integers, places: Integers) -> None:
    """Fill `signatures` and `places` (boards,) from `cards` (boards, 3 to 5).

    A signature is the board's ranks, then the ranks of each live suit in the order of their places.
    """
    fewest_live = cards.shape[1] - 2
    for row in range(len(cards)):
        key = bits = 0
        for position in range(cards.shape[1]):
            key += KEY[cards[row, position]]
            bits += BIT[cards[row, position]]
        signatures[row] = key & RANKS_OF_KEY
        for suit in range(4):
            ranks = bits >> _RANK_BITS * suit & RANKS_OF_SUIT
            if _CARDS_IN[ranks] < fewest_live:
                continue
            ahead = 0  # live suits that show higher ranks; the suit itself breaks a tie
            for other in range(4):
                theirs = bits >> _RANK_BITS * other & RANKS_OF_SUIT
                is_live = _CARDS_IN[theirs] >= fewest_live
                ahead += is_live & (4 * theirs + other > 4 * ranks + suit)
            places[row] |= ahead + 1 << PLACE_BITS * suit
            if ahead < _PLACES_SIGNED:
                signatures[row] |= ranks << _FIRST_PLACE_SHIFT + _RANK_BITS * ahead
