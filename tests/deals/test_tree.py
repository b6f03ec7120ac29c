from math import comb

import numpy as np
import pytest

from pokerlab.cards.deck import COMBINATIONS
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import stored_arrays
from pokerlab.deals.tree import Tree

ONE_COLUMN = [1] * len(Street)


def thinned(street, states, rows):
    """Any factor will do that differs from state to state and is no round number."""
    return rows * np.cos(np.arange(len(rows)) + (states.start or 0))[:, None] ** 2


def test_every_deal_reaches_the_river_and_half_are_won(tables):
    deals = tables.tree.descend(lambda street, states, mass: mass, ONE_COLUMN)[:, 0]
    assert deals.sum() == comb(52, 2) * comb(50, 3) * 47 * 46
    equity = tables.equity(Street.RIVER, slice(None), "half")
    assert np.average(equity, weights=deals) == pytest.approx(0.5, abs=1e-14)


def test_sums_down_and_up_agree_and_threads_change_no_digit():
    found = []
    for threads in (1, 2):
        tree = Tree(stored_arrays(), threads)
        river = thinned(Street.RIVER, slice(None), np.ones((tree.size(Street.RIVER), 1)))
        found.append((tree.descend(thinned, ONE_COLUMN), tree.ascend(river, thinned, ONE_COLUMN)))
    (down, up), threaded = found
    assert down.sum() == pytest.approx(COMBINATIONS @ up[:, 0], rel=1e-11)
    assert all(map(np.array_equal, (down, up), threaded))
