"""The hand evaluator: the strength and category of five to seven cards, by table lookup.

A hand is two sums over its cards. Sum a board once, and each player costs two more additions.

    sum of KEY   bits 0 to 31    its ranks: a digit in base 5 counts each
                 bits 32 to 47   its suits: four bits count each, clubs lowest
    sum of BIT   bits 0 to 51    its cards: 13 bits a suit, the two lowest

The suit counts reveal a flush, which is looked up by that suit's 13 bits. Any other hand is looked
up by its ranks, through a perfect hash that packs the 73,775 keys of five to seven cards into a
table that stays in the processor's cache. OMPEval works in the same way. phevaluator fills in both
tables. For the hash, see Belazzougui, Botelho and Dietzfelbinger, "Hash, displace, and compress".
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokerlab.cards.deck import DECK_SIZE, RANKS, card_name
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Arrays, Integers, cached_arrays
from pokerlab.runtime.jit import Integer, inlined_kernel, kernel

HAND_SIZES = (5, 6, 7)
# A key times the multiplier: the top 13 bits choose a bucket and the next 17 a slot. So few
# buckets keep their shifts in the first-level cache.
_BUCKET_SHIFT, _SLOT_SHIFT, _SLOT_MASK = 51, 34, (1 << 17) - 1
_BATCH = 512

_SUIT_WIDTH = len(RANKS)
_ONE_CLUB, _ONE_DIAMOND, _ONE_HEART, _ONE_SPADE = _ONE_OF = (1 << 32, 1 << 36, 1 << 40, 1 << 44)
RANKS_OF_KEY, RANKS_OF_SUIT = _ONE_CLUB - 1, (1 << _SUIT_WIDTH) - 1
# Adding three to each suit's count sets its top bit, the eight, at five cards.
_THREE_EACH, _EIGHT_EACH = 3 * sum(_ONE_OF), 8 * sum(_ONE_OF)

# Padded with zeros, so that any byte is a safe index.
_LAST_BYTE = 255
KEY, BIT = np.zeros((2, _LAST_BYTE + 1), np.int64)
KEY[:DECK_SIZE] = [5 ** (card // 4) + _ONE_OF[card % 4] for card in range(DECK_SIZE)]
BIT[:DECK_SIZE] = [1 << _SUIT_WIDTH * (card % 4) + card // 4 for card in range(DECK_SIZE)]


def _build_lookup() -> Arrays:
    from phevaluator import evaluate_cards  # Slow to import, and needed once.

    flushes = np.zeros(1 << 13, np.uint16)
    plain = {}
    for size in HAND_SIZES:
        for ranks in combinations(range(13), size):
            flushes[sum(1 << rank for rank in ranks)] = evaluate_cards(*(4 * r for r in ranks))
        for key, ranks in rank_multisets(size):
            # Taking the suits in turn repeats no card and makes no flush.
            cards = (4 * rank + position % 4 for position, rank in enumerate(ranks))
            plain[key] = evaluate_cards(*cards)
    return {"flushes": flushes, **_perfect_hash(plain)}


def rank_multisets(size: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The key and the ascending ranks of every hand of `size` cards, suits aside."""
    for ranks in combinations_with_replacement(range(13), size):
        if all(low != high for low, high in zip(ranks, ranks[4:], strict=False)):
            yield sum(5**rank for rank in ranks), ranks


def _perfect_hash(strengths: dict[int, int]) -> Arrays:
    """Hash and displace: shift each bucket, fullest first, until all its slots are free."""
    multiplier, buckets, slots = _find_multiplier(np.array(list(strengths), np.uint64))
    members = defaultdict(list)
    for bucket, slot in zip(buckets.tolist(), slots.tolist(), strict=True):
        members[bucket].append(slot)

    shifts = np.zeros(1 << (64 - _BUCKET_SHIFT), np.uint16)
    taken = 0  # a bit for each slot
    for bucket in sorted(members, key=lambda bucket: -len(members[bucket])):
        clashes = 0
        for slot in members[bucket]:
            clashes |= taken >> slot
        shift = (clashes ^ (clashes + 1)).bit_length() - 1  # the lowest clear bit
        shifts[bucket] = shift
        for slot in members[bucket]:
            taken |= 1 << (slot + shift)

    plain = np.zeros(taken.bit_length(), np.uint16)
    plain[slots.astype(np.int64) + shifts[buckets]] = list(strengths.values())
    return {"multiplier": np.array(multiplier), "shifts": shifts, "plain": plain}


