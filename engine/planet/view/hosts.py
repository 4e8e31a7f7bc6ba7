"""The animals at their tables, as the dog sees them on a walk. Those nearby fidget and watch it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.match.characters import Character
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.view.scenery import Scenery, Venue
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.space import apply, pose
from engine.table.animals import FACE
from engine.table.avatar import Avatar, Direction

LIVELY_RANGE = 14.0
GLANCE = 8.0  # In a table's lengths. A head turns in such steps, and keeps still between them.


class Hosts:
    def __init__(self, scenery: Scenery, venues: Sequence[Venue]) -> None:
        self._scenery, self._venues, world = scenery, venues, scenery.world
        self._frames = [world.table_frame(table) for table in range(len(venues))]
        self._places = np.array([site.place for site in world.tables[: len(venues)]])
        self.speaker: int | None = None  # It acts however far off the dog is.
        self.charge = 0.0  # In the speaker's eyes.
        self.swivel = 0.0  # Degrees by which the speaker has turned its cushion.

    def avatar(self, table: int) -> Avatar:
        return self._venues[table].scene().table.animals.host

    def character(self, table: int) -> Character:
        return self._venues[table].scene().table.animals.character

    def prepare(self, table: int) -> list[Item]:
        """Return a table's picture, which is slow to make the first time."""
        return self._venues[table].scene().exhibit + self.avatar(table).figure.items

    def _swivelled(self, table: int) -> Array:
        home = self.avatar(table).home
        return pose(home, yaw=self.swivel) @ pose(-home)

    def face(self, table: int) -> Array:
        return apply(self._frames[table], self.avatar(table).home + FACE)

    def eyes(self, table: int) -> Array:
        return apply(self._frames[table] @ self._swivelled(table), self.avatar(table).figure.eyes)

    def perch(self, table: int) -> Array:
        """Return the transform of the dog's place beside a board."""
        return self._frames[table] @ self._venues[table].scene().table.animals.companion.place

    def perform(self, table: int, gesture: str) -> None:
        self.speaker = table
        self.avatar(table).actor.perform(gesture)

    def relax(self) -> None:
        self.speaker, self.charge, self.swivel = None, 0.0, 0.0

    def nearest(self, place: Array) -> tuple[int, float]:
        """Return the nearest table, and how far off it is."""
        distances = sphere.distance(self._places, place)
        return int(distances.argmin()), float(distances.min())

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
        items = []
        for table in self._scenery.tables_in_sight(camera):
            figure = self.avatar(table).figure.items
            if self.swivel and table == self.speaker:
                turn = self._swivelled(table)
                figure = [replace(item, matrix=turn @ item.matrix) for item in figure]
            items += self._scenery.placed_on_planet("host", table, figure)
        return items
