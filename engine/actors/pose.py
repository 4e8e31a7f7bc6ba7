"""Everything about an animal that can move, as plain numbers that can be added and blended."""

from typing import NamedTuple

from engine.render.mesh import Item
from engine.render.space import IDENTITY, Array


class Pose(NamedTuple):
    """A pose of zeros sits at ease. Angles are in degrees; left and right are the viewer's."""

    hop: float = 0.0
    stand: float = 0.0  # 1 is on all fours. The cat never gets up.
    lean: float = 0.0
    sway: float = 0.0
    squash: float = 0.0
    puff: float = 0.0  # Swells the body, as ruffled feathers do.
    turn: float = 0.0
    nod: float = 0.0
    tilt: float = 0.0
    gaze_right: float = 0.0  # -1 to 1
    gaze_down: float = 0.0
    left_lid: float = 0.0  # 1 is shut.
    right_lid: float = 0.0
    smile: float = 0.0  # Lifts the lower lids, so that shut eyes arch.
    frown: float = 0.0  # Below zero, worry.
    charge: float = 0.0  # 1 is about to fire.
    mouth: float = 0.0
    pout: float = 0.0
    sniff: float = 0.0  # Lifts the nose, from -1 to 1.
    left_ear: float = 0.0  # Outward.
    right_ear: float = 0.0
    left_fold: float = 0.0  # Bends a long ear forward.
    right_fold: float = 0.0
    tail_swing: float = 0.0  # -1 to 1
    tail_droop: float = 0.0  # 0 to 1
    left_paw_in: float = 0.0
    left_paw_up: float = 0.0
    left_paw_out: float = 0.0  # Forward.
    right_paw_in: float = 0.0
    right_paw_up: float = 0.0
    right_paw_out: float = 0.0
    left_foot: float = 0.0  # Lifts the toes.
    right_foot: float = 0.0
    prop: float = 0.0  # 1 brings out what it carries, such as a watch.
    toss: float = 0.0  # How far that is thrown up.

    def paw(self, side: int) -> tuple[float, float, float]:
        """Return how far in, up and out a front paw is. A `side` of -1 is the left."""
        if side < 0:
            return self.left_paw_in, self.left_paw_up, self.left_paw_out
        return self.right_paw_in, self.right_paw_up, self.right_paw_out

    def plus(self, other: "Pose", weight: float = 1.0) -> "Pose":
        return Pose._make([a + weight * b for a, b in zip(self, other, strict=True)])

    def toward(self, other: "Pose", share: float) -> "Pose":
        return Pose._make([a + share * (b - a) for a, b in zip(self, other, strict=True)])


class Figure(NamedTuple):
    """What the model of an animal that hosts a table gives back for a pose."""

    items: list[Item]
    eyes: Array  # Where the beams start.
    paw: Array  # The one that carries pieces.


def carried(items: list[Item], joint: Array) -> list[Item]:
    """Return things that were placed about a joint, in the place where that joint now is."""
    return [
        Item(item.mesh, item.material, joint if item.matrix is IDENTITY else joint.dot(item.matrix))
        for item in items
    ]


def stepped(value: float, count: int, low: float = 0.0) -> float:
    """Return the value rounded, so that expressions recur and their meshes are found in a cache."""
    return round(min(max(value, low), 1.0) * count) / count
