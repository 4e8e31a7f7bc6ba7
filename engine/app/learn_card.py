"""The parts of which the Learn menu's pages are made, and the panels that draw them."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from pygame import FRect, Surface

from engine.core.access import access
from engine.core.translation import _
from engine.render import painting
from engine.ui.focus import Box, Entry
from engine.ui.sheet import EDGE, Button, Sheet

SIZE = (920, 696)
LEFT, MIDDLE, RIGHT, TOP, FOOT = 30, 400, 890, 140, 644
GREEN, RED = "#23965a", "#c2402c"


class Caption(NamedTuple):
    text: str
    at: tuple[float, float]
    size: int
    color: str
    anchor: str = "midleft"
    wrap: float = 0
    fit: float = 0


class Tab(NamedTuple):
    """A tab sticks out from under an exercise's button, and holds its tick if it is done."""

    box: Box
    under: Box
    is_done: bool = True
    is_missed: bool = False  # It is red, with a dot, until it is solved at a first try.


class Meter(NamedTuple):
    share: float
    box: Box


@dataclass
class Page:
    entries: list[Entry] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    tabs: list[Tab] = field(default_factory=list)
    meters: list[Meter] = field(default_factory=list)

    def add(self, button: Button, box: Box) -> int:
        """Add a button, and return its place in the order of focus."""
        self.entries.append(Entry(button, box))
        return len(self.entries) - 1

    def head(self, title: str, ticks: list[bool], left: float, right: float) -> None:
        self.captions += [
            Caption(title, (left, TOP - 30), 22, "accent"),
            Caption(tally(ticks), (right, TOP - 28), 15, "dim", "midright"),
        ]


def tally(ticks: list[bool]) -> str:
    return _("{number} of {all}").format(number=sum(ticks), all=len(ticks))


@cache
def _tick(side: int) -> Surface:
    path = np.array([(-0.45, 0.02), (-0.12, 0.36), (0.46, -0.32)])
    cover = painting.brush(*painting.plane(side), path, 0.14, softness=1.5 / side)
    pixels = painting.pixels(np.ones((side, side, 3)), cover)
    return painting.as_surface(pixels)


def _placed(sheet: Sheet, box: Box = (0, 0, *SIZE)) -> FRect:
    """Return where a part of the card is in the window. Large text widens it all, if it can."""
    stretch = min(access.text_size, (sheet.window.width - EDGE) / SIZE[0])
    x, y, width, height = box
    from_middle = FRect((x - SIZE[0] / 2) * stretch, y - SIZE[1] / 2, width * stretch, height)
    return from_middle.move(sheet.window.center)


@dataclass(frozen=True)
class Card:
    captions: tuple[Caption, ...]
    tabs: tuple[Tab, ...]
    meters: tuple[Meter, ...]
    buttons: tuple[Box, ...]

    def lay_out(self, sheet: Sheet) -> None:
        sheet.card(_placed(sheet), "dialog", radius=22)
        for box in self.buttons:
            sheet.keep_clear(_placed(sheet, box))
        for text, (x, y), size, color, anchor, wrap, fit in self.captions:
            room = _placed(sheet, (x, y, wrap, 0))
            place = {anchor: room.topleft}
            sheet.text(text, size, color, bold=color != "dim", wrap=room.width, fit=fit, **place)
        for *boxes, is_done, is_missed in self.tabs:
            tab, under = (_placed(sheet, box) for box in boxes)
            color = RED if is_missed else GREEN
            sheet.box(under.inflate(-2, -2).union(tab), color, radius=9)
            apart = 8 if is_done and is_missed else 0
            if is_done:
                tick = _tick(round(min(tab.size) * sheet.scale))
                sheet.stamp(tick, center=(tab.centerx - apart, tab.centery))
            if is_missed:
                sheet.dot((tab.centerx + apart, tab.centery), 3, "text", None)
        for share, box in self.meters:
            track = _placed(sheet, box)
            sheet.box(track, "lit")
            if share:
                sheet.box(track.move_to(width=max(share * track.width, track.height)), GREEN)


@dataclass(frozen=True)
class Buttons:
    """Apart from the card, which then need not be painted again whenever the focus moves."""

    entries: tuple[Entry, ...]
    focus: int

    def lay_out(self, sheet: Sheet) -> None:
        sheet.open(_placed(sheet, (0, 0, 2, 2)))
        for index, entry in enumerate(self.entries):
            marked = replace(entry.button, has_focus=index == self.focus)
            sheet.button(marked, _placed(sheet, entry.box))
