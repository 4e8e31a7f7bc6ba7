"""A stone swells and shatters. Particles are born once, and all that follows is arithmetic."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from effects.easing import Array

FULL_SWELL = 1.75
HELD_FROM = 0.8  # After this share of the swell, everything holds still until the bang.
RING_REACH, RING_DRAG = 3.6, 5.5
BOUNCINESS, BOUNCES = 0.45, 4  # The share of its upward speed that a bounce gives back.


def swell(alpha: float) -> float:
    """Return the doomed piece's scale, which grows with the square of the time until it is held."""
    return 1 + (FULL_SWELL - 1) * min(alpha / HELD_FROM, 1) ** 2


def ring_radius(elapsed: float) -> float:
    return RING_REACH * (1 - math.exp(-RING_DRAG * elapsed))


def ring_arrival(distance: float) -> float:
    """Return when the shock ring has spread this far."""
    return -math.log(1 - distance / RING_REACH) / RING_DRAG


def shake(elapsed: float) -> tuple[float, float]:
    """Return a jolt across and down, of at most 1, which dies away in a third of a second."""
    strength = max(1 - 3 * elapsed, 0) ** 2
    return 0.6 * strength * math.sin(elapsed * 61), strength * math.cos(elapsed * 47)


@dataclass(frozen=True)
class Particles:
    velocities: Array
    life_spans: Array
    gravity: float
    drag: float  # Speed falls by a factor of e in 1 / drag seconds.

    @classmethod
    def born(
        cls, seed: int, count: int, speed: float, life: float, gravity: float, drag: float
    ) -> Self:
        """Return particles thrown up and out, at up to `speed`, for up to `life` seconds."""
        random = np.random.default_rng(seed)
        bearing, rise = random.uniform(0, 2 * np.pi, count), random.uniform(0.08, 0.95, count)
        spread = np.sqrt(1 - rise**2)
        heading = np.stack([spread * np.cos(bearing), rise, spread * np.sin(bearing)], -1)
        speeds = speed * random.uniform(0.35, 1, (count, 1))
        return cls(heading * speeds, life * random.uniform(0.45, 1, count), gravity, drag)

    def _coasted(self, elapsed: float) -> float:
        return (1 - math.exp(-self.drag * max(elapsed, 0))) / self.drag

    def positions(self, elapsed: float) -> Array:
        """Return each particle's offset from its birthplace. None falls below that level."""
        coasted = self._coasted(elapsed)
        places = self.velocities * coasted
        fallen = self.gravity * (max(elapsed, 0) - coasted) / self.drag
        places[:, 1] = np.maximum(places[:, 1] - fallen, 0)
        return np.asarray(places)

    def bouncing(self, elapsed: float) -> Array:
        """Return each particle's offset if it bounces, lower each time, and then lies still."""
        places, upward = self.positions(elapsed), self.velocities[:, 1:2] + 4
        speeds = upward * BOUNCINESS ** np.arange(BOUNCES)
        flights = 2 * speeds / self.gravity
        aloft = (elapsed - flights.cumsum(1) + flights).clip(0, flights)
        places[:, 1] = (speeds * aloft - self.gravity / 2 * aloft**2).sum(1)
        return places

    def life_left(self, elapsed: float) -> Array:
        """Return each particle's share of life left, from 1 at birth to 0 at death."""
        return np.maximum(1 - elapsed / self.life_spans, 0)

    def streaks(self, elapsed: float, toward_viewer: Array, width: float) -> Array:
        """Return a quad for each particle along the way it has just come, facing the viewer."""
        heads, tails = self.positions(elapsed), self.positions(elapsed - 0.055)
        x, y, z = toward_viewer
        sides = (heads - tails) @ np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        lengths = np.sqrt((sides * sides).sum(1)) + 1e-9
        sides *= (width / 2 * np.sqrt(self.life_left(elapsed)) / lengths)[:, None]
        return np.stack([tails - sides / 4, heads - sides, heads + sides, tails + sides / 4], 1)

    def tumbling(self, elapsed: float, shape: Array) -> Array:
        """Return a copy of `shape` for each particle, which spins for as long as that moves."""
        first, second = (self.velocities[:, [0, 2]] * (1 + 6 * self._coasted(elapsed))).T[..., None]
        x, y, z = shape.T
        y, z = y * np.cos(first) - z * np.sin(first), y * np.sin(first) + z * np.cos(first)
        x, y = x * np.cos(second) - y * np.sin(second), x * np.sin(second) + y * np.cos(second)
        return np.stack([x, y, z], -1)
