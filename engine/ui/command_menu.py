"""A list of all that can be done just now, for a gamepad, which has too few buttons for it."""

from collections.abc import Iterator, Sequence
from functools import partial

import pygame

from engine.core.access import enlarged
from engine.input.commands import Anywhere, InReview
from engine.ui.button_menu import GAP, HEAD, MARGIN, ButtonMenu
from engine.ui.focus import Entry
from engine.ui.sheet import BUTTON_HEIGHT, Button, button, press

ROWS, COLUMN, WIDEST = 12, 270, 880


def _without_keys(offer: Button) -> Iterator[Button]:
    """Yield the buttons that stand for a command which has none on screen."""
    command = offer.command
    choices = list(dict.fromkeys(command.defaults.values())) if command else []
    if command and (command.buttons or not command.meaning):
        return
    if len(choices) == 2 and command is not InReview.NUDGE:  # The d-pad steps already.
        yield Button(f"< {offer.label}", partial(offer.action, *choices[0]))
        yield Button(f"{offer.label} >", partial(offer.action, *choices[1]))
    elif len(choices) < 2:
        yield offer


class CommandMenu(ButtonMenu):
    def __init__(self, shown: Sequence[Button], hidden: Sequence[Button]) -> None:
        """List the buttons that are `shown`, and the `hidden` ones that a gamepad lacks."""
        others = [b for each in hidden if each.is_enabled for b in _without_keys(each)]
        labels = {each.label for each in shown}
        offers = [each for each in shown if each.is_enabled and each.label]
        offers += {each.label: each for each in others if each.label not in labels}.values()
        columns = -(-len(offers) // ROWS)
        rows, width = -(-len(offers) // columns), min(enlarged(COLUMN), WIDEST / columns)
        entries = []
        for index, offer in enumerate(offers):
            column, row = divmod(index, rows)
            corner = MARGIN + column * width, HEAD + row * (BUTTON_HEIGHT + GAP)
            is_sign = not any(map(str.isalnum, offer.label))
            label = offer.command.meaning if offer.command and is_sign else offer.label
            listed = Button(offer.whole_label or label, offer.action)
            entries.append(Entry(listed, (*corner, width - GAP, BUTTON_HEIGHT)))
        super().__init__(Anywhere.COMMANDS.label(), entries)
        self._focus.index = next((n for n, each in enumerate(offers) if each.is_primary), 0)

    def handle(self, event: pygame.Event) -> None:
        if not press([button(Anywhere.COMMANDS, self.close)], event):
            super().handle(event)
