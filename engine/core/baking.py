"""A disk cache for what takes longer to make than a first frame may."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from engine.core.checksum import checksum
from engine.core.files import cache_folder, write_atomically

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _folder() -> Path:
    sources: list[str] = []
    for folder, folders, names in os.walk(Path(__file__).parents[1]):
        folders[:] = [name for name in folders if name != "__pycache__"]
        sources += [f"{folder}{os.sep}{name}" for name in names if name.endswith(".py")]
    return cache_folder("baked", sources)


def _label(part: Any) -> str:
    return f"{part.__module__}.{part.__name__}" if callable(part) else str(part)


def baked(make: Callable[P, T]) -> Callable[P, T]:
    """Return `make` with its results kept on disk, until any of the engine's code changes.

    Its arguments are told apart by their text. Each call returns a copy of its own.
    """

    @wraps(make)
    def load(*args: P.args, **kwargs: P.kwargs) -> T:
        terms = "\n".join(map(_label, (*args, *kwargs.items())))
        path = _folder() / f"{_label(make)}-{checksum(terms.encode(), 16)}.pickle"
        with suppress(Exception), path.open("rb") as file:  # A damaged one can raise anything.
            return pickle.load(file)
        made = make(*args, **kwargs)
        with suppress(OSError):
            write_atomically(path, pickle.dumps(made, protocol=5))
        return made

    return load
