"""Sampled equity: fair deals, played to the showdown."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from pokerlab.base.jit import kernel
from pokerlab.base.streams import Block, stream
from pokerlab.base.threads import map_threads
from pokerlab.calculator.dealer import quickest_dealer
from pokerlab.calculator.results import Tally, empty_tally
from pokerlab.calculator.spot import Spot, side_by_side
from pokerlab.cards.categories import WORST_STRENGTH
from pokerlab.cards.dealing import random_words
from pokerlab.cards.deck import DECK_SIZE
from pokerlab.cards.evaluator import BIT, KEY, strength

# Rough costs on one core, in seconds; see `enumeration.py` for why they are constants.
_PER_SEAT = 12e-9
_PER_BLOCK = 0.05
_MAX_BLOCK = 1 << 16
_NO_CARD = 1 << DECK_SIZE


class Sampler:
    """Tallies of random showdowns of a spot. Raises `InputError` if it has no legal deal."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._ranged = [seat for seat in spot.seats if not seat.random]
        self._dealer = quickest_dealer(self._ranged)
        self.seconds_a_trial = self._dealer.seconds + len(spot.seats) * _PER_SEAT

    def pieces(self, trials: int, seed: int, threads: int) -> Iterator[tuple[Tally, float]]:
        """Tallies that add up to `trials` showdowns, each with its share of the work."""
        spot, (board_key, board_bits) = self._spot, self._spot.board_sums
        keys = side_by_side([seat.keys for seat in self._ranged], np.int64)
        bits = side_by_side([seat.bits for seat in self._ranged], np.int64)
        seats = len(spot.seats)
        card_keys, card_bits = _cards_by_byte(spot.deck)
        to_draw = spot.to_come + 2 * (seats - len(self._ranged))

        def work(block: Block) -> tuple[Tally, float]:
            rng, tally = stream(seed, "equity", block.number), empty_tally(spot)
            choices = self._dealer.deal(rng, block.size)
            while len(choices):
                # Four bytes a word, and some to spare for those that are passed over.
                noise = random_words(rng, 1, len(choices) * to_draw // 3 + 256)[0].view(np.uint8)
                played = _play(
                    keys, bits, choices, board_key, board_bits, card_keys, card_bits, noise,
                    spot.to_come, seats, spot.first_seat, tally,
                )  # fmt: skip
                choices = choices[played:]
            return tally, block.size / trials

        size = min(_MAX_BLOCK, max(1, int(_PER_BLOCK / self.seconds_a_trial)))
        # Not a list: a long run has millions of blocks.
        starts = enumerate(range(0, trials, size))
        blocks = (Block(number, start, min(size, trials - start)) for number, start in starts)
        return map_threads(work, blocks, threads)


def _cards_by_byte(deck: list[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The card that each random byte stands for, as the evaluator's two numbers.

    Every card has equally many bytes. Those left over stand for a card that is always taken.
    """
    cards = np.tile(deck, 256 // len(deck))
    keys, bits = np.zeros(256, np.int64), np.full(256, _NO_CARD, np.int64)
    keys[: len(cards)], bits[: len(cards)] = KEY[cards], BIT[cards]
    return keys, bits


@kernel
def _play(
    keys: NDArray[np.int64],
    bits: NDArray[np.int64],
    choices: NDArray[np.int64],
    known_key: int,
    known_bits: int,
    card_keys: NDArray[np.int64],
    card_bits: NDArray[np.int64],
    noise: NDArray[np.uint8],
    to_come: int,
    seats: int,
    first_seat: int,
    tally: Tally,
) -> int:
    """Finish the board and the random hands for each row of `choices`, and show down.

    A card that is taken is passed over, which is quicker here than keeping a shuffled deck. Returns
    how many rows were played before the noise ran out.
    """
    by_winners, by_strength = tally
    ranged = choices.shape[1]
    read, end = np.uint64(0), np.uint64(len(noise))  # Unsigned indices are not tested for sign.
    for trial in range(len(choices)):
        taken = _NO_CARD
        for seat in range(ranged):
            taken |= bits[seat, np.uint64(choices[trial, seat])]

        board_key, board_bits, missing = known_key, known_bits, to_come
        while missing:
            if read == end:
                return trial
            byte = noise[read]
            read += np.uint64(1)
            if not card_bits[byte] & taken:
                taken |= card_bits[byte]
                board_key += card_keys[byte]
                board_bits += card_bits[byte]
                missing -= 1

        best, winners, first = WORST_STRENGTH, 0, 0
        for seat in range(seats):
            key, hand, missing = board_key, board_bits, 2
            if seat < ranged:
                at = np.uint64(choices[trial, seat])
                key, hand, missing = key + keys[seat, at], hand + bits[seat, at], 0
            while missing:
                if read == end:
                    return trial
                byte = noise[read]
                read += np.uint64(1)
                if not card_bits[byte] & taken:
                    taken |= card_bits[byte]
                    key += card_keys[byte]
                    hand += card_bits[byte]
                    missing -= 1
            shown = strength(key, hand)
            winners = (winners & -np.int64(shown >= best)) | np.int64(shown <= best) << seat
            best = min(best, shown)
            first = shown if seat == first_seat else first
        by_winners[np.uint64(winners)] += 1
        by_strength[np.uint64(first)] += 1
    return len(choices)
