"""The tables outside the workflow: built once, and kept in the user's cache folder."""

import os
from collections.abc import Callable
from functools import cache, partial

from rich.console import Console
from rich.progress import BarColumn, Progress, TimeElapsedColumn

from pokerlab.base.cache import Arrays, cached_arrays
from pokerlab.equity.streets import Ties
from pokerlab.equity.tables import moment_tables, street_tables

_THREADS = min(4, os.cpu_count() or 1)


def stored_tables(ties: Ties = "half", opponents: int = 1) -> Arrays:
    """All the arrays that `Tables` needs for a game."""
    arrays = dict(_street_tables())
    if opponents > 1:
        for rule in {"half", ties}:
            build = partial(moment_tables, _street_tables(), rule, opponents, _THREADS)
            arrays |= _stored(f"moments-{rule}-{opponents}", build)
    return arrays


@cache
def _street_tables() -> Arrays:
    return _stored("streets", partial(street_tables, _THREADS))


def _stored(name: str, build: Callable[[], Arrays]) -> Arrays:
    def build_with_bar() -> Arrays:
        columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            task = progress.add_task(f"Building the table '{name}' (once)", total=None)
            arrays = build()
            progress.update(task, total=1, completed=1)
        return arrays

    return cached_arrays(name, street_tables.__module__, build_with_bar)
