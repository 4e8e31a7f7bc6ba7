"""Letters on screen, with which a gamepad types into a text field."""

from functools import partial

import pygame

from engine.core.translation import NC_, _
from engine.input.commands import InDialog, InText
from engine.ui.button_menu import GAP, HEAD, MARGIN, ButtonCard
from engine.ui.focus import Entry, Focus
from engine.ui.scene import Modal
from engine.ui.sheet import Button, button, press

LETTERS = ("1234567890-", "qwertyuiop/", "asdfghjkl'_", "zxcvbnm,.?!")
PITCH, SHOWN = 56, 30


class ScreenKeyboard(Modal):
    """Done hands what was typed to the modal behind it."""

    def __init__(self, behind: Modal) -> None:
        self._behind, self._text, self._is_upper = behind, "", False
        self._focus = Focus(self._entries(), index=len(LETTERS[0]))

    def _entries(self) -> list[Entry]:
        rows = [
            [Button(c, partial(self._type, c)) for c in (row.upper() if self._is_upper else row)]
            for row in LETTERS
        ]
        rows.append(
            [
                Button(_(NC_("key", "Shift")), self._shift),
                Button(_(NC_("key", "Space")), partial(self._type, " ")),
                Button(_("Erase"), self._erase),
                Button(_("Done"), self._finish),
            ]
        )
        return [
            Entry(each, (MARGIN + x * pitch, HEAD + y * PITCH, pitch - GAP, PITCH - GAP))
            for y, row in enumerate(rows)
            for pitch in [PITCH * len(LETTERS[0]) / len(row)]
            for x, each in enumerate(row)
        ]

    def _type(self, letter: str) -> None:
        self._text += letter

    def _erase(self) -> None:
        self._text = self._text[:-1]

    def _shift(self) -> None:
        self._is_upper = not self._is_upper
        self._focus.entries = self._entries()

    def _finish(self) -> None:
        self.close()
        self._behind.handle(pygame.Event(pygame.TEXTINPUT, text=self._text))

    def panel(self) -> ButtonCard:
        return ButtonCard(f"{self._text[-SHOWN:]}|", tuple(self._focus.entries), self._focus.index)

    def handle(self, event: pygame.Event) -> None:
        commands = [
            button(InDialog.CLOSE, self.close),
            button(InText.ERASE, lambda way: self._erase()),
            button(InText.TYPE, self._finish),
        ]
        press([*commands, *self._focus.commands()], event)
