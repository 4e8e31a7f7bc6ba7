"""Brings an animal to life: it eases toward the pose that it is asked to hold, and fidgets."""

import math
from collections.abc import Mapping
from random import Random

from engine.actors.gestures import GESTURES, Gesture
from engine.actors.pose import Pose

SETTLING_SECONDS = 0.09
SETTLED_SECONDS = 4 * SETTLING_SECONDS  # The last 2% of a movement is not worth redrawing for.
# Stillness between fidgets is what lets a computer with no GPU rest.
FIDGET_PAUSE = (1.5, 3.5)


class Actor:
    def __init__(
        self,
        random: Random,
        held: Pose,
        fidgets: Mapping[str, float],
        restless: float = 1.0,
        gestures: Mapping[str, Gesture] = GESTURES,
    ) -> None:
        self._fidgets, self._restless, self._repertoire = fidgets, restless, gestures
        self._random, self._held, self._aim = random, held, held
        self._now, self._next_fidget = 0.0, FIDGET_PAUSE[0]
        self._aimed_at = 0.0
        self._gestures: list[tuple[Gesture, float]] = []
        self._is_fidgeting = False

    def stop(self) -> None:
        """Let whatever gesture is going on fade out."""
        self._gestures = [
            (Gesture(min(g.seconds, self._now - start + g.ease), g.pose, g.ease), start)
            for g, start in self._gestures
        ]

    def perform(self, name: str) -> None:
        self.stop()
        self._gestures.append((self._repertoire[name], self._now))
        self._is_fidgeting = False

    def update(self, seconds: float, aim: Pose, *, may_fidget: bool) -> None:
        self._now += seconds
        # A new aim starts now, however long the rest before it was.
        eased = self._held.toward(self._aim, 1 - math.exp(-seconds / SETTLING_SECONDS))
        is_close = all(abs(a - b) < 0.03 for a, b in zip(eased, self._aim, strict=True))
        is_settled = is_close or self._now - self._aimed_at >= SETTLED_SECONDS
        self._held = self._aim if is_settled else eased
        if aim != self._aim:
            self._aim, self._aimed_at = aim, self._now
        self._gestures = [(g, at) for g, at in self._gestures if self._now < at + g.seconds]
        if self._gestures or not may_fidget:
            self._next_fidget = self._now + self._random.uniform(*FIDGET_PAUSE) / self._restless
        elif self._now >= self._next_fidget:
            self.perform(self._random.choices(list(self._fidgets), list(self._fidgets.values()))[0])
            self._is_fidgeting = True

    @property
    def rest(self) -> float:
        """Return how many seconds may pass before the animal has to be drawn again."""
        if self._held != self._aim:
            return 0.0
        if self._gestures:
            return 1 / 24 if self._is_fidgeting else 0.0
        return self._next_fidget - self._now

    @property
    def pose(self) -> Pose:
        pose = self._held
        for gesture, start in self._gestures:
            elapsed = self._now - start
            pose = pose.plus(gesture.pose(elapsed), gesture.weight(elapsed))
        return pose
