"""Our estimate of the paper's four-player table, and of the rules that might have given it.

The opponents ignore their cards, so only the cards need sampling: for each deal we note what Alice
would do in every spot, and then weigh all of their coin tosses exactly. One sample thus serves any
p and any preflop threshold, and is never less precise than as many played games.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from math import comb
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pokerlab.deals.streets import Street, Ties
from pokerlab.deals.tables import Tables
from pokerlab.game.engine import Deals, counted
from pokerlab.game.payoffs import winnings
from pokerlab.game.players import Threshold
from pokerlab.game.rules import Game
from pokerlab.runtime.arrays import Arrays, Floats, Integers
from pokerlab.runtime.sampling import blocks, stream, tracked
from pokerlab.studies.strategy.laws import summarise, variant_laws
from pokerlab.studies.strategy.pools import TALLY_COLUMNS
from pokerlab.studies.strategy.variants import (
    RANDOM_STREETS,
    STREET_NAMES,
    Variant,
    chances_by_street,
)

THRESHOLDS = (*(percent / 100 for percent in range(15, 31)), 1 / 3, 1 / 2)
"""Before the flop. The paper prints 1/2, and its pot odds give 1/4."""
_BLOCK_SIZE = 250_000
Distinct = tuple[Integers, Integers]
"""Alice's states, and which each deal is in. Sorted, they are quicker to look up."""


def estimate_table(
    arrays: Arrays,
    name: str,
    variant: Variant,
    p: tuple[float, ...],
    games: int,
    horizons: tuple[int, ...],
    seed: int,
) -> dict[str, pd.DataFrame]:
    """The tally of both readings, what follows from it, and the moments of other rule sets."""
    laws, candidates = {}, []
    sampled = sample_situations(variant, THRESHOLDS, Tables(arrays), games, seed, name)
    for ties, situations in sampled.items():
        amounts, laws[ties] = laws_of(variant, situations, chances_by_street(p))
        candidates.append(_moments(amounts, laws[ties], p).assign(ties=ties))

    rows = []
    for reading, played in variant.readings().items():
        for each, law in zip(p, laws[played.ties][_place(played)], strict=True):
            counts = np.diff(np.round(games * law.cumsum()), prepend=0).astype(int)
            rows += [(name, reading, each, w, n) for w, n in zip(amounts, counts, strict=True) if n]
    tally = pd.DataFrame(rows, columns=TALLY_COLUMNS)
    estimated = variant_laws(tally, pd.DataFrame(), {name: variant}, p)["laws"]
    followed = summarise(estimated, horizons, curve=())
    return {"tally": tally, "candidates": pd.concat(candidates), **followed}


def _place(game: Game) -> tuple[int, int]:
    """The game's index in `THRESHOLDS`, and in `RANDOM_STREETS`."""
    threshold = 1 / (2 if game.preflop_threshold == "printed" else game.opponents + 1)
    random = tuple(street for street in Street if str(street) not in game.opponents_always_bet)
    return THRESHOLDS.index(threshold), RANDOM_STREETS.index(random)


def _moments(amounts: Floats, laws: Floats, p: tuple[float, ...]) -> pd.DataFrame:
    keys = ["threshold", "random_on", "p"]
    cases = pd.DataFrame(product(THRESHOLDS, STREET_NAMES, p), columns=keys)
    laws = laws.reshape(len(cases), -1)
    mean = laws @ amounts
    variance, fourth = ((laws * (amounts - mean[:, None]) ** k).sum(axis=1) for k in (2, 4))
    return cases.assign(mean=mean, variance=variance, fourth_moment=fourth)


class Spot(NamedTuple):
    street: Street
    pot: int
    opponents: int


class Situations(NamedTuple):
    """Deals, grouped where Alice would play and fare alike. Arrays have a row for each group."""

    deals: Integers
    opens: NDArray[np.bool_]
    """Whether she bets before the flop, with a column for each threshold."""
    bets: dict[Spot, Integers]
    """Whether she bets in each later spot."""
    sharers: Sequence[Integers]
    """Against 1, 2, ... opponents: how many share the pot with her counted, or 0 if she loses."""


