"""Signs on the board: the last move, a blast's traces, the player's choices and the count."""

from collections.abc import Sequence

import numpy as np

from effects import pop
from engine.core.scene_cache import scene_cache
from engine.go.board import BLACK, EDGE, EMPTY, WHITE, Cells, opponent, point_named, points_of
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.scoring import NoPoint
from engine.go.table import legend, stones
from engine.go.table.layout import STONE_HEIGHT, Layout
from engine.go.table.selection import Selection
from engine.match.markup import Marker
from engine.render import painting, shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material, Texture
from engine.render.space import Array, Vector, unit
from engine.table.markup_view import Spot

ON_STONE, ON_BOARD = STONE_HEIGHT + 0.02, 0.02
RED, GREEN, BLUE = (1, 0.16, 0.1, 1), (0.1, 0.95, 0.62, 1), (0.05, 0.42, 0.95, 1)
GOLD = (1, 0.85, 0.2, 1)
INKS = {BLACK: (0.05, 0.05, 0.07, 1), WHITE: (1, 1, 0.98, 1)}
FAINTEST_CLAIM, DOOMED = 0.1, 0.3
Pushes = Sequence[tuple[int, int]]


def _symbols(
    layout: Layout, points: list[int], height: float, width: float, color: Vector, shape: Texture
) -> list[Item]:
    return symbols.flat(layout.at(points, height), width * layout.spacing, color, shape)


def _arrows(
    layout: Layout, pushes: Pushes, height: float, span: tuple[float, float], color: Vector
) -> list[Item]:
    """Return an arrow for each push.

    `span` is how many lines after the old point each begins, and short of the new one ends.
    """
    if not pushes:
        return []
    starts, ends = (layout.at(points, height) for points in zip(*pushes, strict=True))
    begin, stop = span
    step = unit(ends - starts) * layout.spacing
    mesh = shapes.strokes(starts + begin * step, ends - stop * step, 0.4 * layout.spacing, color)
    return [Item(mesh, Material(symbols.shape("arrow"), is_translucent=True))]


@scene_cache(maxsize=2)
def last_move(layout: Layout, position: Position) -> list[Item]:
    point = position.last_move
    if not point or position.cells[point] == EMPTY or not position.is_playing:
        return []
    color = (1, 0.8, 0.4, 1) if position.cells[point] == BLACK else (0.3, 0.2, 0.1, 1)
    return _symbols(layout, [point], ON_STONE, 0.52, color, painting.hoop(0.3))


@scene_cache(maxsize=2)
def scorch(layout: Layout, blast: Blast) -> list[Item]:
    """Return the soot that a laser leaves, or the pale dust of a pop."""
    color = (0.56, 0.6, 0.6, 0.6) if blast.is_pop else (0.2, 0.07, 0.02, 0.72)
    return _symbols(layout, [blast.target], 0.01, 2.3, color, symbols.shape("scorch"))


@scene_cache(maxsize=2)
def trails(layout: Layout, blast: Blast, after: Position) -> list[Item]:
    left = [blast.source] if blast.is_pop and after.cells[blast.source] == EMPTY else []
    color = (0.72, 0.13, 0.04, 0.85)
    arrows = _arrows(layout, after.change.pushes, ON_BOARD, (-0.25, 0.42), color)
    return arrows + _symbols(layout, left, ON_BOARD, 0.8, color, painting.hoop(0.14))


def territory(layout: Layout, points: list[int], color: int) -> list[Item]:
    return _symbols(layout, points, ON_BOARD, 0.48, INKS[color], symbols.shape("square"))


def count(layout: Layout, position: Position, dead: frozenset[int]) -> list[Item]:
    score, square, items = position.score(dead), symbols.shape("square"), list[Item]()
    for color, ink in INKS.items():
        if fallen := [stone for stone in dead if position.cells[stone] == color]:
            items.insert(0, stones.ghosts(layout.stone_at(fallen), color, layout, 0.45))
        owned = set(points_of(score.territory, color))
        items += territory(layout, sorted(owned - dead), color)
        items += _symbols(layout, sorted(owned & dead), ON_STONE, 0.42, ink, square)
    for reason in NoPoint:
        mark = legend.symbol(reason)
        points = {point for point, why in score.uncounted.items() if why is reason}
        for some, height in ((points - dead, ON_BOARD), (points & dead, ON_STONE)):
            items += _symbols(layout, sorted(some), height, mark.width, mark.color, mark.shape)
    return items


