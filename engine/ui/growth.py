"""How single lines of text grow to the player's text size, each as far as it has room.

A panel is laid out for the usual size. Its lines then grow together, a step at a time, and each
stops before it would leave its panel or the box that it stands in, or touch anything else. So no
text size can cut a line short, or run it into another.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from pygame import FRect

STEP = 0.05
GAP = 5  # Kept free to the left and right of a line.
_LEADING = 0.2, 0.05  # The shares of a line's height that are blank, above and below its letters.


class Line(NamedTuple):
    size: tuple[float, float]
    anchor: dict[str, tuple[float, float]]

    def box(self, growth: float) -> FRect:
        """Return the room that its letters take when they are that many times as large."""
        width, height = (growth * side for side in self.size)
        box = FRect(0, 0, width, height).move_to(**self.anchor).inflate(2 * GAP, 0)
        return FRect(
            box.left, box.top + _LEADING[0] * height, box.width, (1 - sum(_LEADING)) * height
        )


def growths(lines: Sequence[Line], shapes: Sequence[FRect], most: float) -> list[float]:
    """Return by how much each line can grow. `shapes` are the panel, and then all that is on it."""
    found, boxes = [1.0] * len(lines), [line.box(1) for line in lines]
    growing = {}
    for index, box in enumerate(boxes):
        holders = [shape for shape in shapes if shape.collidepoint(box.center)]
        around = [shape.union(box) for shape in holders[:1] + holders[-1:]]
        letters = box.inflate(-2 * GAP, 0)
        growing[index] = around, [shape for shape in shapes if not shape.colliderect(letters)]
    for growth in np.linspace(1, most, round((most - 1) / STEP) + 1)[1:].tolist():
        for index, (around, beside) in list(growing.items()):
            box, others = lines[index].box(growth), boxes[:index] + boxes[index + 1 :]
            if all(each.contains(box) for each in around) and box.collidelist(beside + others) < 0:
                found[index], boxes[index] = growth, box
            else:
                del growing[index]
    return found
