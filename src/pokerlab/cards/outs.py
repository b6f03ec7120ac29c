"""Outs: the ranks that complete a straight, and the chance of hitting one by the river.

A set of ranks is a 13-bit mask, from the two at bit 0 to the ace at bit 12.
"""

from functools import cache
from math import comb

from pokerlab.cards.deck import DECK_SIZE, RANKS, SUITS

_WHEEL = 0b1_0000_0000_1111
STRAIGHTS = (_WHEEL, *(0b11111 << lowest for lowest in range(len(RANKS) - 4)))
"""The ranks of the ten straights, from A2345 to TJQKA."""
_UNSEEN_ON_THE_RIVER = DECK_SIZE - 7


@cache
def completing_ranks(ranks: int) -> int:
    """The ranks, any one of which would make a straight; 0 if `ranks` already holds one."""
    missing = {straight & ~ranks for straight in STRAIGHTS}
    return 0 if 0 in missing else sum(rank for rank in missing if rank.bit_count() == 1)


def straight_outs(completing: int) -> int:
    """The player has seen no card of a completing rank, so all of its suits are outs."""
    return len(SUITS) * completing.bit_count()


def chance_to_hit(outs: int, cards_to_come: int) -> float:
    """The exact chance that an out falls: two cards are to come on the flop, one on the turn."""
    unseen = _UNSEEN_ON_THE_RIVER + cards_to_come
    runouts = comb(unseen, cards_to_come)
    return (runouts - comb(unseen - outs, cards_to_come)) / runouts


def rule_of_thumb(outs: int, cards_to_come: int) -> float:
    """The rule of four on the flop and of two on the turn: 2% an out for each card to come."""
    return 2 * cards_to_come * outs / 100
