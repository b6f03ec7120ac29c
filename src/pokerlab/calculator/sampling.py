"""Sampled equity: fair deals, played to the showdown.

The dealer serves the seats that have ranges. The kernel then plays a batch of trials side by side,
a step at a time: two cards for every trial, then one seat's strength in every trial, and so
on. Short loops without an unforeseeable branch are quicker than one trial after another.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlab.calculator.dealer import State, first_state, index_of, next_word, quickest_dealer
from pokerlab.calculator.results import SHARERS, Piece, Tally, empty_tally
from pokerlab.calculator.spot import Spot
from pokerlab.calculator.sums import Holdings, Sums, holdings_of, sums_of
from pokerlab.cards.categories import WORST_STRENGTH
from pokerlab.cards.evaluator import BIT, strength
from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import map_threads, stream

# Rough costs on one core, in seconds; see `enumeration.py` for why they are constants.
_PER_SEAT = 9e-9
_PER_BLOCK = 0.05
_MAX_BLOCK = 1 << 18
_BATCH = 2048


class _Table(NamedTuple):
    """What is the same in every trial."""

    ranged: Holdings
    """Of the seats that the dealer serves. The random seats come after them."""
    seats: int
    first_seat: int
    board: tuple[int, int]
    """The two sums of its known cards."""
    to_come: int
    singles: Sums
    """Every card of the deck."""
    pairs: Sums
    """Every two cards of the deck."""


class Sampler:
    """Tallies of random showdowns of a spot. Raises `InputError` if it has no legal deal."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._ranged = [seat for seat in spot.seats if not seat.random]
        self._dealer = quickest_dealer(self._ranged)
        self.seconds_a_trial = self._dealer.seconds + len(spot.seats) * _PER_SEAT

    def pieces(self, trials: int, seed: int, threads: int) -> Iterator[Piece]:
        spot, deck = self._spot, np.array(self._spot.deck)
        board = sums_of(spot.board)
        table = _Table(
            ranged=holdings_of(self._ranged),
            seats=len(spot.seats),
            first_seat=spot.first_seat,
            board=(int(board.keys), int(board.bits)),
            to_come=spot.to_come,
            singles=sums_of(deck[:, None]),
            pairs=sums_of(deck[np.transpose(np.triu_indices(len(deck), 1))]),
        )

        size = min(_MAX_BLOCK, max(1, int(_PER_BLOCK / self.seconds_a_trial)))

        def work(start: int) -> Piece:
            rng, tally = stream(seed, "equity", start // size), empty_tally(spot)
            count = min(size, trials - start)
            _play(table, self._dealer.deal(rng, count), first_state(rng), tally)
            return tally, count / trials

        # Not `blocks`, which lists them: a long run has millions.
        return map_threads(work, range(0, trials, size), threads)


@kernel
def _play(table: _Table, choices: NDArray[np.uint16], state: State, tally: Tally) -> None:
    """Finish a deal for each row of `choices` (trials, ranged seats), and add it to `tally`."""
    ranged = choices.shape[1]
    for start in range(0, len(choices), _BATCH):
        dealt = choices[start : start + _BATCH]
        trials = len(dealt)
        taken = np.zeros(trials, np.int64)
        for seat in range(ranged):
            for trial in range(trials):
                taken[trial] |= table.ranged.bits[seat, dealt[trial, seat]]

        picks = np.empty(trials, np.uint16)
        boards = Sums(np.full(trials, table.board[0]), np.full(trials, table.board[1]))
        for left in range(table.to_come, 0, -2):
            pool = table.pairs if left > 1 else table.singles
            state = _pick(pool.bits, taken, state, picks)
            for trial in range(trials):
                boards.keys[trial] += pool.keys[picks[trial]]
                boards.bits[trial] += pool.bits[picks[trial]]

        shown = np.empty((table.seats, trials), np.uint16)
        for seat in range(ranged):
            holdings = Sums(table.ranged.keys[seat], table.ranged.bits[seat])
            _rank(boards, holdings, dealt[:, seat], shown[seat])
        for seat in range(ranged, table.seats):
            state = _pick(table.pairs.bits, taken, state, picks)
            _rank(boards, table.pairs, picks, shown[seat])

        winners = _winners(shown)
        for trial in range(trials):
            tally.by_winners[winners[trial]] += 1
            tally.by_strength[shown[table.first_seat, trial]] += 1
        if len(tally.by_holding):
            for trial in range(trials):
                outcome = SHARERS[winners[trial]]
                tally.by_holding[dealt[trial, 0], outcome] += 1
                for card in range(len(tally.by_card)):
                    tally.by_card[card, outcome] += boards.bits[trial] & BIT[card] != 0


@kernel
def _pick(pool: Integers, taken: Integers, state: State, picks: NDArray[np.uint16]) -> State:
    """Give each trial a random member of `pool` that has no card `taken`, and mark its cards.

    `taken` and `picks` are (trials,). Trials that clash wait for the next round, and pick again:
    that is quicker than shuffling. Returns the generator's new state.
    """
    waiting, size = np.arange(len(taken), dtype=np.uint16), np.uint32(len(pool))
    count = len(waiting)
    while count:
        clashed = 0
        for place in range(count):
            trial = waiting[place]
            word, state = next_word(state)
            picks[trial] = pick = index_of(np.uint32(word), size)
            clash = pool[pick] & taken[trial] != 0
            taken[trial] |= pool[pick] * (not clash)
            waiting[np.uint64(clashed)] = trial  # Without a clash, the next one overwrites it.
            clashed += clash
        count = clashed
    return state


@kernel
def _rank(
    boards: Sums, holdings: Sums, picks: NDArray[np.uint16], shown: NDArray[np.uint16]
) -> None:
    """One seat's strength in each trial. All but `holdings` are (trials,)."""
    for trial in range(len(picks)):
        key = boards.keys[trial] + holdings.keys[picks[trial]]
        shown[trial] = strength(key, boards.bits[trial] + holdings.bits[picks[trial]])


@kernel
def _winners(shown: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """From strengths (seats, trials), each trial's set of winners: bit n stands for seat n."""
    seats, trials = shown.shape
    best, winners = np.full(trials, WORST_STRENGTH, np.uint16), np.zeros(trials, np.uint16)
    for seat in range(seats):
        for trial in range(trials):
            best[trial] = min(best[trial], shown[seat, trial])
    for seat in range(seats):
        bit = np.uint16(1 << seat)
        for trial in range(trials):
            winners[trial] |= bit if shown[seat, trial] == best[trial] else np.uint16(0)
    return winners
