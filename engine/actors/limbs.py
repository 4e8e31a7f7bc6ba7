"""Legs with paws, and wings. Each is bent anew between a shoulder and wherever it reaches."""

import math

import numpy as np

from effects.easing import smoothstep, span
from engine.actors.sculpting import (
    bent,
    blade,
    coated,
    ellipsoid,
    mirrored,
    pair,
    sculpted,
    smooth_union,
    spot,
    swatch,
    texels,
)
from engine.core.baking import baked
from engine.core.scene_cache import scene_cache
from engine.render import shapes
from engine.render.mesh import Item, Material, Mesh
from engine.render.painting import blend, brush, pixels, rgb
from engine.render.space import Array, Vector, pose, transform, unit

BEND_STEP = 0.12  # Shapes recur when rounded to this, which saves 0.25 ms a frame at a trot.
FORELEG = np.array([0.5, 0.7, 0.7, 0.66, 0.61, 0.57, 0.55, 0.54])  # Radii, from the shoulder.


def _paw(points: Array) -> Array:
    """Return the distances from a paw whose toes point along +z."""
    half = mirrored(points)
    palm = ellipsoid(points, (0, 0, 0), (0.64, 0.48, 0.72))
    return smooth_union(0.09, palm, ellipsoid(half, (0.26, -0.08, 0.38), (0.36, 0.34, 0.4)))


@baked
def _paw_paint(fur: str, pad: str) -> Array:
    x, y, z = texels(_paw, 96, 128)
    x = abs(x)
    crease = brush(x, z, np.array([(0.2, 0.5), (0.24, 0.9)]), (0.004, 0.03), 0.025) * (y > -0.3)
    toes = np.minimum(spot(x, z, (0, 0.44), (0.13, 0.14)), spot(x, z, (0.33, 0.31), (0.12, 0.13)))
    pads = np.minimum(spot(x, z, (0, -0.04), (0.31, 0.25)), toes)
    color = blend(rgb(fur), rgb("cfa88e"), crease)
    return pixels(blend(color, rgb(pad), smoothstep(1.1, 0.9, pads) * (y < -0.28)))


def socked(fur: Array, sock: Array, top: float) -> Array:
    """Return the paint of a leg or a tail, whose tip changes colour `top` of the way along."""
    return pixels(blend(fur, sock, smoothstep(top - 0.01, top + 0.01, swatch(128)[1, :, :1])))


def bird_foot(toe: tuple[float, float, float], spread: float) -> Mesh:
    """Return an ankle and three toes along +z. `toe` is a half-width, length and half-height."""
    flat = blade(toe, (8, 8), widest=0.72, point=0.5, root=0.7).moved(pose(pitch=90))
    ankle = shapes.ball(5, 8).moved(pose((0, 0.25, 0.2), scale=(0.42, 0.48, 0.55)))
    return shapes.painted("ffa02e", ankle, *(flat.moved(pose(yaw=n * spread)) for n in (-1, 0, 1)))


@scene_cache(maxsize=512)
def _bent_leg(joint: tuple[int, ...], length: int, radii: tuple[float, ...], girth: float) -> Mesh:
    """Return a leg from the origin along +y, with its joint and length in BEND_STEPs."""
    path = BEND_STEP * shapes.curve([(0, 0, 0), joint, joint, (0, length, 0)], len(radii))
    return shapes.tube(path, np.multiply(radii, girth), 14)


