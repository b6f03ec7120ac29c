"""Deals holdings from ranges, so that a legal deal is as likely as the product of its weights.

This is rejection sampling. Each seat picks from its own range, and on a clash *all* pick again:
picking again for only the later seat would favour the earlier one. But ten tight ranges may fit
together once in a million tries. The dealer then looks ahead. For the most contested cards it
tabulates, for every set of them that is gone, the weight of all ways to serve the remaining seats,
and picks in proportion to that. Those cards then never clash, and a clash of any other still starts
the deal again, so the distribution of the deals is the same.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokerlab.calculator.spot import NO_LEGAL_DEAL, Seat
from pokerlab.calculator.sums import Holdings, holdings_of, side_by_side
from pokerlab.cards.deck import DECK_SIZE
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import stream

_LOOK_AHEAD = {0: 10e-6, 12: 30e-6, 20: 0.0}
"""How many cards to watch, and the seconds a deal below which no more are tried."""
# Rough costs on one core, in seconds; see `enumeration.py` for why they are constants.
_PER_PICK, _PER_LOOK, _PER_HOLDING_SCANNED = 5e-9, 7e-9, 1.5e-9
_REHEARSAL = 0.2
_BATCH, _PICKS_A_CALL = 512, 1 << 18

State = tuple[np.uint64, np.uint64, np.uint64, np.uint64]
"""Of NumPy's generator SFC64, which is written out below so that its state stays in registers."""


class _Aliases(NamedTuple):
    """Walker's alias method, (seats, holdings): pick n evenly, then keep it or take its alias."""

    weighted: bool
    """Whether any holding has an alias."""
    keep: Floats
    """The chance of keeping it."""
    alias: Integers


class _Foresight(NamedTuple):
    """What looking ahead needs. A set of watched cards is a number, with a bit for each."""

    weights: Floats
    """(seats, holdings)"""
    marks: Integers
    """(seats, holdings): the watched cards in each holding."""
    ahead: Floats
    """(seats + 1, sets): the weight of all ways to serve the rest, if these cards are gone."""


class Dealer:
    """Deals to `seats`, looking ahead for the `watched` most contested cards."""

    def __init__(self, seats: Sequence[Seat], watched: int) -> None:
        self._holdings, self._seats = holdings_of(seats), len(seats)
        self._weights = side_by_side([seat.weights for seat in seats], np.float64)
        tables = [_alias_table(seat.weights) for seat in seats]
        self._aliases = _Aliases(
            any(seat.weights.min() < 1 for seat in seats),
            side_by_side([keep for keep, _ in tables], np.float64),
            side_by_side([alias for _, alias in tables], np.int64),
        )
        self._foresight = None
        if watched:
            marks = _marks(seats, watched)
            ahead = _weight_ahead(seats, marks)
            if not ahead[0, 0]:
                raise InputError(NO_LEGAL_DEAL)
            self._foresight = _Foresight(self._weights, side_by_side(marks, np.int64), ahead)
        self.seconds = self._rehearse() if len(seats) > 1 else len(seats) * _PER_PICK
        """About how long one legal deal takes; infinite if none was found."""

    def deal(self, rng: np.random.Generator, deals: int) -> NDArray[np.uint16]:
        """(deals, seats): the position of each seat's holding."""
        if self._seats == 1:  # Nothing can clash, and the order of deals does not matter.
            times = rng.multinomial(deals, self._weights[0] / self._weights.sum())
            return np.repeat(np.arange(len(times), dtype=np.uint16), times)[:, None]
        choices = np.zeros((deals, self._seats), np.uint16)
        done = 0 if self._seats else deals
        while done < deals:
            done += self._try(rng, choices[done:])[0]
        return choices

    def _try(self, rng: np.random.Generator, choices: NDArray[np.uint16]) -> tuple[int, int]:
        """Spend one batch of random numbers. Returns the deals made and the picks they took."""
        if self._foresight is None:
            return _deal_blind(self._holdings, self._aliases, first_state(rng), choices)
        return _deal_looking_ahead(self._holdings, self._foresight, first_state(rng), choices)

    def _rehearse(self) -> float:
        a_pick = _PER_PICK
        if self._foresight is not None:
            a_pick += _PER_LOOK + self._holdings.counts.mean() * _PER_HOLDING_SCANNED
        rng, choices = stream(0, "rehearsal"), np.zeros((5_000, self._seats), np.uint16)
        deals, seconds = 0, 0.0
        while deals < 100 and seconds < _REHEARSAL:
            made, picks = self._try(rng, choices)
            deals, seconds = deals + made, seconds + picks * a_pick
        return seconds / deals if deals else np.inf


def quickest_dealer(seats: Sequence[Seat]) -> Dealer:
    dealers = []
    for watched, good_enough in _LOOK_AHEAD.items():
        dealers.append(Dealer(seats, watched))
        # The last table takes seconds to fill, which only a very slow dealer can repay.
        if min(dealer.seconds for dealer in dealers) < good_enough:
            break
    quickest = min(dealers, key=lambda dealer: dealer.seconds)
    if quickest.seconds == np.inf:
        raise InputError(
            "no legal deal was found: these players can never, or almost never, "
            "all hold their ranges at once"
        )
    return quickest


def _alias_table(weights: Floats) -> tuple[Floats, Integers]:
    keep, alias = weights / weights.mean(), np.arange(len(weights))
    short, tall = np.flatnonzero(keep < 1).tolist(), np.flatnonzero(keep >= 1).tolist()
    while short and tall:
        filled, giver = short.pop(), tall[-1]
        alias[filled] = giver
        keep[giver] -= 1 - keep[filled]
        if keep[giver] < 1:
            short.append(tall.pop())
    return keep, alias


