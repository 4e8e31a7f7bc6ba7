"""The court of mirrors on a planet, where the dog bumps into things and leans on them."""

import math

from engine.app.journey.court import Court, Square, Step, beyond
from engine.khet.board import EAST, NORTH, SOUTH, WEST
from engine.planet import sphere
from engine.planet.layout import COURT_SQUARE
from engine.planet.sphere import Array
from engine.planet.walking import Walker
from engine.planet.world import World

# In squares. Over a half, so the dog cannot squeeze between corners, and goes where the solver can.
KEEP_OFF = 0.68
ARMS_LENGTH, STRIDE, FAR_OFF = 1.25, 0.1, 6.0
LEAN_SECONDS = 0.22  # Before a sledge gives way, so that brushing past moves none.
Spot = tuple[float, float]


class CourtPhysics:
    def __init__(self, world: World, dog: Walker, court: Court) -> None:
        self.world, self.dog, self.court = world, dog, court
        self.site = world.marks["court"]
        self._spot, self._leant = self.spot_of(dog.place), 0.0

    def spot_of(self, place: Array) -> Spot:
        """Return how many squares right and ahead of the middle a place is."""
        bearing = sphere.bearing(place, self.site.heading, self.site.place)
        squares = float(sphere.distance(place, self.site.place)) / COURT_SQUARE
        return squares * math.sin(bearing), squares * math.cos(bearing)

    @property
    def square(self) -> Square:
        return round(self._spot[0]), round(self._spot[1])

    @property
    def ahead(self) -> Array:
        """The way to the door, where the dog stands."""
        return sphere.carried(self.site.heading, self.site.place, self.dog.place)

    @property
    def _nose(self) -> float:
        return sphere.bearing(self.dog.heading, self.ahead, self.dog.place)

    def is_within(self, squares: float) -> bool:
        """Return whether the dog is at most so many squares out from the middle."""
        return max(map(abs, self.spot_of(self.dog.place))) <= squares

    def put_dog(self, spot: Spot) -> None:
        dog, self._spot = self.dog, spot
        dog.place = self.world.court_place(*spot)
        dog.heading, dog.ahead = (
            sphere.tangent(way, dog.place) for way in (dog.heading, dog.ahead)
        )

    def _is_blocked(self, x: float, y: float) -> bool:
        return any(max(abs(x - a), abs(y - b)) < KEEP_OFF for a, b in self.court.taken)

    def update(self, seconds: float) -> Step | None:
        """Stop the dog at what it has walked into. Return the push that it is making, if any."""
        (x, y), wanted = self._spot, self.spot_of(self.dog.place)
        if max(math.hypot(x, y), math.hypot(*wanted)) > FAR_OFF or self._is_blocked(x, y):
            self._spot = wanted
            return None
        strides, is_stopped = math.ceil(math.dist((x, y), wanted) / STRIDE), False
        across, along = ((to - at) / max(strides, 1) for at, to in zip((x, y), wanted, strict=True))
        for step_x, step_y in [(across, 0.0), (0.0, along)] * strides:
            if self._is_blocked(x + step_x, y + step_y):
                is_stopped = True
            else:
                x, y = x + step_x, y + step_y
        self._spot = wanted
        if is_stopped:
            self.put_dog((x, y))
        return self._lean(seconds if is_stopped else -math.inf)

    def _lean(self, seconds: float) -> Step | None:
        way = (NORTH, EAST, SOUTH, WEST)[round(4 * self._nose / math.tau) % 4]
        number = self.court.numbers.get(beyond(self.square, way))
        self._leant = 0.0 if number is None else max(self._leant + seconds, 0.0)
        if number is None or self._leant < LEAN_SECONDS:
            return None
        self._leant = 0.0
        return Step(number, way)

    @property
    def within_reach(self) -> int | None:
        """The mirror that the dog could turn: of those beside it, the nearest to its nose."""
        (x, y), mirrors = self._spot, self.court.mirrors
        nose = x + math.sin(self._nose), y + math.cos(self._nose)
        near = [
            number
            for number, mirror in enumerate(mirrors)
            if not mirror.slides and math.dist(mirror.square, (x, y)) < ARMS_LENGTH
        ]
        return min(near, key=lambda number: math.dist(mirrors[number].square, nose), default=None)
