"""How the dog walks, runs, jumps and swims."""

import math
from dataclasses import dataclass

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
    altitude: float = 0.0  # Of a jump, above its footing.
    climb: float = 0.0
    speed: float = 0.0

    @property
    def position(self) -> Array:
        return self.place * (self.terrain.footing(self.place) + self.altitude)

    @property
    def is_swimming(self) -> bool:
        return not self.altitude and self.terrain.height(self.place) < -WADING_DEPTH

    def jump(self) -> bool:
        """Start a jump unless the dog is in the air, and return whether it started."""
        if self.altitude or self.climb:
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
        if self.altitude or self.climb:
            self.altitude += (self.climb - GRAVITY * seconds / 2) * seconds
            self.climb -= GRAVITY * seconds
            if self.altitude <= 0 and self.climb < 0:
                self.altitude = self.climb = 0.0

    def _step(self, way: Array, length: float) -> None:
        start, radius = self.place, self.terrain.footing(self.place)
        end = sphere.advanced(start, way, length, radius)
        if obstacle := self.obstacles.touching(end, BODY_RADIUS):
            # Go round at full speed, by the nearer side, so that even a head-on meeting slides.
            along = sphere.right_of(sphere.tangent(obstacle.place, start), start)
            end = sphere.advanced(start, along if along @ way >= 0 else -along, length, radius)
            end = pushed_out(end, BODY_RADIUS, obstacle)
            if self.obstacles.touching(end, BODY_RADIUS):
                return
        self.place = end
        self.heading = sphere.carried(self.heading, start, end)
        self.ahead = sphere.carried(self.ahead, start, end)
