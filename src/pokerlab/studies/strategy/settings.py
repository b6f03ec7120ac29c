"""Settings of the Elie & Elie study. Defaults are the paper's."""

from typing import Any

from pydantic import field_validator

from pokerlab.game.rules import BettingChances, Games, Horizons, Stacks
from pokerlab.runtime import warn
from pokerlab.runtime.settings import Settings, check_name, is_empty, is_off, nearest_known
from pokerlab.studies.strategy.variants import InferredRules, Variant

MAX_VARIANTS = 50
_ON_THE_RIVER = InferredRules(opponents_always_bet=("river",))
_FIRST_AND_LAST = InferredRules(opponents_always_bet=("preflop", "river"))
PAPER_VARIANTS = {
    "reference": Variant(as_computed=_ON_THE_RIVER),
    "increasing_stakes": Variant(stakes=(1, 2, 4, 8), as_computed=_FIRST_AND_LAST),
    "blind": Variant(blind=True, as_computed=_ON_THE_RIVER),
    "noisy": Variant(noise=0.1, as_computed=_FIRST_AND_LAST),
    "four_players": Variant(opponents=3, as_computed=InferredRules()),
}
TITLES = {
    "reference": "The reference game",
    "increasing_stakes": "Increasing stakes",
    "blind": "With a blind",
    "noisy": "Alice misjudges her hand",
    "four_players": "Four players",
}


class StrategySettings(Settings):
    games: Games = 30_000
    p: BettingChances = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
    stacks: Stacks = (10, 25, 50, 100)
    horizons: Horizons = (50, 100, 500)
    keep_games: bool = True
    judging_games: Games = 3_500_000
    variants: dict[str, Variant] = PAPER_VARIANTS

    @property
    def unchanged(self) -> list[str]:
        """The variants that are played with the paper's settings."""
        return [name for name, game in self.variants.items() if game == PAPER_VARIANTS.get(name)]

    @property
    def walkable(self) -> list[str]:
        """The variants with kept games in which thresholds alone explain Alice."""
        return [
            name
            for name, game in self.variants.items()
            if self.keep_games
            and (game.strategy, game.opponents) == ("paper", 1)
            and not (game.noise or game.blind)
        ]

    @field_validator("variants", mode="before")
    @classmethod
    def _keep_those_with_safe_names(cls, given: Any) -> Any:
        if is_empty(given):
            return PAPER_VARIANTS
        if not isinstance(given, dict):
            return given
        kept: dict[str, Any] = {}
        for name, variant in given.items():
            if is_off(variant):
                if name not in PAPER_VARIANTS:
                    known = [*PAPER_VARIANTS, *(str(n) for n in given if not is_off(given[n]))]
                    warn(f"there is no variant {name!r} to leave out; {nearest_known(name, known)}")
                continue
            check_name(name, kept, "variant")
            kept[name] = PAPER_VARIANTS.get(name, {}) if is_empty(variant) else variant
        if not 1 <= len(kept) <= MAX_VARIANTS:
            raise ValueError(
                f"needs 1 to {MAX_VARIANTS} variants, not {len(kept)}; "
                "`strategy: false` leaves the whole study out"
            )
        # The order of keys in a file means nothing.
        order = [name for name in PAPER_VARIANTS if name in kept]
        return {name: kept[name] for name in order + sorted(kept.keys() - order)}
