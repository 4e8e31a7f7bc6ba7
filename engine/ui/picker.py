"""Choosing a row of a list, and what to do with it."""

from collections.abc import Callable, Sequence

import pygame

from engine.core.translation import _
from engine.input.commands import InDialog
from engine.ui.listing import ListCard, Listing, Row
from engine.ui.scene import Modal
from engine.ui.sheet import Button, button, focused, press


class Picker(Modal):
    """`buttons` gives what can be done with a row, the usual thing first."""

    def __init__(
        self,
        title: str,
        subtitle: str,
        count: int,
        row: Callable[[int], Row],
        buttons: Callable[[int], Sequence[Button]],
        focus: int = 0,
        height: int = 80,
    ) -> None:
        self._title, self._subtitle, self._offer = title, subtitle, buttons
        self._listing = Listing(row, lambda: self._buttons()[0].action(), height, 480 // height)
        self._listing.fill(count, focus)
        self._chosen = 0

    def _buttons(self) -> list[Button]:
        focus = self._listing.focus
        return [*(() if focus is None else self._offer(focus)), Button(_("Close"), self.close)]

    def panel(self) -> ListCard:
        view, marked = self._listing.view(), focused(self._buttons(), self._chosen)
        return ListCard(self._title, self._subtitle, view, _("None yet"), (), marked)

    def _choose(self, steps: int) -> None:
        self._chosen = (self._chosen + steps) % len(self._buttons())

    def handle(self, event: pygame.Event) -> None:
        before = self._listing.focus
        commands = [
            button(InDialog.CLOSE, self.close),
            button(InDialog.CONFIRM, lambda: self._buttons()[self._chosen].action()),
            button(InDialog.ACROSS, self._choose),
        ]
        if not press(commands, event):
            self._listing.handle(event)
        if self._listing.focus != before:
            self._chosen = 0
