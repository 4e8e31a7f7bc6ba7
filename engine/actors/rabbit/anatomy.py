"""The rabbit's shapes: full cheeks, and a pear of a body that sits up on its haunches."""

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.space import Array

BODY_CENTRE = (0.0, 1.5, 0.2)


def head(points: Array) -> Array:
    half = mirrored(points)
    skull = ellipsoid(points, (0, 0.15, 0), (2.45, 2.0, 2.05))
    cheeks = ellipsoid(half, (0.75, -0.72, 0.25), (2.0, 1.25, 1.75))
    pads = ellipsoid(half, (0.32, -0.88, 1.85), (0.66, 0.5, 0.62))
    bridge = ellipsoid(points, (0, -0.35, 1.7), (0.55, 0.75, 0.66))
    chin = ellipsoid(points, (0, -1.42, 1.45), (0.7, 0.48, 0.66))
    return smooth_union(0.12, smooth_union(0.17, skull, cheeks), pads, bridge, chin)


def body(points: Array) -> Array:
    belly = ellipsoid(points, (0, 1.5, 0), (1.85, 1.6, 1.75))
    chest = ellipsoid(points, (0, 2.7, 0.15), (1.35, 1.35, 1.25))
    haunch = ellipsoid(mirrored(points), (1.45, 0.95, 0.2), (1.0, 0.95, 1.4))
    return smooth_union(0.12, smooth_union(0.2, belly, chest), haunch)
