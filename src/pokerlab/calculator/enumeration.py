"""Exact equity: every legal deal on every board, cut into short pieces of work.

The last seat is not dealt: one pass over its holdings counts those that lose, tie and win. If the
last two seats are both random, neither is dealt. By inclusion and exclusion, among m holdings, of
which d(c) have card c, C(m, 2) − Σ C(d(c), 2) pairs share no card. These one or two seats are
called the field.
"""

from collections.abc import Iterator, Sequence
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np

from pokerlab.calculator.results import LOST, SHARERS, SHARES, Piece, Tally, empty_tally
from pokerlab.calculator.spot import Seat, Spot
from pokerlab.calculator.sums import Holdings, Runouts, finished_boards, holdings_of, sums_of
from pokerlab.cards.categories import WORST_STRENGTH
from pokerlab.cards.deck import BOARD_SIZE, DECK_SIZE, renamed_positions
from pokerlab.cards.evaluator import BIT, strength
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import Integer, kernel
from pokerlab.runtime.sampling import map_threads, stream

# Rough costs on one core, in seconds. They are constants, not timings, so that the same question
# is answered by the same method on every machine.
_PER_BOARD, _PER_RANKING, _PER_DEAL, _PER_LISTING = 25e-9, 3e-9, 20e-9, 50e-9
_PER_HOLDING_OF_FIELD = {1: 2e-9, 2: 8e-9}
_PER_PIECE = 0.05
_CANDIDATES_A_BATCH = 20_000
_DEALS_TO_ESTIMATE_FROM = 500
# Two strengths that no hand has: the best of no dealt seats, and one that loses to everything.
_NOBODY, _LOSING = WORST_STRENGTH + 1, WORST_STRENGTH + 2
_ANY_CARD = DECK_SIZE


class _Field(NamedTuple):
    """The holdings of the one or two seats that are not dealt."""

    cards: Integers
    """(holdings, 2)"""
    bits: Integers
    weights: Floats
    pairs: int
    """How many pairs of holdings a field of two can have; 0 for a field of one."""


class _Deals(NamedTuple):
    """Ways to give the dealt seats a holding each, with no card twice."""

    choices: Integers
    """(deals, dealt seats): the position of each seat's holding."""
    bits: Integers
    """(deals,): all the cards dealt."""
    weights: Floats


_NO_DEAL = _Deals(np.zeros((1, 0), np.int64), np.zeros(1, np.int64), np.ones(1))
"""The one way to deal to no seats."""


