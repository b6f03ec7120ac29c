"""A population in which random pairs play, losers may learn, and broke agents leave."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from pokerlab.cards.deck import DECK_SIZE
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.jit import inlined_kernel, kernel
from pokerlab.studies.population.hand import HandRules, play_hand
from pokerlab.studies.population.settings import STRATEGIES

_STRATEGY_COUNT = len(STRATEGIES)


class Dynamic(NamedTuple):
    """What a hand changes, and for how long. The defaults are the death dynamic."""

    carries_stacks: bool = True
    learning_rate: float = 0.0
    sees_winner: bool = False
    epochs: int = 0
    """With none, a run goes on until one agent is left."""


class Population(NamedTuple):
    """One row for each agent. Those who are removed keep their rows, and their last chips."""

    founders: Integers
    """The strategy that each starts a run with."""
    strategies: Integers
    stacks: Integers
    order: Integers
    """The agents, the living ones first."""
    confidence: Floats
    """Each agent's weight on each strategy. It plays the heaviest."""

    @classmethod
    def of(cls, counts: Sequence[int]) -> Self:
        """With `counts` founders on each strategy, and room that each run fills afresh."""
        founders = np.repeat(np.arange(_STRATEGY_COUNT), counts)
        strategies, stacks, order = np.zeros((3, len(founders)), np.int64)
        return cls(founders, strategies, stacks, order, np.zeros((len(founders), _STRATEGY_COUNT)))


def apportion(agents: int, weights: Sequence[float]) -> tuple[int, ...]:
    """Whole numbers of agents in proportion to `weights`, by largest remainder."""
    exact = [Fraction(weight) for weight in weights]
    quotas = [agents * weight / sum(exact) for weight in exact]
    counts = [int(quota) for quota in quotas]
    neediest = sorted(range(len(quotas)), key=lambda strategy: counts[strategy] - quotas[strategy])
    for strategy in neediest[: agents - sum(counts)]:
        counts[strategy] += 1
    return tuple(counts)


@kernel
def evolve(
    rng: Generator, game: HandRules, dynamic: Dynamic, population: Population, runs: int
) -> Integers:
    """Living agents by run, epoch and strategy: at the start and after each epoch, or at the end.

    `population` is left as the last run ended.
    """
    founders, strategies, stacks, order, confidence = population
    epochs, deck = dynamic.epochs + 1, np.arange(DECK_SIZE).astype(np.uint8)
    censuses = np.zeros((runs, epochs, _STRATEGY_COUNT), np.int64)
    for run in range(runs):
        for agent in range(len(founders)):
            strategies[agent], stacks[agent], order[agent] = founders[agent], game.stack, agent
            for strategy in range(_STRATEGY_COUNT):
                confidence[agent, strategy] = strategy == founders[agent]
        living, hand = len(founders), np.int64(0)

        for epoch in range(epochs):
            last_hand = hand + living // 2 if epoch else hand
            while living > 1 and (hand < last_hand or epochs == 1):
                place = int(rng.random() * living)
                other_place = int(rng.random() * (living - 1))
                other_place += other_place >= place
                first, second = order[place], order[other_place]
                playing = strategies[first], strategies[second]
                gain = play_hand(rng, game, deck, playing, (stacks[first], stacks[second]), hand)
                hand += 1
                if gain == 0:
                    continue

                losing_place = other_place if gain > 0 else place
                winner, loser = order[place + other_place - losing_place], order[losing_place]
                if dynamic.learning_rate > 0:
                    doubt = dynamic.learning_rate * abs(gain) / stacks[loser]
                    seen = strategies[winner] if dynamic.sees_winner else -1
                    weights = confidence[loser]
                    strategies[loser] = learn(weights, strategies[loser], doubt, seen, rng.random())
                if dynamic.carries_stacks:
                    stacks[first] += gain
                    stacks[second] -= gain
                    if stacks[loser] < game.blinds[1]:
                        living -= 1
                        order[losing_place] = order[living]
                        order[living] = loser

            for place in range(living):
                censuses[run, epoch, strategies[order[place]]] += 1
    return censuses


@inlined_kernel
def learn(weights: Floats, played: int, doubt: float, seen: int, luck: float) -> int:
    """Move the share `doubt` of the weight on `played`, and return the strategy to play next.

    It goes to the winner's strategy if that was `seen`, and otherwise (-1) evenly to the others.
    `luck`, uniform on [0, 1), chooses among equal weights.
    """
    moved = doubt * weights[played]
    weights[played] -= moved
    heaviest, equals = -1.0, 0
    for strategy in range(_STRATEGY_COUNT):
        if strategy == seen:
            weights[strategy] += moved
        elif seen < 0 and strategy != played:
            weights[strategy] += moved / (_STRATEGY_COUNT - 1)
        if weights[strategy] > heaviest:
            heaviest, equals = weights[strategy], 0
        equals += weights[strategy] == heaviest
    to_skip = int(luck * equals)
    for strategy in range(_STRATEGY_COUNT):
        if weights[strategy] == heaviest:
            if to_skip == 0:
                break
            to_skip -= 1
    return strategy
