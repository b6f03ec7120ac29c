"""Monte Carlo play of any variant: many games side by side, in blocks that keep memory flat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from pokerlab.cards.categories import WORST_STRENGTH
from pokerlab.cards.dealing import deal
from pokerlab.cards.evaluator import evaluate
from pokerlab.deals.streets import Street
from pokerlab.deals.tables import Tables
from pokerlab.game.payoffs import matched_bets, winnings
from pokerlab.game.players import Spots, Strategy
from pokerlab.game.rules import Game
from pokerlab.longrun.law import Law
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.sampling import Block, blocks, stream

BLOCK_SIZE = 10_000


class Deals(NamedTuple):
    held: Integers
    """By game, seat and card."""
    board: Integers
    numbers: Integers
    """Each game's place in its pool, which says who has the blind."""

    @classmethod
    def shuffled(cls, rng: Generator, seats: int, first: int, count: int) -> "Deals":
        cards = deal(rng, count, 2 * seats + 5)
        held = cards[:, :-5].reshape(count, seats, 2)
        return cls(held, cards[:, -5:], np.arange(first, first + count))

    def strengths(self) -> Integers:
        """By seat and game, the strength of the hand at the showdown."""
        hands = np.empty((len(self.board), 7), np.uint8)
        hands[:, 2:] = self.board
        strengths = np.empty((self.held.shape[1], len(hands)), np.int16)
        for seat in range(len(strengths)):
            hands[:, :2] = self.held[:, seat]
            strengths[seat] = evaluate(hands)
        return strengths


class Played(NamedTuple):
    """The last axis of each array is the game."""

    deals: Deals
    actions: Integers
    """By street and seat: 0 for no decision, 1 for a check and 2 for a bet."""
    equity: Floats
    """Alice's equity by street, before any noise; NaN where she had no decision."""
    winnings: Floats
    """By seat."""
    paid: Integers
    """By seat, what went into the pot."""


def play(
    game: Game, strategies: Sequence[Strategy], deals: Deals, tables: Tables, rng: Generator
) -> Played:
    count, seats = deals.held.shape[:2]
    still_in = np.ones((seats, count), bool)
    paid = np.zeros((seats, count), np.int32)
    actions = np.empty((len(Street), seats, count), np.uint8)
    alice_equity = np.full((len(Street), count), np.nan)

    for street in Street:
        opponents, pot = still_in.sum(axis=0) - 1, paid.sum(axis=0)
        deciding = still_in & (opponents > 0)
        bets = np.zeros_like(still_in)
        # Drawn for every game, so that the same deals under other rules meet the same luck.
        coins = rng.random((seats, count))
        for seat, strategy in enumerate(strategies):
            if seat and strategy.fixed_chances:
                bets[seat] = deciding[seat] & (coins[seat] < strategy.fixed_chances[street])
                continue
            rows = np.flatnonzero(deciding[seat])
            states = tables.tree.states(street, deals.held[rows, seat], deals.board[rows])
            equity = _equity(game, tables, street, states, opponents[rows])
            if seat == 0:
                alice_equity[street, rows] = equity
            if noise := game.noise_of(seat):
                equity += noise * rng.standard_normal((count,))[rows]
            chance = strategy.chance(Spots(street, pot[rows], opponents[rows], states, equity))
            bets[seat, rows] = coins[seat, rows] < chance
        if game.blind and street is Street.PREFLOP:
            bets[deals.numbers % seats, np.arange(count)] = True

        actions[street] = deciding.astype(np.uint8) + bets
        paid += matched_bets(game, street, bets)
        still_in &= bets | ~bets.any(axis=0)

    shown = np.where(still_in, deals.strengths(), WORST_STRENGTH + 1)
    winners = shown == shown.min(axis=0)
    results = winnings(game, paid.sum(axis=0), paid, winners, winners.sum(axis=0))
    return Played(deals, actions, alice_equity, results, paid)


def _equity(
    game: Game, tables: Tables, street: Street, states: Integers, opponents: Integers
) -> Floats:
    equity = tables.equity(street, states, game.ties)
    for left in range(2, game.opponents + 1):
        rows = np.flatnonzero(opponents == left)
        equity[rows] = tables.equity(street, states[rows], game.ties, left)
    return equity


def sampled_law(
    game: Game, strategies: Sequence[Strategy], tables: Tables, games: int, seed: int, *names: str
) -> Law:
    """The distribution of Alice's winnings in a pool, dealt by `seed` and `names`."""
    tally: Counter[float] = Counter()
    for played in played_blocks(game, strategies, tables, games, seed, *names):
        tally.update(counted(played.winnings[0]))
    return Law.from_counts(tally, game.largest_loss)


def played_blocks(
    game: Game, strategies: Sequence[Strategy], tables: Tables, games: int, seed: int, *names: str
) -> Iterator[Played]:
    for block in blocks(games, BLOCK_SIZE):
        yield deal_and_play(game, strategies, block, tables, stream(seed, *names, block.number))


def deal_and_play(
    game: Game, strategies: Sequence[Strategy], block: Block, tables: Tables, rng: Generator
) -> Played:
    deals = Deals.shuffled(rng, game.opponents + 1, block.start, block.size)
    return play(game, strategies, deals, tables, rng)


def counted(values: Floats | Integers) -> dict[Any, int]:
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))
