"""Caches of meshes and pictures, which are emptied once a new scene has done without them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

_before_scene: dict[Any, object] = {}  # Each cache's counts of hits and misses, as the scene began.


def scene_cache(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Return a decorator that is `lru_cache`, for a function that only some scenes call."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        _before_scene[cached := lru_cache(maxsize)(make)] = None
        return cast(Callable[P, T], cached)

    return decorate


def begin_scene() -> None:
    for cached in _before_scene:
        _before_scene[cached] = cached.cache_info()


def empty_unused() -> None:
    """Empty the caches that have not been asked since the scene began."""
    for cached, counts in _before_scene.items():
        if cached.cache_info() == counts:
            cached.cache_clear()
