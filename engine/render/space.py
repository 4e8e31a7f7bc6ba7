"""Vectors and 4x4 transforms. y is up, angles are in degrees, and `a @ b` applies b first."""

import math
import struct
from collections.abc import Callable, Sequence
from math import cos, sin
from typing import Any

import numpy as np

from effects.easing import Array as Array

Vector = Sequence[Any] | Array  # Or several.

IDENTITY = np.identity(4)
_RADIAN = math.pi / 180
_pack: Callable[..., None] = struct.Struct("16d").pack_into


def unit(vectors: Array) -> Array:
    if vectors.ndim == 1:  # Four times as fast, and most calls are for one.
        return vectors / max(math.sqrt(vectors.dot(vectors)), 1e-12)
    lengths = np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    return vectors / np.maximum(lengths, 1e-12)


def pose(
    at: Vector = (0, 0, 0),
    *,
    yaw: float = 0,
    pitch: float = 0,
    roll: float = 0,
    scale: float | tuple[float, float, float] = 1,
) -> Array:
    """Scale, roll about z, pitch about x, yaw about y, and then move to `at`."""
    x, y, z = scale if isinstance(scale, tuple) else (scale, scale, scale)
    yaw, pitch, roll = yaw * _RADIAN, pitch * _RADIAN, roll * _RADIAN
    sy, cy, sp, cp, sr, cr = sin(yaw), cos(yaw), sin(pitch), cos(pitch), sin(roll), cos(roll)
    return transform(
        (x * (cy * cr + sy * sp * sr), y * (sy * sp * cr - cy * sr), z * sy * cp, at[0]),
        (x * cp * sr, y * cp * cr, -z * sp, at[1]),
        (x * (cy * sp * sr - sy * cr), y * (sy * sr + cy * sp * cr), z * cy * cp, at[2]),
    )


def transform(*rows: tuple[float, ...]) -> Array:
    """Return the transform with these first three rows, in half the time that `np.array` takes."""
    matrix = np.empty((4, 4))
    _pack(matrix, 0, *rows[0], *rows[1], *rows[2], 0.0, 0.0, 0.0, 1.0)
    return matrix


def apply(matrix: Array, points: Vector) -> Array:
    return np.dot(points, matrix[:3, :3].T) + matrix[:3, 3]
