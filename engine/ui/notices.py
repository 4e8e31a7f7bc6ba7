"""Trouble that the player should know of, such as a full disk. Play goes on beside it."""

from dataclasses import dataclass

from pygame import FRect

from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet

WIDTH = 300


@dataclass(frozen=True)
class Notice:
    text: str
    button: Button

    def lay_out(self, sheet: Sheet) -> None:
        height = sheet.measure(self.text, 15, wrap=WIDTH - 28)[1] + BUTTON_HEIGHT + 32
        sheet.open(card := FRect(sheet.window.right - WIDTH - 12, 56, WIDTH, height))
        sheet.box(card, "warning", "laser")
        sheet.text(self.text, 15, wrap=WIDTH - 28, topleft=(card.left + 14, card.top + 12))
        left = card.right - sheet.row_width([self.button]) - 12
        sheet.row([self.button], left, card.bottom - BUTTON_HEIGHT - 12)


@dataclass(frozen=True)
class Muted:
    def lay_out(self, sheet: Sheet) -> None:
        sheet.open(box := FRect(sheet.window.right - 108, sheet.window.bottom - 96, 96, 28))
        sheet.takes_clicks = False
        sheet.box(box, "card")
        sheet.text("Muted (M)", 14, "dim", center=box.center)


class Notices:
    def __init__(self) -> None:
        self.unread: list[str] = []
        self._shown = ""

    def add(self, text: str) -> None:
        if text == self._shown:
            self._shown = ""  # It is news again.
        if text not in self.unread:
            self.unread.append(text)

    def dismiss(self) -> None:
        del self.unread[:1]

    def forget_shown(self) -> None:
        """What was said of one game must not hang over the next."""
        self.unread = [text for text in self.unread if text != self._shown]

    def panels(self) -> list[Notice]:
        self._shown = "".join(self.unread[:1])
        return [Notice(text, Button("OK (Esc)", self.dismiss)) for text in self.unread[:1]]
