"""Which meshes or textures OpenGL has a copy of, and which copies are of no more use."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")
Name = TypeVar("Name")


class Copies(Generic[T, Name]):
    """A copy lasts until its original dies, or until a new scene has settled without it.

    `send` makes one, and returns OpenGL's name for it.
    """

    def __init__(self, send: Callable[[T], Name]) -> None:
        self._send = send
        self.in_use: dict[int, Name] = {}  # By id: weak keys took 0.1 ms a frame.
        self._from_last_scene: dict[int, Name] = {}
        self._watchers: dict[int, weakref.ref[T]] = {}
        self.unused: list[Name] = []  # For the owner to delete or fill again.

    def take_up(self, original: T) -> Name:
        """Return the name for something that is not yet `in_use`, sending it if need be."""
        key = id(original)
        name = self._from_last_scene.pop(key, None)
        if name is None:
            name = self._send(original)
            self._watchers[key] = weakref.ref(original, partial(self._retire, key))
        self.in_use[key] = name
        return name

    def settle(self) -> None:
        """Give up the copies that this scene has not taken over from the last."""
        for key in list(self._from_last_scene):
            self._retire(key)

    def change_scene(self) -> None:
        self.settle()
        self.in_use, self._from_last_scene = {}, self.in_use

    def _retire(self, key: int, _watcher: object = None) -> None:
        """Give up a copy. Its original may die on any thread, so OpenGL is not called."""
        self._watchers.pop(key, None)
        for names in (self.in_use, self._from_last_scene):
            if (name := names.pop(key, None)) is not None:
                self.unused.append(name)
