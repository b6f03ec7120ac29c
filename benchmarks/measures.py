"""Timing, and the rows of the report."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Row:
    work: str
    measured: float
    unit: str
    must: float | None = None
    aim: float | None = None
    more_is_better: bool = False

    def reaches(self, target: float) -> bool:
        return self.measured >= target if self.more_is_better else self.measured <= target


def best_of(repeats: int, work: Callable[[], Answer]) -> tuple[float, Answer]:
    """The shortest time in seconds, which leaves out compiling, and the answer."""
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - started)
    return min(seconds), answer


def require(agrees: bool, what: str) -> None:
    if not agrees:
        raise SystemExit(f"The answers disagree: {what}")
