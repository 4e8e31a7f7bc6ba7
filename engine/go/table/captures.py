"""Captured stones, on their way to their captor's lid."""

import numpy as np

from effects import throw
from effects.easing import hump, span
from engine.core.scene_cache import scene_cache
from engine.core.timeline import Phase
from engine.go.actions import Count, Play
from engine.go.board import BLACK, PASS, WHITE, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.table import furniture, stones
from engine.go.table.layout import Layout
from engine.go.table.picture import GoMoment
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.render.space import pose
from engine.table.impact import GOLD, Impact

PHASE = "capture"
FLIGHT_SECONDS, FLIGHT_HEIGHT = 0.6, 4.5
BIG = 4  # So many stones leave with a bang.


def taken(node: Node[Position]) -> dict[int, int]:
    """Return the colour of each stone that this action smothered, or agreed to be dead."""
    action, change = node.action, node.position.change
    if isinstance(action, Count):
        return {point: int(node.position.cells[point]) for point in sorted(action.dead)}
    is_move = isinstance(action, Play | Blast) and action not in (Play(PASS), DECLINE)
    if not is_move or change.before_captures is None:
        return {}
    return {point: int(change.before_captures[point]) for point in change.captured}


def in_lids(position: Position) -> dict[int, int]:
    """Return how many stones each side has taken, with the dead ones once they are agreed."""
    dead = position.cells[list(position.ending.dead if isinstance(position.ending, Count) else ())]
    return {c: position.prisoners[c] + int((dead == opponent(c)).sum()) for c in (BLACK, WHITE)}


def power(node: Node[Position]) -> float:
    """Return how big a bang the action has earned, from 1 to 2."""
    return 1 + min(len(taken(node)) / (2 * BIG), 1)


def phases(node: Node[Position]) -> list[Phase]:
    count = len(taken(node))
    seconds = FLIGHT_SECONDS + 0.06 * min(count - 1, 12) + 0.3 * is_big(node)
    return [Phase(PHASE, seconds, "capture")] if count else []


def is_big(node: Node[Position]) -> bool:
    return isinstance(node.action, Play) and len(taken(node)) >= BIG


def impact(moment: GoMoment, layout: Layout) -> Impact | None:
    node = moment.subject
    if moment.phase.name != PHASE or not is_big(node):
        return None
    centre = layout.at(list(taken(node)), 0.1).mean(0)
    return Impact(centre, layout.spacing, moment.elapsed, power(node), GOLD, lights_faces=False)


def procession(
    moment: GoMoment, layout: Layout, near_color: int
) -> tuple[list[Item], dict[int, int]]:
    """Return the stones as they leave one after another, and how many the lids held before."""
    node, fliers = moment.subject, []
    fallen, held = taken(node), in_lids(node.position)
    waits = np.linspace(moment.phase.seconds - FLIGHT_SECONDS, 0.3 * is_big(node), len(fallen))
    for (point, color), wait in zip(fallen.items(), waits.tolist(), strict=True):
        held[opponent(color)] -= 1
        alpha = span(moment.elapsed, wait, wait + FLIGHT_SECONDS)
        jump = hump(span(moment.elapsed, 0, 0.3)) * 0.6 * is_big(node)
        slot, is_near = held[opponent(color)], color != near_color
        fliers += flier(layout, point, color, slot, alpha, is_near=is_near, jump=jump)
    return fliers, held


@scene_cache(maxsize=256)  # One that is waiting, or has landed, is then not redrawn.
def flier(
    layout: Layout,
    point: int,
    color: int,
    slot: int,
    alpha: float,
    *,
    is_near: bool,
    jump: float = 0.0,
    size: float = 1.0,
) -> list[Item]:
    """Return a stone that is `alpha` of the way from a point to its own place in a lid."""
    slots = furniture.lid_places(layout, is_near=is_near)
    start = pose(layout.stone_at(point), scale=layout.spacing)
    end = slots[slot % len(slots)]  # A full lid swallows it.
    place, spin = throw.flight(start[:3, 3], end[:3, 3], FLIGHT_HEIGHT, alpha)
    place[1] += jump
    matrix = end.copy() if alpha > 0.5 else start  # It changes over while it is edge-on.
    matrix[:3, 3] = 0
    flip = pose(place, roll=-spin if is_near else spin, scale=size)
    stone = Item(
        stones.mesh(1.0, is_closed=True), stones.material(color, layout.look), flip @ matrix
    )
    return [stone, *stones.shadow_under(place, layout, size)]
