"""A laser or a pop, from the wind-up until the last stone has stopped rocking."""

import math
from dataclasses import dataclass

import numpy as np

from effects import explosion, pop, push_away
from effects.easing import hump, smooth, span
from engine.core.timeline import Phase
from engine.go.board import AROUND, BLACK, EMPTY, WHITE, Cells, opponent
from engine.go.position import Position
from engine.go.powers import Blast, strike
from engine.go.table import captures, highlights, stones
from engine.go.table.layout import STONE_HEIGHT, Layout
from engine.go.table.picture import GoMoment, Picture, without
from engine.match.tree import Node
from engine.render import painting, symbols
from engine.render.mesh import Item
from engine.render.space import Array, pose
from engine.table import fireworks
from engine.table.avatar import Avatar
from engine.table.impact import FIRE, FLASH_REACH, FROST, Impact
from engine.table.phases import EXPLOSION, EXPLOSION_SECONDS, held

LASER = (Phase("pause", 1.0, "charge"), Phase("laser", 0.6, "laser"), EXPLOSION[0])
LEAP = Phase("pop", pop.flight_seconds(STONE_HEIGHT), "pop")  # It lands on top of its target.
SQUASH = Phase("swell", 0.3, "thud")
FAR_POP = (Phase("pause", 1.0, "meow"), LEAP, SQUASH)
BARK = Phase("pause", 0.35, "bark")
NEAR_POP = (BARK, LEAP, SQUASH)
WIND_UPS = (*LASER, *FAR_POP, *NEAR_POP)
TOUCH_SECONDS = explosion.ring_arrival(1)  # Until the ring reaches the nearest stones.
PUSH_AWAY = Phase("push-away", EXPLOSION_SECONDS - TOUCH_SECONDS, "slide")
FLATTEST = 0.4  # Of its height, for a stone that has been landed on.


def phases(node: Node[Position]) -> list[Phase]:
    is_hosts = node.before.turn == node.before.setup.powers.laser_color
    is_pop, has_pushes = node.action.is_pop, bool(node.position.change.pushes)
    seconds = TOUCH_SECONDS if has_pushes else EXPLOSION_SECONDS
    bang = Phase("explosion", seconds, "shards" if is_pop else "explosion")
    wind_up = (FAR_POP if is_hosts else NEAR_POP) if is_pop else LASER
    return [*wind_up, bang, *([PUSH_AWAY] if has_pushes else [])]


def impact(moment: GoMoment, layout: Layout) -> Impact | None:
    """Return the bang, whose time runs on through the push."""
    began = {"explosion": 0.0, "push-away": TOUCH_SECONDS}.get(moment.phase.name)
    if began is None:
        return None
    node, blast = moment.subject, moment.subject.action
    centre, color = layout.at(blast.target, 0.1), FROST if blast.is_pop else FIRE
    return Impact(centre, layout.spacing, began + moment.elapsed, captures.power(node), color)


