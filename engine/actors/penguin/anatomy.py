"""The penguin's shapes: a round head on an egg of a body."""

from engine.actors.sculpting import ellipsoid, smooth_union
from engine.render.space import Array

BODY_CENTRE = (0.0, 2.2, 0.0)


def head(points: Array) -> Array:
    skull = ellipsoid(points, (0, 0.1, 0), (2.35, 2.05, 2.15))
    cheeks = ellipsoid(points, (0, -0.7, 0.2), (2.5, 1.3, 2.0))
    return smooth_union(0.18, skull, cheeks)


def body(points: Array) -> Array:
    belly = ellipsoid(points, (0, 1.75, 0.05), (2.35, 1.8, 2.15))
    chest = ellipsoid(points, (0, 3.1, 0), (1.75, 1.6, 1.6))
    return smooth_union(0.25, belly, chest)
