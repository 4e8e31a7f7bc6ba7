"""The rabbit's parts, for the frame in host.py."""

import numpy as np

from engine.actors import garments, muzzle
from engine.actors.eyes import Face
from engine.actors.host import HostModel, Point
from engine.actors.limbs import Legs, socked
from engine.actors.pose import Pose
from engine.actors.rabbit import anatomy, coat
from engine.actors.rabbit.gestures import GESTURES
from engine.actors.sculpting import bent, blade, coated, plain, sculpted
from engine.render.mesh import Item, Mesh, joined
from engine.render.painting import rgb
from engine.render.shapes import painted, surface
from engine.render.space import apply, pose

EAR_LENGTH = 3.9
POCKET = np.array([0.1, 1.85, 2.05])


def _clover() -> Mesh:
    """Return four leaves, each a heart that is paler toward the stalk."""
    turn = np.linspace(np.pi, -np.pi, 19)
    rise = 13 * np.cos(turn) - 4 * np.cos(2 * turn) - 2 * np.cos(3 * turn) + 15
    rim = np.stack([0.4 * np.sin(turn) ** 3, rise / 27, 0 * turn], -1)
    shades = np.array([[(*rgb(code), 1)] for code in ("b4ea86", "3fa83f", "52b848")])
    rows = [0 * rim + (0, 0.2, 0.04), rim, 0 * rim - (0, -0.4, 0.1)]
    return garments.rosette(surface(np.array(rows), (0, 0.2, 1), color=shades), 4)


def _carrot() -> Mesh:
    """Return a carrot with its top at the origin, and its tip pointing up."""
    root = painted("ff8a2b", blade((0.24, 1.25, 0.24), (6, 8), widest=0.14, point=0.9))
    leaves = (
        garments.leaf(0.7).moved(pose((0, 0.08, 0), roll=180 + roll)) for roll in (-32, 0, 32)
    )
    return joined([root, painted("2f8a3a", *leaves)])


class RabbitModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 3.45, 0.3), (0.0, 1.65, 0.2), (1.08, 2.8, 0.6)
    resting_paw = np.array([0.92, 2.3, 1.95])
    face = Face(anatomy.head, (1.25, 0.08), (0.75, 0.86), flick=0.28)
    iris, cushion = ("ffc88a", "8a4028", 0.62), "e98aa2"
    manner, gestures = Pose(smile=0.15, right_fold=95), GESTURES

    def __init__(self) -> None:
        nose = muzzle.nose("f4808f", (0.0, -0.52, 2.5), (0.24, 0.16, 0.15))
        size = 0.95, EAR_LENGTH, 0.45
        self._ear = blade(size, (20, 16), widest=0.6, point=0.56, root=0.55, cup=0.5, curl=0.18)
        self._ear_coat = coated(coat.ear)
        self._legs = Legs(socked(coat.GREY, coat.WHITE, 0.75), ("fffaf4", "f9a3ad"), 1.9, girth=0.8)
        super().__init__(
            muzzle.Muzzle(self.face, nose, -0.86, (0.85, 0.75), teeth=0.17), self._legs
        )
        self._tail, self._carrot = garments.pompom("fffaf4"), _carrot()

    def head(self) -> list[Item]:
        posy = [
            _clover().moved(pose((-1.8, 1.6, 0.8), yaw=-34, pitch=-30, roll=25, scale=0.85)),
            garments.daisy().moved(pose((-0.8, 1.98, 0.9), yaw=-14, pitch=-44, scale=0.52)),
        ]
        return [
            Item(sculpted(anatomy.head, 28, 40, crowding=0.25), coated(coat.head)),
            Item(joined(posy), plain()),
            muzzle.whiskers(self.face, (1.3, -1.1), 3.05, "fffaf4"),
        ]

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        # Each third turns further than the last, so that a drooping ear hangs in a curve.
        fold = min(fold, 112)
        turns = (0, 0), (0.4 * fold, 1.3 * droop), (1.38 * fold, 2.2 * droop)
        step = (0, EAR_LENGTH / 3 * (1 + abs(fold) / 260), 0)
        thirds = [
            apply(pose(pitch=pitch, roll=-side * min(roll, 50)), step) for pitch, roll in turns
        ]
        mesh = bent(self._ear, np.cumsum([(0, 0, 0), *thirds], 0), (1, 0, 0))
        yaw = side * (14 + 0.2 * max(fold, 0))
        joint = pose((1.0 * side, 1.35, -0.1), roll=-side * (16 + 1.4 * droop)) @ pose(yaw=yaw)
        return [Item(mesh, self._ear_coat, joint)]

    def body(self) -> list[Item]:
        bow = painted("58a850", garments.bow()).moved(pose((0, 2.25, -1.68), pitch=20, scale=0.7))
        return [
            Item(sculpted(anatomy.body, 22, 32, anatomy.BODY_CENTRE), coated(coat.body)),
            Item(bow, plain()),
        ]

    def foot(self, side: int, lift: float) -> list[Item]:
        heel = pose((1.5 * side, 0.42, 0.5), yaw=14 * side)
        return self._legs.hind(heel, (1.12, 0.98, 1.6), lift + 5)

    def tail(self, swing: float, droop: float) -> list[Item]:
        place = pose((0.45 * swing, 1.0 - 0.1 * droop, -2.05), roll=-25 * swing, scale=0.85)
        return [Item(self._tail, plain(), place)]

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        held = np.add(paw, (-0.6, 0.0, 0.35))
        place = pose(
            POCKET + (held - POCKET) * shown, roll=165 * (1 - shown), pitch=24 - 36 * shown
        )
        return [Item(self._carrot, plain(), place)]
