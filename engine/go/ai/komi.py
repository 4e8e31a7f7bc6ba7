"""A network is shown no komi beyond those that it has learnt: at 150 it plays nonsense."""

from dataclasses import replace

from engine.go.ai.situation import Situation
from engine.go.board import WHITE
from engine.go.setup import Setup

FAMILIAR_KOMI = 25.5


def unseen_lead(setup: Setup, color: int) -> float:
    """Return the points of komi that a network is not shown, as a lead for that side."""
    excess = setup.komi - max(-FAMILIAR_KOMI, min(setup.komi, FAMILIAR_KOMI))
    return excess if color == WHITE else -excess


def with_familiar_komi(seen: Situation) -> Situation:
    if not (excess := unseen_lead(seen.setup, WHITE)):
        return seen
    return seen._replace(setup=replace(seen.setup, komi=seen.setup.komi - excess))
