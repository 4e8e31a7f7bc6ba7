"""The cat's laser dot. It darts away from the dog until it tires, or is pounced on."""

import math
from random import Random

from effects.easing import smooth, span
from engine.planet import sphere
from engine.planet.layout import Site
from engine.planet.sphere import Array
from engine.planet.walking import Walker

# It keeps to the open ground before the table: so many degrees round it, and so far out.
BEARINGS, DISTANCES = (85.0, 275.0), (4.5, 6.2)
DARTS, DART_SECONDS, DART_DEGREES = 3, 0.45, (28.0, 48.0)
FIRST_DEGREES = 24.0  # From the dog, which is near enough to be in the picture.
SHY_RANGE, CATCHING_RANGE = 1.7, 1.0
PATIENCE_SECONDS = 10.0


class Dot:
    def __init__(self, table: Site, dog: Array, random: Random) -> None:
        self._table, self._random = table, random
        bearing = min(max(self._bearing_of(dog), BEARINGS[0]), BEARINGS[1])
        bearing += math.copysign(FIRST_DEGREES, 180 - bearing)
        self._start = self._end = bearing, DISTANCES[0]
        self._darts_left, self.seconds, self._since_dart = DARTS, 0.0, 0.0

    def _bearing_of(self, place: Array) -> float:
        return math.degrees(sphere.bearing(place, self._table.heading, self._table.place)) % 360

    def _dart(self, dog: Array) -> None:
        """Head away from the dog, or if cornered, back past it."""
        bearing = self._end[0]
        step = math.copysign(self._random.uniform(*DART_DEGREES), bearing - self._bearing_of(dog))
        if not BEARINGS[0] <= bearing + step <= BEARINGS[1]:
            step *= -1.6
        self._start, self._end = self._end, (bearing + step, self._random.uniform(*DISTANCES))
        self._since_dart = 0.0

    @property
    def place(self) -> Array:
        alpha = smooth(span(self._since_dart, 0, DART_SECONDS))
        bearing, distance = (
            a + (b - a) * alpha for a, b in zip(self._start, self._end, strict=True)
        )
        tease = 2.2 * math.sin(5 * self.seconds), 0.18 * math.sin(7.3 * self.seconds)
        return self._table.off(bearing + tease[0], distance + tease[1]).place

    @property
    def is_ignored(self) -> bool:
        return self._since_dart > PATIENCE_SECONDS

    def update(self, seconds: float, dog: Walker) -> str | None:
        """Move the dot, and return "darted" or "caught" if either has just happened."""
        self.seconds += seconds
        self._since_dart += seconds
        if self._since_dart < DART_SECONDS:
            return None
        gap = sphere.distance(dog.place, self.place)
        if gap < CATCHING_RANGE and dog.altitude < 0.5:
            return "caught"
        if gap < SHY_RANGE and self._darts_left and not dog.is_airborne:
            self._darts_left -= 1
            self._dart(dog.place)
            return "darted"
        return None
