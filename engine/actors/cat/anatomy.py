"""The cat's shapes. It faces +z, and sits on y = 0; each part has its own origin."""

import numpy as np

from engine.actors.sculpting import ellipsoid, mirrored, smooth_union
from engine.render.shapes import revolved
from engine.render.space import Array

BODY_CENTRE = (0.0, 1.5, 0.3)


def head(points: Array) -> Array:
    half = mirrored(points)
    skull = ellipsoid(points, (0, 0.1, 0), (3.0, 2.45, 2.5))
    cheeks = ellipsoid(points, (0, -0.8, 0.15), (3.3, 1.5, 2.2))
    pads = ellipsoid(half, (0.36, -1.08, 2.22), (0.74, 0.56, 0.72))
    bridge = ellipsoid(points, (0, -0.55, 2.15), (0.5, 0.7, 0.66))
    chin = ellipsoid(points, (0, -1.6, 1.75), (0.75, 0.5, 0.7))
    return smooth_union(0.13, smooth_union(0.17, skull, cheeks), pads, bridge, chin)


def body(points: Array) -> Array:
    half = mirrored(points)
    belly = ellipsoid(points, (0, 1.7, -0.1), (1.9, 1.9, 1.9))
    chest = ellipsoid(points, (0, 3.3, 0.25), (1.5, 1.8, 1.45))
    shoulder = ellipsoid(half, (1.02, 3.15, 0.85), (0.74, 1.05, 0.8))
    haunch = ellipsoid(half, (1.65, 1.25, 0.05), (1.12, 1.22, 1.45))
    return smooth_union(0.13, smooth_union(0.2, belly, chest, shoulder), haunch)


def ear(rows: int, sides: int) -> Array:
    """Return a grid of points on a plump cone with a rounded tip, its front pressed in."""
    down = np.linspace(0, 1, rows) ** 2
    width = 1.36 * (0.5 * down + 0.5 * np.sqrt(down)) * (1 + 0.2 * np.sin(np.pi * down))
    points = revolved(np.stack([width, 2.05 - 2.85 * down], -1), sides)
    front = np.maximum(points[..., 2], 0) / np.maximum(width, 1e-6)[:, None]
    hollow = front**3 * width[:, None] * np.minimum(1, down * 4)[:, None]
    points[..., 2] = 0.8 * points[..., 2] - 0.78 * hollow
    return points
