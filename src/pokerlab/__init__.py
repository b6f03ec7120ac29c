"""Is poker skill or chance? The names below are the public interface; the rest is internal."""

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pokerlab.calculator.draws import DrawResult as DrawResult
    from pokerlab.calculator.draws import analyse_draw as analyse_draw
    from pokerlab.calculator.equity import calculate_equity as calculate_equity
    from pokerlab.calculator.grid import RangeResult as RangeResult
    from pokerlab.calculator.grid import expand_range as expand_range
    from pokerlab.calculator.results import EquityResult as EquityResult
    from pokerlab.calculator.results import PartEquity as PartEquity
    from pokerlab.calculator.results import PlayerEquity as PlayerEquity
    from pokerlab.cards.evaluator import evaluate as evaluate
    from pokerlab.cards.parsing import parse_cards as parse_cards
    from pokerlab.game.analysis import GameAnalysis as GameAnalysis
    from pokerlab.game.analysis import analyse_game as analyse_game
    from pokerlab.runtime import InputError as InputError
    from pokerlab.skill.analysis import analyse_results as analyse_results
    from pokerlab.skill.results import PlayerResult as PlayerResult
    from pokerlab.skill.results import ResultsAnalysis as ResultsAnalysis
    from pokerlab.studies.equilibrium.solution import GameSolution as GameSolution
    from pokerlab.studies.equilibrium.solution import solve_game as solve_game
    from pokerlab.studies.toy_games.ncard import ncard_exploitability as ncard_exploitability
    from pokerlab.studies.toy_games.ncard import solve_ncard as solve_ncard

# The names above are imported on first use, so that `--help` pays for neither Numba nor pandas.
_SOURCE = Path(__file__).read_text(encoding="utf-8")
_HOMES = {name: module for module, name in re.findall(r"from (\S+) import \w+ as (\w+)", _SOURCE)}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pokerlab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
