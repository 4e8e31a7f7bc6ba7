"""Dialogs: a title, some text, rows of options and buttons, all in reach of the keyboard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

import pygame
from pygame import FRect

from engine.core.access import enlarged, roomier
from engine.core.options import Option, Values
from engine.core.translation import _
from engine.input.commands import InDialog
from engine.ui import legend, slider
from engine.ui.mouse import MOUSE_EVENTS
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, EDGE, Button, Sheet, button, press
from engine.ui.slider import Slider

MARGIN, OPTION_HEIGHT, LINE_HEIGHT = 28, 44, 22
WIDTH, ASIDE_WIDTH, ASIDE_TEXT = 440, 340, 58
CONTROL_SHARE = 240 / WIDTH  # Of a row, for its value and the buttons that change it.
LONGEST_LIST = 13 * OPTION_HEIGHT  # It fills the window, so more rows stand closer.


def _track(row: FRect) -> FRect:
    return FRect(row.left, row.top + OPTION_HEIGHT, row.width, row.height - OPTION_HEIGHT)


class AsidePicture(Protocol):
    """A hashable description, like a panel. `aspect` is its width over its height."""

    @property
    def aspect(self) -> float: ...

    def lay_out(self, sheet: Sheet, box: FRect) -> None: ...


@dataclass(frozen=True)
class Aside:
    """A picture to the right of a dialog's rows, above words and buttons that leave it open."""

    picture: AsidePicture
    text: str
    buttons: tuple[Button, ...]

    @property
    def height(self) -> float:
        return ASIDE_WIDTH / self.picture.aspect + enlarged(enlarged(ASIDE_TEXT)) + BUTTON_HEIGHT

    def lay_out(self, sheet: Sheet, left: float, top: float) -> None:
        box = FRect(left, top, ASIDE_WIDTH, ASIDE_WIDTH / self.picture.aspect)
        self.picture.lay_out(sheet, box)
        foot = top + self.height - BUTTON_HEIGHT
        room = foot - box.bottom - 10
        sheet.text(self.text, 15, wrap=ASIDE_WIDTH, fit=room, topleft=(left, box.bottom + 8))
        sheet.row(self.buttons, left, foot)


@dataclass(frozen=True)
class _OptionRow:
    label: str
    caption: str
    line: str
    has_focus: bool
    is_text: bool
    slider: tuple[Slider, float] | None  # With the step that it is at.
    step: Callable[[int], None] = field(compare=False)
    pitch: float
    tabs: tuple[str, ...]

    @property
    def height(self) -> float:
        return self.pitch + (
            slider.HEIGHT if self.slider else roomier(LINE_HEIGHT) if self.line else 0
        )

    def _lay_out_tabs(self, sheet: Sheet, row: FRect) -> None:
        here, left = self.tabs.index(self.caption), row.left
        wanted = [sheet.width_of(label, bold=True) + 30 for label in self.tabs]
        for index, label in enumerate(self.tabs):
            pitch = wanted[index] * (row.width + 6) / sum(wanted)
            tab = Button(label, partial(self.step, index - here), is_primary=index == here)
            sheet.button(tab, FRect(left, row.centery - 17, pitch - 6, 34))
            left += pitch

    def lay_out(self, sheet: Sheet, whole: FRect) -> None:
        if self.has_focus:
            sheet.box(whole.inflate(20, 0), "lit", "accent", radius=10)
        if self.tabs:
            self._lay_out_tabs(sheet, whole)
            return
        if self.slider:
            self.slider[0].lay_out(sheet, _track(whole), self.slider[1])
        box = FRect(whole.topleft, (whole.width, self.pitch))
        ink = "text" if self.has_focus else "dim"
        control = FRect(0, 0, CONTROL_SHARE * box.width, 34).move_to(midright=box.midright)
        sheet.text(self.label, 17, ink, fit=control.left - box.left - 4, midleft=box.midleft)
        if self.line:
            sheet.text(
                self.line, 15, "dim", fit=box.width, midleft=(box.left, box.bottom + enlarged(7))
            )
        if self.is_text:
            edit = Button(sheet.fitted(self.caption, 16, 216, bold=True), partial(self.step, 1))
            sheet.button(edit, control)
            return
        sheet.text(self.caption, 17, bold=True, fit=control.width - 80, center=control.center)
        for label, steps, left in (("<", -1, control.left), (">", 1, control.right - 38)):
            sheet.button(Button(label, partial(self.step, steps)), FRect(left, control.top, 38, 34))


