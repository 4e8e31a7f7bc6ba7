"""The list of the player's games. Only those on the page are read."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect, Surface

from engine.app.shelf import Shelf
from engine.core.english import counted
from engine.match.errors import UnreadableRecord
from engine.match.record import CAT_NAME, Glance, Miniature, Record
from engine.ui.picker import Picker
from engine.ui.sheet import Button, Sheet

PICTURE = 68
ASIDE_WIDTH = 250


@dataclass(frozen=True)
class GameRow:
    title: str
    detail: str
    result: str = ""
    tone: str = "text"
    date: str = ""
    miniature: Miniature | None = None
    is_playable: bool = False

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        left, upper, lower = box.left + 4, box.centery - 13, box.centery + 14
        if self.miniature:
            image = _drawn(self.miniature, round(PICTURE * sheet.scale))
            sheet.stamp(image, center=(box.left + PICTURE / 2 - 4, box.centery))
            left += PICTURE + 6
        room = box.right - left - ASIDE_WIDTH * bool(self.result) - 8
        sheet.text(
            sheet.fitted(self.title, 18, room, bold=True), 18, bold=True, midleft=(left, upper)
        )
        sheet.text(sheet.fitted(self.detail, 15, room), 15, "dim", midleft=(left, lower))
        result = sheet.fitted(self.result, 16, ASIDE_WIDTH, bold=True)
        sheet.text(result, 16, self.tone, bold=True, midright=(box.right, upper))
        sheet.text(self.date, 15, "dim", midright=(box.right, lower))


@lru_cache(maxsize=64)
def _drawn(miniature: Miniature, side: int) -> Surface:
    """Drawn large and shrunk, for smooth stones."""
    rows, columns = len(miniature.cells), len(miniature.cells[0])
    cell = 3 * side // columns
    image = Surface((cell * columns + 12, cell * rows + 12), pygame.SRCALPHA)
    pygame.draw.rect(image, miniature.ground, image.get_rect(), border_radius=12)
    grid = pygame.Color(miniature.ground).lerp("black", 0.25)
    xs, ys = ([6 + cell * (n + 0.5) for n in range(count)] for count in (columns, rows))
    for x in xs:
        pygame.draw.line(image, grid, (x, ys[0]), (x, ys[-1]), 2)
    for y in ys:
        pygame.draw.line(image, grid, (xs[0], y), (xs[-1], y), 2)
    for y, row in zip(ys, miniature.cells, strict=True):
        for x, color in zip(xs, row, strict=True):
            if color:
                pygame.draw.circle(image, color, (x, y), cell / 2)
    return pygame.transform.smoothscale_by(image, side / image.width)


def past_games(shelf: Shelf, sit: Callable[[Path, bool], None]) -> Picker:
    """`sit` takes a save, and whether it is for review."""
    saves = shelf.saves()

    @cache
    def row(index: int) -> GameRow:
        path, changed = saves[index]
        try:
            sitting = shelf.read(path)
        except UnreadableRecord as error:
            return GameRow(
                path.name, f"Kept, but {error}.", "Does not open", "laser", _when(changed)
            )
        return _row(sitting.record, sitting.game.glance(sitting.record), _when(changed))

    def buttons(index: int) -> list[Button]:
        path, listed = saves[index][0], row(index)
        resume = [Button("Resume", partial(sit, path, False))] * listed.is_playable
        return resume + [Button("Review", partial(sit, path, True))] * bool(listed.miniature)

    count = f"{counted(len(saves), 'game')}, the latest first".capitalize()
    return Picker("Your games", count, len(saves), row, buttons)


def _row(record: Record[Any], glance: Glance, date: str) -> GameRow:
    last, cat = record.tree.last(), record.cat
    names = glance.colors | record.names
    if cat is not None:
        names = {side: record.names.get(cat, CAT_NAME) if side == cat else "You" for side in names}
    title = " vs ".join(names[side] for side in sorted(names, key=lambda side: side == cat))
    if cat is not None and names[cat] == CAT_NAME:
        title += f", level {record.level}"
    detail = f"{glance.terms}  ·  {counted(last.number, 'move')}"
    winner, is_over = last.position.winner, last.position.is_over
    if winner is not None:
        result = f"{(names if cat else glance.colors)[winner]} won{glance.margin}"
        tone = "accent" if cat not in (None, winner) else "text"
    elif is_over or (record.is_study and "Result" in record.about):
        result, tone = "Drawn" if is_over else record.about["Result"], "text"
    else:
        result, tone = "Unfinished", "dim"
    is_playable = not is_over and not record.is_study
    return GameRow(title, detail, result, tone, date, glance.miniature, is_playable)


def _when(nanoseconds: int) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(nanoseconds // 10**9)).lstrip("0")
