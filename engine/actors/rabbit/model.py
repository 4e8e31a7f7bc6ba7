"""The rabbit's parts, for the frame in host.py."""

import numpy as np

from engine.actors import garments, muzzle
from engine.actors.eyes import Face
from engine.actors.host import HostModel, Point
from engine.actors.limbs import Legs
from engine.actors.pose import Pose
from engine.actors.rabbit import anatomy, coat
from engine.actors.rabbit.gestures import GESTURES
from engine.actors.sculpting import bent, blade, coated, plain, sculpted
from engine.render.mesh import Item, Mesh, joined
from engine.render.shapes import painted
from engine.render.space import apply, pose

EAR_LENGTH = 4.2
POCKET = np.array([0.12, 1.62, 1.86])


def _clover() -> Mesh:
    """Return four leaves, each a heart of two lobes."""
    lobe = blade((0.24, 0.85, 0.06), (4, 4), widest=0.72, point=0.45)
    heart = joined(lobe.moved(pose(roll=roll)) for roll in (-13, 13))
    return painted("4fb04a", garments.rosette(heart, 4))


def _carrot() -> Mesh:
    """Return a carrot with its top at the origin, and its tip pointing up."""
    root = painted("ff8a2b", blade((0.27, 1.25, 0.27), (6, 8), widest=0.14, point=0.9))
    leaves = (
        garments.leaf(0.7).moved(pose((0, 0.08, 0), roll=180 + roll)) for roll in (-32, 0, 32)
    )
    return joined([root, painted("3c9440", *leaves)])


class RabbitModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 3.45, 0.3), (0.0, 1.65, 0.2), (1.2, 2.85, 0.6)
    resting_paw = np.array([0.78, 2.15, 1.95])
    face = Face(anatomy.head, (1.17, 0.08), (0.66, 0.8), flick=0.3)
    iris, cushion = ("e09a78", "5a2430", 0.68), "e98aa2"
    manner, gestures = Pose(smile=0.15, right_fold=95), GESTURES

    def __init__(self) -> None:
        super().__init__()
        nose = muzzle.nose("f4808f", (0.0, -0.52, 2.5), (0.24, 0.16, 0.15))
        self._muzzle = muzzle.Muzzle(self.face, nose, -0.86, (0.85, 0.75), teeth=0.26)
        shell = {"widest": 0.6, "point": 0.62, "root": 0.5, "cup": 0.5, "curl": 0.25}
        self._ear, self._ear_coat = (
            blade((0.86, EAR_LENGTH, 0.36), (14, 14), **shell),
            coated(coat.ear()),
        )
        self._legs = Legs(coat.leg(), ("fffaf4", "f9a3ad"), length=1.9, girth=0.72)
        self._tail, self._carrot = garments.pompom("fffaf4"), _carrot()

    def head(self) -> list[Item]:
        posy = [
            _clover().moved(pose((-1.85, 1.55, 1.0), yaw=-30, pitch=-22, roll=20, scale=0.95)),
            garments.daisy().moved(pose((-1.05, 1.8, 1.3), yaw=-12, pitch=-30, scale=0.6)),
        ]
        return [
            Item(sculpted(anatomy.head, 28, 40, crowding=0.3), coated(coat.head())),
            Item(joined(posy), plain()),
            muzzle.whiskers(self.face, (1.15, -1.05), 3.2, "fffaf4"),
        ]

    def mouth(self, gape: float, pout: float, sniff: float) -> list[Item]:
        return self._muzzle.items(gape, pout, sniff)

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        # Each third turns further than the last, so that a drooping ear hangs in a curve.
        turns = (0, 0), (0.25 * fold, 1.2 * droop), (1.35 * fold, 1.9 * droop)
        step = (0, EAR_LENGTH / 3 * (1 + abs(fold) / 600), 0)
        thirds = [
            apply(pose(pitch=pitch, roll=-side * min(roll, 60)), step) for pitch, roll in turns
        ]
        mesh = bent(self._ear, np.cumsum([(0, 0, 0), *thirds], 0), (1, 0, 0))
        yaw = side * (14 + 0.35 * max(fold, 0))
        joint = pose((0.95 * side, 1.45, -0.2), roll=-side * (12 + 1.4 * droop)) @ pose(yaw=yaw)
        return [Item(mesh, self._ear_coat, joint)]

    def body(self) -> list[Item]:
        return [Item(sculpted(anatomy.body, 20, 32, anatomy.BODY_CENTRE), coated(coat.body()))]

    def arm(self, side: int, shoulder: Point, paw: Point) -> list[Item]:
        return self._legs.front(side, shoulder, paw)

    def foot(self, side: int, lift: float) -> list[Item]:
        heel = pose((1.45 * side, 0.36, 0.5), yaw=20 * side)
        return self._legs.hind(heel, (1.08, 0.85, 1.85), lift + 5)

    def tail(self, swing: float, droop: float) -> list[Item]:
        place = pose((0.45 * swing, 1.1 - 0.3 * droop, -2.25), roll=-25 * swing, scale=0.95)
        return [Item(self._tail, plain(), place)]

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        held = np.add(paw, (-0.6, 0.0, 0.35))
        place = pose(
            POCKET + (held - POCKET) * shown, roll=165 * (1 - shown), pitch=12 - 24 * shown
        )
        return [Item(self._carrot, plain(), place)]
