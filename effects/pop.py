"""A thrown stone: the upward speed and gravity are fixed, and the sideways speed is solved."""

import math

import numpy as np

from effects.easing import Array

UPWARD_SPEED = 17.0
GRAVITY = 40.0


def flight_seconds(rise: float) -> float:
    """Return how long until the stone, coming down, is `rise` above where it took off."""
    return (UPWARD_SPEED + math.sqrt(UPWARD_SPEED**2 - 2 * GRAVITY * rise)) / GRAVITY


def position(start: Array, target: Array, elapsed: float | Array) -> Array:
    """Return where the stone is at one time, or at each of several."""
    velocity = (target - start) / flight_seconds(target[1] - start[1])
    velocity[1] = UPWARD_SPEED
    seconds = np.asarray(elapsed)[..., None]
    return start + velocity * seconds - (0, GRAVITY / 2, 0) * seconds**2
