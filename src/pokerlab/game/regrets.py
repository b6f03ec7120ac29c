"""Discounted counterfactual regret minimisation (CFR), for spots with two actions.

Each spot keeps how much it regrets not having checked and not having bet, and plays the two in
proportion. Old regrets are discounted, and negative ones dropped (α = 1.5, β = −∞). It is the
*average* strategy that tends to an equilibrium. See Brown and Sandholm, "Solving
imperfect-information games via discounted regret minimization" (2019).
"""

from typing import NamedTuple

import numpy as np

from pokerlab.game.flop import Ranking
from pokerlab.game.lanes import LANES, filled, larger, load, load_halves, store, store_halves
from pokerlab.game.river import Lanes, Rivers, Sums, act, action_values, places, sweep, turn_rows
from pokerlab.runtime.arrays import Singles
from pokerlab.runtime.jit import Integer, inlined_kernel, kernel

_TINY = 1e-20
"""The least regret, so that a spot without any tosses a coin."""


class Regrets(NamedTuple):
    """Of any number of spots, eight to a row."""

    regrets: Singles
    """A row for checking, then one for betting."""
    average: Singles
    """The chance of betting, averaged over the iterations."""

    @classmethod
    def of(cls, spots: int) -> "Regrets":
        regrets = np.full((2 * spots // LANES, LANES), _TINY, np.float32)
        return cls(regrets, np.zeros((spots // LANES, LANES), np.float32))


def discounts(iteration: int) -> Singles:
    """The share of a regret that is kept, and the least that is."""
    return filled(1 / (1 + iteration**-1.5), _TINY)


@inlined_kernel
def _chance(spots: Regrets, row: Integer) -> Lanes:
    """Regret matching."""
    checks, bets = load(spots.regrets, 2 * row), load(spots.regrets, 2 * row + 1)
    return bets / (checks + bets)


@inlined_kernel
def _update(spots: Regrets, row: Integer, checking: Lanes, betting: Lanes, kept: Singles) -> Lanes:
    """Add each action's regret, and return the value of the spot as it was played."""
    value = checking + _chance(spots, row) * (betting - checking)
    for action, won in enumerate((checking, betting)):
        regret = load(spots.regrets, 2 * row + action) + (won - value)
        store(spots.regrets, 2 * row + action, larger(regret * load(kept, 0), load(kept, 1)))
    return value


@inlined_kernel
def _follow(spots: Regrets, row: Integer, chance: Lanes, share: Lanes) -> None:
    """Give the latest `chance` its `share` of the average."""
    average = load(spots.average, row)
    store(spots.average, row, average + share * (chance - average))


@kernel
def match_regrets(spots: Regrets, chances: Singles) -> None:
    """Fill in every spot's present chance of betting."""
    for row in range(len(spots.average)):
        store(chances, row, _chance(spots, row))


@kernel
def update_regrets(
    spots: Regrets, checking: Singles, betting: Singles, kept: Singles, values: Singles
) -> None:
    for row in range(len(spots.average)):
        store(values, row, _update(spots, row, load(checking, row), load(betting, row), kept))


@kernel
def update_rivers(
    rivers: Rivers,
    rankings: tuple[Ranking, Ranking],
    spots: tuple[Regrets, Regrets],
    reach: Singles,
    shares: Singles,
    kept: Singles,
    sums: Sums,
    values: Singles,
) -> None:
    """As `best_on_rivers`, with a regret update in place of the better action.

    The pairs are mine and the opponent's, whose average moves by `shares` while she is at hand.
    """
    (mine, theirs), (my_spots, her_spots) = rankings, spots
    for runout in range(len(rivers.runouts)):
        one, other = turn_rows(rivers, runout)
        for place in range(*places(theirs, runout)):
            held, chance = theirs.holdings[place], _chance(her_spots, place)
            act(sums, held, load_halves(reach, one + held, other + held), chance)
            _follow(her_spots, place, chance, load_halves(shares, one + held, other + held))
        sweep(runout, mine, theirs, sums)
        first, end = places(mine, runout)
        for place in range(first, end):
            held = mine.holdings[place]
            checking, betting = action_values(sums, rivers.payoffs, held, place - first)
            won = _update(my_spots, place, checking, betting, kept) * load(rivers.weights, runout)
            rows = one + held, other + held
            store_halves(values, rows[0], rows[1], load_halves(values, rows[0], rows[1]) + won)
