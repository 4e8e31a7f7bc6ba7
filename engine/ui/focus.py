"""The keyboard's way among buttons that are spread over a card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect, Vector2

from engine.input.commands import InDialog, InText
from engine.ui.sheet import Button, button

Box = tuple[float, float, float, float]  # From the card's top left corner.


class Entry(NamedTuple):
    button: Button
    box: Box


@dataclass
class Focus:
    """Enter takes the entry at `index`. Tab moves on in order, and an arrow moves its own way."""

    entries: Sequence[Entry]
    index: int = 0

    def commands(self) -> list[Button]:
        return [
            button(InDialog.CONFIRM, lambda: self.entries[self.index].button.action()),
            button(InText.NEXT, self._move_on),
            button(InDialog.AROUND, lambda way: self._move_toward(Vector2(way))),
        ]

    def _move_on(self) -> None:
        self.index = (self.index + 1) % len(self.entries)

    def _move_toward(self, way: Vector2) -> None:
        """Move to the nearest entry that way. A step sideways counts for more than one ahead."""
        here, costs = FRect(self.entries[self.index].box), {}
        for index, entry in enumerate(self.entries):
            box = FRect(entry.box)
            gap = Vector2(
                max(box.left - here.right, 0) - max(here.left - box.right, 0),
                max(box.top - here.bottom, 0) - max(here.top - box.bottom, 0),
            )
            if gap.dot(way) > 0:
                costs[index] = gap.dot(way) + 3 * abs(gap.cross(way))
        self.index = min(costs, key=costs.__getitem__, default=self.index)
