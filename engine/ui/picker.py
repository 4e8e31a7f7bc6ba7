"""Choosing a row of a list, and what to do with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pygame

from engine.ui.keys import CONFIRM_KEYS
from engine.ui.listing import ListCard, Listing, Row
from engine.ui.sheet import Button


class Picker:
    """`buttons` gives what can be done with a row, the usual thing first."""

    def __init__(
        self,
        title: str,
        subtitle: str,
        count: int,
        row: Callable[[int], Row],
        buttons: Callable[[int], Sequence[Button]],
        focus: int = 0,
    ) -> None:
        self._title, self._subtitle, self._offer = title, subtitle, buttons
        self._listing = Listing(row, lambda: self._buttons()[0].action(), height=80, shown=6)
        self._listing.fill(count, focus)
        self._chosen, self.is_open = 0, True

    def _close(self) -> None:
        self.is_open = False

    def _buttons(self) -> list[Button]:
        focus = self._listing.focus
        return [*(() if focus is None else self._offer(focus)), Button("Close", self._close)]

    def panel(self) -> ListCard:
        marked = tuple(
            replace(button, is_primary=n == self._chosen, has_focus=n == self._chosen)
            for n, button in enumerate(self._buttons())
        )
        return ListCard(self._title, self._subtitle, self._listing.view(), "None yet", (), marked)

    def handle(self, event: pygame.Event) -> None:
        key, before = event.key if event.type == pygame.KEYDOWN else None, self._listing.focus
        steps = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_TAB: 1}
        if key == pygame.K_ESCAPE:
            self._close()
        elif key in CONFIRM_KEYS:
            self._buttons()[self._chosen].action()
        elif key in steps:
            self._chosen = (self._chosen + steps[key]) % len(self._buttons())
        else:
            self._listing.handle(event)
            if self._listing.focus != before:
                self._chosen = 0
