"""The exact distribution of Alice's winnings, heads-up against a player who ignores his cards.

Play goes on only while Bob matches her, so the pot follows from her own four actions. One pass over
all deals gives the probability of each of her 16 sequences of actions, with the showdowns that it
wins and ties. Those settle the distribution for every p, in closed form.
"""

from collections import defaultdict
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pokerlab.cards.deck import COMBINATIONS
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import States, Tables
from pokerlab.game.payoffs import betting_tree, heads_up_endings
from pokerlab.game.players import Spots, Strategy
from pokerlab.game.rules import Game
from pokerlab.longrun.law import Law
from pokerlab.runtime.arrays import Floats, Integers


def exact_law(sequences: pd.DataFrame, game: Game, p: float) -> Law:
    """The distribution of Alice's winnings. A blind is either player's, at even odds."""
    masses: defaultdict[float, float] = defaultdict(float)
    for row in sequences.to_dict("records"):
        bets = [action == "B" for action in row["actions"]]
        chances = game.bet_chances(1, p, has_blind=row["blind"] == "bob")
        showdown = row["probability"], row["win"], row["tie"]
        for amount, mass, _ in heads_up_endings(game, bets, chances, showdown):
            masses[float(amount)] += float(mass)
    return Law.from_masses(masses)


def action_sequences(game: Game, strategy: Strategy, tables: Tables) -> pd.DataFrame:
    """The probability of each sequence of her actions, and of its winning or tying a showdown.

    There is a row for each sequence (`B` bets, `c` checks) and each seat that can have the blind.
    """
    found = []
    for blind in ("alice", "bob") if game.blind else ("nobody",):
        probability, win, tie = _enumerate(game, strategy, tables, forced=blind == "alice")
        actions = ["".join(letters) for letters in product("cB", repeat=len(Street))]
        columns = {"actions": actions, "probability": probability, "win": win, "tie": tie}
        found.append(pd.DataFrame({"blind": blind, **columns}))
    return pd.concat(found, ignore_index=True)


def _enumerate(game: Game, strategy: Strategy, tables: Tables, *, forced: bool) -> Floats:
    """Push the number of deals down the tree, splitting it by her action on each street."""
    if strategy.fixed_chances:  # Her cards settle the showdown and nothing else.
        chances = (1.0 if forced else strategy.fixed_chances[0], *strategy.fixed_chances[1:])
        sequences = [prod(steps) for steps in product(*((1 - bet, bet) for bet in chances))]
        showdown = np.average(tables.win_and_tie(Street.PREFLOP, slice(None)), 1, COMBINATIONS)
        return np.outer([1, *showdown], sequences)

    pots = (betting_tree(game).after(bets=True) if forced else betting_tree(game)).pots

    def act(street: Street, states: slice, mass: Floats) -> Floats:
        if forced and street is Street.PREFLOP:
            return mass
        return _split(mass, betting_chances(game, strategy, tables, street, states, pots[street]))

    mass = tables.tree.descend(act, columns=[(2 - forced) << street for street in Street])
    if forced:  # The sequences that begin with a check were left out.
        mass = np.hstack([np.zeros_like(mass), mass])
    win, tie = tables.win_and_tie(Street.RIVER, slice(None))
    deals = COMBINATIONS.sum() * prod(s.branches for s in Street if s is not Street.RIVER)
    return np.array([(mass.T * share).sum(axis=1) for share in (1, win, tie)]) / deals


def betting_chances(
    game: Game, alice: Strategy, tables: Tables, street: Street, states: States, pots: Integers
) -> Floats:
    """Alice's probability of betting, (states, pots). She is asked once about a pot that recurs."""
    equity = tables.equity(street, states, game.ties)
    chances = np.empty((len(pots), len(equity)))
    for pot in sorted(set(pots.tolist())):
        chances[pots == pot] = alice.mean_chance(Spots(street, pot, 1, states, equity), game.noise)
    return chances.T


def _split(mass: NDArray[Any], chances: NDArray[Any]) -> NDArray[Any]:
    """Split each column of `mass` in two: the deals in which she checks, and those she bets."""
    both = np.empty((*mass.shape[:-1], 2 * mass.shape[-1]), mass.dtype)
    np.multiply(mass, chances, out=both[..., 1::2])
    np.subtract(mass, both[..., 1::2], out=both[..., ::2])
    return both
