"""A range laid out: its holdings, and the usual chart of 13 × 13 starting hands."""

import math
from dataclasses import dataclass

import numpy as np

from pokerlab.cards.deck import COMBINATIONS, RANKS, STARTING_HAND_OF, STARTING_HANDS
from pokerlab.cards.ranges import EVERY_HOLDING, holding_name, parse_range


@dataclass(frozen=True)
class RangeResult:
    """The answer of `expand_range`, as docs/calculator.md explains. `print` shows its grid."""

    holdings: dict[str, float]
    combinations: float
    share: float
    grid: tuple[tuple[float, ...], ...]

    def __str__(self) -> str:
        weights = [weight for row in self.grid for weight in row]
        cells = [_cell(*cell) for cell in zip(STARTING_HANDS, weights, strict=True)]
        widths = [max(3, *map(len, cells[column :: len(RANKS)])) for column in range(len(RANKS))]
        lines = (
            " ".join(map(str.ljust, cells[start:], widths)).rstrip()
            for start in range(0, len(cells), len(RANKS))
        )
        return "\n".join(lines)


def expand_range(text: str) -> RangeResult:
    """The holdings of a range, in any notation that `calculate_equity` takes, or an `InputError`.

    >>> expand_range("AhKh:0.5, QQ").combinations
    6.5
    """
    weights = dict(reversed(parse_range(text).items()))
    hands = STARTING_HAND_OF[tuple(np.transpose(list(weights)))]
    totals = np.bincount(hands, list(weights.values()), len(STARTING_HANDS))
    combinations = math.fsum(weights.values())
    return RangeResult(
        holdings={holding_name(holding): weight for holding, weight in weights.items()},
        combinations=combinations,
        share=combinations / len(EVERY_HOLDING),
        grid=tuple(map(tuple, (totals / COMBINATIONS).reshape(len(RANKS), -1).tolist())),
    )


def _cell(name: str, weight: float) -> str:
    """A hand that is partly in the range never shows as 0% or 100%."""
    if weight in (0, 1):
        return name if weight else "."
    return f"{name}@{min(max(round(100 * weight), 1), 99)}"
