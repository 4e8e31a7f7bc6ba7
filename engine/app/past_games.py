"""The list of the player's games. Only those on the page are read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import pygame
from pygame import FRect, Surface

from engine.app.games import Game
from engine.app.saved_games import SavedGames
from engine.core.scene_cache import scene_cache
from engine.core.translation import _, dated, ngettext
from engine.match.errors import UnreadableRecord
from engine.match.preview import Miniature
from engine.match.record import Record
from engine.match.tree import Resign, TimeOut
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
    game: Game | None = None

    def lay_out(self, sheet: Sheet, box: FRect) -> None:
        left, upper, lower = box.left + 4, box.centery - 13, box.centery + 14
        if self.miniature:
            image = _drawn(self.miniature, round(PICTURE * sheet.scale))
            sheet.stamp(image, center=(box.left + PICTURE / 2 - 4, box.centery))
            left += PICTURE + 6
        room = box.right - left - ASIDE_WIDTH * bool(self.result) - 8
        sheet.text(self.title, 18, bold=True, fit=room, midleft=(left, upper))
        sheet.text(self.detail, 15, "dim", fit=room, midleft=(left, lower))
        result = sheet.fitted(self.result, 16, ASIDE_WIDTH, bold=True)
        sheet.text(result, 16, self.tone, bold=True, midright=(box.right, upper))
        sheet.text(self.date, 15, "dim", midright=(box.right, lower))


@scene_cache(maxsize=64)
def _drawn(miniature: Miniature, side: int) -> Surface:
    """Return a small picture of a board, drawn large and shrunk for smooth stones."""
    rows, columns = len(miniature.cells), len(miniature.cells[0])
    cell = 3 * side // columns
    image = Surface((cell * columns + 12, cell * rows + 12), pygame.SRCALPHA)
    pygame.draw.rect(image, miniature.ground, image.get_rect(), border_radius=12)
    grid = pygame.Color(miniature.ground).lerp("black", 0.25)
    xs, ys = ([6 + cell * (n + 0.5) for n in range(count)] for count in (columns, rows))
    ends = zip(
        miniature.cuts,
        (0, image.height, 0, image.width),
        (ys[0], ys[-1], xs[0], xs[-1]),
        strict=True,
    )
    top, bottom, left, right = (border if is_cut else line for is_cut, border, line in ends)
    for x in xs:
        pygame.draw.line(image, grid, (x, top), (x, bottom), 2)
    for y in ys:
        pygame.draw.line(image, grid, (left, y), (right, y), 2)
    for y, row in zip(ys, miniature.cells, strict=True):
        for x, color in zip(xs, row, strict=True):
            if color:
                pygame.draw.circle(image, color, (x, y), cell / 2)
    return pygame.transform.smoothscale_by(image, side / image.width)


def past_games(
    saved: SavedGames, sit: Callable[[Path, bool], None], open_rating: Callable[[Game], None]
) -> Picker:
    """Return the list of saved games. `sit` takes a save, and whether it is for review."""
    saves = saved.saves()

    @cache
    def row(index: int) -> GameRow:
        path, changed = saves[index]
        try:
            opened = saved.read(path)
        except UnreadableRecord as error:
            cause = _("Kept, but {cause}.").format(cause=error)
            return GameRow(path.name, cause, _("Does not open"), "laser", _when(changed))
        return _row(opened.game, opened.record, _when(changed))

    def buttons(index: int) -> list[Button]:
        path, listed = saves[index][0], row(index)
        resume = [Button(_("Resume"), partial(sit, path, False))] if listed.is_playable else []
        if not listed.game:
            return []
        rating = Button(_("Your rating"), partial(open_rating, listed.game))
        return [*resume, Button(_("Review"), partial(sit, path, True)), rating]

    count = len(saves)
    subtitle = ngettext("{count} game, the latest first", "{count} games, the latest first", count)
    return Picker(_("Your games"), subtitle.format(count=count), count, row, buttons)


def _row(game: Game, record: Record[Any], date: str) -> GameRow:
    last, far, preview = record.tree.last(), record.seats[record.far], game.preview(record)
    names = {side: seat.name or _(preview.titles[side]) for side, seat in record.seats.items()}
    title = _("{near} vs {far}")
    if record.challenger:
        title = _("You vs {far}") if far.is_engine else _("You vs {far}, {strength}")
    strength = game.scale.caption(far.level) if far.level else ""
    title = title.format(near=names[record.near], far=names[record.far], strength=strength)
    moves = ngettext("{count} move", "{count} moves", last.number).format(count=last.number)
    winner, is_over, tone = last.position.winner, last.position.is_over, "text"
    if winner is not None:
        name = names[winner] if record.bots else _(preview.titles[winner])
        yours, theirs = _victory(last.action, preview.margin)
        result, tone = (yours, "accent") if winner == record.challenger else (theirs, "text")
        result = result.format(name=name, margin=preview.margin)
    elif is_over or (record.is_study and "Result" in record.about):
        result = _("Drawn") if is_over else record.about["Result"]
    else:
        result, tone = _("Unfinished"), "dim"
    detail, is_playable = f"{preview.terms}  ·  {moves}", not is_over and not record.is_study
    return GameRow(title, detail, result, tone, date, preview.miniature, is_playable, game)


def _victory(last_action: object, margin: str) -> tuple[str, str]:
    """Return how a game was won, as it is said to the player and of anyone else."""
    if isinstance(last_action, TimeOut):
        return _("You won on time"), _("{name} won on time")
    if isinstance(last_action, Resign):
        return _("You won by resignation"), _("{name} won by resignation")
    if margin:
        return _("You won by {margin}"), _("{name} won by {margin}")
    return _("You won"), _("{name} won")


def _when(nanoseconds: int) -> str:
    return dated(_("%d %b %Y, %H:%M"), nanoseconds // 10**9)
