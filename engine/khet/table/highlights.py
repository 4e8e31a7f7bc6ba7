"""Signs on the Khet board: the selection, where it may go, the last move and a hint."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.khet.pieces import ALL_SQUARES, Color, Move, Piece, Square, Turn
from engine.khet.position import Position
from engine.khet.table.figures import TALLEST, Figures
from engine.khet.table.layout import BEAM_HEIGHT, RING_WIDTH, SQUARE, Layout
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
BADGE_RADIUS = 0.48
GHOSTS = {Color.SILVER.code: (0.88, 0.9, 0.94, 1.0), Color.RED.code: (0.85, 0.2, 0.15, 1.0)}


def _on_squares(layout: Layout, squares: Sequence[Square], color: Vector, shape: str) -> list[Item]:
    places = [layout.at(square, 0.03) for square in squares]
    width = SQUARE * (1.14 if shape == "brackets" else 1)
    return symbols.flat(places, width, color, symbols.shape(shape))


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

    if not piece:
        return Spot(foot, width, True, None, (top, width), ghost)
    waist, crown = layout.at(square, 2 * BEAM_HEIGHT), (top, 0.42 * SQUARE)
    return Spot(waist, width, True, None, (top, width), ghost, crown, (foot, RING_WIDTH))


def last_move(layout: Layout, move: Move | None) -> list[Item]:
    squares = {move.origin, move.target} if move else set()
    return _on_squares(layout, sorted(squares), np.multiply(GOLD, 0.5), "tile")


def choices(layout: Layout, selection: Selection) -> list[Item]:
    selected = [selection.selected] if selection.selected else []
    targets = _on_squares(layout, selection.targets(), GREEN, "tile")
    targets += _on_squares(layout, selection.targets(), WHITE, "dot")
    return targets + _on_squares(layout, selected, GOLD, "tile")


def cursor(layout: Layout, selection: Selection) -> list[Item]:
    if not (square := selection.cursor):
        return []
    if not selection.uses_keys:
        is_shown = selection.is_own(square) or square in selection.targets()
        return _on_squares(layout, [square] if is_shown else [], WHITE, "brackets")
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
    """Return the turn arrows' places: side by side at an edge of the square that is free."""
    if not (square := selection.selected):
        return {}
    right, _, back, eye = camera.placement[:3].T
    across = np.array([1.0, 0, 0]) if abs(right[0]) > abs(right[2]) else np.array([0, 0, 1.0])
    across *= np.sign(across @ right) * SQUARE / 2
    middle, near = layout.at(square), np.cross(across, (0, 1, 0))

    def harm(side: tuple[Array, Array]) -> int:
        """Return 2 if the arrows would cover a piece on this side, and 1 if a label."""
        neighbour = layout.square_at(middle + 2 * side[0])
        return 2 if selection.position.piece_at(neighbour) else int(neighbour not in ALL_SQUARES)

    out, along = min((-near, across), (near, across), (across, near), (-across, -near), key=harm)
    pair = {turn: middle + 1.2 * out + 0.52 * turn * along for turn in selection.turns()}
    # Moved along the line of sight, they keep their place on screen and no piece can hide them.
    return {t: at + 3 * (back if camera.is_flat else unit(eye - at)) for t, at in pair.items()}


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
