"""The tree of all deals as one player sees it, and sums down and up that tree.

Preflop states are the 169 starting hands, and flop and turn states are those of `boards`. On the
river only the numbers of wins and ties are left to matter, so states that share them are one
*outcome*. Masses and values have a row for each state, and a column for each thing summed.

The 6.6 million turn states are never held at once: a pass takes a few turn boards at a time, from
their flops through to their rivers.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pokerlab.cards.deck import COMBINATIONS, HOLDINGS, STARTING_HAND_OF
from pokerlab.deals.boards import HELD, KIND, NEXT_STATE, PAIR, Moves, classify
from pokerlab.deals.rows import Rows, add_row, as_rows, padded, zero_rows
from pokerlab.deals.streets import Street
from pokerlab.runtime.arrays import Arrays, Floats, Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import map_threads

Visit = Callable[[Street, slice, Floats], Floats]
"""Given a street, a run of its states and their rows, returns the rows to go on with."""

_BOARDS_A_PART = {Street.FLOP: 32, Street.TURN: 64}
_NO_OUTCOMES = np.zeros(0, np.uint16)


class _Part(NamedTuple):
    """A run of boards, few enough for their rows to stay in the processor's cache."""

    boards: slice
    states: slice

    def zero_rows(self, columns: int) -> Floats:
        return zero_rows(self.states.stop - self.states.start, columns)


class Tree:
    """Finds the state of a deal, and sums over all deals: down to the river, or up from it.

    With several `threads`, the rivers of one part are summed while the next is visited. Sums keep
    their order, and `visit` is always called on the caller's thread.
    """

    def __init__(self, arrays: Arrays, threads: int = 1) -> None:
        self._arrays, self._threads = arrays, threads

    def size(self, street: Street) -> int:
        if street is Street.PREFLOP:
            return len(COMBINATIONS)
        if street is Street.RIVER:
            return len(self._arrays["river_wins"])
        return int(self._arrays[f"{street}_first_states"][-1])

    def states(self, street: Street, held: Integers, board: Integers) -> Integers:
        """The states of legal deals: `held` is (deals, 2), and `board` reaches `street`."""
        if street is Street.PREFLOP:
            return STARTING_HAND_OF[held[..., 0], held[..., 1]]
        signatures, places = classify(board[:, : street.board_size])
        found = _last_up_to(self._arrays[f"{street}_signatures"], signatures)
        pair = PAIR[KIND[places, held[..., 0]], KIND[places, held[..., 1]]]
        states = self._arrays[f"{street}_first_states"][found] + pair
        return self._arrays["river_outcomes"][states] if street is Street.RIVER else states

    def outcomes(self, holdings: Integers, rivers: Integers) -> Integers:
        """(rivers, holdings): as `states`, for every holding on every one of these boards."""
        signatures, places = classify(rivers)
        found = _last_up_to(self._arrays["river_signatures"], signatures)
        pairs = PAIR[KIND[:, holdings[:, 0]], KIND[:, holdings[:, 1]]]
        states = self._arrays["river_first_states"][found, None] + pairs[places]
        return self._arrays["river_outcomes"].take(states)

    def descend(self, visit: Visit, columns: Sequence[int]) -> Floats:
        """Push the number of deals down to the river, letting `visit` split it on each street.

        `visit` first gets one column, the holdings in each starting hand. On each street it returns
        `columns[street]` columns, which go on to each of `street.branches`. The river's are the
        result.
        """
        hands = visit(Street.PREFLOP, slice(None), COMBINATIONS[:, None].astype(np.float64))
        each_holding = as_rows(padded(hands / COMBINATIONS[:, None]))
        preflop, flop, turn = columns[:3]
        flops = zero_rows(self.size(Street.FLOP), flop)
        rivers = zero_rows(self.size(Street.RIVER), turn)

        for part in self._parts(Street.FLOP):
            arrived = part.zero_rows(preflop)
            _carry_openings(self._openings(part), each_holding, as_rows(arrived), down=True)
            flops[part.states, :flop] = visit(Street.FLOP, part.states, arrived[:, :preflop])

        def through_turns(part: _Part) -> tuple[_Part, Floats]:
            arrived = part.zero_rows(flop)
            self._carry_flops(part, flops, arrived, down=True)
            return part, padded(visit(Street.TURN, part.states, arrived[:, :flop]))

        def to_rivers(leaving: tuple[_Part, Floats]) -> None:
            self._carry_rivers(*leaving, rivers, down=True)

        turns = map(through_turns, self._parts(Street.TURN))
        list(map_threads(to_rivers, turns, self._threads, in_turn=True))
        return visit(Street.RIVER, slice(None), rivers[:, :turn])

    def ascend(self, values: Floats, visit: Visit, columns: Sequence[int]) -> Floats:
        """Sum `values` (river outcomes, columns) back up to the starting hands.

        On each earlier street `visit` gets the next street's values, summed over `street.branches`,
        and returns this street's, in `columns[street]` columns. The preflop values are the result.
        """
        _, flop, turn, river = columns
        rivers = zero_rows(len(values), river)
        rivers[:, :river] = values
        flops = zero_rows(self.size(Street.FLOP), turn)
        hands = zero_rows(self.size(Street.PREFLOP), flop)

        def from_rivers(part: _Part) -> tuple[_Part, Floats]:
            sums = part.zero_rows(river)
            self._carry_rivers(part, sums, rivers, down=False)
            return part, sums[:, :river]

        for part, sums in map_threads(from_rivers, self._parts(Street.TURN), self._threads):
            found = padded(visit(Street.TURN, part.states, sums))
            self._carry_flops(part, flops, found, down=False)

        for part in self._parts(Street.FLOP):
            found = padded(visit(Street.FLOP, part.states, flops[part.states, :turn]))
            _carry_openings(self._openings(part), as_rows(hands), as_rows(found), down=False)
        return visit(Street.PREFLOP, slice(None), hands[:, :flop] / COMBINATIONS[:, None])

    def sum_rivers(self, turn_states: Integers, values: Floats) -> Floats:
        """For a few turn states, the sum of one value by river outcome over their 46 rivers."""
        first_states = self._arrays["turn_first_states"]
        first_moves = self._arrays["first_to_river"]
        boards = _last_up_to(first_states, turn_states.astype(np.int64))
        spans = np.column_stack([turn_states, first_moves[boards], first_moves[boards + 1]])
        sums = np.empty(len(spans))
        _sum_rivers(self._arrays["to_river"], spans, self._arrays["river_outcomes"], values, sums)
        return sums

    def _parts(self, street: Street) -> Iterator[_Part]:
        first_states = self._arrays[f"{street}_first_states"].tolist()
        for first in range(0, len(first_states) - 1, _BOARDS_A_PART[street]):
            last = min(first + _BOARDS_A_PART[street], len(first_states) - 1)
            yield _Part(slice(first, last), slice(first_states[first], first_states[last]))

    def _openings(self, part: _Part) -> Moves:
        openings = self._arrays["openings"][part.boards].copy()
        openings["first_state"] -= part.states.start
        return openings

    def _carry_flops(self, part: _Part, flops: Floats, turns: Floats, *, down: bool) -> None:
        moves = self._moves("to_turn", part, counted_in_part="next_first_state")
        _carry(moves, as_rows(flops), as_rows(turns), _NO_OUTCOMES, down)

    def _carry_rivers(self, part: _Part, turns: Floats, rivers: Floats, *, down: bool) -> None:
        moves = self._moves("to_river", part, counted_in_part="first_state")
        _carry(moves, as_rows(turns), as_rows(rivers), self._arrays["river_outcomes"], down)

    def _moves(self, name: str, part: _Part, counted_in_part: str) -> Moves:
        first = self._arrays[f"first_{name}"]
        moves = self._arrays[name][first[part.boards.start] : first[part.boards.stop]].copy()
        moves[counted_in_part] -= part.states.start
        return moves


