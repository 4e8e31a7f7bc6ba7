"""How the dog walks, runs, jumps and swims."""

import math
from dataclasses import dataclass, field

from effects.easing import span
from engine.planet import sphere
from engine.planet.obstacles import Obstacles, pushed_out
from engine.planet.sphere import RADIUS, Array
from engine.planet.terrain import WADING_DEPTH, Terrain

BODY_RADIUS = 0.55
LAP_SECONDS = 60
TROT = math.tau * (RADIUS + 1) / LAP_SECONDS
RUN = 2.1 * TROT
GRAVITY, JUMP_HEIGHT = 22.0, 1.3
JUMP_SPEED = math.sqrt(2 * GRAVITY * JUMP_HEIGHT)
LONGEST_STEP = 0.15  # Far less than any obstacle's width, so that none is stepped through.
LONGEST_FRAME = 0.5  # After a stall the dog has not run off on its own.
TURNING_SECONDS = 0.07


@dataclass
class Walker:
    terrain: Terrain
    obstacles: Obstacles
    place: Array
    heading: Array  # Where its nose points.
    ahead: Array  # Where the camera looks, and so where "forward" leads.
    altitude: float = 0.0  # Above its footing, in a jump or on a rock.
    climb: float = 0.0
    speed: float = 0.0
    _side: int = 0  # By which it is going round an obstacle, if it is.
    _measured: tuple[Array | None, float] = field(default=(None, 0.0), repr=False)

    @property
    def ground(self) -> float:
        """The height of the land under it, which a frame asks for a dozen times."""
        if self._measured[0] is not self.place:
            self._measured = self.place, self.terrain.height(self.place)
        return self._measured[1]

    @property
    def footing(self) -> float:
        return RADIUS + max(self.ground, -WADING_DEPTH)

    @property
    def position(self) -> Array:
        return self.place * (self.footing + self.altitude)

    @property
    def is_swimming(self) -> bool:
        return not self.altitude and self.ground < -WADING_DEPTH

    @property
    def floor(self) -> float:
        """The altitude that it would come down to: that of a rock beneath it, or else 0."""
        under = self.obstacles.touching(self.place, BODY_RADIUS) if self.altitude else None
        return under.top(self.place, BODY_RADIUS) if under and under.height < math.inf else 0.0

    @property
    def is_airborne(self) -> bool:
        return bool(self.climb)

    @property
    def shore(self) -> float:
        """How near the sea is, from 0 well inland to 1 at the water."""
        return 1 - span(self.ground, 0.2, 2.5)

    @property
    def exposure(self) -> float:
        """How high the land is, from 0 in the lowlands to 1 on the snowy top."""
        return span(self.ground, 4.5, 7.0)

    def jump(self) -> bool:
        """Start a jump unless the dog is in the air, and return whether it started."""
        if self.is_airborne:
            return False
        self.climb = JUMP_SPEED
        return True

    def look_round(self, radians: float) -> None:
        self.ahead = sphere.turned(self.ahead, self.place, radians)

    def update(
        self, seconds: float, right: float, forward: float, *, is_running: bool = False
    ) -> None:
        seconds = min(seconds, LONGEST_FRAME)
        self._fly(seconds)
        self.speed = (RUN if is_running else TROT) if right or forward else 0.0
        if not self.speed:
            return
        steps = math.ceil(self.speed * seconds / LONGEST_STEP)
        for _ in range(steps):
            way = sphere.turned(self.ahead, self.place, math.atan2(right, forward))
            turn = sphere.bearing(way, self.heading, self.place)
            share = 1 - math.exp(-seconds / steps / TURNING_SECONDS)
            self.heading = sphere.turned(self.heading, self.place, turn * share)
            self._step(way, self.speed * seconds / steps)

    def _fly(self, seconds: float) -> None:
        if self.is_airborne:
            floor = self.floor
            self.altitude += (self.climb - GRAVITY * seconds / 2) * seconds
            self.climb = self.climb - GRAVITY * seconds or -1e-9  # Its peak is no landing.
            if self.altitude <= floor and self.climb < 0:
                self.altitude, self.climb = floor, 0.0

    def _step(self, way: Array, length: float) -> None:
        start, radius = self.place, self.footing
        end = sphere.advanced(start, way, length, radius)
        obstacle = self.obstacles.touching(end, BODY_RADIUS)
        if obstacle and not (self.altitude and obstacle.height < math.inf):
            # Go round at full speed, by the nearer side, so that even a head-on meeting slides.
            along = sphere.right_of(sphere.tangent(obstacle.core_near(start), start), start)
            if not self._side or abs(along @ way) > 0.3:  # Or it would dither before a wall.
                self._side = 1 if along @ way >= 0 else -1
            end = sphere.advanced(start, along * self._side, length, radius)
            end = pushed_out(end, BODY_RADIUS, obstacle)
            if self.obstacles.touching(end, BODY_RADIUS):
                return
        else:
            self._side = 0
        self.place = end
        if self.altitude:
            self.altitude = max(self.altitude, self.floor) if self.is_airborne else self.floor
        self.heading = sphere.carried(self.heading, start, end)
        self.ahead = sphere.carried(self.ahead, start, end)
