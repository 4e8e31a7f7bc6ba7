"""The penguin's parts. Its crests are its ears, and a fold lifts its hat."""

import numpy as np

from engine.actors import garments
from engine.actors.eyes import Face
from engine.actors.host import HostModel, Point
from engine.actors.limbs import Wings, bird_foot
from engine.actors.muzzle import Beak
from engine.actors.penguin import anatomy, coat
from engine.actors.penguin.gestures import GESTURES
from engine.actors.pose import Pose
from engine.actors.sculpting import bent, blade, coated, plain, sculpted, shiny
from engine.render import shapes
from engine.render.mesh import Item, joined
from engine.render.shapes import painted
from engine.render.space import pose

WOOL, TRIM = "e2483d", "fff6e8"
WATCH = np.array([0, 2.2, 2.38])  # Where it hangs.


class PenguinModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 3.95, 0.1), (0.0, 1.75, 0.1), (1.65, 3.35, 0.25)
    resting_paw = np.array([3.05, 1.15, 0.45])
    face = Face(anatomy.head, (1.05, -0.12), (0.66, 0.78))
    iris, cushion = ("9fe6ff", "1f62b8", 0.62), "6fb6e0"
    manner, gestures = Pose(frown=-0.1), GESTURES

    def __init__(self) -> None:
        upper = blade((0.68, 1.3, 0.34), (10, 12), widest=0.25, point=0.8, root=0.95)
        lower = blade((0.64, 1.15, 0.24), (8, 12), widest=0.3, point=0.65, root=0.95)
        beak = Beak(
            painted("ffa02e", upper).moved(pose((0, 0.12, 0), pitch=97)),
            painted("f58a2a", lower).moved(pose((0, -0.1, 0), pitch=90)),
            (0, -0.98, 1.9),
        )
        flipper = blade((0.78, 3.0, 0.38), (16, 12), widest=0.45, point=0.68, root=0.5)
        wings = Wings(flipper, coated(coat.flipper()), self.resting_paw - self.shoulder)
        super().__init__(beak, wings)
        self._foot = bird_foot((0.42, 1.95, 0.27), spread=17)
        self._tail = painted(
            "35487e", blade((0.8, 1.7, 0.36), (8, 8), widest=0.3, point=1, root=0.9)
        )
        spike = blade((0.21, 1.5, 0.17), (8, 8), widest=0.35, point=1)
        self._crest = painted(
            "ffd23f", *(spike.moved(pose(roll=r, scale=1 - abs(r) / 110)) for r in (-22, 0, 22))
        )
        self._hat = garments.bobble_hat(), coated(garments.knitted_hat(WOOL, TRIM))
        self._bobble, self._stripes = (
            garments.pompom(TRIM),
            coated(garments.knitted_stripes(WOOL, TRIM, 9)),
        )
        self._scarf_end = garments.scarf_end(0.52, 3.0)
        self._watch = garments.medal(coat.dial(), 0.8)
        rim = shapes.ring(0.73, 0.11, 28, 4).moved(pose((0, 0, 0.04), pitch=90))
        loop = shapes.ring(0.2, 0.06, 10, 4).moved(pose((0, 1.12, 0), pitch=90))
        self._case = painted("ffcf4a", rim, loop, shapes.egg((0, 0.86, 0), (0.16, 0.13, 0.13)))

    def head(self) -> list[Item]:
        return [Item(sculpted(anatomy.head, 28, 40, crowding=0.15), coated(coat.head))]

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        place = pose(
            (1.8 * side, 0.55, 0.95), yaw=28 * side, roll=-side * (74 + 1.4 * droop - 10 * frown)
        )
        items = [Item(self._crest, plain(), place)]
        if side > 0:
            hat = pose(
                (0.12, 1.24 + fold / 110, -0.15), pitch=-11, roll=-7, scale=(2.08, 1.75, 1.98)
            )
            bobble = hat @ pose((0.006 * droop, 1.28, 0), scale=(0.31, 0.37, 0.33))
            items += [Item(*self._hat, hat), Item(self._bobble, plain(), bobble)]
        return items

    def body(self) -> list[Item]:
        loop = garments.loop(anatomy.body, pose((0, 3.72, 0.1), pitch=6), 0.44)
        return [
            Item(sculpted(anatomy.body, 20, 32, anatomy.BODY_CENTRE), coated(coat.body)),
            Item(loop, self._stripes),
        ]

    def streamers(self, swing: float) -> list[Item]:
        """Return the scarf's ends, which fly out as if it had only just stopped running."""
        ends = []
        for x, y, flutter in ((-4.3, 4.9, 0.35 * swing), (-4.3, 3.5, -0.25 * swing)):
            path = [
                (-1.2, 3.8, -0.9),
                (-2.6, y - 0.1, -1.3),
                (-3.1, y - 0.9 - flutter, -1.2),
                (x, y + flutter, -1.4),
            ]
            ends.append(bent(self._scarf_end, path, (0.1, 1, 0.3)))
        return [Item(joined(ends), self._stripes)]

    def foot(self, side: int, lift: float) -> list[Item]:
        return [
            Item(self._foot, plain(), pose((0.9 * side, 0.25, 0.45), yaw=22 * side, pitch=-lift))
        ]

    def tail(self, swing: float, droop: float) -> list[Item]:
        return [
            Item(self._tail, plain(), pose((0, 0.75, -1.5), yaw=28 * swing, pitch=-80 - 22 * droop))
        ]

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        at = WATCH + (np.add(paw, (0, 0.35, 0.3)) - WATCH) * shown
        place = pose(at, yaw=-35 * shown, pitch=-12)
        return [Item(*self._watch, place), Item(self._case, shiny(), place)]
