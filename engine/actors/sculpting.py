"""Sculpting in smooth blobs. A shape is a function giving each point's distance from its skin."""

from collections.abc import Callable

import numpy as np

from engine.core.baking import baked
from engine.render.mesh import Texture
from engine.render.painting import light
from engine.render.shapes import directions
from engine.render.space import Array, Vector, unit

Shape = Callable[[Array], Array]


def ellipsoid(points: Array, centre: Vector, radii: Vector) -> Array:
    """Return each point's rough distance from an ellipsoid."""
    scaled = (points - centre) / radii
    return (np.sqrt((scaled * scaled).sum(-1)) - 1) * np.min(radii)


def smooth_union(softness: float, *distances: Array) -> Array:
    """Return the distances from the shapes joined, with the creases between them filled."""
    return -softness * np.log(sum(np.exp(-each / softness) for each in distances))


def mirrored(points: Array) -> Array:
    """Return the points with x made positive, so that a right half also makes the left."""
    return np.concatenate([abs(points[..., :1]), points[..., 1:]], -1)


def cast_rays(shape: Shape, starts: Vector, rays: Array, length: float) -> Array:
    """Return where rays that start inside the shape leave it."""
    inside, step = np.zeros((*np.broadcast(starts, rays).shape[:-1], 1)), length
    for _ in range(14):
        step /= 2
        inside += step * (shape(starts + rays * (inside + step)) < 0)[..., None]
    return starts + rays * inside


@baked
def skin(shape: Shape, rings: int, sides: int, centre: Vector = (0, 0, 0)) -> Array:
    """Return a grid of points, and their normals, on a shape wholly in sight from `centre`."""
    points = cast_rays(shape, centre, directions(rings, sides), 8.0)
    slopes = [shape(points + nudge) - shape(points - nudge) for nudge in np.identity(3) * 0.06]
    return np.stack([points, unit(np.stack(slopes, -1))])


def texels(shape: Shape, rows: int, columns: int, centre: Vector = (0, 0, 0)) -> Array:
    """Return each texel's x, y and z on the skin, so that a coat is painted in three dimensions."""
    rays = directions(2 * rows, 2 * columns)[1::2, 1::2]
    return np.moveaxis(cast_rays(shape, centre, rays.astype(np.float32), 8.0), -1, 0)


def spot(x: Array, y: Array, centre: tuple[float, float], radii: tuple[float, float]) -> Array:
    """Return a distance that is 0 at the centre of an ellipse and 1 on its rim."""
    return np.hypot((x - centre[0]) / radii[0], (y - centre[1]) / radii[1])


def vinyl() -> Texture:
    return light(ambient=0.72, gloss=0.17, sharpness=30, rim=0.22)
