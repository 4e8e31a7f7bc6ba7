"""The phases in which each action of Go is shown, and what the board looks like in each."""

from dataclasses import dataclass

import numpy as np

from engine.core.timeline import Phase
from engine.go.actions import Count, Play
from engine.go.board import PASS
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.table import blasts, captures, counting, highlights, stones
from engine.go.table.furniture import BOWL_FILL
from engine.go.table.layout import STONE_HEIGHT, Layout
from engine.go.table.picture import GoMoment, Picture, without
from engine.match.tree import Node
from engine.table.avatar import Avatar, Direction, Reach
from engine.table.fireworks import Fireworks
from engine.table.impact import Impact
from engine.table.phases import GLANCE, PONDER, SWEEP

DROP_HEIGHT = 0.9
GLARE_SECONDS = 1.0  # For so long after its own bang, the host holds its aim.
BY_HAND = (Phase("drop", 0.1), Phase("settle", 0.05, "stone"))
BY_PAW = (Phase("fetch", 0.32), Phase("place", 0.55), Phase("settle", 0.1, "stone"))


def phases(node: Node[Position], *, by_paw: bool) -> list[Phase]:
    action, shown = node.action, list[Phase]()
    if isinstance(action, Play) and action.point != PASS:
        shown += BY_PAW if by_paw else BY_HAND
    elif isinstance(action, Blast) and action != DECLINE:
        shown += blasts.phases(node)
    shown += captures.phases(node)
    if isinstance(action, Count):
        shown += counting.phases(node.position)
    return [*shown, SWEEP] if node.position.winner else shown


def impact(moment: GoMoment, layout: Layout) -> Impact | None:
    return blasts.impact(moment, layout) or captures.impact(moment, layout)


def direction(moment: GoMoment, layout: Layout, *, by_host: bool) -> Direction | None:
    """Return what the host does in this phase, if anything."""
    action, name = moment.subject.action, moment.phase.name
    point = action.target if isinstance(action, Blast) else getattr(action, "point", PASS)
    if not point or moment.phase in (GLANCE, PONDER, SWEEP):
        return None
    place = layout.stone_at(point)
    if isinstance(action, Blast):
        bang = blasts.impact(moment, layout)
        is_firing = bang.elapsed < GLARE_SECONDS if bang else moment.phase in blasts.WIND_UPS
        is_aiming = is_firing and (by_host or not action.is_pop)
        return Direction(place, is_aiming=is_aiming, is_listening=moment.phase is blasts.BARK)
    bowl = layout.bowl(is_near=False) + np.array([1.0, BOWL_FILL + 0.8, 0.3])
    reaches = {
        "fetch": Reach(None, bowl, moment.alpha),
        "place": Reach(bowl, place, moment.alpha, 2.2),
    }
    is_held = name in ("drop", "settle") and captures.is_big(moment.subject)
    return Direction(place, reach=reaches.get(name), is_held=is_held)


@dataclass(frozen=True)
class Animation:
    layout: Layout
    host: Avatar
    near_color: int
    fireworks: Fireworks

    def picture(self, moment: GoMoment) -> Picture:
        """Return the picture for any phase but the sweep, in which the stones are at rest."""
        node, name, layout = moment.subject, moment.phase.name, self.layout
        if name == captures.PHASE:
            return self._capture(moment)
        if isinstance(step := moment.phase, counting.Step):
            squares = counting.items(node.position, step, layout, self.fireworks.camera)
            alive = without(node.position.cells, *node.action.dead)
            return Picture(alive, squares, prisoners=captures.in_lids(node.position))
        if isinstance(node.action, Blast):
            motion = blasts.BlastAnimation(layout, self.host, self.near_color, self.fireworks)
            return motion.picture(moment)
        if name == "settle":
            landed = node.position.change.before_captures
            return Picture(node.position.cells if landed is None else landed)
        if name == "drop":
            height = STONE_HEIGHT / 2 + DROP_HEIGHT * (1 - moment.alpha**2)
            stone = stones.lifted(layout.at(node.action.point, height), node.before.turn, layout)
            return Picture(node.before.cells, stone)
        if name == "place":
            held = stones.lifted(self.host.held_piece, node.before.turn, layout)
            return Picture(node.before.cells, held)
        return Picture(node.before.cells)

    def _capture(self, moment: GoMoment) -> Picture:
        node, layout, fireworks = moment.subject, self.layout, self.fireworks
        moving, in_lids = captures.procession(moment, layout, self.near_color)
        if bang := captures.impact(moment, layout):
            moving += fireworks.flash(bang, moving)
            moving += [*fireworks.ring(bang), *fireworks.stars(bang), *fireworks.glare(bang)]
        traces = highlights.scorch(layout, node.action) if isinstance(node.action, Blast) else []
        return Picture(without(node.position.cells, *captures.taken(node)), moving, traces, in_lids)
