"""A shot as a line through space."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engine.khet.pieces import Color, Move
from engine.khet.position import Position, Shot
from engine.khet.table.layout import BEAM_HEIGHT, SQUARE, Layout
from engine.match.errors import IllegalMove
from engine.render import painting, shapes, symbols
from engine.render.mesh import Item, Material, joined
from engine.render.space import Array, unit

MUZZLE = 0.5
PREVIEW_COLORS = {Color.SILVER: (0.85, 0.96, 1, 1), Color.RED: (1, 0.36, 0.28, 1)}


@lru_cache(maxsize=8)
def corners(layout: Layout, shot: Shot) -> Array:
    """Return the beam's corners: the muzzle, each mirror, and the end."""
    squares = [shot.source, *shot.squares]
    if shot.reaches_wall:
        squares.append(squares[-1].neighbour(shot.heading))
    points = np.array([layout.at(square, BEAM_HEIGHT) for square in squares])
    steps = unit(np.diff(points, axis=0))
    turns = points[1:-1][(steps[1:] != steps[:-1]).any(1)]
    short = SQUARE / 2 if shot.reaches_wall else 0.3
    return np.vstack([points[0] + MUZZLE * steps[0], turns, points[-1] - short * steps[-1]])


def length(points: Array) -> float:
    return float(abs(np.diff(points, axis=0)).sum())


def first_part(points: Array, share: float) -> list[tuple[Array, Array]]:
    """Return the segments that the light has covered once it is `share` of the way along."""
    left, segments = max(share, 1e-3) * length(points), []
    for start, end in pairwise(points):
        reach = float(abs(end - start).sum())
        if left > 0:
            segments.append((start, start + (end - start) * min(left / reach, 1)))
        left -= reach
    return segments


def preview(layout: Layout, position: Position, considered: Move | None) -> list[Item]:
    """Return both beams after a legal move, if any, and a ring under what each would destroy."""
    with suppress(IllegalMove):
        position = position.play(considered) if considered else position
    items = []
    for color, ink in PREVIEW_COLORS.items():
        points = corners(layout, shot := position.trace(color))
        dashes = np.vstack(
            [np.linspace(a, b, 2 * round(abs(b - a).sum() * 1.5) + 2) for a, b in pairwise(points)]
        )
        outline = shapes.strokes(points[:-1], points[1:], 0.36, (0.01, 0.01, 0.04, 0.6))
        lines = joined([outline, shapes.strokes(dashes[::2], dashes[1::2], 0.22, ink)])
        items.append(Item(lines, Material(painting.band(0.55, 0.3), is_translucent=True)))
        if shot.destroyed:
            victim = layout.at(shot.squares[-1], BEAM_HEIGHT)
            items += symbols.flat([victim], 2.6, (1, 0.75, 0.1, 1), painting.hoop(0.16))
    return items
