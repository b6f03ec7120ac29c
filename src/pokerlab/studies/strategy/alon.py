"""Alon's game (§3): each player draws a number from [0, 1] and bets one chip or folds.

Chips change hands only if both bet. Bob bets with probability 1/2, and Alice above a threshold.
"""

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

from pokerlab.longrun.deficit import deficit, normal_deficit
from pokerlab.longrun.law import Law
from pokerlab.runtime.sampling import blocks, stream
from pokerlab.studies.strategy.laws import table_of

BOB_BETS = 0.5
MATCH_LENGTH = 350
_BLOCK_SIZE = 1_000_000
_THRESHOLDS = 100  # The simulation tries every hundredth.


def alon_game(games: int, seed: int) -> dict[str, pd.DataFrame]:
    rows = []
    for threshold, law in (_solved(), _simulated(games, seed)):
        normal = float(normal_deficit(law.mean, law.variance, MATCH_LENGTH))
        odds = {"deficit_normal": normal, "deficit_convolution": deficit(law, MATCH_LENGTH).odds[0]}
        row = {"method": law.method, "games": law.games, "threshold": threshold}
        rows.append(row | law.moments | {"match_length": MATCH_LENGTH} | odds)
    return {"alon": table_of(rows)}


def _solved() -> tuple[float, Law]:
    """Holding x, she has the better number with probability x. Integrate from her threshold up."""
    x = Polynomial([0, 1])
    wins, losses = (-BOB_BETS * share.integ(lbnd=1) for share in (x, 1 - x))
    threshold = float((wins - losses).deriv().roots()[0])
    won, lost = float(wins(threshold)), float(losses(threshold))
    return threshold, Law.from_masses({1: won, -1: lost, 0: 1 - won - lost})


def _simulated(games: int, seed: int) -> tuple[float, Law]:
    """Find the best threshold on one pool, and measure it on another, so that it gains no luck."""
    wins, losses = _play(games, seed, "search")
    best = int(np.argmax(wins - losses))
    won, lost = (int(counts[best]) for counts in _play(games, seed, "measure"))
    return best / _THRESHOLDS, Law.from_counts({1: won, -1: lost, 0: games - won - lost}, 1)


def _play(games: int, seed: int, purpose: str) -> np.ndarray:
    """The games won and lost at each threshold."""
    counts = np.zeros((2, _THRESHOLDS), np.int64)
    for block in blocks(games, _BLOCK_SIZE):
        alice, bob, coin = stream(seed, "alon", purpose, block.number).random((3, block.size))
        for row, outcome in enumerate((alice > bob, alice < bob)):
            hers = alice[outcome & (coin < BOB_BETS)]
            counts[row] += np.histogram(hers, _THRESHOLDS, (0, 1))[0]
    return counts[:, ::-1].cumsum(axis=1)[:, ::-1]
