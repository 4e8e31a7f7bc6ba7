"""The fennec's shapes: a wedge of a head with a fine snout, on a slight body."""

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.space import Array

BODY_CENTRE = (0.0, 1.5, 0.2)


def head(points: Array) -> Array:
    skull = ellipsoid(points, (0, 0.15, 0), (2.35, 1.85, 2.0))
    cheeks = ellipsoid(points, (0, -0.55, 0.15), (2.7, 1.1, 1.75))
    muzzle = ellipsoid(points, (0, -0.78, 1.7), (0.95, 0.68, 1.05))
    snout = ellipsoid(points, (0, -0.72, 2.5), (0.48, 0.42, 0.75))
    chin = ellipsoid(points, (0, -1.25, 1.65), (0.8, 0.55, 1.0))
    return smooth_union(0.13, smooth_union(0.16, skull, cheeks), muzzle, snout, chin)


def body(points: Array) -> Array:
    half = mirrored(points)
    belly = ellipsoid(points, (0, 1.45, -0.15), (1.5, 1.6, 1.6))
    chest = ellipsoid(points, (0, 2.9, 0.3), (1.3, 1.6, 1.3))
    shoulder = ellipsoid(half, (0.85, 2.7, 0.75), (0.6, 0.9, 0.65))
    haunch = ellipsoid(half, (1.3, 1.05, -0.05), (0.92, 1.05, 1.25))
    return smooth_union(0.12, smooth_union(0.2, belly, chest, shoulder), haunch)
