"""The paper's table and its three draws, with the other ways to read its definitions."""

from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import cache
from typing import Any

from pokerlab.cards.deck import DECK_SIZE, RANKS
from pokerlab.cards.outs import STRAIGHTS

OUTS = {"flush": 9, "open_ended": 8, "gutshot": 4}
"""The paper's draws, and the outs that it gives each."""
LABELS = {"flush": "Flush draw", "open_ended": "Open-ended draw", "gutshot": "Gutshot"}

SEEN = 5
"""The player's holding and the flop."""
UNSEEN = DECK_SIZE - SEEN


def stub_size(players: int) -> int:
    """The cards that the dealer still holds after the holdings, one burn card and the flop."""
    return DECK_SIZE - 2 * players - 1 - 3


class Gap(Flag):
    """Where four ranks of a straight lack the fifth."""

    NONE = 0
    END = auto()
    INSIDE = auto()


@cache
def gap(ranks: int) -> Gap:
    """`NONE` unless the mask holds exactly four ranks, all of one straight."""
    for lowest, straight in enumerate(STRAIGHTS, start=-1):  # The ace is also rank −1.
        if ranks.bit_count() == 4 and ranks & straight == ranks:
            missing = (straight ^ ranks).bit_length() - 1
            return Gap.END if missing in (lowest % len(RANKS), lowest + 4) else Gap.INSIDE
    return Gap.NONE


@dataclass(frozen=True)
class Definition:
    """One reading of one draw. A hand that has made its flush or straight is not drawing to it."""

    draw: str
    reading: str
    description: str
    outs: tuple[int, ...]
    """How many outs the player's five cards may have."""
    gaps: Gap = Gap.NONE
    """For a straight draw, where its four cards may lack the fifth."""
    whole_holding: bool = True
    """Both hole cards must be among the four."""
    runner_runner: bool = False
    """A straight that needs both turn and river counts as a hit on the river."""
    dead_in_stub: int = 0
    """The cards of the stub among which an out is not live."""


FLUSH, OPEN_ENDED, GUTSHOT = AS_WRITTEN = tuple(
    Definition(draw, "as_written", description, (OUTS[draw],), gaps)
    for draw, description, gaps in [
        ("flush", "Suited hole cards, and exactly two of that suit on the flop", Gap.NONE),
        ("open_ended", "Four ranks in a row that use both hole cards, with 8 outs", Gap.END),
        ("gutshot", "Four ranks around a gap that use both hole cards, with 4 outs", Gap.INSIDE),
    ]
)
_OTHER_READINGS: list[tuple[tuple[Definition, ...], str, dict[str, Any]]] = [
    (AS_WRITTEN, "one_hole_card", {"whole_holding": False}),
    (AS_WRITTEN, "burn_cards_dead", {"dead_in_stub": 2}),
    ((OPEN_ENDED,), "one_ended", {"outs": (4, 8)}),
    ((OPEN_ENDED,), "double_gutshots", {"gaps": Gap.END | Gap.INSIDE}),
    ((GUTSHOT,), "any_inside_gap", {"outs": (4, 8), "whole_holding": False}),
    ((GUTSHOT,), "runner_runner", {"runner_runner": True}),
]
"""The draws that each applies to, its name, and what it changes."""
_DESCRIPTIONS = {
    "one_hole_card": "One hole card among the four is enough",
    "burn_cards_dead": "Outs in the two burn cards still to come are not live",
    "one_ended": "A234 and JQKA count too, though they have 4 outs",
    "double_gutshots": "Double gutshots count too: any 8-out draw that uses both hole cards",
    "any_inside_gap": "Any four ranks around a gap count, even with one hole card or 8 outs",
    "runner_runner": "A straight that needs both turn and river counts as a hit",
}
DEFINITIONS = tuple(
    replace(written, reading=name, description=_DESCRIPTIONS.get(name, written.description), **how)
    for written in AS_WRITTEN
    for draws, name, how in [(AS_WRITTEN, "as_written", {}), *_OTHER_READINGS]
    if written in draws
)
