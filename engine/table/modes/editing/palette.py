"""The panel of tools and commands beside the board."""

from dataclasses import dataclass

from pygame import FRect

from engine.table.modes.review import layout
from engine.table.modes.review.panels import ROW, WORDS_SIZE
from engine.ui.sheet import EDGE, Button, Sheet

TITLE, GAP, DOT, TALLEST_WORDS = 32, 10, 22, 80


@dataclass(frozen=True)
class Row:
    buttons: tuple[Button, ...]
    dots: tuple[str, ...] = ()  # The colour that stands before each button.


@dataclass(frozen=True)
class Palette:
    """Each group is some rows of buttons, with any words that go above them."""

    title: str
    groups: tuple[tuple[str, tuple[Row, ...]], ...]
    is_at_top: bool = False

    def height(self, sheet: Sheet) -> float:
        groups = (_height(sheet, words) + ROW * len(rows) + GAP for words, rows in self.groups)
        return 8 + TITLE + sum(groups)

    def lay_out(self, sheet: Sheet) -> None:
        box = layout.analysis_box(sheet.window, self.height(sheet))
        sheet.card(box := box.move_to(top=EDGE) if self.is_at_top else box)
        left, top = box.left + layout.PADDING, box.top + 10 + TITLE
        room = layout.text_width()
        sheet.text(self.title, 18, "accent", bold=True, fit=room, midleft=(left, top - 20))
        for words, rows in self.groups:
            if words:
                sheet.text(
                    words, WORDS_SIZE, "dim", wrap=room, fit=TALLEST_WORDS, topleft=(left, top)
                )
            top += _height(sheet, words)
            for row in rows:
                gap, indent = (12, DOT) if row.dots else (4, 0)
                width = (room + gap) / len(row.buttons)
                for index, button in enumerate(row.buttons):
                    x = left + index * width
                    sheet.button(button, FRect(x + indent, top, width - indent - gap, 28))
                    if row.dots:
                        sheet.dot((x + 10, top + 14), 9, row.dots[index], "dim")
                top += ROW
            top += GAP


def _height(sheet: Sheet, words: str) -> float:
    wrap = layout.text_width()
    return sheet.measure(words, WORDS_SIZE, wrap=wrap, fit=TALLEST_WORDS)[1] + 4 if words else 0
