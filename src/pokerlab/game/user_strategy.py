"""A user's own function: loading it from a file, and asking it about many spots at once."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import invalidate_caches
from inspect import isfunction, signature
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

import numpy as np

from pokerlab.deals.streets import OPPOSING_HOLDINGS, Street
from pokerlab.game.catalogue import StrategyFile
from pokerlab.runtime import InputError
from pokerlab.runtime.arrays import Floats, Integers
from pokerlab.runtime.cache import digest
from pokerlab.runtime.opened import Watcher
from pokerlab.runtime.settings import nearest_known

StrategyFunction = Callable[[str, float, int, int], bool | float]
"""(street, equity, pot, opponents left) to whether to bet, or the probability of betting."""

# Heads-up equity on the turn and river is a multiple of one part in this many, and so recurs.
_GRID = 2 * OPPOSING_HOLDINGS * Street.TURN.branches
_HELPERS: list[str] = []
_LOADED: dict[StrategyFile, tuple[bytes, Watcher, "Answers"]] = {}
_NUMBERS = (int, float, np.bool_, np.integer, np.floating)


class Answers:
    """A strategy's answers, cached by spot. So the function must not draw random numbers."""

    def __init__(
        self, function: StrategyFunction, file: str | None = None, watcher: Watcher | None = None
    ) -> None:
        """With a `file`, the function's faults become an `InputError` that names their line."""
        self._function, self._file = function, file
        self._watching = watcher.watching if watcher else nullcontext
        try:
            signature(function).bind("flop", 0.5, 2, 1)
        except (TypeError, ValueError):
            raise self._refusal("a strategy must take (street, equity, pot, opponents)") from None
        self._answered: dict[tuple[str, int, int], Floats] = {}

    def chances(
        self, street: str, equity: Floats, pots: int | Integers, opponents: int | Integers
    ) -> Floats:
        if np.ndim(pots) == np.ndim(opponents) == 0:
            return self._answers(street, equity, int(pots), int(opponents))
        chances = np.empty(len(equity))
        for pot in np.unique(pots).tolist():
            for left in np.unique(opponents).tolist():
                alike = (pots == pot) & (opponents == left)
                chances[alike] = self._answers(street, equity[alike], pot, left)
        return chances

    def _answers(self, street: str, equity: Floats, pot: int, opponents: int) -> Floats:
        def ask_each(equities: Floats) -> Floats:
            with self._watching():
                return np.array([self._ask(street, e, pot, opponents) for e in equities.tolist()])

        steps = np.rint(equity.clip(0, 1) * _GRID).astype(np.intp)
        if not (len(equity) and np.array_equal(steps / _GRID, equity)):
            distinct, positions = np.unique(equity, return_inverse=True)
            return ask_each(distinct)[positions]
        if (answers := self._answered.get((street, pot, opponents))) is None:
            answers = self._answered[street, pot, opponents] = np.full(_GRID + 1, np.nan)
        new = np.unique(steps[np.isnan(answers[steps])])
        answers[new] = ask_each(new / _GRID)
        return answers[steps]

    def _ask(self, street: str, equity: float, pot: int, opponents: int) -> float:
        try:
            answer = self._function(street, equity, pot, opponents)
        except (Exception, SystemExit) as error:
            if not self._file:
                raise
            spot = f"on the {street}, with equity {equity:.3f} and a pot of {pot}"
            raise InputError(f"{_located(error, self._file)} ({spot})") from error
        if not (isinstance(answer, _NUMBERS) and 0 <= answer <= 1):
            raise self._refusal(
                f"the strategy returned {answer!r} on the {street}: "
                "it must return True, False or a probability"
            )
        return float(answer)

    def _refusal(self, cause: str) -> InputError:
        code = getattr(self._function, "__code__", None)
        line = f", line {code.co_firstlineno}" if code and code.co_filename == self._file else ""
        return InputError(f"{self._file}{line}: {cause}" if self._file else cause)


def answers_from(source: StrategyFile) -> Answers:
    """Run the file, once for each state of it and of the files that it reads."""
    try:
        text = source.file.read_bytes()
    except OSError as error:
        raise InputError(f"could not read {source.file.absolute()}: {error.strerror}") from None
    if source in _LOADED:
        text_then, watcher, answers = _LOADED[source]
        if text == text_then and not watcher.sees_a_change():
            return answers
    watcher = Watcher(source.file)
    answers = _load(str(source.file), source.function, text, watcher)
    _LOADED[source] = text, watcher, answers
    return answers


def _load(file: str, name: str, text: bytes, watcher: Watcher) -> Answers:
    module = ModuleType(f"own_strategy_{digest(text)}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # A dataclass looks its module up.
    try:
        with _importing_from(Path(file).absolute().parent), watcher.watching():
            exec(compile(text, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(_located(error, file)) from error
    if not callable(function := getattr(module, name, None)):
        known = [other for other, value in vars(module).items() if isfunction(value)]
        advice = f"; {nearest_known(name, known)}" if known else ""
        raise InputError(f"{file} has no function {name!r}{advice}")
    return Answers(function, file, watcher)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a file import its helpers afresh, though another strategy has some of the same names."""
    while _HELPERS:
        sys.modules.pop(_HELPERS.pop(), None)
    known = set(sys.modules)
    invalidate_caches()
    # Python trusts bytecode by the second, so it would miss a quick edit.
    usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.dont_write_bytecode = usual
        beside = {path.stem for path in folder.glob("*.py")}
        beside |= {path.parent.name for path in folder.glob("*/*.py")}
        _HELPERS.extend(n for n in sys.modules.keys() - known if n.partition(".")[0] in beside)
        # It goes last, for an import inside the function, and there hides no library.
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))


def _located(error: BaseException, file: str) -> str:
    """The error, at the last line of `file` that it passed through."""
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    cause = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, cause = [error.lineno], error.msg
    line = f", line {lines[-1]}" if lines and lines[-1] else ""
    return f"{file}{line}: {type(error).__name__}: {cause}".removesuffix(": ")
