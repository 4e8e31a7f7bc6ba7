"""The frame of an animal that can host a table: it sits, looks, reaches and fires.

A body subclasses `HostModel`, gives its measurements and makes its parts. It faces +z, sits on
y = 0, and is about ten units tall, which is all the room that there is behind a board.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import ClassVar

import numpy as np

from engine.actors.eyes import CHARGES, RUBY, Face, iris
from engine.actors.gestures import GESTURES, Gesture
from engine.actors.limbs import Legs, Wings
from engine.actors.muzzle import Beak, Muzzle
from engine.actors.pose import Figure, Pose, carried, stepped
from engine.core.memo import Memo
from engine.render.mesh import Item
from engine.render.space import Array, apply, pose

Point = tuple[float, float, float]


class HostModel(ABC):
    """Makes things to draw from a pose. A part whose joints have not moved stays the same Item."""

    neck: ClassVar[Point]  # On the body.
    head_above_neck: ClassVar[Point]
    shoulder: ClassVar[Point]  # The right one, as is the paw.
    resting_paw: ClassVar[Array]
    face: ClassVar[Face]
    iris: ClassVar[tuple[str, str, float]]  # Its bright and deep colours, and the pupil's width.
    cushion: ClassVar[str]  # A colour.
    manner: ClassVar[Pose] = Pose()  # Added to every pose.
    gestures: ClassVar[Mapping[str, Gesture]] = GESTURES

    def __init__(self, mouth: Muzzle | Beak, arms: Legs | Wings) -> None:
        self._mouth, self._arms = mouth, arms
        self._made, self._placed = Memo[list[Item]](), Memo[list[Item]]()

    @abstractmethod
    def head(self) -> list[Item]:
        """Return the head and all that is fixed to it, about its own middle."""

    @abstractmethod
    def ear(self, side: int, droop: float, fold: float, frown: float) -> list[Item]:
        """Return an ear, or what shows its mood instead, in the head's space. -1 is the left."""

    @abstractmethod
    def body(self) -> list[Item]:
        """Return the trunk and what it wears."""

    @abstractmethod
    def foot(self, side: int, lift: float) -> list[Item]:
        """Return a hind foot with its toes lifted so many degrees."""

    @abstractmethod
    def tail(self, swing: float, droop: float) -> list[Item]:
        """Return the tail, which does not lean with the trunk."""

    def streamers(self, swing: float) -> list[Item]:
        """Return what flutters from the trunk as the tail swings."""
        return []

    def prop(self, shown: float, toss: float, paw: Point) -> list[Item]:
        """Return what it carries, in the trunk's space, on its way out to the right paw."""
        return []

    def figure(self, at: Pose, seat: Array, beam: str = RUBY) -> Figure:
        """Return the animal in this pose. `seat` takes its own space to the world."""
        at = at.plus(self.manner)
        base, plump = seat @ pose((0, at.hop, 0)), 1 + at.squash / 2 + at.puff
        trunk = pose(pitch=at.lean, roll=at.sway, scale=(plump, 1 - at.squash, plump))
        neck = pose(apply(trunk, self.neck), yaw=at.turn, pitch=at.nod, roll=at.tilt + at.sway)
        head, body, join = base @ neck @ pose(self.head_above_neck), base @ trunk, self._joined
        charge = round(stepped(at.charge, CHARGES - 1) * (CHARGES - 1))
        eyes = self.face.eyes(at, iris(*self.iris, charge, beam), beam)
        mouth = stepped(at.mouth, 8), stepped(at.pout, 4), stepped(at.sniff, 3, low=-1)
        paws = {side: self._paw(at, side, trunk) for side in (-1, 1)}
        held = _point(apply(np.linalg.inv(trunk), paws[1])) if at.prop else (0, 0, 0)
        items = [
            *join("head", head, self.head),
            *join("body", body, self.body),
            *join("tail", base, self.tail, at.tail_swing, at.tail_droop),
            *join("streamers", body, self.streamers, at.tail_swing),
            *join("eyes", head, lambda *parts: [Item(*part) for part in parts], *eyes),
            *join("mouth", head, self._mouth.items, *mouth),
            *join("prop", body, self.prop, at.prop, at.toss, held),
        ]
        for side, droop, fold, lift in (
            (-1, at.left_ear, at.left_fold, at.left_foot),
            (1, at.right_ear, at.right_fold, at.right_foot),
        ):
            shoulder = _point(apply(trunk, np.multiply(self.shoulder, (side, 1, 1))))
            items += join(("ear", side), head, self.ear, side, droop, fold, at.frown)
            items += join(
                ("arm", side), base, self._arms.reaching, side, shoulder, _point(paws[side])
            )
            items += join(("foot", side), base, self.foot, side, lift)
        return Figure(items, apply(head, self.face.pupils), apply(base, paws[-1]))

    def _paw(self, at: Pose, side: int, trunk: Array) -> Array:
        inward, up, out = at.paw(side)
        rest = self.resting_paw * (side, 1, 1)
        # One that rests against the body leans with it, until it is sent somewhere.
        follows = max(1 - math.hypot(inward, up, out) / 2, 0) if rest[1] > 1 else 0
        return rest + (-side * inward, up, out) + follows * (apply(trunk, rest) - rest)

    def _joined(
        self, name: Hashable, joint: Array, make: Callable[..., list[Item]], *arguments: object
    ) -> list[Item]:
        """Return a part on its joint. It is made anew only when its own arguments change."""

        def placed() -> list[Item]:
            return carried(self._made(name, arguments, make, *arguments), joint)

        return self._placed(name, (joint.tobytes(), arguments), placed)


def _point(vector: Array) -> Point:
    x, y, z = vector.tolist()
    return x, y, z
