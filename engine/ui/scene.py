"""What the stage shows: a scene, and at times a modal panel in front of it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

import pygame

from engine.render.renderer import Frame
from engine.ui.sheet import Button, Panel


class Scene(ABC):
    ambience: str | None = None  # A sound that loops while it is shown.
    steering_scancodes: frozenset[int] = frozenset()  # No button's letter may take these keys.

    @abstractmethod
    def handle(self, event: pygame.Event) -> None:
        """Take input that no panel wanted. Mouse positions are in real pixels."""

    @abstractmethod
    def update(self, seconds: float) -> float:
        """Let time pass. Return how long nothing will change, unless there is input."""

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def panels(self) -> list[Panel]: ...

    @property
    def owner(self) -> object:
        """What its buttons act on. When that changes, panels that look the same are made anew."""
        return self

    def commands(self) -> Sequence[Button]:
        """Those whose keys go with Ctrl."""
        return ()

    def hide(self) -> None:
        """Another scene is taking its place."""


class Modal(Protocol):
    """A panel that takes all input while it is open, as one with a list or a text field must."""

    @property
    def is_open(self) -> bool: ...

    def panel(self) -> Panel: ...

    def handle(self, event: pygame.Event) -> None:
        """Take what none of its buttons wanted.

        A mouse event has `at`: where it is from the middle of the window, in a sheet's units.
        It also has `window_size`, with which to measure text as it was drawn.
        """
