"""The host's body at a table. Its cushion floats, which is how a short leg reaches every point."""

import math
import pkgutil
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

import numpy as np

from effects.easing import hump, smooth, smoothstep, span
from engine.actors.acting import Actor
from engine.actors.gestures import AIMING, ASLEEP
from engine.actors.pose import Figure, Pose
from engine.core.memo import Memo
from engine.match.characters import Character
from engine.render import painting, shapes
from engine.render.mesh import Item, Material, joined
from engine.render.painting import rgb
from engine.render.space import Array, pose
from engine.table import platform
from engine.table.looks import PLAIN

LOOKING_UP = Pose(nod=-27, lean=-7)  # Toward a player who looks down on it.
SCALE = 0.8  # The lengths below are the model's own, and this takes them to the table's.
HOME = np.array([0, -0.7, -3.2])  # From the middle of the board's far edge, in the table's lengths.
FACE = np.array([0, 5.6, -0.4])  # From the cushion, in the table's lengths.
HOVER = 2.0  # Above the pieces.
PAW_REACH = np.array([-2.3, 0, 4.3])  # Where the left paw works, seen from the cushion.
PAW_ABOVE_PIECE = np.array([0, 0.55, -0.6])
RETURN_SECONDS = 0.5


@dataclass(frozen=True)
class Reach:
    """The paw is `alpha` of the way from one place to another. None is where it rests."""

    start: Array | None
    end: Array | None
    alpha: float
    lift: float = 1.2


@dataclass(frozen=True)
class Direction:
    """What the table wants of the host at this moment."""

    look_at: Array | None = None
    charge: float = 0.0
    reach: Reach | None = None
    is_aiming: bool = False
    is_asleep: bool = False
    is_held: bool = False  # Both animals keep still, in the instant before a bang.
    is_listening: bool = False  # The host alone keeps still, while the companion barks.


@cache
def model_of(body: str) -> Any:
    return pkgutil.resolve_name(body)()


@cache
def _cushion(code: str) -> Item:
    x, y, z = np.moveaxis(shapes.directions(10, 32), -1, 0)
    bulge = 3.45 / (x * x + z * z + 1e-9) ** 0.14
    points = np.stack([x * bulge, 0.65 * y - 0.6, z * bulge], -1)
    shade = 0.4 + 0.6 * smoothstep(1.8, 3.2, np.hypot(x, z) * bulge)
    color = np.concatenate([shade[..., None] * rgb(code), np.ones_like(points[..., :1])], -1)
    few = np.ix_([0, 1, 3, 5, 8, 10], range(0, 33, 2))
    pad = shapes.surface(points, color=color)
    pad = pad.with_draft(shapes.surface(points[few], color=color[few]))
    piping = shapes.ring(3.47, 0.13, 32, 5).with_draft(shapes.ring(3.47, 0.15, 16, 3))
    piping = piping.moved(pose((0, -0.6, 0))).tinted((*rgb("f7c95c"), 1))
    return Item(joined([pad, piping]), Material(light=painting.light(gloss=0.06)))


