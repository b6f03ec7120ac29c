"""The workflow's config: its one definition, and how files and overrides become it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BeforeValidator, Field

from pokerlab.base.errors import InputError
from pokerlab.base.settings import Settings, Whole, is_off
from pokerlab.draws.settings import DrawsSettings
from pokerlab.equity.settings import PreflopSettings
from pokerlab.population.settings import PopulationSettings
from pokerlab.strategy.settings import BeyondSettings, StrategySettings
from pokerlab.toy_games.settings import ToyGamesSettings
from pokerlab.tutorial.settings import TutorialSettings

MAX_SHARDS = 500
Section = TypeVar("Section")


def _section(given: Any) -> Any:
    if is_off(given):
        return None
    return {} if given in (None, "", True, "true") else given


Study = Annotated[Section | None, BeforeValidator(_section)]
"""A study's section, or `false` to leave the study out."""


class Config(Settings):
    seed: Whole = Field(default=2007, ge=0, le=2**63 - 1)
    """Every random stream derives from this. Exact results do not depend on it."""
    shards: Annotated[
        Annotated[Whole, Field(ge=1, le=MAX_SHARDS)] | None,
        BeforeValidator(lambda given: None if str(given).lower() in ("auto", "null") else given),
    ] = None
    """How many jobs each large simulation is split into; `auto` follows from its size.
    Results are the same for any number."""
    preflop: PreflopSettings = PreflopSettings()
    """The equity of the 169 starting hands."""
    strategy: Study[StrategySettings] = StrategySettings()
    """Elie & Elie, "Chance and strategy in Poker"."""
    beyond: Study[BeyondSettings] = BeyondSettings()
    """Beyond that paper: optimal play, opponents who think, larger tables."""
    draws: Study[DrawsSettings] = DrawsSettings()
    """Teplitz & Kling, on the rule of four."""
    tutorial: Study[TutorialSettings] = TutorialSettings()
    """The Monte Carlo equity tutorial."""
    toy_games: Study[ToyGamesSettings] = ToyGamesSettings()
    """From the AKQ game to the [0, 1] game."""
    population: Study[PopulationSettings] = PopulationSettings()
    """Foote, "Loser Takes All"."""

    @property
    def studies(self) -> list[str]:
        """The studies to run: each has a rule file, a target and a notebook of its name."""
        sections = [name for name, section in self if isinstance(section, Settings)]
        return [name for name in sections if name != "preflop"]

    def shard_count(self, work: int, work_per_shard: int) -> int:
        return self.shards or max(1, min(MAX_SHARDS, -(-work // work_per_shard)))


def load_config(file: Path, overrides: Mapping[str, Any]) -> Config:
    """Validate `file` with `overrides` laid over it. Sections merge; lists are replaced."""
    return Config.checked(_merged(_read(file), overrides))


def _read(file: Path) -> Mapping[str, Any]:
    try:
        content = yaml.safe_load(file.read_bytes())  # As bytes, so that UTF-16 is recognised.
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"cannot read {file}: {' '.join(str(error).split())}") from None
    if not isinstance(content, Mapping | None):
        raise InputError(f"{file} should hold keys and values, such as `seed: 1`")
    return content or {}


def _merged(base: Any, overrides: Any) -> Any:
    if not isinstance(overrides, Mapping):
        return overrides
    merged = dict(base) if isinstance(base, Mapping) else {}
    for key, value in overrides.items():
        merged[key] = _merged(merged.get(key), value)
    return merged
