"""The dog's shapes. It faces +z; each part has its own origin."""

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.space import Array

NECK = (0.0, 1.15, 1.95)  # On the body.
HEAD_ABOVE_NECK = (0.0, 1.85, 0.55)
SHOULDER, HIP = (0.85, 0.2, 1.3), (0.9, 0.15, -1.55)
TAIL_ROOT = (0.0, 0.7, -2.55)
EAR_ROOT = (2.02, 1.28, -0.05)  # On the head.
EYE_CENTRE, EYE_RADII = (1.18, 0.45), (0.67, 0.76)


def head(points: Array) -> Array:
    half = mirrored(points)
    skull = ellipsoid(points, (0, 0.15, 0), (2.6, 2.3, 2.3))
    cheeks = ellipsoid(points, (0, -0.7, 0.3), (2.5, 1.4, 1.9))
    muzzle = ellipsoid(half, (0.38, -0.8, 2.15), (0.95, 0.75, 1.05))
    chin = ellipsoid(points, (0, -1.42, 1.85), (0.85, 0.55, 1.0))
    return smooth_union(0.15, skull, cheeks, muzzle, chin)


def body(points: Array) -> Array:
    chest = ellipsoid(points, (0, 0.1, 1.15), (1.6, 1.6, 1.8))
    rump = ellipsoid(points, (0, 0.1, -1.3), (1.4, 1.35, 1.65))
    neck = ellipsoid(points, (0, 1.1, 1.8), (1.2, 1.3, 1.15))
    haunch = ellipsoid(mirrored(points), (1.0, -0.3, -1.5), (0.9, 1.15, 1.2))
    return smooth_union(0.14, smooth_union(0.25, chest, rump, neck), haunch)
