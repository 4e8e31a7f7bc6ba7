"""A track under a dialog's row, for picking quickly among many steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pygame import FRect

from engine.core.access import roomier
from engine.ui.sheet import Sheet

HEIGHT = 36
INSET = 12  # Room for the knob at either end.


@dataclass(frozen=True)
class Slider:
    steps: Sequence[float]
    stops: Sequence[float]  # The page keys go from one to the next.
    labels: Sequence[str]  # One for each stop.
    typed: Callable[[int], float | None] = field(compare=False)  # The step that a number means.
    gilded: Sequence[float] = ()  # Among the stops.
    own: float | None = None  # A step to point out.

    def next_stop(self, value: float, way: int) -> float:
        ahead = [stop for stop in self.stops if (stop - value) * way > 0]
        return min(ahead, key=lambda stop: abs(stop - value), default=value)

    def step_at(self, x: float, box: FRect) -> float:
        return min(self.steps, key=lambda step: abs(self._x(step, box) - x))

    def _x(self, step: float, box: FRect) -> float:
        share = (step - self.steps[0]) / (self.steps[-1] - self.steps[0])
        return box.left + INSET + share * (box.width - 2 * INSET)

    def lay_out(self, sheet: Sheet, box: FRect, value: float) -> None:
        y, left = box.top + 8, box.left + INSET
        sheet.box(FRect(left, y - 2, box.width - 2 * INSET, 4), "edge", radius=2)
        sheet.box(FRect(left, y - 2, self._x(value, box) - left, 4), "#f2a541", radius=2)
        for stop, label in zip(self.stops, self.labels, strict=True):
            x, is_gilded = self._x(stop, box), stop in self.gilded
            sheet.dot((x, y), 3.5, "#f2a541" if stop <= value else "dim", None)
            if is_gilded:
                sheet.box(
                    FRect(0, 0, roomier(32), roomier(15)).move_to(center=(x, y + 17.5)),
                    "accent",
                    radius=7,
                )
            ink = "ink" if is_gilded else "dim"
            sheet.text(label, 12, ink, bold=is_gilded, center=(x, y + 17))
        sheet.dot((self._x(value, box), y), 8, "accent", "paper")
        if self.own is not None:
            sheet.dot((self._x(self.own, box), y), 5, "#3fb878", "paper")
