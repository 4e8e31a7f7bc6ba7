"""The large bubble in which the host teaches."""

from dataclasses import dataclass

from pygame import FRect

from engine.core.access import access, roomier
from engine.match.puzzles import Outcome
from engine.table.orbit import Margins
from engine.table.panels import CARD_WIDTH
from engine.ui.bars import second_row
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet

INKS = {None: "#9a6a3c", "solved": "#13804a", "refuted": "#c2402c"}
WIDEST, PADDING, TAIL = 430, 16, 26
HOST_HALF_WIDTH, BELOW_SCORE, ABOVE_BAR, TALLEST_ASIDE = 82, 340, 62, 130
COLUMN = 270  # Large text would hang over the board, so it has a column of its own at the right.
MARGINS = Margins(with_large_text=Margins(100, flat_left=EDGE, right=COLUMN + 2 * EDGE))
BESIDE_SCORE = Margins(with_large_text=Margins(210, right=COLUMN))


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
        top = BELOW_SCORE if self.leaves_room_for_score and not self.is_beside_host else EDGE
        is_in_column = access.text_size > 1
        if is_in_column:
            width, size, top = roomier(COLUMN), 16, EDGE
        wrap, ink = width - 2 * PADDING, INKS[self.outcome]
        aside_height = sheet.measure(self.aside, 15, bold=True, wrap=wrap, fit=TALLEST_ASIDE)[1] + 8
        is_one_row = sheet.row_width(self.buttons) <= wrap
        rows = [self.buttons] if is_one_row and self.buttons else list(zip(self.buttons))
        head, buttons = roomier(38), (BUTTON_HEIGHT + 6) * len(rows) + 8
        rest = head + 8 + aside_height * bool(self.aside)
        foot = sheet.window.bottom - ABOVE_BAR - second_row(sheet.window)
        tallest = foot - top - rest - buttons
        text_height = sheet.measure(self.text, size, wrap=wrap, fit=tallest)[1]
        words = rest + text_height
        box = FRect(EDGE, top, width, words + buttons)
        if is_in_column:
            sheet.open(box := box.move_to(right=sheet.window.right - EDGE))
        elif self.is_beside_host:
            box.left = beside
            sheet.open(box.union(box.move(-TAIL, 0)))
            sheet.dot((box.left - 22, box.top + 70), 3.5, "paper", None)
            sheet.dot((box.left - 10, box.top + 63), 6, "paper", None)
        else:
            sheet.open(box)
        sheet.box(box, "paper", ink if self.outcome else None, radius=18)
        left, right = box.left + PADDING, box.right - PADDING
        fit = wrap - sheet.width_of(f" {self.progress}", 13)
        sheet.text(self.heading, 15, ink, bold=True, fit=fit, midleft=(left, box.top + 22))
        sheet.text(self.progress, 13, INKS[None], midright=(right, box.top + 22))
        sheet.text(self.text, size, "ink", wrap=wrap, fit=tallest, topleft=(left, box.top + head))
        below = (left, box.top + head + text_height + 8)
        sheet.text(self.aside, 15, ink, bold=True, wrap=wrap, fit=TALLEST_ASIDE, topleft=below)
        for index, row in enumerate(rows):
            sheet.row(
                row, right, box.top + words + index * (BUTTON_HEIGHT + 6), ends=True, fit=wrap
            )
