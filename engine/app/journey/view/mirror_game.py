"""The game of pushing and turning the mirrors, which lasts while the dog is among them."""

import math
from collections.abc import Callable

from engine.app.journey.court import RING, Step, beyond
from engine.app.journey.court_puzzles import ENTRANCE, solve
from engine.app.journey.journey import Journey, round_quest
from engine.app.journey.view import shots
from engine.app.journey.view.mirrors import Mirrors
from engine.core.memo import Memo
from engine.core.translation import _
from engine.input.commands import AtMirrors
from engine.planet import sphere
from engine.planet.view.activity import Activity, Director
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.ui.audio.speaker import Speaker
from engine.ui.bars import Prompt
from engine.ui.sheet import Panel, button

APPLAUSE_SECONDS = 2.6
ENTERS_AT, LEAVES_AT = RING + 0.5, RING + 1.3  # In squares from the middle.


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
        self._mirrors, self._physics, self._journey = mirrors, mirrors.physics, journey
        self._director, self._speaker, self._finish = director, speaker, finish
        self.viewpoint = shots.of_court(self._physics.world)
        self._hint: list[Step] | None = []  # None if nothing will solve it any more.
        self._applause = 0.0
        self._marks = Memo[list[Item]]()

    def take(self, step: Step) -> None:
        mirrors = self._mirrors
        if self._physics.court.is_solved or not mirrors.take(step):
            return
        self._hint = []
        self._speaker.play("turn" if step.way is None else "push")
        if self._physics.court.is_solved:
            self._journey.note(mirrors.keeper, round_quest(mirrors.opened + 1))
            self._speaker.play("fanfare")
            self._applause = APPLAUSE_SECONDS

    def _start_over(self) -> None:
        self._hint = []
        self._mirrors.start_over()
        self._speaker.play("hop")

    def _ask_for_hint(self) -> None:
        self._hint = solve(
            self._physics.court,
            self._physics.square if self._physics.is_within(RING + 0.5) else ENTRANCE,
        )

    def update(self, seconds: float, *, is_steered: bool) -> float:
        physics, dog = self._physics, self._physics.dog
        # The keys come to run along the squares, as the camera turns to face the door.
        turn = sphere.bearing(physics.ahead, dog.ahead, dog.place)
        dog.look_round(turn * (1 - math.exp(-4 * seconds)))
        if physics.court.is_solved:
            self._applause -= seconds
            if self._applause <= 0 and self._journey.next_round(self._mirrors.keeper):
                self._start_over()
            elif self._applause <= 0:
                self._finish()
            return max(self._applause, 0.0)
        if not physics.is_within(LEAVES_AT):
            self._director.begin(None)
        return 0.0 if abs(turn) > 0.01 else math.inf

    def items(self, camera: Camera) -> list[Item]:
        court, hint = self._physics.court, self._hint[0] if self._hint else None
        turning = self._physics.within_reach
        if hint:  # One green mark at a time.
            turning = hint.mirror if hint.way is None else None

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
        if self._physics.court.is_solved:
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
        number, is_on = self._physics.within_reach, not self._physics.court.is_solved
        buttons = (
            button(AtMirrors.TURN, self._turn, is_on and number is not None),
            button(AtMirrors.HINT, self._ask_for_hint, is_on),
            button(AtMirrors.START_OVER, self._start_over, is_on, is_primary=self._hint is None),
        )
        return [Prompt(self._words(), buttons, bottom=8)]

    def _turn(self) -> None:
        if (number := self._physics.within_reach) is not None:
            self.take(Step(number))
