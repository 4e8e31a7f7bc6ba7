"""The phases in which each action of Go is shown, and what the board looks like in each."""

from dataclasses import dataclass, field

import numpy as np

from effects import explosion, pop, push_away
from effects.easing import hump, smooth, span
from engine.core.timeline import Moment, Phase
from engine.go.actions import Play
from engine.go.board import EMPTY, PASS, Cells, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast, strike
from engine.go.table import highlights, stones
from engine.go.table.furniture import BOWL_FILL
from engine.go.table.layout import STONE_HEIGHT, Layout
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.render.space import Array
from engine.table.avatar import Avatar, Direction, Reach
from engine.table.fireworks import Fireworks, beams, gloom
from engine.table.phases import EXPLOSION, GLANCE, PONDER

GoMoment = Moment[Node[Position]]
DROP_HEIGHT = 0.9
BY_HAND = (Phase("drop", 0.1), Phase("settle", 0.05, "stone"))
BY_PAW = (Phase("fetch", 0.32), Phase("place", 0.55), Phase("settle", 0.1, "stone"))
LASER = (Phase("pause", 1.0, "charge"), Phase("laser", 0.6, "laser"))
LEAP = Phase("pop", pop.flight_seconds(STONE_HEIGHT), "pop")  # It lands on top of its target.
FAR_POP = (Phase("pause", 1.0, "meow"), LEAP)
NEAR_POP = (Phase("pause", 0.35, "bark"), LEAP)
PUSH_AWAY = Phase("push-away", 0.45, "slide")
CAPTURE = Phase("capture", 0.6, "capture")


@dataclass(frozen=True)
class Picture:
    resting: Cells
    moving: list[Item] = field(default_factory=list)
    traces: list[Item] = field(default_factory=list)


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


def _without(cells: Cells, *points: int) -> Cells:
    rest = cells.copy()
    rest[[point for point in points if point]] = EMPTY
    return rest


def direction(moment: GoMoment, layout: Layout, *, by_host: bool) -> Direction | None:
    """Return what the host does in this phase, if anything."""
    action, name = moment.subject.action, moment.phase.name
    point = action.target if isinstance(action, Blast) else action.point
    if not point or moment.phase in (GLANCE, PONDER):
        return None
    place = layout.stone_at(point)
    if isinstance(action, Blast):
        is_firing = name in ("pause", "laser", "swell") and (by_host or not action.is_pop)
        return Direction(place, is_aiming=is_firing)
    bowl = layout.bowl(is_near=False) + np.array([1.0, BOWL_FILL + 0.8, 0.3])
    reaches = {
        "fetch": Reach(None, bowl, moment.alpha),
        "place": Reach(bowl, place, moment.alpha, 2.2),
    }
    return Direction(place, reach=reaches.get(name))


