"""The verdicts on a player and on a field, in words."""

import math
from collections.abc import Sequence

from pokerlab.present.numbers import about, count_between, percent, significant
from pokerlab.runtime.sampling import INTERVAL

CHANCE = 1 - INTERVAL.probability
PRIZES_TO_COME = "These look like tournaments, whose rare large prizes may be yet to come."
TOURNAMENTS = (
    "The rows look like tournaments, so each interval allows for large prizes yet to come."
)
TOTAL_ALONE = "A total alone gives no deviation, so skill cannot be told from chance."
_WHOLE_RECORDS = "so this rests on whole records and does not show how much skill lasts."
TOO_FEW_BACK = f"Too few played in both periods, {_WHOLE_RECORDS}"
NO_DATES = f"No dates split the play in two, {_WHOLE_RECORDS}"


def about_player(verdict: str, rate: float, needed: float, noun: str, among: int = 1) -> str:
    """`among` is the number of players, if it is only their number that leaves doubt."""
    if verdict != "too few":
        return f"{verdict.capitalize()} beyond chance."
    side, text = "ahead" if rate > 0 else "behind", f"Too few {noun} to tell"
    if among > 1:
        text += f": {side} beyond chance if judged alone, but not as one of {among:,} players"
    if math.isnan(needed):
        return f"{text}."
    if math.isinf(needed):
        return f"{text}. No number of {noun} would tell this rate from zero."
    return f"{text}. If this rate held, it would take about {about(needed)} {noun} in all."


def about_field(
    players: int, p_value: float, share: Sequence[float], crossover: Sequence[float], noun: str
) -> str:
    """Each triple is an estimate and the ends of its interval."""
    most_likely, low, high = (percent(part, 2) for part in share)
    spread = f"Skill is put at {most_likely} of the spread in their rates"
    spread += f" (95% interval {low} to {high})"
    verdict = "differ by more than chance" if p_value < CHANCE else "cannot be told apart"
    after = "it outweighs chance after"
    if math.isinf(crossover[2]):
        after = "if it outweighs chance at all, that takes"
    after += f" {count_between(*crossover)} {noun}"
    return f"The {players:,} players {verdict}. {spread}; {after}."


def about_periods(day: str, players: int, correlation: float, p_value: float) -> str:
    verb = "predict" if p_value < CHANCE else "do not clearly predict"
    figures = f"correlation {significant(correlation, 2)}, p = {significant(p_value, 2)}"
    return f"Results before {day} {verb} the later ones ({players:,} players, {figures})."


def about_groups(by: str, p_value: float | None, noun: str) -> str:
    if p_value is None:
        return f"No two {by}s have enough {noun} to compare."
    verb = "differ" if p_value < CHANCE else "do not differ"
    return f"The {by}s {verb} by more than chance (p = {significant(p_value, 2)})."
