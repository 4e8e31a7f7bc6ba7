"""What the main loop shows: a scene, and at times modal panels in front of it."""

from abc import ABC, abstractmethod

import pygame

from engine.input.bindings import Command
from engine.render.renderer import Frame
from engine.ui.audio.soundscape import Soundscape
from engine.ui.sheet import Button, Panel


class Scene(ABC):
    steering: tuple[Command, ...] = ()  # No button's letter may take their keys.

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

    def commands(self) -> list[Button]:
        """Return the commands that work now but have no button on screen."""
        return []

    @property
    def owner(self) -> object:
        """What its buttons act on. When that changes, panels that look the same are made anew."""
        return self

    def soundscape(self) -> Soundscape:
        """Return the music and ambience that suit this moment. It is asked at every frame."""
        return Soundscape()

    def hide(self) -> None:
        """Clean up, since another scene is taking this one's place."""


class Modal(ABC):
    """A panel that takes all input while it is open, such as a dialog or a list."""

    is_open = True
    takes_every_key = False  # Even those that work everywhere.

    @abstractmethod
    def panel(self) -> Panel: ...

    @abstractmethod
    def handle(self, event: pygame.Event) -> None:
        """Take what none of its buttons wanted.

        A mouse event has `at`: where it is from the middle of the window, in a sheet's units.
        It also has `window_size`, with which to measure text as it was drawn.
        """

    def update(self) -> float:
        """Return how long nothing will change, unless there is input."""
        return float("inf")

    @property
    def has_unsaved_text(self) -> bool:
        return False

    def close(self) -> None:
        self.is_open = False

    def escape(self) -> None:
        """Close in the way that loses nothing."""
        self.close()
