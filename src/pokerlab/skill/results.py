"""What `analyse_results` returns. docs/real-play.md explains each field, under "The answer"."""

import math
from dataclasses import dataclass
from typing import Any, Literal

from pokerlab.histories.skips import Skipped

PlayerVerdict = Literal["ahead", "behind", "too few"]
MEASURES = {"raw": "raw", "all_in": "all-in adjusted", "adjusted": "board luck removed"}


def known(figures: dict[str, float]) -> dict[str, Any]:
    return {name: float(value) if math.isfinite(value) else None for name, value in figures.items()}


@dataclass(frozen=True, slots=True)
class GroupResult:
    """One stake or month of a player's record. The keys mean what the player's do."""

    key: str
    count: int
    net: float
    rate: float
    std_error: float | None
    low: float | None
    high: float | None
    all_in_rate: float | None


@dataclass(frozen=True, slots=True)
class PlayerResult:
    """Rates are in the analysis's `unit`; `low` and `high` are the ends of 95% intervals."""

    name: str
    count: int
    net: float
    rate: float
    std_error: float | None
    all_in_rate: float | None
    all_in_std_error: float | None
    adjusted_rate: float | None
    adjusted_std_error: float | None
    currency: str
    rake: float | None
    low: float | None
    high: float | None
    all_in_low: float | None
    all_in_high: float | None
    adjusted_low: float | None
    adjusted_high: float | None
    deviation: float | None
    hourly_rate: float | None
    hourly_std_error: float | None
    measure: str
    p_value: float | None
    p_value_among_all: float | None
    shrunk_rate: float | None
    verdict: PlayerVerdict
    hands_needed: float | None
    sentence: str
    deficit: dict[int, float]
    risk_of_ruin: float | None
    shrunk_std_error: float | None
    groups: list[GroupResult]
    groups_p_value: float | None


@dataclass(frozen=True)
class FieldResult:
    """The players of one currency who have played enough."""

    currency: str
    players: int
    measure: str
    told_apart: int
    p_value: float
    skill_deviation: float
    skill_deviation_low: float
    skill_deviation_high: float
    skill_share: float
    skill_share_low: float
    skill_share_high: float
    halves_correlation: float | None
    halves_p_value: float | None
    crossover: float | None
    crossover_low: float | None
    crossover_high: float | None
    sentence: str
    basis: str
    second_period: str | None
    came_back: int | None


@dataclass(frozen=True)
class ResultsAnalysis:
    read: int
    skipped: dict[str, int]
    unit: str
    players: list[PlayerResult]
    fields: list[FieldResult]
    counted: str
    all_ins: int
    bankroll: float | None
    notes: list[str]
    skips: list[Skipped]
    owner: str | None


def column(measure: str, figure: str) -> str:
    """A measure's key for `rate`, `std_error`, `low` or `high`."""
    return figure if measure == "raw" else f"{measure}_{figure}"
