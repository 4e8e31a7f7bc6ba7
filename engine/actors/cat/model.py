"""From a pose to things to draw. A part whose joints have not moved stays the same Item."""

import math
from dataclasses import dataclass

import numpy as np

from engine.actors import sculpting
from engine.actors.cat import anatomy, coat, face
from engine.actors.cat.pose import Pose
from engine.core.baking import baked
from engine.core.memo import Memo
from engine.render import painting, shapes
from engine.render.mesh import POSITION, Item, Material, Mesh, Texture, joined
from engine.render.painting import rgb
from engine.render.space import Array, apply, pose

SIDES = (-1, 1)
RESTING_PAW = np.array([0.78, 0.42, 2.05])
_LEG_RADII = np.array([0.62, 0.72, 0.7, 0.66, 0.62, 0.59, 0.57, 0.52])
_TAIL_RADII = np.array(
    [0.42, 0.45, 0.48, 0.51, 0.54, 0.57, 0.6, 0.62, 0.63, 0.61, 0.53, 0.4, 0.22, 0]
)
_TAIL_STEPS = np.array([0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 37.8, 39, 39.75, 40]) / 40


@baked
def _skin(part: str, rings: int, sides: int) -> Array:
    centre = anatomy.BODY_CENTRE if part == "body" else (0, 0, 0)
    return sculpting.skin(getattr(anatomy, part), centre, rings, sides)


def _sculpted(part: str, rings: int, sides: int) -> Mesh:
    return shapes.surface(*_skin(part, rings, sides))


def _steps(value: float, count: int, low: float = 0.0) -> float:
    """Rounded, so that expressions recur and their meshes are found in a cache."""
    return round(min(max(value, low), 1.0) * count) / count


@dataclass(frozen=True)
class Figure:
    items: list[Item]
    head: Array  # From the head's space to the world.
    paws: tuple[Array, Array]

    @property
    def eyes(self) -> Array:
        x, y = anatomy.EYE_CENTRE
        return apply(self.head, [(-x, y, 2.4), (x, y, 2.4)])


