"""The phases in which a Khet turn is shown, and what the board looks like in each."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from effects import explosion
from effects.easing import hump, smooth
from engine.core.timeline import Moment, Phase
from engine.khet.pieces import Kind, Move
from engine.khet.position import Position
from engine.khet.shot import Hit, Shot
from engine.khet.state import State
from engine.khet.table import beams, carving, ending, trays
from engine.khet.table.figures import STACK_STEP, Carry, Figures, Pieces
from engine.khet.table.layout import BEAM_HEIGHT, HALF_SIZE, SQUARE, Layout
from engine.match.tree import Node
from engine.render.mesh import Item
from engine.render.painting import rgb
from engine.table import fireworks
from engine.table.avatar import Avatar, Direction, Reach
from engine.table.impact import Impact
from engine.table.phases import EXPLOSION, GLANCE, PONDER, SWEEP, held

KhetMoment = Moment[Node[State]]
BY_HAND = (Phase("slide", 0.15, "stone"),)
BY_PAW = (Phase("reach", 0.55), Phase("slide", 0.45, "slide"))
HOST_FIRES = (Phase("pause", 0.75, "charge"), Phase("ignite", 0.25))
FADE, LANDING = Phase("fade", 0.45), Phase("landing", 0.18, "thud")
HIGHEST_PING = 7
GRIP_HEIGHT = 0.9


@dataclass(frozen=True)
class Stretch(Phase):
    """The beam's way from one mirror to the next, which `begins` so many seconds into the shot."""

    begins: float = 0.0


@dataclass(frozen=True)
class Picture:
    pieces: Pieces
    carries: list[Carry] = field(default_factory=list)
    lights: list[Item] = field(default_factory=list)


def phases(node: Node[State], layout: Layout, *, by_host: bool, by_paw: bool) -> list[Phase]:
    shown: list[Phase] = []
    if isinstance(node.action, Move):
        shown += BY_PAW if by_paw else BY_HAND
    elif shot := node.position.shot:
        shown += [*(HOST_FIRES if by_host else ()), *_stretches(beams.route(layout, shot))]
        shown += [*EXPLOSION, LANDING] if shot.hits else [FADE]
    return [*shown, SWEEP] if node.position.winner else shown


def _stretches(route: beams.Route) -> list[Stretch]:
    """Return a phase for each stretch. All but the first begin with a mirror's ping."""
    return [
        Stretch("beam", end - start, f"ping{min(n - 1, HIGHEST_PING)}" if n else "laser", start)
        for n, (start, end) in enumerate(pairwise(route.seconds.tolist()))
    ]


def carries(
    before: Position, move: Move, layout: Layout, start: Carry | None, alpha: float
) -> list[Carry]:
    """Return the pieces that a move is carrying. `start` is where the mouse let the piece go."""
    way = layout.at(move.target) - layout.at(move.origin)
    mover, other = before.pieces()[move.origin], None if move.turn else before.piece_at(move.target)
    is_swap = other is not None and mover.kind.is_two_sided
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
    if not (shot := moment.subject.position.shot):
        return None
    route = beams.route(layout, shot)
    is_aiming = moment.phase in HOST_FIRES
    front = route.segments(0 if is_aiming else _light_seconds(moment, route))[-1][1]
    return Direction(front, is_aiming=is_aiming, is_held=name == "swell")


def _light_seconds(moment: KhetMoment, route: beams.Route) -> float:
    """Return how long the laser has been lit, during its beam or the phase that follows."""
    begins = moment.phase.begins if isinstance(moment.phase, Stretch) else route.seconds[-1]
    return float(begins + moment.elapsed)


def _impact(layout: Layout, hit: Hit, elapsed: float) -> Impact:
    power = 2 if hit.piece.kind is Kind.PHARAOH else 1
    return Impact(layout.at(hit.square, 0.3), 0.85 * SQUARE, elapsed, power)


def impact(moment: KhetMoment, layout: Layout) -> Impact | None:
    """Return the bang of the dearest piece, during an explosion."""
    shot = moment.subject.position.shot
    if not shot or moment.phase.name != "explosion":
        return None
    return _impact(layout, max(shot.hits, key=lambda hit: hit.piece.kind.worth), moment.elapsed)


@dataclass(frozen=True)
class Animation:
    figures: Figures
    host: Avatar
    fireworks: fireworks.Fireworks

    def picture(self, moment: KhetMoment, released: Carry | None) -> Picture:
        node, name, layout = moment.subject, moment.phase.name, self.figures.layout
        before, shot = node.before.position, node.position.shot
        if name == "slide":
            carried = carries(before, node.action, layout, released, moment.alpha)
            return Picture(before.pieces(), carried)
        if moment.phase is SWEEP:
            beam = ending.last_beam(self.figures, shot, self.fireworks)
            return Picture(node.position.position.pieces(), [], beam)
        if shot is None:
            return Picture(before.pieces())
        if name in ("explosion", "landing"):
            return self._aftermath(moment, shot)
        if name == "swell":
            return self._swell(moment, shot)
        return Picture(before.pieces(), [], self._laser(moment, shot))

    def _laser(self, moment: KhetMoment, shot: Shot) -> list[Item]:
        lights, route = self.fireworks, beams.route(self.figures.layout, shot)
        if moment.phase.name == "pause":
            return lights.charge(self.host.figure.eyes, moment.alpha)
        if moment.phase.name == "ignite":
            gaze = [(eye, route.legs[0].start) for eye in self.host.figure.eyes]
            return beams.light(lights, gaze, 0.75 * lights.flicker(moment.elapsed))
        power = 1 - moment.alpha**3 if moment.phase is FADE else 1
        seconds = _light_seconds(moment, route)
        glints = [item for each in route.glints(seconds) for item in beams.glint(lights, *each)]
        return beams.light(lights, route.segments(seconds), power) + glints

    def _swell(self, moment: KhetMoment, shot: Shot) -> Picture:
        scale, lights = explosion.swell(moment.alpha), self._laser(moment, shot)
        for hit in shot.hits:
            place = self.figures.layout.at(hit.square, BEAM_HEIGHT)
            lights += self.fireworks.scorching(place, 0.9, held(moment))
            lights.append(self.fireworks.heat(place, 1.5, moment.alpha))
        swelling = [Carry(square, piece.height == 2, scale=scale) for square, piece in shot.hits]
        return Picture(moment.subject.before.position.pieces(), swelling, lights)

    def _aftermath(self, moment: KhetMoment, shot: Shot) -> Picture:
        """Return the explosions, with the pieces that they throw, and then those pieces landing."""
        figures, node = self.figures, moment.subject
        survivors, lost = node.position.position.pieces(), trays.losses(node)
        flight = (1, moment.alpha) if moment.phase is LANDING else (moment.alpha, 0)
        items = list(ending.last_beam(figures, shot, self.fireworks))
        for index in range(len(shot.hits)):
            items += trays.thrown(figures, lost[: len(lost) - index], *flight)
        if bang := impact(moment, figures.layout):
            items += self.fireworks.flash(bang, figures.picture(survivors, [])[0])
            items += [item for hit in shot.hits for item in self._explosion(hit, moment.elapsed)]
        return Picture(survivors, [], items)

    def _explosion(self, hit: Hit, elapsed: float) -> list[Item]:
        bang, color = _impact(self.figures.layout, hit, elapsed), rgb(carving.BODY[hit.piece.color])
        return self.fireworks.explosion(
            bang.centre, bang.scale, elapsed, carving.polish(), (*color, 1), bang.power, HALF_SIZE
        )
