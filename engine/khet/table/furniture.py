"""The board, its frame, and the laser button."""

from collections.abc import Container
from functools import cache

import numpy as np

from effects.easing import smoothstep
from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.khet.board import FILES, RANKS
from engine.khet.pieces import ALL_SQUARES, Color, Direction, Rules, Square
from engine.khet.table import carving, statues
from engine.khet.table.carving import polish
from engine.khet.table.figures import placed
from engine.khet.table.layout import FRAME, FRAME_HEIGHT, HALF_SIZE, SQUARE, Layout
from engine.render import painting, shapes, symbols
from engine.render.mesh import POSITION, UV, Item, Material, Mesh, Texture, joined
from engine.render.painting import blend, brush, rgb
from engine.render.space import Array, pose
from engine.table import platform
from engine.table.looks import KhetBoard

BUTTON, BUTTON_RADIUS = np.array([HALF_SIZE[0] - 0.98, FRAME_HEIGHT, HALF_SIZE[1] - 0.98]), 0.7
RESERVED_TILES = {Color.SILVER: "a2aec2", Color.RED: "7c1c1e"}
INKS = {Color.SILVER: "eef3fb", Color.RED: "ff8a72"}
_CHECKS = (1, 1.1)


@baked
def _tile() -> Array:
    x, y = painting.plane(128)
    edge = np.maximum(abs(x), abs(y))
    stone = 0.86 + 0.025 * painting.noise(128, 5, 5, 1) + 0.02 * painting.noise(128, 40, 40, 2)
    bevel = smoothstep(0.84, 0.92, edge) * np.where(x + y < 0, 0.14, -0.25)
    grout = 1 - 0.6 * smoothstep(0.93, 0.96, edge)
    return painting.pixels(((stone + bevel) * grout)[..., None] * np.ones(3))


@baked
def _frieze(ink: str) -> Array:
    """Return one square's length of the frame, with v running outward, for vertices to tint."""
    x, y = painting.plane(128)
    color = (0.93 + 0.02 * painting.noise(128, 30, 30, 3))[..., None] * np.ones(3)
    teeth = smoothstep(0.03, -0.03, abs((x * 2) % 1 - 0.5) * 0.9 + 0.32 - y) * (y < 0.76)
    rules = smoothstep(0.04, 0.02, np.minimum(abs(y - 0.2), abs(y - 0.8)))
    return painting.pixels(blend(color, rgb(ink), np.maximum(teeth, rules)))


@cache
@baked
def emblem(color: Color) -> Texture:
    """Return an ankh for Silver, and an eye for Red."""
    x, y = painting.plane(96)
    if color is Color.SILVER:
        ink = smoothstep(0.11, 0.07, abs(np.hypot(x / 0.8, y + 0.45) - 0.34))
        ink += brush(x, y, np.array([(-0.5, 0), (0.5, 0)]), 0.08)
        ink += brush(x, y, np.array([(0, 0), (0, 0.8)]), 0.09)
    else:
        lid = shapes.curve([(-0.8, 0), (-0.3, 0.5), (0.3, 0.5), (0.8, 0)], 10)
        ink = brush(x, abs(y + 0.12), lid, 0.07) + smoothstep(0.25, 0.21, np.hypot(x, y + 0.12))
        ink += brush(x, y, np.array([(-0.15, 0.3), (-0.2, 0.75)]), 0.06)
        ink += brush(x, y, shapes.curve([(0, 0.3), (0.3, 0.8), (0.8, 0.8), (0.65, 0.45)], 8), 0.05)
    return painting.mask(ink)


def _tiles(layout: Layout) -> Item:
    places = np.array([layout.at(square) for square in ALL_SQUARES])
    plain = rgb(layout.look.khet.tile)
    blends = {owner: (plain + rgb(code)) / 2 for owner, code in RESERVED_TILES.items()}
    owners = [(at.reserved_for, _CHECKS[sum(at) % 2]) for at in ALL_SQUARES]
    colors = [blends[owner] if owner else plain * check for owner, check in owners]
    lamp = 1.16 - 0.25 * (places**2).sum(1, keepdims=True) / 130
    tiles = shapes.decals(places, SQUARE, np.insert(colors * lamp, 3, 1, 1).clip(0, 1))
    return Item(tiles, Material(Texture(_tile())))


@cache
def _emblems(layout: Layout) -> dict[Square, Item]:
    return {
        square: symbols.flat([layout.at(square, 0.01)], 1.3, (*rgb(INKS[owner]), 1), emblem(owner))[
            0
        ]
        for square in ALL_SQUARES
        if (owner := square.reserved_for)
    }


def emblems(layout: Layout, occupied: Container[Square]) -> list[Item]:
    """Return the signs of the reserved squares, but none that would blur a piece's outline."""
    return [item for square, item in _emblems(layout).items() if square not in occupied]


