"""The dog's shapes. It faces +z; each part has its own origin."""

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.space import Array

NECK = (0.0, 1.15, 1.95)  # On the body.
HEAD_ABOVE_NECK = (0.0, 1.85, 0.55)
FRONT_HIP, BACK_HIP = (0.95, -0.3, 1.55), (1.05, -0.25, -1.75)
TAIL_ROOT = (0.0, 0.7, -2.55)
EAR_ROOT = (2.2, 1.55, -0.05)  # On the head.
JAW_HINGE = (0.0, -1.3, 1.0)
EYE_CENTRE, EYE_RADII = (1.2, 0.48), (0.62, 0.7)
LEG_LENGTH = 2.3


def head(points: Array) -> Array:
    half = mirrored(points)
    skull = ellipsoid(points, (0, 0.15, 0), (2.55, 2.3, 2.3))
    cheeks = ellipsoid(points, (0, -0.7, 0.3), (2.5, 1.4, 1.9))
    muzzle = ellipsoid(half, (0.42, -0.74, 2.0), (1.05, 0.98, 1.1))
    return smooth_union(0.17, skull, cheeks, muzzle)


def body(points: Array) -> Array:
    chest = ellipsoid(points, (0, 0.1, 1.2), (1.7, 1.72, 1.8))
    rump = ellipsoid(points, (0, 0, -1.35), (1.6, 1.5, 1.7))
    neck = ellipsoid(points, (0, 1.1, 1.8), (1.2, 1.3, 1.15))
    return smooth_union(0.25, chest, rump, neck)


def ear(points: Array) -> Array:
    """Return the distances from an ear that hangs from just above the origin."""
    root = ellipsoid(points, (0, 0.8, 0), (0.4, 0.85, 0.75))
    flap = ellipsoid(points, (0, -0.45, 0), (0.34, 1.25, 1.1))
    return smooth_union(0.3, root, flap)


def leg(points: Array) -> Array:
    """Return the distances from a leg with its ankle at the origin, LEG_LENGTH from sole to hip."""
    thigh = ellipsoid(points, (0, 1.1, -0.05), (0.7, 1.25, 0.78))
    shin = ellipsoid(points, (0, 0.2, 0), (0.5, 0.8, 0.5))
    paw = ellipsoid(points, (0, -0.15, 0.2), (0.6, 0.36, 0.74))
    return smooth_union(0.16, thigh, shin, paw)
