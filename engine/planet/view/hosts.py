"""The animals at their tables, as the dog sees them on a walk. Those nearby fidget and watch it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.match.characters import Character
from engine.planet import sphere
from engine.planet.sphere import RADIUS, Array
from engine.planet.view.scenery import Scenery, Venue
from engine.planet.walking import Walker
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.space import apply, pose
from engine.table.avatar import FACE, Avatar, Direction

LIVELY_RANGE = 14.0
# Tables within this range of a place so far ahead may soon be in sight. Others wait for a pause.
PREPARING_RANGE, LOOKAHEAD = 22.0, 10.0
TURNING_SECONDS = 0.12
GLANCE = 8.0  # In a table's lengths. A head turns in such steps, and keeps still between them.


@dataclass
class _Stare:
    """A host's turn toward something, cushion and all."""

    at: Array  # In its table's space.
    seconds_left: float
    is_aiming: bool
    degrees: float


class Hosts:
    def __init__(self, scenery: Scenery, venues: Sequence[Venue]) -> None:
        self._scenery, self._venues, world = scenery, venues, scenery.world
        self._frames = [world.table_frame(table) for table in range(len(venues))]
        self._places = np.array([site.place for site in world.tables[: len(venues)]])
        self.speaker: int | None = None  # It acts however far off the dog is.
        self.charge = 0.0  # In the speaker's eyes.
        self.swivel = 0.0  # Degrees by which the speaker has turned its cushion.
        self.perched: Array | None = None  # Where the dog is, if it has hopped onto a table.
        self._inward = np.linalg.inv(self._frames)
        self._unprepared = {table: self._preparing(table) for table in range(len(venues))}
        self._stares: dict[int, _Stare] = {}

    def avatar(self, table: int) -> Avatar:
        return self._venues[table].scene().table.animals.host

    def character(self, table: int) -> Character:
        return self._venues[table].scene().table.animals.character

    def prepare(self, table: int) -> list[Item]:
        """Return a table's picture, which is slow to make the first time."""
        return self._venues[table].scene().exhibit + self.avatar(table).figure.items

    def turn_to(self, table: int, point: Array, seconds: float, *, is_aiming: bool = False) -> None:
        degrees = self._stares[table].degrees if table in self._stares else 0.0
        self._stares[table] = _Stare(apply(self._inward[table], point), seconds, is_aiming, degrees)

    def _preparing(self, table: int) -> Iterator[object]:
        """Make a table's picture in steps, so that no one frame has to wait for all of it."""
        yield (scene := self._venues[table].scene())
        yield scene.exhibit
        yield self.avatar(table).figure

    def _prepare_next(self, dog: Walker, reach: float) -> None:
        outlook = sphere.advanced(dog.place, dog.ahead, LOOKAHEAD)
        distances = self._distances(outlook)
        table = min(self._unprepared, key=distances.__getitem__)
        if distances[table] < reach and next(self._unprepared[table], None) is None:
            del self._unprepared[table]

    def _distances(self, place: Array) -> list[float]:
        return [RADIUS * math.acos(min(max(n, -1), 1)) for n in self._places.dot(place).tolist()]

    def _turn(self, table: int, seconds: float) -> Direction:
        """Turn a staring host toward its mark, or once it has seen enough, back to its board."""
        stare, home = self._stares[table], self.avatar(table).home
        stare.seconds_left = 0 if table == self.speaker else stare.seconds_left - seconds
        is_on, (x, _, z) = stare.seconds_left > 0, (stare.at - home).tolist()
        wanted = math.degrees(math.atan2(x, z)) if is_on else 0.0
        stare.degrees += (wanted - stare.degrees) * (1 - math.exp(-seconds / TURNING_SECONDS))
        if not is_on and abs(stare.degrees) < 0.5:
            del self._stares[table]
        is_aiming = is_on and stare.is_aiming
        return Direction(home + (0, 0, 20), float(is_aiming), is_aiming=is_aiming)

    def _yaw(self, table: int) -> float:
        stare = self._stares.get(table)
        return (stare.degrees if stare else 0.0) + (self.swivel if table == self.speaker else 0.0)

    def _swivelled(self, table: int) -> Array:
        home = self.avatar(table).home
        return pose(home, yaw=self._yaw(table)) @ pose(-home)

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
        distances = self._distances(place)
        return distances.index(least := min(distances)), least

    def update(self, seconds: float, dog: Walker, *, is_idle: bool) -> float:
        """Let the hosts near the dog act. Return how long they will keep still."""
        rest, distances = math.inf, self._distances(dog.place)
        position = dog.position if self.perched is None else self.perched
        if self._unprepared:
            self._prepare_next(dog, math.inf if is_idle else PREPARING_RANGE)
        for table, distance in enumerate(distances):
            if table in self._stares:
                self.avatar(table).update(seconds, self._turn(table, seconds))
                rest = 0.0
                continue
            if distance > LIVELY_RANGE and table != self.speaker:
                continue
            seen = apply(self._inward[table], position)
            watching = Direction(
                np.round(seen / GLANCE) * GLANCE, self.charge, is_aiming=self.charge > 0
            )
            rest = min(rest, self.avatar(table).update(seconds, watching))
        return rest

    def items(self, camera: Camera) -> list[Item]:
        items = []
        for table in self._scenery.tables_in_sight(camera):
            figure = self.avatar(table).figure.items
            if self._yaw(table):
                turn = self._swivelled(table)
                figure = [replace(item, matrix=turn @ item.matrix) for item in figure]
            items += self._scenery.placed_on_planet("host", table, figure)
        return items