@dataclass(frozen=True)
class _DialogPanel:
    title: str
    text: str
    keys: legend.Keys
    rows: tuple[_OptionRow, ...]
    buttons: tuple[Button, ...]
    is_list: bool
    note: str
    aside: Aside | None
    spare: float
    page: int

    @property
    def _beside(self) -> float:
        return MARGIN + ASIDE_WIDTH if self.aside else 0

    def _frame(self, sheet: Sheet) -> tuple[FRect, float]:
        """Return the area within the margins, and where its title and text end."""
        room = sheet.window.inflate(-2 * MARGIN - EDGE, -2 * MARGIN + 8)
        width = legend.WIDTH if self.keys else enlarged(280 if self.is_list else WIDTH)
        width = min(width + self._beside, room.width)
        first, *later = map(legend.height, legend.pages(self.keys))
        body, ends = first + sum(row.height for row in self.rows) + self.spare, 62 + BUTTON_HEIGHT
        body += OPTION_HEIGHT * (len(self.buttons) - 1) - 14 if self.is_list else 0
        fit = max(room.height - body - ends - 12, LINE_HEIGHT)
        text_height = sheet.measure(self.text, wrap=width, fit=fit)[1] + 12 if self.text else 0
        body = max(body + text_height, self.aside.height if self.aside else 0, *later)
        inside = FRect(0, 0, width, body + ends)
        inside.center = sheet.window.center
        return inside, inside.top + 46 + text_height

    def row_boxes(self, sheet: Sheet) -> list[FRect]:
        (inside, top), boxes = self._frame(sheet), []
        for row in self.rows:
            boxes.append(FRect(inside.left, top, inside.width - self._beside, row.height))
            top += row.height
        return boxes

    def lay_out(self, sheet: Sheet) -> None:
        inside, top = self._frame(sheet)
        width, foot = inside.width, inside.bottom - BUTTON_HEIGHT
        sheet.card(inside.inflate(2 * MARGIN, 2 * MARGIN - 8), "dialog", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, midleft=(inside.left, inside.top + 18))
        head = inside.top + 46
        if self.text and not self.page:
            sheet.text(self.text, wrap=width, fit=top - head - 11.9, topleft=(inside.left, head))
        keys = legend.pages(self.keys)[self.page]
        legend.lay_out(sheet, keys, inside.left, head + 4 if self.page else top)
        for row, box in zip(self.rows, self.row_boxes(sheet), strict=True):
            row.lay_out(sheet, box)
        if self.aside:
            self.aside.lay_out(sheet, inside.right - ASIDE_WIDTH, top + 4)
        if self.is_list:
            for index, each in enumerate(self.buttons):
                box = FRect(inside.left, top + index * OPTION_HEIGHT, width, OPTION_HEIGHT - 6)
                sheet.button(each, box)
        else:
            sheet.row(self.buttons, inside.right, foot, ends=True, fit=width)
        if self.note:
            room = width - sheet.row_width(self.buttons) - 8
            middle = foot + BUTTON_HEIGHT / 2
            sheet.text(self.note, 14, "dim", wrap=room, fit=60, midleft=(inside.left, middle))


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
    sliders: Mapping[str, Slider] = field(default_factory=dict)  # By the option's name.
    note: Callable[[], str] = str  # Stands beside the buttons.
    aside: Callable[[], Aside | None] = lambda: None
    on_escape: Callable[..., object] = lambda: None
    tabs: Option | None = None  # One of `options`, whose choices are pages of the others.
    _dragged: Option | None = None
    _typed: str = ""
    _page: int = 0
    _focus: int = 0  # Counts through the rows, the buttons and then those of the aside.

    def editing(self, values: Values, options: Sequence[Option]) -> "Dialog":
        """Return this dialog with rows of options, which change `values` in place."""
        return replace(self, options=options, values=lambda: values, change=values.update)

    @property
    def rows(self) -> list[Option]:
        return [option for option in self.options if option.applies(self.values())]

    def _slider(self, option: Option) -> Slider | None:
        """Return the option's slider, if it has one and its value lies on it."""
        found = self.sliders.get(option.name)
        return found if found and self.values()[option.name] in found.steps else None

    def _row(self, option: Option, *, has_focus: bool) -> _OptionRow:
        caption = option.caption(self.values()[option.name]) or _("Type…")
        step = partial(self._step, option)
        track = (found, self.values()[option.name]) if (found := self._slider(option)) else None
        line = _(option.lines[self.values()[option.name]]) if option.lines else ""
        pitch = min(OPTION_HEIGHT, LONGEST_LIST // (len(self.rows) + 1))
        tabs = tuple(map(option.caption, option.choices)) if option is self.tabs else ()
        return _OptionRow(
            _(option.label), caption, line, has_focus, not option.choices, track, step, pitch, tabs
        )

    def _spare(self) -> float:
        """Return by how much the longest page is longer, so that the tabs can stay put."""
        if not self.tabs:
            return 0
        heights = {
            page: sum(
                self._row(option, has_focus=False).height
                for option in self.options
                if option.applies(self.values() | {self.tabs.name: page})
            )
            for page in self.tabs.choices
        }
        return max(heights.values()) - heights[self.values()[self.tabs.name]]

    def _buttons(self, aside: Aside | None) -> list[Button]:
        closing = [replace(each, action=partial(self._press, each)) for each in self.buttons]
        pages = len(legend.pages(self.keys))
        label = _("Page {number} of {all}").format(number=self._page + 1, all=pages)
        turning = [Button(label, partial(self._turn_page, 1))] if pages > 1 else []
        buttons = [*turning, *closing, *(aside.buttons if aside else ())]
        self._focus = min(self._focus, len(self.rows) + len(buttons) - 1)  # One may have gone.
        return buttons

    def panel(self) -> _DialogPanel:
        offered, focus = self._buttons(aside := self.aside()), self._focus
        rows = tuple(self._row(option, has_focus=n == focus) for n, option in enumerate(self.rows))
        usual = max(focus, len(rows))  # The button that Enter takes.
        buttons = tuple(
            replace(each, is_primary=n == usual, has_focus=n == focus)
            for n, each in enumerate(offered, len(rows))
        )
        count = len(buttons) - len(aside.buttons if aside else ())
        own, others = buttons[:count], buttons[count:]
        keys, aside = tuple(self.keys), aside and replace(aside, buttons=others)
        return _DialogPanel(
            self.title,
            self.text,
            keys,
            rows,
            own,
            self.is_list,
            self.note(),
            aside,
            self._spare(),
            self._page,
        )

    def _turn_page(self, steps: int) -> None:
        self._page = (self._page + steps) % len(legend.pages(self.keys))

    def _set(self, option: Option, value: object) -> None:
        self.change({option.name: value})
        self._focus_on(option)

    def _focus_on(self, option: Option) -> None:
        self._focus = [row.name for row in self.rows].index(option.name)

    def _step(self, option: Option, steps: int) -> None:
        self._typed = ""
        if option.choices:
            self._set(option, option.stepped(self.values()[option.name], steps))
        else:
            self.ask_for_text(self, option)
            self._focus_on(option)

    def _type(self, option: Option, digit: str) -> None:
        """Add a digit to the number being typed, or with none take one away."""
        meaning = track.typed if (track := self._slider(option)) else int
        attempts = [self._typed + digit, digit] if digit else [self._typed[:-1]]
        sound = (text for text in attempts if text and option.allows(meaning(int(text))))
        self._typed = next(sound, "")
        if self._typed:
            self._set(option, meaning(int(self._typed)))

    def _slide(self, event: pygame.Event) -> None:
        is_press = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not (is_press or (event.type == pygame.MOUSEMOTION and event.buttons[0])):
            self._dragged = None
            return
        sheet = Sheet(event.window_size)
        at = event.at + sheet.window.center
        for option, box in zip(self.rows, self.panel().row_boxes(sheet), strict=True):
            if track := self._slider(option):
                if is_press and _track(box).inflate(0, 8).collidepoint(at):
                    self._dragged = option
                if option is self._dragged:
                    self._set(option, track.step_at(at.x, box))

    def _slider_keys(self) -> list[Button]:
        """Return the keys of the slider in focus, or else of the first."""
        for option in self.rows[self._focus : self._focus + 1] + self.rows:
            if track := self._slider(option):
                break
        else:
            return []
        move, value = partial(self._set, option), self.values()[option.name]
        return [
            button(InDialog.PAGE, lambda way: move(track.next_stop(value, -way))),
            button(InDialog.ENDS, lambda way: move(track.steps[0 if way < 0 else -1])),
            button(InDialog.TYPE, partial(self._type, option)),
        ]

    def _leave(self) -> None:
        self.close()
        self.on_escape()

    def _press(self, chosen: Button) -> None:
        self.close()
        chosen.action()

    def _move_focus(self, steps: int) -> None:
        self._typed = ""
        self._focus = (self._focus + steps) % (len(self.rows) + len(self._buttons(self.aside())))

    def handle(self, event: pygame.Event) -> None:
        if self.sliders and event.type in MOUSE_EVENTS:
            self._slide(event)
        rows, commands = self.rows, []
        if self._focus < len(rows):
            row = rows[self._focus]
            commands = [
                button(InDialog.CHANGE, partial(self._step, row)),
                button(InDialog.CONFIRM, partial(self._step, row, 1), not row.choices),
                button(InDialog.TYPE, partial(self._type, row), isinstance(row.choices, range)),
            ]
        chosen = self._buttons(self.aside())[max(self._focus - len(rows), 0)]
        commands += [
            *self._slider_keys(),
            button(InDialog.PAGE, partial(self._step, self.tabs) if self.tabs else self._turn_page),
            button(InDialog.CLOSE, self._leave),
            button(InDialog.CONFIRM, chosen.action),
            button(InDialog.CHANGE, self._move_focus),
            button(InDialog.FOCUS, self._move_focus),
        ]
        press(commands, event)


def dismiss(label: str) -> Button:
    return Button(label, lambda: None)


def alert(title: str, text: str) -> Dialog:
    """Return a dialog that only tells the player something."""
    return Dialog(title, [dismiss(_("OK"))], text)
