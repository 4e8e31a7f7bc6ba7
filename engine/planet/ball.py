"""A ball that bounces, rolls and floats, and is never quite caught."""

import math
from dataclasses import dataclass, field

import numpy as np

from engine.planet import sphere
from engine.planet.obstacles import pushed_out
from engine.planet.sphere import Array
from engine.planet.walking import BODY_RADIUS, GRAVITY, LONGEST_FRAME, Walker

BALL_RADIUS = 0.36
STEP_SECONDS = 1 / 60
BOUNCE, ROLLING_DRAG, WATER_DRAG = 0.62, 0.5, 1.8
GRASS_GRIP = 2.6  # Speed lost a second, which also lets it rest on a gentle slope.
KICK_UP, KICK_AWAY = 5.5, 4.5


@dataclass
class Ball:
    position: Array
    velocity: Array = field(default_factory=lambda: np.zeros(3))
    spin: Array = field(default_factory=lambda: np.identity(3))
    was_kicked: bool = False  # Since the last goal.

    @property
    def is_moving(self) -> bool:
        return any(self.velocity.tolist())

    def update(self, seconds: float, dog: Walker) -> bool:
        """Move the ball, and return whether the dog has just kicked it."""
        if not self.is_moving and math.dist(self.position.tolist(), dog.position.tolist()) > 3:
            return False
        up, nose = sphere.normalised(self.position), dog.position + 0.5 * dog.place
        gap = self.position - nose
        is_kicked = gap @ gap < (BALL_RADIUS + BODY_RADIUS + 0.25) ** 2 and self.velocity @ gap <= 0
        if is_kicked:
            away = sphere.tangent(gap + dog.heading * 0.6, up)
            self.velocity = away * (KICK_AWAY + dog.speed) + up * KICK_UP
            self.was_kicked = True
        steps = math.ceil(min(seconds, LONGEST_FRAME) / STEP_SECONDS)
        for _ in range(steps):
            if self.is_moving:
                self._step(min(seconds, LONGEST_FRAME) / steps, dog)
        return bool(is_kicked)

    def _step(self, seconds: float, dog: Walker) -> None:
        self.velocity = self.velocity - sphere.normalised(self.position) * GRAVITY * seconds
        self.position = self.position + self.velocity * seconds
        radius, up = math.sqrt(self.position @ self.position), sphere.normalised(self.position)
        if obstacle := dog.obstacles.touching(up, BALL_RADIUS):
            up = pushed_out(up, BALL_RADIUS, obstacle)
            self._bounce(-sphere.tangent(obstacle.core_near(up), up))
        floor = dog.terrain.surface(up) + BALL_RADIUS
        self.position = up * max(radius, float(floor))
        if radius <= floor:
            self._touch_down(up, seconds, dog)
        level = self.velocity - up * (self.velocity @ up)
        if (pace := math.sqrt(level @ level)) > 1e-6:
            axes = sphere.frame(up, level / pace, 0)[:3, :3]
            c, s = math.cos(pace * seconds / BALL_RADIUS), math.sin(pace * seconds / BALL_RADIUS)
            self.spin = axes @ np.array([[1, 0, 0], [0, c, s], [0, -s, c]]) @ axes.T @ self.spin

    def _bounce(self, normal: Array) -> None:
        impact = min(float(self.velocity @ normal), 0.0)
        rebound = BOUNCE if impact < -1.5 else 0.0  # Or it would tremble for ever.
        self.velocity = self.velocity - normal * impact * (1 + rebound)

    def _touch_down(self, up: Array, seconds: float, dog: Walker) -> None:
        self._bounce(dog.terrain.normal(up, sphere.tangent(self.velocity, up), 0.2))
        drag = WATER_DRAG if dog.terrain.height(up) < 0 else ROLLING_DRAG
        speed = math.sqrt(self.velocity @ self.velocity)
        left = speed * math.exp(-drag * seconds) - 2 * GRASS_GRIP * seconds
        self.velocity = self.velocity * max(left, 0) / max(speed, 1e-9)
