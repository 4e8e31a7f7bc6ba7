"""Eyes, lids and mouth: thin patches that hug the head, cut anew for each expression."""

from functools import cache, lru_cache

import numpy as np

from engine.actors.cat import anatomy, coat
from engine.actors.cat.anatomy import EYE_CENTRE, EYE_RADII
from engine.actors.sculpting import shoot
from engine.core.baking import baked
from engine.render.mesh import Mesh, joined
from engine.render.painting import rgb
from engine.render.shapes import curve, decals, directions, surface, tube
from engine.render.space import Array, pose

_ACROSS = -np.cos(np.linspace(0, np.pi, 15))  # From the nose outward, closer at the corners.
_RIM = np.sqrt(1 - _ACROSS**2)
_MAP_STEP = 0.02


@baked
def _depth_map() -> Array:
    y, x = np.mgrid[-2.2:1.5:_MAP_STEP, 0:2.8:_MAP_STEP]
    return shoot(anatomy.head, np.stack([x, y, 0 * x + 0.8], -1), np.array([0, 0, 1.0]), 4.0)[
        ..., 2
    ]


_depths = cache(_depth_map)


def on_face(x: Array, y: Array, lift: float | Array) -> Array:
    rows, columns = (
        ((y + 2.2) / _MAP_STEP + 0.5).astype(int),
        (abs(x) / _MAP_STEP + 0.5).astype(int),
    )
    points = np.empty((*y.shape, 3))
    points[..., 0], points[..., 1], points[..., 2] = x, y, _depths()[rows, columns] + lift
    return points


def _strip(side: int, top: Array, bottom: Array, rows: int, lift: float) -> tuple[Array, Array]:
    """The grid between two curves over an eye, and where its points are in the unit circle."""
    flat = np.empty((rows, len(_ACROSS), 2))
    flat[..., 0] = side * _ACROSS
    flat[..., 1] = top + (bottom - top) * (np.arange(rows) / (rows - 1))[:, None]
    flat = flat[:, ::side]
    x, y = flat[..., 0], flat[..., 1]
    bulge = 0.1 * np.maximum(1 - x * x - y * y, 0)
    at_x, at_y = side * EYE_CENTRE[0] + x * EYE_RADII[0], EYE_CENTRE[1] + y * EYE_RADII[1]
    return on_face(at_x, at_y, lift + bulge), flat * (1, -1)


def _lid_edges(lid: float, smile: float, frown: float) -> tuple[Array, Array]:
    """The heights of the upper and the lower lid, which meet in one line when the eye is shut."""
    shut_line = -0.12 + (0.85 * smile - 0.36) * (1 - _ACROSS**2)
    brow = 1.25 - 0.85 * abs(frown) + 0.55 * frown * _ACROSS
    upper = np.maximum(np.minimum(_RIM, brow), -_RIM)
    upper = upper + (shut_line - upper) * lid
    lower = -_RIM + (shut_line + _RIM) * max(lid**3, 0.45 * smile)
    return upper, np.minimum(lower, upper)


@lru_cache(maxsize=256)
def lids(side: int, lid: float, smile: float, frown: float) -> tuple[Mesh, Mesh]:
    """The glassy front of the open part of an eye, and the dark lines of its two lids."""
    upper, lower = _lid_edges(lid, smile, frown)
    points, flat = _strip(side, upper, lower, 5, 0.05)
    weight = (0.035 + 0.1 * _RIM**0.7) * (1 + 0.35 * _ACROSS * (1 - lid))
    lashes = [(upper + weight, upper - 0.03 - 0.04 * lid), (lower + 0.025, lower - 0.035)]
    ink = (*coat.INK, 1)
    lines = [surface(_strip(side, *edges, 2, 0.075)[0], (0, 0, 1), color=ink) for edges in lashes]
    return surface(points, (0, 0, 1), flat / 2 + 0.5), joined(lines)


@lru_cache(maxsize=256)
def eyeball(glass: Mesh, gaze_right: float, gaze_down: float) -> Mesh:
    """Just behind `glass`, with the iris slid toward what it looks at."""
    vertices = glass.vertices.copy()
    vertices[:, :2] = (vertices[:, :2] - 0.5) * 0.72 + (
        0.5 - 0.085 * gaze_right,
        0.5 - 0.07 * gaze_down,
    )
    vertices[:, -1] -= 0.015
    return Mesh(vertices, glass.triangles)


@lru_cache(maxsize=64)
def mouth(gape: float, pout: float) -> Mesh:
    """The line of the lips, which a pout turns down, over the opening and the tongue."""
    handles = np.array([(0, -1.08), (0.08, -1.42), (0.56, -1.44), (0.7, -1.14)])
    sulk = np.array([(0, -1.14), (0.12, -1.22), (0.32, -1.26), (0.5, -1.46)])
    lip = curve(handles + (sulk - handles) * pout, 9)
    half = joined([_line(lip), _line(np.array([(0, -0.8), lip[0]]))])
    parts = [half, half.moved(pose(scale=(-1, 1, 1)))]
    if gape:
        x = _ACROSS * (0.3 + 0.16 * gape - 0.14 * pout)
        top = np.interp(abs(x), *lip.T)
        bottom = top[0] - (0.12 + 0.52 * gape) * _RIM
        y = top + (bottom - top) * np.array([0, 0.3, 0.6, 0.66, 0.92, 1])[:, None]
        codes = ("4a181c", "5a1f24", "6f262c", "f7858c", "f7858c", "5a1f24")
        colors = np.array([[(*rgb(code), 1)] for code in codes])
        parts.append(surface(on_face(x + 0 * y, y, 0.045), (0, 0, 1), color=colors))
    return joined(parts)


def _line(path: Array) -> Mesh:
    stroke = tube(on_face(path[:, 0], path[:, 1], 0.025), np.full(len(path), 0.042), 4, (0, 0, 1))
    return stroke.tinted((*rgb("6a3327"), 1))


def nose() -> Mesh:
    points = directions(8, 12)
    points[..., 0] *= 1 + 0.6 * points[..., 1]
    return surface(points, color=(*rgb("f4808a"), 1)).moved(
        pose(anatomy.NOSE, scale=(0.26, 0.17, 0.16))
    )


def whiskers() -> Mesh:
    hairs = []
    for root, tip in ((-1.08, -0.75), (-1.22, -1.3), (-1.36, -1.85)):
        start, end = on_face(np.array(1.45), np.array(root), -0.02), np.array([3.95, tip, 2.2])
        bow = np.array([0, 0.16, 0.3])
        handles = [start, (2 * start + end) / 3 + bow, (start + 2 * end) / 3 + bow, end]
        hairs.append(tube(curve(handles, 9), np.linspace(0.036, 0.016, 9), 3, across=(0, 0, 1)))
    right = joined(hairs).tinted((*coat.CREAM, 1))
    return joined([right, right.moved(pose(scale=(-1, 1, 1)))])


@cache
def eye_glow(side: int, strength: float) -> Mesh:
    color = np.array([1.0, 0.85 - 0.7 * strength, 0.1, 0.3]) * (0.25 + 0.75 * strength)
    spot = decals((0, 0, 0), 3.3 + 0.9 * strength, color)
    return spot.moved(pose((side * EYE_CENTRE[0], EYE_CENTRE[1], 2.5), yaw=22 * side, pitch=90))
