"""Knockout matches, solved as absorbing Markov chains.

Both players start with the same chips, and the match ends when either has none or fewer. A short
stack does not cap a game's stakes.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_banded

from pokerlab.strategy.law import Law


class Knockout(NamedTuple):
    probability: float
    """That it is Alice who is knocked out."""
    expected_games: float


def knockout(law: Law, chips: int) -> Knockout:
    if not law.winnings.any():
        return Knockout(0.0, np.inf)
    probability, games = solve_matches(law.winnings, law.probabilities[None], chips)[0]
    return Knockout(float(np.clip(probability, 0, 1)), float(games))


def solve_matches(
    winnings: NDArray[np.float64], probabilities: NDArray[np.float64], chips: int
) -> NDArray[np.float64]:
    """For each row of `probabilities`, Alice's knockout odds and the expected number of games.

    Her stack, from 1 to 2 × chips − 1, is the state. The rows' chains make one banded system.
    """
    laws, stacks = len(probabilities), np.arange(1, 2 * chips)
    moves = winnings.astype(np.int64)
    reach = min(int(np.abs(moves).max()), len(stacks) - 1)
    bands = np.zeros((2 * reach + 1, laws, len(stacks)))
    known = np.zeros((laws, len(stacks), 2))
    known[..., 1] = 1
    for move, chance in zip(moves[moves != 0], probabilities.T[moves != 0, :, None], strict=True):
        bands[reach] += chance  # Summing these, not subtracting P(0) from 1, loses no digits.
        known[:, stacks + move <= 0, 0] += chance
        if abs(move) <= reach:
            came_from = stacks - move
            bands[reach - move] -= chance * ((came_from > 0) & (came_from < 2 * chips))
    solved = solve_banded((reach, reach), bands.reshape(len(bands), -1), known.reshape(-1, 2))
    return solved.reshape(known.shape)[:, chips - 1]
