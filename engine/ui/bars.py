"""Buttons along the edges of the window, and the prompt above the bottom ones."""

from dataclasses import dataclass

from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet

BAR_HEIGHT = BUTTON_HEIGHT + 12
TALLEST_PROMPT = 100
FULL_BAR = 820  # The width that the labels of a full bar need.


def second_row(window: FRect) -> float:
    """Return how much taller the bar is, where large text takes it a second row."""
    return BUTTON_HEIGHT + 6 if enlarged(FULL_BAR) > window.width else 0


@dataclass(frozen=True)
class Bar:
    groups: tuple[tuple[Button, ...], ...]

    def lay_out(self, sheet: Sheet) -> None:
        window, wanted = sheet.window, [sheet.row_width(group) + 20 for group in self.groups]
        rows = [slice(None)]
        if (extra := second_row(window)) and (cuts := range(1, len(wanted))):
            cut = min(cuts, key=lambda n: abs(sum(wanted[:n]) - sum(wanted[n:])))
            rows = [slice(cut), slice(cut, None)]
        width = min(max(sum(wanted[row]) for row in rows), window.width)
        box = FRect(0, 0, width - 8, BAR_HEIGHT + extra * (len(rows) - 1))
        box = sheet.card(box.move_to(midbottom=(window.centerx, window.bottom - 8)), edge=None)
        for number, row in enumerate(rows):
            squeeze = min(window.width / sum(wanted[row]), 1)
            left = box.centerx - squeeze * sum(wanted[row]) / 2 + 10
            for group, share in zip(self.groups[row], wanted[row], strict=True):
                sheet.row(group, left, box.top + 6 + number * extra, fit=squeeze * share - 20)
                left += squeeze * share


@dataclass(frozen=True)
class Corner:
    """Buttons at the top right."""

    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        width = sheet.row_width(self.buttons)
        sheet.open(box := FRect(sheet.window.right - EDGE - width, EDGE, width, BUTTON_HEIGHT))
        sheet.row(self.buttons, *box.topleft)


@dataclass(frozen=True)
class Prompt:
    text: str
    buttons: tuple[Button, ...] = ()
    is_warning: bool = False
    bottom: float = (
        BAR_HEIGHT + 13
    )  # How far above the window's foot it ends, with a bar of one row.
    left: float = 0  # It is centred in what lies to the right of this.

    def lay_out(self, sheet: Sheet) -> None:
        left, foot = roomier(self.left), self.bottom + second_row(sheet.window)
        buttons = min(sheet.row_width(self.buttons), 0.6 * (sheet.window.width - left))
        wrap, fit = sheet.window.width - left - buttons - 80, enlarged(TALLEST_PROMPT)
        width, height = sheet.measure(self.text, 17, wrap=wrap, fit=fit)
        box = FRect(0, 0, width + 38 + buttons + 6 * bool(buttons), max(BAR_HEIGHT, height + 16))
        box.midbottom = sheet.window.centerx + left / 2, sheet.window.bottom - foot
        sheet.card(box, *(("warning", "laser") if self.is_warning else ("card", "accent")))
        sheet.text(self.text, 17, wrap=wrap, fit=fit, midleft=(box.left + 19, box.centery))
        sheet.row(
            self.buttons, box.right - 6 - buttons, box.centery - BUTTON_HEIGHT / 2, fit=buttons
        )
