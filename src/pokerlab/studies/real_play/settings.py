"""Settings of the study."""

from os.path import expanduser
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, field_validator, model_validator

from pokerlab.histories.tables.options import TableOptions
from pokerlab.runtime.settings import Settings, check_name, is_empty, is_off, nearest_known

PLURIBUS, IRC, SIMULATED = "pluribus", "irc", "simulated"
BUILT_IN = {SIMULATED: "simulate", PLURIBUS: "download", IRC: "download"}
"""Under these names, these words stand in place of a path."""
MAX_SOURCES = 50
_MAY_BE_EMPTY = BeforeValidator(lambda given: {} if is_empty(given) else given)


class RealPlaySettings(Settings):
    sources: dict[str, str | Literal[False]] = {}  # noqa: RUF012
    tables: Annotated[dict[str, TableOptions], _MAY_BE_EMPTY] = {}  # noqa: RUF012

    @field_validator("sources", mode="before")
    @classmethod
    def _read_sources(cls, given: Any) -> Any:
        if not isinstance(given := {} if is_empty(given) else given, dict):
            return given
        sources: dict[str, Any] = {}
        for name, path in given.items():
            check_name(name, sources, "source")
            if not is_off(path) and (is_empty(path) or type(path) not in (str, int)):
                raise ValueError(f"{name} should be one path, or false")
            sources[name] = False if is_off(path) else str(path)
        if sources.get(PLURIBUS) == "shipped":  # As stored configs have it.
            sources[PLURIBUS] = BUILT_IN[PLURIBUS]
        return dict(sorted(sources.items()))

    @model_validator(mode="after")
    def _check_the_sources(self) -> Self:
        if not 1 <= len(self.paths) <= MAX_SOURCES:
            raise ValueError(
                f"needs 1 to {MAX_SOURCES} sources; `real_play: false` leaves the whole study out"
            )
        for name in self.tables.keys() - (known := {*self.paths, *self.sources, PLURIBUS}):
            raise ValueError(f"tables.{name} is no source; {nearest_known(name, sorted(known))}")
        return self

    @property
    def paths(self) -> dict[str, str | None]:
        """Of the sources to analyse, in the order of the page. The built-in ones have none."""
        sources = dict(self.sources)
        named = (name.lower() for name in sources)
        if SIMULATED not in named and (PLURIBUS not in sources or not any(sources.values())):
            sources[SIMULATED] = BUILT_IN[SIMULATED]
        return {
            name: None if path == BUILT_IN.get(name) else expanduser(path)  # noqa: PTH111
            for name in dict.fromkeys([*BUILT_IN, *sources])
            if (path := sources.get(name))
        }
