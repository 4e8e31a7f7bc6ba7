"""The cat's shapes. It faces +z, and sits on y = 0; each part has its own origin."""

import numpy as np

from engine.actors.sculpting import egg, melt, mirrored
from engine.render.shapes import revolved
from engine.render.space import Array

BODY_CENTRE = (0.0, 1.5, 0.3)
NECK = (0.0, 4.4, 0.45)  # On the body.
HEAD_ABOVE_NECK = (0.0, 2.0, 0.3)
SHOULDER = (1.0, 3.45, 0.95)
TAIL_ROOT = (0.5, 0.8, -1.7)
EAR_ROOT = (1.95, 1.62, -0.15)  # On the head.
EYE_CENTRE, EYE_RADII = (1.42, -0.05), (0.86, 0.95)
NOSE = (0.0, -0.72, 2.8)


def head(points: Array) -> Array:
    half = mirrored(points)
    skull = egg(points, (0, 0.1, 0), (3.0, 2.45, 2.5))
    cheeks = egg(points, (0, -0.8, 0.15), (3.3, 1.5, 2.2))
    muzzle = egg(half, (0.33, -1.08, 2.1), (0.72, 0.52, 0.62))
    return melt(0.1, melt(0.17, skull, cheeks), muzzle)


def body(points: Array) -> Array:
    half = mirrored(points)
    belly = egg(points, (0, 1.7, -0.1), (2.15, 1.9, 1.95))
    chest = egg(points, (0, 3.3, 0.25), (1.6, 1.9, 1.5))
    haunch = egg(half, (1.6, 1.15, 0.1), (1.15, 1.25, 1.55))
    return melt(0.11, melt(0.2, belly, chest), haunch)


def paw(points: Array) -> Array:
    """The toes point along +z."""
    half = mirrored(points)
    palm = egg(points, (0, 0, -0.05), (0.66, 0.5, 0.7))
    middle_toe = egg(points, (0, -0.06, 0.52), (0.27, 0.36, 0.36))
    side_toe = egg(half, (0.41, -0.08, 0.38), (0.26, 0.33, 0.35))
    return melt(0.04, palm, middle_toe, side_toe)


def ear(rows: int, sides: int) -> Array:
    """A grid: a plump cone with a rounded tip, its front pressed in."""
    down = np.linspace(0, 1, rows) ** 1.6
    width = 1.32 * (0.72 * down + 0.28 * np.sqrt(down)) * (1 + 0.32 * np.sin(np.pi * down))
    points = revolved(np.stack([width, 2.35 - 2.95 * down], -1), sides)
    front = np.maximum(points[..., 2], 0) / np.maximum(width, 1e-6)[:, None]
    hollow = front**3 * width[:, None] * np.minimum(1, down * 4)[:, None]
    points[..., 2] = 0.62 * points[..., 2] - 0.66 * hollow
    return points
