"""The phases in which a Khet turn is shown, and what the board looks like in each."""

from dataclasses import dataclass, field, replace

import numpy as np

from effects import explosion
from effects.easing import hump, smooth
from engine.core.timeline import Moment, Phase
from engine.khet.pieces import Kind, Move
from engine.khet.position import Position, Shot
from engine.khet.state import State
from engine.khet.table import beams, carving
from engine.khet.table.figures import STACK_STEP, Carry, Pieces
from engine.khet.table.layout import SQUARE, Layout
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.render.painting import rgb
from engine.render.space import Array
from engine.table import fireworks
from engine.table.avatar import Avatar, Direction, Reach
from engine.table.phases import EXPLOSION, GLANCE, PONDER

KhetMoment = Moment[Node[State]]
BEAM_SPEED = 42.0
BY_HAND = (Phase("slide", 0.15, "stone"),)
BY_PAW = (Phase("reach", 0.55), Phase("slide", 0.45, "slide"))
HOST_FIRES = (Phase("pause", 0.75, "charge"), Phase("ignite", 0.25))
GRIP_HEIGHT = 0.9


@dataclass(frozen=True)
class Picture:
    pieces: Pieces
    carries: list[Carry] = field(default_factory=list)
    lights: list[Item] = field(default_factory=list)


def phases(node: Node[State], layout: Layout, *, by_host: bool, by_paw: bool) -> list[Phase]:
    if isinstance(node.action, Move):
        return list(BY_PAW if by_paw else BY_HAND)
    if not (shot := node.position.shot):
        return []
    beam = Phase("beam", 0.1 + beams.length(beams.corners(layout, shot)) / BEAM_SPEED, "laser")
    ending = EXPLOSION if shot.destroyed else (Phase("fade", 0.45),)
    return [*(HOST_FIRES if by_host else ()), beam, *ending]


def carries(
    before: Position, move: Move, layout: Layout, start: Carry | None, alpha: float
) -> list[Carry]:
    """Return the pieces that a move is carrying. `start` is where the mouse let the piece go."""
    way = layout.at(move.target) - layout.at(move.origin)
    mover, other = before.pieces()[move.origin], None if move.turn else before.piece_at(move.target)
    is_swap = other is not None and mover.kind is Kind.SCARAB
    climb = (other is not None and not is_swap) - move.top_only
    rise = (0, climb * STACK_STEP, 0)
    end = Carry(move.origin, move.top_only, way + rise, 90 * move.turn)
    carry = (start or Carry(move.origin)).toward(end, smooth(alpha))
    if not is_swap:
        return [replace(carry, offset=carry.offset + (0, 0.7 * hump(alpha) * (climb > 0), 0))]
    return [carry, Carry(move.target, offset=-way * smooth(alpha) + (0, 1.6 * hump(alpha), 0))]


def direction(
    moment: KhetMoment, layout: Layout, *, by_host: bool, by_paw: bool
) -> Direction | None:
    action, name = moment.subject.action, moment.phase.name
    if moment.phase in (GLANCE, PONDER):
        return None
    if isinstance(action, Move):
        origin, target = (layout.at(at, GRIP_HEIGHT) for at in (action.origin, action.target))
        reach = Reach(origin, target, moment.alpha, lift=0)
        if name == "reach":
            reach = Reach(None, origin, moment.alpha)
        return Direction(target, reach=reach if by_paw else None)
    assert moment.subject.position.shot
    points = beams.corners(layout, moment.subject.position.shot)
    share = {"pause": 0, "ignite": 0, "beam": moment.alpha}.get(name, 1)
    return Direction(beams.first_part(points, share)[-1][1], is_aiming=by_host and not share)


@dataclass(frozen=True)
class Animation:
    layout: Layout
    host: Avatar
    fireworks: fireworks.Fireworks

    def picture(self, moment: KhetMoment, released: Carry | None) -> Picture:
        node, name = moment.subject, moment.phase.name
        before, shot = node.before.position, node.position.shot
        if name == "slide":
            carried = carries(before, node.action, self.layout, released, moment.alpha)
            return Picture(before.pieces(), carried)
        if shot is None or name == "pause":
            return Picture(before.pieces())
        points = beams.corners(self.layout, shot)
        if name == "ignite":
            gaze = [(eye, points[0]) for eye in self.host.figure.eyes]
            return Picture(before.pieces(), [], self._light(gaze, 0.6, moment))
        if name == "explosion":
            survivors = node.position.position.pieces()
            return Picture(survivors, [], self._explosion(shot, moment.elapsed))
        segments = beams.first_part(points, moment.alpha if name == "beam" else 1)
        lights = self._light(segments, 1 - moment.alpha**3 if name == "fade" else 1, moment)
        if name != "swell":
            return Picture(before.pieces(), [], lights)
        assert shot.destroyed
        is_stack = shot.destroyed.height == 2
        swelling = Carry(shot.squares[-1], is_stack, scale=explosion.swell(moment.alpha))
        sparks = self.fireworks.scorching(points[-1], 1.4, moment.elapsed)
        heat = self.fireworks.heat(points[-1], 2.6, moment.alpha)
        return Picture(before.pieces(), [swelling], [*lights, heat, *sparks])

    def _light(
        self, segments: list[tuple[Array, Array]], power: float, moment: KhetMoment
    ) -> list[Item]:
        power *= self.fireworks.flicker(moment.elapsed)
        glints = np.array([start for start, _ in segments] + [segments[-1][1]])
        flares = self.fireworks.flares(glints, 2.6 * power, (1, 0.55, 0.4, 0.15))
        return [fireworks.beams(segments, 1.7 * power), flares]

    def _explosion(self, shot: Shot, elapsed: float) -> list[Item]:
        assert shot.destroyed
        color = (*rgb(carving.BODY[shot.destroyed.color]), 1)
        centre = self.layout.at(shot.squares[-1], 0.3)
        return self.fireworks.explosion(centre, SQUARE * 0.85, elapsed, carving.polish(), color)
