"""Names for arrays, and the files that hold them."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokerlab.runtime.cache import cache_folder, fingerprint
from pokerlab.runtime.files import atomically

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Singles = NDArray[np.float32]
Flags = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]
"""Raw arrays by name, as a file holds them."""


def load_arrays(path: Path) -> Arrays:
    with path.open("rb") as file, np.load(file) as archive:
        return dict(archive)


def save_arrays(path: Path, arrays: Arrays) -> None:
    np.savez(path, allow_pickle=False, **arrays)


def cached_arrays(
    name: str, module: str, build: Callable[[], Arrays], key: str = "", announce: bool = False
) -> Arrays:
    """Load the arrays that `build` makes, building them if they are missing, damaged or outdated.

    They are outdated when `key`, `module` or anything it imports has changed.
    """
    path = cache_folder() / "tables" / f"{name}.{fingerprint(module)}{key}.npz"
    # An archive carries checksums, and damage to it can raise almost any exception.
    with suppress(Exception):
        return load_arrays(path)
    if announce:
        print(f"Building the table {name!r} (once).", file=sys.stderr, flush=True)
    arrays = build()
    # A cache that cannot be written costs time, not the answer.
    with suppress(OSError):
        for outdated in path.parent.glob(f"{name}.*.npz"):
            outdated.unlink(missing_ok=True)
        with atomically(path) as scratch:
            save_arrays(scratch, arrays)
    return arrays
