"""The round platform that a board stands on. The board's top is at y = 0, centred on the origin."""

from functools import cache

import numpy as np

from engine.core.baking import baked
from engine.render import painting, shapes
from engine.render.mesh import UV, Item, Material, Mesh, Texture, joined
from engine.render.painting import rgb
from engine.render.space import Array, Vector, pose

FLOOR = -2.0
RADIUS = 19.7
_PLANKS, _TILE, _SIDES = 6, 34.0, 64


@baked
def _planks() -> Array:
    size = 600
    grain = painting.wood(size, "a06c44", "6a4328", rings=60, seed=4)
    random = np.random.default_rng(2)
    for plank in np.split(grain, _PLANKS, axis=1):
        plank[:] = np.roll(plank, random.integers(size), axis=0) * random.uniform(0.86, 1.1)
        plank[:, :2] *= 0.5
        plank[:, 2] *= 1.15
        plank[random.integers(size)] *= 0.55
    return painting.pixels(grain.transpose(1, 0, 2))


def _turned(profile: list[tuple[float, float]], shades: list[float]) -> Mesh:
    points = shapes.revolved(profile, _SIDES) + (0, FLOOR, 0)
    color = np.array(shades)[:, None, None] * (1, 1, 1, 0) + (0, 0, 0, 1)
    return shapes.surface(points, (0, 1, 0), points[..., ::2] / _TILE, color)


@cache
def boards() -> list[Item]:
    def wall(radius: float, height: float) -> Mesh:
        side = _turned([(radius, height), (RADIUS, -4)], [0.85, 0.55])
        bent = shapes.grid_uv(2, _SIDES + 1) * (4, 2 / _PLANKS)  # Two planks run round it.
        side.vertices[:, UV] = bent.reshape(-1, 2)
        return side

    floor = _turned([(0, 0), (9, 0), (RADIUS - 0.3, 0), (RADIUS, -0.3)], [1.0, 1.0, 0.92, 0.8])
    top = Mesh(_turned([(RADIUS - 0.1, 0)], [0.95]).vertices, shapes.polygon_triangles(_SIDES))
    mesh = joined([floor, wall(RADIUS, -0.3)]).with_draft(joined([top, wall(RADIUS - 0.1, 0)]))
    return [Item(mesh, Material(Texture(_planks, repeats=True)))]


def bone_place(number: int) -> Array:
    """Return the pose of a bone. They lie apart, in two arcs to the left of the host."""
    place, row = divmod(number, 2)
    spoke = pose(yaw=36 + 3.5 * place) @ pose((0, FLOOR + 0.21, -18.3 + 2.1 * row))
    return spoke @ pose(yaw=90 + 6 * (number % 3 - 1), pitch=90, scale=1.65)


def shadow(centre: Vector, width: float, darkness: float) -> Item:
    spot = shapes.cropped(shapes.decals(centre, width, (0, 0, 0, darkness)), 0.85, 0.85)
    return Item(spot, Material(painting.blob(0.35), is_translucent=True))


def round_shadow(x: float, z: float, radius: float) -> Item:
    return shadow((x + 0.14 * radius, FLOOR + 0.03, z + 0.16 * radius), 2.9 * radius, 0.75)


def box_shadow(half_width: float, half_depth: float) -> Item:
    """Return only the soft rim of a shadow, since the box hides the rest."""
    turn = np.radians(np.add.outer([0, 90, 180, 270], [0, 30, 60, 90]).ravel())
    turn, corner = np.append(turn, 0), np.repeat([(1, 1), (1, -1), (-1, -1), (-1, 1)], 4, 0)
    corners = np.vstack([corner, corner[:1]]) * (half_width - 0.9, half_depth - 0.9) + (0.45, 0.5)
    spread = np.array([0.0, 0.9, 1.6, 2.4, 3.6])[:, None]
    x, z = corners[:, 0] + spread * np.sin(turn), corners[:, 1] + spread * np.cos(turn)
    color = np.array([0.85, 0.7, 0.38, 0.14, 0])[:, None, None] * (0, 0, 0, 1)
    points = np.stack([x, np.full_like(x, FLOOR + 0.02), z], -1)
    coarse = np.ix_([0, 3], [n for n in range(len(turn)) if n % 4 in (0, 3)])
    draft = shapes.surface(points[coarse], (0, 1, 0), color=color[[0, -1]])
    mesh = shapes.surface(points, (0, 1, 0), color=color).with_draft(draft)
    return Item(mesh, Material(is_translucent=True))


@baked
def _yarn(at: tuple[float, float, float]) -> Mesh:
    random, radius = np.random.default_rng(5), 1.35
    strands = [shapes.ball(6, 10).moved(pose(scale=radius)).tinted((0.8, 0.8, 0.8, 1))]
    for layer in range(4):
        turn = pose(yaw=random.uniform(0, 360), pitch=35 + 50 * layer, roll=70 * layer)
        for height in np.linspace(-0.75, 0.75, 8)[layer // 2 : 8 - layer // 2 * 2]:
            loop = shapes.ring(np.sqrt((radius + 0.07 * layer) ** 2 - height**2), 0.11, 18, 4)
            strands.append(loop.moved(turn @ pose((0, height, 0))))
    loose = shapes.curve([(0, -1.3, 0.8), (-3, -1.3, 1), (-1, -1.3, 3), (-4, -1.3, 4.5)], 20)
    thread = shapes.tube(loose, np.full(20, 0.1), 4, (0, 1, 0))
    draft = joined([shapes.ball(6, 10).moved(pose(scale=radius + 0.2)), thread])
    return joined([*strands, thread]).with_draft(draft).moved(pose(at)).tinted((*rgb("d9566b"), 1))


@cache
def yarn() -> list[Item]:
    x, z = -14.4, -7.2
    wool = Material(light=painting.light(gloss=0.02))
    return [Item(_yarn((x, FLOOR + 1.45, z)), wool), round_shadow(x, z, 1.4)]