def _frame(style: KhetBoard) -> list[Item]:
    rails = []
    for side, (along, out) in enumerate([HALF_SIZE, HALF_SIZE[::-1]] * 2):
        rows = [
            [(x * (along - inset), FRAME_HEIGHT, out - inset) for x in (-1, 1)]
            for inset in (FRAME, 0.1)
        ]
        rail = shapes.surface(np.array(rows), (0, 1, 0))
        rail.vertices[:, 0] = rail.vertices[:, POSITION][:, 0] / SQUARE
        lip = shapes.block(2 * (along - FRAME) + 0.3, 0.16, 0, FRAME_HEIGHT + 0.04)
        lip = lip.moved(pose((0, 0, out - FRAME + 0.07)))
        rails.append((rail.moved(pose(yaw=90 * side)), lip.moved(pose(yaw=90 * side))))
    tops, lips = map(joined, zip(*rails, strict=True))
    stone = (*rgb(style.frame), 1)
    walls = shapes.slab(2 * HALF_SIZE[0], 2 * HALF_SIZE[1], FRAME_HEIGHT - platform.FLOOR, 0.1)
    walls = walls.moved(pose((0, FRAME_HEIGHT, 0))).tinted(np.multiply(stone, (0.8, 0.76, 0.72, 1)))
    return [
        Item(tops.tinted(stone), Material(Texture(_frieze(style.frieze), repeats=True))),
        Item(joined([walls, lips.tinted((*rgb(style.trim), 1))]), polish()),
    ]


def towers(layout: Layout, rules: Rules) -> dict[Color, Array]:
    """Return the pose of each laser that stands in the frame."""
    if rules is Rules.KHET2:
        return {}
    ends = (
        (Color.SILVER, Square(FILES - 1, -1), Direction.N),
        (Color.RED, Square(0, RANKS), Direction.S),
    )
    return {color: pose(layout.at(at), yaw=layout.yaw(way)) for color, at, way in ends}


def label_places(layout: Layout, rules: Rules) -> Array:
    """Return where the files and ranks are named, twice over. A tower bears its file's letter."""
    files = [(layout.at(Square(file, 0))[0], HALF_SIZE[1] - FRAME + 0.66) for file in range(FILES)]
    ranks = [(HALF_SIZE[0] - FRAME + 0.62, layout.at(Square(0, rank))[2]) for rank in range(RANKS)]
    across = np.repeat([(1, -1), (-1, 1)], (FILES, RANKS), 0)
    places = np.insert(np.vstack([files + ranks, (files + ranks) * across]), 1, FRAME_HEIGHT, 1)
    for tower in towers(layout, rules).values():
        roof = tower[:3, 3] + (0, statues.TOWER_TOP + 0.01, 0)
        places[np.linalg.norm(places - roof, axis=1).argmin()] = roof
    return places + (0, 0.01, 0)


def _coordinates(layout: Layout, rules: Rules) -> Item:
    atlas, uv = painting.lettering((*"abcdefghij", *"12345678"))
    labels = shapes.decals(label_places(layout, rules), 1.0, (0.2, 0.11, 0.04, 0.9))
    labels.vertices[:, UV] = np.vstack([uv, uv]).reshape(-1, 2)
    return Item(shapes.cropped(labels, 0.6, 0.85), Material(atlas, is_translucent=True))


@scene_cache(maxsize=4)
def board(layout: Layout, rules: Rules) -> list[Item]:
    standing = towers(layout, rules).items()
    lasers = [item for color, place in standing for item in placed(statues.tower(color), place)]
    return [_tiles(layout), *_frame(layout.look.khet), *lasers, _coordinates(layout, rules)]


@cache
def button(*, is_lit: bool) -> list[Item]:
    rim = shapes.ring(BUTTON_RADIUS, 0.15, 24, 6).tinted((*rgb(carving.GOLD), 1))
    dome: Mesh = shapes.ball(10, 24).moved(pose(scale=(BUTTON_RADIUS, 0.42, BUTTON_RADIUS)))
    red, ambient = ("ff4a30", 0.95) if is_lit else ("5c1a1a", 0.4)
    glass = Material(light=painting.light(red, ambient=ambient, gloss=0.7))
    items = [Item(rim, polish(), pose(BUTTON)), Item(dome, glass, pose(BUTTON))]
    items += symbols.flat([BUTTON + (0, 0.44, 0)], 0.95, (1, 0.9, 0.6, 1), symbols.shape("bolt"))
    if is_lit:
        items += symbols.flat([BUTTON + (0, 0.45, 0)], 6.0, (1, 0.3, 0.12, 0.55), painting.halo())
    return items
