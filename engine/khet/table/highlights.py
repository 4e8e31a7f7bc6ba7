"""Signs on the Khet board: the selection, where it may go, the last move and a hint."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.khet.pieces import Color, Move, Piece, Square, Turn
from engine.khet.position import Position
from engine.khet.table import carving
from engine.khet.table.figures import TALLEST, Figures
from engine.khet.table.layout import BEAM_HEIGHT, SQUARE, Layout
from engine.khet.table.selection import Selection
from engine.match.markup import Marker
from engine.render import painting, symbols
from engine.render.camera import Camera, Pixel
from engine.render.mesh import Item, Material, Texture
from engine.render.painting import blend, plane, rgb
from engine.render.space import Array, Vector, unit
from engine.table.markup_view import Spot, disc

GREEN, GOLD, WHITE = (0.15, 0.95, 0.6, 0.9), (1, 0.8, 0.25, 0.9), (1, 1, 1, 1)
PINK = (1, 0.35, 0.9, 1)  # No piece or square has it.
BADGE_RADIUS = 0.54
GHOSTS = {Color.SILVER.code: (0.88, 0.9, 0.94, 1.0), Color.RED.code: (0.85, 0.2, 0.15, 1.0)}


def _on_squares(layout: Layout, squares: Sequence[Square], color: Vector, shape: str) -> list[Item]:
    places = [layout.at(square, 0.03) for square in squares]
    width = SQUARE * (1.08 if shape == "brackets" else 1)
    return symbols.flat(places, width, color, symbols.shape(shape))


@cache
def _height(piece: Piece) -> float:
    meshes = (carving.stonework(piece.kind, piece.color, is_djed=way) for way in (False, True))
    tallest = max(float(mesh.corners[:, 1].max()) for mesh in meshes)
    return tallest + carving.OBELISK_STEP * (piece.height - 1)


def spot(layout: Layout, position: Position, square: Square, camera: Camera) -> Spot:
    piece, foot = position.piece_at(square), layout.at(square, 0.06)
    # Raised along the line of sight, a disc stays on its square and no piece can hide it.
    sight = camera.placement[:3, 2] if camera.is_flat else unit(camera.placement[:3, 3] - foot)
    top, width = foot + sight * min(TALLEST / max(sight[1], 0.1), 6), 0.85 * SQUARE

    def ghost(marker: Marker, shared: Spot) -> tuple[list[Item], Spot]:
        place, wide = shared.badge or (top, width)
        wide, items = min(wide, 0.6 * SQUARE), []  # Or it would hide the ghost.
        if marker.piece and not piece:
            items = Figures(layout, position.rules).ghost(Piece.parse(marker.piece), square)
        number = Spot(place, wide, marker.side == Color.RED.code)
        return items + disc(place, wide, GHOSTS[marker.side]), number

    if piece:  # Around its waist, not beneath it.
        waist, crown = layout.at(square, BEAM_HEIGHT), layout.at(square, _height(piece) + 0.05)
        return Spot(waist, 1.1 * SQUARE, True, None, (top, width), ghost, (crown, 0.56 * SQUARE))
    return Spot(layout.at(square, 0.06), 0.85 * SQUARE, True, None, (top, width), ghost)


def last_move(layout: Layout, move: Move | None) -> list[Item]:
    squares = {move.origin, move.target} if move else set()
    return _on_squares(layout, sorted(squares), np.multiply(GOLD, 0.5), "tile")


def choices(layout: Layout, selection: Selection) -> list[Item]:
    selected = [selection.selected] if selection.selected else []
    targets = _on_squares(layout, selection.targets(), GREEN, "tile")
    return targets + _on_squares(layout, selected, GOLD, "tile")


def cursor(layout: Layout, selection: Selection) -> list[Item]:
    if not (square := selection.cursor):
        return []
    if not selection.uses_keys:
        is_shown = selection.is_own(square) or square in selection.targets()
        return _on_squares(layout, [square] if is_shown else [], WHITE, "brackets")
    if selection.position.piece_at(square):  # Raised, or the piece would hide it.
        place = layout.at(square, BEAM_HEIGHT)
        return symbols.flat([place], 1.15 * SQUARE, PINK, symbols.shape("brackets"))
    return _on_squares(layout, [square], PINK, "brackets")


@cache
def _badge(turn: Turn, *, is_lit: bool) -> Texture:
    x, y = plane(96)
    x, radius = x * turn, np.hypot(x, y)
    bow = smoothstep(0.12, 0.08, abs(radius - 0.45)) * ((x < 0) | (y < 0))
    head = smoothstep(0.02, -0.02, np.maximum(abs(x - 0.43) + 0.8 * y - 0.3, -0.06 - y))
    face, ink = (rgb("ffc163"), rgb("35200f")) if is_lit else (rgb("2c1f18"), rgb("ffc163"))
    color = blend(face, ink, np.maximum.reduce([bow, head, smoothstep(0.84, 0.88, radius)]))
    return Texture(painting.pixels(color, smoothstep(0.97, 0.93, radius)))


def badge_places(layout: Layout, selection: Selection, camera: Camera) -> dict[Turn, Array]:
    """Return the turn arrows' places, beside the piece and clear of its neighbours' middles."""
    if not selection.selected:
        return {}
    right, up, _, eye = camera.placement[:3].T
    above = layout.at(selection.selected) + 0.35 * up
    # Moved along the line of sight, they keep their place on screen and no piece can hide them.
    nearer = camera.placement[:3, 2] if camera.is_flat else unit(eye - above)
    return {turn: above + 1.05 * turn * right + 5 * nearer for turn in selection.turns()}


def badge_under(pixel: Pixel, layout: Layout, selection: Selection, camera: Camera) -> Turn | None:
    for turn, place in badge_places(layout, selection, camera).items():
        centre, rim = camera.pixels_of([place, place + BADGE_RADIUS * camera.placement[:3, 0]])
        if np.linalg.norm(centre - pixel) <= np.linalg.norm(centre - rim):
            return turn
    return None


def badges(layout: Layout, selection: Selection, lit: Turn | None, camera: Camera) -> list[Item]:
    items = []
    for turn, place in badge_places(layout, selection, camera).items():
        face = Material(_badge(turn, is_lit=turn == lit), is_translucent=True)
        items.append(Item(symbols.facing(place, 2 * BADGE_RADIUS, WHITE, camera), face))
    return items