@kernel
def _carry(moves: Moves, shorter: Rows, longer: Rows, outcomes: Integers, down: bool) -> None:
    """A sparse matrix product: add rows along each edge of `moves`, times the cards that make it.

    `shorter` and `longer` are (states, columns), before and after the card. `down` adds the first
    to the second, and otherwise the reverse. `outcomes`, unless empty, maps river states to rows.
    """
    for move in moves:
        first, next_first = np.uint64(move["first_state"]), np.uint64(move["next_first_state"])
        held, next_state = HELD[move["kind"]], NEXT_STATE[move["new_places"]]
        unseen = np.int64(move["cards"])
        for state in range(np.uint64(move["states"])):
            cards = unseen - held[state]
            reached = next_first + next_state[state]
            if len(outcomes):
                reached = np.uint64(outcomes[reached])
            if down:
                add_row(longer, reached, cards, shorter, first + state)
            else:
                add_row(shorter, first + state, cards, longer, reached)


@kernel
def _carry_openings(openings: Moves, hands: Rows, flops: Rows, down: bool) -> None:
    """Like `_carry`, between `hands` (169, columns) and `flops` (flop states, columns)."""
    for flop in openings:
        kind = KIND[flop["places"]]
        for holding in range(len(HOLDINGS)):
            card, other = HOLDINGS[holding, 0], HOLDINGS[holding, 1]
            if (flop["cards"] >> card | flop["cards"] >> other) & np.uint64(1):
                continue
            hand = STARTING_HAND_OF[card, other]
            state = flop["first_state"] + PAIR[kind[card], kind[other]]
            if down:
                add_row(flops, state, flop["alike"], hands, hand)
            else:
                add_row(hands, hand, flop["alike"], flops, state)


@kernel
def _sum_rivers(
    moves: Moves, spans: Integers, outcomes: Integers, values: Floats, sums: Floats
) -> None:
    """Fill `sums` (states,) with the total of `values` (river outcomes,) below a few turn states.

    `spans` is (states, 3): a state, the first move from its board, and the first from the next.
    """
    for row in range(len(spans)):
        total = 0.0
        for position in range(spans[row, 1], spans[row, 2]):
            move = moves[position]
            state = np.uint64(spans[row, 0] - move["first_state"])
            reached = move["next_first_state"] + NEXT_STATE[move["new_places"], state]
            cards = np.int64(move["cards"]) - HELD[move["kind"], state]
            total += cards * values[outcomes[reached]]
        sums[row] = total


def _last_up_to(increasing: Integers, wanted: Integers) -> Integers:
    """For each of `wanted`, the position of the last entry that does not exceed it."""
    found = np.zeros(len(wanted), np.int64)
    _bisect(increasing, wanted, found)
    return found


@kernel
def _bisect(increasing: Integers, wanted: Integers, found: Integers) -> None:
    """Binary searches that step together and never branch: seven times as fast as NumPy's.

    `found` (wanted,) starts at 0. See Khuong and Morin, "Array layouts for comparison-based
    searching" (2017).
    """
    left = len(increasing)
    while left > 1:
        half = left // 2
        for row in range(len(wanted)):
            found[row] += half * (increasing[np.uint64(found[row] + half)] <= wanted[row])
        left -= half
