"""What a table is being used for, and the stack in which one use interrupts another."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic

import pygame

from engine.match.analysis import Assessment
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.tree import Node, P
from engine.render.mesh import Item
from engine.table.orbit import USUAL_MARGINS
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, Panel


class Mode(Generic[P]):
    """A mode tells the scene what to show, and takes the player's input. This base takes none."""

    margins = USUAL_MARGINS  # What the camera leaves free for the panels.
    preferences: ClassVar[Mapping[str, Any]] = {}  # They stand in for the player's.
    is_brisk = False  # The host neither muses on its moves nor carries them.

    def __init__(self, match: Match[P]) -> None:
        self.match = match

    @property
    def takes_moves(self) -> bool:
        return False

    def take(self, action: Any) -> None:
        """Take an action that the player has chosen, or refuse it with IllegalMove."""

    def take_back(self) -> None:
        """Undo the move of a turn that the player has yet to finish."""
        self.match.take_back()

    def use_tool(self) -> None:
        """Answer a click on the board, or Enter, at a time when it takes no moves."""

    def arrive(self) -> None:
        """Notice that the position has changed, though the change may not have been shown yet."""

    def react_to(self, node: Node[P]) -> None:
        """Notice that an action has been shown to its end, or to its bang."""

    def run_clock(self, seconds: float) -> None:
        """Spend real time, in which no animation, dialog or compiler held the game up."""

    def update(self, seconds: float) -> float:
        """Return how long nothing will change."""
        return float("inf")

    def handle(self, event: pygame.Event) -> bool:
        """Take a first look at the input, and return whether it was used up."""
        return False

    def commands(self) -> Sequence[Button]:
        """Return the commands that work now but have no button on screen."""
        return ()

    def escape(self) -> None:
        """Answer Esc, when there was nothing to skip or let go of."""

    def panels(self) -> list[Panel]:
        return []

    def prompt(self) -> Prompt | None:
        """Return a prompt that goes before the board's own."""
        return None

    def prompt_place(self) -> Mapping[str, Any]:
        """Return the fields of a Prompt that keep it clear of this mode's panels."""
        return {}

    def trouble(self) -> Prompt | None:
        """Return a prompt that goes before all others, such as for a failed engine."""
        return None

    def markup(self) -> Sequence[Marker]:
        """Return what to draw on the board while nothing moves."""
        return ()

    def veil(self) -> list[Item]:
        """Return what dims the part of the board that is not in question."""
        return []

    def shading(self) -> Assessment | None:
        """Return an assessment whose territory is to be drawn."""
        return None

    def end(self) -> None:
        """Clean up, since the mode or the whole table is being left."""


class ModeStack(Generic[P]):
    """The stack's top mode is in use. All must have one size of board, and the same side far."""

    def __init__(self, match: Match[P], on_change: Callable[[], None]) -> None:
        self._modes, self._on_change = [Mode(match)], on_change

    @property
    def current(self) -> Mode[P]:
        return self._modes[-1]

    def push(self, mode: Mode[P]) -> None:
        self._modes.append(mode)
        self._on_change()

    def pop(self) -> None:
        self._modes.pop().end()
        self._on_change()

    def clear(self) -> None:
        while len(self._modes) > 1:
            self._modes.pop().end()
