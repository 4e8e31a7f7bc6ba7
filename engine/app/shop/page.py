"""The shop: a shelf for each kind of ware, and last the trophy ladders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pygame
from pygame import FRect

from engine.app.art.badges import draw_star
from engine.app.shop import pictures
from engine.app.shop.belongings import BONES, CLOTHES, STARS, WARES, Belongings, Ware
from engine.app.side_page import PAGE_WIDTH, page_box
from engine.core.translation import N_, NC_, _, ngettext
from engine.input.commands import InDialog
from engine.match.ladder import Ladder
from engine.match.levels import LEVELS
from engine.planet.view import trophies
from engine.planet.view.trophies import BACKDROP
from engine.ui.focus import Box, Entry, Focus
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, Button, Picture, Sheet, button, press
from engine.ui.snapshot import Snapshot

TROPHIES = "trophies"
SHELVES = {
    "hat": N_("Hats"),
    "scarf": N_("Scarves"),
    "board": N_("Boards"),
    "stones": NC_("sets of stones for sale", "Stones"),
    "beam": NC_("laser colours for sale", "Beams"),
    TROPHIES: N_("Trophies"),
}
EARNING = N_("Dig up bones on any planet, and win stars from the neighbours.")
WINNING = N_("A trophy takes a win from a usual start, with no head start, hint or undo.")
WIDTH, HEIGHT, MARGIN, GAP = PAGE_WIDTH, 690, 28, 12
INNER, TABS_TOP, TOP, FOOT = WIDTH - 2 * MARGIN, 66, 116, HEIGHT - 20 - BUTTON_HEIGHT
COLUMNS, TILE_HEIGHT, CUP_SIZE = 3, 246, (60, 88)
TILE_WIDTH = (INNER + GAP) / COLUMNS - GAP


def _draw_amount(
    sheet: Sheet, bone: Picture, currency: str, amount: int, size: int, end: tuple[float, float]
) -> float:
    """Draw a bone or a star and then the number, up to `end`. Return where they begin."""
    sheet.text(str(amount), size, bold=True, midright=end)
    icon = (end[0] - sheet.width_of(str(amount), size, bold=True) - 18, end[1])
    if currency == BONES:
        sheet.picture(bone, center=icon)
    else:
        draw_star(sheet, (icon[0], icon[1] - 1), 24, is_won=True)
    return icon[0] - 15


@dataclass(frozen=True)
class _Tile:
    ware: Ware
    picture: Picture
    box: Box
    is_owned: bool
    is_in_use: bool
    has_focus: bool

    def draw(self, sheet: Sheet, corner: tuple[float, float], bone: Picture) -> None:
        box = FRect(self.box).move(corner)
        edge = "paper" if self.has_focus else "accent" if self.is_in_use else "edge"
        sheet.box(box, "lit" if self.is_in_use else "card", edge)
        sheet.box(FRect(box.left + 6, box.top + 6, box.width - 12, 150), BACKDROP, radius=7)
        sheet.picture(self.picture, midtop=(box.centerx, box.top + 6))
        left, right, line = box.left + 14, box.right - 14, box.top + 176
        if not self.is_owned:
            right = _draw_amount(
                sheet, bone, self.ware.currency, self.ware.price, 17, (right, line)
            )
        ink = "accent" if self.is_in_use else "text"
        sheet.text(_(self.ware.name), 16, ink, bold=True, fit=right - left, midleft=(left, line))


@dataclass(frozen=True)
class _Cups:
    ladder: Ladder
    pictures: tuple[Picture, ...]
    box: Box

    def draw(self, sheet: Sheet, corner: tuple[float, float], bone: Picture) -> None:
        box, ladder = FRect(self.box).move(corner), self.ladder
        sheet.box(box, "card", "edge")
        sheet.text(_(ladder.title), 20, "accent", bold=True, midleft=(box.left + 20, box.top + 28))
        count = _("{found} of {total}").format(found=len(ladder.won), total=len(LEVELS))
        sheet.text(count, 16, bold=True, midright=(box.right - 20, box.top + 28))
        sheet.box(FRect(box.left + 14, box.top + 52, box.width - 28, 98), BACKDROP, radius=9)
        step = (box.width - 28) / len(LEVELS)
        for number, (level, picture) in enumerate(zip(LEVELS, self.pictures, strict=True)):
            place = FRect(box.left + 16 + step * number, box.top + 52, step - 4, 150)
            if level == ladder.next_level:
                sheet.box(FRect(place.left, place.top + 3, place.width, 92), "paper", radius=7)
            sheet.picture(picture, midtop=(place.centerx, place.top + 5))
            ink, under = "text" if level in ladder.won else "dim", (place.centerx, place.top + 104)
            name = ladder.scale.caption(level)
            lines = name.split(" ", 1) if sheet.width_of(name, 14) > place.width - 4 else [name]
            for row, line in enumerate(lines):
                at = (under[0], under[1] + 17 * row + 8 * (2 - len(lines)))
                sheet.text(line, 14 if len(lines) == 1 else 12, ink, fit=place.width, midtop=at)
        sheet.text(ladder.goal, fit=box.width - 40, midleft=(box.left + 20, box.bottom - 23))


@dataclass(frozen=True)
class _Page:
    title: str
    note: str
    to_spend: tuple[tuple[str, int], ...]
    bone: Picture
    contents: tuple[_Tile | _Cups, ...]
    entries: tuple[Entry, ...]

    def lay_out(self, sheet: Sheet) -> None:
        card = page_box(sheet.window, HEIGHT)
        sheet.card(card, "dialog", radius=18)
        left, right, line = card.left + MARGIN, card.right - MARGIN, card.top + 36
        sheet.text(self.title, 26, "accent", bold=True, midleft=(left, line))
        for currency, amount in reversed(self.to_spend):
            right = _draw_amount(sheet, self.bone, currency, amount, 20, (right, line)) - 14
        sheet.text(_("To spend"), 16, "dim", midright=(right, line))
        for each in self.contents:
            each.draw(sheet, card.topleft, self.bone)
        foot = (left, card.top + FOOT + BUTTON_HEIGHT / 2)
        sheet.text(self.note, 15, "dim", wrap=INNER - 130, fit=58, midleft=foot)
        for entry in self.entries:
            sheet.button(entry.button, FRect(entry.box).move(card.topleft))


class Shop(Modal):
    """`dress` is called whenever what is in use has changed."""

    def __init__(
        self,
        loop: MainLoop,
        belongings: Belongings,
        ladders: Sequence[Ladder],
        dress: Callable[[], None],
        shelf: str,
    ) -> None:
        self._loop, self._belongings, self._ladders, self._dress = loop, belongings, ladders, dress
        self._snapshot, self._focus = partial(Snapshot, loop.renderer), Focus([])
        self._seen = {shelf}
        self._turn_to(shelf)

    def _turn_to(self, shelf: str) -> None:
        if shelf not in self._seen:  # Its pictures may have yet to be made.
            self._seen.add(shelf)
            self._loop.acknowledge()
        self._shelf, self._focus.index = shelf, list(SHELVES).index(shelf)

    def _use(self, ware: Ware) -> None:
        belongings, was_owned = self._belongings, self._belongings.owns(ware)
        if ware.kind in CLOTHES and belongings.in_use(ware.kind) == ware.key:
            belongings.take_off(ware.kind)
        else:
            belongings.use(ware)
        self._loop.speaker.play(
            "pop" if was_owned else "lens" if belongings.owns(ware) else "refuse"
        )
        self._dress()

    def _offer(self, tile: _Tile) -> Entry:
        ware, is_worn, lack = (
            tile.ware,
            tile.ware.kind in CLOTHES,
            self._belongings.shortfall(tile.ware),
        )
        if lack and ware.currency == BONES:
            label = ngettext("{count} more bone", "{count} more bones", lack).format(count=lack)
        elif lack:
            label = ngettext("{count} more star", "{count} more stars", lack).format(count=lack)
        elif tile.is_in_use:
            label = _("Take off") if is_worn else _("In use")
        else:
            label = _("Buy") if not tile.is_owned else _("Put on") if is_worn else _("Use")
        is_enabled = not lack and (is_worn or not tile.is_in_use)
        offer = Button(label, partial(self._use, ware), None, is_enabled, not tile.is_owned)
        x, y, width, height = tile.box
        return Entry(offer, (x + 12, y + height - 12 - BUTTON_HEIGHT, width - 24, BUTTON_HEIGHT))

    def _tile(self, number: int, ware: Ware) -> _Tile:
        row, column = divmod(number, COLUMNS)
        corner = MARGIN + column * (TILE_WIDTH + GAP), TOP + row * (TILE_HEIGHT + GAP)
        return _Tile(
            ware,
            self._snapshot(pictures.of_ware, ware),
            (*corner, TILE_WIDTH, TILE_HEIGHT),
            self._belongings.owns(ware),
            self._belongings.in_use(ware.kind) == ware.key,
            self._focus.index == len(SHELVES) + number,
        )

    def _cups(self, row: int, ladder: Ladder) -> _Cups:
        box = (MARGIN, TOP + row * (TILE_HEIGHT + GAP), INNER, TILE_HEIGHT)
        return _Cups(ladder, trophies.pictures(self._loop.renderer, ladder, CUP_SIZE), box)

    def _tabs(self) -> list[Entry]:
        step = (INNER + 6) / len(SHELVES)
        return [
            Entry(
                Button(_(name), partial(self._turn_to, shelf), is_primary=shelf == self._shelf),
                (MARGIN + number * step, TABS_TOP, step - 6, BUTTON_HEIGHT),
            )
            for number, (shelf, name) in enumerate(SHELVES.items())
        ]

    def panel(self) -> _Page:
        wares = [ware for ware in WARES if ware.kind == self._shelf]
        tiles = [self._tile(*each) for each in enumerate(wares)]
        cups = [] if wares else [self._cups(*each) for each in enumerate(self._ladders)]
        close = Button(_("Close"), self.close), (WIDTH - MARGIN - 110, FOOT, 110, BUTTON_HEIGHT)
        entries = self._focus.entries = [*self._tabs(), *map(self._offer, tiles), Entry(*close)]
        focused, box = entries[self._focus.index]
        entries[self._focus.index] = Entry(replace(focused, has_focus=True), box)
        return _Page(
            _("Shop") if wares else _("Trophies"),
            _(EARNING if wares else WINNING),
            tuple((each, self._belongings.to_spend(each)) for each in (BONES, STARS)),
            self._snapshot(pictures.of_bone),
            (*tiles, *cups),
            tuple(entries),
        )

    def handle(self, event: pygame.Event) -> None:
        press([button(InDialog.CLOSE, self.close), *self._focus.commands()], event)
