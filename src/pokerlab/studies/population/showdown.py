"""The showdown, correct or with the two faults that explain the poster's tables.

The inferred one gives every tie to the first seat, and misorders hands within three categories.
"""

import numpy as np

from pokerlab.cards.categories import CATEGORIES, WEAKEST_STRENGTHS
from pokerlab.cards.evaluator import BIT, BY_RANKS, KEY, rank_multisets, slot_of_ranks, strength_in
from pokerlab.runtime.arrays import Arrays, Integers, cached_arrays
from pokerlab.runtime.jit import inlined_kernel

CARDS_DEALT = 9
"""The first seat's holding, the second seat's, and the board."""
_MISORDERED = ("three_of_a_kind", "two_pair", "one_pair")


def _inferred_key(category: str, distinct: list[int]) -> list[int]:
    """What the author's code compares: the distinct ranks, given here highest first.

    It forgets which of them are paired.
    """
    if category == "three_of_a_kind":
        highest, middle, lowest = distinct
        return [lowest, highest, middle]
    if category == "two_pair":
        return distinct
    # The order in which CPython lists a small set of the numbers 2 to 14.
    slots: dict[int, int] = {}
    for rank in distinct:
        slot = (rank + 2) % 8
        while slot in slots:
            slot = (5 * slot + 1) % 8
        slots[slot] = rank
    return [slots[slot] for slot in sorted(slots)]


def _build_inferred_strengths() -> Arrays:
    """Renumber the five-card hands of each misordered category, then take the best of seven."""
    strengths = {key: int(BY_RANKS[slot_of_ranks(key)]) for key, _ in rank_multisets(5)}
    for category in _MISORDERED:
        place = CATEGORIES.index(category)
        members = range(WEAKEST_STRENGTHS[place - 1] + 1, WEAKEST_STRENGTHS[place] + 1)
        inferred_keys = {
            key: tuple(_inferred_key(category, sorted(set(ranks), reverse=True)))
            for key, ranks in rank_multisets(5)
            if strengths[key] in members
        }
        best_first = sorted(set(inferred_keys.values()), reverse=True)
        renumbered = {inferred: new for new, inferred in enumerate(best_first, members.start)}
        strengths |= {key: renumbered[inferred] for key, inferred in inferred_keys.items()}
    for size in (6, 7):
        for key, ranks in rank_multisets(size):
            strengths[key] = min(strengths[key - 5**rank] for rank in ranks)

    table = np.zeros_like(BY_RANKS)
    table[[slot_of_ranks(key) for key in strengths]] = list(strengths.values())
    return {"strengths": table}


INFERRED = cached_arrays("inferred_strengths", __name__, _build_inferred_strengths)["strengths"]
"""Like `BY_RANKS`, in the order of the author's code. Every hand keeps its category."""


@inlined_kernel
def showdown(cards: Integers, inferred: bool) -> int:
    """1 if the first seat wins, -1 if the second does, and 0 for a split pot."""
    key = bits = 0
    for position in range(4, CARDS_DEALT):
        key += KEY[cards[position]]
        bits += BIT[cards[position]]
    first = key + KEY[cards[0]] + KEY[cards[1]], bits + BIT[cards[0]] + BIT[cards[1]]
    second = key + KEY[cards[2]] + KEY[cards[3]], bits + BIT[cards[2]] + BIT[cards[3]]
    if inferred:
        return 1 if strength_in(INFERRED, *first) <= strength_in(INFERRED, *second) else -1
    return np.sign(np.int64(strength_in(BY_RANKS, *second)) - strength_in(BY_RANKS, *first))
