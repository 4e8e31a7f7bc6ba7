"""News that play goes on beside. A notice of trouble is dismissed, and a toast goes by itself."""

from dataclasses import dataclass

from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.core.translation import _
from engine.input.commands import Anywhere
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, UNDER_CORNER, Button, Sheet, button

TOAST_SECONDS, TOAST_HEIGHT = 4.0, 38
WIDTH, TALLEST, TOP = 300, 440, UNDER_CORNER + TOAST_HEIGHT + 6


@dataclass(frozen=True)
class Notice:
    text: str
    button: Button

    def lay_out(self, sheet: Sheet) -> None:
        width = roomier(WIDTH)
        height = sheet.measure(self.text, 15, wrap=width - 28, fit=TALLEST)[1] + BUTTON_HEIGHT + 32
        card = FRect(sheet.window.right - width - EDGE, TOP, width, height)
        sheet.card(card, "warning", "laser", radius=12)
        sheet.text(self.text, 15, wrap=width - 28, fit=TALLEST, topleft=card.move(14, 12).topleft)
        sheet.row([self.button], card.right - 12, card.bottom - BUTTON_HEIGHT - 12, ends=True)


@dataclass(frozen=True)
class Toast:
    text: str

    def lay_out(self, sheet: Sheet) -> None:
        text = sheet.fitted(self.text, 16, 380, bold=True)
        box = FRect(0, UNDER_CORNER, sheet.measure(text, bold=True)[0] + 40, TOAST_HEIGHT)
        box = sheet.card(box.move_to(right=sheet.window.right - EDGE), "paper", None, radius=19)
        sheet.takes_clicks = False
        sheet.text(text, 16, "ink", bold=True, center=box.center)


@dataclass(frozen=True)
class Muted:
    def lay_out(self, sheet: Sheet) -> None:
        corner = sheet.window.right - EDGE, UNDER_CORNER
        sheet.open(box := FRect(0, 0, enlarged(96), 28).move_to(topright=corner))
        sheet.takes_clicks = False
        sheet.box(box, "card")
        sheet.text(_("Muted ({key})").format(key=Anywhere.MUTE.cap), 14, "dim", center=box.center)


class Notices:
    def __init__(self) -> None:
        self.unread: list[str] = []
        self._passing: dict[str, bool] = {}  # Whether each has had its frame.

    def add(self, text: str) -> None:
        if text not in self.unread:
            self.unread.append(text)

    def add_passing(self, text: str) -> None:
        """Add a notice about one record, which must not hang over the next."""
        self.add(text)
        self._passing[text] = False

    def remove(self, text: str) -> None:
        self.unread = [other for other in self.unread if other != text]

    def dismiss(self) -> None:
        del self.unread[:1]

    def change_scene(self) -> None:
        self.unread = [text for text in self.unread if not self._passing.get(text)]
        self._passing = {text: False for text in self._passing if text in self.unread}

    def panels(self) -> list[Notice]:
        self._passing = dict.fromkeys(self._passing, True)
        return [Notice(text, button(Anywhere.DISMISS, self.dismiss)) for text in self.unread[:1]]