class Enumeration:
    """The exact tally of a spot, and beforehand an estimate of its size."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._field_seats = 2 if spot.seats[-2].random else 1
        self._dealt, self._field = spot.seats[: -self._field_seats], spot.seats[-1]
        self._symmetries = spot.symmetries()
        self._deals, listed = _estimate_deals(self._dealt)

        boards = comb(len(spot.deck), spot.to_come)
        self.seconds = listed * _PER_LISTING + boards * _PER_BOARD
        self.seconds += boards / len(self._symmetries) * self._seconds_a_board(self._deals)

    @property
    def showdowns(self) -> float:
        """About how many ways there are to give out the holdings and finish the board."""
        spot = self._spot
        left = len(spot.deck) - 2 * sum(len(seat) > 1 for seat in self._dealt)
        field = [min(len(self._field), comb(left - 2 * n, 2)) for n in range(self._field_seats)]
        left -= 2 * sum(ways > 1 for ways in field)
        return self._deals * prod(field) * comb(max(left, spot.to_come), spot.to_come)

    def pieces(self, threads: int) -> Iterator[Piece]:
        spot, holdings = self._spot, holdings_of([*self._dealt, self._field])
        boards = finished_boards(spot.board, spot.deck, self._symmetries)
        cards = self._field.cards
        field = _Field(cards, sums_of(cards).bits, self._field.weights, self._field_pairs())

        def cut() -> Iterator[tuple[_Deals, Runouts]]:
            for deals in _all_deals(_NO_DEAL, self._dealt):
                step = max(1, int(_PER_PIECE / self._seconds_a_board(len(deals.bits))))
                for start in range(0, len(boards.bits), step):
                    yield deals, _some(boards, slice(start, start + step))

        def work(part: tuple[_Deals, Runouts]) -> Piece:
            (deals, some), tally = part, empty_tally(spot)
            _tally_showdowns(holdings, field, deals, some, spot.first_seat, tally)
            share = len(deals.bits) / max(self._deals, 1) * len(some.bits) / len(boards.bits)
            return self._spread_over_suits(tally), share

        return map_threads(work, cut(), threads)

    def _spread_over_suits(self, tally: Tally) -> Tally:
        """Where one board stood for those isomorphic to it, share its breakdown among them."""
        if not self._spot.broken_down:
            return tally
        images = renamed_positions(self._spot.seats[0].cards, self._symmetries)
        return tally._replace(
            by_holding=tally.by_holding[images].mean(axis=0),
            by_card=tally.by_card[self._symmetries].mean(axis=0),
        )

    def _field_pairs(self) -> int:
        left = DECK_SIZE - len(self._spot.dead) - BOARD_SIZE - 2 * len(self._dealt)
        return comb(left, 2) * comb(left - 2, 2) // 2 if self._field_seats == 2 else 0

    def _seconds_a_board(self, deals: float) -> float:
        rankings = sum(map(len, self._dealt)) + len(self._field)
        a_deal = _PER_DEAL + len(self._field) * _PER_HOLDING_OF_FIELD[self._field_seats]
        return rankings * _PER_RANKING + deals * a_deal


def _some(arrays: Any, rows: slice | Integers) -> Any:
    """The same rows of each array in a named tuple."""
    return arrays._make(array[rows] for array in arrays)


def _with_seat(deals: _Deals, seat: Seat) -> _Deals:
    bits = sums_of(seat.cards).bits
    deal, choice = np.nonzero(deals.bits[:, None] & bits == 0)
    return _Deals(
        np.ascontiguousarray(np.column_stack([deals.choices[deal], choice])),
        deals.bits[deal] | bits[choice],
        deals.weights[deal] * seat.weights[choice],
    )


def _all_deals(begun: _Deals, seats: Sequence[Seat]) -> Iterator[_Deals]:
    """Every way to extend `begun` to `seats`, in batches so that memory stays flat."""
    if not seats:
        if len(begun.bits):
            yield begun
        return
    step = _CANDIDATES_A_BATCH // len(seats[0])
    for start in range(0, len(begun.bits), step):
        batch = _some(begun, slice(start, start + step))
        yield from _all_deals(_with_seat(batch, seats[0]), seats[1:])


def _estimate_deals(seats: Sequence[Seat]) -> tuple[float, float]:
    """How many deals there are, and how many partial ones are listed on the way to them.

    Where there are too many to follow, a fixed sample of them stands for the rest.
    """
    deals, scale, listed = _NO_DEAL, 1.0, 0.0
    for seat in seats:
        if (count := len(deals.bits)) > _DEALS_TO_ESTIMATE_FROM:
            deals = _some(deals, stream(0, "size").choice(count, _DEALS_TO_ESTIMATE_FROM))
            scale *= count / _DEALS_TO_ESTIMATE_FROM
        deals = _with_seat(deals, seat)
        listed += scale * len(deals.bits)
    return scale * len(deals.bits), listed


@kernel
def _tally_showdowns(
    holdings: Holdings, field: _Field, deals: _Deals, boards: Runouts, first_seat: int, tally: Tally
) -> None:
    """Add every deal on every board to `tally`. `holdings` has a last row for the field."""
    choices, deal_bits, deal_weights = deals
    by_winners, by_strength, by_holding, by_card = tally
    dealt = choices.shape[1]
    one, other = 1 << dealt, 2 << dealt  # the field's bits in a set of winners
    strengths = np.zeros(holdings.keys.shape, np.uint16)
    field_strengths, field_bits = strengths[dealt], field.bits
    having = np.zeros((_LOSING + 1, _ANY_CARD + 1), np.uint16)
    on_board = np.zeros(len(SHARES))

    for board in range(len(boards.bits)):
        board_bits = boards.bits[board]
        _rank_holdings(holdings, boards.keys[board], board_bits, strengths)
        for deal in range(len(choices)):
            if deal_bits[deal] & board_bits:
                continue
            used = deal_bits[deal] | board_bits
            weight = deal_weights[deal] * boards.repeats[board]
            best, winners = _NOBODY, 0
            for seat in range(dealt):
                shown = strengths[seat, choices[deal, seat]]
                winners = (winners if shown >= best else 0) | (shown <= best) << seat
                best = min(best, shown)

            if field.pairs:
                below, one_ties, both_tie, tie_above = _count_pairs(
                    field, field_strengths, used, best, having
                )
                ways = float(field.pairs)
                one_above = ways - below - one_ties - both_tie - tie_above
                by_winners[winners | one | other] += weight * both_tie
                by_winners[one | other] += weight * tie_above
                for either in (one, other):
                    by_winners[winners | either] += weight * one_ties / 2
                    by_winners[either] += weight * one_above / 2
            else:
                below, one_ties, one_above = _weigh_holdings(field, field_strengths, used, best)
                ways, both_tie, tie_above = below + one_ties + one_above, 0.0, 0.0
                by_winners[winners | one] += weight * one_ties
                by_winners[one] += weight * one_above
            by_winners[winners] += weight * below

            if first_seat >= dealt:
                # Each holding leaves a second random hand equally many, so that one is ignored.
                for at in range(len(field_bits)):
                    if not field_bits[at] & used:
                        by_strength[field_strengths[at]] += weight * field.weights[at]
                continue
            holding = choices[deal, first_seat]
            by_strength[strengths[first_seat, holding]] += weight * ways
            if len(by_holding):
                for column, count in (
                    (SHARERS[winners], below),
                    (SHARERS[winners | one], one_ties),
                    (SHARERS[winners | one | other], both_tie),
                    (LOST, one_above + tie_above),
                ):
                    by_holding[holding, column] += weight * count
                    on_board[column] += weight * count
        for card in range(len(by_card)):
            if board_bits & BIT[card]:
                for column in range(len(on_board)):
                    by_card[card, column] += on_board[column]
        on_board.fill(0)


@kernel
def _rank_holdings(
    holdings: Holdings, board_key: int, board_bits: int, strengths: Integers
) -> None:
    """Fill `strengths` (seats, holdings). A holding with a card of the board is `_LOSING`."""
    counts, keys, bits = holdings
    for seat in range(len(counts)):
        for at in range(counts[seat]):
            if bits[seat, at] & board_bits:
                strengths[seat, at] = _LOSING
            else:
                key = board_key + keys[seat, at]
                strengths[seat, at] = strength(key, board_bits + bits[seat, at])


@kernel
def _weigh_holdings(field: _Field, strengths: Integers, used: int, best: int) -> tuple[float, ...]:
    """The weight of the holdings without a `used` card that lose to `best`, tie it, and beat it."""
    _, bits, weights, _ = field
    below = equal = above = 0.0
    for at in range(len(bits)):
        live = 0.0 if bits[at] & used else weights[at]
        below += live * (strengths[at] > best)
        equal += live * (strengths[at] == best)
        above += live * (strengths[at] < best)
    return below, equal, above


@kernel
def _count_pairs(
    field: _Field, strengths: Integers, used: int, best: int, having: Integers
) -> tuple[float, ...]:
    """Count pairs of live holdings that share no card.

    Returns those of which both lose to `best`, one loses and one ties, both tie,
    and both beat it but tie with each other. `having[s, c]` is scratch, zero before and after: it
    counts the holdings of strength s with card c, and under `_ANY_CARD` all of them. The row
    `_LOSING` pools every strength that loses.
    """
    cards, bits, tie_above = field.cards, field.bits, 0
    for at in range(len(cards)):
        if not bits[at] & used:
            row = _LOSING if strengths[at] > best else strengths[at]
            high, low = cards[at, 0], cards[at, 1]
            if row < best:
                tie_above += np.int64(having[row, _ANY_CARD]) - having[row, high] - having[row, low]
            having[row, high] += 1
            having[row, low] += 1
            having[row, _ANY_CARD] += 1

    weaker, equal = np.int64(having[_LOSING, _ANY_CARD]), np.int64(having[best, _ANY_CARD])
    both_weaker, both_tie, one_ties = _pairs(weaker), _pairs(equal), weaker * equal
    for card in range(DECK_SIZE):
        weaker, equal = np.int64(having[_LOSING, card]), np.int64(having[best, card])
        both_weaker -= _pairs(weaker)
        both_tie -= _pairs(equal)
        one_ties -= weaker * equal

    for row in (best, _LOSING):
        for column in range(_ANY_CARD + 1):
            having[row, column] = 0
    for at in range(len(cards)):
        row = strengths[at]
        if row < best:
            having[row, cards[at, 0]] = having[row, cards[at, 1]] = having[row, _ANY_CARD] = 0
    return float(both_weaker), float(one_ties), float(both_tie), float(tie_above)


@kernel
def _pairs(count: Integer) -> Integer:
    return count * (count - 1) // 2
