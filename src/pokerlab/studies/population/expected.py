"""The pairwise tables without sampling, so that no seed can move a verdict on them.

The second seat never looks at its cards. So the betting depends only on the first seat's starting
hand and on a random agent's draw, and the showdown only on that starting hand.
"""

from itertools import combinations, product

import numpy as np
import pandas as pd

from pokerlab.cards.deck import COMBINATIONS, STARTING_HANDS
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import showdowns, street_arrays
from pokerlab.runtime.arrays import Floats
from pokerlab.runtime.jit import kernel
from pokerlab.studies.population.estimates import pairwise_table
from pokerlab.studies.population.hand import HandRules, contest, new_game
from pokerlab.studies.population.settings import RANDOM_KINDS, STRATEGIES, Blinds, Pairwise
from pokerlab.studies.population.showdown import INFERRED

_DRAWS = (np.arange(20_000) + 0.5) / 20_000
"""A random agent's draws, evenly spaced. A finer grid moves no rate by more than 0.00005."""


def expected_pairings(preflop: pd.DataFrame, stakes: Blinds) -> dict[str, pd.DataFrame]:
    """As `pairwise_table`, with the standard errors of an experiment of the poster's size."""
    correct = preflop.set_index("hand").loc[list(STARTING_HANDS), ["win", "tie"]].to_numpy().T
    counts = street_arrays(by_ranks=INFERRED)  # There a tie goes to the first seat.
    wins = (counts["preflop_wins"] + counts["preflop_ties"]) / showdowns(Street.PREFLOP)
    chances = {"as_written": correct, "as_computed": np.outer([1, 0], wins)}
    hands = Pairwise().hands
    rows = []
    for random, (first, second) in product(RANDOM_KINDS, combinations(STRATEGIES, 2)):
        game = new_game(preflop, stakes, "as_written", random)
        lost, won, shown = _endings(game, first, second)
        for reading, (win, tie) in chances.items():
            means = {
                "wins": won[0] + shown[0] * win,
                "splits": shown[0] * tie,
                "folds": lost[0],
                "opponent_folds": won[0],
                "chips": won[1] - lost[1] + shown[1] * (2 * win + tie - 1),
                "squared_chips": won[2] + lost[2] + shown[2] * (1 - tie),
            }
            sums = {name: hands * np.average(m, weights=COMBINATIONS) for name, m in means.items()}
            names = {"reading": reading, "random": random, "strategy": first, "opponent": second}
            rows.append(names | {"hands": hands} | sums)
    return {"table": pairwise_table(pd.DataFrame(rows))}


def _endings(game: HandRules, first: str, second: str) -> Floats:
    """(ending, power, starting hand): the mean power of the stake, taken as 0 in other endings.

    The first seat folds, the second folds, or they show down. Power 0 gives the ending's chance.
    """
    own, hands = np.unique(game.valuations[STRATEGIES.index(first)], return_inverse=True)
    draws = _DRAWS * game.random_spread if second == "random" else np.zeros(1)
    sums = np.zeros((3, 3, len(own)))
    _bet_all(game, own, game.valuations[STRATEGIES.index(second), 0] + draws, sums)
    return sums[[-1, 1, 0]][..., hands] / (2 * len(draws))


@kernel
def _bet_all(game: HandRules, firsts: Floats, seconds: Floats, sums: Floats) -> None:
    """Bet each pair of valuations from both blinds. `sums` is indexed first by `contest`'s sign."""
    for column in range(len(firsts)):
        for hand in range(2 * len(seconds)):
            valuations = firsts[column], seconds[hand // 2]
            stake, by_fold = contest(valuations, (game.stack, game.stack), game.blinds, hand)
            sums[by_fold, 0, column] += 1
            sums[by_fold, 1, column] += stake
            sums[by_fold, 2, column] += stake * stake
