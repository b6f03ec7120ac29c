"""Exact equity in every state of the tree of deals, against one random opponent or against n.

Let X be the share of the 990 opposing holdings that a holding beats once the board is complete.
Equity is E[X] heads-up, and E[Xⁿ] against n opponents. Heads-up values are stored as whole counts,
so that a threshold such as 3/8 is hit exactly. E[Xⁿ] would take 33 MB for each n, so it is summed
from the river when it is first asked for.
"""

import os
from functools import cache
from math import prod
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlab.cards.evaluator import BIT, BY_RANKS, KEY, strength_in
from pokerlab.deals.boards import HIGH_KIND, LOW_KIND, PAIR, Boards, tree_arrays
from pokerlab.deals.streets import OPPOSING_HOLDINGS, Street, Ties
from pokerlab.deals.tree import Tree
from pokerlab.runtime.arrays import Arrays, Floats, Integers, cached_arrays
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import map_threads

THREADS = min(4, os.cpu_count() or 1)
States = Integers | slice
"""Some states of one street, by number."""
_BEFORE_THE_RIVER = (Street.TURN, Street.FLOP, Street.PREFLOP)
_RIVER_KINDS = 26  # A river has one live suit at most.
_RIVER_STATES = _RIVER_KINDS * (_RIVER_KINDS + 1) // 2
_TIE_BITS = 10
"""A state's score is its wins, shifted past its ties."""
_BOARDS_A_PART = 1024


class Tables:
    """Looks up equity in the arrays of `street_arrays`."""

    def __init__(self, arrays: Arrays, threads: int = 1) -> None:
        self._arrays = dict(arrays)
        self._summing = Lock()
        self.tree = Tree(arrays, threads)

    def win_and_tie(self, street: Street, states: States) -> tuple[Floats, Floats]:
        """The chances of beating and of tying one random holding."""
        wins, ties = self._counts(street, states)
        return wins / showdowns(street), ties / showdowns(street)

    def equity(self, street: Street, states: States, ties: Ties, opponents: int = 1) -> Floats:
        """E[Xⁿ] for n opponents. Before the flop a tie counts as half under either rule.

        For n > 1 it is rounded to single precision until the river.
        """
        if street is Street.PREFLOP:
            ties = "half"
        if opponents == 1:
            won, tied = self._counts(street, states)
            return (won + 0.5 * tied if ties == "half" else won) / showdowns(street)
        if street is Street.RIVER:
            return self.equity(street, states, ties) ** opponents
        if street is not Street.TURN:
            return self._moments(street, ties, opponents)[states].astype(np.float64)
        if isinstance(states, slice):
            states = np.arange(*states.indices(self.tree.size(street)))
        sums = self.tree.sum_rivers(states, self._moments(Street.RIVER, ties, opponents))
        return (sums / street.branches).astype(np.float32).astype(np.float64)

    def _counts(self, street: Street, states: States) -> tuple[Integers, Integers]:
        return self._arrays[f"{street}_wins"][states], self._arrays[f"{street}_ties"][states]

    def _moments(self, street: Street, ties: Ties, power: int) -> Floats:
        with self._summing:
            if f"{street}_{ties}_{power}" not in self._arrays:
                even = power - power % 2  # Two powers cost no more than one.
                self._arrays |= _sum_moments(self, ties, range(even, even + 2))
        return self._arrays[f"{street}_{ties}_{power}"]


@cache
def stored_arrays() -> Arrays:
    """The arrays of `street_arrays`, built once and kept in the user's cache folder."""
    return cached_arrays("streets", __name__, lambda: street_arrays(THREADS), announce=True)


@cache
def stored_tree() -> Tables:
    """One `Tables` for all calls of the library, so that they share its sums."""
    return Tables(stored_arrays(), THREADS)


def street_arrays(threads: int = 1, by_ranks: Integers = BY_RANKS) -> Arrays:
    """The tree of deals, with the showdowns won and tied below each of its states.

    `by_ranks` may give another order of hands, as `strength_in` takes it.
    """
    arrays, boards = tree_arrays()
    arrays |= _river_arrays(boards.pop(Street.RIVER), by_ranks, threads)
    tree = Tree(arrays, threads)
    holdable = {street: distinct.holdable() for street, distinct in boards.items()}
    for street in _BEFORE_THE_RIVER:
        whole = np.min_scalar_type(showdowns(street))
        arrays[f"{street}_wins"], arrays[f"{street}_ties"] = np.empty((2, tree.size(street)), whole)

    def keep(street: Street, states: slice, counts: Floats) -> Floats:
        possible = holdable[street][states] if street in holdable else True
        arrays[f"{street}_wins"][states] = counts[:, 0] * possible
        arrays[f"{street}_ties"][states] = counts[:, 1] * possible
        return counts

    counts = np.column_stack([arrays["river_wins"], arrays["river_ties"]])
    tree.ascend(counts, keep, columns=[2] * len(Street))
    return arrays


