"""Getting about on a sphere. A place is a unit vector and a heading is a tangent to it, so there
are no latitudes, and no poles to go wrong at. On one vector, plain floats often beat numpy."""

import math
from typing import Any

import numpy as np

from effects.easing import Array as Array

RADIUS = 28.0  # At sea level.


def normalised(vector: Array) -> Array:
    return vector / math.hypot(*vector.tolist())


def right_of(heading: Array, up: Array) -> Array:
    (a, b, c), (x, y, z) = heading.tolist(), up.tolist()
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


def tangent(vector: Array, up: Array) -> Array:
    """Return the level direction nearest to `vector`, or any if it points straight up or down."""
    (a, b, c), (x, y, z) = vector.tolist(), up.tolist()
    rise = a * x + b * y + c * z
    a, b, c = a - x * rise, b - y * rise, c - z * rise
    if (length := math.hypot(a, b, c)) < 1e-6:
        return normalised(right_of(np.identity(3)[np.argmin(abs(up))], up))
    return np.array((a / length, b / length, c / length))


def turned(heading: Array, up: Array, radians: float) -> Array:
    """Return the heading turned clockwise, as seen from above."""
    (a, b, c), (x, y, z), sine = heading.tolist(), up.tolist(), math.sin(radians)
    x, y, z = x * sine, y * sine, z * sine
    kept = math.cos(radians)
    return np.array((a * kept + b * z - c * y, b * kept + c * x - a * z, c * kept + a * y - b * x))


def bearing(target: Array, heading: Array, up: Array) -> float:
    """Return how far clockwise from `heading` the target lies, in radians."""
    (i, j, k), (a, b, c), (x, y, z) = target.tolist(), heading.tolist(), up.tolist()
    right = i * (b * z - c * y) + j * (c * x - a * z) + k * (a * y - b * x)
    return math.atan2(right, i * a + j * b + k * c)


def advanced(place: Array, heading: Array, distance: float, radius: float = RADIUS) -> Array:
    (a, b, c), (x, y, z), angle = heading.tolist(), place.tolist(), distance / radius
    kept, gone = math.cos(angle), math.sin(angle)
    x, y, z = x * kept + a * gone, y * kept + b * gone, z * kept + c * gone
    length = math.hypot(x, y, z)
    return np.array((x / length, y / length, z / length))


def carried(heading: Array, start: Array, end: Array) -> Array:
    """Return the same heading after the shortest way from one place to another."""
    (a, b, c), (u, v, w), (x, y, z) = heading.tolist(), start.tolist(), end.tolist()
    lean = (a * x + b * y + c * z) / (1 + u * x + v * y + w * z)
    return tangent(np.array((a - (u + x) * lean, b - (v + y) * lean, c - (w + z) * lean)), end)


def distance(places: Array, other: Array) -> Any:
    """Return the distance along the surface at sea level, from one place or many."""
    if places.ndim == other.ndim == 1:
        return RADIUS * math.acos(min(max(places.dot(other), -1), 1))
    return RADIUS * np.arccos(np.minimum(np.maximum(places @ other, -1), 1))


def frame(place: Array, heading: Array, radius: float, scale: float = 1.0) -> Array:
    """Return the transform of something that stands at `place` with its -z along `heading`."""
    (a, b, c), (x, y, z) = heading.tolist(), place.tolist()
    a, b, c = -a * scale, -b * scale, -c * scale
    return np.array(
        (
            *(y * c - z * b, x * scale, a, x * radius),
            *(z * a - x * c, y * scale, b, y * radius),
            *(x * b - y * a, z * scale, c, z * radius),
            *(0.0, 0.0, 0.0, 1.0),
        )
    ).reshape(4, 4)