class CatModel:
    def __init__(self) -> None:
        vinyl = painting.light(ambient=0.68, gloss=0.1, sharpness=26, rim=0.22)
        self._plain, self._flat = Material(light=vinyl), Material()
        self._shiny = Material(light=painting.light(ambient=0.6, gloss=0.6))
        self._badge = Material(Texture(coat.badge()), self._shiny.light)
        self._coats = {
            name: Material(Texture(paint), vinyl)
            for name, paint in {
                "head": coat.head(),
                "body": coat.body(),
                "paw": coat.paw(),
                "ear": coat.ear(),
                "leg": coat.limb((0.4, 0.58), sock=0.74),
                "tail": coat.limb((0.12, 0.26, 0.4, 0.54), sock=0.68),
            }.items()
        }
        self._irises = [Material(Texture(coat.iris(step))) for step in range(coat.CHARGES)]
        self._gloss = Material(Texture(coat.gloss()), is_translucent=True)
        self._glow = Material(painting.halo(), is_translucent=True)
        self._head, self._body = _sculpted("head", 32, 48), _sculpted("body", 20, 32)
        self._paw, self._ear = _sculpted("paw", 10, 20), shapes.surface(anatomy.ear(11, 20))
        self._hind_paws = joined(
            self._paw.moved(pose((1.95 * side, 0.4, 1.45), yaw=24 * side, scale=(1.0, 0.9, 1.1)))
            for side in SIDES
        )
        self._nose, self._whiskers = face.nose(), face.whiskers()
        collar = shapes.ring(1.38, 0.24, 26, 8).tinted((*rgb("1fa3a0"), 1))
        self._collar = collar.moved(pose((0, 4.3, 0.34), pitch=12))
        self._tag = _tag()
        self._part: Memo[list[Item]] = Memo()

    def figure(self, at: Pose, seat: Array) -> Figure:
        """`seat` takes the cat's own space to the world."""
        base = seat @ pose((0, at.hop, 0))
        plump = 1 + at.squash / 2
        trunk = pose(pitch=at.lean, roll=at.sway, scale=(plump, 1 - at.squash, plump))
        neck = pose(apply(trunk, anatomy.NECK), yaw=at.turn, pitch=at.nod, roll=at.tilt + at.sway)
        head = base @ neck @ pose(anatomy.HEAD_ABOVE_NECK)
        base_key, trunk_key, head_key = base.tobytes(), trunk.tobytes(), head.tobytes()

        items = [
            *self._part("head", head_key, lambda: self._skull(head)),
            *self._part("body", base_key + trunk_key, lambda: self._torso(base, trunk)),
            *self._part(
                "tail", (base_key, at.tail_swing, at.tail_droop), lambda: self._tail(base, at)
            ),
            *self._face(head, head_key, at),
        ]
        paws = []
        lefts, rights = at[-6:-3], at[-3:]
        for side, droop, shift in ((-1, at.left_ear, lefts), (1, at.right_ear, rights)):
            paw = (RESTING_PAW + (-shift[0], shift[1], shift[2])) * (side, 1, 1)
            paws.append(apply(base, paw))
            items += self._part(("ear", side), (head_key, droop), self._ear_at, head, side, droop)
            key = (base_key, trunk_key, shift)
            items += self._part(("leg", side), key, self._leg, base, trunk, side, paw)
        return Figure(items, head, (paws[0], paws[1]))

    def _skull(self, head: Array) -> list[Item]:
        return [
            Item(self._head, self._coats["head"], head),
            Item(self._nose, self._shiny, head),
            Item(self._whiskers, self._flat, head),
        ]

    def _torso(self, base: Array, trunk: Array) -> list[Item]:
        body = base @ trunk
        return [
            Item(self._body, self._coats["body"], body),
            Item(self._collar, self._plain, body),
            Item(self._tag, self._badge, body),
            Item(self._hind_paws, self._coats["paw"], base),
        ]

    def _ear_at(self, head: Array, side: int, droop: float) -> list[Item]:
        root = np.multiply(anatomy.EAR_ROOT, (side, 1, 1))
        joint = pose(root, yaw=side * (10 + droop / 2), pitch=4, roll=-side * (24 + droop))
        return [Item(self._ear, self._coats["ear"], head @ joint)]

    def _face(self, head: Array, head_key: bytes, at: Pose) -> list[Item]:
        smile, frown = _steps(at.smile, 5), _steps(at.frown, 6, low=-1)
        gaze = _steps(at.gaze_right, 8, low=-1), _steps(at.gaze_down, 8, low=-1)
        iris = self._irises[round(_steps(at.charge, coat.CHARGES - 1) * (coat.CHARGES - 1))]
        parts = []
        for side, lid in zip(SIDES, (_steps(at.left_lid, 8), _steps(at.right_lid, 8)), strict=True):
            glass, lines = face.lids(side, lid, smile, frown)
            parts.append((lines, self._flat))
            if lid < 1:
                parts += [(face.eyeball(glass, *gaze), iris), (glass, self._gloss)]
                if glow := _steps(at.charge**2 * (1 - lid), 12):
                    parts.append((face.eye_glow(side, glow), self._glow))
        if mouth := _steps(at.mouth, 8):
            parts.append((face.open_mouth(mouth), self._flat))
        return self._part("face", (head_key, *parts), lambda: [Item(*p, head) for p in parts])

    def _leg(self, base: Array, trunk: Array, side: int, paw: Array) -> list[Item]:
        shoulder = apply(trunk, np.multiply(anatomy.SHOULDER, (side, 1, 1)))
        x, y, z = (paw - shoulder).tolist()
        # A raised paw shows its pads, and a leg with length to spare bends at the elbow.
        raised = min(max((paw[1] - 1.5) / 2.2, 0), 1) * min(max(4.6 - math.hypot(x, z), 0), 1)
        slack = max(3.2 - math.hypot(x, y, z), 0)
        wrist = paw + (0, 0.12 - 0.4 * raised, -0.2)
        elbow = (shoulder + wrist) / 2 + (0.3 * side * slack, -0.5 * slack, 0.3 + 0.3 * slack)
        path = shapes.curve([shoulder - (0.5 * side, -0.4, 0.75), elbow, elbow, wrist], 8)
        across = (y * y + z * z + 1e-3, -x * y, -x * z)  # Square to the leg, wherever it points.
        return [
            Item(shapes.tube(path, _LEG_RADII, 14, across), self._coats["leg"], base),
            Item(
                self._paw,
                self._coats["paw"],
                base @ pose(paw, pitch=-85 * raised, yaw=4 * side + 14 * x * (1 - raised)),
            ),
        ]

    def _tail(self, base: Array, at: Pose) -> list[Item]:
        swing, droop = at.tail_swing, at.tail_droop
        handles = [
            anatomy.TAIL_ROOT,
            (4.6, 0.1, -2.4),
            (3.7 + 0.9 * swing + 0.6 * droop, 3.0 - 2.5 * droop, -1.2 + 1.6 * droop),
            (5.0 + 1.1 * swing - 1.9 * droop, 4.7 - 0.6 * swing - 4.1 * droop, -0.9 + 3.6 * droop),
        ]
        path = shapes.curve(handles, 161)[(_TAIL_STEPS * 160).astype(int)]
        across = (0, droop, droop - 1)
        return [Item(shapes.tube(path, _TAIL_RADII, 14, across), self._coats["tail"], base)]


def _tag() -> Mesh:
    disc = shapes.ball(6, 14).moved(pose(pitch=90))
    disc.vertices[:, :2] = disc.vertices[:, POSITION][:, :2] * (0.5, -0.5) + 0.5
    return disc.moved(pose((0, 3.55, 1.98), pitch=-14, scale=(0.46, 0.46, 0.13)))
