"""What every layer uses. This file has the error and warning that users see, and start-up."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NUMBA_EXTRAS = ("scipy.linalg.cython_blas", "cffi")


class InputError(ValueError):
    """The request cannot be answered; the message names the cause."""


def warn(doubt: str) -> None:
    print(f"Warning: {doubt}.", file=sys.stderr)


def tune_process() -> None:
    """Make Python start and exit sooner. Call this before importing the large libraries."""
    gc.set_threshold(1_000_000)  # Imports make many objects and little garbage.
    atexit.register(gc.freeze)
    # Our matrices are narrow, so more threads only wait for each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def without_numba_extras() -> Iterator[None]:
    """Hide optional libraries that Numba would import, and the calculator's kernels never use."""
    hidden = [name for name in _NUMBA_EXTRAS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
