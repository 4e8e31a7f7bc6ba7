"""The phases that every table has, and what showing one comes to."""

from typing import Any

from effects.explosion import HELD_FROM
from engine.core.timeline import Moment, Phase
from engine.render.mesh import Item

Things = tuple[list[Item], list[Item]]  # The still and the moving.

GLANCE, PONDER = Phase("think", 0.25), Phase("ponder", 1.5)
EXPLOSION_SECONDS = 1.3  # From the bang until the last smoke has gone.
EXPLOSION = (Phase("swell", 0.4), Phase("explosion", EXPLOSION_SECONDS, "explosion"))
SWEEP = Phase("sweep", 1.4, "sweep")


def held(moment: Moment[Any]) -> float:
    """Return the phase's elapsed time, which stops for an instant before a bang."""
    is_swell = moment.phase.name == "swell"
    return min(moment.elapsed, HELD_FROM * moment.phase.seconds) if is_swell else moment.elapsed
