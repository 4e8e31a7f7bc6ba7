"""A dialog in which the player types: a comment of many lines, or a command of one."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

import pygame
from pygame import FRect

from engine.ui.field_view import LINE, PADDING, TEXT_SIZE, FieldView, column_at
from engine.ui.keys import COMMAND_MODS, ENTER_KEYS
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, scale_for
from engine.ui.text_field import TextField
from engine.ui.wrapping import wrapped

WIDTH, MARGIN = 560, 28


def _box(rows: int) -> FRect:
    """Of the text, from the middle of the window."""
    return FRect(0, 0, WIDTH, rows * LINE + 2 * PADDING).move_to(center=(0, 10))


@dataclass(frozen=True)
class _EditorPanel:
    title: str
    note: str
    rows: int
    view: FieldView
    lines: tuple[tuple[int, int], ...]  # Where each that shows starts and ends.
    cursor_row: int  # Among those.
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        box = _box(self.rows).move(sheet.window.center)
        card = FRect(box.left - MARGIN, box.top - 100, WIDTH + 2 * MARGIN, box.height + 174)
        sheet.open(card)
        sheet.box(card, "dialog", "edge", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=(box.left, card.top + 22))
        sheet.text(self.note, 15, "dim", midleft=(box.left, box.top - 22))
        sheet.box(box, "#140e0c", "accent", radius=10)
        for row, (start, end) in enumerate(self.lines):
            line = FRect(box.left, box.top + PADDING + row * LINE, WIDTH, LINE)
            line = line.inflate(-2 * PADDING, 0)
            self.view.draw_line(sheet, line, start, end, has_cursor=row == self.cursor_row)
        left = box.right - sheet.row_width(self.buttons)
        sheet.row(self.buttons, left, card.bottom - BUTTON_HEIGHT - 22)


class Editor:
    """Many lines are too much to lose to a slip, so Esc keeps them as Done does."""

    def __init__(
        self,
        size: Callable[[], tuple[int, int]],
        title: str,
        note: str,
        field: TextField,
        keep: Callable[[str], None],
    ) -> None:
        self._size, self._title, self._note = size, title, note
        self._field, self._keep = field, keep
        self._rows, self._first = 10 if field.has_lines else 3, 0
        self.is_open = True

    def _lines(self) -> tuple[list[str], list[int], int]:
        """The lines, where each starts, and which holds the cursor."""
        view = self._field.view()
        lines = wrapped(view.text, TEXT_SIZE, WIDTH - 2 * PADDING, scale_for(self._size()))
        starts = list(accumulate(map(len, lines[:-1]), initial=0))
        return lines, starts, bisect(starts, view.cursor) - 1

    def panel(self) -> _EditorPanel:
        lines, starts, row = self._lines()
        first = self._first = min(max(self._first, row - self._rows + 1), row)
        shown = range(first, min(first + self._rows, len(lines)))
        return _EditorPanel(
            self._title,
            self._note,
            self._rows,
            self._field.view(),
            tuple((starts[n], starts[n] + len(lines[n])) for n in shown),
            row - first,
            (Button("Done", self._finish, is_primary=True), Button("Cancel", self._close)),
        )

    def _close(self) -> None:
        self.is_open = False

    def _finish(self) -> None:
        self._close()
        self._keep(self._field.text)

    def _place(self, row: int, column: int) -> int:
        """Return the place in the text that is nearest to a row and column."""
        lines, starts, _ = self._lines()
        row = min(max(row, 0), len(lines) - 1)
        return starts[row] + min(column, len(lines[row]) - (row < len(lines) - 1))

    def _place_at(self, at: pygame.Vector2) -> int:
        x, y = at - _box(self._rows).move(PADDING, PADDING).topleft
        lines = self._lines()[0]
        row = min(max(self._first + int(y // LINE), 0), len(lines) - 1)
        return self._place(row, column_at(Sheet(self._size()), lines[row], x))

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        _, starts, row = self._lines()
        column = self._field.cursor - starts[row]
        moves = {
            pygame.K_UP: (row - 1, column),
            pygame.K_DOWN: (row + 1, column),
            pygame.K_PAGEUP: (row - self._rows, column),
            pygame.K_PAGEDOWN: (row + self._rows, column),
            pygame.K_HOME: (row, 0),
            pygame.K_END: (row, WIDTH),
        }
        if key in ENTER_KEYS and self._field.has_lines and not event.mod & COMMAND_MODS:
            self._field.insert("\n")
        elif key in ENTER_KEYS or (key == pygame.K_ESCAPE and self._field.has_lines):
            self._finish()
        elif key == pygame.K_ESCAPE:
            self._close()
        elif key in moves and not event.mod & COMMAND_MODS:
            is_shifted = bool(event.mod & pygame.KMOD_SHIFT)
            self._field.move_to(self._place(*moves[key]), selects=is_shifted)
        elif event.type == pygame.MOUSEWHEEL:
            self._field.move_to(self._place(row - event.y, column))
        elif self._field.wants_mouse(event, _box(self._rows)):
            self._field.point_at(self._place_at(event.at), event)
        else:
            self._field.handle(event)
