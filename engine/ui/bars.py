"""Buttons along the edges of the window, and the prompt above the bottom ones."""

from dataclasses import dataclass

from pygame import FRect

from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet

BAR_HEIGHT = BUTTON_HEIGHT + 12


@dataclass(frozen=True)
class Bar:
    groups: tuple[tuple[Button, ...], ...]

    def lay_out(self, sheet: Sheet) -> None:
        widths = [sheet.row_width(group) + 20 for group in self.groups]
        squeeze = min(sheet.window.width / sum(widths), 1)
        widths = [squeeze * width for width in widths]
        box = FRect(0, sheet.window.bottom - 8 - BAR_HEIGHT, sum(widths) - 8, BAR_HEIGHT)
        box = sheet.card(box.move_to(centerx=sheet.window.centerx), edge=None)
        for index, group in enumerate(self.groups):
            sheet.row(
                group, box.left + 6 + sum(widths[:index]), box.top + 6, fit=widths[index] - 20
            )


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
    bottom: float = BAR_HEIGHT + 13  # How far above the foot of the window it ends.
    left: float = 0  # It is centred in what lies to the right of this.

    def lay_out(self, sheet: Sheet) -> None:
        buttons = sheet.row_width(self.buttons)
        wrap = sheet.window.width - self.left - buttons - 80
        width, height = sheet.measure(self.text, 17, wrap=wrap)
        box = FRect(0, 0, width + 38 + buttons + 6 * bool(buttons), max(BAR_HEIGHT, height + 16))
        box.midbottom = sheet.window.centerx + self.left / 2, sheet.window.bottom - self.bottom
        sheet.card(box, *(("warning", "laser") if self.is_warning else ("card", "accent")))
        sheet.text(self.text, 17, wrap=wrap, midleft=(box.left + 19, box.centery))
        sheet.row(self.buttons, box.right - 6 - buttons, box.centery - BUTTON_HEIGHT / 2)
