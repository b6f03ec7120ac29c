"""Every hand of five and of seven cards, counted by category (Elie & Elie, §2.2)."""

import numpy as np
import pandas as pd

from pokerlab.cards.categories import CATEGORIES, WORST_STRENGTH, category_of
from pokerlab.cards.deck import DECK_SIZE
from pokerlab.cards.evaluator import BIT, KEY, strength
from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.jit import kernel


def strength_counts() -> tuple[Integers, Integers]:
    """How many hands of five cards, and of seven, have each strength."""
    five, seven = np.zeros((2, WORST_STRENGTH + 1), np.int64)
    _count_strengths(five, seven)
    return five, seven


def hand_frequencies() -> pd.DataFrame:
    five, seven = strength_counts()
    categories = category_of(np.arange(WORST_STRENGTH + 1))
    tables = []
    for cards, by_strength in ((5, five), (7, seven)):
        count = np.bincount(categories, weights=by_strength).astype(np.int64)
        columns = {"category": CATEGORIES, "count": count, "probability": count / count.sum()}
        tables.append(pd.DataFrame({"cards": cards, **columns}))
    return pd.concat(tables, ignore_index=True)


@kernel
def _count_strengths(five: Integers, seven: Integers) -> None:
    """Count each hand into `five` or `seven` (strengths,). Nested loops share their sums."""
    for a in range(DECK_SIZE):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    for e in range(d):
                        key = KEY[a] + KEY[b] + KEY[c] + KEY[d] + KEY[e]
                        bits = BIT[a] + BIT[b] + BIT[c] + BIT[d] + BIT[e]
                        five[strength(key, bits)] += 1
                        for f in range(e):
                            for g in range(f):
                                seven[strength(key + KEY[f] + KEY[g], bits + BIT[f] + BIT[g])] += 1