def shading(layout: Layout, cells: Cells, ownership: Array) -> list[Item]:
    """Return a tint for each point that leans to one side, and a square on each doomed stone."""
    items = []
    for color, sign in ((BLACK, 1), (WHITE, -1)):
        claim, ink = sign * ownership, np.array(INKS[color])
        if len(points := np.flatnonzero((claim > FAINTEST_CLAIM) & (cells != EDGE))):
            tints = 0.6 * claim[points, None] * ink
            tiles = shapes.decals(layout.at(points, 0.008), layout.spacing, tints)
            items.append(Item(tiles, Material(is_translucent=True)))
        doomed = points_of(np.where(claim > DOOMED, cells, EMPTY), opponent(color))
        items += _symbols(layout, doomed, ON_STONE, 0.42, ink, symbols.shape("square"))
    return items


def spot(layout: Layout, position: Position, name: str) -> Spot:
    point = point_named(name, layout.size)
    content = position.cells[point]
    place = layout.at(point, 0.01 + (ON_STONE if content else ON_BOARD))

    def ghost(marker: Marker, _spot: Spot) -> tuple[list[Item], Spot]:
        color = marker.side
        stone = stones.ghosts(layout.stone_at([point]), color, layout, 0.8)
        is_dark = (content or color) == BLACK  # A stone that the line captures is still there.
        top = Spot(layout.at(point, 0.01 + ON_STONE), layout.spacing, is_dark)
        return [] if content else [stone], top

    if content:  # A badge leaves the rim of the stone in sight.
        badge = place, 0.75 * layout.spacing
        return Spot(place, layout.spacing, content == BLACK, None, badge, ghost)
    top = layout.look.go
    red, green, blue = (2 * painting.rgb(top.pale) + painting.rgb(top.dark)) / 3
    return Spot(place, layout.spacing, False, (red, green, blue, 1), None, ghost)


def choices(layout: Layout, selection: Selection) -> list[Item]:
    color, hoop = GREEN if selection.is_choosing_source else RED, painting.hoop(0.17)
    points = selection.choices()
    lit = _symbols(layout, points, ON_BOARD, 1.5, color, painting.blob(0.62))
    lit += _symbols(layout, points, ON_STONE, 0.7, color, hoop)  # Neighbours hide the glow below.
    leaper = [selection.source] if selection.source else []
    return lit + _symbols(layout, leaper, ON_STONE, 1.25, GOLD, hoop)


def cursor(layout: Layout, selection: Selection, camera: Camera) -> list[Item]:
    """Return the ghost stone, or what the blast under the cursor would do."""
    position, point, items = selection.position, selection.cursor, []
    if point is None or position.stage == "over":
        return []
    is_empty = position.cells[point] == EMPTY
    if position.stage == "move" and is_empty:
        items.append(stones.ghosts(layout.stone_at([point]), position.turn, layout))
    if preview := selection.preview():
        return _preview(layout, *preview, camera)
    if selection.uses_keys or (position.stage != "move" and not is_empty):
        height = ON_BOARD if is_empty else STONE_HEIGHT * 0.8
        items += _symbols(layout, [point], height, 1.35, BLUE, symbols.shape("brackets"))
    return items


def _preview(layout: Layout, blast: Blast, after: Position, camera: Camera) -> list[Item]:
    change, items = after.change, []
    assert change.before_captures is not None
    for _, end in change.pushes:
        color = int(change.before_captures[end])
        items.append(stones.ghosts(layout.stone_at([end]), color, layout, 0.5))
    items += _arrows(layout, change.pushes, ON_STONE, (0.3, -0.05), BLUE)
    doomed = [blast.target, *change.captured]
    items += _symbols(layout, doomed, ON_STONE + 0.02, 0.8, RED, symbols.shape("cross"))
    if blast.is_pop:
        items += _arc(leap_beads(layout, blast, change.pushes, camera), layout.spacing)
    return items


def leap_beads(layout: Layout, blast: Blast, pushes: Pushes, camera: Camera) -> Array:
    """Return places along a pop's leap, less those that this camera would see over a push."""
    start, target = layout.stone_at([blast.source, blast.target]) / layout.spacing
    times = np.linspace(0, pop.flight_seconds(0), 30)[1:-1]
    path = pop.position(start, target, times) * layout.spacing
    for origin, end in pushes:
        way = np.linspace(layout.at(origin, ON_STONE), layout.at(end, ON_STONE), 5)
        pixels = camera.pixels_of(way)
        beside = camera.pixels_of(way[0] + camera.placement[:3, 0] * layout.spacing * 0.6)
        gaps = np.linalg.norm(camera.pixels_of(path)[:, None] - pixels, axis=2).min(1)
        path = path[gaps > np.linalg.norm(beside - pixels[0])]
    return path


def _arc(path: Array, spacing: float) -> list[Item]:
    beads = shapes.ball(4, 8).moved(np.diag([0.075 * spacing] * 3 + [1])).scattered(path)
    return [Item(beads.tinted(GOLD), Material())] if len(path) else []
