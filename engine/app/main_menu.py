"""The title's logo, and the rows of buttons under it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pygame import FRect

from engine.app.art import logo
from engine.core.access import roomier
from engine.core.translation import _
from engine.ui.focus import Entry, Focus
from engine.ui.sheet import EDGE, Button, Panel, Sheet, focused

WIDTH, MARGIN, HEAD, GAP, ROW, PICTURE_ROW = 340, 22, 50, 8, 42, 124


def _column(sheet: Sheet, card_height: float) -> tuple[FRect, FRect]:
    """Return the boxes of the logo and of the card below it."""
    x = max(sheet.window.width * 0.21, max(logo.SIZE[0], roomier(WIDTH)) / 2 + EDGE)
    top = (sheet.window.height - logo.SIZE[1] - card_height) / 2
    above = FRect((0, 0), logo.SIZE).move_to(midtop=(x, top))
    return above, FRect(0, 0, roomier(WIDTH), card_height).move_to(midtop=above.midbottom)


@dataclass(frozen=True)
class _Logo:
    card_height: float

    def lay_out(self, sheet: Sheet) -> None:
        sheet.open(box := _column(sheet, self.card_height)[0])
        sheet.picture(logo.logo, center=box.center)


@dataclass(frozen=True)
class _Card:
    height: float
    entries: tuple[Entry, ...]
    focus: int

    def lay_out(self, sheet: Sheet) -> None:
        card = sheet.card(_column(sheet, self.height)[1], radius=22)
        sheet.text(_("A dog, a cat, and two lasers"), 17, "dim", center=card.move(0, 26).midtop)
        marked = focused([entry.button for entry in self.entries], self.focus)
        for each, entry in zip(marked, self.entries, strict=True):
            x, y, width, height = entry.box
            sheet.button(each, FRect(roomier(x), y, roomier(width), height).move(card.topleft))


class MainMenu:
    hides_planet = False

    def __init__(self, rows: Sequence[Sequence[Button]]) -> None:
        entries, top = [], HEAD
        for row in rows:
            height = PICTURE_ROW if row[0].picture else ROW
            pitch = (WIDTH - 2 * MARGIN + GAP) / len(row)
            for index, each in enumerate(row):
                entries.append(Entry(each, (MARGIN + index * pitch, top, pitch - GAP, height)))
            top += height + GAP
        self._focus, self._height = Focus(entries), top - GAP + MARGIN

    def commands(self) -> list[Button]:
        return self._focus.commands()

    def panels(self) -> list[Panel]:
        card = _Card(self._height, tuple(self._focus.entries), self._focus.index)
        return [_Logo(self._height), card]
