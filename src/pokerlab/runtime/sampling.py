"""What simulations share: random streams, shards, threads, progress, and levels of confidence."""

import hashlib
import logging
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    from numpy.random import Generator

Item = TypeVar("Item")
Result = TypeVar("Result")
_SILENT_SECONDS = 1.5


def stream(seed: int, *names: str | int | float) -> "Generator":
    """The generator for one named piece of work, such as `stream(seed, "draws", block.number)`."""
    from numpy import random  # Not above, where `--help` would pay for it.

    label = hashlib.sha256("/".join(map(str, names)).encode()).digest()
    sequence = random.SeedSequence(seed, spawn_key=(int.from_bytes(label[:16], "big"),))
    return random.Generator(random.SFC64(sequence))


class Block(NamedTuple):
    """`size` consecutive trials, of which the first is trial `start`."""

    number: int
    start: int
    size: int


def blocks(total: int, block_size: int) -> list[Block]:
    """Cut `total` trials into blocks that stay the same however the work is shared out."""
    starts = enumerate(range(0, total, block_size))
    return [Block(number, start, min(block_size, total - start)) for number, start in starts]


@dataclass(frozen=True)
class Shard:
    """One job's part of a simulation."""

    seed: int
    number: int = 0
    out_of: int = 1

    def of(self, work: Sequence[Item]) -> Sequence[Item]:
        """This shard's consecutive share. With more shards than work, some get none."""
        start, stop = (len(work) * n // self.out_of for n in (self.number, self.number + 1))
        return work[start:stop]


def map_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int, *, in_turn: bool = False
) -> Iterator[Result]:
    """Like `map`, in order, running only a little ahead so that memory stays flat.

    `in_turn` starts no work before the last has ended: only making the next item runs beside it.
    """
    if threads == 1:
        yield from map(work, items)
        return
    with ThreadPoolExecutor(1 if in_turn else threads) as executor:
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(executor.submit(work, item))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def progress(what: str = "") -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the fraction done, and shows it once the work proves long."""
    from tqdm import tqdm  # Not above, where `--help` would pay for it.

    with tqdm(
        desc=what,
        total=1,
        bar_format="{l_bar} about {remaining} left",
        delay=_SILENT_SECONDS,
        mininterval=0.2 if sys.stderr.isatty() else 10,
        miniters=0,
        leave=False,
    ) as bar:
        yield lambda done: bar.update(done - bar.n)


def tracked(items: Iterable[Item], total: int, what: str) -> Iterator[Item]:
    """Pass `items` through, showing how many of the `total` are done."""
    with progress(what) as show:
        for done, item in enumerate(items, start=1):
            yield item
            show(done / total)
    logging.getLogger("pokerlab").info("%d of %d %s done", total, total, what)


class Level(NamedTuple):
    """A level of confidence: 95% for our own intervals, and 99% for the ledger's bands."""

    probability: float

    @property
    def tails(self) -> tuple[float, float]:
        """The quantiles at either end."""
        return (1 - self.probability) / 2, (1 + self.probability) / 2

    @property
    def reach(self) -> float:
        """The critical value z: how many standard errors lie on either side of an estimate."""
        return NormalDist().inv_cdf(self.tails[1])

    def reach_from(self, observations: int) -> float:
        """Student's critical value t, for a standard error estimated from `observations`."""
        from scipy.special import stdtrit

        return float(stdtrit(max(1, observations - 1), self.tails[1]))


INTERVAL = Level(0.95)
BAND = Level(0.99)
