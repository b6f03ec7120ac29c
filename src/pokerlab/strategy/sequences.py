"""Alice's 16 sequences of actions, enumerated over all deals.

Heads-up play goes on only while Bob matches her, so the pot follows from her own actions. If he
ignores his cards, the probability of each sequence, with the showdowns that it wins and ties,
settles the law of her winnings for every p.
"""

from itertools import product
from math import prod

import numpy as np
import pandas as pd

from pokerlab.base.cache import Arrays
from pokerlab.cards.starting_hands import COMBINATIONS
from pokerlab.equity.streets import Street
from pokerlab.equity.tables import Tables
from pokerlab.equity.tree import Floats
from pokerlab.strategy.players import CardBlind, Spots, Strategy, Threshold, strategy_for
from pokerlab.strategy.rules import Game, heads_up_pots
from pokerlab.strategy.variants import Variant


def variant_sequences(
    tables: Arrays, name: str, variant: Variant, p: tuple[float, ...]
) -> pd.DataFrame:
    """The sequences in each reading. `p` is empty unless Alice's own play depends on it."""
    equities = Tables(tables)
    found = [
        action_sequences(game, strategy_for(game, 0, each, equities), equities).assign(
            variant=name, reading=reading, p=each
        )
        for reading, game in variant.readings().items()
        for each in p or (np.nan,)
    ]
    table = pd.concat(found, ignore_index=True)
    return table[["variant", "reading", "p", "blind", "actions", "probability", "win", "tie"]]


def action_sequences(game: Game, strategy: Strategy, tables: Tables) -> pd.DataFrame:
    """A row for each sequence (`B` bets, `c` checks) and each seat that can have the blind."""
    found = []
    for blind in ("alice", "bob") if game.blind else ("nobody",):
        probability, win, tie = _enumerate(game, strategy, tables, forced=blind == "alice")
        actions = ["".join(letters) for letters in product("cB", repeat=len(Street))]
        columns = {"actions": actions, "probability": probability, "win": win, "tie": tie}
        found.append(pd.DataFrame({"blind": blind, **columns}))
    return pd.concat(found, ignore_index=True)


def _enumerate(game: Game, strategy: Strategy, tables: Tables, *, forced: bool) -> Floats:
    """Push the number of deals down the tree, splitting it by her action on each street."""
    if isinstance(strategy, CardBlind):  # Her cards settle the showdown and nothing else.
        chances = (1.0 if forced else strategy.chances[0], *strategy.chances[1:])
        sequences = [prod(steps) for steps in product(*((1 - bet, bet) for bet in chances))]
        showdown = np.average(tables.win_and_tie(Street.PREFLOP, slice(None)), 1, COMBINATIONS)
        return np.outer([1, *showdown], sequences)

    mass = COMBINATIONS[:, None].astype(np.float64)
    for street in (Street.PREFLOP, Street.FLOP, Street.TURN):
        acting = CardBlind((1.0,)) if forced and street is Street.PREFLOP else strategy
        following = np.zeros((tables.tree.size(street.following), 2 * mass.shape[1]))
        for part in tables.tree.parts(street):
            split = _split(game, acting, tables, street, part.states, mass[part.states])
            tables.tree.spread(street, part, split, following)
        mass = following

    mass = _split(game, strategy, tables, Street.RIVER, slice(None), mass)
    win, tie = tables.win_and_tie(Street.RIVER, slice(None))
    deals = COMBINATIONS.sum() * prod(s.branches for s in Street if s is not Street.RIVER)
    return np.array([(mass.T * share).sum(axis=1) for share in (1, win, tie)]) / deals


def _split(
    game: Game, strategy: Strategy, tables: Tables, street: Street, states: slice, mass: Floats
) -> Floats:
    """From a column for each sequence so far, two: she checks, and she bets."""
    equity = tables.equity(street, states, game.ties)
    pots = heads_up_pots(game.stakes[:street])
    chances = {}
    for pot in set(pots):
        spots = Spots(street, pot, 1, states, equity)
        if isinstance(strategy, Threshold) and game.noise:
            chances[pot] = strategy.chance_with_noise(spots, game.noise)
        else:
            chances[pot] = strategy.chance(spots)
    split = np.empty((len(mass), len(pots), 2))
    for column, pot in enumerate(pots):
        betting = mass[:, column] * chances[pot]
        split[:, column, 0], split[:, column, 1] = mass[:, column] - betting, betting
    return split.reshape(len(mass), -1)
