"""The decorator for compiled kernels."""

import os
import pickle
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

import numba
import numpy as np

from pokerlab.runtime.cache import cache_folder, fingerprint

Integer = int | np.integer[Any]
"""Inside a kernel, the two are the same."""
_ROOM_NEEDED = 50 << 20
# With one thread compiling at a time, locks are taken from caller to callee: no deadlock.
_COMPILING = RLock()
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **options: bool) -> Function:
    """Compile `function` on first use and keep the machine code. It runs without the GIL.

    Numba's own cache watches only the file that defines a kernel, so it serves old code after an
    edit to a kernel that this one calls. So we point `CACHE_DIR` at a folder for each state of the
    imported sources. Without a usable folder, the kernel is compiled on every run.
    """
    folder = cache_folder() / "kernels" / fingerprint(function.__module__, __name__)
    kept = _made_ready(folder)
    default, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(nogil=True, error_model="numpy", cache=kept, **options)(function)
    finally:
        numba.config.CACHE_DIR = default
    if kept and hasattr(os, "lockf") and hasattr(dispatcher, "compile"):
        dispatcher.compile = _in_turn(folder / f"{function.__name__}.lock")(dispatcher.compile)
    return dispatcher


def inlined_kernel(function: Function) -> Function:
    """A kernel that is copied into its callers, for a step of a tight loop."""
    return kernel(function, forceinline=True)


@contextmanager
def _in_turn(lock: Path) -> Iterator[None]:
    """Of the jobs that need a kernel at once, one compiles it and the rest then load it."""
    with _COMPILING, ExitStack() as held:
        with suppress(OSError):  # Without locks, they all compile it.
            os.lockf(held.enter_context(lock.open("w")).fileno(), os.F_LOCK, 0)
        yield


@cache
def _made_ready(folder: Path) -> bool:
    """Delete damaged entries, and say whether the folder can be used. Numba would only fail."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for entry in folder.glob("*/*.nb[ic]"):
            if not entry.read_bytes().endswith(pickle.STOP):
                entry.unlink(missing_ok=True)
        return os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > _ROOM_NEEDED
    except OSError:
        return False
