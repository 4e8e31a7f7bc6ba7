"""The fennec's parts, for the frame in host.py."""

import numpy as np

from engine.actors import garments, muzzle
from engine.actors.eyes import Face
from engine.actors.fennec import anatomy, coat
from engine.actors.fennec.gestures import GESTURES
from engine.actors.host import HostModel, Point
from engine.actors.limbs import Legs, socked
from engine.actors.pose import Pose
from engine.actors.sculpting import bent, blade, coated, draped, plain, sculpted, shiny
from engine.render import shapes
from engine.render.mesh import Item, Material, both_sides, joined
from engine.render.shapes import painted
from engine.render.space import pose

PENDANT = np.array([0, 2.45, 1.8])  # Where the coin hangs from the collar.


class FennecModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 3.9, 0.4), (0.0, 1.55, 0.25), (0.92, 2.45, 0.85)
    resting_paw = np.array([0.72, 0.36, 1.8])
    face = Face(anatomy.head, (1.2, 0.14), (0.74, 0.78), flick=0.42)
    iris, cushion = ("d7a6ff", "5a2ca0", 0.52), "c2452f"
    manner, gestures = Pose(left_lid=0.2, right_lid=0.2, frown=0.2, smile=0.25), GESTURES

    def __init__(self) -> None:
        nose = muzzle.nose("33232a", (0.0, -0.56, 3.26), (0.27, 0.2, 0.2))
        ear = blade(
            (1.5, 4.85, 0.62), (18, 16), widest=0.38, point=0.8, root=0.5, cup=0.75, curl=0.4
        )
        self._ear = ear, coated(coat.ear)
        hoop = shapes.ring(0.34, 0.085, 16, 5).moved(pose((-1.52, 2.3, 0.4), pitch=62))
        self._earring = painted("ffcf4a", hoop)
        self._legs = Legs(
            socked(coat.SAND, coat.CREAM, 0.76), ("fff8ea", "f0988c"), 2.55, girth=0.82
        )
        super().__init__(muzzle.Muzzle(self.face, nose, -0.92, (1.0, 0.7), smirk=0.17), self._legs)
        self._tail = blade((1.2, 6.5, 1.2), (22, 16), widest=0.58, point=0.9, root=0.3)
        self._tail_coat = coated(coat.tail)
        self._coin = garments.medal(coat.coin(), 0.44)

    def head(self) -> list[Item]:
        lock = blade((0.55, 1.6, 0.4), (9, 8), widest=0.3, point=1.0, root=0.9)
        sweeps = (
            [(1.6, -0.5, 0.8), (2.4, -0.55, 0.5), (3.0, -0.55, 0.0), (3.5, -0.15, -0.7)],
            [(1.4, -0.7, 0.7), (2.1, -0.95, 0.45), (2.7, -1.15, 0.0), (3.25, -1.1, -0.6)],
        )
        ruff = both_sides(joined(bent(lock, sweep, (0, -1, 0)) for sweep in sweeps))
        return [
            Item(sculpted(anatomy.head, 28, 40, crowding=0.55), coated(coat.head)),
            Item(painted("fff8ea", ruff), plain()),
        ]

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        joint = pose((1.1 * side, 0.7, -0.45), pitch=fold, roll=-side * (35 + droop))
        joint = joint @ pose(yaw=side * (8 + droop / 2 - fold))
        arch = np.array([(0.55, 1.15), (0.8, 1.25), (1.05, 1.28), (1.35, 1.17)])
        arch[:, 1] += np.array([-0.28, -0.14, 0, 0.05]) * frown + (0.14 if side > 0 else 0.06)
        brow = self.face.stroke(
            "9a6238", shapes.curve(arch, 6) * (side, 1), (0.02, 0.08, 0.08, 0.065, 0.045, 0.01)
        )
        return [
            Item(*self._ear, joint),
            Item(brow, Material()),
            *([Item(self._earring, shiny(), joint)] if side < 0 else []),
        ]

    def body(self) -> list[Item]:
        hem = 3.45 - 0.7 * np.cos(np.linspace(-np.pi, np.pi, 29) / 2) ** 6
        return [
            Item(sculpted(anatomy.body, 24, 32, anatomy.BODY_CENTRE), coated(coat.body)),
            Item(draped(anatomy.body, 0.3, 4.25, hem, 0.14), coated(coat.collar)),
        ]

    def foot(self, side: int, lift: float) -> list[Item]:
        return self._legs.hind(
            pose((1.45 * side, 0.33, 0.45), yaw=26 * side), (0.8, 0.72, 1.0), lift
        )

    def tail(self, swing: float, droop: float) -> list[Item]:
        handles = [
            (0.2, 0.8, -1.2),
            (3.6 - droop, 0.7 + 0.8 * droop, -2.4),
            (4.7 + 0.4 * swing + 0.3 * droop, 1.7 - 1.2 * droop, -1.4),
            (
                4.1 + swing * (1.1 - 0.7 * droop) + 2.2 * droop,
                4.9 - 2.9 * droop,
                -1.1 + 0.4 * droop,
            ),
        ]
        return [Item(bent(self._tail, handles, (0, 0, -1)), self._tail_coat)]

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        at = PENDANT + (np.add(paw, (0, 0.75 + toss, 0.2)) - PENDANT) * shown
        return [Item(*self._coin, pose(at, pitch=200 * toss - 8))]
