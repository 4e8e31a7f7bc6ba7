"""The panel of tools and commands beside the board."""

from dataclasses import dataclass

from pygame import FRect

from engine.render.writing import wrapped
from engine.table.modes.review import layout
from engine.table.modes.review.panels import PADDING, ROW, TEXT_WIDTH, WORDS_LINE, WORDS_SIZE
from engine.ui.sheet import EDGE, Button, Sheet

TITLE, GAP, DOT = 32, 10, 22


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

    def height(self, scale: float) -> float:
        lines = sum(len(_lines(words, scale)) for words, _rows in self.groups)
        rows = sum(ROW * len(rows) + GAP + 4 * bool(words) for words, rows in self.groups)
        return 8 + TITLE + WORDS_LINE * lines + rows

    def lay_out(self, sheet: Sheet) -> None:
        box = layout.analysis_box(sheet.window, self.height(sheet.scale))
        sheet.card(box := box.move_to(top=EDGE) if self.is_at_top else box)
        left, top = box.left + PADDING, box.top + 10 + TITLE
        sheet.text(self.title, 18, "accent", bold=True, fit=TEXT_WIDTH, midleft=(left, top - 20))
        for words, rows in self.groups:
            for line in _lines(words, sheet.scale):
                sheet.text(line.rstrip(), WORDS_SIZE, "dim", topleft=(left, top))
                top += WORDS_LINE
            top += 4 * bool(words)
            for row in rows:
                gap, indent = (12, DOT) if row.dots else (4, 0)
                width = (TEXT_WIDTH + gap) / len(row.buttons)
                for index, button in enumerate(row.buttons):
                    x = left + index * width
                    sheet.button(button, FRect(x + indent, top, width - indent - gap, 28))
                    if row.dots:
                        sheet.dot((x + 10, top + 14), 9, row.dots[index], "dim")
                top += ROW
            top += GAP


def _lines(words: str, scale: float) -> list[str]:
    return wrapped(words, WORDS_SIZE, TEXT_WIDTH, scale) if words else []
