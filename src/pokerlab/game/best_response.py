"""The betting tree from one flop on: the best response to a strategy, and how two strategies meet.

A player's *reach* is the probability that she has acted so with each holding. The opponent's is
carried down to every turn and river, and my counterfactual values come back up: sums over the
holdings of hers that mine leaves possible, each weighted by its reach. See Zinkevich and others,
"Regret minimization in games with incomplete information" (2007).
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.exact import betting_chances
from pokerlab.game.flop import DEALS, POSSIBLE, Flop, facing
from pokerlab.game.lanes import HALF, LANES, filled
from pokerlab.game.payoffs import SHOWDOWN, BettingTree
from pokerlab.game.players import Strategy
from pokerlab.game.river import RiverPlay, Rivers, best_on_rivers, empty_sums, tally_rivers
from pokerlab.game.rules import Game
from pokerlab.runtime.arrays import Floats, Singles

_UNSEEN_TURNS, _UNSEEN_RIVERS = 45, 44


class Play(NamedTuple):
    """One seat's strategy: its reach on the flop by holding, and then its chances of betting."""

    opens: Floats
    flop: Singles
    turn: Singles
    river: RiverPlay


class Player:
    """Turns a `Strategy` into its `Play` on any flop, in one half of the betting tree."""

    def __init__(self, game: Game, strategy: Strategy, tables: Tables, tree: BettingTree) -> None:
        self._asked, self._pots = (game, strategy, tables), tree.pots
        # On the river only her equity is left to matter, so all flops share these.
        outcomes = np.arange(tables.tree.size(Street.RIVER))
        river = betting_chances(*self._asked, Street.RIVER, outcomes, tree.pots[Street.RIVER])
        self._river = np.ascontiguousarray(np.tile(river, 2), np.float32)

    def on(self, flop: Flop, opens: Floats) -> Play:
        chances = []
        for street, possible in POSSIBLE.items():
            pots = self._pots[street]
            chances.append(np.zeros((len(pots), *possible.shape), np.float32))
            asked = betting_chances(*self._asked, street, flop.states[street], pots)
            chances[-1][:, possible] = asked.T
        river = RiverPlay(flop.ranking, self._river, flop.states[Street.RIVER])
        return Play(opens, chances[0], chances[1], river)


class Subgame:
    """One flop, with the half of the betting tree that follows one opening."""

    def __init__(self, flop: Flop, tree: BettingTree) -> None:
        self.flop, self._outcomes = flop, tree.outcomes
        ended, shown = tree.outcomes[Street.RIVER], tree.outcomes[SHOWDOWN]
        splits, gains = (each.reshape(-1, 2).T for each in (shown.split, shown.won - shown.split))
        payoffs = np.tile([ended.lost, ended.won, *splits, *gains], 2)
        weights = filled(*flop.alike / _UNSEEN_RIVERS)
        self.rivers = Rivers(flop.runouts, weights, np.ascontiguousarray(payoffs, np.float32))

    def best_response(self, theirs: Play) -> Singles:
        """(2, holdings): what checking and betting on the flop win, with the best play after."""

        def on_rivers(reach: Singles, values: Singles) -> None:
            mine = self.flop.ranking
            best_on_rivers(self.rivers, mine, theirs.river, reach, empty_sums(), values)

        acted = reaches(theirs.opens, theirs.flop, theirs.turn)
        return self.walk(acted, on_rivers, lambda turn: np.maximum(turn[::2], turn[1::2]))[:, 0]

    def walk(
        self,
        acted: dict[Street, Singles],
        on_rivers: Callable[[Singles, Singles], None],
        decide: Callable[[Singles], Singles],
    ) -> Singles:
        """My values of checking and of betting on the flop, given the opponent's `reaches`.

        `on_rivers` gets her reach by turn, and adds my values to its second argument. `decide`
        turns my values of both actions on the turn into those of each spot.
        """
        onward = np.zeros((*POSSIBLE[Street.TURN].shape, HALF), np.float32)
        on_rivers(by_turn(acted[Street.TURN]), onward)
        turn = self._action_values(Street.TURN, acted[Street.TURN], onward.transpose(2, 0, 1))
        later = (decide(turn) * POSSIBLE[Street.TURN]).sum(axis=1, keepdims=True)
        return self._action_values(Street.FLOP, acted[Street.FLOP], later / _UNSEEN_TURNS)

    def endings(self, mine: Play, theirs: Play) -> tuple[Floats, Floats]:
        """What I win in each way that a game can end, and its probability given the flop."""
        my_reach, her_reach = (reaches(play.opens, play.flop, play.turn) for play in (mine, theirs))
        alone = []
        for street, boards in ((Street.FLOP, 1), (Street.TURN, _UNSEEN_TURNS)):
            faced = facing(her_reach[street])
            otherwise = faced[np.arange(len(faced)) ^ 1]
            alone.append((my_reach[street] * otherwise).sum(axis=(1, 2), dtype=float) / boards)

        masses = np.zeros((len(self.flop.runouts), 2, 4, LANES), np.float32)
        reach = by_turn(my_reach[Street.TURN]), by_turn(her_reach[Street.TURN])
        tally_rivers(self.rivers, mine.river, theirs.river, reach, empty_sums(), masses)
        weights = self.flop.alike / (_UNSEEN_TURNS * _UNSEEN_RIVERS)
        by_order = masses.reshape(-1, 2, 4, 2, HALF)
        last, same, won, lost = np.einsum("r,raeoh->eha", weights, by_order).reshape(4, -1)

        amounts = [np.ravel([end.lost, end.won], "F") for end in self._outcomes[1:SHOWDOWN]]
        shares = [*alone, last, won, same - won - lost, lost]
        return np.concatenate([*amounts, *self._outcomes[SHOWDOWN]]), np.concatenate(shares) / DEALS

    def _action_values(self, street: Street, acted: Singles, onward: Singles) -> Singles:
        """My values of check and bet: `onward` if she does the same, else the pot, won or lost."""
        won, _, lost = np.array(self._outcomes[street], np.float32)[..., None, None]
        faced, values = facing(acted), np.ascontiguousarray(onward)
        values[::2] += lost * faced[1::2]
        values[1::2] += won * faced[::2]
        return self.flop.averaged_over_suits(street, values)


def reaches(opens: Floats, on_flop: Singles, on_turn: Singles) -> dict[Street, Singles]:
    """A player's reach once she has acted on each street, from her chances of betting."""
    reach, found = opens.astype(np.float32), {}
    for (street, possible), chances in zip(POSSIBLE.items(), (on_flop, on_turn), strict=True):
        reach = reach * possible
        bets = reach * chances
        reach = found[street] = np.stack([reach - bets, bets], axis=1).reshape(-1, *possible.shape)
    return found


def by_turn(values: Singles) -> Singles:
    """From (histories, turns, holdings) to histories last, as the river's kernels take them."""
    return np.stack(list(values), axis=-1)
