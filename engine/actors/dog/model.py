"""From a pose and a gait to things to draw."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from effects.easing import span
from engine.actors.dog import anatomy, coat
from engine.actors.dog.anatomy import HIP, SHOULDER
from engine.actors.dog.outfit import EVERYDAY, Outfit
from engine.actors.eyes import Face, Part, iris
from engine.actors.limbs import FORELEG, Legs, socked
from engine.actors.muzzle import Muzzle, nose
from engine.actors.pose import Pose, carried, stepped
from engine.actors.sculpting import bent, blade, coated, pair, plain, sculpted
from engine.core.memo import Memo
from engine.render import shapes
from engine.render.mesh import Item, Mesh
from engine.render.shapes import painted
from engine.render.space import Array, Vector, apply, pose

HEIGHT, ANKLE = 2.85, 0.46  # Of the middle of the body, and of a paw, when it stands.
LEG_LENGTH = 2.6
FACE_HIDDEN = math.cos(math.radians(35))  # Within this angle of straight behind.
STRIDE = 1.35  # How far a paw swings, each way, at a trot.
# Side, whether in front, and when in the cycle it lands at a trot and at a gallop.
LEGS = ((-1, True, 0.0, 0.0), (1, True, 0.5, 0.12), (-1, False, 0.5, 0.5), (1, False, 0.0, 0.62))
_TOPS = np.array(
    [np.multiply(SHOULDER if front else HIP, (side, 1, 1)) for side, front, *_ in LEGS]
)
_EAR_ROOTS = {side: np.multiply(anatomy.EAR_ROOT, (side, 1, 1)).tolist() for side in (-1, 1)}
_ON_NECK, _WRIST = pose(anatomy.HEAD_ABOVE_NECK), np.array([0, -0.05, -0.14, 1])
HIND_LEG = np.array([0.6, 0.85, 0.86, 0.78, 0.68, 0.58, 0.5, 0.42])  # Radii, from the hip.


@dataclass(frozen=True)
class Gait:
    cycle: float = 0.0  # Counts strides.
    pace: float = 0.0  # 0 at rest, 1 at a trot, 2 at a run.
    leap: float = 0.0  # 1 in mid-air.


STILL = Gait()
Ground = Callable[[float, float], float]  # From x and z to its height, in the dog's own space.


def _tail() -> Mesh:
    radii = np.array([0.5, 0.47, 0.45, 0.43, 0.42, 0.4, 0.39, 0.35, 0.27, 0.14, 0])
    path = shapes.curve([(0, 0, 0.3), (0, 0.3, -1.0), (0, 1.5, -1.4), (0, 2.6, -0.9)], 41)
    return shapes.tube(path[[0, 6, 11, 16, 21, 26, 31, 35, 38, 39, 40]], radii, 12)


def _ear() -> Mesh:
    """Return the right ear, which arches out from the skull and hangs beside the cheek."""
    flap = blade((1.15, 3.6, 0.38), (16, 12), widest=0.7, point=0.5, root=0.1, curl=0.12)
    path = [(-0.05, 0.1, 0), (0.8, 0.0, 0), (1.3, -1.3, 0.1), (1.2, -3.0, 0.2)]
    return bent(flap, path, (-0.5, 0, 1)).tinted((*coat.EAR, 1))


class DogModel:
    def __init__(self) -> None:
        # The camera that follows the dog always moves, so the usual drafts would be too coarse.
        head, body = sculpted(anatomy.head, 24, 36, crowding=0.35), sculpted(anatomy.body, 20, 32)
        self._head = replace(head, draft=None), coated(coat.head)
        self._back_of_head = (
            head.with_draft(sculpted(anatomy.head, 16, 24, crowding=0.35)),
            self._head[1],
        )
        self._body = body.with_draft(sculpted(anatomy.body, 14, 22)), coated(coat.body)
        self._ears, self._plain = pair(replace(_ear(), draft=None)), plain()
        fur = socked(coat.TAN, coat.WHITE, 0.75)
        self._legs = Legs(fur, ("fff6e8", "f79a9c"), LEG_LENGTH)
        self._tail = _tail(), coated(socked(coat.TAN, coat.WHITE, 0.52))
        self._face = Face(anatomy.head, anatomy.EYE_CENTRE, anatomy.EYE_RADII)
        self._muzzle = Muzzle(
            self._face, nose("2b2024", (0, -0.42, 3.2), (0.46, 0.32, 0.3)), -0.95, (1.3, 0.95)
        )
        self._tongue = painted(
            "f7858c", blade((0.4, 0.95, 0.13), (8, 8), widest=0.65, point=0.5, root=0.8)
        )
        self._iris = iris("e8a050", "5a2810", 0.66)
        self._part: Memo[list[Item]] = Memo()

    def figure(
        self,
        at: Pose,
        place: Array,
        gait: Gait = STILL,
        ground: Ground | None = None,
        *,
        outfit: Outfit = EVERYDAY,
        seen_from: Vector | None = None,
    ) -> list[Item]:
        """Return the dog in this pose. Seen from behind, it is spared its face."""
        sit, turn = 1 - at.stand, math.tau * gait.cycle
        trot, run = min(gait.pace, 1), max(gait.pace - 1, 0)
        bounce = 0.16 * trot * math.cos(2 * turn) * (1 - run) + 0.32 * run * math.sin(turn + 1)
        pitch = at.lean * at.stand - 36 * sit + 9 * run * math.cos(turn + 1) - 10 * gait.leap
        crouch = 0.55 * sit + 0.016 * max(at.lean, 0) * at.stand
        middle = 0, HEIGHT - crouch + bounce + at.hop, -0.1 * sit
        trunk = pose(middle, pitch=pitch, roll=at.sway)
        nod = at.nod + 0.3 * at.lean
        neck = pose(trunk.dot((*anatomy.NECK, 1.0)).tolist(), yaw=at.turn, pitch=nod, roll=at.tilt)
        head, body = place.dot(neck).dot(_ON_NECK), place.dot(trunk)
        flap = 10 * trot * (1 + math.sin(2 * turn)) + 20 * run + 28 * gait.leap
        has_face = seen_from is None or not _is_behind(seen_from, head)
        eyes = self._face.eyes(at, self._iris) if has_face else []
        head_key, body_key = head.tobytes(), body.tobytes()
        ears = min(at.left_ear + flap, 36) / 2, min(at.right_ear + flap, 36) / 2
        # The ears swing toward the ground as it nods, and stream back as it runs.
        mouth = (stepped(at.mouth, 8), stepped(at.pout, 4)) if has_face else None
        face = ears, min(0.9 * flap, 28) - 0.3 * nod, mouth
        wag = at.tail_swing + 0.4 * trot * math.sin(turn)
        torso_key = body_key, at.paw(-1), at.paw(1), gait
        hat, scarf = outfit.parts(gait.pace / 2 + gait.leap, gait.cycle)
        return [
            *self._part("head", (head_key, face), self._skull, head, *face),
            *self._part("eyes", (head_key, *eyes), lambda: [Item(*eye, head) for eye in eyes]),
            *self._part("tail", (body_key, wag, at.tail_droop), self._wagging, body, wag, at),
            *self._part("body", torso_key, self._torso, at, place, trunk, gait, ground),
            *self._part("hat", (head_key, outfit.hat), _worn, hat, head),
            *self._part("scarf", (body_key, scarf), _worn, scarf, body),
        ]

    def _skull(
        self,
        head: Array,
        ears: tuple[float, float],
        sweep: float,
        mouth: tuple[float, float] | None,
    ) -> list[Item]:
        items = [Item(*self._head), *self._mouth(*mouth)] if mouth else [Item(*self._back_of_head)]
        for side, degrees in zip((-1, 1), ears, strict=True):
            root = pose(_EAR_ROOTS[side], pitch=sweep, roll=side * degrees)
            items.append(Item(self._ears[side], self._plain, root))
        return carried(items, head)

    def _mouth(self, gape: float, pout: float) -> list[Item]:
        items = self._muzzle.items(gape, pout, 0)
        if gape <= 0.3 or pout:
            return items
        lolling = pose((0, -1.22 - 0.15 * gape, 2.8), pitch=142, scale=0.4 + 0.6 * gape)
        return [*items, Item(self._tongue, self._plain, lolling)]

    def _wagging(self, body: Array, swing: float, at: Pose) -> list[Item]:
        pitch = 55 * (1 - at.stand) - 50 * at.tail_droop
        root = pose(anatomy.TAIL_ROOT, pitch=pitch, roll=32 * swing)
        return [Item(*self._tail, body.dot(root))]

    def _torso(
        self, at: Pose, place: Array, trunk: Array, gait: Gait, ground: Ground | None
    ) -> list[Item]:
        items, sit = [Item(*self._body, trunk)], 1 - at.stand
        for leg, top in zip(LEGS, apply(trunk, _TOPS).tolist(), strict=True):
            x, y, z = _paw(at, gait, *leg)
            paw = x, y + ground(x, z) if ground else y, z
            items += self._leg(leg[0], top, paw, y - ANKLE - at.hop, sit, is_front=leg[1])
        return carried(items[::2] + items[1::2], place)  # Paws, then legs: fewer changes of paint.

    def _leg(
        self, side: int, top: Vector, paw: Vector, lift: float, sit: float, *, is_front: bool
    ) -> list[Item]:
        x, y, z = paw[0] - top[0], paw[1] - top[1], paw[2] - top[2]
        radii, crook, fold = (FORELEG, 0.1, 0.0) if is_front else (HIND_LEG, 0.35, sit)
        # Elbows and hocks point back, and bend further as the leg has more length to spare.
        slack = max(LEG_LENGTH - math.hypot(x, y, z), 0)
        sag, back = 0.2 * lift + 0.45 * fold, crook + 0.5 * slack
        joint = top[0] + x / 2, top[1] + y / 2 - sag, top[2] + z / 2 - back
        # A paw in the air follows its leg, and one held high shows its pads.
        swing = -math.degrees(math.atan2(z, 1 - min(y, 0))) * min(2 * lift, 1)
        pitch = swing + (-80 - swing) * span(lift, 1.3, 2.2)
        foot = pose(paw, pitch=pitch, yaw=side * (4 + 24 * fold))
        leg = self._legs.leg(top, joint, foot.dot(_WRIST).tolist(), radii)
        return [leg, Item(*self._legs.paw, foot)]


shared_model = cache(DogModel)


def _is_behind(eye: Vector, head: Array) -> bool:
    """Return whether the skull hides the whole face from an eye."""
    _, _, (a, b, c), (x, y, z) = head[:3].T.tolist()
    x, y, z = x - eye[0], y - eye[1], z - eye[2]
    return bool(a * x + b * y + c * z > FACE_HIDDEN * math.hypot(a, b, c) * math.hypot(x, y, z))


def _worn(parts: list[Part], joint: Array) -> list[Item]:
    return [Item(*part, joint) for part in parts]


def _paw(
    at: Pose, gait: Gait, side: int, is_front: bool, at_trot: float, at_gallop: float
) -> Vector:
    """Return where the paw is, over level ground."""
    sit, run = 1 - at.stand, max(gait.pace - 1, 0)
    turn = math.tau * (gait.cycle + at_trot + (at_gallop - at_trot) * run)
    swing = min(gait.pace, 1) * (1 + 0.4 * run) * (1 - gait.leap)
    x, z = (0.88, 1.6 + 0.2 * sit) if is_front else (1.05 + 0.7 * sit, -1.6 + 2.1 * sit)
    y = ANKLE + at.hop + 0.52 * swing * max(math.cos(turn), 0) + 0.4 * gait.leap
    z += STRIDE * swing * math.sin(turn) + (1.3 if is_front else -1.3) * gait.leap
    if is_front:
        inward, up, out = at.paw(side)
        x, y, z = x - 0.55 * inward, y + 0.75 * up, z + out + 0.2 * up * sit
    return side * x, y, z
