"""Things to wear that more than one animal has: knitwear, flowers, bows and medals."""

import numpy as np

from effects.easing import smoothstep
from engine.actors.sculpting import Shape, blade, cast_rays, shiny, swatch, zigzag
from engine.render import shapes
from engine.render.mesh import NORMAL, POSITION, UV, Material, Mesh, Texture, both_sides, joined
from engine.render.painting import blend, pixels, rgb
from engine.render.shapes import painted
from engine.render.space import Array, pose, unit


def medal(picture: Array, radius: float) -> tuple[Mesh, Material]:
    """Return a shiny disc that faces +z and shows a square picture."""
    disc = shapes.ball(6, 20).moved(pose(pitch=90))
    disc.vertices[:, UV] = disc.vertices[:, POSITION][:, :2] * (0.5, -0.5) + 0.5
    flat = disc.moved(pose(scale=(radius, radius, 0.26 * radius)))
    return flat, Material(Texture(picture), shiny().light)


def bow() -> Mesh:
    """Return a tied ribbon that faces +z."""
    wing = blade((0.55, 1.2, 0.22), (8, 8), widest=0.82, point=0.35, root=0.2, cup=0.15)
    knot = shapes.ball(5, 8).moved(pose((0, 0, 0.1), scale=(0.28, 0.34, 0.26)))
    return joined([both_sides(wing.moved(pose(roll=-90))), knot])


def rosette(petal: Mesh, count: int) -> Mesh:
    return joined(petal.moved(pose(roll=360 * n / count) @ pose(pitch=12)) for n in range(count))


def daisy(petals: str = "ffffff", heart: str = "ffc933") -> Mesh:
    """Return a flower of radius 1 that faces +z, with a few triangles to each petal."""
    turn = np.linspace(np.pi, -np.pi, 33)
    rim = 0.86 + 0.14 * np.array([-1.9, 0.6, 1, 0.6] * 8 + [-1.9])
    flat = np.stack([np.sin(turn), np.cos(turn), 0 * turn + 0.15], -1) * rim[:, None]
    shade = np.array([(0.8, 0.8, 0.85, 1), (1, 1, 1, 1), (0.8, 0.85, 0.8, 1)])[:, None]
    grid = np.stack([0 * flat, flat, 0 * flat - (0, 0, 0.2)])
    head = shapes.surface(grid, (0, 0.3, 1), color=shade)
    middle = shapes.ball(4, 8).moved(pose((0, 0, 0.06), pitch=90, scale=(0.33, 0.22, 0.33)))
    return joined([painted(petals, head), painted(heart, middle)])


def leaf(length: float) -> Mesh:
    return blade((0.3 * length, length, 0.06 * length), (4, 4), point=0.9)


def bobble_hat() -> Mesh:
    """Return a knitted hat with a brim of radius 1, for the paint of `knitted_hat`."""
    crown = [(0, 1.06), (0.28, 1.02), (0.55, 0.88), (0.77, 0.66), (0.9, 0.42), (0.94, 0.27)]
    brim = [(1.02, 0.26), (1.07, 0.18), (1.08, 0.03), (1.03, -0.07), (0, -0.08)]
    return shapes.lathe(crown + brim, 28)


def knitted_hat(wool: str, trim: str) -> Array:
    u, v = swatch(256)
    band = smoothstep(0.03, 0.022, abs(v - 0.3 - 0.05 * zigzag(12 * u)))
    color = blend(rgb(wool), rgb(trim), np.maximum(band, smoothstep(0.51, 0.53, v)))
    ribs = zigzag(36 * u) ** 2 * (0.07 + 0.13 * (v > 0.52))
    return pixels(color * (1 - ribs - 0.2 * smoothstep(0.06, 0, abs(v - 0.5)))[..., None])


def pompom(code: str) -> Mesh:
    """Return a tufted ball of radius 1."""
    points = shapes.directions(10, 18)
    tufts = np.sin(9 * np.roll(points, 1, -1) + 5 * points)
    ball = shapes.surface(points, unit(points + 0.16 * tufts))
    return painted(code, ball.with_draft(shapes.ball(5, 8)))


def knitted_stripes(wool: str, trim: str, stripes: int) -> Array:
    """Return ribbed wool with bands across v."""
    u, v = swatch(128)
    color = blend(rgb(wool), rgb(trim), smoothstep(0.42, 0.34, zigzag(stripes * v)))
    return pixels(color * (1 - 0.13 * zigzag(12 * u) ** 2)[..., None])


def loop(shape: Shape, place: Array, thickness: float) -> Mesh:
    """Return a roll of cloth that circles a body about the y axis of `place`. v runs along it."""
    rays = shapes.revolved([(1, 0)], 26)[0] @ place[:3, :3].T
    path = cast_rays(shape, place[:3, 3], rays, 8.0) + 0.35 * thickness * rays
    roll = shapes.tube(path, np.full(len(path), thickness), 8, place[:3, 1])
    rings = roll.vertices.reshape(len(path), -1, 12)
    rings[-1, :, NORMAL], rings[-1, :, POSITION] = rings[0, :, NORMAL], rings[0, :, POSITION]
    return roll


def scarf_end(width: float, length: float) -> Mesh:
    """Return a flat, fringed end that grows up from the origin, striped like the loop."""
    rows = [(0, 0.86), (0.9, 0.85), (1, 0.8), (0.98, 0.6), (0.92, 0.4), (0.8, 0.2), (0.55, 0)]
    flat = pose(scale=(width, length, 0.3 * width))
    cloth = shapes.lathe(rows, 8).moved(flat)
    cloth.vertices[:, 1] = cloth.vertices[:, POSITION][:, 1] / length / 2.7
    tassel = blade((0.2 * width, 0.24 * length, 0.18 * width), (3, 4), root=0.8, paint=(0, 0))
    places = np.array([(x * width, 0.78 * length, 0) for x in (-0.72, -0.24, 0.24, 0.72)])
    return joined([cloth, tassel.scattered(places)])