def _sum_moments(tables: Tables, ties: Ties, powers: range) -> Arrays:
    """E[Xⁿ] for each n in `powers`, on every street but the turn, which has too many states."""
    river = tables.equity(Street.RIVER, slice(None), ties)[:, None] ** powers
    kept: dict[Street, NDArray[Any]] = {
        street: np.empty((len(powers), tables.tree.size(street)), np.float32)
        for street in (Street.PREFLOP, Street.FLOP)
    }

    def keep(street: Street, states: slice, sums: Floats) -> Floats:
        means = sums / street.branches
        if street in kept:
            kept[street][:, states] = means.T
        return means

    tables.tree.ascend(river, keep, columns=[len(powers)] * len(Street))
    kept[Street.RIVER] = river.T.copy()
    return {
        f"{street}_{ties}_{power}": moments
        for street, by_power in kept.items()
        for power, moments in zip(powers, by_power, strict=True)
    }


def showdowns(street: Street) -> int:
    """How many boards and opposing holdings lie below a state."""
    return OPPOSING_HOLDINGS * prod(s.branches for s in _BEFORE_THE_RIVER if s >= street)


def _river_arrays(rivers: Boards, by_ranks: Integers, threads: int) -> Arrays:
    """The distinct outcomes, as `river_wins` and `river_ties`, and the outcome of each state."""
    firsts = range(0, len(rivers.cards), _BOARDS_A_PART)
    parts = list(map_threads(lambda first: _scores(rivers, by_ranks, first), firsts, threads))
    occurs = np.zeros(1 << 2 * _TIE_BITS, bool)
    for scores in parts:
        occurs[scores] = True
    outcome_of = (occurs.cumsum() - 1).astype(np.uint16)
    wins, ties = np.divmod(np.flatnonzero(occurs), 1 << _TIE_BITS)
    outcomes = np.concatenate([outcome_of[scores] for scores in parts])
    return {"river_outcomes": outcomes, "river_wins": wins, "river_ties": ties}


def _scores(rivers: Boards, by_ranks: Integers, first: int) -> Integers:
    """The wins and ties of every state on `_BOARDS_A_PART` boards, from board `first` on."""
    part = slice(first, first + _BOARDS_A_PART)
    unseen = rivers.unseen[part]
    strengths = _rank(by_ranks, rivers.cards[part], unseen, rivers.examples[part])
    scores = np.zeros(strengths.shape, np.uint32)
    _sweep(unseen, strengths, np.argsort(strengths, kind="stable"), scores)
    return scores[np.arange(_RIVER_STATES) < np.diff(rivers.first_states)[part, None]]


@kernel
def _rank(by_ranks: Integers, cards: Integers, unseen: Integers, examples: Integers) -> Integers:
    """Strengths (boards, states), from the fields of `Boards`. Impossible states have 0."""
    strengths = np.zeros((len(cards), _RIVER_STATES), np.uint16)
    for board in range(len(cards)):
        key = bits = np.int64(0)
        for position in range(5):
            key += KEY[cards[board, position]]
            bits += BIT[cards[board, position]]
        for a in range(_RIVER_KINDS):
            for b in range(a + 1):
                if unseen[board, a] and unseen[board, b] > (a == b):
                    # Two cards of one dead kind share an example, which can make no flush.
                    one, other = examples[board, a], examples[board, b]
                    sums = key + KEY[one] + KEY[other], bits | BIT[one] | BIT[other]
                    strengths[board, PAIR[a, b]] = strength_in(by_ranks, sums[0], sums[1])
    return strengths


@kernel
def _sweep(unseen: Integers, strengths: Integers, best_first: Integers, scores: Integers) -> None:
    """Count the opposing holdings that each state beats and ties, in one pass from the weakest up.

    Running totals of all holdings so far, and of those with each card, give the number that share
    no card with hers. See Johanson and others, "Accelerating best response calculation in large
    extensive games" (2011). `unseen` is (boards, kinds), and the other arrays (boards, states).
    """
    with_card = np.empty(_RIVER_KINDS, np.int64)  # holdings so far with one given card of a kind
    for board in range(len(strengths)):
        ranked, order = strengths[board], best_first[board]
        for kind in range(_RIVER_KINDS):
            with_card[kind] = 0
        holdings = np.int64(0)
        end = len(order)
        while end and ranked[order[end - 1]]:
            start = end - 1  # of a run of equally strong states
            while start and ranked[order[start - 1]] == ranked[order[start]]:
                start -= 1
            for place in range(start, end):
                a, b = HIGH_KIND[order[place]], LOW_KIND[order[place]]
                scores[board, order[place]] = holdings - with_card[a] - with_card[b]
            for place in range(start, end):
                a, b = HIGH_KIND[order[place]], LOW_KIND[order[place]]
                of_a, of_b = np.int64(unseen[board, a]), np.int64(unseen[board, b])
                if a == b:
                    holdings += of_a * (of_a - 1) // 2
                    with_card[a] += of_a - 1
                else:
                    holdings += of_a * of_b
                    with_card[a] += of_b
                    with_card[b] += of_a
            for place in range(start, end):
                a, b = HIGH_KIND[order[place]], LOW_KIND[order[place]]
                wins = np.int64(scores[board, order[place]])
                no_better = holdings - with_card[a] - with_card[b] + 1  # Hers was taken off twice.
                scores[board, order[place]] = wins << _TIE_BITS | no_better - wins
            end = start
