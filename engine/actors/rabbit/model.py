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
from engine.render.mesh import Item, Mesh, both_sides, joined
from engine.render.painting import rgb
from engine.render.shapes import painted, surface
from engine.render.space import apply, pose

EAR_LENGTH = 3.9
POCKET = np.array([0.1, 1.6, 1.88])


def _clover() -> Mesh:
    """Return four leaves, each a heart that is paler toward the stalk."""
    turn = np.linspace(np.pi, -np.pi, 15)
    rise = 13 * np.cos(turn) - 4 * np.cos(2 * turn) - 2 * np.cos(3 * turn) + 15
    rim = np.stack([0.4 * np.sin(turn) ** 3, rise / 27, 0 * turn], -1)
    shades = np.array([[(*rgb(code), 1)] for code in ("b4ea86", "52b848", "2c7c34", "2c7c34")])
    rows = [0 * rim + (0, 0.2, 0.04), 0.86 * rim + (0, 0.08, 0.05), rim, 0 * rim - (0, -0.4, 0.1)]
    return garments.rosette(surface(np.array(rows), (0, 0.2, 1), color=shades), 4)


def _carrot() -> Mesh:
    """Return a carrot with its top at the origin, and its tip pointing up."""
    root = painted("ff8a2b", blade((0.27, 1.25, 0.27), (6, 8), widest=0.14, point=0.9))
    leaves = (
        garments.leaf(0.7).moved(pose((0, 0.08, 0), roll=180 + roll)) for roll in (-32, 0, 32)
    )
    return joined([root, painted("2f8a3a", *leaves)])


class RabbitModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 3.45, 0.3), (0.0, 1.65, 0.2), (1.2, 2.85, 0.6)
    resting_paw = np.array([0.78, 2.15, 1.95])
    face = Face(anatomy.head, (1.17, 0.08), (0.66, 0.8), flick=0.34)
    iris, cushion = ("e09a78", "5a2430", 0.68), "e98aa2"
    manner, gestures = Pose(smile=0.15, right_fold=95), GESTURES

    def __init__(self) -> None:
        super().__init__()
        nose = muzzle.nose("f4808f", (0.0, -0.52, 2.5), (0.24, 0.16, 0.15))
        self._muzzle = muzzle.Muzzle(self.face, nose, -0.86, (0.85, 0.75), teeth=0.2)
        self._ear, self._ear_coat = (
            blade(
                (0.86, EAR_LENGTH, 0.36),
                (18, 12),
                widest=0.6,
                point=0.62,
                root=0.5,
                cup=0.5,
                curl=0.25,
            ),
            coated(coat.ear()),
        )
        self._legs = Legs(coat.leg(), ("fffaf4", "f9a3ad"), length=1.9, girth=0.72)
        self._tail, self._carrot = garments.pompom("fffaf4"), _carrot()

    def head(self) -> list[Item]:
        posy = [
            _clover().moved(pose((-1.7, 1.65, 0.95), yaw=-18, pitch=-14, roll=25, scale=0.98)),
            garments.daisy().moved(pose((-0.72, 2.0, 0.85), yaw=-8, pitch=-24, scale=0.55)),
        ]
        return [
            Item(sculpted(anatomy.head, 32, 44, crowding=0.25), coated(coat.head())),
            Item(joined(posy), plain()),
            muzzle.whiskers(self.face, (1.15, -1.05), 3.2, "fffaf4"),
        ]

    def mouth(self, gape: float, pout: float, sniff: float) -> list[Item]:
        return self._muzzle.items(gape, pout, sniff)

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
        joint = pose((0.92 * side, 1.35, -0.1), roll=-side * (16 + 1.4 * droop)) @ pose(yaw=yaw)
        return [Item(mesh, self._ear_coat, joint)]

    def body(self) -> list[Item]:
        loop = blade((0.3, 0.85, 0.12), (4, 4), widest=0.7, point=0.4).moved(pose(roll=-68))
        bow = painted("58a850", both_sides(loop)).moved(pose((0, 2.1, -1.78), pitch=15))
        return [
            Item(sculpted(anatomy.body, 22, 36, anatomy.BODY_CENTRE), coated(coat.body())),
            Item(bow, plain()),
        ]

    def arm(self, side: int, shoulder: Point, paw: Point) -> list[Item]:
        return self._legs.front(side, shoulder, paw)

    def foot(self, side: int, lift: float) -> list[Item]:
        heel = pose((1.45 * side, 0.36, 0.5), yaw=20 * side)
        return self._legs.hind(heel, (1.08, 0.85, 1.85), lift + 5)

    def tail(self, swing: float, droop: float) -> list[Item]:
        place = pose((0.45 * swing, 0.95 - 0.1 * droop, -2.2), roll=-25 * swing, scale=0.95)
        return [Item(self._tail, plain(), place)]

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        held = np.add(paw, (-0.6, 0.0, 0.35))
        place = pose(
            POCKET + (held - POCKET) * shown, roll=165 * (1 - shown), pitch=12 - 24 * shown
        )
        return [Item(self._carrot, plain(), place)]
