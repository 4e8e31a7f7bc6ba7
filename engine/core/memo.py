"""Remembering the latest result under each name."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self) -> None:
        self._latest: dict[Hashable, tuple[object, T]] = {}

    def __call__(
        self, name: Hashable, key: object, make: Callable[..., T], *arguments: object
    ) -> T:
        """Return `make(*arguments)`, calling it only if `key` has changed for this name."""
        if name not in self._latest or self._latest[name][0] != key:
            self._latest[name] = key, make(*arguments)
        return self._latest[name][1]
