"""The stones, and their shadows."""

from functools import cache

import numpy as np

from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.go.board import BLACK, STRIDE, WHITE, Cells
from engine.go.table.layout import STONE_HEIGHT, Layout
from engine.render import painting, shapes
from engine.render.mesh import NOTHING, Item, Material, Mesh, Texture
from engine.render.space import Array, pose
from engine.table.looks import PLAIN, Look, Stone

BAND = 2 * STRIDE  # Two rows share a mesh: few to draw, yet little to redraw after a move.
SMALL = 1.3  # Stones that lie closer together than this are many, and get a coarser draft.


def material(color: int, look: Look = PLAIN) -> Material:
    return _material(look.black, 0.3, 0.2) if color == BLACK else _material(look.white, 0.56, 0.06)


@cache
@baked
def _material(stone: Stone, ambient: float, rim: float) -> Material:
    lit = painting.light(stone.color, ambient, stone.gloss, stone.sharpness, rim).pixels[..., :3]
    x, y = painting.plane(size := len(lit))
    glow = np.exp(-5 * ((x - 0.3) ** 2 + (y + 0.2) ** 2))[..., None] * painting.rgb(stone.glow)
    grain = 1 + stone.speckle * 0.4 * painting.noise(size, 26, 26, seed=1)[..., None]
    return Material(light=Texture(painting.pixels(lit / 255 * grain + glow / 2)))


def _coarse_top() -> Mesh:
    """Return the top of a unit ball in 18 triangles: a pentagon, within a rim of ten sides."""

    def corners(crown: float, rim: float) -> Array:
        angles = np.radians([crown, rim])
        rings = shapes.revolved(np.stack([np.sin(angles), np.cos(angles)], -1), 10)
        return np.vstack([rings[0, :-1:2], rings[1, :-1]])

    upper = np.arange(5)
    after, (left, middle, right) = (upper + 1) % 5, (5 + (2 * upper + n) % 10 for n in range(3))
    skirt = np.hstack([(upper, left, middle), (upper, middle, after), (after, middle, right)]).T
    top = Mesh.of(corners(50, 95), np.vstack([shapes.polygon_triangles(5), skirt]), corners(50, 84))
    return top.moved(pose(scale=(1.02, 1, 1.02)))  # As broad, on the whole, as the circle.


@cache
def mesh(spacing: float, *, is_closed: bool = False) -> Mesh:
    """Return a stone. One that stays the right way up needs no underside."""

    def lens(degrees: list[int], sides: int) -> Mesh:
        angles = np.radians(degrees)
        ball = shapes.revolved(np.stack([np.sin(angles), np.cos(angles)], -1), sides)
        whole = shapes.surface(ball, ball)
        with_area = np.r_[0 : 2 * sides : 2, 2 * sides : len(whole.triangles)]  # Around the pole.
        return Mesh(whole.vertices, whole.triangles[with_area])

    underside = [180] if is_closed else []
    fine = lens([0, 22, 44, 64, 80, 94, 115, 145, *underside], 22)
    draft = lens([0, 60, 102, *underside], 12)
    if not is_closed and spacing < SMALL:
        draft = _coarse_top()
    radius = 0.485 * spacing
    return fine.with_draft(draft).moved(pose(scale=(radius, STONE_HEIGHT / 2 * spacing, radius)))


def shadows(places: Array, spacing: float, darkness: float = 0.6) -> Item:
    centres = np.reshape(places, (-1, 3)) * (1, 0, 1) + np.array([0.09, 0.014, 0.1]) * spacing
    color = np.array([0.1, 0.04, 0, 1]) * darkness
    spots = shapes.decals(centres, 1.4 * spacing, color)
    spots = spots.with_draft(shapes.decals(centres, 1.05 * spacing, color))  # Fewer pixels.
    return Item(spots, Material(painting.blob(0.35), is_translucent=True))


def loose(places: Array, colors: Cells | list[int], layout: Layout) -> list[Item]:
    """Return stones that are off the grid, with their centres at `places`."""
    return [
        Item(
            mesh(layout.spacing).scattered(places[np.equal(colors, color)]),
            material(color, layout.look),
        )
        for color in (BLACK, WHITE)
        if color in colors
    ]


def lifted(
    place: Array,
    color: int,
    layout: Layout,
    bearing: float = 0.0,
    tilt: float = 0.0,
    scale: float | tuple[float, float, float] = 1.0,
) -> list[Item]:
    """Return a moving stone, tilted toward a bearing, and its shadow."""
    matrix = pose(place, yaw=bearing, pitch=tilt, scale=scale)
    stone = Item(mesh(layout.spacing, is_closed=True), material(color, layout.look), matrix)
    return [stone, *shadow_under(place, layout, float(np.max(scale)))]


def shadow_under(place: Array, layout: Layout, width: float) -> list[Item]:
    """Return the shadow of a stone in the air, unless it is past the board's edge."""
    if abs(place[::2]).max() > layout.half_width - layout.spacing:
        return []
    height = max(place[1] - layout.spacing * STONE_HEIGHT / 2, 0)
    return [shadows(place, layout.spacing * width, 0.6 / (1 + 0.4 * height))]


def ghosts(places: Array, color: int, layout: Layout, opacity: float = 0.5) -> Item:
    faint = mesh(layout.spacing).scattered(places).tinted([opacity] * 4)
    return Item(faint, Material(light=material(color, layout.look).light, is_translucent=True))


@scene_cache(maxsize=64)
def _band(layout: Layout, start: int, content: bytes) -> list[Item]:
    cells = np.frombuffer(content, np.int8)
    found = np.flatnonzero((cells == BLACK) | (cells == WHITE))
    if not len(found):
        return []
    places = layout.stone_at(found + start)
    shade = shadows(places, layout.spacing)
    if layout.spacing < SMALL:  # Hardly any of them shows, and they took 3 ms of a draft.
        shade.mesh = shade.mesh.with_draft(NOTHING)
    return [*loose(places, cells[found], layout), shade]


def resting(layout: Layout, cells: Cells) -> list[Item]:
    content, starts = cells.tobytes(), range(STRIDE, (layout.size + 1) * STRIDE, BAND)
    items = [item for at in starts for item in _band(layout, at, content[at : at + BAND])]
    black = material(BLACK, layout.look)
    return sorted(items, key=lambda item: item.material is black)  # Fewer switches.
