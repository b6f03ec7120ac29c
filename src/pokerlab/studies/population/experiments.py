"""The experiments on whole populations: death, learning and imitation, in shards of runs."""

from collections.abc import Callable, Hashable, Iterable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from pokerlab.cards.deck import DECK_SIZE
from pokerlab.runtime.arrays import Integers
from pokerlab.runtime.jit import kernel
from pokerlab.runtime.sampling import Block, Shard, blocks, map_threads, stream, tracked
from pokerlab.studies.population.dynamics import Dynamic, Population, apportion, evolve
from pokerlab.studies.population.hand import RANDOM, RATIONAL, HandRules, every_game, play_hand
from pokerlab.studies.population.settings import (
    STRATEGIES,
    Blinds,
    Death,
    Imitation,
    Learning,
    Mix,
    MixSweep,
)

RUNS_PER_BLOCK = 20
Condition = tuple[Any, ...]
"""A reading, a kind of random agent, and a level of each of an experiment's factors."""
# Densities are summed in fixed point, as parts of a whole: a million runs still fit 63 bits.
_WHOLE = 2**42
_SUMS = ("runs", "living", "whole", "parts", "squared_parts")


class Job(NamedTuple):
    games: dict[Any, HandRules]
    shard: Shard
    threads: int

    def tally(
        self, name: str, play: Callable[..., Integers], runs: int, *factors: Iterable[Hashable]
    ) -> dict[Condition, Integers]:
        """Sum `play(rng, game, runs, *levels)` over this shard's blocks of each condition's runs.

        Tallies are integers, so their sum over shards does not depend on how they were shared out.
        """
        games, shard, threads = self

        def play_block(task: tuple[Condition, Block]) -> tuple[Condition, Integers]:
            condition, block = task
            rng = stream(shard.seed, "population", name, *map(str, condition), block.number)
            return condition, play(rng, games[condition[:2]], block.size, *condition[2:])

        ours = shard.of(blocks(runs, RUNS_PER_BLOCK))
        # Playing no runs gives a tally of the right shape, which a shard without blocks needs too.
        tallies = {
            (*kind, *levels): play(stream(shard.seed), games[kind], 0, *levels)
            for kind, levels in product(games, product(*factors))
        }
        played = map_threads(play_block, product(list(tallies), ours), threads)
        for condition, tally in tracked(played, len(tallies) * len(ours), f"blocks of {name} runs"):
            tallies[condition] += tally
        return tallies


def play_sizes(
    preflop: pd.DataFrame, stakes: Blinds, mix: Mix, death: Death, shard: Shard, threads: int
) -> dict[str, pd.DataFrame]:
    """One shard's survivors, for every size of population."""
    job = Job(every_game(preflop, stakes), shard, threads)
    starts = [apportion(agents, mix.weights) for agents in death.sizes]
    survivors = job.tally("death", _last_standing, death.runs, starts)
    tally = pd.DataFrame(row for start, wins in survivors.items() for row in _rows(start, wins))
    return {"tally": tally}


def play_mixes(
    preflop: pd.DataFrame, stakes: Blinds, sweep: MixSweep, shard: Shard, threads: int
) -> dict[str, pd.DataFrame]:
    """One shard's survivors, as each strategy in turn takes each starting share."""
    job = Job(every_game(preflop, stakes, ["as_written"]), shard, threads)
    starts = {}
    for varied, share in product(STRATEGIES, sweep.shares):
        rest = (1 - share) / (len(STRATEGIES) - 1)
        weights = [share if strategy == varied else rest for strategy in STRATEGIES]
        starts[varied, share] = apportion(sweep.agents, weights)
    survivors = job.tally("death", _last_standing, sweep.runs, starts.values())
    tally = pd.DataFrame(
        {"varied": varied, "share": share, **row}
        for kind in job.games
        for (varied, share), counts in starts.items()
        for row in _rows((*kind, counts), survivors[*kind, counts])
    )
    return {"tally": tally}


def _last_standing(rng: Generator, game: HandRules, runs: int, counts: tuple[int, ...]) -> Integers:
    """The runs that each strategy wins, from `counts` agents on each."""
    return evolve(rng, game, Dynamic(), Population.of(counts), runs).sum((0, 1))


