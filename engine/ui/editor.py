"""A dialog in which the player types: a comment of many lines, or a command of one."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

import pygame
from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.core.translation import _
from engine.input.bindings import player
from engine.input.commands import InDialog, InText
from engine.render.writing import wrapped
from engine.ui.field_view import LINE, PADDING, TEXT_SIZE, FieldView, column_at
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, button, press, scale_for
from engine.ui.text_field import TextField

WIDTH, MARGIN = 560, 28


def _box(rows: int) -> FRect:
    """Return the text's box, from the middle of the window."""
    return FRect(0, 0, enlarged(WIDTH), rows * roomier(LINE) + 2 * PADDING).move_to(center=(0, 10))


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
        card = FRect(box.left - MARGIN, box.top - 100, box.width + 2 * MARGIN, box.height + 174)
        sheet.card(card, "dialog", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=(box.left, card.top + 22))
        sheet.text(self.note, 15, "dim", midleft=(box.left, box.top - 22))
        sheet.box(box, "#140e0c", "accent", radius=10)
        for row, (start, end) in enumerate(self.lines):
            line = FRect(
                box.left, box.top + PADDING + row * roomier(LINE), box.width, roomier(LINE)
            )
            line = line.inflate(-2 * PADDING, 0)
            self.view.draw_line(sheet, line, start, end, has_cursor=row == self.cursor_row)
        sheet.row(self.buttons, box.right, card.bottom - BUTTON_HEIGHT - 22, ends=True)


class Editor(Modal):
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
        self._original, self._first = field.text, 0

    @property
    def _rows(self) -> int:
        """A single line gets a single row, and a few more only if it is too long for that."""
        return 10 if self._field.has_lines else min(len(self._lines()[0]), 3)

    @property
    def has_unsaved_text(self) -> bool:
        return self._field.has_lines and self._field.text != self._original

    def escape(self) -> None:
        (self._finish if self._field.has_lines else self.close)()

    def _lines(self) -> tuple[list[str], list[int], int]:
        """Return the lines, where each starts, and which holds the cursor."""
        view = self._field.view()
        size, width = enlarged(TEXT_SIZE), enlarged(WIDTH) - 2 * PADDING
        lines = wrapped(view.text, size, width, scale_for(self._size()))
        starts = list(accumulate(map(len, lines[:-1]), initial=0))
        return lines, starts, bisect(starts, view.cursor) - 1

    def panel(self) -> _EditorPanel:
        lines, starts, row = self._lines()
        first = self._first = min(
            max(self._first, row - self._rows + 1), row, max(len(lines) - self._rows, 0)
        )
        shown = range(first, min(first + self._rows, len(lines)))
        spans = tuple((starts[n], starts[n] + len(lines[n])) for n in shown)
        note = InText.TYPE.label() if player.uses_gamepad else self._note
        buttons = Button(_("Done"), self._finish, is_primary=True), Button(_("Cancel"), self.close)
        view = self._field.view()
        return _EditorPanel(self._title, note, self._rows, view, spans, row - first, buttons)

    def _finish(self) -> None:
        self.close()
        self._keep(self._field.text)

    def _place(self, row: int, column: int) -> int:
        """Return the place in the text that is nearest to a row and column."""
        lines, starts = self._lines()[:2]
        row = min(max(row, 0), len(lines) - 1)
        return starts[row] + min(column, len(lines[row]) - (row < len(lines) - 1))

    def _place_at(self, at: pygame.Vector2) -> int:
        x, y = at - _box(self._rows).move(PADDING, PADDING).topleft
        lines = self._lines()[0]
        row = min(max(self._first + int(y // roomier(LINE)), 0), len(lines) - 1)
        return self._place(row, column_at(Sheet(self._size()), lines[row], x))

    def handle(self, event: pygame.Event) -> None:
        starts, row = self._lines()[1:]
        column = self._field.cursor - starts[row]

        def move_to(row: int, column: int) -> None:
            is_shifted = bool(event.mod & pygame.KMOD_SHIFT)
            self._field.move_to(self._place(row, column), selects=is_shifted)

        commands = [
            button(InText.ENTER, lambda: self._field.insert("\n"), self._field.has_lines),
            button(InText.ENTER, self._finish),
            button(InText.FINISH, self._finish),
            button(InDialog.CLOSE, self.escape),
            button(InDialog.ROW, lambda way: move_to(row + way, column)),
            button(InDialog.PAGE, lambda way: move_to(row + way * self._rows, column)),
            button(InDialog.ENDS, lambda way: move_to(row, max(way, 0) * WIDTH)),
        ]
        if press(commands, event):
            return
        if event.type == pygame.MOUSEWHEEL:
            self._field.move_to(self._place(row - event.y, column))
        elif self._field.wants_mouse(event, _box(self._rows)):
            self._field.point_at(self._place_at(event.at), event)
        else:
            self._field.handle(event)
