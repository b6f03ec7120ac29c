"""The source's method: list the pure strategies, tabulate their payoffs and solve by minimax.

As in the source, the caller picks a row, the bettor a column, and the payoff is the caller's.
"""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from pokerlab.runtime.arrays import Floats

Plans = np.ndarray
"""One strategy a row: the probability of playing each card, from the worst up."""


class Minimax(NamedTuple):
    value: float
    """The bettor's gain."""
    bet: Floats
    call: Floats


class MatrixGame(NamedTuple):
    calls: Plans
    bets: Plans

    @property
    def deals(self) -> int:
        cards = self.bets.shape[1]
        return cards * (cards - 1)

    @property
    def entries(self) -> int:
        return len(self.calls) * len(self.bets)

    def winnings(self) -> tuple[np.ndarray, np.ndarray]:
        """The bets and the pots that the caller wins over all deals, beyond a checked-down hand.

        A called bet goes to the better card. A fold loses the pot only if it was the better card.
        """
        better = np.tri(self.bets.shape[1], k=-1, dtype=int)  # by the caller's card, the bettor's
        bets_won = self.calls @ (better - better.T) @ self.bets.T
        pots_won = -(1 - self.calls) @ better @ self.bets.T
        return bets_won, pots_won

    def payoffs(self, pot: Fraction | float) -> np.ndarray:
        """The caller's expectation for each pair of strategies; exact if the pot is a fraction."""
        bets_won, pots_won = self.winnings()
        return (bets_won + pot * pots_won) / self.deals

    def solve(self, pot: Fraction) -> Minimax:
        """Mix the columns so that the best row earns least. The duals are the caller's mix."""
        # Summed over the deals, differences between entries dwarf the solver's tolerance.
        payoffs = self.payoffs(float(pot)) * self.deals
        rows, columns = payoffs.shape
        best_row = np.append(np.zeros(columns), 1)
        found = linprog(
            best_row,
            A_ub=np.column_stack([payoffs, -np.ones(rows)]),
            b_ub=np.zeros(rows),
            A_eq=[1 - best_row],
            b_eq=[1],
            bounds=[(0, None)] * columns + [(None, None)],
            options={"presolve": False},  # It takes longer than the solve on a dense matrix.
        )
        if not found.success:
            raise ArithmeticError(f"the linear programme failed: {found.message}")
        return Minimax(
            value=0 - found.fun / self.deals,  # Not a bare minus, which would give -0.0.
            bet=found.x[:-1] @ self.bets,
            call=-found.ineqlin.marginals @ self.calls,
        )


def full_game(cards: int) -> MatrixGame:
    """Every pure strategy in which the ace bets and calls and the worst card folds."""

    def choices(count: int) -> list[tuple[int, ...]]:
        return sorted(product((1, 0), repeat=count), key=sum, reverse=True)

    return MatrixGame(
        calls=np.array([(0, *middle, 1) for middle in choices(cards - 2)]),
        bets=np.array([(*others, 1) for others in choices(cards - 1)]),
    )


def threshold_game(cards: int) -> MatrixGame:
    """Only the pure strategies that call from the top, and bet from the top and the bottom."""
    card = np.arange(cards)
    checks = [(0, 0)] + [(start, stop) for stop in range(cards) for start in range(stop)]
    return MatrixGame(
        calls=np.array([card >= folds for folds in range(1, cards)], dtype=int),
        bets=np.array([(card < start) | (card >= stop) for start, stop in checks], dtype=int),
    )


AKQJ = full_game(4)
# The source also takes it as given that the king checks: only the ace would call.
AKQ = MatrixGame(calls=full_game(3).calls, bets=np.array([[1, 0, 1], [0, 0, 1]]))
