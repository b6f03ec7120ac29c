"""The decorator for compiled kernels."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from filelock import FileLock
from numba.core.caching import FunctionCache

from pokerlab.base.cache import cache_folder
from pokerlab.base.fingerprint import fingerprint

Integer = int | np.integer[Any]
"""Inside a kernel, the two are the same."""
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on first use and keep the machine code. It runs without the GIL.

    Numba's own cache watches only the file that defines a kernel, so it serves old code after an
    edit to a kernel that this one calls. Ours has a folder for each state of the imported sources.
    """
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    if numba.config.DISABLE_JIT:
        return compiled
    folder = cache_folder() / "kernels" / fingerprint(function.__module__, __name__)
    default = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    with suppress(RuntimeError):  # Numba found nowhere to write: compile on every run.
        cache = _SharedCache(function)
        # It falls back on `__pycache__`, which is the cache that goes stale.
        if cache.cache_path.startswith(str(folder)):
            compiled._cache = cache
    numba.config.CACHE_DIR = default
    return compiled


class _SharedCache(FunctionCache):  # type: ignore[misc]
    """Lets one process compile while others wait for the result, and survives a damaged entry."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._compiling = FileLock(Path(self.cache_path, f"{function.__name__}.lock"), timeout=30)

    def load_overload(self, signature: Any, context: Any) -> Any:
        if found := self._load(signature, context):
            return found
        with suppress(OSError, NotImplementedError):  # Without the lock, we only compile twice.
            self._compiling.acquire()
        if found := self._load(signature, context):
            self._compiling.release(force=True)
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs the cache, not the answer.
            super().save_overload(signature, compiled)
        self._compiling.release(force=True)

    def _load(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise almost anything.
            with suppress(OSError):
                self.flush()
            return None
