"""The whole game with a blind: the free seat's opening range, and the bounds over all flops.

A starting hand's *worth* is what it wins by opening, with the best play after that, against the
forced seat's strategy. Giving up wins 0, so no range wins more than the positive worths: that is
the upper bound. The lower bound is what the free seat's strategy wins against its best response.
"""

from functools import partial

import numpy as np

from pokerlab.cards.deck import COMBINATIONS, STARTING_HAND_OF
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.best_response import Subgame
from pokerlab.game.exploit import HandAverages, hand_sums, sample_flops
from pokerlab.game.flop import Flop
from pokerlab.game.payoffs import betting_tree
from pokerlab.game.rules import Game, Stakes
from pokerlab.game.solver import FlopSolver
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.sampling import map_threads, tracked

_ROUNDS, _ITERATIONS = 5, 16
_UNDECIDED = 0.02
"""Of the mean stake: hands whose worth is this close around 0 are opened some of the time."""


def solver_on(cards: Integers, opens: Floats, stakes: Stakes, tables: Tables) -> FlopSolver:
    """`opens` is the free seat's range, by both cards of a holding."""
    flop = Flop(cards, tables, opens)
    subgame = Subgame(flop, betting_tree(Game(stakes=stakes)).after(bets=True))
    return FlopSolver(subgame, opens[*flop.held.T])


def papers_range(tables: Tables) -> Floats:
    """By starting hand: those with an equity of at least a half."""
    equity = tables.equity(Street.PREFLOP, np.arange(len(COMBINATIONS)), "half")
    return (equity >= 0.5).astype(float)


def learn_range(tables: Tables, stakes: Stakes, flops: int, seed: int, threads: int) -> Floats:
    """How often to open each starting hand. Any range gives true bounds, and a good one tight ones.

    A hand's worth moves little with the range. So each round solves some new flops roughly, twice
    as many as the last, and then opens the hands that have been worth it on all flops so far.
    """

    def sums_on(opens: Floats, cards: Integers) -> Floats:
        solver = solver_on(cards, opens[STARTING_HAND_OF], stakes, tables)
        return hand_sums(solver.run_to(_ITERATIONS).response, tables)

    opens = papers_range(tables)
    sums: list[Floats] = []
    for left in reversed(range(_ROUNDS)):
        cards = sample_flops(max(flops // 4 >> left, 4), seed, "range", left).cards
        solved = map_threads(partial(sums_on, opens), cards, threads)
        sums += tracked(solved, len(cards), f"flops for the range, round {_ROUNDS - left}")
        weights = np.ones(len(sums))
        worth = HandAverages(np.array(sums), reach_of(opens), weights).under(weights)[:, 0]
        opens = (0.5 + worth / (_UNDECIDED * np.mean(stakes))).clip(0, 1).round(2)
    return opens


def reach_of(opens: Floats) -> Floats:
    """By starting hand, how often the forced seat and the free seat come to the flop."""
    return np.column_stack([np.ones_like(opens), opens])