class Avatar:
    def __init__(
        self, character: Character, far_edge: float, piece_height: float, random: Random
    ) -> None:
        self.home, self._body = HOME - (0, 0, far_edge), character.body
        self.beam = PLAIN.beam  # The colour that its eyes take on as they charge.
        self._hover = HOVER + piece_height / SCALE
        gestures = model_of(character.body).gestures
        self.actor = Actor(random, LOOKING_UP, character.fidgets, gestures=gestures)
        self._stance = self._left_from = np.zeros(7)  # Cushion's glide, paw's shift, and effort.
        self._returning = RETURN_SECONDS
        self._figures, self._cushions = Memo[Figure](), Memo[list[Item]]()

    def update(self, seconds: float, direction: Direction) -> float:
        """Return how long the host will keep still."""
        seconds = 0.0 if direction.is_listening else seconds
        aim = LOOKING_UP.plus(ASLEEP if direction.is_asleep else self._gaze(direction.look_at))
        aim = aim._replace(charge=direction.charge).plus(AIMING, direction.is_aiming)
        is_busy = direction.is_asleep or direction.is_aiming or direction.reach is not None
        if direction.is_aiming:  # A wink or a purr would shut the eyes that are firing.
            self.actor.stop()
        self.actor.update(seconds, aim, may_fidget=not is_busy)
        if reach := direction.reach:
            start, end = self._stance_at(reach.start), self._stance_at(reach.end)
            self._stance = self._left_from = start + (end - start) * smooth(reach.alpha)
            self._stance[4] += reach.lift * hump(reach.alpha)
            self._returning = 0.0
        else:
            self._returning += seconds
            alpha = span(self._returning, 0, RETURN_SECONDS)
            self._stance = self._left_from * (1 - smooth(alpha))
        return 0.0 if self._returning < RETURN_SECONDS else self.actor.rest

    def _gaze(self, target: Array | None) -> Pose:
        if target is None:
            return Pose()
        x, _, z = ((target - self.home) / SCALE - self._stance[:3]).tolist()
        bearing, nearness = math.atan2(x, max(z, 4)), 1 - span(z, 4, 30)
        head = Pose(turn=16 * bearing, nod=7 * nearness)
        return head._replace(gaze_right=1.7 * bearing, gaze_down=0.3 + 0.7 * nearness)

    def _stance_at(self, piece: Array | None) -> Array:
        if piece is None:
            return np.zeros(7)
        paw = (piece - self.home) / SCALE + PAW_ABOVE_PIECE
        x, _, z = paw - PAW_REACH
        is_on_board = piece[2] > self.home[2] - HOME[2] - 1
        glide = np.array([x - min(max(x, -0.8), 0.5), self._hover, z]) * is_on_board
        shift = paw - glide * (1, 0, 1) - model_of(self._body).resting_paw * (-1, 1, 1)
        return np.array([*glide, *shift, 1.0])

    @property
    def figure(self) -> Figure:
        at = self.actor.pose
        return self._figures("figure", (at, self._stance.tobytes()), self._posed, at)

    def _posed(self, at: Pose) -> Figure:
        x, height, z, across, up, out, effort = self._stance.tolist()
        rise = self._hover * smooth(span(height, 0, self._hover / 4))  # It rises before it glides.
        place = pose(self.home + SCALE * np.array([x, rise, z]), scale=SCALE)
        if effort:
            paw = Pose(left_paw_in=across, left_paw_up=up - rise * effort, left_paw_out=out)
            # The working paw must land on its point, whatever gesture is going on.
            steady = at._replace(hop=0, left_paw_in=0, left_paw_up=0, left_paw_out=0)
            lean = Pose(lean=6 + 22 * rise / self._hover, sway=-2.5 * across, squash=0.05, nod=-3)
            at = at.toward(steady, effort).plus(paw).plus(lean, effort)
        figure = model_of(self._body).figure(at, place, self.beam)
        cushion = self._cushions("cushion", place.tobytes(), self._cushion_at, place, rise)
        return figure._replace(items=figure.items + cushion)

    def _cushion_at(self, place: Array, rise: float) -> list[Item]:
        x, _, z = place[:3, 3]
        # The shadow climbs onto the board once all of it would lie there.
        ground = 0.05 if z - self.home[2] > 3 - HOME[2] else platform.FLOOR + 0.04
        centre = (x + 0.4 + 0.2 * rise, ground, z + 0.5 + 0.3 * rise)
        spot = platform.shadow(centre, 9.0 * SCALE, 0.7 - 0.2 * rise / self._hover)
        return [replace(_cushion(model_of(self._body).cushion), matrix=place), spot]

    @property
    def is_home(self) -> bool:
        return not self._stance[:3].any()

    @property
    def held_piece(self) -> Array:
        return self.figure.paw - SCALE * PAW_ABOVE_PIECE
