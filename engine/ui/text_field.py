"""Text that the player types, with its cursor, selection and undo. field_view.py draws it."""

import re
from dataclasses import dataclass

import pygame

from engine.input.commands import InText
from engine.input.keys import is_shortcut
from engine.ui import clipboard
from engine.ui.field_view import FieldView
from engine.ui.sheet import button, press

LONGEST_LINE, LONGEST_TEXT = 4096, 1_000_000
_WORD = re.compile(r"\W*\w*")


@dataclass(frozen=True)
class _Edit:
    start: int
    old: str
    new: str


class TextField:
    """A single line starts selected, so that typing replaces it."""

    def __init__(self, text: str = "", hint: str = "", *, has_lines: bool = False) -> None:
        self.text, self.cursor, self._hint, self.has_lines = text, len(text), hint, has_lines
        self._anchor = self.cursor if has_lines else 0  # The other end of the selection.
        self._composition = ""  # What an input method has not yet handed over.
        self._done: list[_Edit] = []
        self._undone: list[_Edit] = []
        self._is_in_word = self._is_dragging = False
        self.first = 0  # A single line that is too long is shown from here, or later.

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._anchor, self.cursor), max(self._anchor, self.cursor)

    def view(self) -> FieldView:
        at, end = self.cursor, self.cursor + len(self._composition)
        text = self.text[:at] + self._composition + self.text[at:]
        return FieldView(text, end, self._selection, (at, end), self.first, self._hint)

    def set(self, text: str) -> None:
        self._replace(0, len(self.text), text)

    def insert(self, text: str) -> None:
        self._replace(*self._selection, text)

    def move_to(self, cursor: int, *, selects: bool = False) -> None:
        self.cursor = min(max(cursor, 0), len(self.text))
        self._anchor = self._anchor if selects else self.cursor
        self._is_in_word, self.first = False, min(self.first, self.cursor)

    def wants_mouse(self, event: pygame.Event, box: pygame.FRect) -> bool:
        """Return whether the event is a press within `box`, or a part of the drag that follows."""
        if event.type == pygame.MOUSEMOTION:
            self._is_dragging &= bool(event.buttons[0])
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._is_dragging = event.button == pygame.BUTTON_LEFT and box.collidepoint(event.at)
        else:
            return False
        return self._is_dragging and not self._composition

    def point_at(self, place: int, event: pygame.Event) -> None:
        """Move the cursor for a click, and select for a drag, a double click or with Shift."""
        is_shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        self.move_to(place, selects=is_shifted or event.type == pygame.MOUSEMOTION)
        if event.dict.get("clicks") == 2:
            self.move_to(self._word_away(1))
            self._anchor, self._is_dragging = self._word_away(-1), False

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self._compose(event)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._composition = ""
        elif event.type == pygame.KEYDOWN:
            self._press(event)

    def _type(self, text: str) -> None:
        """Insert the text, as a part of the last edit while it goes on with the same word."""
        goes_on, count, self._composition = self._is_in_word, len(self._done), ""
        self.insert(text)
        if len(self._done) > count:
            if goes_on:
                last, before = self._done.pop(), self._done.pop()
                self._done.append(_Edit(before.start, before.old, before.new + last.new))
            self._is_in_word = not text.isspace()

    def _compose(self, event: pygame.Event) -> None:
        if event.text:
            self.insert("")
        # IBus and Fcitx send a long composition in pieces, each with its own start and length.
        is_piece = (event.start, event.length) == (len(self._composition), len(event.text))
        earlier = self._composition if is_piece and event.text else ""
        self._composition = earlier + event.text

    def _word_away(self, way: int) -> int:
        rest = self.text[self.cursor :] if way > 0 else self.text[: self.cursor][::-1]
        return self.cursor + way * next(_WORD.finditer(rest)).end()

    def _press(self, event: pygame.Event) -> None:
        selects, (start, end) = bool(event.mod & pygame.KMOD_SHIFT), self._selection

        def move(way: int, place: int) -> None:
            edge = start if way < 0 else end
            self.move_to(place if selects or start == end else edge, selects=selects)

        def erase(place: int) -> None:
            self.move_to(place if start == end else self.cursor, selects=True)
            self.insert("")

        keys = [
            button(InText.MOVE, lambda way: move(way, self.cursor + way)),
            button(InText.MOVE_WORD, lambda way: move(way, self._word_away(way))),
            button(InText.ENDS, lambda way: self.move_to(way * len(self.text), selects=selects)),
            button(InText.ERASE, lambda way: erase(self.cursor + way)),
            button(InText.ERASE_WORD, lambda way: erase(self._word_away(way))),
        ]
        shortcuts = [
            button(InText.SELECT_ALL, self._select_all),
            button(InText.COPY, lambda: clipboard.copy(self.text[start:end] or self.text)),
            button(InText.CUT, self._cut, start < end),
            button(InText.PASTE, self._paste),
            button(InText.UNDO, lambda: self._retrace(self._done, self._undone)),
            button(InText.REDO, lambda: self._retrace(self._undone, self._done)),
        ]
        press(keys + shortcuts if is_shortcut(event.mod) else keys, event)

    def _select_all(self) -> None:
        self.move_to(len(self.text))
        self._anchor = 0

    def _cut(self) -> None:
        if clipboard.copy(self.text[slice(*self._selection)]):
            self.insert("")

    def _paste(self) -> None:
        if lines := clipboard.pasted().splitlines():
            self.insert(("\n" if self.has_lines else " ").join(lines))

    def _retrace(self, edits: list[_Edit], reverted: list[_Edit]) -> None:
        if edits:
            reverted.append(self._revert(edits.pop()))

    def _replace(self, start: int, end: int, text: str) -> None:
        room = (LONGEST_TEXT if self.has_lines else LONGEST_LINE) - len(self.text) + end - start
        if (text := text[: max(room, 0)]) or start < end:
            self._done.append(self._revert(_Edit(start, text, self.text[start:end])))
            self._undone.clear()

    def _revert(self, edit: _Edit) -> _Edit:
        """Put an edit's old text back, and return the edit which that in turn has made."""
        self.text = self.text[: edit.start] + edit.old + self.text[edit.start + len(edit.new) :]
        self.move_to(edit.start + len(edit.old))
        return _Edit(edit.start, edit.new, edit.old)
