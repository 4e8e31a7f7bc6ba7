"""The card at the end of a game. It takes the room of the bar and the prompt, and no more."""

from dataclasses import dataclass
from typing import NamedTuple

from pygame import FRect

from engine.core.access import enlarged
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet

WIDTH, PADDING, BOTTOM = 936, 10, 6
SMALL_TEXT = 15


class NextSteps(NamedTuple):
    note: str
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class EndingCard:
    result: str
    colors: tuple[str, ...]  # The winner's, or both sides' after a draw.
    turning_point: str
    next_steps: NextSteps
    ways_out: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        note, onward = self.next_steps
        details = "\n".join(filter(None, (self.turning_point, note)))
        width = min(enlarged(WIDTH), sheet.window.width - 2 * EDGE)
        buttons = min(sheet.row_width(self.ways_out), width / 2)
        wrap, fit = width - buttons - 42, enlarged(64)
        lower = max(sheet.measure(details, SMALL_TEXT, wrap=wrap, fit=fit)[1], BUTTON_HEIGHT + 6)
        box = FRect(0, 0, width, 2 * PADDING + BUTTON_HEIGHT + lower + 2)
        box.midbottom = sheet.window.centerx, sheet.window.bottom - BOTTOM
        sheet.card(box, edge="accent")

        left, right, middle = box.left + 20, box.right - PADDING, box.top + PADDING + 17
        for index, color in enumerate(self.colors):
            sheet.dot((left + 13 + 16 * index, middle), 13, color, "accent")
        start = left + 20 + 16 * len(self.colors)
        beside = min(sheet.row_width(onward), 0.6 * width)
        room = right - beside - start - 8
        fitting = int(26 * room / sheet.width_of(self.result, 26, bold=True)) - 1
        size = min(max(fitting, SMALL_TEXT), 26)
        sheet.text(self.result, size, "accent", bold=True, fit=room, midleft=(start, middle))
        sheet.row(onward, right, box.top + PADDING, ends=True, fit=beside)
        below = box.bottom - PADDING - lower / 2
        sheet.text(details, SMALL_TEXT, wrap=wrap, fit=fit, midleft=(left, below))
        sheet.row(
            self.ways_out, right, box.bottom - PADDING - BUTTON_HEIGHT, ends=True, fit=buttons
        )
