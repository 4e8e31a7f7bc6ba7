"""From a pose to things to draw. A part whose joints have not moved stays the same Item."""

import math

import numpy as np

from engine.actors import sculpting
from engine.actors.cat import anatomy, coat, face
from engine.actors.pose import Figure, Pose, stepped
from engine.core.memo import Memo
from engine.render import painting, shapes
from engine.render.mesh import POSITION, Item, Material, Mesh, Texture, joined
from engine.render.painting import rgb
from engine.render.space import Array, Vector, apply, pose

SIDES = (-1, 1)
_LEG_RADII = np.array([0.5, 0.7, 0.7, 0.66, 0.61, 0.57, 0.55, 0.54])
# The tail's rings crowd toward its tip, which is half a ball.
_TAIL_STEPS = np.array([*range(0, 381, 19), 389, 395, 399, 400])
_TAIL_RADII = np.array([0.66, 0.6, 0.56, *np.linspace(0.54, 0.47, 18), 0.42, 0.3, 0.14, 0])


def _sculpted(shape: sculpting.Shape, rings: int, sides: int, centre: Vector = (0, 0, 0)) -> Mesh:
    """Return the shape's skin. Both counts must be even, so that its draft can take every other."""
    skin = sculpting.skin(shape, rings, sides, centre)
    return shapes.surface(*skin).with_draft(shapes.surface(*skin[:, ::2, ::2]))


