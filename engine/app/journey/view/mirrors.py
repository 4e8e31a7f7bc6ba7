"""The mirrors before the pyramid: their picture, and the game of pushing and turning them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from effects.easing import smooth
from engine.app.journey.court import RING, Court, Square, Step, beyond
from engine.app.journey.court_puzzles import ENTRANCE, puzzle, solve
from engine.app.journey.journey import MET, Journey, round_quest
from engine.app.journey.view import models, shots
from engine.app.journey.yard import Spot, Yard
from engine.core.memo import Memo
from engine.core.translation import _
from engine.input.commands import AtMirrors
from engine.match.characters import Neighbour
from engine.planet import sphere
from engine.planet.sphere import Array
from engine.planet.view.activity import Activity, Director
from engine.planet.view.outing import Outing
from engine.render import shapes, symbols
from engine.render.camera import Camera
from engine.render.mesh import Item, Material
from engine.render.space import pose
from engine.table import fireworks
from engine.ui.audio.speaker import Speaker
from engine.ui.bars import Prompt
from engine.ui.sheet import Panel, button

STEP_SECONDS, APPLAUSE_SECONDS = 0.3, 2.6
ENTERS_AT, LEAVES_AT = RING + 0.5, RING + 1.3  # In squares from the middle.
LOCK = 0, RING + 0.62


@dataclass
class _Motion:
    before: Court
    number: int  # Of the mirror.
    alpha: float = 0.0


class Mirrors:
    """The court of one planet. It shows the round that is due, or the last one solved."""

    def __init__(self, outing: Outing, journey: Journey, keeper: Neighbour) -> None:
        self._world, self._journey, self.keeper = outing.scenery.world, journey, keeper
        self.rounds = keeper.challenge["rounds"]
        self.yard = Yard(self._world, outing.walker, self._due())
        self.motion: _Motion | None = None
        self._memo = Memo[list[Item]]()

    def _due(self) -> Court:
        number = self._journey.next_round(self.keeper)
        court = puzzle(self._world.seed, self.rounds[number - 1 if number else -1])
        if number:
            return court
        for step in solve(court) or ():
            court = court.after(step) or court
        return court

    def start_over(self) -> None:
        self.yard.court, self.motion = self._due(), None
        self.enter()

    def enter(self) -> None:
        self.yard.put_dog(ENTRANCE)
        self.yard.dog.jump()

    def take(self, step: Step) -> bool:
        """Push or turn a mirror, and return whether it went."""
        if after := self.yard.court.after(step):
            self.motion, self.yard.court = _Motion(self.yard.court, step.mirror), after
        return bool(after)

    def update(self, seconds: float) -> tuple[Step | None, bool]:
        """Return the push that the dog is making, if any, and whether a mirror is on the move."""
        if motion := self.motion:
            motion.alpha += seconds / STEP_SECONDS
            self.motion = motion if motion.alpha < 1 else None
        return self.yard.update(seconds), bool(motion)

    @property
    def opened(self) -> int:
        """How many of the locks are open."""
        return (self._journey.next_round(self.keeper) or len(self.rounds) + 1) - 1

    def frame_at(self, spot: Spot, quarters: float = 0.0, height: float = 0.0) -> Array:
        """Return the transform of what stands on a spot, turned clockwise from north."""
        site, place = self.yard.site, self._world.court_place(*spot)
        ahead = sphere.carried(site.heading, site.place, place)
        standing = sphere.frame(place, ahead, self._world.terrain.surface(place) + height)
        return standing @ pose(yaw=-90 * quarters)

    def items(self, camera: Camera) -> list[Item]:
        court, motion = self.yard.court, self.motion
        items = list(
            self._memo("fixtures", (court.lamp, court.pillars, self.opened), self._fixtures)
        )
        for number, mirror in enumerate(court.mirrors):
            alpha = smooth(motion.alpha) if motion and motion.number == number else 1.0
            items += self._memo(number, (mirror, alpha), self._mirror, number, alpha)
        if self._journey.has(self.keeper, MET):
            lit = motion.before if motion else court
            items += self._memo("beam", (lit, camera), self._beam, lit, camera)
        return items

    def _fixtures(self) -> list[Item]:
        court = self.yard.court
        items = models.placed(models.lamp(), self.frame_at(court.lamp, court.heading))
        items += models.placed(models.lock(self.opened, len(self.rounds)), self.frame_at(LOCK))
        for square in court.pillars:
            items += models.placed(models.pillar(), self.frame_at(square))
        return items

    def _mirror(self, number: int, alpha: float) -> list[Item]:
        mirror = self.yard.court.mirrors[number]
        before = self.motion.before.mirrors[number] if self.motion else mirror
        x, y = np.add(before.square, np.subtract(mirror.square, before.square) * alpha).tolist()
        turned = self.frame_at(
            (x, y), mirror.facing - (1 - alpha) * (before.facing != mirror.facing)
        )
        base = models.sledge() if mirror.slides else models.turntable()
        return models.placed(base + models.mirror(is_two_sided=mirror.is_two_sided), turned)

    def _beam(self, court: Court, camera: Camera) -> list[Item]:
        corners = np.array(court.beam, float)
        if court.is_solved:
            corners[-1] = LOCK[0], LOCK[1] - 0.1
        elif court.beam[-1] in court.taken:  # It ends on the outside of what stops it.
            corners[-1] -= 0.36 * np.sign(corners[-1] - corners[-2])
        # In short lengths, so that it bends with the ground.
        spots = [corners[0], *(at for a, b in pairwise(corners) for at in np.linspace(a, b, 4)[1:])]
        points = np.array([self.frame_at(tuple(at), 0, models.BEAM_HEIGHT)[:3, 3] for at in spots])
        place = self.frame_at((0, 0))
        level = (points - place[:3, 3]) @ place[:3, :3]
        beam = fireworks.beams(list(pairwise(level)), 0.85)
        lights = fireworks.Fireworks(camera, is_gentle=True)
        glow = (4.5, (1, 0.85, 0.3, 0.5)) if court.is_solved else (1.9, (1, 0.25, 0.1, 0.6))
        return [
            Item(beam.mesh, beam.material, place),
            lights.flares(points[:-1:3], 1.1, (1, 0.9, 0.8, 0.4)),
            lights.flares(points[-1], *glow),
        ]

    def mark(self, square: Square, symbol: str, quarters: int = 0) -> Item:
        """Return a symbol that floats over a square."""
        paint = Material(symbols.shape(symbol), is_translucent=True)
        mesh = shapes.decals((0, 0, 0), 1.3 if symbol == "arrow" else 2.8, (0.03, 0.7, 0.25, 1))
        return Item(mesh, paint, self.frame_at(square, quarters + 2, 0.3))


class MirrorGame(Activity):
    """Lasts while the dog is in the court. `finish` is called once every lock is open."""

    holds_dog = False

    def __init__(
        self,
        mirrors: Mirrors,
        journey: Journey,
        director: Director,
        speaker: Speaker,
        finish: Callable[[], None],
    ) -> None:
        self._mirrors, self._yard, self._journey = mirrors, mirrors.yard, journey
        self._director, self._speaker, self._finish = director, speaker, finish
        self.viewpoint = shots.of_court(self._yard.world)
        self._hint: list[Step] | None = []  # None if nothing will solve it any more.
        self._applause = 0.0
        self._marks = Memo[list[Item]]()

    def take(self, step: Step) -> None:
        mirrors = self._mirrors
        if self._yard.court.is_solved or not mirrors.take(step):
            return
        self._hint = []
        self._speaker.play("turn" if step.way is None else "push")
        if self._yard.court.is_solved:
            self._journey.note(mirrors.keeper, round_quest(mirrors.opened + 1))
            self._speaker.play("fanfare")
            self._applause = APPLAUSE_SECONDS

    def _start_over(self) -> None:
        self._hint = []
        self._mirrors.start_over()
        self._speaker.play("hop")

    def _ask_for_hint(self) -> None:
        self._hint = solve(
            self._yard.court, self._yard.square if self._yard.is_within(RING + 0.5) else ENTRANCE
        )

    def update(self, seconds: float, *, is_steered: bool) -> float:
        yard, dog = self._yard, self._yard.dog
        # The keys come to run along the squares, as the camera turns to face the door.
        turn = sphere.bearing(yard.ahead, dog.ahead, dog.place)
        dog.look_round(turn * (1 - math.exp(-4 * seconds)))
        if yard.court.is_solved:
            self._applause -= seconds
            if self._applause <= 0 and self._journey.next_round(self._mirrors.keeper):
                self._start_over()
            elif self._applause <= 0:
                self._finish()
            return max(self._applause, 0.0)
        if not yard.is_within(LEAVES_AT):
            self._director.begin(None)
        return 0.0 if abs(turn) > 0.01 else math.inf

    def items(self, camera: Camera) -> list[Item]:
        court, hint = self._yard.court, self._hint[0] if self._hint else None
        turning = hint.mirror if hint and hint.way is None else self._yard.within_reach

        def marks() -> list[Item]:
            found = []
            if turning is not None and not court.is_solved:
                found.append(self._mirrors.mark(court.mirrors[turning].square, "clockwise"))
            if hint and hint.way is not None:
                square = beyond(court.mirrors[hint.mirror].square, hint.way, -1)
                found.append(self._mirrors.mark(square, "arrow", hint.way))
            return found

        return self._marks("marks", (court, hint, turning), marks)

    def _words(self) -> str:
        mirrors = self._mirrors
        if self._yard.court.is_solved:
            return _("Click! That is {count} of {total} locks.").format(
                count=mirrors.opened, total=len(mirrors.rounds)
            )
        if self._hint is None:
            return _("A mirror is stuck for good. Start over.")
        if self._hint and self._hint[0].way is None:
            return _("Turn the mirror with the arrows around it.")
        if self._hint:
            return _("Stand on the green arrow, and push.")
        return _("Lead the beam to the sun. Gold wheels turn, and blue sledges can be pushed.")

    def panels(self) -> list[Panel]:
        number, is_on = self._yard.within_reach, not self._yard.court.is_solved
        buttons = (
            button(AtMirrors.TURN, self._turn, is_on and number is not None),
            button(AtMirrors.HINT, self._ask_for_hint, is_on),
            button(AtMirrors.START_OVER, self._start_over, is_on, is_primary=self._hint is None),
        )
        return [Prompt(self._words(), buttons, bottom=8)]

    def _turn(self) -> None:
        if (number := self._yard.within_reach) is not None:
            self.take(Step(number))
