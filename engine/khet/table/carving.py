"""What the Egyptian pieces are made of, and the cuts that they share.

A model stands on y = 0 and faces +z, with its mirror, shield or laser. All are low and keep well
inside their squares, so that from a player's seat none covers its neighbour.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from effects.easing import smoothstep
from engine.khet.pieces import Color
from engine.render import painting, shapes
from engine.render.mesh import COLOR, POSITION, Material, Mesh, Texture, joined
from engine.render.painting import blend, rgb
from engine.render.shapes import painted, prism
from engine.render.space import Array, Vector, unit

BODY = {Color.SILVER: "e6eefc", Color.RED: "e8392b"}
SHADE = {Color.SILVER: "8394bb", Color.RED: "9c1d26"}
INLAY = {Color.SILVER: "5a6ea6", Color.RED: "671420"}
GOLD, LAPIS, TURQUOISE, INK = "ffc94a", "2649b8", "23c4b4", "17131c"
PLINTH = 0.13
GROUND = Material(is_translucent=True)


class Model(NamedTuple):
    """The parts of a piece. `ground` is its shadow, and the light that its glass casts."""

    stone: Mesh
    gold: Mesh
    ground: Mesh
    glass: Mesh | None = None


@cache
def polish() -> Material:
    """Return glazed stone. Its shade is cool, since a warm one would turn silver to mud."""
    x, y = painting.plane(64)
    normals = unit(np.stack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))], -1))
    lit = smoothstep(-0.55, 0.95, normals @ painting.KEY_LIGHT)
    shine = 0.45 * smoothstep(0.3, 0.0, np.hypot(x + 0.26, y - 0.36))
    edge = 0.22 * smoothstep(0.5, 0.0, normals[..., 2])
    color = blend((0.6, 0.63, 0.76), (1.08, 1.05, 1.0), lit) + (shine + edge)[..., None]
    return Material(light=Texture(painting.pixels(color / 2)))


@cache
def gilt() -> Material:
    """Return a metal that mirrors a bright sky above a dark horizon."""
    x, y = painting.plane(64)
    toward_light = 0.85 * y - 0.5 * x
    metal = blend(rgb("c07a16"), rgb(GOLD), smoothstep(-0.7, 0.0, toward_light))
    shine = smoothstep(0.42, 0.05, np.hypot(x + 0.25, y - 0.42))
    return Material(light=Texture(painting.pixels(blend(metal, rgb("fff8d6"), shine) / 2)))


@cache
def glaze() -> Material:
    """Return glass that shines by itself, so that it is as bright in the shade."""
    x, y = painting.plane(64)
    slant = x + 0.35 * y
    streaks = smoothstep(0.13, 0.09, abs(slant + 0.3)) + smoothstep(0.05, 0.02, abs(slant + 0.04))
    return Material(Texture(painting.pixels(blend((0.62, 0.88, 0.97), (1, 1, 1), streaks))))


def _outward(outline: Array) -> Array:
    """Return how each corner of a convex outline moves when all its edges move out by one."""
    along = unit(np.roll(outline, -1, 0) - outline)
    after = np.stack([-along[:, 1], along[:, 0]], -1)
    before = np.roll(after, 1, 0)
    return (before + after) / (1 + (before * after).sum(1, keepdims=True))


def inset(outline: Vector, by: float) -> Array:
    return np.asarray(outline) - by * _outward(np.asarray(outline, float))


def mirrored(right: Vector) -> Array:
    """Return a whole outline from its right half, which runs from the front to the back."""
    return np.vstack([right, np.multiply(right, (-1, 1))[::-1]])


def bevelled(outline: Vector, low: float, high: float, bevel: float = 0.04) -> Mesh:
    """Return a slab whose upper edges are cut to catch the light."""
    rim = prism(outline, inset(outline, bevel), high - bevel, high)
    return joined([prism(outline, outline, low, high - bevel), rim])


def plinth(code: str, outline: Vector) -> Mesh:
    return painted(code, bevelled(outline, 0, PLINTH))


def pedestal(color: Color, outline: Vector, top: str | None = None) -> Mesh:
    """Return a plinth whose top, dark unless given, sets off a figure of the same stone."""
    inlay = inset(outline, 0.13)
    slab = painted(top or INLAY[color], prism(inlay, inlay, 0, PLINTH + 0.01))
    return joined([plinth(BODY[color], outline), slab])


def grounded(mesh: Mesh, top: float) -> Mesh:
    """Return the mesh darkened below `top`, where less light would reach."""
    vertices = mesh.vertices.copy()
    height = vertices[:, POSITION][:, 1:2]
    vertices[:, COLOR][:, :3] *= 0.84 + 0.16 * smoothstep(0, top, height)
    return Mesh(vertices, mesh.triangles, mesh.draft and grounded(mesh.draft, top))


def shadow(outline: Vector, width: float = 0.2) -> Mesh:
    """Return a soft dark rim around a footprint."""
    inner = np.asarray(outline, float)
    loops = np.array([inner, inner + width * unit(_outward(inner))])
    points = np.insert(np.concatenate([loops, loops[:, :1]], 1), 1, 0.02, 2)
    return shapes.surface(points, (0, 1, 0), color=[[(0, 0, 0, 0.6)], [(0, 0, 0, 0)]])
