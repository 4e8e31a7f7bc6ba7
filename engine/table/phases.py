"""The phases that every table has, and what showing one comes to."""

from engine.core.timeline import Phase
from engine.render.mesh import Item

Things = tuple[list[Item], list[Item]]  # The still and the moving.

GLANCE, PONDER = Phase("think", 0.25), Phase("ponder", 1.5)
EXPLOSION = (Phase("swell", 0.4), Phase("explosion", 0.9, "explosion"))
