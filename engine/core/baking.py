"""A disk cache for arrays that take longer to make than a first frame may."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, ParamSpec

import numpy as np
from numpy.typing import NDArray

from engine.core.files import cache_folder, write_atomically

P = ParamSpec("P")


@cache
def _folder() -> Path:
    return cache_folder("baked", Path(__file__).parents[1].rglob("*.py"))


def _label(part: Any) -> str:
    return f"{part.__module__}.{part.__name__}" if callable(part) else str(part)


def baked(make: Callable[P, NDArray[Any]]) -> Callable[P, NDArray[Any]]:
    @wraps(make)
    def load(*args: P.args, **kwargs: P.kwargs) -> NDArray[Any]:
        name = "-".join(map(_label, (make, *args, *kwargs.values())))
        path = _folder() / f"{name}.npy"
        with suppress(OSError, ValueError, EOFError):
            return np.asarray(np.load(path))
        array, content = make(*args, **kwargs), io.BytesIO()
        np.save(content, array)
        with suppress(OSError):
            write_atomically(path, content.getvalue())
        return array

    return load
