"""A dialog in which the player types: a comment of many lines, or a command of one."""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

import pygame
from pygame import FRect

from engine.ui.keys import COMMAND_MODS, ENTER_KEYS
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, scale_for
from engine.ui.text_field import PADDING, TEXT_SIZE, TextField
from engine.ui.wrapping import wrapped

WIDTH, LINE, MARGIN = 560, 25, 28


def _box(rows: int) -> FRect:
    """Of the text, from the middle of the window."""
    return FRect(0, 0, WIDTH, rows * LINE + 2 * PADDING).move_to(center=(0, 10))


@dataclass(frozen=True)
class _EditorPanel:
    title: str
    note: str
    rows: int
    lines: tuple[str, ...]
    caret: tuple[int, int]  # Its row and column among those.
    is_selected: bool
    buttons: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        box = _box(self.rows).move(sheet.window.center)
        card = FRect(box.left - MARGIN, box.top - 100, WIDTH + 2 * MARGIN, box.height + 174)
        sheet.open(card)
        sheet.box(card, "dialog", "edge", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=(box.left, card.top + 22))
        sheet.text(self.note, 15, "dim", midleft=(box.left, box.top - 22))
        sheet.box(box, "#140e0c", "accent", radius=10)
        left, top = box.left + PADDING, box.top + PADDING
        for row, line in enumerate(self.lines):
            if self.is_selected and line:
                width = sheet.width_of(line, TEXT_SIZE)
                sheet.box(FRect(left - 2, top + row * LINE, width + 4, LINE), "edge", radius=4)
            sheet.text(line, TEXT_SIZE, topleft=(left, top + row * LINE))
        row, column = self.caret
        x = min(left + sheet.width_of(self.lines[row][:column], TEXT_SIZE), box.right - 5)
        sheet.box(FRect(x - 1, top + row * LINE + 2, 2, LINE - 4), "accent", radius=1)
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
        scale = scale_for(self._size())
        lines = wrapped(self._field.text, TEXT_SIZE, WIDTH - 2 * PADDING, scale)
        starts = list(accumulate(map(len, lines[:-1]), initial=0))
        return lines, starts, bisect(starts, self._field.cursor) - 1

    def panel(self) -> _EditorPanel:
        (lines, starts, row), field = self._lines(), self._field
        first = self._first = min(max(self._first, row - self._rows + 1), row)
        return _EditorPanel(
            self._title,
            self._note,
            self._rows,
            tuple(line.rstrip("\n") for line in lines[first : first + self._rows]),
            (row - first, field.cursor - starts[row]),
            field.view().is_selected,
            (Button("Done", self._finish, is_primary=True), Button("Cancel", self._close)),
        )

    def _close(self) -> None:
        self.is_open = False

    def _finish(self) -> None:
        self._close()
        self._keep(self._field.text)

    def _move(self, row: int, column: int) -> None:
        lines, starts, _ = self._lines()
        row = min(max(row, 0), len(lines) - 1)
        self._field.move_to(starts[row] + min(column, len(lines[row]) - (row < len(lines) - 1)))

    def _point(self, at: pygame.Vector2) -> None:
        if not (box := _box(self._rows)).collidepoint(at):
            return
        lines, sheet = self._lines()[0], Sheet(self._size())
        row = min(self._first + max(int(at.y - box.top - PADDING), 0) // LINE, len(lines) - 1)
        edges = [sheet.width_of(lines[row][: n + 1], TEXT_SIZE) for n in range(len(lines[row]))]
        self._move(row, bisect(edges, at.x - box.left - PADDING + 4))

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
        elif key in moves:
            self._move(*moves[key])
        elif event.type == pygame.MOUSEWHEEL:
            self._move(row - event.y, column)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._point(event.at)
        else:
            self._field.handle(event)
