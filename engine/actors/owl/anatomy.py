"""The owl's shapes: a broad head with two discs for a face, on a barrel of a body."""

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.space import Array

BODY_CENTRE = (0.0, 2.5, 0.0)


def head(points: Array) -> Array:
    skull = ellipsoid(points, (0, 0, -0.05), (3.0, 2.2, 2.35))
    discs = ellipsoid(mirrored(points), (1.25, -0.1, 1.2), (1.7, 1.7, 1.1))
    return smooth_union(0.16, skull, discs)


def body(points: Array) -> Array:
    belly = ellipsoid(points, (0, 2.25, 0), (2.55, 2.1, 2.3))
    chest = ellipsoid(points, (0, 3.7, 0), (2.15, 1.5, 1.9))
    thighs = ellipsoid(mirrored(points), (1.05, 0.8, 0.85), (0.8, 0.65, 0.85))
    return smooth_union(0.12, smooth_union(0.22, belly, chest), thighs)
