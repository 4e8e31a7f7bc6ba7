"""The large bubble in which the host teaches."""

from dataclasses import dataclass

from pygame import FRect

from engine.match.puzzles import Outcome
from engine.table.panels import CARD_WIDTH
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet

INKS = {None: "#9a6a3c", "solved": "#13804a", "refuted": "#c2402c"}
WIDEST, PADDING, TAIL = 430, 16, 26
HOST_HALF_WIDTH, BELOW_SCORE = 82, 340


@dataclass(frozen=True)
class Speech:
    heading: str
    progress: str
    text: str
    aside: str  # What comes next.
    outcome: Outcome | None
    buttons: tuple[Button, ...]
    is_beside_host: bool  # With no host in view, the board leaves room only on its left.
    leaves_room_for_score: bool

    def lay_out(self, sheet: Sheet) -> None:
        beside = sheet.window.centerx + HOST_HALF_WIDTH + TAIL
        room = min(sheet.window.right - EDGE - beside, WIDEST)
        width, size = (room, 17) if self.is_beside_host else (CARD_WIDTH, 16)
        wrap, ink = width - 2 * PADDING, INKS[self.outcome]
        text_height = sheet.measure(self.text, size, wrap=wrap)[1] + 8
        aside_height = sheet.measure(self.aside, 15, bold=True, wrap=wrap)[1] + 8
        is_one_row = sheet.row_width(self.buttons) <= wrap
        rows = [self.buttons] if is_one_row and self.buttons else list(zip(self.buttons))
        words = 38 + text_height + aside_height * bool(self.aside)
        box = FRect(0, 0, width, words + (BUTTON_HEIGHT + 6) * len(rows) + 8)
        if self.is_beside_host:
            box.topleft = (beside, EDGE)
            sheet.open(box.union(box.move(-TAIL, 0)))
            sheet.dot((box.left - 22, box.top + 70), 3.5, "paper", None)
            sheet.dot((box.left - 10, box.top + 63), 6, "paper", None)
        else:
            box.topleft = (EDGE, BELOW_SCORE if self.leaves_room_for_score else EDGE)
            sheet.open(box)
        sheet.box(box, "paper", ink if self.outcome else None, radius=18)
        left, right = box.left + PADDING, box.right - PADDING
        fit = wrap - sheet.width_of(f" {self.progress}", 13)
        sheet.text(self.heading, 15, ink, bold=True, fit=fit, midleft=(left, box.top + 22))
        sheet.text(self.progress, 13, INKS[None], midright=(right, box.top + 22))
        sheet.text(self.text, size, "ink", wrap=wrap, topleft=(left, box.top + 38))
        below = (left, box.top + 38 + text_height)
        sheet.text(self.aside, 15, ink, bold=True, wrap=wrap, topleft=below)
        for index, row in enumerate(rows):
            sheet.row(row, right, box.top + words + index * (BUTTON_HEIGHT + 6), ends=True)
