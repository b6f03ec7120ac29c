"""What `analyse_results` returns. What the files cannot give is None."""

import math
from dataclasses import dataclass
from typing import Any, Literal

PlayerVerdict = Literal["ahead", "behind", "too few"]
MEASURES = {"raw": "raw", "all_in": "all-in adjusted", "adjusted": "board luck removed"}


def known(figures: dict[str, float]) -> dict[str, Any]:
    return {name: float(value) if math.isfinite(value) else None for name, value in figures.items()}


@dataclass(frozen=True, slots=True)
class GroupResult:
    """One stake or month of a player's record. The keys mean what the player's do."""

    key: str
    """The big blind or `2025-03`; else `no stake` or `no date`."""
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
    """In `currency`."""
    rate: float
    std_error: float | None
    all_in_rate: float | None
    all_in_std_error: float | None
    adjusted_rate: float | None
    """With the luck of the whole board removed."""
    adjusted_std_error: float | None
    currency: str
    rake: float | None
    """The fees taken from the pots that this player won."""
    low: float | None
    high: float | None
    all_in_low: float | None
    all_in_high: float | None
    adjusted_low: float | None
    adjusted_high: float | None
    deviation: float | None
    """Of raw results, for 100 hands or one session."""
    hourly_rate: float | None
    hourly_std_error: float | None
    measure: str
    """The rate that the rest is based on: `raw`, `all_in` or `adjusted`."""
    p_value: float | None
    p_value_among_all: float | None
    shrunk_rate: float | None
    verdict: PlayerVerdict
    hands_needed: float | None
    """Hands or sessions in all that it would take to tell, if the rate held."""
    sentence: str
    deficit: dict[int, float]
    """The odds of not being ahead over so many more hands or sessions."""
    risk_of_ruin: float | None
    shrunk_std_error: float | None
    groups: list[GroupResult]
    """By stake or month, if asked for."""
    groups_p_value: float | None
    """Of raw rates as far apart, if the groups that are long enough had one true rate."""


@dataclass(frozen=True)
class FieldResult:
    """The players of one currency who have played enough."""

    currency: str
    players: int
    measure: str
    told_apart: int
    """How many are ahead or behind beyond chance, allowing for having looked at them all."""
    p_value: float
    """Of as much sign of skill among equal players."""
    skill_deviation: float
    """Of the true rates."""
    skill_deviation_low: float
    skill_deviation_high: float
    skill_share: float
    """Of the variance of the measured rates."""
    skill_share_low: float
    skill_share_high: float
    halves_correlation: float | None
    """Between two periods of the calendar, each with half of the play."""
    halves_p_value: float | None
    crossover: float | None
    """The hands or sessions after which skill outweighs chance in raw results."""
    crossover_low: float | None
    crossover_high: float | None
    sentence: str
    basis: str
    """What the p-value and the three estimates rest on: `whole records` or `two periods`."""
    second_period: str | None
    """The day on which it starts."""
    came_back: int | None
    """The players whose two periods are compared."""


@dataclass(frozen=True, slots=True)
class Skip:
    reason: str
    file: str
    line: int
    detail: str


@dataclass(frozen=True)
class ResultsAnalysis:
    read: int
    """The hands or sessions that count."""
    skipped: dict[str, int]
    unit: str
    """Of rates: `bb/100`, or else `per session` or `per 100 hands` in each player's currency."""
    players: list[PlayerResult]
    """Those who played most come first."""
    fields: list[FieldResult]
    counted: str
    """`hands` or `sessions`."""
    all_ins: int
    """Hands in which the betting was over before the river."""
    bankroll: float | None
    notes: list[str]
    skips: list[Skip]
    owner: str | None
    """The first player, if the hand histories are that player's own."""


def column(measure: str, figure: str) -> str:
    """A measure's key for `rate`, `std_error`, `low` or `high`."""
    return figure if measure == "raw" else f"{measure}_{figure}"


def printable(text: str) -> str:
    """A file's text must not steer the terminal, or break a label."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
