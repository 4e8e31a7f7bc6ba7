"""Dialogs: a title, some text, rows of options and buttons, all in reach of the keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import pygame
from pygame import FRect

from engine.core.options import Option, Values
from engine.core.translation import _
from engine.input.commands import InDialog
from engine.ui import legend
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, button, press

MARGIN, OPTION_HEIGHT = 28, 44


@dataclass(frozen=True)
class _OptionRow:
    label: str
    caption: str
    has_focus: bool
    is_text: bool
    step: Callable[[int], None] = field(compare=False)

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        if self.has_focus:
            sheet.box(box.inflate(20, 0), "lit", "accent", radius=10)
        sheet.text(self.label, 17, "text" if self.has_focus else "dim", midleft=box.midleft)
        if self.is_text:
            edit = Button(sheet.fitted(self.caption, 16, 216, bold=True), partial(self.step, 1))
            sheet.button(edit, FRect(box.right - 240, box.top + 5, 240, 34))
            return
        sheet.text(self.caption, 17, bold=True, center=(box.right - 120, box.centery))
        for label, steps, left in (("<", -1, box.right - 240), (">", 1, box.right - 38)):
            sheet.button(Button(label, partial(self.step, steps)), FRect(left, box.top + 5, 38, 34))


@dataclass(frozen=True)
class _DialogPanel:
    title: str
    text: str
    keys: legend.Keys
    rows: tuple[_OptionRow, ...]
    buttons: tuple[Button, ...]
    is_list: bool

    def lay_out(self, sheet: Sheet) -> None:
        width = 280 if self.is_list else legend.WIDTH if self.keys else 440
        text_height = sheet.measure(self.text, wrap=width)[1] + 12 if self.text else 0
        body = text_height + legend.ROW * legend.rows(self.keys) + OPTION_HEIGHT * len(self.rows)
        body += OPTION_HEIGHT * (len(self.buttons) - 1) - 14 if self.is_list else 0
        inside = FRect(0, 0, width, 46 + body + 16 + BUTTON_HEIGHT)
        inside.center = sheet.window.center
        sheet.card(inside.inflate(2 * MARGIN, 2 * MARGIN - 8), "dialog", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=inside.topleft)
        sheet.text(self.text, wrap=width, topleft=(inside.left, inside.top + 46))
        top = inside.top + 46 + text_height
        legend.lay_out(sheet, self.keys, inside.left, top)
        first = FRect(inside.left, top, width, OPTION_HEIGHT)
        for index, row in enumerate(self.rows):
            row.lay_out(sheet, first.move(0, index * OPTION_HEIGHT))
        if self.is_list:
            for index, each in enumerate(self.buttons):
                sheet.button(each, FRect(inside.left, top + index * OPTION_HEIGHT, width, 38))
        else:
            sheet.row(self.buttons, inside.right, inside.bottom - BUTTON_HEIGHT, ends=True)


@dataclass(eq=False)
class Dialog(Modal):
    """Its buttons close it, and so does Escape. Enter on a choice takes the first button.

    An option with no choices is text, for which `ask_for_text` opens an editor.
    """

    title: str
    buttons: Sequence[Button]
    text: str = ""
    keys: legend.Keys = ()
    options: Sequence[Option] = ()
    values: Callable[[], Values] = dict
    change: Callable[[Values], None] = lambda changes: None
    ask_for_text: Callable[["Dialog", Option], None] = lambda dialog, option: None
    is_list: bool = False  # Its buttons are stacked.
    _typed: str = ""
    _focus: int = 0  # Counts through the rows and then the buttons.

    def editing(self, values: Values, options: Sequence[Option]) -> "Dialog":
        """Return this dialog with rows of options, which change `values` in place."""
        return replace(self, options=options, values=lambda: values, change=values.update)

    @property
    def rows(self) -> list[Option]:
        return [option for option in self.options if option.applies(self.values())]

    def _row(self, option: Option, *, has_focus: bool) -> _OptionRow:
        caption = option.caption(self.values()[option.name]) or _("Type…")
        step = partial(self._step, option)
        return _OptionRow(_(option.label), caption, has_focus, not option.choices, step)

    def panel(self) -> _DialogPanel:
        focus = self._focus
        rows = tuple(self._row(option, has_focus=n == focus) for n, option in enumerate(self.rows))
        usual = max(focus, len(rows))  # The button that Enter takes.
        buttons = tuple(
            replace(b, action=partial(self._press, b), is_primary=n == usual, has_focus=n == focus)
            for n, b in enumerate(self.buttons, len(rows))
        )
        return _DialogPanel(self.title, self.text, tuple(self.keys), rows, buttons, self.is_list)

    def _step(self, option: Option, steps: int) -> None:
        if option.choices:
            self.change({option.name: option.stepped(self.values()[option.name], steps)})
        else:
            self.ask_for_text(self, option)
        self._focus = [row.name for row in self.rows].index(option.name)

    def _type(self, option: Option, digit: str) -> None:
        """Add a digit to the number being typed, or with none take one away."""
        attempts = [self._typed + digit, digit] if digit else [self._typed[:-1]]
        self._typed = next((text for text in attempts if text and option.allows(int(text))), "")
        if self._typed:
            self.change({option.name: int(self._typed)})

    def _press(self, chosen: Button) -> None:
        self.close()
        chosen.action()

    def _move_focus(self, steps: int) -> None:
        self._focus = (self._focus + steps) % (len(self.rows) + len(self.buttons))

    def handle(self, event: pygame.Event) -> None:
        rows, commands = self.rows, []
        if self._focus < len(rows):
            row = rows[self._focus]
            commands = [
                button(InDialog.CHANGE, partial(self._step, row)),
                button(InDialog.CONFIRM, partial(self._step, row, 1), not row.choices),
                button(InDialog.TYPE, partial(self._type, row), isinstance(row.choices, range)),
            ]
        chosen = self.buttons[max(self._focus - len(rows), 0)]
        commands += [
            button(InDialog.CLOSE, self.close),
            button(InDialog.CONFIRM, partial(self._press, chosen)),
            button(InDialog.CHANGE, self._move_focus),
            button(InDialog.FOCUS, self._move_focus),
        ]
        press(commands, event)


def dismiss(label: str) -> Button:
    return Button(label, lambda: None)
