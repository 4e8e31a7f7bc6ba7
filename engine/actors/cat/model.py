"""The cat's parts, for the frame in host.py."""

import numpy as np

from engine.actors import garments, muzzle
from engine.actors.cat import anatomy, coat
from engine.actors.eyes import Face
from engine.actors.host import HostModel
from engine.actors.limbs import Legs
from engine.actors.sculpting import coated, plain, sculpted
from engine.render import shapes
from engine.render.mesh import Item
from engine.render.space import pose

# The tail's rings crowd toward its tip, which is half a ball.
_TAIL_STEPS = np.array([*range(0, 381, 19), 389, 395, 399, 400])
_TAIL_RADII = np.array([0.66, 0.6, 0.56, *np.linspace(0.54, 0.47, 18), 0.42, 0.3, 0.14, 0])


class CatModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 4.4, 0.45), (0.0, 2.0, 0.3), (1.05, 3.3, 0.95)
    resting_paw = np.array([0.85, 0.44, 2.1])
    face = Face(anatomy.head, (1.42, -0.05), (0.86, 0.95))
    iris, cushion = ("b5f28a", "1f8f6e", 0.62), "1f9c9a"

    def __init__(self) -> None:
        nose = muzzle.nose("f4808a", (0.0, -0.7, 2.95), (0.26, 0.17, 0.16))
        self._ear = shapes.surface(anatomy.ear(11, 20)), coated(coat.ear())
        self._legs = Legs(coat.limb((0.4, 0.58), sock=0.74), ("fff4e2", "f79a9c"), length=3.2)
        super().__init__(muzzle.Muzzle(self.face, nose, height=-1.08), self._legs)
        self._tail = coated(coat.limb((0.14, 0.28, 0.42, 0.56), sock=0.69))

    def head(self) -> list[Item]:
        whiskers = muzzle.whiskers(self.face, (1.45, -1.22), 3.95, "fff4e2")
        return [Item(sculpted(anatomy.head, 32, 48), coated(coat.head)), whiskers]

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        root = (1.88 * side, 1.6, -0.2)
        joint = pose(root, yaw=side * (10 + droop / 2), pitch=4, roll=-side * (24 + droop))
        return [Item(*self._ear, joint)]

    def body(self) -> list[Item]:
        collar = shapes.painted("1fa3a0", shapes.ring(1.38, 0.24, 26, 8))
        tag = pose((0, 3.55, 1.95), pitch=-14)
        return [
            Item(sculpted(anatomy.body, 24, 36, anatomy.BODY_CENTRE), coated(coat.body)),
            Item(collar.moved(pose((0, 4.3, 0.34), pitch=12)), plain()),
            Item(*garments.medal(coat.badge(), 0.46), tag),
        ]

    def foot(self, side: int, lift: float) -> list[Item]:
        return self._legs.hind(pose((1.79 * side, 0.4, 0.57), yaw=28 * side), (1.0, 0.9, 1.1), lift)

    def tail(self, swing: float, droop: float) -> list[Item]:
        handles = [
            (0.2, 0.8, -1.3),
            (7.2 - 1.2 * droop, -0.4, -2.6),
            (2.0 + 0.8 * swing + 2.2 * droop, 3.2 - 2.7 * droop, -1.6 + 2.2 * droop),
            (5.2 + 0.7 * swing - 2.2 * droop, 3.9 + 0.6 * swing - 3.3 * droop, -1.3 + 4.0 * droop),
        ]
        path = shapes.curve(handles, 401)[_TAIL_STEPS]
        return [Item(shapes.tube(path, _TAIL_RADII, 12, (0, droop, droop - 1)), self._tail)]
