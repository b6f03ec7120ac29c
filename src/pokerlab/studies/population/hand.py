"""One hand between two agents: their valuations, one round of betting, and the showdown."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from pokerlab.cards.dealing import draw
from pokerlab.cards.deck import STARTING_HAND_OF, STARTING_HANDS
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import Integer, inlined_kernel
from pokerlab.runtime.settings import READINGS, Reading
from pokerlab.studies.population.settings import RANDOM_KINDS, STRATEGIES, Blinds, RandomKind
from pokerlab.studies.population.showdown import CARDS_DEALT, showdown

RATIONAL, RANDOM = STRATEGIES.index("rational"), STRATEGIES.index("random")
# Where each part of a deal begins. Numba would compile a callee afresh for each Python int.
_FIRST_SEAT, _SECOND_SEAT, _BOARD, _END = np.array([0, 2, 4, CARDS_DEALT])
NOBODY, SMALL_BLIND, BIG_BLIND = -1, 0, 1
Pair = tuple[int, int]


class HandRules(NamedTuple):
    """The rules in force, in a form that kernels can read."""

    valuations: Floats
    """By strategy and starting hand. A random agent's row holds the lowest that it can draw."""
    random_spread: float
    inferred: bool
    stack: int
    blinds: Pair


def new_game(
    preflop: pd.DataFrame, stakes: Blinds, reading: Reading, random: RandomKind
) -> HandRules:
    """Agents value a starting hand at its chance of beating one random holding outright."""
    win = preflop.set_index("hand")["win"].loc[list(STARTING_HANDS)]
    low, high = (0.0, 1.0) if random == "broad" else (win.min(), win.max())
    rows = {"rational": win, "aa_bluffer": win["AA"], "t8o_bluffer": win["T8o"], "random": low}
    return HandRules(
        valuations=np.array([np.full(len(win), rows[strategy]) for strategy in STRATEGIES]),
        random_spread=float(high - low),
        inferred=reading == "as_computed",
        stack=stakes.stack,
        blinds=(stakes.small_blind, stakes.big_blind),
    )


def every_game(
    preflop: pd.DataFrame, stakes: Blinds, readings: Iterable[Reading] = READINGS
) -> dict[tuple[Reading, RandomKind], HandRules]:
    return {kind: new_game(preflop, stakes, *kind) for kind in product(readings, RANDOM_KINDS)}


@inlined_kernel
def valuation(
    game: HandRules, strategy: Integer, card: Integer, other: Integer, luck: float
) -> float:
    """The chance of winning that an agent bets on. `luck` is uniform on [0, 1)."""
    drawn = (strategy == RANDOM) * luck * game.random_spread
    return game.valuations[strategy, STARTING_HAND_OF[card, other]] + drawn


@inlined_kernel
def contest(valuations: tuple[float, float], stacks: Pair, blinds: Pair, hand: Integer) -> Pair:
    """Bet hand number `hand`, in which the first seat has the small blind if the number is even.

    Returns the chips at stake, and 1 or -1 if a fold gave them to the first or second seat, else 0.
    """
    if hand % 2:
        valuations, stacks = (valuations[1], valuations[0]), (stacks[1], stacks[0])
    folder, small_paid, big_paid = bet(valuations, stacks, blinds)
    # A folder has put in the less, and what a short stack cannot match is returned.
    at_stake = min(small_paid, big_paid)
    if folder == NOBODY:
        return at_stake, 0
    return at_stake, -1 if folder == hand % 2 else 1


@inlined_kernel
def play_hand(
    rng: Generator, game: HandRules, deck: Integers, strategies: Pair, stacks: Pair, hand: Integer
) -> int:
    """Deal and play one hand, and return what the first seat gains."""
    luck = _deal_cards(deck, _FIRST_SEAT, _SECOND_SEAT, rng.random())
    first = valuation(game, strategies[0], deck[0], deck[1], luck)
    luck = _deal_cards(deck, _SECOND_SEAT, _BOARD, rng.random())
    second = valuation(game, strategies[1], deck[2], deck[3], luck)
    at_stake, winner = contest((first, second), stacks, game.blinds, hand)
    if winner == 0:
        _deal_cards(deck, _BOARD, _END, rng.random())
        winner = showdown(deck, game.inferred)
    return at_stake * winner


@inlined_kernel
def _deal_cards(deck: Integers, start: int, stop: int, luck: float) -> float:
    """Deal `deck[start:stop]` from one uniform number, and return its unused digits as another.

    Random numbers are much of a hand's cost, and a board needs only 28 of the 53 bits in one.
    """
    bits = int(luck * 2**53)
    for position in range(start, stop):
        draw(deck, position, bits >> 21)
        bits = bits * (len(deck) - position) & 2**53 - 1
    return bits / 2**53


@inlined_kernel
def bet(valuations: tuple[float, float], stacks: Pair, blinds: Pair) -> tuple[int, int, int]:
    """Who folds, and what each player has put in. Every pair lists the small blind first.

    A player who expects to win with probability e breaks even on a bet m with
    e × pot = (1 − e) × m. They add that much, call included, or fold if it does not cover the call.
    """
    # The unprefixed names belong to the player whose turn it is.
    odds, other_odds = valuations[0] / (1 - valuations[0]), valuations[1] / (1 - valuations[1])
    stack, other_stack = stacks
    paid, other_paid = blinds
    folder, turn = NOBODY, 0
    while paid < stack:
        matched = min(other_paid, stack)
        owed = matched - paid
        offer = int(min((paid + matched) * odds, stack - paid))
        if offer < owed:
            folder = turn % 2
            break
        if other_paid == other_stack:
            paid += owed
            break
        paid += offer
        # All-in for less, or a call. Only the small blind's first call leaves the other a turn.
        if paid < other_paid or (paid == other_paid and turn > 0):
            break
        odds, other_odds = other_odds, odds
        stack, other_stack = other_stack, stack
        paid, other_paid = other_paid, paid
        turn += 1
    if turn % 2 == SMALL_BLIND:
        return folder, paid, other_paid
    return folder, other_paid, paid
