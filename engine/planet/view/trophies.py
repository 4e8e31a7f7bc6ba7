"""The trophy ladder of a table: ten pedestals in that table's space, and a card for passers-by."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from pygame import FRect

from engine.match.ladder import Ladder
from engine.match.levels import LEVELS
from engine.render import painting, shapes
from engine.render.camera import Camera
from engine.render.mesh import UV, Item, Material, Mesh, joined
from engine.render.renderer import Renderer
from engine.render.shapes import block, lathe, painted
from engine.render.space import Array, pose
from engine.table.platform import FLOOR
from engine.ui.sheet import EDGE, UNDER_CORNER, Picture, Sheet
from engine.ui.snapshot import Snapshot, StillLife

WOOD, FELT, GOLD = "54301e", "28504a", "ffcf45"
CARD_CUP = (30, 44)


def polish() -> Material:
    return Material(light=painting.light(gloss=0.6))


@cache
def cup(level: int) -> Mesh:
    """Return a cup of bronze, silver or gold, which is taller for each level."""
    bowl = [
        (0, 1.3),
        (0.5, 1.75),
        (0.58, 1.78),
        (0.52, 1.25),
        (0.12, 0.85),
        (0.1, 0.5),
        (0.36, 0.3),
    ]
    ring = shapes.ring(0.26, 0.06, 12, 4)
    handles = [ring.moved(pose((x, 1.38, 0), pitch=90)) for x in (-0.62, 0.62)]
    metal = "d9905a" if level < 4 else "dde4ee" if level < 8 else GOLD
    base = painted("2e1d16", block(0.8, 0.8, 0, 0.3))
    whole = joined([painted(metal, lathe(bowl, 16), *handles), base])
    return whole.moved(pose(scale=0.85 + 0.04 * level))


def _top(level: int) -> Array:
    """Return the middle of a pedestal's top. They climb in two rows, to the right of the host."""
    row, column = divmod(level - 1, 5)
    height = 1.5 + 0.1 * column + 2.0 * row
    return np.array([5.4 + 1.75 * column - 0.3 * row, FLOOR + height, -12.2 - 1.9 * row])


def _pedestal(level: int, *, is_next: bool) -> Mesh:
    top = _top(level)
    mat = painted(GOLD if is_next else FELT, lathe([(0, 0.06), (0.58, 0.06), (0.66, 0)], 14))
    return joined([painted(WOOD, block(1.6, 1.6, FLOOR - top[1], 0)), mat]).moved(pose(top))


def _upright(centre: Array, width: float, height: float) -> Array:
    return (
        centre + np.array([(-1, 1, 0), (-1, -1, 0), (1, -1, 0), (1, 1, 0)]) * (width, height, 0) / 2
    )


@cache
def _numbers() -> Item:
    atlas, uv = painting.lettering(tuple(map(str, LEVELS)))
    corners = np.array([_upright(_top(level) + (0, -0.42, 0.83), 1.1, 1.1) for level in LEVELS])
    numbers = shapes.quads(corners, (1, 0.93, 0.78, 1))
    numbers.vertices[:, UV] = uv.reshape(-1, 2)
    return Item(numbers, Material(atlas, is_translucent=True))


def stand(ladder: Ladder) -> list[Item]:
    """Return the pedestals and the cups that are won. The next to be filled has a gold mat."""
    pedestals = [_pedestal(level, is_next=level == ladder.next_level) for level in LEVELS]
    items = [Item(joined(pedestals), polish()), _numbers()]
    cups = [cup(level).moved(pose(_top(level))) for level in ladder.won]
    return [*items, Item(joined(cups), polish())] if cups else items


def _portrait(subject: tuple[int, bool, tuple[int, int]]) -> StillLife:
    level, is_won, size = subject
    shadow = Item(cup(level).tinted((0, 0, 0, 0.45)), Material())
    item = Item(cup(level), polish()) if is_won else shadow
    return [item], Camera(size, (0, 1.25, 0), 5.8, pitch=10)


def pictures(renderer: Renderer, ladder: Ladder, size: tuple[int, int]) -> tuple[Picture, ...]:
    """Return a picture for each place: its cup, or only that cup's shadow."""
    return tuple(Snapshot(renderer, _portrait, (n, n in ladder.won, size)) for n in LEVELS)


@dataclass(frozen=True)
class LadderCard:
    renderer: Renderer
    ladder: Ladder

    def lay_out(self, sheet: Sheet) -> None:
        ladder, step = self.ladder, CARD_CUP[0] + 2
        box = FRect(0, 0, step * len(LEVELS) + 22, 92)
        sheet.card(box := box.move_to(topright=(sheet.window.right - EDGE, UNDER_CORNER)))
        for level, picture in zip(LEVELS, pictures(self.renderer, ladder, CARD_CUP), strict=True):
            place = FRect((box.left + 12 + step * (level - 1), box.top + 12), CARD_CUP)
            sheet.box(place, "lit", "accent" if level == ladder.next_level else None, radius=6)
            sheet.picture(picture, center=place.center)
        sheet.text(ladder.goal, 15, fit=box.width - 24, center=(box.centerx, box.bottom - 19))
