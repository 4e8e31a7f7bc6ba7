"""The cat's mouth, nose and whiskers, and the glow around its eyes."""

from functools import cache, lru_cache

import numpy as np

from engine.actors.cat import anatomy, coat
from engine.actors.cat.anatomy import EYE_CENTRE, EYE_RADII
from engine.actors.eyes import ACROSS, RIM, Face
from engine.render.mesh import Mesh, both_sides, joined
from engine.render.painting import rgb
from engine.render.shapes import curve, decals, directions, surface, tube
from engine.render.space import Array, pose

FACE = Face(anatomy.head, EYE_CENTRE, EYE_RADII)


@lru_cache(maxsize=64)
def mouth(gape: float, pout: float) -> Mesh:
    """Return the lips, which a pout turns down, over the opening and the tongue."""
    handles = np.array([(0, -1.08), (0.08, -1.42), (0.56, -1.44), (0.7, -1.14)])
    sulk = np.array([(0, -1.14), (0.12, -1.22), (0.32, -1.26), (0.5, -1.46)])
    lip = curve(handles + (sulk - handles) * pout, 9)
    half = joined([_line(lip), _line(np.array([(0, -0.8), lip[0]]))])
    parts = [both_sides(half)]
    if gape:
        x = ACROSS * (0.3 + 0.16 * gape - 0.14 * pout)
        top = np.interp(abs(x), *lip.T)
        bottom = top[0] - (0.12 + 0.52 * gape) * RIM
        y = top + (bottom - top) * np.array([0, 0.3, 0.6, 0.66, 0.92, 1])[:, None]
        codes = ("4a181c", "5a1f24", "6f262c", "f7858c", "f7858c", "5a1f24")
        colors = np.array([[(*rgb(code), 1)] for code in codes])
        parts.append(surface(FACE.at(x + 0 * y, y, 0.045), (0, 0, 1), color=colors))
    return joined(parts)


def _line(path: Array) -> Mesh:
    stroke = tube(FACE.at(path[:, 0], path[:, 1], 0.025), np.full(len(path), 0.042), 4, (0, 0, 1))
    return stroke.tinted((*rgb("6a3327"), 1))


def nose() -> Mesh:
    points = directions(8, 12)
    points[..., 0] *= 1 + 0.6 * points[..., 1]
    button = surface(points, color=(*rgb("f4808a"), 1))
    return button.moved(pose(anatomy.NOSE, scale=(0.26, 0.17, 0.16)))


def whiskers() -> Mesh:
    hairs = []
    for root, tip in ((-1.08, -0.75), (-1.22, -1.3), (-1.36, -1.85)):
        start, end = FACE.at(np.array(1.45), np.array(root), -0.02), np.array([3.95, tip, 2.2])
        bow = np.array([0, 0.16, 0.3])
        handles = [start, (2 * start + end) / 3 + bow, (start + 2 * end) / 3 + bow, end]
        hairs.append(tube(curve(handles, 9), np.linspace(0.036, 0.016, 9), 3, across=(0, 0, 1)))
    return both_sides(joined(hairs).tinted((*coat.CREAM, 1)))


@cache
def eye_glow(strength: float) -> Mesh:
    color = np.array([1.0, 0.85 - 0.7 * strength, 0.1, 0.3]) * (0.25 + 0.75 * strength)
    spot = decals((0, 0, 0), 3.3 + 0.9 * strength, color)
    return both_sides(spot.moved(pose((*EYE_CENTRE, 2.5), yaw=22, pitch=90)))
