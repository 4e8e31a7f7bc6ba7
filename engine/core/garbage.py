"""Keeping the garbage collector out of work that drops nothing, and giving freed memory back."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # Thawed, they count as old, and the frequent collections pass them by.
        gc.unfreeze()
        if was_enabled:
            gc.enable()


def release_memory() -> None:
    """Hand the memory that has been freed back to the system."""
    # Linux's usual C library keeps the gaps in its heap until it is asked for them.
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), "malloc_trim"):
        library.malloc_trim(0)
