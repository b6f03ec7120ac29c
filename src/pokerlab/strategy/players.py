"""Strategies: the replaceable part of a seat."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from pokerlab.equity.boards import Integers
from pokerlab.equity.streets import Street
from pokerlab.equity.tables import Tables
from pokerlab.equity.tree import Floats
from pokerlab.strategy.induction import Policy, solve
from pokerlab.strategy.rules import Game

Chances = float | NDArray[Any]


@dataclass(frozen=True)
class Spots:
    """What a player knows, in many games at once. A lone number holds for all of them."""

    street: Street
    pot: int | Integers
    opponents: int | Integers
    states: Integers | slice
    equity: Floats


class Strategy(Protocol):
    def chance(self, spots: Spots) -> Chances:
        """The probability of betting in each spot."""


@dataclass(frozen=True)
class CardBlind:
    chances: tuple[float, ...]

    def chance(self, spots: Spots) -> Chances:
        return self.chances[spots.street]


@dataclass(frozen=True)
class Threshold:
    """Bet when equity reaches the pot odds of playing to the end (§4.3)."""

    game: Game

    def chance(self, spots: Spots) -> Chances:
        return spots.equity >= self._threshold(spots)

    def chance_with_noise(self, spots: Spots, noise: float) -> Chances:
        """`chance`, averaged over a normal error in the equity."""
        return ndtr((spots.equity - self._threshold(spots)) / noise)

    def _threshold(self, spots: Spots) -> Chances:
        if spots.street is Street.PREFLOP and self.game.preflop_threshold == "printed":
            return 0.5
        return self.pot_odds(spots.street, spots.pot, spots.opponents)

    def pot_odds(self, street: Street, pot: int | Integers, opponents: int | Integers) -> Any:
        to_come = sum(self.game.stakes[street:])
        return to_come / (pot + (opponents + 1) * to_come)


@dataclass(frozen=True)
class Solved:
    policy: Policy

    def chance(self, spots: Spots) -> Chances:
        bets = np.zeros(len(spots.equity), bool)
        for pot in np.unique(spots.pot):
            bets |= (spots.pot == pot) & self.policy.bets[spots.street, pot][spots.states]
        return bets


def seat_strategies(game: Game, p: float, tables: Tables) -> list[Strategy]:
    """A strategy for each seat, Alice's first."""
    return [strategy_for(game, 0, p, tables), *[strategy_for(game, 1, p, tables)] * game.opponents]


def strategy_for(game: Game, seat: int, p: float, tables: Tables) -> Strategy:
    match game.strategy_of(seat):
        case "paper":
            return Threshold(game)
        case "optimal":
            return Solved(solve(tables, game.stakes, game.ties, (1.0,) * len(Street)))
        case "best_reply":
            # With blinds, she has a choice before the flop only when he has none.
            chances = game.bet_chances(1 - seat, p, has_blind=game.blind)
            return Solved(solve(tables, game.stakes, game.ties, chances))
    return CardBlind(game.bet_chances(seat, p))
