"""Text that the player types."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from engine.ui import clipboard
from engine.ui.sheet import Sheet

TEXT_SIZE, PADDING = 17, 12
LONGEST_LINE, LONGEST_TEXT = 4096, 1_000_000


@dataclass(frozen=True)
class FieldView:
    text: str
    cursor: int
    is_selected: bool
    hint: str

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        sheet.box(box, "#140e0c", "accent", radius=10)
        left, room = box.left + PADDING, box.width - 2 * PADDING
        first = max(self.cursor - 200, 0)
        while sheet.width_of(self.text[first : self.cursor], TEXT_SIZE) > room:
            first += 1
        last = min(len(self.text), first + 200)
        while sheet.width_of(self.text[first:last], TEXT_SIZE) > room:
            last -= 1
        shown = self.text[first:last]
        if self.is_selected and shown:
            width = sheet.width_of(shown, TEXT_SIZE)
            sheet.box(FRect(left - 2, box.top + 7, width + 4, box.height - 14), "edge", radius=4)
        sheet.text(
            shown or self.hint, TEXT_SIZE, "text" if shown else "dim", midleft=(left, box.centery)
        )
        caret = left + sheet.width_of(self.text[first : self.cursor], TEXT_SIZE)
        sheet.box(FRect(caret - 1, box.top + 9, 2, box.height - 18), "accent", radius=1)


class TextField:
    """A single line starts selected, so that typing replaces it."""

    def __init__(self, text: str = "", hint: str = "", *, has_lines: bool = False) -> None:
        self.text, self.cursor, self._hint, self.has_lines = text, len(text), hint, has_lines
        self._is_selected = not has_lines

    def view(self) -> FieldView:
        return FieldView(self.text, self.cursor, self._is_selected, self._hint)

    def set(self, text: str) -> None:
        self._replace(0, len(self.text), text)

    def insert(self, text: str) -> None:
        self._edit(self.cursor, self.cursor, text)

    def move_to(self, cursor: int) -> None:
        self.cursor, self._is_selected = cursor, False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self.insert(event.text)
        elif event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self._command(event.key)
        elif event.type == pygame.KEYDOWN:
            self._press(event.key)

    def _command(self, key: int) -> None:
        if key == pygame.K_a:
            self._is_selected = True
        elif key == pygame.K_c:
            clipboard.copy(self.text)
        elif key == pygame.K_v:
            self.insert(("\n" if self.has_lines else " ").join(clipboard.pasted().splitlines()))

    def _press(self, key: int) -> None:
        before, after = max(self.cursor - 1, 0), min(self.cursor + 1, len(self.text))
        moves = {
            pygame.K_LEFT: before,
            pygame.K_RIGHT: after,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if key in moves:
            self.move_to(moves[key])
        elif key == pygame.K_BACKSPACE:
            self._edit(before, self.cursor, "")
        elif key == pygame.K_DELETE:
            self._edit(self.cursor, after, "")

    def _edit(self, start: int, end: int, text: str) -> None:
        self._replace(*((0, len(self.text)) if self._is_selected else (start, end)), text)

    def _replace(self, start: int, end: int, text: str) -> None:
        room = (LONGEST_TEXT if self.has_lines else LONGEST_LINE) - len(self.text) + end - start
        text = text[: max(room, 0)]
        self.text = self.text[:start] + text + self.text[end:]
        self.move_to(start + len(text))
