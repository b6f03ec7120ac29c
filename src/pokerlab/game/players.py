"""The strategies that a seat can play. Each gives a probability of betting in every spot."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from pokerlab.deals.streets import Street
from pokerlab.deals.tables import States, Tables
from pokerlab.game.catalogue import source_of
from pokerlab.game.induction import Policy, solve
from pokerlab.game.rules import Game
from pokerlab.game.user_strategy import Answers, answers_from
from pokerlab.runtime.arrays import Floats, Integers

Chances = float | NDArray[Any]


@dataclass(frozen=True)
class Spots:
    """What a player knows, in many games at once. A lone number holds for all of them."""

    street: Street
    pot: int | Integers
    opponents: int | Integers
    states: States
    equity: Floats


class Strategy(ABC):
    fixed_chances: tuple[float, ...] | None = None
    """By street, for a player who ignores his cards; then nobody need look them up."""

    @abstractmethod
    def chance(self, spots: Spots) -> Chances:
        """The probability of betting in each spot."""

    def mean_chance(self, spots: Spots, noise: float) -> Chances:
        """`chance`, averaged over a normal error in the equity."""
        if noise:
            raise NotImplementedError("only a threshold can be averaged over noise")
        return self.chance(spots)


@dataclass(frozen=True)
class CardBlind(Strategy):
    fixed_chances: tuple[float, ...] = field()

    def chance(self, spots: Spots) -> Chances:
        return self.fixed_chances[spots.street]


@dataclass(frozen=True)
class Threshold(Strategy):
    """Bet when equity reaches the pot odds of playing to the end (§4.3)."""

    game: Game

    def chance(self, spots: Spots) -> Chances:
        return spots.equity >= self._threshold(spots)

    def mean_chance(self, spots: Spots, noise: float) -> Chances:
        if not noise:
            return self.chance(spots)
        return ndtr((spots.equity - self._threshold(spots)) / noise)

    def _threshold(self, spots: Spots) -> Chances:
        if spots.street is Street.PREFLOP and self.game.preflop_threshold == "printed":
            return 0.5
        return self.pot_odds(spots.street, spots.pot, spots.opponents)

    def pot_odds(self, street: Street, pot: int | Integers, opponents: int | Integers) -> Any:
        to_come = sum(self.game.stakes[street:])
        return to_come / (pot + (opponents + 1) * to_come)


@dataclass(frozen=True)
class Solved(Strategy):
    policy: Policy

    def chance(self, spots: Spots) -> Chances:
        bets = np.zeros(len(spots.equity), bool)
        for pot in np.unique(spots.pot):
            bets |= (spots.pot == pot) & self.policy.bets[spots.street, pot][spots.states]
        return bets


@dataclass(frozen=True)
class UserStrategy(Strategy):
    answers: Answers

    def chance(self, spots: Spots) -> Chances:
        return self.answers.chances(str(spots.street), spots.equity, spots.pot, spots.opponents)


def seat_strategies(game: Game, p: float, tables: Tables) -> list[Strategy]:
    """A strategy for each seat, Alice's first."""
    return [strategy_for(game, 0, p, tables), *[strategy_for(game, 1, p, tables)] * game.opponents]


def strategy_for(game: Game, seat: int, p: float, tables: Tables) -> Strategy:
    match name := game.strategy_of(seat):
        case "paper":
            return Threshold(game)
        case "optimal":
            return Solved(solve(tables, game, (1.0,) * len(Street)))
        case "best_reply":
            # With blinds, she has a choice before the flop only when he has none.
            return Solved(solve(tables, game, game.bet_chances(1 - seat, p, has_blind=game.blind)))
        case "always" | "random":
            return CardBlind(game.bet_chances(seat, p))
    source = source_of(name)
    assert source
    return UserStrategy(answers_from(source))
