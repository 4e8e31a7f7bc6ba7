"""The fennec's parts, for the frame in host.py."""

import numpy as np

from engine.actors import garments, muzzle
from engine.actors.eyes import Face
from engine.actors.fennec import anatomy, coat
from engine.actors.fennec.gestures import GESTURES
from engine.actors.host import HostModel, Point
from engine.actors.limbs import Legs
from engine.actors.pose import Pose
from engine.actors.sculpting import bent, blade, coated, draped, plain, sculpted, shiny
from engine.render import shapes
from engine.render.mesh import Item, Material, Texture, both_sides, joined
from engine.render.shapes import painted
from engine.render.space import pose

PENDANT = np.array([0, 2.3, 1.85])  # Where the coin hangs from the collar.


class FennecModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 3.9, 0.4), (0.0, 1.55, 0.25), (0.9, 2.65, 0.85)
    resting_paw = np.array([0.72, 0.36, 1.8])
    face = Face(anatomy.head, (1.17, 0.14), (0.7, 0.7), flick=0.42)
    iris, cushion = ("d7a6ff", "5a2ca0", 0.52), "c2452f"
    manner, gestures = Pose(left_lid=0.25, right_lid=0.25, frown=0.2, smile=0.25), GESTURES

    def __init__(self) -> None:
        super().__init__()
        nose = muzzle.nose("33232a", (0.0, -0.56, 3.26), (0.27, 0.2, 0.2))
        self._muzzle = muzzle.Muzzle(self.face, nose, -0.92, (1.0, 0.7), smirk=0.17)
        self._ear = (
            blade(
                (1.5, 4.85, 0.42), (16, 16), widest=0.38, point=0.85, root=0.4, cup=0.55, curl=0.55
            ),
            coated(coat.ear()),
        )
        hoop = shapes.ring(0.36, 0.075, 12, 5).moved(pose((-1.52, 1.8, 0.5), pitch=65))
        self._earrings = painted("ffcf4a", hoop, hoop.moved(pose((0.04, 0.45, -0.03))))
        self._legs = Legs(coat.leg(), ("fff8ea", "c98a78"), length=2.55, girth=0.76)
        self._tail = blade((1.2, 6.5, 1.2), (18, 16), widest=0.58, point=0.95, root=0.3)
        self._tail_coat = coated(coat.tail())
        self._coin = garments.medal(), Material(Texture(coat.coin()), shiny().light)

    def head(self) -> list[Item]:
        lock = blade((0.5, 1.6, 0.3), (7, 8), widest=0.35, point=1.0, root=0.8)
        sweeps = (
            [(1.8, -0.2, 0.55), (2.4, -0.45, 0.5), (2.9, -0.45, 0.35), (3.4, -0.1, 0.15)],
            [(1.6, -0.5, 0.65), (2.2, -0.85, 0.6), (2.7, -1.0, 0.45), (3.25, -0.9, 0.3)],
            [(1.2, -0.75, 0.6), (1.7, -1.15, 0.6), (2.1, -1.4, 0.5), (2.65, -1.5, 0.4)],
        )
        ruff = both_sides(joined(bent(lock, sweep, (0, -1, 0)) for sweep in sweeps))
        return [
            Item(sculpted(anatomy.head, 28, 40, crowding=0.55), coated(coat.head())),
            Item(painted("fff8ea", ruff), plain()),
        ]

    def mouth(self, gape: float, pout: float, sniff: float) -> list[Item]:
        return self._muzzle.items(gape, pout, sniff)

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        joint = pose((1.1 * side, 0.7, -0.45), pitch=fold, roll=-side * (35 + droop))
        joint = joint @ pose(yaw=side * (8 + droop / 2 - fold))
        arch = np.array([(0.55, 1.15), (0.8, 1.25), (1.05, 1.28), (1.35, 1.17)])
        arch[:, 1] += np.array([-0.28, -0.14, 0, 0.05]) * frown + (0.08 if side > 0 else 0)
        brow = self.face.stroke(
            "9a6238", shapes.curve(arch, 6) * (side, 1), (0.02, 0.08, 0.08, 0.065, 0.045, 0.01)
        )
        return [
            Item(*self._ear, joint),
            Item(brow, Material()),
            *([Item(self._earrings, shiny(), joint)] if side < 0 else []),
        ]

    def body(self) -> list[Item]:
        hem = 3.0 - 0.45 * np.cos(np.linspace(-np.pi, np.pi, 29))
        return [
            Item(sculpted(anatomy.body, 20, 28, anatomy.BODY_CENTRE), coated(coat.body())),
            Item(draped(anatomy.body, 0.3, 4.2, hem, 0.16), coated(coat.collar())),
        ]

    def arm(self, side: int, shoulder: Point, paw: Point) -> list[Item]:
        return self._legs.front(side, shoulder, paw)

    def foot(self, side: int, lift: float) -> list[Item]:
        return self._legs.hind(
            pose((1.45 * side, 0.33, 0.45), yaw=26 * side), (0.8, 0.72, 1.0), lift
        )

    def tail(self, swing: float, droop: float) -> list[Item]:
        handles = [
            (0.2, 0.8, -1.2),
            (3.6, 0.7, -2.4),
            (4.7 + 0.4 * swing - 0.2 * droop, 1.7 - 0.5 * droop, -1.4 + 0.5 * droop),
            (4.1 + 1.1 * swing + 1.9 * droop, 4.9 - 4.2 * droop, -1.1 + 1.9 * droop),
        ]
        return [Item(bent(self._tail, handles, (0, droop, droop - 1)), self._tail_coat)]

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        at = PENDANT + (np.add(paw, (0, 0.75 + toss, 0.2)) - PENDANT) * shown
        return [Item(*self._coin, pose(at, pitch=200 * toss - 8, scale=(0.44, 0.44, 0.1)))]