class CatModel:
    resting_paw = np.array([0.85, 0.44, 2.1])

    def __init__(self) -> None:
        vinyl = sculpting.vinyl()
        self._plain, self._flat = Material(light=vinyl), Material()
        self._shiny = Material(light=painting.light(ambient=0.6, gloss=0.6))
        self._badge = Material(Texture(coat.badge()), self._shiny.light)
        paints = {"head": coat.head(), "body": coat.body(), "paw": coat.paw(), "ear": coat.ear()}
        paints["leg"] = coat.limb((0.4, 0.58), sock=0.74)
        paints["tail"] = coat.limb((0.14, 0.28, 0.42, 0.56), sock=0.69)
        self._coats = {part: Material(Texture(paint), vinyl) for part, paint in paints.items()}
        self._irises = [Material(Texture(coat.iris(step))) for step in range(coat.CHARGES)]
        self._glow = Material(Texture(coat.corona()), is_translucent=True)
        self._head = _sculpted(anatomy.head, 32, 48)
        self._body = _sculpted(anatomy.body, 24, 36, anatomy.BODY_CENTRE)
        self._paw, self._ear = _sculpted(anatomy.paw, 12, 20), shapes.surface(anatomy.ear(11, 20))
        self._hind_paws = joined(
            self._paw.moved(pose((2.1 * side, 0.4, 1.15), yaw=28 * side, scale=(1.0, 0.9, 1.1)))
            for side in SIDES
        )
        self._nose, self._whiskers = face.nose(), face.whiskers()
        collar = shapes.ring(1.38, 0.24, 26, 8).tinted((*rgb("1fa3a0"), 1))
        self._collar = collar.moved(pose((0, 4.3, 0.34), pitch=12))
        self._tag = _tag()
        self._part: Memo[list[Item]] = Memo()

    def figure(self, at: Pose, seat: Array) -> Figure:
        """Return the cat in this pose. `seat` takes its own space to the world."""
        base = seat @ pose((0, at.hop, 0))
        plump = 1 + at.squash / 2
        trunk = pose(pitch=at.lean, roll=at.sway, scale=(plump, 1 - at.squash, plump))
        neck = pose(apply(trunk, anatomy.NECK), yaw=at.turn, pitch=at.nod, roll=at.tilt + at.sway)
        head = base @ neck @ pose(anatomy.HEAD_ABOVE_NECK)
        base_key, trunk_key, head_key = base.tobytes(), trunk.tobytes(), head.tobytes()

        items = [
            *self._part("head", head_key, lambda: self._skull(head)),
            *self._part("body", base_key + trunk_key, lambda: self._torso(base, trunk)),
            *self._part("tail", (base_key, at.tail_swing, at.tail_droop), self._tail, base, at),
            *self._face(head, head_key, at),
        ]
        paws = []
        for side, droop in ((-1, at.left_ear), (1, at.right_ear)):
            inward, up, out = at.paw(side)
            paw = (self.resting_paw + (-inward, up, out)) * (side, 1, 1)
            paws.append(apply(base, paw))
            items += self._part(("ear", side), (head_key, droop), self._ear_at, head, side, droop)
            key = (base_key, trunk_key, inward, up, out)
            items += self._part(("leg", side), key, self._leg, base, trunk, side, paw)
        x, y = anatomy.EYE_CENTRE
        return Figure(items, apply(head, [(-x, y, 2.4), (x, y, 2.4)]), paws[0])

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
        iris = self._irises[round(stepped(at.charge, coat.CHARGES - 1) * (coat.CHARGES - 1))]
        glow = stepped(at.charge**2 * (1 - max(at.left_lid, at.right_lid)), 12)
        parts = face.FACE.eyes(at, iris, ((face.eye_glow(glow), self._glow),) if glow else ())
        parts.append((face.mouth(stepped(at.mouth, 8), stepped(at.pout, 4)), self._flat))
        return self._part("face", (head_key, *parts), lambda: [Item(*p, head) for p in parts])

    def _leg(self, base: Array, trunk: Array, side: int, paw: Array) -> list[Item]:
        shoulder = apply(trunk, np.multiply(anatomy.SHOULDER, (side, 1, 1)))
        x, y, z = (paw - shoulder).tolist()
        # A raised paw shows its pads, and a leg with length to spare bends at the elbow.
        raised = min(max((paw[1] - 1.5) / 2.2, 0), 1) * min(max(4.6 - math.hypot(x, z), 0), 1)
        slack = max(3.2 - math.hypot(x, y, z), 0.4 * (paw[2] > 3))
        wrist = paw + (0, -0.25 * raised, -0.12)
        elbow = (shoulder + wrist) / 2 + (0.3 * side * slack, -0.5 * slack, 0.3 + 0.3 * slack)
        path = shapes.curve([shoulder - (0.2 * side, -0.3, 0.4), elbow, elbow, wrist], 8)
        across = (y * y + z * z + 1e-3, -x * y, -x * z)  # Square to the leg, wherever it points.
        pitch, yaw = (-85 if abs(paw[0]) > 1 else -35) * raised, 4 * side + 14 * x * (1 - raised)
        return [
            Item(shapes.tube(path, _LEG_RADII, 14, across), self._coats["leg"], base),
            Item(self._paw, self._coats["paw"], base @ pose(paw, pitch=pitch, yaw=yaw)),
        ]

    def _tail(self, base: Array, at: Pose) -> list[Item]:
        swing, droop = at.tail_swing, at.tail_droop
        handles = [
            anatomy.TAIL_ROOT,
            (7.2 - 1.2 * droop, -0.4, -2.6),
            (2.0 + 0.8 * swing + 2.2 * droop, 3.2 - 2.7 * droop, -1.6 + 2.2 * droop),
            (5.2 + 0.7 * swing - 2.2 * droop, 3.9 + 0.6 * swing - 3.3 * droop, -1.3 + 4.0 * droop),
        ]
        path = shapes.curve(handles, 401)[_TAIL_STEPS]
        across = (0, droop, droop - 1)
        return [Item(shapes.tube(path, _TAIL_RADII, 12, across), self._coats["tail"], base)]


def _tag() -> Mesh:
    disc = shapes.ball(6, 14).moved(pose(pitch=90))
    disc.vertices[:, :2] = disc.vertices[:, POSITION][:, :2] * (0.5, -0.5) + 0.5
    return disc.moved(pose((0, 3.55, 1.95), pitch=-14, scale=(0.46, 0.46, 0.13)))
