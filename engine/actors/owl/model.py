"""The owl's parts, for the frame in host.py. Its tufts are its ears, and a fold lifts a brow."""

import numpy as np

from effects.easing import smoothstep
from engine.actors import garments
from engine.actors.eyes import Face
from engine.actors.host import HostModel, Point
from engine.actors.limbs import Wings, bird_foot
from engine.actors.muzzle import Beak
from engine.actors.owl import anatomy, coat
from engine.actors.owl.gestures import GESTURES
from engine.actors.pose import Pose
from engine.actors.sculpting import (
    bent,
    blade,
    cast_rays,
    coated,
    draped,
    pair,
    plain,
    sculpted,
    shiny,
)
from engine.render import shapes
from engine.render.mesh import COLOR, Item, Mesh, both_sides, joined
from engine.render.painting import blend
from engine.render.shapes import egg, painted
from engine.render.space import pose


def _quill(length: float) -> Mesh:
    return blade((0.44, length, 0.13), (10, 4), widest=0.7, point=0.5, root=0.5, paint=(0, 0.49))


def _wing() -> Mesh:
    shoulder = blade(
        (1.05, 2.3, 0.42), (10, 10), widest=0.6, point=0.5, curl=-0.25, paint=(0.51, 1)
    )
    quills = []
    for n in range(-2, 3):
        place = pose((0.22 * n, 0.9, -0.07 * abs(n)), roll=-8 * n, yaw=10 * n)
        quills.append(_quill(3.5 - 0.42 * abs(n - 0.6)).moved(place))
    return joined([shoulder, *quills])


def _plume(width: float, root: Point, bend: Point, tip: Point) -> Mesh:
    """Return a soft feather that faces forward, and is drawn toward `bend` on its way."""
    feather = blade((width, 2.0, 0.6 * width), (8, 8), widest=0.45, point=0.75)
    first, middle, last = np.array([root, bend, tip])
    handles = [first, (first + 2 * middle) / 3, (2 * middle + last) / 3, last]
    across = shapes.cross(last - first, np.array([0, 0, 1]))
    return bent(feather, handles, across).with_draft(
        bent(feather.draft or feather, handles, across)
    )


def _brow() -> Mesh:
    upper = _plume(0.29, (-1.0, -0.2, 0.1), (0.3, 0.7, 0.05), (1.75, 0.1, -0.75))
    lower = _plume(0.22, (-0.3, 0.05, 0.05), (0.9, 0.25, -0.05), (1.65, -0.5, -0.65))
    return joined([upper, painted("e8e2de", lower)])


def _tuft() -> Mesh:
    tall = _plume(0.48, (-0.4, -0.4, 0), (0.0, 0.9, 0), (1.05, 1.75, -0.6))
    middle = _plume(0.42, (-0.4, -0.4, 0.15), (0.3, 0.55, 0.2), (1.4, 1.0, 0.1))
    low = _plume(0.34, (-0.3, -0.4, 0.3), (0.5, 0.2, 0.35), (1.4, 0.35, 0.5))
    tuft = joined([tall, middle, low])
    tuft.vertices[:, COLOR][:, :3] = blend(
        coat.DARK, coat.TEAL, smoothstep(0.0, 0.7, tuft.vertices[:, 1])
    )
    return tuft


def _beard() -> Mesh:
    middle = _plume(0.42, (0, -1.2, 2.05), (0, -1.8, 2.5), (0, -2.65, 2.25))
    side = _plume(0.34, (0.2, -1.0, 2.0), (0.85, -1.6, 2.35), (0.5, -2.35, 2.1))
    return joined([middle, both_sides(painted("eee8e4", side))])


