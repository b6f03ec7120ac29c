"""The equilibrium of one flop in the game with a blind, with no abstraction.

The *forced* seat has bet before the flop with every holding, and the *free* seat has matched that
with its opening range. Given the range, each flop is a zero-sum game of its own.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pokerlab.deals.streets import Street
from pokerlab.game.best_response import Play, Subgame, by_turn, reaches
from pokerlab.game.exploit import FlopResponse, respond
from pokerlab.game.flop import DEALS, POSSIBLE
from pokerlab.game.lanes import LANES
from pokerlab.game.regrets import Regrets, discounts, match_regrets, update_regrets, update_rivers
from pokerlab.game.river import RiverPlay, empty_sums
from pokerlab.runtime.arrays import Floats, Singles

ITERATION_LIMIT = 1000
_SHAPES = {street: (2**n, *each.shape) for n, (street, each) in enumerate(POSSIBLE.items())}


class Certificate(NamedTuple):
    """The free seat's chips a game lie between what each seat's best response holds it to."""

    iterations: int
    value_low: float
    value_high: float
    response: FlopResponse
    """To the forced seat, and to the free seat."""

    @property
    def gap(self) -> float:
        return self.value_high - self.value_low


class _Seat:
    def __init__(self, subgame: Subgame, opens: Floats) -> None:
        self.opens, self.ranking = opens, subgame.flop.ranking.of(opens > 0)
        self.spots = {street: Regrets.of(np.prod(shape)) for street, shape in _SHAPES.items()}
        self.spots[Street.RIVER] = Regrets.of(LANES * len(self.ranking.holdings))
        self._weights = {street: np.array(1e-30, np.float32) for street in Street}

    def act(self, iteration: int) -> tuple[dict[Street, Singles], Singles]:
        """Play by the regrets. Returns the reach, and this play's share of the river's average."""
        chances = {street: np.empty(shape, np.float32) for street, shape in _SHAPES.items()}
        for street, found in chances.items():
            match_regrets(self.spots[street], found)
        acted = reaches(self.opens, *chances.values())
        came: dict[Street, np.ndarray] = {Street.FLOP: self.opens, Street.TURN: acted[Street.FLOP]}
        for street, reach in came.items():
            average = self.spots[street].average.reshape(_SHAPES[street])
            average += self._share(street, reach, iteration) * (chances[street] - average)
        return acted, by_turn(self._share(Street.RIVER, acted[Street.TURN], iteration))

    def _share(self, street: Street, reach: Singles, iteration: int) -> Singles:
        """Iteration t counts t⁴ times (γ = 4), and by how often it came here."""
        weight = reach * np.float32(iteration**4)
        self._weights[street] = self._weights[street] + weight
        return weight / self._weights[street]

    def update(self, street: Street, values: Singles, iteration: int) -> Singles:
        played = np.empty(_SHAPES[street], np.float32)
        checking, betting = values[::2].copy(), values[1::2].copy()
        update_regrets(self.spots[street], checking, betting, discounts(iteration), played)
        return played

    def average(self) -> Play:
        flop, turn = (self.spots[s].average.reshape(shape) for s, shape in _SHAPES.items())
        rows = np.arange(len(self.ranking.holdings), dtype=np.uint32)
        river = RiverPlay(self.ranking, self.spots[Street.RIVER].average, rows)
        return Play(self.opens, flop, turn, river)


class FlopSolver:
    """`opens` is how often the free seat comes with each holding."""

    def __init__(self, subgame: Subgame, opens: Floats) -> None:
        self.subgame, self._iterations = subgame, 0
        self._forced, self._free = _Seat(subgame, np.ones_like(opens)), _Seat(subgame, opens)

    def solve(self, gap: float, report: Callable[[float], object] = bool) -> Certificate:
        """Iterate until the bounds are at most `gap` apart, or until the `ITERATION_LIMIT`."""
        found = self.run_to(max(self._iterations, 10))
        while found.gap > gap and found.iterations < ITERATION_LIMIT:
            # A certificate costs about an iteration. The gap falls about as 1/t².
            done = (gap / found.gap) ** 0.5
            report(done)
            found = self.run_to(min(ITERATION_LIMIT, int(found.iterations / max(done, 1 / 3)) + 2))
        return found

    def run_to(self, iterations: int) -> Certificate:
        while self._iterations < iterations:
            self._iterations += 1
            self._improve(self._free, self._forced)
            self._improve(self._forced, self._free)
        response = respond([self.subgame] * 2, self.plays())
        free, forced = response.values.T / DEALS
        low, high = -float(forced.sum()), float(self._free.opens @ free)
        return Certificate(iterations, low, high, response)

    def plays(self) -> list[Play]:
        """The average strategies of the forced seat and the free seat."""
        return [self._forced.average(), self._free.average()]

    def _improve(self, me: _Seat, other: _Seat) -> None:
        iteration = self._iterations
        acted, shares = other.act(iteration)

        def on_rivers(reach: Singles, values: Singles) -> None:
            rankings = me.ranking, other.ranking
            spots = me.spots[Street.RIVER], other.spots[Street.RIVER]
            rivers, kept = self.subgame.rivers, discounts(iteration)
            update_rivers(rivers, rankings, spots, reach, shares, kept, empty_sums(), values)

        on_turn = partial(me.update, Street.TURN, iteration=iteration)
        values = self.subgame.walk(acted, on_rivers, on_turn)
        me.update(Street.FLOP, values, iteration)
