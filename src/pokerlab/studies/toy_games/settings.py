"""Settings of the study."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator

from pokerlab.runtime.reading import Number
from pokerlab.runtime.settings import Choices, Settings, Whole
from pokerlab.studies.toy_games.ncard import MIN_CARDS, read_pot

DIAGRAM_POTS = (Fraction(2), Fraction(1, 2))
"""The pots of the source's two minimax diagrams."""
# The linear programmes that check the solver are in floating point.
SMALLEST_POT, LARGEST_POT = Fraction(1, 1000), Fraction(1000)


def _pot(given: Number) -> Fraction:
    pot = read_pot(given)
    if not SMALLEST_POT <= pot <= LARGEST_POT:
        raise ValueError(f"should be from {SMALLEST_POT} to {LARGEST_POT}")
    return pot


def _distinct_as_floats(pots: tuple[Fraction, ...]) -> tuple[Fraction, ...]:
    """Tables and figures file a pot under its float, beside the diagrams' own pots."""
    for smaller, larger in pairwise(sorted({*pots, *DIAGRAM_POTS})):
        if float(smaller) == float(larger):
            simpler = min(smaller, larger, key=lambda pot: pot.denominator)
            raise ValueError(
                f"{smaller} and {larger} are too close for the tables to tell apart: "
                f"keep only {simpler}"
            )
    return pots


PotSize = Annotated[Fraction, PlainValidator(_pot), PlainSerializer(str)]
Pots = Annotated[Choices[PotSize], AfterValidator(_distinct_as_floats)]


class ToyGamesSettings(Settings):
    pots: Pots = Field(
        default=(Fraction(1, 2), Fraction(1), Fraction(2), Fraction(5)), min_length=1, max_length=8
    )
    max_cards: Whole = Field(default=50, ge=MIN_CARDS, le=1000)
    checked_cards: Choices[Annotated[Whole, Field(ge=MIN_CARDS, le=100)]] = Field(
        default=(3, 4, 8, 50, 100), min_length=1, max_length=20
    )
    hands: Whole = Field(default=500_000, ge=1000, le=100_000_000)
