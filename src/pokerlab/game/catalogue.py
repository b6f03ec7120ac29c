"""The strategies that a seat can take by name, and what each can be combined with.

`players.strategy_for` builds them, so that reading a config loads no kernels.
"""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, TypeAdapter

from pokerlab.runtime.settings import Word


class StrategyKind(NamedTuple):
    label: str
    """What a reader sees."""
    reads_cards: bool = True
    uses_p: bool = False
    takes_noise: bool = False
    solved: bool = False
    """It comes from backward induction on the heads-up game, which allows for the rake."""
    knows_opponent: bool = False
    """It is a best response to an opponent's chances of betting, so he must ignore his cards."""


STRATEGIES = {
    "paper": StrategyKind("the pot-odds rule", takes_noise=True),
    "optimal": StrategyKind("best play against one who always bets", solved=True),
    "best_reply": StrategyKind("best play knowing p", solved=True, knows_opponent=True),
    "always": StrategyKind("always betting", reads_cards=False),
    "random": StrategyKind("betting at random", reads_cards=False, uses_p=True),
}
OWN_FORM = "FILE.py:FUNCTION"
_WORD = TypeAdapter(Word[str])


class StrategyFile(NamedTuple):
    """Where a user's own strategy is defined."""

    file: Path
    function: str


def source_of(name: str) -> StrategyFile | None:
    file, _, function = name.rpartition(":")
    if not file.lower().endswith(".py"):
        return None
    return StrategyFile(Path(file).expanduser(), function.strip())


def kind_named(name: str) -> StrategyKind:
    if source := source_of(name):
        label = f"the function {source.function} in {source.file.name}"
        return StrategyKind(label, takes_noise=True)
    return STRATEGIES[name]


def _known(given: Any) -> str:
    if isinstance(given, str) and (source := source_of(given.strip())):
        if not source.function.isidentifier():
            raise ValueError(f"should name a function after the colon, as in {OWN_FORM}")
        return given.strip()
    name = _WORD.validate_python(str(given))
    if name not in STRATEGIES:
        raise ValueError(f"should be one of {', '.join(STRATEGIES)}, or {OWN_FORM}")
    return name


StrategyName = Annotated[str, BeforeValidator(_known)]
