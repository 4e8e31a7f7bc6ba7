"""A menu whose buttons are spread over a card, with the arrows to move among them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from engine.input.commands import InDialog
from engine.ui.focus import Entry, Focus
from engine.ui.scene import Modal
from engine.ui.sheet import Button, Sheet, button, focused, press

MARGIN, HEAD, GAP = 24, 66, 6


@dataclass(frozen=True)
class ButtonCard:
    """A title over buttons that know their places. Any `text` has the room between them."""

    title: str
    entries: tuple[Entry, ...]
    focus: int
    text: str = ""

    def lay_out(self, sheet: Sheet) -> None:
        boxes = [FRect(entry.box) for entry in self.entries]
        size = pygame.Vector2(boxes[0].unionall(boxes).bottomright) + (MARGIN, MARGIN)
        card = sheet.card(FRect((0, 0), size).move_to(center=sheet.window.center), "dialog")
        corner, room = card.move(MARGIN, 18).topleft, card.width - 2 * MARGIN
        sheet.text(self.title, 26, "accent", bold=True, fit=room, topleft=corner)
        if self.text:
            middle = card.move(MARGIN, (HEAD + boxes[0].top - GAP) / 2).topleft
            sheet.text(self.text, wrap=room, fit=boxes[0].top - HEAD - GAP, midleft=middle)
        marked = focused([entry.button for entry in self.entries], self.focus)
        for each, box in zip(marked, boxes, strict=True):
            sheet.button(each, box.move(card.topleft))


class ButtonMenu(Modal):
    """Its buttons close it, and so does Escape."""

    def __init__(self, title: str, entries: Sequence[Entry], text: str = "") -> None:
        self._title, self._text = title, text
        closing = (replace(each, action=partial(self._take, each)) for each, _box in entries)
        self._focus = Focus([Entry(b, e.box) for b, e in zip(closing, entries, strict=True)])

    def _take(self, offer: Button) -> None:
        self.close()
        offer.action()

    def panel(self) -> ButtonCard:
        return ButtonCard(self._title, tuple(self._focus.entries), self._focus.index, self._text)

    def handle(self, event: pygame.Event) -> None:
        press([button(InDialog.CLOSE, self.close), *self._focus.commands()], event)
