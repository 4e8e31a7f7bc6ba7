"""A list of all that can be done just now, for a gamepad, which has too few buttons for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from engine.core.access import enlarged
from engine.input.commands import Anywhere, InDialog, InReview
from engine.ui.focus import Entry, Focus
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, button, focused, press

MARGIN, HEAD, GAP = 24, 66, 6
ROWS, COLUMN, WIDEST = 12, 270, 880


@dataclass(frozen=True)
class ButtonCard:
    """A title over buttons that know their places."""

    title: str
    entries: tuple[Entry, ...]
    focus: int

    def lay_out(self, sheet: Sheet) -> None:
        boxes = [FRect(entry.box) for entry in self.entries]
        size = pygame.Vector2(boxes[0].unionall(boxes).bottomright) + (MARGIN, MARGIN)
        card = sheet.card(FRect((0, 0), size).move_to(center=sheet.window.center), "dialog")
        corner, room = card.move(MARGIN, 18).topleft, card.width - 2 * MARGIN
        sheet.text(self.title, 26, "accent", bold=True, fit=room, topleft=corner)
        marked = focused([entry.button for entry in self.entries], self.focus)
        for each, box in zip(marked, boxes, strict=True):
            sheet.button(each, box.move(card.topleft))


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


class CommandMenu(Modal):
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
            listed = Button(offer.whole_label or label, partial(self._take, offer))
            entries.append(Entry(listed, (*corner, width - GAP, BUTTON_HEIGHT)))
        self._focus = Focus(entries)
        self._focus.index = next((n for n, each in enumerate(offers) if each.is_primary), 0)

    def _take(self, offer: Button) -> None:
        self.close()
        offer.action()

    def panel(self) -> ButtonCard:
        return ButtonCard(Anywhere.COMMANDS.label(), tuple(self._focus.entries), self._focus.index)

    def handle(self, event: pygame.Event) -> None:
        ways_out = button(InDialog.CLOSE, self.close), button(Anywhere.COMMANDS, self.close)
        press([*ways_out, *self._focus.commands()], event)
