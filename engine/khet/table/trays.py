"""The two trays beside the board, and the lost pieces that are thrown into them."""

from functools import cache

import numpy as np

from effects import throw
from effects.easing import hump
from engine.core.scene_cache import scene_cache
from engine.khet.pieces import Color, Piece
from engine.khet.shot import Hit
from engine.khet.state import State
from engine.khet.table import carving, furniture
from engine.khet.table.figures import Carry, Figures, placed
from engine.khet.table.layout import HALF_SIZE, Layout
from engine.match.tree import Node
from engine.render import symbols
from engine.render.mesh import Item, joined
from engine.render.shapes import painted
from engine.render.space import Array, pose
from engine.table import platform

COLUMNS, ROWS, SPACING, SCALE = 3, 4, 1.08, 0.62
BED = platform.FLOOR + 0.4
THROW_HEIGHT = 5.5
REACH = 4.7  # From the board's edge to the far side of a tray.


def _middle(layout: Layout, color: Color) -> Array:
    """Return the middle of a tray. Each side's pieces come to the one at its own end."""
    return np.array([HALF_SIZE[0] + 2.75, BED, 6.5 if color is layout.near else 1.3])


@cache
def _trays(layout: Layout) -> list[Item]:
    def outline(margin: float) -> Array:
        x, z = COLUMNS * SPACING / 2 + margin, ROWS * SPACING / 2 + margin
        return carving.mirrored([(x - 0.25, z), (x, z - 0.25), (x, 0.25 - z), (x - 0.25, -z)])

    items = []
    for color in Color:
        box = painted(layout.look.khet.frame, carving.bevelled(outline(0.33), 0, 0.36, 0.08))
        trim = painted(carving.SHADE[color], carving.bevelled(outline(0.19), 0.3, 0.39, 0.02))
        cloth = painted(layout.look.khet.tile, carving.bevelled(outline(0.07), 0.3, 0.4, 0.01))
        place = pose(_middle(layout, color) - (0, 0.4, 0))
        # From the top down, so that what is covered is not shaded.
        items.append(Item(joined([cloth, trim, box]), carving.polish(), place))
        items.append(Item(carving.shadow(outline(0.33), 0.7), carving.GROUND, place))
        sign = _middle(layout, color) + (0, 0.01, 0)
        items += symbols.flat([sign], 2.2, (0.13, 0.13, 0.15, 0.15), furniture.emblem(color))
    return items


@scene_cache(maxsize=8)
def losses(node: Node[State]) -> tuple[Hit, ...]:
    """Return every hit on the way to a node, in order."""
    shots = (each.position.shot for each in node.line())
    return tuple(hit for shot in shots if shot for hit in shot.hits)


def _slot(layout: Layout, lost: tuple[Hit, ...]) -> Array:
    """Return the place of the last of these hits. A full tray's last place takes all the rest."""
    color = lost[-1].piece.color
    count = sum(hit.piece.color is color for hit in lost)
    column, row = divmod(min(count, COLUMNS * ROWS) - 1, ROWS)
    return _middle(layout, color) + SPACING * np.array([column - 1, 0, row - 1.5])


def _yaw(piece: Piece) -> float:
    return 45 * ((piece.facing or 0) % 2)


@scene_cache(maxsize=64)
def _kept(figures: Figures, piece: Piece, slot: tuple[float, ...]) -> list[Item]:
    return placed(figures.model(piece), pose(slot, yaw=_yaw(piece), scale=SCALE))


@scene_cache(maxsize=4)
def at_rest(figures: Figures, lost: tuple[Hit, ...]) -> list[Item]:
    layout = figures.layout
    slots = {tuple(_slot(layout, lost[: n + 1])): hit.piece for n, hit in enumerate(lost)}
    kept = [item for slot, piece in slots.items() for item in _kept(figures, piece, slot)]
    return _trays(layout) + kept


def thrown(figures: Figures, lost: tuple[Hit, ...], alpha: float, bounce: float) -> list[Item]:
    """Return the last of these hits, `alpha` of the way to its tray, or in its `bounce`."""
    square, piece = lost[-1]
    start = figures.poses(piece, Carry(square))[-1][:3, 3]
    place, spin = throw.flight(start, _slot(figures.layout, lost), THROW_HEIGHT, alpha)
    place[1] += 0.35 * hump(bounce)
    size = 1.15 + (SCALE - 1.15) * alpha**2
    matrix = pose(place, yaw=_yaw(piece) + spin, roll=-2 * spin, scale=size)
    return placed(figures.model(piece), matrix, is_standing=False)
