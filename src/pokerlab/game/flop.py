"""One flop, with every holding, turn and river that can follow it.

A player's bets tell of her range, and that depends on the order of the cards, so the merged states
of `deals` do not serve here. The 49 cards that the flop leaves are numbered from 0, and `PAIRS` of
them are both the holdings and the *run-outs*: the last two cards, in either order.

Arrays are (histories, turns, holdings), with a single turn on the flop.
"""

from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from pokerlab.cards.deck import DECK_SIZE, RENAMINGS, STARTING_HAND_OF, card_name, renamed_positions
from pokerlab.cards.evaluator import BIT, KEY, strength
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.runtime.arrays import Floats, Integers, Singles
from pokerlab.runtime.jit import kernel

CARDS, ON_A_RIVER = DECK_SIZE - 3, 1081
PAIRS = np.array(list(combinations(range(CARDS), 2)), np.uint8)
DEALS = len(PAIRS) * ON_A_RIVER
"""Ways to give both players a holding."""
_HOLDS = (PAIRS[:, :, None] == np.arange(CARDS)).any(axis=1)
POSSIBLE = {Street.FLOP: np.ones((1, len(PAIRS)), bool), Street.TURN: ~_HOLDS.T.copy()}


class Ranking(NamedTuple):
    """The holdings of each run-out from the weakest up, in *tiers* of equal strength."""

    holdings: Integers
    """By *place*. One run-out follows another."""
    first_places: Integers
    """Where each tier begins, and where the last ends."""
    first_tiers: Integers
    """Where each run-out begins, and where the last ends."""

    def of(self, kept: Any) -> "Ranking":
        """Only the holdings that are `kept`, in the same tiers."""
        places = np.flatnonzero(kept[self.holdings])
        first_places = np.searchsorted(places, self.first_places).astype(np.uint32)
        return Ranking(self.holdings[places], first_places, self.first_tiers)


class Flop:
    """A flop's holdings and run-outs. Of run-outs that are suit-isomorphic, one stands for all.

    `weights` (52, 52) is a range. Suits that it treats differently are not merged.
    """

    def __init__(self, cards: Integers, tables: Tables, weights: Floats | None = None) -> None:
        self.cards, self._tree = cards, tables.tree
        self._left = np.setdiff1d(np.arange(DECK_SIZE), cards).astype(np.uint8)
        self.held = self._left[PAIRS]
        self.hands = STARTING_HAND_OF[*self.held.T]
        self._states = self._tree.states(Street.FLOP, self.held, np.tile(cards, (len(PAIRS), 1)))
        self.equity = tables.equity(Street.FLOP, self._states, "half")

        renamings = RENAMINGS[np.isin(RENAMINGS[:, cards], cards).all(axis=1)]
        turns = np.searchsorted(self._left, renamings[:, self._left])
        pairs = renamed_positions(PAIRS, turns)
        if weights is not None:
            kept = (weights[*self.held.T][pairs] == weights[*self.held.T]).all(axis=1)
            turns, pairs = turns[kept], pairs[kept]
        distinct, self.alike = np.unique(pairs.min(axis=0), return_counts=True)
        self.runouts = PAIRS[distinct]
        on_turns = (turns[:, :, None] * len(PAIRS) + pairs[:, None]).reshape(len(pairs), -1)
        # Equal spots list their class in one order, so that rounding cannot set them apart.
        self._classes = {
            Street.FLOP: pairs[:, pairs.min(axis=0)],
            Street.TURN: on_turns[:, on_turns.min(axis=0)],
        }

        self._boards = self._boards_with(self.runouts)
        strengths = np.zeros((len(distinct), len(PAIRS)), np.uint16)
        _rank(self._boards, self.held, strengths)
        self.ranking = _ranking(strengths)

    def averaged_over_suits(self, street: Street, values: Singles) -> Singles:
        """Average `values` over isomorphic spots, to make up for the run-outs that were merged."""
        first, *others = self._classes[street]
        if not others:
            return values
        flat = values.reshape(-1, len(first))
        total = sum((flat.take(each, axis=1) for each in others), flat.take(first, axis=1))
        return total.reshape(values.shape) / (1 + len(others))

    @cached_property
    def states(self) -> dict[Street, Integers]:
        """States in the tree of deals: of the `POSSIBLE` holdings, and on the river by place."""
        turn, holding = np.nonzero(POSSIBLE[Street.TURN])
        turns = self._boards_with(turn[:, None])
        outcomes = self._tree.outcomes(self.held, self._boards)
        ranked = self.ranking.holdings.reshape(-1, ON_A_RIVER)
        return {
            Street.FLOP: self._states,
            Street.TURN: self._tree.states(Street.TURN, self.held[holding], turns),
            Street.RIVER: np.take_along_axis(outcomes, ranked, axis=1).astype(np.uint32).ravel(),
        }

    def _boards_with(self, more: Integers) -> Integers:
        return np.column_stack([np.tile(self.cards, (len(more), 1)), self._left[more]])


def flop_name(cards: Integers) -> str:
    """A name such as `Ks9h4d`, the same for all suit-isomorphic flops."""
    return "".join(map(card_name, max(np.sort(RENAMINGS[:, cards])[:, ::-1].tolist())))


def facing(reach: Any, holds: Any = _HOLDS) -> Any:
    """For each holding, the total `reach` of the opposing holdings that share no card with it.

    `holds` (holdings, cards) marks the two cards of each.
    """
    holds, rows = holds.astype(reach.dtype), reach.reshape(-1, len(holds))
    by_card = rows @ holds  # Its sum counts each holding twice, and each holding has two cards.
    others = (by_card.sum(axis=1, keepdims=True) / 4 - by_card) @ holds.T
    return others.reshape(reach.shape) + reach


def _ranking(strengths: Integers) -> Ranking:
    # The weaker a hand, the greater its strength, so the impossible ones come last.
    order = np.argsort(~strengths, kind="stable")[:, :ON_A_RIVER]
    ranked = np.take_along_axis(strengths, order, axis=1)
    first_places = np.append(np.flatnonzero(np.diff(ranked, prepend=0)), ranked.size)
    first_tiers = np.searchsorted(first_places, ON_A_RIVER * np.arange(len(ranked) + 1))
    holdings = order.astype(np.uint16).ravel()
    return Ranking(holdings, first_places.astype(np.uint32), first_tiers.astype(np.uint32))


@kernel
def _rank(boards: Integers, holdings: Integers, strengths: Integers) -> None:
    """Fill `strengths` (boards, holdings). A holding that has a card of the board keeps 0."""
    for board in range(np.uint64(len(boards))):
        key = bits = 0
        for position in range(5):
            key += KEY[boards[board, position]]
            bits += BIT[boards[board, position]]
        for holding in range(len(holdings)):
            a, b = holdings[holding, 0], holdings[holding, 1]
            if not bits & (BIT[a] | BIT[b]):
                strengths[board, holding] = strength(key + KEY[a] + KEY[b], bits + BIT[a] + BIT[b])