def _rows(condition: Condition, survivors: Integers) -> list[dict[str, Any]]:
    reading, random, counts = condition
    shared = {"reading": reading, "random": random, "agents": sum(counts)}
    runs = survivors.sum()
    return [
        {**shared, "strategy": strategy, "starters": starters, "runs": runs, "wins": wins}
        for strategy, starters, wins in zip(STRATEGIES, counts, survivors, strict=True)
    ]


def play_learning(
    preflop: pd.DataFrame, stakes: Blinds, mix: Mix, learning: Learning, shard: Shard, threads: int
) -> dict[str, pd.DataFrame]:
    """One shard's sums over runs, by condition, epoch and strategy."""

    def play(rng: Generator, game: HandRules, runs: int, stacks: str, information: str) -> Integers:
        carried, informed = stacks == "carried", information == "complete"
        dynamic = Dynamic(carried, learning.rate, informed, learning.epochs)
        population = Population.of(apportion(learning.agents(stacks), mix.weights))
        census = evolve(rng, game, dynamic, population, runs)
        living = census.sum(axis=2, keepdims=True)
        density = census / living
        terms = np.broadcast_arrays(1, living, _WHOLE, density * _WHOLE, density**2 * _WHOLE)
        return np.stack(terms, axis=-1).round().astype(np.int64).sum(axis=0)

    job = Job(every_game(preflop, stakes), shard, threads)
    tallies = job.tally("learning", play, learning.runs, learning.stacks, learning.information)
    rows = [
        (*condition, epoch, strategy, *sums)
        for condition, tally in tallies.items()
        for epoch, by_strategy in enumerate(tally.tolist())
        for strategy, sums in zip(STRATEGIES, by_strategy, strict=True)
    ]
    names = ["reading", "random", "stacks", "information", "epoch", "strategy"]
    return {"tally": pd.DataFrame(rows, columns=[*names, *_SUMS])}


def play_imitation(
    preflop: pd.DataFrame, stakes: Blinds, imitation: Imitation, shard: Shard, threads: int
) -> dict[str, pd.DataFrame]:
    """One shard's takeovers by rational agents, and the encounters that led to them."""

    def play(rng: Generator, game: HandRules, runs: int, encounter: str) -> Integers:
        return np.array([runs, *_imitate(rng, game, imitation.agents, encounter == "duel", runs)])

    job = Job(every_game(preflop, stakes), shard, threads)
    tallies = job.tally("imitation", play, imitation.runs, imitation.encounters)
    names = ["reading", "random", "encounter", "agents"]
    tally = pd.DataFrame(
        [(*condition, imitation.agents, *tally) for condition, tally in tallies.items()],
        columns=[*names, "runs", "takeovers", "encounters", "encounters_won"],
    )
    return {"tally": tally}


@kernel
def _imitate(
    rng: Generator, game: HandRules, agents: int, duel: bool, runs: int
) -> tuple[int, ...]:
    """Rational's takeovers, the encounters that had a winner, and those that rational won.

    Agents of one strategy are alike and change nothing when they meet, so only mixed encounters are
    played, and the number of rational agents is the whole state.
    """
    deck = np.arange(DECK_SIZE).astype(np.uint8)
    takeovers = encounters = won = 0
    for _ in range(runs):
        rationals = agents // 2
        while 0 < rationals < agents:
            rational_first = rng.random() < 0.5
            playing = (RATIONAL, RANDOM) if rational_first else (RANDOM, RATIONAL)
            hand, gain = int(rng.random() * 2), 0
            while True:
                stacks = game.stack + gain, game.stack - gain
                gain += play_hand(rng, game, deck, playing, stacks, hand)
                hand += 1
                if not duel or game.stack - abs(gain) < game.blinds[1]:
                    break
            if gain != 0:
                rational_won = (gain > 0) == rational_first
                rationals += 1 if rational_won else -1
                encounters += 1
                won += rational_won
        takeovers += rationals == agents
    return takeovers, encounters, won