def sample_situations(
    game: Game, thresholds: Sequence[float], tables: Tables, deals: int, seed: int, name: str
) -> dict[Ties, Situations]:
    """Deal and group, under each rule for ties. The preflop `thresholds` come lowest first."""
    spots, seats = _later_spots(game), game.opponents + 1
    shape = (2 ** len(spots), len(thresholds) + 1, *[seats + 1] * game.opponents)
    groups: dict[Ties, Counter[int]] = {ties: Counter() for ties in get_args(Ties)}

    work = blocks(deals, _BLOCK_SIZE)
    for block in tracked(work, len(work), "blocks of deals"):
        rng = stream(seed, "judging", name, block.number)
        dealt = Deals.shuffled(rng, seats, block.start, block.size)
        sharers, states = _sharers(dealt), [_distinct(street, dealt, tables) for street in Street]
        hands, hand_of_deal = states[Street.PREFLOP]
        for ties, tally in groups.items():
            equity = tables.equity(Street.PREFLOP, hands, ties, game.opponents)
            reached = np.searchsorted(thresholds, equity, side="right")[hand_of_deal]
            plans = _plans(game, ties, spots, states, tables)
            keys = np.ravel_multi_index((plans, reached, *sharers), shape)
            tally.update(counted(keys))

    def situations(tally: Counter[int]) -> Situations:
        plans, reached, *sharers = np.unravel_index(list(tally), shape)
        return Situations(
            deals=np.array(list(tally.values()), np.int32),
            opens=reached[:, None] > np.arange(len(thresholds)),
            bets={spot: plans >> bit & 1 for bit, spot in enumerate(spots)},
            sharers=sharers,
        )

    return {ties: situations(tally) for ties, tally in groups.items()}


def laws_of(game: Game, situations: Situations, chances: Floats) -> tuple[Floats, Floats]:
    """Alice's possible winnings, and their probabilities by threshold, `chances` and amount.

    `chances` holds an opponent's chance of betting, by street and then any further axes.
    """
    masses: defaultdict[float, Floats] = defaultdict(lambda: np.zeros(()))

    def end(amount: float, cards: Integers, coins: Floats) -> None:
        masses[amount] = masses[amount] + np.multiply.outer(cards.sum(axis=0), coins)

    def play(
        street: int, pot: int, paid: int, left: int, rows: Integers, cards: Integers, coins: Floats
    ) -> None:
        """`cards` counts the deals in groups `rows` that get here; `coins` weighs the tosses."""
        if street == len(Street):
            for sharers in range(left + 2):
                amount = winnings(game, pot, paid, sharers > 0, max(1, sharers))
                end(amount, cards[situations.sharers[left - 1][rows] == sharers], coins)
            return
        if street == Street.PREFLOP:
            betting, checking = cards * situations.opens, cards * ~situations.opens
            bet_rows = check_rows = rows
        else:
            bets = situations.bets[Spot(Street(street), pot, left)][rows] == 1
            betting, checking = cards[bets], cards[~bets]
            bet_rows, check_rows = rows[bets], rows[~bets]
        chance, stake = chances[street], game.stakes[street]
        nobody = (1 - chance) ** left
        play(street + 1, pot, paid, left, check_rows, checking, coins * nobody)
        end(winnings(game, pot, paid, 0, 1), checking, coins * (1 - nobody))
        end(winnings(game, pot, paid, 1, 1), betting, coins * nobody)
        for callers in range(1, left + 1):
            odds = comb(left, callers) * chance**callers * (1 - chance) ** (left - callers)
            raised = pot + (callers + 1) * stake
            play(street + 1, raised, paid + stake, callers, bet_rows, betting, coins * odds)

    deals = situations.deals
    each_deal = np.full(chances.shape[1:], 1 / deals.sum())
    play(0, 0, 0, game.opponents, np.arange(len(deals)), deals[:, None], each_deal)
    amounts = sorted(masses)
    return np.array(amounts), np.stack([masses[amount] for amount in amounts], axis=-1)


def _later_spots(game: Game) -> list[Spot]:
    spots, states = [], {(0, game.opponents)}
    for street in list(Street)[:-1]:
        states |= {
            (pot + (callers + 1) * game.stakes[street], callers)
            for pot, left in states
            for callers in range(1, left + 1)
        }
        spots += [Spot(street.following, *state) for state in sorted(states)]
    return spots


def _distinct(street: Street, dealt: Deals, tables: Tables) -> Distinct:
    reached = tables.tree.states(street, dealt.held[:, 0], dealt.board)
    states, of_deal = np.unique(reached, return_inverse=True)
    return states, of_deal.astype(np.int32)


def _plans(
    game: Game, ties: Ties, spots: list[Spot], by_street: list[Distinct], tables: Tables
) -> Integers:
    """For each deal, a bit for each spot: whether Alice would bet there."""
    plans, rule = np.zeros(len(by_street[0][1]), np.int64), Threshold(game)
    for street in list(Street)[1:]:
        states, of_deal = by_street[street]
        plan = np.zeros(len(states), np.int64)
        for left in range(1, game.opponents + 1):
            equity = tables.equity(street, states, ties, left)
            for bit, spot in enumerate(spots):
                if (spot.street, spot.opponents) == (street, left):
                    plan |= (equity >= rule.pot_odds(*spot)).astype(np.int64) << bit
        plans |= plan[of_deal]
    return plans


def _sharers(dealt: Deals) -> Integers:
    """The opponents are alike, so those left at a showdown may as well be the first."""
    hers, *theirs = dealt.strengths()
    unbeaten = np.minimum.accumulate(theirs) >= hers
    return unbeaten * (1 + np.cumsum(np.equal(theirs, hers), axis=0, dtype=np.int8))
