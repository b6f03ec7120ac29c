"""The best response to an opponent who ignores his cards, by backward induction (§4.2)."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pokerlab.cards.deck import COMBINATIONS
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.payoffs import SHOWDOWN, betting_tree, heads_up_outcomes
from pokerlab.game.rules import Game
from pokerlab.runtime.arrays import Flags, Floats
from pokerlab.runtime.jit import kernel

_INDIFFERENT = 1e-9  # She bets when only rounding separates the two choices.
_CHOICE = np.dtype(
    [
        ("ending", np.float64),  # what she expects from the games that end here
        ("weight", np.float64),  # of each next state's value, as he follows her
        ("next_pot", np.uint64),  # the column that holds that value
    ]
)


@dataclass(frozen=True)
class Policy:
    bets: dict[tuple[Street, int], Flags]
    """By street and pot, whether she bets in each state."""
    value: float
    """Her expected chips a game, counting ties as the tie rule does."""


def solve(tables: Tables, game: Game, chances: tuple[float, ...]) -> Policy:
    """`chances` are the opponent's probabilities of betting on each street."""
    return _solve(tables, game.without_players(), chances)


@lru_cache(1)  # A pool asks again with each block, and a policy takes 30 MB.
def _solve(tables: Tables, game: Game, chances: tuple[float, ...]) -> Policy:
    choices = {street: _choices(game, street, chances[street]) for street in Street}
    bets = {s: np.empty((len(choices[s]), tables.tree.size(s)), bool) for s in Street}

    def decide(street: Street, states: slice, later: Floats) -> Floats:
        values = np.empty((len(later), len(choices[street])))
        betting = np.empty(values.shape[::-1], bool)
        _decide(choices[street], np.ascontiguousarray(later), values, betting)
        bets[street][:, states] = betting
        return values

    equity = tables.equity(Street.RIVER, slice(None), game.ties)
    ends = heads_up_outcomes(game, np.array(_pots(game, SHOWDOWN)))
    showdown = ends.split + (equity[:, None] - 0.5) * (ends.won - ends.lost)
    river = decide(Street.RIVER, slice(None), showdown)
    values = tables.tree.ascend(river, decide, columns=[len(choices[s]) for s in Street])
    by_pot = {
        (street, pot): row
        for street in Street
        for pot, row in zip(_pots(game, street), bets[street], strict=True)
    }
    return Policy(by_pot, float(np.average(values[:, 0], weights=COMBINATIONS)))


def _choices(game: Game, street: Street, chance: float) -> NDArray[np.void]:
    """(pots, 2): checking and betting at each pot, if he bets with probability `chance`."""
    tree, later_pots = betting_tree(game), _pots(game, street + 1)
    branches = 1 if street is Street.RIVER else street.branches
    choices = []
    for pot, history in zip(*np.unique(tree.pots[street], return_index=True), strict=True):
        ended, raised = heads_up_outcomes(game, pot), tree.pots[street + 1][2 * history + 1]
        checking = chance * ended.lost, (1 - chance) / branches, later_pots.index(pot)
        betting = (1 - chance) * ended.won, chance / branches, later_pots.index(raised)
        choices.append([checking, betting])
    return np.array(choices, _CHOICE)


@kernel
def _decide(choices: NDArray[np.void], later: Floats, values: Floats, bets: Flags) -> None:
    """One step of backward induction: in each state and pot, take the better of check and bet.

    `later` (states, next pots) is the next street's values, summed over the cards to come. The
    results go to `values` (states, pots) and `bets` (pots, states).
    """
    for pot in range(len(choices)):
        check, bet = choices[pot, 0], choices[pot, 1]
        for state in range(len(later)):
            checking = check["ending"] + check["weight"] * later[state, check["next_pot"]]
            betting = bet["ending"] + bet["weight"] * later[state, bet["next_pot"]]
            bets[pot, state] = betting >= checking - _INDIFFERENT
            values[state, pot] = max(betting, checking)


def _pots(game: Game, street: int) -> list[int]:
    """The distinct pots of a street. Histories with the same pot are played alike."""
    return np.unique(betting_tree(game).pots[street]).tolist()
