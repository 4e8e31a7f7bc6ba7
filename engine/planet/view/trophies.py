"""The trophy ladder of a table: a stand in that table's space, and a card for passers-by."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from pygame import FRect

from engine.core.baking import baked
from engine.match.ladder import Ladder
from engine.match.levels import LEVELS
from engine.render import painting, shapes
from engine.render.camera import Camera
from engine.render.mesh import COLOR, Item, Material, Mesh, Texture, joined
from engine.render.renderer import Renderer
from engine.render.shapes import lathe, painted
from engine.render.space import Array, pose
from engine.table.platform import FLOOR, box_shadow
from engine.ui.sheet import EDGE, UNDER_CORNER, Picture, Sheet
from engine.ui.snapshot import Snapshot, StillLife

GOLD = "ffcf45"
STEP_HEIGHTS, SPACING = (1.5, 2.7), 1.7
BACKDROP = "#a9d3ee"  # The sky's blue, behind pictures of cups and wares.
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
    base = painted("6b3d24", lathe([(0, 0.3), (0.42, 0.3), (0.46, 0.24), (0.46, 0)], 12))
    whole = joined([painted(metal, lathe(bowl, 16), *handles), base])
    return whole.moved(pose(scale=0.85 + 0.04 * level))


def _top(level: int) -> Array:
    """Return the middle of a cup's place. They lie on two steps, to the right of the host."""
    row, column = divmod(level - 1, 5)
    return np.array([5.7 + SPACING * column, FLOOR + STEP_HEIGHTS[row], -12.3 - 1.7 * row])


@baked
def _maple() -> Array:
    return painting.pixels(painting.wood(128, "e8b878", "c08a50", rings=12, seed=6).swapaxes(0, 1))


def _step(row: int) -> Mesh:
    """Return a plank with round ends, and a shallow seat for each of five cups."""
    middle, height = _top(5 * row + 3), STEP_HEIGHTS[row]
    profile = [(0, 0), (0.88, 0), (0.98, -0.1), (0.98, -0.28), (0.86, -0.34), (0.86, -height)]
    points = shapes.revolved(profile, 18)
    points[..., 0] += 2 * SPACING * np.sign(points[..., 0].round(3))
    shades = np.power.outer([0.97, 1, 0.92, 0.84, 0.62, 0.84], (1, 1.3, 1.6, 0))
    uv = np.stack([points[..., 0] / 9, (points[..., 2] - points[..., 1]) / 4 + row / 3], -1)
    plank = shapes.surface(points, (0, 1, 0), uv, shades[:, None])
    few = np.ix_([0, 2, 3, 5], [1, 3, 4, 6, 8, 10, 12, 14, 15, 17, 1])
    plank = plank.with_draft(shapes.surface(points[few], (0, 1, 0), uv[few], shades[few[0]]))
    seat = shapes.revolved([(0, 0.02), (0.56, 0.02)], 14)
    depth = 0.8 + 0.17 * seat[..., 2:]  # Its far side is in shade.
    dent = shapes.surface(seat, (0, 1, 0), (0, 0), depth ** (1, 1.2, 1.4, 0))
    seats = dent.scattered(np.outer(range(-2, 3), (SPACING, 0, 0)))
    return joined([plank, seats]).moved(pose(middle))


@cache
def _steps() -> list[Item]:
    wood = Material(Texture(_maple(), repeats=True))
    shadow = box_shadow(2 * SPACING + 0.2, 1.1)
    x, _, z = (_top(3) + _top(8)) / 2
    return [
        Item(joined([_step(0), _step(1)]), wood),
        Item(shadow.mesh.moved(pose((x, 0, z), scale=(1, 1, 0.8))), shadow.material),
    ]


def stand(ladder: Ladder) -> list[Item]:
    """Return the steps, the cups that are won, and a ghost of the next."""
    cups = [cup(level).moved(pose(_top(level))) for level in ladder.won]
    items = [*_steps(), Item(joined(cups), polish())] if cups else list(_steps())
    if level := ladder.next_level:
        ghost = cup(level).moved(pose(_top(level)))
        ghost.vertices[:, COLOR] = 1, 1, 0.85, 1
        items.append(Item(ghost, replace(polish(), is_translucent=True, opacity=0.55)))
    return items


def _portrait(subject: tuple[int, bool, tuple[int, int]]) -> StillLife:
    level, is_won, size = subject
    shadow = Item(cup(level).tinted((0, 0, 0, 0.22)), Material())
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
        sheet.box(
            FRect(box.left + 9, box.top + 9, box.width - 18, CARD_CUP[1] + 6), BACKDROP, radius=8
        )
        for level, picture in zip(LEVELS, pictures(self.renderer, ladder, CARD_CUP), strict=True):
            place = FRect((box.left + 12 + step * (level - 1), box.top + 12), CARD_CUP)
            if level == ladder.next_level:
                sheet.box(place, "paper", radius=6)
            sheet.picture(picture, center=place.center)
        sheet.text(ladder.goal, 15, fit=box.width - 24, center=(box.centerx, box.bottom - 19))
