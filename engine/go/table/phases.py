"""The phases in which each action of Go is shown."""

from effects import pop
from engine.core.timeline import Phase
from engine.go.actions import Play
from engine.go.board import PASS
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.table.layout import STONE_HEIGHT
from engine.match.tree import Node
from engine.table.phases import EXPLOSION

BY_HAND = (Phase("drop", 0.1), Phase("settle", 0.05, "stone"))
BY_PAW = (Phase("fetch", 0.32), Phase("place", 0.55), Phase("settle", 0.1, "stone"))
LASER = (Phase("pause", 1.0, "charge"), Phase("laser", 0.6, "laser"))
LEAP = Phase("pop", pop.flight_seconds(STONE_HEIGHT), "pop")  # It lands on top of its target.
FAR_POP = (Phase("pause", 1.0, "meow"), LEAP)
NEAR_POP = (Phase("pause", 0.35, "bark"), LEAP)
PUSH_AWAY = Phase("push-away", 0.45, "slide")
CAPTURE = Phase("capture", 0.6, "capture")


def phases(node: Node[Position], *, by_paw: bool) -> list[Phase]:
    if isinstance(node.action, Play):
        shown = [] if node.action.point == PASS else [*(BY_PAW if by_paw else BY_HAND)]
    elif isinstance(node.action, Blast) and node.action != DECLINE:
        is_hosts = node.before.turn == node.before.setup.powers.laser_color
        shown = [*((FAR_POP if is_hosts else NEAR_POP) if node.action.is_pop else LASER)]
        shown += (*EXPLOSION, PUSH_AWAY) if node.position.change.pushes else EXPLOSION
    else:
        return []
    return [*shown, CAPTURE] if node.position.change.captured else shown
