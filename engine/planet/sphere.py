"""Getting about on a sphere. A place is a unit vector and a heading is a tangent to it, so there
are no latitudes, and no poles to go wrong at."""

import math
from typing import Any

import numpy as np

from effects.easing import Array as Array

RADIUS = 28.0  # At sea level.


def normalised(vector: Array) -> Array:
    return vector / math.sqrt(vector.dot(vector))


def right_of(heading: Array, up: Array) -> Array:
    (a, b, c), (x, y, z) = heading.tolist(), up.tolist()
    return np.array([b * z - c * y, c * x - a * z, a * y - b * x])


def tangent(vector: Array, up: Array) -> Array:
    """Return the level direction nearest to `vector`, or any if it points straight up or down."""
    level = vector - up * vector.dot(up)
    if level.dot(level) < 1e-12:
        level = right_of(np.identity(3)[np.argmin(abs(up))], up)
    return normalised(level)


def turned(heading: Array, up: Array, radians: float) -> Array:
    """Return the heading turned clockwise, as seen from above."""
    return heading * math.cos(radians) + right_of(heading, up) * math.sin(radians)


def bearing(target: Array, heading: Array, up: Array) -> float:
    """Return how far clockwise from `heading` the target lies, in radians."""
    return math.atan2(target @ right_of(heading, up), target @ heading)


def advanced(place: Array, heading: Array, distance: float, radius: float = RADIUS) -> Array:
    angle = distance / radius
    return normalised(place * math.cos(angle) + heading * math.sin(angle))


def carried(heading: Array, start: Array, end: Array) -> Array:
    """Return the same heading after the shortest way from one place to another."""
    return tangent(heading - (start + end) * (heading @ end) / (1 + start @ end), end)


def distance(places: Array, other: Array) -> Any:
    """Return the distance along the surface at sea level, from one place or many."""
    return RADIUS * np.arccos(np.minimum(np.maximum(places @ other, -1), 1))


def frame(place: Array, heading: Array, radius: float, scale: float = 1.0) -> Array:
    """Return the transform of something that stands at `place` with its -z along `heading`."""
    (a, b, c), (x, y, z) = (heading * -scale).tolist(), place.tolist()
    return np.array(
        [
            [y * c - z * b, x * scale, a, x * radius],
            [z * a - x * c, y * scale, b, y * radius],
            [x * b - y * a, z * scale, c, z * radius],
            [0, 0, 0, 1],
        ]
    )
