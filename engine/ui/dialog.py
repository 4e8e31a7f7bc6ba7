"""Dialogs: a title, some text, rows of options and buttons, all in reach of the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import pygame
from pygame import FRect

from engine.core.options import Option, Values
from engine.ui import legend
from engine.ui.keys import CONFIRM_KEYS, FOCUS_KEYS
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet

TYPING_KEYS = {pygame.K_BACKSPACE: ""} | {
    getattr(pygame, f"K_{pad}{digit}"): digit for digit in "0123456789" for pad in ("", "KP")
}
MARGIN, OPTION_HEIGHT = 28, 44


@dataclass(frozen=True)
class _OptionRow:
    label: str
    caption: str
    has_focus: bool
    step: Callable[[int], None] = field(compare=False)

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        if self.has_focus:
            sheet.box(box.inflate(20, 0), "lit", "accent", radius=10)
        sheet.text(self.label, 17, "text" if self.has_focus else "dim", midleft=box.midleft)
        sheet.text(self.caption, 17, bold=True, center=(box.right - 120, box.centery))
        for label, steps, left in (("<", -1, box.right - 240), (">", 1, box.right - 38)):
            sheet.button(Button(label, partial(self.step, steps)), FRect(left, box.top + 5, 38, 34))


@dataclass(frozen=True)
class _DialogPanel:
    title: str
    text: str
    keys: legend.Legend
    rows: tuple[_OptionRow, ...]
    buttons: tuple[Button, ...]
    is_list: bool

    def lay_out(self, sheet: Sheet) -> None:
        width = 280 if self.is_list else legend.WIDTH if self.keys.entries else 440
        text_height = sheet.measure(self.text, wrap=width)[1] + 12 if self.text else 0
        body = text_height + self.keys.height() + OPTION_HEIGHT * len(self.rows)
        body += OPTION_HEIGHT * (len(self.buttons) - 1) - 14 if self.is_list else 0
        inside = FRect(0, 0, width, 46 + body + 16 + BUTTON_HEIGHT).move_to(
            center=sheet.window.center
        )
        sheet.open(card := inside.inflate(2 * MARGIN, 2 * MARGIN - 8))
        sheet.box(card, "dialog", "edge", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=inside.topleft)
        sheet.text(self.text, wrap=width, topleft=(inside.left, inside.top + 46))
        top = inside.top + 46 + text_height
        self.keys.lay_out(sheet, inside.left, top)
        for index, row in enumerate(self.rows):
            row.lay_out(
                sheet, FRect(inside.left, top + index * OPTION_HEIGHT, width, OPTION_HEIGHT)
            )
        if self.is_list:
            for index, button in enumerate(self.buttons):
                sheet.button(button, FRect(inside.left, top + index * OPTION_HEIGHT, width, 38))
        else:
            left = inside.right - sheet.row_width(self.buttons)
            sheet.row(self.buttons, left, inside.bottom - BUTTON_HEIGHT)


@dataclass
class Dialog:
    """Its buttons close it, and so does Escape. Enter on an option takes the first button."""

    title: str
    buttons: Sequence[Button]
    text: str = ""
    keys: legend.Keys = field(default_factory=dict)
    options: Sequence[Option] = ()
    values: Callable[[], Values] = dict
    change: Callable[[Values], None] = lambda changes: None
    is_list: bool = False  # Its buttons are stacked.
    is_open: bool = True
    _typed: str = ""
    _focus: int = 0  # Counts through the options and then the buttons.

    def panel(self) -> _DialogPanel:
        rows = tuple(
            _OptionRow(
                o.label, o.caption(self.values()[o.name]), n == self._focus, partial(self._step, n)
            )
            for n, o in enumerate(self.options)
        )
        buttons = tuple(
            replace(
                b,
                action=partial(self._press, b),
                is_primary=n == max(self._focus, len(rows)),  # The one that Enter takes.
                has_focus=n == self._focus,
            )
            for n, b in enumerate(self.buttons, len(rows))
        )
        keys = legend.Legend(tuple(self.keys.items()))
        return _DialogPanel(self.title, self.text, keys, rows, buttons, self.is_list)

    def _step(self, index: int, steps: int) -> None:
        self._focus, option = index, self.options[index]
        self.change({option.name: option.stepped(self.values()[option.name], steps)})

    def _type(self, option: Option, digit: str) -> None:
        """Digits spell a number, and no digit is a backspace."""
        attempts = [self._typed + digit, digit] if digit else [self._typed[:-1]]
        self._typed = next((text for text in attempts if text and option.allows(int(text))), "")
        if self._typed:
            self.change({option.name: int(self._typed)})

    def _press(self, button: Button) -> None:
        self.is_open = False
        button.action()

    def press_key(self, key: int) -> None:
        rows = len(self.options)
        sideways = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(key, 0)
        if key == pygame.K_ESCAPE:
            self.is_open = False
        elif key in CONFIRM_KEYS:
            self._press(self.buttons[max(self._focus - rows, 0)])
        elif (
            self._focus < rows
            and key in TYPING_KEYS
            and isinstance(self.options[self._focus].choices, range)
        ):
            self._type(self.options[self._focus], TYPING_KEYS[key])
        elif sideways and self._focus < rows:
            self._step(self._focus, sideways)
        else:
            steps = sideways or FOCUS_KEYS.get(key, 0)
            self._focus = (self._focus + steps) % (rows + len(self.buttons))


def dismiss(label: str) -> Button:
    return Button(label, lambda: None)
