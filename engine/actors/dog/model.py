"""From a pose and a gait to things to draw."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from engine.actors.dog import anatomy, coat
from engine.actors.dog.anatomy import BACK_HIP, FRONT_HIP, LEG_LENGTH
from engine.actors.dog.outfit import EVERYDAY, Outfit
from engine.actors.eyes import Face, Part
from engine.actors.pose import Pose
from engine.actors.sculpting import Shape, coated, plain, sculpted, shiny
from engine.core.memo import Memo
from engine.render import shapes
from engine.render.mesh import COLOR, Item, Material, Mesh, Texture, joined
from engine.render.shapes import egg, painted
from engine.render.space import Array, Vector, apply, pose

ANKLE = 0.6
STRIDE = 1.35  # How far a paw swings, each way, at a trot.
# Side, whether in front, and when in the cycle it lands at a trot and at a gallop.
LEGS = ((-1, True, 0.0, 0.0), (1, True, 0.5, 0.12), (-1, False, 0.5, 0.5), (1, False, 0.0, 0.62))
_HIPS = np.array(
    [np.multiply(FRONT_HIP if front else BACK_HIP, (side, 1, 1)) for side, front, *_ in LEGS]
)


@dataclass(frozen=True)
class Gait:
    cycle: float = 0.0  # Counts strides.
    pace: float = 0.0  # 0 at rest, 1 at a trot, 2 at a run.
    leap: float = 0.0  # 1 in mid-air.


STILL = Gait()
Ground = Callable[[Array], Array]  # From the paws to the height under each, in the dog's own space.


def _tail() -> Mesh:
    radii = np.array([0.5, 0.45, 0.43, 0.42, 0.4, 0.39, 0.35, 0.27, 0.14, 0])
    path = shapes.curve([(0, 0, 0.3), (0, 0.3, -1.0), (0, 1.5, -1.4), (0, 2.6, -0.9)], 41)
    tail = shapes.tube(path[[0, 7, 14, 21, 27, 29, 35, 38, 39, 40]], radii, 10)
    tail.vertices[:, COLOR][:, :3] = np.repeat([coat.TAN] * 5 + [coat.WHITE] * 5, 11, 0)
    return tail


class DogModel:
    def __init__(self) -> None:
        def whole(shape: Shape, rings: int, sides: int) -> Mesh:
            """Return a skin with no draft, since the camera that follows the dog always moves."""
            return replace(sculpted(shape, rings, sides), draft=None)

        def part(shape: Shape, rings: int, sides: int, paint: Array) -> tuple[Mesh, Material]:
            return whole(shape, rings, sides), coated(paint)

        self._head = part(anatomy.head, 26, 40, coat.head())
        self._body = part(anatomy.body, 14, 22, coat.body())
        self._leg = part(anatomy.leg, 14, 12, coat.leg())
        self._ear = whole(anatomy.ear, 16, 16).tinted((*coat.EAR, 1))
        self._tail, self._plain = _tail(), plain()
        self._nose = painted("2b2024", egg((0, -0.3, 3.05), (0.6, 0.4, 0.36)))
        self._wet = shiny()
        mouth = [
            painted("5a1f24", egg((0, -0.02, 1.15), (0.72, 0.26, 0.85))),
            painted("f7858c", egg((0, 0.02, 1.6), (0.42, 0.2, 0.6), pitch=14)),
        ]
        self._jaw = joined([painted("fff6e8", egg((0, -0.16, 1.0), (0.86, 0.36, 1.05))), *mouth])
        self._face = Face(anatomy.head, anatomy.EYE_CENTRE, anatomy.EYE_RADII)
        self._iris = Material(Texture(coat.iris()))
        self._part: Memo[list[Item]] = Memo()

    def figure(
        self,
        at: Pose,
        place: Array,
        gait: Gait = STILL,
        ground: Ground | None = None,
        *,
        outfit: Outfit = EVERYDAY,
    ) -> list[Item]:
        """Return the dog in this pose."""
        sit, turn = 1 - at.stand, math.tau * gait.cycle
        trot, run = min(gait.pace, 1), max(gait.pace - 1, 0)
        bounce = 0.16 * trot * math.cos(2 * turn) * (1 - run) + 0.45 * run * math.sin(turn + 1)
        pitch = at.lean * at.stand - 33 * sit + 9 * run * math.cos(turn + 1) - 10 * gait.leap
        lift = LEG_LENGTH + 0.2 - 0.35 * sit - 0.008 * max(at.lean, 0) + bounce + at.hop
        trunk = pose((0, lift, -0.3 * sit), pitch=pitch, roll=at.sway)
        nod = at.nod + 0.3 * at.lean
        neck = pose(apply(trunk, anatomy.NECK), yaw=at.turn, pitch=nod, roll=at.tilt)
        head, body = place @ neck @ pose(anatomy.HEAD_ABOVE_NECK), place @ trunk
        flap = 10 * trot * (1 + math.sin(2 * turn)) + 20 * run + 28 * gait.leap
        eyes, head_key, body_key = self._face.eyes(at, self._iris), head.tobytes(), body.tobytes()
        ears = at.left_ear + flap, at.right_ear + flap
        wag = at.tail_swing + 0.4 * trot * math.sin(turn)
        torso_key = body_key, at.paw(-1), at.paw(1), gait
        hat, scarf = outfit.parts(gait.pace / 2 + gait.leap, gait.cycle)
        return [
            *self._part("head", (head_key, ears, at.mouth), self._skull, head, ears, at.mouth),
            *self._part("eyes", (head_key, *eyes), lambda: [Item(*eye, head) for eye in eyes]),
            *self._part("tail", (body_key, wag, at.tail_droop), self._wagging, body, wag, at),
            *self._part("body", torso_key, self._torso, at, place, trunk, gait, ground),
            *self._part("hat", (head_key, outfit.hat), _worn, hat, head),
            *self._part("scarf", (body_key, scarf), _worn, scarf, body),
        ]

    def _skull(self, head: Array, ears: tuple[float, float], mouth: float) -> list[Item]:
        jaw = head @ pose(anatomy.JAW_HINGE, pitch=26 * mouth - 8)
        items = [
            Item(*self._head, head),
            Item(self._nose, self._wet, head),
            Item(self._jaw, self._plain, jaw),
        ]
        for side, degrees in zip((-1, 1), ears, strict=True):
            place = np.multiply(anatomy.EAR_ROOT, (side, 1, 1))
            root = pose(place, yaw=-18 * side + side * degrees / 2, roll=side * (24 + degrees))
            items.append(Item(self._ear, self._plain, head @ root @ pose((0, -1.4, 0))))
        return items

    def _wagging(self, body: Array, swing: float, at: Pose) -> list[Item]:
        pitch = 55 * (1 - at.stand) - 50 * at.tail_droop
        root = pose(anatomy.TAIL_ROOT, pitch=pitch, roll=32 * swing)
        return [Item(self._tail, self._plain, body @ root)]

    def _torso(
        self, at: Pose, place: Array, trunk: Array, gait: Gait, ground: Ground | None
    ) -> list[Item]:
        body, hips = place @ trunk, apply(trunk, _HIPS)
        paws = np.array([_paw(at, gait, *leg) for leg in LEGS])
        if ground:
            paws[:, 1] += ground(paws)
        items = [Item(*self._body, body)]
        for paw, (x, y, z) in zip(paws, (hips - paws).tolist(), strict=True):
            length = math.hypot(x, y, z)
            pitch, roll = math.degrees(math.atan2(z, y)), -math.degrees(math.asin(x / length))
            leg = pose(paw, pitch=pitch, roll=roll, scale=(1, length / (LEG_LENGTH - ANKLE), 1))
            items.append(Item(*self._leg, place @ leg))
        return items


shared_model = cache(DogModel)


def _worn(parts: list[Part], joint: Array) -> list[Item]:
    return [Item(*part, joint) for part in parts]


def _paw(
    at: Pose, gait: Gait, side: int, is_front: bool, at_trot: float, at_gallop: float
) -> Vector:
    """Return where the ankle is, over level ground."""
    sit, run = 1 - at.stand, max(gait.pace - 1, 0)
    turn = math.tau * (gait.cycle + at_trot + (at_gallop - at_trot) * run)
    swing = min(gait.pace, 1) * (1 + 0.4 * run) * (1 - gait.leap)
    x, z = (0.95, 1.6 - 0.1 * sit) if is_front else (1.05 + 0.75 * sit, -1.75 + 1.9 * sit)
    y = ANKLE + at.hop + 0.75 * swing * max(math.cos(turn), 0) + 0.4 * gait.leap
    z += STRIDE * swing * math.sin(turn) + (1.3 if is_front else -1.3) * gait.leap
    if is_front:
        inward, up, out = at.paw(side)
        x, y, z = x - 0.3 * inward, y + 0.6 * up, z + out + 0.4 * up * sit
    return side * x, y, z