@dataclass(frozen=True)
class Animation:
    layout: Layout
    host: Avatar
    near_color: int
    fireworks: Fireworks

    def picture(self, moment: GoMoment) -> Picture:
        node, name = moment.subject, moment.phase.name
        if name == "capture":
            return self._capture(node, moment.alpha)
        if isinstance(node.action, Blast):
            return self._blast(moment, node.action)
        if name == "settle":
            landed = node.position.change.before_captures
            return Picture(node.position.cells if landed is None else landed)
        if name == "drop":
            height = STONE_HEIGHT / 2 + DROP_HEIGHT * (1 - moment.alpha**2)
            stone = self._stone(self.layout.at(node.action.point, height), node.before.turn)
            return Picture(node.before.cells, stone)
        held = self._stone(self.host.held_piece, node.before.turn) if name == "place" else []
        return Picture(node.before.cells, held)

    def _stone(self, place: Array, color: int, scale: float = 1.0) -> list[Item]:
        spacing = self.layout.spacing
        items = [stones.single(place, color, spacing, scale)]
        if abs(place[::2]).max() < self.layout.half_width - spacing:
            items.append(stones.shadows(place, spacing * scale, 0.6 / (1 + 0.3 * place[1])))
        return items

    def _blast(self, moment: GoMoment, blast: Blast) -> Picture:
        before, name = moment.subject.before, moment.phase.name
        if name == "pause":
            return Picture(before.cells)
        if name == "push-away":
            return self._push_away(moment, blast)
        if name == "explosion":
            return self._explosion(moment, blast)
        scale = explosion.swell(moment.alpha) if name == "swell" else 1.0
        centre = self.layout.at(blast.target, STONE_HEIGHT / 2 * scale)
        moving = self._stone(centre, opponent(before.turn), scale)
        moving.append(gloom(centre, self.layout.spacing, 1 if name == "swell" else moment.alpha))
        if blast.is_pop:
            moving += self._stone(self._leaper(moment, blast, scale), before.turn)
        else:
            moving += self._laser(moment, centre)
        if name == "swell":
            moving.append(self.fireworks.heat(centre, self.layout.spacing, moment.alpha))
        return Picture(_without(before.cells, blast.target, blast.source), moving)

    def _leaper(self, moment: GoMoment, blast: Blast, swell: float) -> Array:
        on_top = self.layout.at(blast.target, STONE_HEIGHT * (swell + 0.5))
        if moment.phase.name == "swell":
            return on_top
        spacing, start = self.layout.spacing, self.layout.stone_at(blast.source)
        return pop.position(start / spacing, on_top / spacing, moment.elapsed) * spacing

    def _laser(self, moment: GoMoment, target: Array) -> list[Item]:
        length = span(moment.alpha, 0, 0.2) if moment.phase.name == "laser" else 1.0
        eyes, pulse = self.host.figure.eyes, self.fireworks.flicker(moment.elapsed)
        segments = [(eye, eye + (target - eye) * max(length, 0.01)) for eye in eyes]
        items = [beams(segments, 1.9 * pulse)]
        items.append(self.fireworks.flares(eyes, 2.2 * pulse, (1, 0.5, 0.35, 0.2)))
        if length == 1:
            items += self.fireworks.scorching(target, pulse * self.layout.spacing, moment.elapsed)
        return items

    def _explosion(self, moment: GoMoment, blast: Blast) -> Picture:
        before, layout = moment.subject.before, self.layout
        centre, debris = layout.at(blast.target, 0.1), stones.material(opponent(before.turn))
        moving = self.fireworks.explosion(centre, layout.spacing, moment.elapsed, debris)
        if blast.is_pop:
            fall = span(moment.alpha, 0, 0.6)
            height = STONE_HEIGHT * (0.5 + explosion.FULL_SWELL * (1 - fall)) + hump(fall)
            moving = self._stone(layout.at(blast.target, height), before.turn) + moving
        resting = _without(before.cells, blast.target, blast.source)
        return Picture(resting, moving, highlights.scorch(layout, blast.target))

    def _push_away(self, moment: GoMoment, blast: Blast) -> Picture:
        node, layout = moment.subject, self.layout
        cells = node.before.cells.copy()
        strike(cells, blast.target, blast.source)
        starts, ends = map(list, zip(*node.position.change.pushes, strict=True))
        places = push_away.positions(layout.stone_at(starts), layout.stone_at(ends), moment.alpha)
        moving = stones.loose(places, cells[starts], layout.spacing)
        moving.append(stones.shadows(places, layout.spacing))
        return Picture(_without(cells, *starts), moving, highlights.scorch(layout, blast.target))

    def _capture(self, node: Node[Position], alpha: float) -> Picture:
        change, layout = node.position.change, self.layout
        assert change.before_captures is not None
        colors = change.before_captures[list(change.captured)]
        starts = layout.stone_at(change.captured)
        lids = [layout.lid(is_near=color != self.near_color) + (0, 0.7, 0) for color in colors]
        places = starts + (lids - starts) * smooth(alpha) + np.array([0, 4 * hump(alpha), 0])
        is_blast = isinstance(node.action, Blast)
        traces = highlights.scorch(layout, node.action.target) if is_blast else []
        return Picture(node.position.cells, stones.loose(places, colors, layout.spacing), traces)
