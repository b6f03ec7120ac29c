"""Progress lines in a long job's log."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
SECONDS_BETWEEN_LINES = 5.0


def logged(items: Iterable[Item], total: int, what: str) -> Iterator[Item]:
    """Pass `items` through, logging every few seconds, and at the end, how many are done."""
    last = time.monotonic()
    for done, item in enumerate(items, start=1):
        yield item
        if done == total or time.monotonic() - last >= SECONDS_BETWEEN_LINES:
            logging.getLogger("pokerlab").info("%d of %d %s done", done, total, what)
            last = time.monotonic()
