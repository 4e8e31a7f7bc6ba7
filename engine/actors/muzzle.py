"""The mouths of furry animals, with their noses and whiskers, and the beaks of birds."""

from dataclasses import dataclass

import numpy as np

from engine.actors.eyes import ACROSS, RIM, Face
from engine.actors.sculpting import plain, shiny
from engine.core.scene_cache import scene_cache
from engine.render.mesh import Item, Material, Mesh, both_sides, joined
from engine.render.painting import rgb
from engine.render.shapes import curve, directions, egg, painted, surface, tube
from engine.render.space import Array, Vector, pose

_SMILE = np.array([(0, 0), (0.08, -0.34), (0.56, -0.36), (0.7, -0.06)])
_SULK = np.array([(0, -0.06), (0.12, -0.14), (0.32, -0.18), (0.5, -0.38)])


@dataclass(frozen=True)
class Muzzle:
    face: Face
    nose: Mesh
    height: float  # Where the lips meet, under the nose.
    size: tuple[float, float] = (1.0, 1.0)  # The width and depth of the smile.
    smirk: float = 0.0  # How much higher its right corner is.
    teeth: float = 0.0  # The length of the two front ones.

    def items(self, gape: float, pout: float, sniff: float) -> list[Item]:
        nose = Item(self.nose, shiny(), pose((0, 0.07 * sniff, 0)))
        return [nose, Item(_mouth(self, gape, pout), Material())]


@scene_cache(maxsize=128)
def _mouth(muzzle: Muzzle, gape: float, pout: float) -> Mesh:
    """Return the lips, which a pout turns down, over the opening and the tongue."""
    face, (width, depth) = muzzle.face, muzzle.size
    right = curve(_SMILE + (_SULK - _SMILE) * pout, 9) * muzzle.size + (0, muzzle.height)
    left = right * (-1, 1)
    right += muzzle.smirk * (1 - pout) * np.linspace(0, 1, 9)[:, None] ** 2
    parts = [
        face.stroke("6a3327", path, 0.042)
        for path in (left, right, right[0] + np.array([(0, 0.28), (0, 0)]))
    ]

    def below_lips(x: Array, bottom: Array, shares: Vector, codes: str, lift: float) -> Mesh:
        top = np.interp(x, *np.vstack([left[::-1], right]).T)
        y = top + (np.minimum(bottom, top) - top) * np.array(shares)[:, None]
        colors = np.array([[(*rgb(code), 1)] for code in codes.split()])
        return surface(face.at(x + 0 * y, y, lift), (0, 0, 1), color=colors)

    lowest = right[:, 1].min()
    if gape:
        x = ACROSS * (0.3 + 0.16 * gape - 0.14 * pout) * width
        bottom = np.interp(x[-1], *right.T) - (0.12 + 0.52 * gape) * RIM * depth
        codes = "4a181c 5a1f24 6f262c f7858c f7858c 5a1f24"
        parts.append(below_lips(x, bottom, (0, 0.3, 0.6, 0.66, 0.92, 1), codes, 0.045))
    if muzzle.teeth:
        edge = lowest - muzzle.teeth * RIM**0.25
        parts.append(below_lips(0.25 * ACROSS, edge - 0.04, (0, 1), "6a3327 6a3327", 0.055))
        for side in (-1, 1):
            x = 0.112 * side + 0.098 * ACROSS
            bottom = np.interp(x, 0.22 * ACROSS, edge)
            parts.append(below_lips(x, bottom, (0.12, 1), "e8e0dc ffffff", 0.07))
    return joined(parts)


def nose(code: str, at: Vector, radii: tuple[float, float, float]) -> Mesh:
    points = directions(8, 12)
    points[..., 0] *= 1 + 0.6 * points[..., 1]
    return painted(code, surface(points)).moved(pose(at, scale=radii))


def whiskers(face: Face, root: tuple[float, float], reach: float, code: str) -> Item:
    """Return three whiskers on each side, which fan out from `root` to `reach` from the middle."""
    hairs = []
    for rise in (1, 0, -1):
        start = face.at(np.array(root[0]), np.array(root[1] + 0.14 * rise), -0.02)
        end = np.array([reach, root[1] - 0.08 + 0.22 * rise * (reach - root[0]), 2.2])
        bow = np.array([0, 0.16, 0.3])
        handles = [start, (2 * start + end) / 3 + bow, (start + 2 * end) / 3 + bow, end]
        hairs.append(tube(curve(handles, 9), np.linspace(0.036, 0.016, 9), 3, across=(0, 0, 1)))
    return Item(both_sides(painted(code, *hairs)), Material())


class Beak:
    def __init__(self, upper: Mesh, lower: Mesh, hinge: Vector) -> None:
        """Take the two halves, which point along +z from the hinge."""
        width, _, length = lower.corners[-1, :3]
        throat = painted("5a1f24", egg((0, -0.02, 0.3 * length), (0.8 * width, 0.2, 0.56 * length)))
        tongue = painted("f7858c", egg((0, 0.09, 0.6 * length), (0.45 * width, 0.1, 0.22 * length)))
        self._upper, self._lower, self._hinge = upper, joined([lower, throat, tongue]), hinge

    def items(self, gape: float, pout: float, sniff: float) -> list[Item]:
        upper = pose(self._hinge, pitch=9 * pout - 14 * gape)
        lower = pose(self._hinge, pitch=9 * pout + 34 * gape)
        return [Item(self._upper, shiny(), upper), Item(self._lower, plain(), lower)]
