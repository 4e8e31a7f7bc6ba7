"""A line of text that the player types."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from engine.ui import clipboard
from engine.ui.sheet import Sheet

TEXT_SIZE, PADDING, MAX_LENGTH = 17, 12, 4096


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
    """Its first text is selected, so that typing replaces it."""

    def __init__(self, text: str = "", hint: str = "") -> None:
        self.text, self.cursor, self._is_selected, self._hint = text, len(text), True, hint
        pygame.key.start_text_input()

    def view(self) -> FieldView:
        return FieldView(self.text, self.cursor, self._is_selected, self._hint)

    def set(self, text: str) -> None:
        self._replace(0, len(self.text), text)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._edit(self.cursor, self.cursor, event.text)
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
            self._edit(self.cursor, self.cursor, " ".join(clipboard.pasted().splitlines()))

    def _press(self, key: int) -> None:
        before, after = max(self.cursor - 1, 0), min(self.cursor + 1, len(self.text))
        moves = {
            pygame.K_LEFT: before,
            pygame.K_RIGHT: after,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if key in moves:
            self.cursor, self._is_selected = moves[key], False
        elif key == pygame.K_BACKSPACE:
            self._edit(before, self.cursor, "")
        elif key == pygame.K_DELETE:
            self._edit(self.cursor, after, "")

    def _edit(self, start: int, end: int, text: str) -> None:
        self._replace(*((0, len(self.text)) if self._is_selected else (start, end)), text)

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = (self.text[:start] + text + self.text[end:])[:MAX_LENGTH]
        self.cursor, self._is_selected = min(start + len(text), len(self.text)), False
