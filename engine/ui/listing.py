"""A list of any length on a card in the middle of the window. Only its visible rows are made."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import pygame
from pygame import FRect

from engine.input.commands import InDialog
from engine.ui.field_view import FieldView
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, button, press

# All from the middle of the window, as a modal's mouse is.
CARD = FRect(-390, -330, 780, 660)
INSIDE = CARD.inflate(-56, -48)
FIELD = FRect(INSIDE.left, INSIDE.bottom - BUTTON_HEIGHT - 56, INSIDE.width, 42)
LIST_TOP, SCROLL_WIDTH = INSIDE.top + 76, 20
WHEEL_ROWS = 2


class Row(Protocol):
    """A hashable description."""

    def lay_out(self, sheet: Sheet, box: FRect) -> None: ...


@dataclass(frozen=True)
class ListView:
    area: tuple[float, ...]
    row_height: float
    rows: tuple[Row, ...]
    focus: int | None  # Among these rows.
    thumb: tuple[float, float]  # Where it starts and how long it is, as parts of the whole.

    def lay_out(self, sheet: Sheet, when_empty: str) -> None:
        area = FRect(*self.area).move(sheet.window.center)
        sheet.box(area.inflate(8, 8), "#1a1210", radius=12)
        if not self.rows:
            sheet.text(when_empty, 17, "dim", center=area.center)
        start, length = self.thumb
        width = area.width - SCROLL_WIDTH * (length < 1)
        for index, row in enumerate(self.rows):
            box = FRect(area.left, area.top + index * self.row_height, width, self.row_height)
            if index == self.focus:
                sheet.box(box, "lit", "accent", radius=10)
            row.lay_out(sheet, box.inflate(-24, 0))
        if length < 1:
            height = max(length * area.height, 28)
            top = area.top + start / (1 - length) * (area.height - height)
            sheet.box(FRect(area.right - 12, top, 8, height), "edge", radius=4)


@dataclass(frozen=True)
class ListCard:
    title: str
    subtitle: str
    view: ListView
    when_empty: str
    left: tuple[Button, ...]
    right: tuple[Button, ...]
    field: FieldView | None = None

    def lay_out(self, sheet: Sheet) -> None:
        sheet.card(CARD.move(sheet.window.center), "dialog", radius=18)
        inside = INSIDE.move(sheet.window.center)
        sheet.text(self.title, 26, "accent", bold=True, topleft=inside.topleft)
        sheet.text(self.subtitle, 16, "dim", fit=inside.width, topleft=inside.move(0, 40).topleft)
        self.view.lay_out(sheet, self.when_empty)
        if self.field:
            self.field.lay_out(sheet, FIELD.move(sheet.window.center))
        top = inside.bottom - BUTTON_HEIGHT
        sheet.row(self.left, inside.left, top)
        sheet.row(self.right, inside.right, top, ends=True)


class Listing:
    """The arrows, the wheel and a click move the focus. A second click takes the row."""

    def __init__(
        self,
        row: Callable[[int], Row],
        take: Callable[[], object],
        height: float,
        shown: int,
        top: float = LIST_TOP,
    ) -> None:
        self._row, self._take, self._height, self._shown = row, take, height, shown
        self._area = FRect(INSIDE.left + 4, top, INSIDE.width - 8, height * shown)
        self._count = self._top = 0
        self._is_scrolling = False
        self._clicked: int | None = None
        self.focus: int | None = None

    def fill(self, count: int, focus: int | None) -> None:
        self._count, self._top, self.focus, self._clicked = count, 0, None, None
        if focus is not None:
            self._move_to(focus)

    def view(self) -> ListView:
        rows = range(self._top, min(self._top + self._shown, self._count))
        focus = None if self.focus is None else self.focus - self._top
        thumb = self._top / max(self._count, 1), self._shown / max(self._count, 1)
        return ListView(tuple(self._area), self._height, tuple(map(self._row, rows)), focus, thumb)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            press(self._commands(), event)
        elif event.type == pygame.MOUSEWHEEL:
            self._scroll_to(self._top - WHEEL_ROWS * event.y)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._is_scrolling = False
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.at)
        elif event.type == pygame.MOUSEMOTION and self._is_scrolling and event.buttons[0]:
            self._drag(event.at)

    def _commands(self) -> list[Button]:
        here = -1 if self.focus is None else self.focus
        return [
            button(InDialog.ROW, lambda way: self._move_to(here + way)),
            button(InDialog.PAGE, lambda way: self._move_to(here + way * self._shown)),
            button(InDialog.ENDS, lambda way: self._move_to(way * self._count)),
        ]

    def _click(self, at: pygame.Vector2) -> None:
        if not self._area.collidepoint(at):
            return
        index = self._top + int((at.y - self._area.top) // self._height)
        if at.x > self._area.right - SCROLL_WIDTH and self._count > self._shown:
            self._is_scrolling = True
            self._drag(at)
        elif index == self._clicked == self.focus:
            self._take()
        elif index < self._count:
            self.focus = self._clicked = index

    def _drag(self, at: pygame.Vector2) -> None:
        middle = (at.y - self._area.top) / self._area.height * self._count
        self._scroll_to(round(middle - self._shown / 2))

    def _scroll_to(self, top: int) -> None:
        self._top = max(min(top, self._count - self._shown), 0)

    def _move_to(self, index: int) -> None:
        if self._count:
            self.focus = max(min(index, self._count - 1), 0)
            self._scroll_to(max(min(self._top, self.focus), self.focus - self._shown + 1))
