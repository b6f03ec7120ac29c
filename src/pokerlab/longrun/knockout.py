"""Knockout matches, solved as absorbing Markov chains.

Both players start with the same chips, and the match ends when Alice has lost hers or won as many
again. A short stack does not cap a game's stakes.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_banded

from pokerlab.longrun.law import Lattice, Law, exact_lattice, rounded_lattice
from pokerlab.runtime.arrays import Floats, Integers

CHAIN, ROUNDED_CHAIN = "markov_chain", "rounded_markov_chain"
# In stacks × the longest move, which is the memory that a chain takes. A rounded law needs three.
_LARGEST_CHAIN, _LARGEST_ROUNDED_CHAIN = 16_000_000, 4_000_000


class Knockout(NamedTuple):
    probability: float
    """That it is Alice who is knocked out. NaN from a pool that is too small to say."""
    expected_games: float
    method: str = CHAIN
    error: float = 0.0
    """The most by which the method can miss the probability for this law."""


def knockout(law: Law, chips: float) -> Knockout:
    """Exact if the amounts share a unit that is not too fine, and otherwise from rounded ones."""
    if law.is_too_small:
        return Knockout(math.nan, math.nan)
    # Any move beyond the two stacks ends the match alike.
    law = Law.from_weights(np.clip(law.winnings, -2 * chips, 2 * chips), law.probabilities)
    area = 2 * chips * float(np.abs(law.winnings).max())
    lattice = exact_lattice(law)
    if lattice and area / lattice.unit**2 <= _LARGEST_CHAIN:
        return _on_lattice(lattice, chips)
    # With every amount rounded down she can only fare worse, and with every one rounded up, better.
    finest = math.sqrt(area / _LARGEST_ROUNDED_CHAIN)
    grids = (rounded_lattice(law, finest, way) for way in ("down", "fair", "up"))
    worse, fair, better = (_on_lattice(grid, chips) for grid in grids)
    error = max(worse.probability - fair.probability, fair.probability - better.probability)
    return fair._replace(method=ROUNDED_CHAIN, error=error)


def _on_lattice(lattice: Lattice, chips: float) -> Knockout:
    if not lattice.steps.any():
        return Knockout(0.0, math.inf)
    stack = math.ceil(chips / lattice.unit * (1 - 1e-12))
    probability, games = solve_matches(lattice.steps, lattice.probabilities[None], stack)[0]
    return Knockout(float(np.clip(probability, 0, 1)), float(games))


def solve_matches(moves: Integers, probabilities: Floats, chips: int) -> Floats:
    """For each row of `probabilities`, Alice's knockout odds and the expected number of games.

    Her stack, from 1 to 2 × chips − 1, is the state. The rows' chains make one banded system.
    """
    laws, stacks = len(probabilities), np.arange(1, 2 * chips)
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
