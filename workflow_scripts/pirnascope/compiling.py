"""The one way to compile a function with numba and keep the result between runs."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

from pirnascope.code_hash import code_hash

CACHE_LINE = 64


def compiled(function: Any = None, **options: Any) -> Any:
    """`njit` with a cache and without the GIL. Use it bare, or with more of numba's options.

    A helper that only compiled code calls takes plain `njit`, and is cached within its caller.
    What `predict` needs for a few reads fills arrays that it is given: making them inside
    would double the time of the first call.
    """
    if function is None:
        return partial(compiled, **options)
    # numba freezes imported constants and functions, but watches only the function's own file.
    # It names the cache after the function, so a new name makes it compile afresh.
    function.__qualname__ += f"_{code_hash(Path(function.__code__.co_filename))}"
    try:
        return njit(function, cache=True, nogil=True, **options)
    except RuntimeError:  # No folder is writable, as in a read-only container.
        return njit(function, nogil=True, **options)


def aligned_zeros(n_rows: int, width: int) -> np.ndarray:
    """Of float32. Compiled loops are faster on rows that begin where a cache line does."""
    room = np.zeros(n_rows * width + CACHE_LINE, np.float32)
    first = -room.ctypes.data % CACHE_LINE // room.itemsize
    return room[first : first + n_rows * width].reshape(n_rows, width)