def _spectacles() -> Mesh:
    rim = shapes.ring(1.07, 0.07, 32, 4).moved(pose((1.3, -0.08, 2.55), yaw=10, pitch=90))
    bridge = shapes.curve([(0, 0.3, 2.8), (0.1, 0.3, 2.8), (0.2, 0.26, 2.8), (0.27, 0.17, 2.76)], 3)
    around = np.radians(np.linspace(56, 100, 5))
    rays = np.stack([np.sin(around), 0 * around, np.cos(around)], -1)
    temple = (
        cast_rays(anatomy.head, (0, 0.15, 0), rays, 8.0)
        + rays * np.linspace(0.08, -0.03, 5)[:, None]
    )
    arm = np.vstack([(2.35, 0.05, 2.35), temple])
    wires = [shapes.tube(path, np.full(len(path), 0.06), 4, (0, 1, 0)) for path in (bridge, arm)]
    return both_sides(painted("d99a2b", rim, *wires))


def _beak() -> Beak:
    path = shapes.curve([(0, 0.25, -0.1), (0, 0.5, 0.7), (0, 0.0, 1.05), (0, -0.62, 0.92)], 8)
    hook = shapes.tube(path, np.array([0.42, 0.45, 0.43, 0.38, 0.31, 0.23, 0.13, 0]), 10)
    lower = egg((0, -0.14, 0.3), (0.42, 0.24, 0.55))
    return Beak(painted("f0a23c", hook), painted("d9852c", lower), (0, -0.85, 2.15))


class OwlModel(HostModel):
    neck, head_above_neck, shoulder = (0.0, 4.5, 0.1), (0.0, 1.8, 0.15), (2.0, 3.95, 0.3)
    resting_paw = np.array([3.0, 1.02, 0.45])
    face = Face(anatomy.head, (1.27, -0.05), (0.86, 0.88))
    iris, cushion = ("ffd84a", "e0761a", 0.64), "7a4aa8"
    manner, gestures = Pose(left_lid=0.25, right_lid=0.25), GESTURES

    def __init__(self) -> None:
        feathers = coated(coat.wing)
        super().__init__(_beak(), Wings(_wing(), feathers, self.resting_paw - self.shoulder))
        fan = (
            _quill(2.3).moved(pose((0, 0, 0.16 * abs(n)), roll=16 * n, yaw=-14 * n))
            for n in range(-2, 3)
        )
        self._tail = joined(fan), feathers
        self._foot = bird_foot((0.27, 1.5, 0.25), spread=27)
        self._brows, self._tufts = pair(_brow()), pair(_tuft())

    def head(self) -> list[Item]:
        return [
            Item(sculpted(anatomy.head, 26, 40, crowding=0.2), coated(coat.head)),
            Item(_beard(), plain()),
            Item(_spectacles(), shiny()),
        ]

    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        tuft = pose((1.8 * side, 1.5, 0.2), roll=-1.5 * side * droop)
        brow = pose(
            (1.3 * side, 1.3 + 0.018 * fold - 0.2 * max(frown, 0), 2.2),
            roll=side * (20 * frown + 0.4 * fold),
        )
        return [
            Item(self._tufts[side], plain(), tuft),
            Item(self._brows[side], plain(), brow),
        ]

    def body(self) -> list[Item]:
        around = np.linspace(-np.pi, np.pi, 37)
        hem = (
            3.05
            + 0.75 * np.exp(-((around / 0.4) ** 2))
            + 0.8 * np.sin(around) ** 4
            - 1.2 * (abs(around) / np.pi) ** 5
        )
        clasp = pose((0, 3.2, 2.28), pitch=-20)
        return [
            Item(sculpted(anatomy.body, 18, 32, anatomy.BODY_CENTRE), coated(coat.body)),
            Item(draped(anatomy.body, 0, 5.0, hem, 0.17), coated(coat.shawl)),
            Item(*garments.medal(coat.clasp(), 0.46), clasp),
        ]

    def foot(self, side: int, lift: float) -> list[Item]:
        return [
            Item(self._foot, plain(), pose((1.0 * side, 0.24, 0.75), yaw=12 * side, pitch=-lift))
        ]

    def tail(self, swing: float, droop: float) -> list[Item]:
        return [Item(*self._tail, pose((0, 1.1, -1.3), yaw=22 * swing, pitch=-96 - 12 * droop))]
