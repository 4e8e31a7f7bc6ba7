"""Keeping the garbage collector out of work that makes many objects and drops none."""

import gc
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