class Legs:
    def __init__(self, paint: Array, paw: tuple[str, str], length: float, girth: float = 1) -> None:
        """Take the paint from shoulder to wrist, and the colours of the paws and their pads."""
        self._coat, self._length, self._girth = coated(paint), length, girth
        self.paw = sculpted(_paw, 12, 20), coated(_paw_paint(*paw))

    def leg(self, top: Vector, joint: Vector, end: Vector, radii: Array) -> Item:
        """Return a leg without its paw, which curves toward `joint` on its way."""
        x, y, z = end[0] - top[0], end[1] - top[1], end[2] - top[2]
        a, b, c = joint[0] - top[0], joint[1] - top[1], joint[2] - top[2]
        length, level = math.hypot(x, y, z), math.hypot(y, z) + 1e-9
        x, y, z, lean = x / length, y / length, z / length, level / length
        # The leg's own y runs along it, and its x is as near to the body's as can be.
        down = b * y + c * z
        bend = (
            round((a * lean - x * down / lean) / BEND_STEP),
            round((a * x + down) / BEND_STEP),
            round((c * y - b * z) / lean / BEND_STEP),
        )
        steps = round(length / BEND_STEP + 1)
        stretch = length / (steps * BEND_STEP)
        place = transform(
            (lean, x * stretch, 0.0, top[0]),
            (-x * y / lean, y * stretch, -z / lean, top[1]),
            (-x * z / lean, z * stretch, y / lean, top[2]),
        )
        return Item(_bent_leg(bend, steps, (*radii.tolist(),), self._girth), self._coat, place)

    def reaching(self, side: int, shoulder: Vector, paw: Vector) -> list[Item]:
        shoulder, paw, girth = np.array(shoulder), np.array(paw), self._girth
        x, y, z = (paw - shoulder).tolist()
        # A raised paw shows its pads, and a leg with length to spare bends at the elbow.
        raised = span(y / self._length, -0.56, 0.12) * span(math.hypot(x, z), 4.6, 3.6)
        slack = max(self._length - math.hypot(x, y, z), 0.4 * (paw[2] > 3))
        wrist = paw + (0, -0.25 * raised * girth, -0.12)
        elbow = (shoulder + wrist) / 2 + (0.3 * side * slack, -0.5 * slack, 0.3 + 0.3 * slack)
        leg = self.leg(shoulder - (0.2 * side, -0.3, 0.4), elbow, wrist, FORELEG)
        pitch = -(35 + 50 * span(abs(paw[0]), 0.9, 1.4)) * raised
        place = pose(paw, pitch=pitch, yaw=4 * side + 14 * x * (1 - raised), scale=girth)
        return [leg, Item(*self.paw, place)]

    def hind(self, heel: Array, scale: tuple[float, float, float], lift: float) -> list[Item]:
        """Return a hind paw, which points along the heel's z, with its toes lifted."""
        middle = pose((0, 0, 0.6 * scale[2]), scale=scale)
        return [Item(*self.paw, heel @ pose(pitch=-lift) @ middle)]


class Wings:
    def __init__(self, right: Mesh, material: Material, folded: Vector) -> None:
        """Take a wing that grows up from the origin, and the way from shoulder to tip at rest."""
        self._meshes = pair(right)
        self._material, self._folded = material, np.array(folded)

    def reaching(self, side: int, shoulder: Vector, tip: Vector) -> list[Item]:
        shoulder, way = np.array(shoulder), np.subtract(tip, shoulder)
        along, folded = unit(way), self._folded * (side, 1, 1)
        spread, forward = span(float(along @ unit(folded)), 0.99, 0.7), max(along[2], 0)
        # Folded, it lies on the flank. Spread, it shows its face, or its top if it points forward.
        shown = np.array([0.5 * side * forward, 0.6 * forward, 1 - forward**2])
        facing = (side, 0, 0.6) + (shown - (side, 0, 0.6)) * spread
        # Raised beside the head, it keeps its elbow clear of the cheek.
        salute = span(along[1], 0.6, 0.8) * np.array([0.9 * side, -0.3, 0])
        # Across the breast, it curves round the body with its elbow out, and closes like a hand.
        hug = span(-side * along[0], -0.15, 0.3) * span(way[2], 0.5, 1.5)
        facing += ((0.7 * side, 0.1, 0.7) - facing) * hug
        across = unit(shapes.cross(along, facing))
        bow = (0.5 - 0.3 * spread) * (1 - hug) * shapes.cross(across, along) + salute
        elbow = shoulder + way / 4 + bow + hug * np.array([1.3 * side, -0.7, 0.7])
        wrist = shoulder + way * 0.66 + bow + hug * np.array([0.9 * side, -0.6, 0.9])
        width = 0.8 + 0.2 * spread - 0.3 * hug
        wing = bent(self._meshes[side], [shoulder, elbow, wrist, tip], across, width)
        return [Item(wing, self._material)]
