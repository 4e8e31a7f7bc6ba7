"""The board, the bowls and their lids."""

from functools import cache, partial

import numpy as np

from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.go.board import COLUMN_LETTERS, point_at, star_points
from engine.go.table import stones
from engine.go.table.layout import BOWL_RADIUS, LID_RADIUS, STONE_HEIGHT, Layout
from engine.render import painting, shapes
from engine.render.mesh import NOTHING, UV, Item, Material, Mesh, Texture, joined
from engine.render.painting import rgb
from engine.render.space import Array, pose
from engine.table import platform
from engine.table.looks import GoBoard

BEVEL = 0.14
GOLDEN_ANGLE = 2.39996
BOWL_FILL = 2.35
LID_LAYERS = 4


def _marble(size: int, pale: str, dark: str) -> Array:
    """Return cloudy stone, whose veins are pale so that none is taken for a line of the grid."""
    clouds = sum(painting.noise(size, 3 * n, 3 * n, seed=n) / n**0.9 for n in (1, 3, 9, 27))
    stone = painting.blend(rgb(pale), rgb(dark), np.asarray(0.5 + 0.17 * clouds))
    x, y = painting.plane(size)
    veins = np.exp(-7 * abs(np.sin(np.pi * (x + y) + 0.8 * clouds)))
    return painting.blend(stone, (1, 1, 1), 0.2 * veins)


@baked
def _top(pale: str, dark: str, rings: int) -> Array:
    color = painting.wood(768, pale, dark, rings, seed=11) if rings else _marble(768, pale, dark)
    x, y = painting.plane(768)
    color *= (1.04 - 0.1 * ((x + 0.2) ** 2 + (y + 0.1) ** 2))[..., None]  # A pool of lamplight.
    return painting.pixels(color)


@baked
def _bowl_wood(pale: str, dark: str) -> Array:
    return painting.pixels(painting.wood(256, pale, dark, 9, seed=21).transpose(1, 0, 2))


@scene_cache(maxsize=2)
def _materials(style: GoBoard) -> tuple[Material, Material, Material]:
    """Return those of the board's top, its sides and the bowls."""
    top = Texture(partial(_top, style.pale, style.dark, style.rings), repeats=True)
    matt = painting.light(ambient=0.5, gloss=0.03, rim=0)
    lacquer = painting.light(ambient=0.36, gloss=0.75, sharpness=50, rim=0.4)
    bowls = Material(Texture(_bowl_wood(*style.bowl), repeats=True), lacquer)
    return Material(top), Material(top, matt), bowls


def _ink(layout: Layout) -> Array:
    return np.append(rgb(layout.look.go.ink), 0.95)


@scene_cache(maxsize=4)
def board(layout: Layout) -> list[Item]:
    top, sides, _ = _materials(layout.look.go)
    width, last, spacing = 2 * layout.half_width, layout.size - 1, layout.spacing
    walls = shapes.slab(width, width, -platform.FLOOR, BEVEL).tinted((0.92, 0.86, 0.8, 1))
    items = [Item(shapes.decals((0, 0, 0), width - 2 * BEVEL), top), Item(walls, sides)]

    lines = range(layout.size)
    starts = layout.at([point_at(n, 0) for n in lines] + [point_at(0, n) for n in lines], 0.004)
    ends = layout.at([point_at(n, last) for n in lines] + [point_at(last, n) for n in lines], 0.004)
    grid = shapes.strokes(starts, ends, 0.17 + 0.03 * spacing, _ink(layout))
    items.append(
        Item(shapes.cropped(grid, 0.6, 1), Material(painting.band(0.27, 0.1), is_translucent=True))
    )
    if stars := star_points(layout.size):
        stars = stars[:4] + stars[8:] if layout.size < 15 else stars
        dots = shapes.decals(layout.at(stars, 0.006), 0.3 * spacing**0.5, _ink(layout))
        items.append(Item(dots, Material(painting.blob(0.7), is_translucent=True)))
    return [*items, _coordinates(layout)]


def _coordinates(layout: Layout) -> Item:
    size, lines = layout.size, range(layout.size)
    most = len(COLUMN_LETTERS)  # One atlas serves every size of board.
    atlas, uv = painting.lettering((*COLUMN_LETTERS, *(str(most - n) for n in range(most))))
    uv = np.vstack([uv[:size], uv[-size:]])
    outward = 0.84 * layout.spacing * np.repeat([(0, 0, 1), (1, 0, 0)], size, 0)
    first = [point_at(0, n) for n in lines] + [point_at(n, 0) for n in lines]
    last = [point_at(size - 1, n) for n in lines] + [point_at(n, size - 1) for n in lines]
    centres = np.vstack([layout.at(first, 0.006) - outward, layout.at(last, 0.006) + outward])
    labels = shapes.decals(centres, 0.78 * layout.spacing**0.6, 0.85 * _ink(layout))
    labels.vertices[:, UV] = np.vstack([uv, uv]).reshape(-1, 2)
    return Item(shapes.cropped(labels, 0.8, 0.6), Material(atlas, is_translucent=True))


