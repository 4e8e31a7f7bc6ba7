"""A beam is two quads crossed at a right angle, so that it has width from every side."""

import math

import numpy as np

from effects.easing import Array


def crossed_quads(start: Array, end: Array, width: float) -> Array:
    """Return the corners, (2, 4, 3), of a beam cut off at `start` and at the level of `end`."""
    along = end - start
    x, y, z = (along / max(float(np.linalg.norm(along)), 1e-9)).tolist()
    flat = math.hypot(x, z)
    sx, sz = (z / flat, -x / flat) if flat > 1e-6 else (1.0, 0.0)
    level, upright = np.array([sx, 0, sz]), np.array([y * sz, z * sx - x * sz, -y * sx])
    # Turned by an eighth, neither quad is edge-on to a player looking down the beam.
    sides = np.array([level + upright, level - upright]) * width / math.sqrt(8)
    corners = np.stack([start - sides, end - sides, end + sides, start + sides], 1)
    if y < -0.1:  # Slide the far corners along the beam until they all lie on the board.
        corners[:, 1:3] -= along * ((corners[:, 1:3, 1:2] - end[1]) / along[1])
    return corners


def flicker(elapsed: float) -> float:
    """Return a factor near 1 for the beam's width."""
    return 1 + 0.1 * math.sin(elapsed * 47) + 0.06 * math.sin(elapsed * 83)
