"""The animal at the player's side. It watches, barks the pops, and takes the result to heart."""

import math
from functools import partial
from random import Random

import numpy as np

from engine.actors.acting import Actor
from engine.actors.dog.outfit import EVERYDAY
from engine.actors.gestures import ASLEEP
from engine.actors.pose import Pose
from engine.core.access import access
from engine.core.memo import Memo
from engine.match.characters import Character
from engine.render.mesh import Item
from engine.render.space import pose
from engine.table import platform
from engine.table.avatar import Direction, model_of

SCALE, YAW = 0.7, 58.0
AT_EASE = Pose(nod=-27, turn=-16)


class Companion:
    def __init__(
        self, character: Character, half_size: tuple[float, float], random: Random
    ) -> None:
        self._body = character.body
        back = 4.6 if access.text_size == 1 else 2.4  # Large text's scoreboard reaches lower.
        self._at = np.array([-half_size[0] - 2.9, platform.FLOOR, half_size[1] - back])
        self.place = pose(self._at, yaw=YAW, scale=SCALE)
        self.shadow = platform.round_shadow(self._at[0], self._at[2], 2.0)
        self.actor = Actor(random, AT_EASE, character.fidgets, restless=0.4)
        self.outfit = EVERYDAY
        self._memo = Memo[list[Item]]()

    def update(self, seconds: float, direction: Direction) -> float:
        """Return how long it will keep still."""
        aim = ASLEEP if direction.is_asleep else AT_EASE
        if direction.look_at is not None and not direction.is_asleep:
            x, _, z = (direction.look_at - self._at).tolist()
            # In steps, and less than all the way, so that its face stays in sight.
            bearing = round((math.degrees(math.atan2(x, z)) - YAW) / 30) * 30
            aim = aim.plus(Pose(turn=0.3 * bearing, gaze_right=bearing / 60))
        self.actor.update(seconds, aim, may_fidget=not direction.is_asleep)
        return self.actor.rest

    @property
    def items(self) -> list[Item]:
        at, figure = self.actor.pose, partial(model_of(self._body).figure, outfit=self.outfit)
        return self._memo("figure", (at, self.outfit), figure, at, self.place)