def _find_multiplier(keys: np.ndarray) -> tuple[np.uint64, np.ndarray, np.ndarray]:
    """Find a multiplier under which no two keys share both bucket and slot."""
    rng = np.random.default_rng(0)
    while True:
        multiplier = rng.integers(1 << 64, dtype=np.uint64)
        mixed = keys * multiplier
        if len(np.unique(mixed >> _SLOT_SHIFT)) == len(keys):
            return multiplier, mixed >> _BUCKET_SHIFT, mixed >> _SLOT_SHIFT & _SLOT_MASK


_lookup = cached_arrays("evaluator", __name__, _build_lookup)
_FLUSHES, BY_RANKS, _SHIFTS = _lookup["flushes"], _lookup["plain"], _lookup["shifts"]
_MULTIPLIER = np.uint64(_lookup["multiplier"])


@kernel
def strength(key: Integer, bits: Integer) -> int:
    """Strength of five to seven distinct cards from their two sums: 1 is best, 7462 worst."""
    return strength_in(BY_RANKS, key, bits)


@inlined_kernel
def strength_in(by_ranks: Integers, key: Integer, bits: Integer) -> int:
    """As `strength`, with `by_ranks` in place of `BY_RANKS` for the hands without a flush."""
    flush = (key + _THREE_EACH) & _EIGHT_EACH
    if flush:
        suit = (flush >= _ONE_DIAMOND) + (flush >= _ONE_HEART) + (flush >= _ONE_SPADE)
        return _FLUSHES[bits >> _SUIT_WIDTH * suit & RANKS_OF_SUIT]
    return by_ranks[slot_of_ranks(key)]


@kernel
def slot_of_ranks(key: Integer) -> np.uint64:
    """The perfect hash: a place in `BY_RANKS` that only these five to seven ranks have."""
    mixed = np.uint64(key & RANKS_OF_KEY) * _MULTIPLIER
    slot = mixed >> np.uint64(_SLOT_SHIFT) & np.uint64(_SLOT_MASK)
    return slot + np.uint64(_SHIFTS[mixed >> np.uint64(_BUCKET_SHIFT)])


def evaluate(cards: ArrayLike) -> NDArray[np.int16]:
    """Rank an (n, 5 to 7) array of card ids as phevaluator does, from 1 (best) to 7462.

    Ids run 2c = 0, 2d = 1, ... As = 51. A repeated card or an unknown id raises `InputError`.
    """
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise InputError("every hand must have the same number of cards") from None
    if hands.ndim != 2 or hands.shape[1] not in HAND_SIZES:
        raise InputError(f"cards must have the shape (n, 5 to 7), not {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise InputError(f"card ids must be integers, not {hands.dtype}")
    if np.ma.is_masked(cards):
        raise InputError("card ids must not be masked")

    strengths = np.empty(len(hands), np.int16)
    hands = np.ascontiguousarray(hands, hands.dtype.newbyteorder("="))
    done = _evaluate(hands.reshape(-1), (0,) * hands.shape[1], strengths)
    if done < len(hands):
        raise InputError(f"hand {done}: {_fault(hands[done].tolist())}")
    return strengths


@kernel
def _evaluate(cards: NDArray[Any], columns: tuple[int, ...], strengths: NDArray[np.int16]) -> int:
    """Fill `strengths` (n) from `cards` (n hands, end to end). Returns n or the first bad hand.

    `columns` is as long as a hand: a tuple's length is known when compiling, so the sums are
    unrolled. A batch is summed before it is ranked, so that no flush interrupts the summing.
    """
    size = len(columns)
    keys, held = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64)
    for start in range(0, len(strengths), _BATCH):
        batch, ranked = cards[start * size :], strengths[start : start + _BATCH]
        for row in range(len(ranked)):
            key = bits = 0
            for column in range(size):
                card = min(np.uint64(batch[row * size + column]), np.uint64(_LAST_BYTE))
                key += KEY[card]
                bits += BIT[card]
            if _count_cards(bits) < size:  # A repeated card carries, and an unknown one has no bit.
                return start + row
            keys[row], held[row] = key, bits
        for row in range(len(ranked)):
            ranked[row] = strength(keys[row], held[row])
    return len(strengths)


@kernel
def _count_cards(bits: Integer) -> int:
    count = 0
    while bits:  # The compiler turns this loop into one instruction.
        bits &= bits - 1
        count += 1
    return count


def _fault(hand: list[int]) -> str:
    for card in hand:
        if not 0 <= card < DECK_SIZE:
            return f"{card} is not a card id (0 to {DECK_SIZE - 1})"
    return f"{card_name(max(hand, key=hand.count))} appears twice"
