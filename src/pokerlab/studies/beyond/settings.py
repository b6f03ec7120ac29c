"""Settings of the games beyond the paper. A sweep crosses lists of a game's settings."""

from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field

from pokerlab.cards.deck import MAX_PLAYERS
from pokerlab.game.catalogue import source_of
from pokerlab.game.rules import DEFAULT_FLOPS, BettingChances, Flops, Game, Games, Noise, Stakes
from pokerlab.runtime import InputError
from pokerlab.runtime.settings import (
    Choices,
    Probability,
    Series,
    Settings,
    Whole,
    check_name,
    is_empty,
    is_off,
    nearest_known,
)

MAX_POINTS = 500
_THEMSELVES_LISTS = ("stakes", "opponents_always_bet")
MAX_SWEEPS = 20
SHIPPED_SWEEPS = {
    "alice_noise": {"noise": (0, 0.1, 0.2, 0.3, 0.5), "p": (1, 0.7)},
    "house_rake": {"rake": (0, 0.025, 0.05, 0.1, 0.125, 0.2), "p": (1, 0.7)},
}


def points(sweep: dict[str, tuple[Any, ...]]) -> list[tuple[dict[str, Any], Game, float]]:
    """Each point of the grid: its settings, its game and its p."""
    found = []
    for values in product(*sweep.values()):
        settings = dict(zip(sweep, values, strict=True))
        try:
            game = Game.checked({key: value for key, value in settings.items() if key != "p"})
        except InputError as error:
            where = ", ".join(f"{key} = {value}" for key, value in settings.items())
            raise InputError(f"at {where}: {error}") from None
        found.append((settings, game, settings.get("p", 1.0)))
    return found


def strategy_files(sweep: dict[str, tuple[Any, ...]]) -> list[Path]:
    return sorted({file for _, game, _ in points(sweep) for file in game.strategy_files})


def list_of_lists(given: Any) -> Any:
    """A lone list, such as one stake structure, is a list of one."""
    nested = isinstance(given, list | tuple) and all(isinstance(s, list | tuple) for s in given)
    return given if nested and given else [given]


def _whole_path(given: Any) -> Any:
    """A comma in the name of a file separates nothing."""
    return [given] if isinstance(given, str) and source_of(given) else given


def _values(key: str, kind: Any) -> Any:
    values = Annotated[
        Series[kind],
        Field(min_length=1),
        BeforeValidator(list_of_lists if key in _THEMSELVES_LISTS else _whole_path),
        AfterValidator(lambda given: tuple(dict.fromkeys(given))),
    ]
    return Annotated[values | None, BeforeValidator(lambda v: None if is_empty(v) else v)], None


_KINDS = {key: field.rebuild_annotation() for key, field in Game.model_fields.items()}
_Lists = pydantic.create_model(
    "Sweep",
    __base__=Settings,
    **{key: _values(key, kind) for key, kind in (_KINDS | {"p": Probability}).items()},
)


def _checked(given: Any) -> dict[str, tuple[Any, ...]]:
    sweep = {key: values for key, values in _Lists.model_validate(given) if values}
    if not sweep:
        raise ValueError("needs a setting to sweep, such as noise: [0, 0.1, 0.2]")
    if (size := prod(map(len, sweep.values()))) > MAX_POINTS:
        raise ValueError(f"has {size:,} points, and the limit is {MAX_POINTS}")
    points(sweep)
    return sweep


Sweep = Annotated[dict[str, tuple[Any, ...]], BeforeValidator(_checked)]
"""The values of each setting that was given."""


class BeyondSettings(Settings):
    games: Games = 100_000
    p: BettingChances = (0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
    stakes: Annotated[tuple[Stakes, ...], BeforeValidator(list_of_lists)] = Field(
        ((1, 1, 1, 1), (1, 2, 4, 8)), min_length=1, max_length=4
    )
    ladder_noise: Choices[Noise] = Field((0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5), max_length=20)
    most_players: Whole = Field(default=MAX_PLAYERS, ge=2, le=MAX_PLAYERS)
    flops: Flops = DEFAULT_FLOPS
    sweeps: dict[str, Sweep] = Field(SHIPPED_SWEEPS)

    @pydantic.field_validator("sweeps", mode="before")
    @classmethod
    def _keep_those_with_safe_names(cls, given: Any) -> Any:
        if is_empty(given):
            return SHIPPED_SWEEPS
        if not isinstance(given, dict):
            return {} if is_off(given) else given
        kept: dict[str, Any] = {}
        for name, sweep in given.items():
            if not is_off(sweep):
                check_name(name, kept, "sweep")
                kept[name] = SHIPPED_SWEEPS.get(name) if is_empty(sweep) else sweep
            elif name not in SHIPPED_SWEEPS:
                advice = nearest_known(name, SHIPPED_SWEEPS)
                raise ValueError(f"there is no sweep {name!r} to leave out; {advice}")
        if len(kept) > MAX_SWEEPS:
            raise ValueError(f"has {len(kept)} sweeps, and the limit is {MAX_SWEEPS}")
        return dict(sorted(kept.items()))

    @pydantic.field_serializer("sweeps")
    def _name_those_left_out(self, sweeps: dict[str, Sweep]) -> dict[str, Any]:
        return dict.fromkeys(SHIPPED_SWEEPS, False) | sweeps
