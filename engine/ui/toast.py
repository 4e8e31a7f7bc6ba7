"""Good news, such as a file saved. Unlike a notice it goes by itself."""

from dataclasses import dataclass

from pygame import FRect

from engine.ui.sheet import EDGE, UNDER_CORNER, Sheet

SECONDS, HEIGHT = 4.0, 38


@dataclass(frozen=True)
class Toast:
    text: str

    def lay_out(self, sheet: Sheet) -> None:
        text = sheet.fitted(self.text, 16, 380, bold=True)
        box = FRect(0, UNDER_CORNER, sheet.width_of(text, 16, bold=True) + 40, HEIGHT)
        box = sheet.card(box.move_to(right=sheet.window.right - EDGE), "paper", None, radius=19)
        sheet.takes_clicks = False
        sheet.text(text, 16, "ink", bold=True, center=box.center)
