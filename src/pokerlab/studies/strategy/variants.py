"""A game in both readings: as written, and under the rules that we infer."""

from collections.abc import Sequence
from itertools import product
from typing import Annotated, Self

import numpy as np
from pydantic import model_validator

from pokerlab.deals.streets import Street, Ties
from pokerlab.game.rules import Game, PreflopThreshold, Streets
from pokerlab.runtime.arrays import Floats
from pokerlab.runtime.settings import Reading, Settings, Word, off_or


class InferredRules(Settings):
    ties: Word[Ties] = "strict"
    opponents_always_bet: Streets = ()
    preflop_threshold: PreflopThreshold = "pot_odds"


class Variant(Game):
    as_computed: Annotated[InferredRules | None, off_or("")] = None

    @model_validator(mode="after")
    def _check_both_readings(self) -> Self:
        self.readings()
        return self

    def readings(self) -> dict[Reading, Game]:
        written = self.model_dump(exclude={"as_computed"})
        games: dict[Reading, Game] = {"as_written": Game.checked(written)}
        if self.as_computed:
            games["as_computed"] = Game.checked(written | self.as_computed.model_dump())
        return games

    def p_values(self, p: Sequence[float]) -> tuple[float, ...]:
        """Highest first, as in the paper. A game without a random player is filed under p = 1."""
        return tuple(sorted(p, reverse=True)) if self.depends_on_p else (1.0,)

    def own_p_values(self, p: tuple[float, ...]) -> tuple[float, ...]:
        """Those that Alice's own play depends on: none, unless she knows or uses p."""
        hers = self.kind_of(0)
        return self.p_values(p) if hers.uses_p or hers.knows_opponent else ()


RANDOM_STREETS = [
    tuple(street for street in Street if random[street])
    for random in product((True, False), repeat=len(Street))
    if any(random)
]
"""Where an opponent might bet with probability p. On the other streets he always bets."""
STREET_NAMES = [" ".join(map(str, streets)) for streets in RANDOM_STREETS]


def chances_by_street(p: Sequence[float]) -> Floats:
    """His chance of betting, by street, `RANDOM_STREETS` and p."""
    is_random = np.array([[street in each for each in RANDOM_STREETS] for street in Street])
    return np.where(is_random[..., None], np.array(p), 1.0)