def _marks(seats: Sequence[Seat], watched: int) -> list[Integers]:
    """For each seat's holdings, a bit for each watched card that it has."""
    chance = np.zeros((len(seats), DECK_SIZE))
    for row, seat in zip(chance, seats, strict=True):
        np.add.at(row, seat.cards, seat.weights[:, None] / seat.weights.sum())
    clashes = (chance[1:] * chance.cumsum(axis=0)[:-1]).sum(axis=0)
    contested = np.argsort(-clashes, kind="stable")[: min(watched, np.count_nonzero(clashes))]
    mark = np.zeros(DECK_SIZE, np.int64)
    mark[contested] = 1 << np.arange(len(contested))
    return [mark[seat.cards].sum(axis=1) for seat in seats]


def _weight_ahead(seats: Sequence[Seat], marks: list[Integers]) -> Floats:
    """`_Foresight.ahead`, from the last seat backwards, for the sets that can be gone by then."""
    sets = 1 << max(int(mark.max()) for mark in marks).bit_length()
    reachable = [np.zeros(1, np.int32)]
    for mark in marks:
        gone, reached = reachable[-1], np.zeros(sets, bool)
        for taken in np.unique(mark).tolist():
            reached[gone[gone & taken == 0] | taken] = True
        reachable.append(np.flatnonzero(reached).astype(np.int32))

    ahead = np.zeros((len(seats) + 1, sets))
    ahead[-1, reachable[-1]] = 1
    for n in reversed(range(len(seats))):
        for taken in np.unique(marks[n]).tolist():
            gone = reachable[n][reachable[n] & taken == 0]
            weight = seats[n].weights[marks[n] == taken].sum()
            ahead[n, gone] += weight * ahead[n + 1, gone | taken]
    return ahead


@kernel
def _deal_blind(
    holdings: Holdings, aliases: _Aliases, state: State, choices: NDArray[np.uint16]
) -> tuple[int, int]:
    """Fill rows of `choices` (deals, seats) for a while. Returns the deals and the picks made.

    A batch of tries is served a seat at a time. Every seat picks, clash or not, and the tries that
    clashed are dropped afterwards: a branch that the processor cannot foresee would cost more.
    """
    counts, bits, (weighted, keep, alias) = holdings.counts, holdings.bits, aliases
    words, picks = np.empty(_BATCH, np.uint32), np.empty((len(counts), _BATCH), np.uint16)
    used, clashes = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64)
    legal = np.empty(_BATCH, np.uint16)
    pairs = words.view(np.uint64)  # One draw gives two words.
    done = picked = 0
    while done < len(choices) and picked < _PICKS_A_CALL:
        used.fill(0)
        clashes.fill(0)
        for seat in range(len(counts)):
            count, mine = np.uint32(counts[seat]), picks[seat]
            for at in range(len(pairs)):
                pairs[at], state = next_word(state)
            for at in range(_BATCH):
                mine[at] = index_of(words[at], count)
            for at in range(_BATCH if weighted else 0):
                word, state = next_word(state)
                pick = mine[at]
                mine[at] = pick if _fraction_of(word) < keep[seat, pick] else alias[seat, pick]
            for at in range(_BATCH):
                cards = bits[seat, mine[at]]
                clashes[at] |= used[at] & cards
                used[at] |= cards

        found = 0
        for at in range(_BATCH):
            legal[np.uint64(found)] = at
            found += clashes[at] == 0
        made = choices[done : done + found]
        for seat in range(len(counts)):
            for at in range(len(made)):
                made[at, seat] = picks[seat, legal[at]]
        done, picked = done + len(made), picked + picks.size
    return done, picked


@kernel
def _deal_looking_ahead(
    holdings: Holdings, foresight: _Foresight, state: State, choices: NDArray[np.uint16]
) -> tuple[int, int]:
    """As `_deal_blind`, but a holding's chance is its weight times that of the ways on from it."""
    counts, bits, (weights, marks, ahead) = holdings.counts, holdings.bits, foresight
    done = seat = used = gone = 0
    for pick in range(_PICKS_A_CALL):
        word, state = next_word(state)
        remaining, at = _fraction_of(word) * ahead[seat, gone], 0
        for candidate in range(counts[seat]):
            if not marks[seat, candidate] & gone:
                weight = weights[seat, candidate] * ahead[seat + 1, gone | marks[seat, candidate]]
                if weight:
                    at, remaining = candidate, remaining - weight
                    if remaining < 0:
                        break
        if bits[seat, at] & used:
            seat = used = gone = 0
            continue
        choices[done, seat] = at
        used |= bits[seat, at]
        gone |= marks[seat, at]
        seat += 1
        if seat == len(counts):
            done, seat, used, gone = done + 1, 0, 0, 0
            if done == len(choices):
                return done, pick + 1
    return done, _PICKS_A_CALL


def first_state(rng: np.random.Generator) -> State:
    """The state of a new generator, seeded from `rng`."""
    a, b, c = np.asarray(rng.bit_generator.random_raw(3))
    return a, b, c, np.uint64(1)


@kernel
def next_word(state: State) -> tuple[np.uint64, State]:
    a, b, c, counter = state
    word = a + b + counter
    turned = c << np.uint64(24) | c >> np.uint64(40)
    return word, (b ^ b >> np.uint64(11), c * np.uint64(9), turned + word, counter + np.uint64(1))


@kernel
def _fraction_of(word: np.uint64) -> float:
    """Uniform from 0 up to 1."""
    return float(np.int64(word >> np.uint64(11))) * 2.0**-53


@kernel
def index_of(word: np.uint32, count: np.uint32) -> np.uint64:
    """Uniform below `count`: of 1,326, none is favoured by more than one part in 3 million."""
    return np.uint64(word) * np.uint64(count) >> np.uint64(32)
