"""The phases that every table has."""

from engine.core.phases import Phase

GLANCE, PONDER = Phase("think", 0.25), Phase("ponder", 1.5)
EXPLOSION = (Phase("swell", 0.4), Phase("explosion", 0.9, "explosion"))