def _turned(*curves: list[tuple[float, float]]) -> Mesh:
    profile = np.vstack([shapes.curve(handles, 8)[bool(n) :] for n, handles in enumerate(curves)])
    return shapes.lathe(profile, 36).with_draft(
        shapes.lathe(profile[[*range(0, len(profile) - 1, 3), -1]], 16)
    )


@cache
@baked
def _bowl_mesh() -> Mesh:
    r = BOWL_RADIUS
    inside = [(0, 1.7), (2.9, 1.7), (2.2, 2.4), (2.0, 2.95)]
    lip = [(2.0, 2.95), (1.92, 3.2), (2.2, 3.25), (2.3, 3.0)]
    shoulder = [(2.3, 3.0), (2.5, 2.7), (r, 2.3), (r, 1.7)]
    return _turned(inside, lip, shoulder, [(r, 1.7), (r, 0.8), (2.1, 0.1), (1.4, 0)])


@cache
@baked
def _lid_mesh() -> Mesh:
    r = LID_RADIUS
    dish = [(0, 0.25), (1.2, 0.25), (r - 0.35, 0.25), (r - 0.25, 0.7)]
    rim = [(r - 0.25, 0.7), (r - 0.1, 1.0), (r + 0.35, 0.6), (r - 0.7, 0)]
    return _turned(dish, rim).tinted((0.74, 0.72, 0.72, 1))


def _heap(count: int, radius: float, width: float, *, tilt: float, seed: int) -> list[Array]:
    """Return transforms for stones in a sunflower's spiral, which fills a disc evenly."""
    random, placements = np.random.default_rng(seed), []
    for index in range(count):
        distance, angle = radius * np.sqrt((index + 0.3) / count), index * GOLDEN_ANGLE + seed
        place = (distance * np.cos(angle), 0, distance * np.sin(angle))
        slope = random.uniform(0.3, 1) * tilt
        placements.append(pose(place, yaw=random.uniform(0, 360), pitch=slope, scale=width))
    return placements


@baked
def _bowlful(width: float) -> Mesh:
    stone, heap = stones.mesh(1.0), []
    for layer, (radius, shade) in enumerate([(1.62, 0.6), (1.35, 0.88), (0.65, 1.0)]):
        level = pose((0, BOWL_FILL + 0.26 * layer, 0))
        count = round(6.5 * (radius / width) ** 2) + 1
        for index, place in enumerate(_heap(count, radius, width, tilt=24, seed=layer)):
            is_buried = not layer and index < count // 3
            placed = (stone.with_draft(NOTHING) if is_buried else stone).moved(level @ place)
            heap.append(placed.tinted((shade, shade, shade, 1)))
    return joined(heap)


@scene_cache(maxsize=6)
def bowl(layout: Layout, color: int, *, is_near: bool) -> list[Item]:
    centre, heap = layout.bowl(is_near=is_near), _bowlful(min(layout.spacing, 1.15))
    return [
        Item(_bowl_mesh(), _materials(layout.look.go)[2], pose(centre)),
        Item(heap, stones.material(color, layout.look), pose(centre)),
        platform.round_shadow(centre[0], centre[2], BOWL_RADIUS),
    ]


@scene_cache(maxsize=6)
def lid(layout: Layout, *, is_near: bool) -> list[Item]:
    x, _, z = centre = layout.lid(is_near=is_near)
    shadow = platform.round_shadow(x, z, LID_RADIUS * 0.9)
    return [Item(_lid_mesh(), _materials(layout.look.go)[2], pose(centre)), shadow]


@scene_cache(maxsize=6)
def lid_places(layout: Layout, *, is_near: bool) -> list[Array]:
    """Return the transform of each stone in a full lid, from the bottom up."""
    width, places = min(layout.spacing, 1.15), []
    for layer in range(LID_LAYERS):
        radius, height = 1.6 - 0.28 * layer, 0.5 + layer * STONE_HEIGHT * width * 0.85
        level = pose(layout.lid(is_near=is_near) + (0, height, 0))
        heap = _heap(round(4.2 * (radius / width) ** 2) + 1, radius, width, tilt=12, seed=layer)
        places += [level @ place for place in heap]
    return places


@scene_cache(maxsize=4)
def prisoners(layout: Layout, color: int, count: int, *, is_near: bool) -> list[Item]:
    """Return as many prisoners as the lid holds. The panel has the exact number."""
    if not count:
        return []
    heap = [stones.mesh(1.0).moved(place) for place in lid_places(layout, is_near=is_near)[:count]]
    return [Item(joined(heap), stones.material(color, layout.look))]
