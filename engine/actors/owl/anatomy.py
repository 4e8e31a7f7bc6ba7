"""The owl's shapes: a broad head with two discs for a face, on an egg of a body."""

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.space import Array

BODY_CENTRE = (0.0, 2.5, 0.0)


def head(points: Array) -> Array:
    skull = ellipsoid(points, (0, 0, -0.05), (3.0, 2.2, 2.35))
    discs = ellipsoid(mirrored(points), (1.25, -0.1, 1.2), (1.7, 1.7, 1.1))
    return smooth_union(0.16, skull, discs)


def body(points: Array) -> Array:
    belly = ellipsoid(points, (0, 2.2, 0.05), (2.6, 2.0, 2.3))
    chest = ellipsoid(points, (0, 3.6, 0), (2.0, 1.55, 1.85))
    return smooth_union(0.22, belly, chest)
