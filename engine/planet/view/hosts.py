"""The animals at their tables, as the dog sees them on a walk. Those nearby fidget and watch it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.core.memo import Memo
from engine.match.characters import Character
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.view.scenery import Venue
from engine.planet.world import World
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.space import apply, pose
from engine.table.animals import FACE
from engine.table.avatar import Avatar, Direction

LIVELY_RANGE = 14.0
GLANCE = 8.0  # In a table's lengths. A head turns in such steps, and keeps still between them.


class Hosts:
    def __init__(self, world: World, venues: Sequence[Venue]) -> None:
        self._world, self._venues, self._memo = world, venues, Memo[list[Item]]()
        self._frames = [world.table_frame(table) for table in range(len(venues))]
        self._places = np.array([site.place for site in world.tables[: len(venues)]])
        self.speaker: int | None = None  # It acts however far off the dog is.
        self.charge = 0.0  # In the speaker's eyes.
        self.swivel = 0.0  # Degrees by which the speaker has turned its cushion.

    def avatar(self, table: int) -> Avatar:
        return self._venues[table].scene().table.animals.host

    def character(self, table: int) -> Character:
        return self._venues[table].scene().table.animals.character

    def _stand(self, table: int) -> Array:
        """Return the transform from a host's figure to the planet."""
        home, yaw = self.avatar(table).home, self.swivel if table == self.speaker else 0.0
        return self._frames[table] @ pose(home, yaw=yaw) @ pose(-home)

    def face(self, table: int) -> Array:
        return apply(self._frames[table], self.avatar(table).home + FACE)

    def eyes(self, table: int) -> Array:
        return apply(self._stand(table), self.avatar(table).figure.eyes)

    def perch(self, table: int) -> Array:
        """Return the transform of the dog's place beside a board."""
        return self._frames[table] @ self._venues[table].scene().table.animals.companion.place

    def perform(self, table: int, gesture: str) -> None:
        self.speaker = table
        self.avatar(table).actor.perform(gesture)

    def update(self, seconds: float, dog: Array) -> float:
        """Let the hosts near the dog's position act. Return how long they will keep still."""
        rest, distances = math.inf, sphere.distance(self._places, sphere.normalised(dog))
        for table, distance in enumerate(distances.tolist()):
            if distance > LIVELY_RANGE and table != self.speaker:
                continue
            seen = apply(np.linalg.inv(self._frames[table]), dog)
            watching = Direction(
                np.round(seen / GLANCE) * GLANCE, self.charge, is_aiming=self.charge > 0
            )
            rest = min(rest, self.avatar(table).update(seconds, watching))
        return rest

    def items(self, camera: Camera) -> list[Item]:
        centres = np.array([frame[:3, 3] for frame in self._frames])
        is_seen = camera.may_see(centres, 4.5) & sphere.sees(
            camera.placement[:3, 3], 1.04 * centres, 0
        )
        items = []
        for table in np.flatnonzero(is_seen).tolist():
            figure = self.avatar(table).figure.items
            items += self._memo(table, (figure, self.swivel), self._placed, figure, table)
        return items

    def _placed(self, items: list[Item], table: int) -> list[Item]:
        stand = self._stand(table)
        moved = {id(item.matrix): stand @ item.matrix for item in items}
        return [replace(item, matrix=moved[id(item.matrix)]) for item in items]
