"""The draw study without sampling: in closed form, and over every holding, flop, turn and river.

A straight draw depends only on ranks and a flush draw only on suits. So the 25,989,600 deals of a
holding and a flop are visited a class at a time, each class weighted by the deals in it.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from typing import Any

import pandas as pd

from pokerlab.cards.deck import DECK_SIZE, RANKS, SUITS
from pokerlab.cards.outs import chance_to_hit, completing_ranks, rule_of_thumb, straight_outs
from pokerlab.studies.draws.definitions import DEFINITIONS, OUTS, UNSEEN, Definition, gap, stub_size
from pokerlab.studies.draws.settings import PAPER_HANDS, PAPER_PLAYERS, Players

DEALS = comb(DECK_SIZE, 2) * comb(DECK_SIZE - 2, 3)
_RUNOUTS = UNSEEN * (UNSEEN - 1)
MOST_OUTS = 21
"""A flush draw and an open-ended draw with two overcards."""
CARDS_TO_COME = {"flop": 2, "turn": 1}
Drawings = Iterator[tuple[int, int, int]]
"""Deals that have a draw, its outs, and the run-outs that first make it on the river."""


def exact_tables(players: Players = PAPER_PLAYERS) -> dict[str, pd.DataFrame]:
    """Every table of the study that needs no seed."""
    return {
        "readings": pd.DataFrame(enumerate_draw(reading, players) for reading in DEFINITIONS),
        "rule_errors": rule_errors(),
        "table_sizes": table_sizes(max(players, PAPER_PLAYERS)),
    }


def enumerate_draw(definition: Definition, players: int = PAPER_PLAYERS) -> dict[str, Any]:
    """The paper's four metrics for one reading of one draw."""
    found = list((_straight_draws if definition.gaps else _flush_draws)(definition))
    count = sum(deals for deals, _, _ in found)
    outs = sum(deals * its_outs for deals, its_outs, _ in found)
    turn_hits, river_hits = outs * (UNSEEN - 1), sum(deals * hits for deals, _, hits in found)
    return {
        "draw": definition.draw,
        "reading": definition.reading,
        "hands": DEALS,
        "count": count,
        "turn": turn_hits / (count * _RUNOUTS),
        "river": river_hits / (count * _RUNOUTS),
        "probability": (turn_hits + river_hits) / (count * _RUNOUTS),
        "outs": outs / count,
        "live_outs": mean_live_outs(outs / count, stub_size(players) - definition.dead_in_stub),
        "description": definition.description,
        "in_five_million": PAPER_HANDS * count / DEALS,
    }


def _flush_draws(definition: Definition) -> Drawings:
    for holding, flop, deals in _classes(len(SUITS)):
        [(suit, cards)] = Counter(holding + flop).most_common(1)
        outs = len(RANKS) - cards
        if outs in definition.outs and (holding == (suit, suit) or not definition.whole_holding):
            yield deals, outs, (UNSEEN - outs) * outs


def _straight_draws(definition: Definition) -> Drawings:
    for holding, flop, deals, ranks in _one_from_a_straight():
        outs = straight_outs(completing_ranks(ranks))
        if definition.whole_holding:
            fours = [holding + two for two in combinations(flop, 2)]
        else:
            fours = list(combinations(holding + flop, 4))
        if outs in definition.outs and any(gap(_mask(four)) & definition.gaps for four in fours):
            opened = _runner_runners(ranks) if definition.runner_runner else 0
            yield deals, outs, (UNSEEN - outs) * outs + opened


def _runner_runners(ranks: int) -> int:
    """The turn-and-river pairs that make a straight though neither card is an out on the flop."""
    outs = completing_ranks(ranks)
    turns = (1 << rank for rank in range(len(RANKS)) if not (ranks | outs) >> rank & 1)
    return sum(len(SUITS) * straight_outs(completing_ranks(ranks | t) & ~outs) for t in turns)


@cache
def _one_from_a_straight() -> list[tuple[tuple[int, ...], tuple[int, ...], int, int]]:
    return [
        (holding, flop, deals, ranks)
        for holding, flop, deals in _classes(len(RANKS))
        if completing_ranks(ranks := _mask(holding + flop))
    ]


def _classes(kinds: int) -> Iterator[tuple[tuple[int, ...], tuple[int, ...], int]]:
    """Each holding and flop by its ranks (13 kinds of card) or suits (4), and its deals."""
    each = DECK_SIZE // kinds
    for holding in combinations_with_replacement(range(kinds), 2):
        holdings = prod(comb(each, holding.count(kind)) for kind in set(holding))
        for flop in combinations_with_replacement(range(kinds), 3):
            flops = prod(comb(each - holding.count(kind), flop.count(kind)) for kind in set(flop))
            yield holding, flop, holdings * flops


def _mask(ranks: tuple[int, ...]) -> int:
    return sum(1 << rank for rank in set(ranks))


def mean_live_outs(outs: float, stub: int) -> float:
    """Each out is as likely to be in one unseen place as in another."""
    return outs * stub / UNSEEN


def live_outs_variance(outs: int, stub: int) -> float:
    """The number of outs in the stub is hypergeometric."""
    return mean_live_outs(outs, stub) * (UNSEEN - outs) * (UNSEEN - stub) / _RUNOUTS


def rule_errors() -> pd.DataFrame:
    """The rule of four on the flop and the rule of two on the turn, beside the exact chance."""
    rows = [
        (street, outs, chance_to_hit(outs, to_come), rule_of_thumb(outs, to_come))
        for street, to_come in CARDS_TO_COME.items()
        for outs in range(1, MOST_OUTS + 1)
    ]
    table = pd.DataFrame(rows, columns=["street", "outs", "probability", "rule_of_thumb"])
    return table.assign(error=table["rule_of_thumb"] - table["probability"])


def table_sizes(most_players: int) -> pd.DataFrame:
    """The chance of a hit worked out the paper's way, from the live outs, at each size of table."""
    rows = []
    for (draw, outs), players in product(OUTS.items(), range(2, most_players + 1)):
        stub, misses = stub_size(players), Fraction()
        for live in range(min(outs, stub) + 1):
            stubs = comb(outs, live) * comb(UNSEEN - outs, stub - live)
            misses += Fraction(stubs * comb(stub - live, 2), comb(UNSEEN, stub) * comb(stub, 2))
        rows.append((draw, players, stub, mean_live_outs(outs, stub), float(1 - misses)))
    return pd.DataFrame(rows, columns=["draw", "players", "stub", "live_outs", "probability"])
