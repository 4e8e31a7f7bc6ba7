"""Both beams as dashes, and a ring that says what each hit would mean to the player."""

from contextlib import suppress
from enum import Enum
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.khet.pieces import Color, Kind, Move, Piece, Square
from engine.khet.position import Position
from engine.khet.table import beams
from engine.khet.table.layout import RING_WIDTH, Layout
from engine.match.errors import IllegalMove
from engine.render import painting, shapes, symbols
from engine.render.mesh import Item, Material, Texture, joined
from engine.render.painting import blend, rgb

INKS = {Color.SILVER: (0.85, 0.96, 1, 1), Color.RED: (1, 0.46, 0.38, 1)}


class Ring(Enum):
    """Each value is the ring's colour."""

    GAIN = "35f58a"  # A gunsight: one of their pieces would go.
    OWN_GOAL = "ffc21f"  # A striped square: your beam would take your own piece.
    DANGER = "ff2d55"  # A jagged star: their beam is on your piece, or any beam on your pharaoh.


def _ring_for(victim: Piece, shooter: Color, player: Color) -> Ring:
    if victim.color is not player:
        return Ring.GAIN
    return Ring.OWN_GOAL if shooter is player and victim.kind is not Kind.PHARAOH else Ring.DANGER


def rings(position: Position, player: Color) -> dict[Square, Ring]:
    """Return the ring of each piece in a beam. Where both beams meet, the next to fire counts."""
    return {
        hit.square: _ring_for(hit.piece, shooter, player)
        for shooter in (position.to_move.opponent, position.to_move)
        for hit in position.trace(shooter).hits
    }


@cache
def _texture(ring: Ring) -> Texture:
    x, y = painting.plane(128)
    radius, box, ink = np.hypot(x, y), np.maximum(abs(x), abs(y)), rgb(ring.value)
    if ring is Ring.GAIN:
        ticks = np.maximum(np.minimum(abs(x), abs(y)) - 0.07, abs(radius - 0.78) - 0.2)
        outside, edge = (
            np.minimum(abs(radius - 0.8) - 0.055, ticks),
            blend(ink, (1, 1, 1), ticks < 0),
        )
    elif ring is Ring.OWN_GOAL:
        stripes = smoothstep(0.14, 0.2, abs((x + y) * 2.2 % 1 - 0.5))
        outside, edge = box - 0.86, blend(rgb("1c1408"), ink, stripes)
    else:
        teeth = abs(np.arctan2(x, y) / (2 * np.pi) * 12 % 1 - 0.5)
        outside = (radius - 0.68 - 0.64 * teeth) * 0.7
        edge = blend(ink, (1, 1, 1), smoothstep(-0.055, -0.03, outside))
    cover = smoothstep(0.015, -0.015, outside) * smoothstep(-0.2, -0.16, outside)
    return Texture(painting.pixels(edge, cover), smoothing="always")


def _dashes(layout: Layout, position: Position) -> Item:
    outlines, dashes = [], []
    # One side's dashes fall in the other's gaps, since past an Eye both may take the same path.
    for first, (color, ink) in enumerate(INKS.items()):
        segments = beams.route(layout, position.trace(color)).segments()
        starts, ends = np.swapaxes(segments, 0, 1)
        outlines.append(shapes.strokes(starts, ends, 0.34, (0.01, 0.01, 0.04, 0.6)))
        for start, end in segments:
            marks = np.linspace(start, end, 2 * round(abs(end - start).sum() * 1.5) + 2)[first:]
            dashes.append(shapes.strokes(marks[:-1:2], marks[1::2], 0.22, ink))
    return Item(joined(outlines + dashes), Material(painting.band(0.55, 0.3), is_translucent=True))


def preview(
    layout: Layout, position: Position, considered: Move | None, player: Color
) -> list[Item]:
    """Return the beams and the rings as they would be after a legal move, if there is one."""
    with suppress(IllegalMove):
        position = position.play(considered) if considered else position
    items = []
    for square, ring in rings(position, player).items():
        items += symbols.flat([layout.at(square, 0.04)], RING_WIDTH, (1, 1, 1, 1), _texture(ring))
    return [*items, _dashes(layout, position)]