@dataclass(frozen=True)
class BlastAnimation:
    layout: Layout
    host: Avatar
    near_color: int
    fireworks: fireworks.Fireworks

    def picture(self, moment: GoMoment) -> Picture:
        blast, cells = moment.subject.action, moment.subject.before.cells
        if bang := impact(moment, self.layout):
            return self._aftermath(moment.subject, bang)
        moving = self._pop(moment, blast) if blast.is_pop else self._laser(moment, blast)
        if moment.phase.name != "swell":
            return Picture(without(cells, blast.source), moving)
        # The neighbours leave the still picture now, since redrawing that would delay the bang.
        around = _neighbours(cells, blast)
        for point in around:
            moving = stones.lifted(self.layout.stone_at(point), cells[point], self.layout) + moving
        return Picture(without(cells, blast.target, blast.source, *around), moving)

    def _laser(self, moment: GoMoment, blast: Blast) -> list[Item]:
        name, eyes, spacing = moment.phase.name, self.host.figure.eyes, self.layout.spacing
        if name == "pause":
            return self.fireworks.charge(eyes, moment.alpha)
        target = self.layout.stone_at(blast.target)
        length = span(moment.alpha, 0, 0.2) if name == "laser" else 1.0
        pulse = 1.15 if name == "swell" else self.fireworks.flicker(moment.elapsed)
        segments = [(eye, eye + (target - eye) * max(length, 0.01)) for eye in eyes]
        items = [fireworks.gloom(target, spacing, 1 if name == "swell" else moment.alpha)]
        items.append(fireworks.beams(segments, 1.9 * pulse, self.fireworks.beam))
        items.append(self.fireworks.flares(eyes, 2.2 * pulse, self.fireworks.beam_light(0.4, 0.2)))
        if length == 1:
            items += self.fireworks.scorching(target, pulse * spacing, held(moment))
        if name == "swell":
            victim, scale = opponent(moment.subject.before.turn), explosion.swell(moment.alpha)
            items = stones.lifted(target * (1, scale, 1), victim, self.layout, scale=scale) + items
            items.append(self.fireworks.heat(target, spacing, moment.alpha))
        return items

    def _pop(self, moment: GoMoment, blast: Blast) -> list[Item]:
        layout, color, alpha = self.layout, moment.subject.before.turn, moment.alpha
        if moment.phase.name == "pop":
            return self._leap(blast, color, moment.elapsed)
        if moment.phase.name == "pause":  # It crouches.
            width = layout.spacing * (3 - 1.7 * smooth(alpha))
            tint, hoop = np.multiply((*FROST, 1), alpha), painting.hoop(0.1)
            ring = symbols.flat([layout.at(blast.source, 0.03)], width, tint, hoop)
            return self._squashed(blast.source, color, 1 - 0.45 * smooth(alpha), 0) + ring
        weight = 1 - (1 - span(alpha, 0, explosion.HELD_FROM)) ** 3
        height = 1 - (1 - FLATTEST) * weight
        items = self._squashed(blast.target, opponent(color), height, 0)
        items += self._squashed(blast.target, color, 1 - 0.3 * weight, height)
        if alpha >= explosion.HELD_FROM:
            items.append(self.fireworks.heat(layout.stone_at(blast.target), layout.spacing, alpha))
        return items

    def _squashed(self, point: int, color: int, height: float, above: float) -> list[Item]:
        """Return a stone that bulges as it is flattened. Both heights are shares of a stone's."""
        place, width = self.layout.at(point, STONE_HEIGHT * (above + height / 2)), height**-0.5
        return stones.lifted(place, color, self.layout, scale=(width, height, width))

    def _leap(self, blast: Blast, color: int, elapsed: float) -> list[Item]:
        """Return the leaper in its somersault, with a tail of stars."""
        layout, spacing = self.layout, self.layout.spacing
        start, end = layout.stone_at(blast.source), layout.at(blast.target, 1.5 * STONE_HEIGHT)
        ages = np.arange(11) * 0.03
        times = (elapsed - ages).clip(0)
        path = pop.position(start / spacing, end / spacing, times) * spacing
        turn = 360 * smooth(elapsed / LEAP.seconds)
        tints = np.where(np.arange(10)[:, None] % 2, fireworks.WHITE, (*FROST, 1))
        tail = self.fireworks.twinkles(path[1:], spacing * (0.9 - 2 * ages[1:]), tints)
        return [*stones.lifted(path[0], color, layout, _bearing(end - start), turn), tail]

    def _aftermath(self, node: Node[Position], bang: Impact) -> Picture:
        blast, mover, layout = node.action, node.before.turn, self.layout
        cells = node.before.cells.copy()
        strike(cells, blast.target, blast.source)
        ends = dict(node.position.change.pushes)
        around, moving = _neighbours(cells, blast), []
        for point in around:
            moving += self._shoved(point, ends.get(point, point), int(cells[point]), bang)
        resting = without(cells, blast.target, *around)
        solid = [item for item in moving if not item.material.is_translucent]
        moving += self.fireworks.flash(bang, solid + self._onlookers(resting, bang))

        debris, half_size = stones.material(opponent(mover), layout.look), (layout.half_width,) * 2
        if blast.is_pop:
            moving += self._landing(blast.target, mover, bang.elapsed)
            moving += [fireworks.shards(bang, debris, fireworks.WHITE, half_size)]
            moving += [*self.fireworks.ring(bang), self.fireworks.dust(bang)]
            moving += self.fireworks.stars(bang)
        else:
            moving += self.fireworks.explosion(
                bang.centre, bang.scale, bang.elapsed, debris, power=bang.power, half_size=half_size
            )
        moving += self._victim(node, span(bang.elapsed, 0.65, EXPLOSION_SECONDS - 0.05))
        return Picture(resting, highlights.scorch(layout, blast) + moving)

    def _shoved(self, start: int, end: int, color: int, bang: Impact) -> list[Item]:
        """Return a neighbour of the blast. One with nowhere to go only rocks."""
        origin, goal = self.layout.stone_at([start, end])
        away = (origin - bang.centre)[::2] / bang.scale
        elapsed = bang.elapsed - explosion.ring_arrival(math.hypot(*away))
        place = push_away.positions(origin, goal, span(elapsed, 0, push_away.SLIDE_SECONDS))
        share = 1.0 if start != end else 0.5
        tilt = share * push_away.tilt(elapsed)
        place[1] += bang.scale * (share * push_away.hop(elapsed) + abs(tilt) / 400)
        return stones.lifted(place, color, self.layout, _bearing(origin - bang.centre), tilt)

    def _onlookers(self, cells: Cells, bang: Impact) -> list[Item]:
        """Return copies of the resting stones that the flash reaches, a hair larger."""
        if not bang.brightness:
            return []
        points = np.flatnonzero((cells > EMPTY) & (cells <= WHITE))
        places = self.layout.stone_at(points)
        near = np.linalg.norm(places - bang.centre, axis=1) < FLASH_REACH * bang.scale
        mesh, material = stones.mesh(bang.scale), stones.material(WHITE)
        return [Item(mesh, material, pose(place, scale=1.01)) for place in places[near]]

    def _landing(self, point: int, color: int, elapsed: float) -> list[Item]:
        """Return the leaper, which is tossed up by the burst, bounces and rocks."""
        bounces = 1.3 * hump(span(elapsed, 0, 0.42)) + 0.25 * hump(span(elapsed, 0.42, 0.62))
        place = self.layout.at(point, STONE_HEIGHT / 2 + bounces)
        return stones.lifted(place, color, self.layout, 60, 0.6 * push_away.tilt(elapsed - 0.35))

    def _victim(self, node: Node[Position], alpha: float) -> list[Item]:
        """Return the blasted stone. It is a prisoner too, so it re-forms on its way to the lid."""
        mover, point = node.before.turn, node.action.target
        slot, size = node.before.prisoners[mover], span(alpha, 0, 0.6)
        is_near, color = mover == self.near_color, opponent(mover)
        if not alpha:
            return []
        return captures.flier(self.layout, point, color, slot, alpha, is_near=is_near, size=size)


def _neighbours(cells: Cells, blast: Blast) -> list[int]:
    points = (blast.target + step for step in AROUND)
    return [point for point in points if cells[point] in (BLACK, WHITE) and point != blast.source]


def _bearing(way: Array) -> float:
    return math.degrees(math.atan2(way[0], way[2]))
