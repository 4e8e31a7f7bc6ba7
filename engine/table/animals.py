"""The two animals at a table, and how they take what happens: remarks, pondering and dozing."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

import numpy as np

from engine.core.timeline import Phase
from engine.core.translation import _
from engine.match.characters import COMPANION, HOST, Character
from engine.render.camera import Camera
from engine.table.avatar import Avatar, Direction
from engine.table.companion import Companion
from engine.table.panels import Bubble
from engine.table.phases import PONDER

SPEAKING_SECONDS = 3.2
DOZE_SECONDS = 120
PONDER_AFTER_SECONDS, PONDER_EVERY_SECONDS = 0.5, 2.5
Remark = tuple[str, dict[str, object]]  # An event, and the details that its lines mention.


class Animals:
    def __init__(
        self,
        half_size: tuple[float, float],
        piece_height: float,
        play: Callable[[str], None],
        random: Random,
        character: Character = HOST,
    ) -> None:
        self.character, self.host = character, Avatar(character, half_size[1], piece_height, random)
        self.companion = Companion(COMPANION, half_size, random)
        self._play, self._random = play, random
        self._unsaid: dict[str, list[str]] = {}
        self._speaking_left = self._idle_seconds = self._thinking_seconds = 0.0
        self.line = ""

    @property
    def is_asleep(self) -> bool:
        return self._idle_seconds >= DOZE_SECONDS

    def perform(self, host: str | None, companion: str | None, sound: str | None) -> None:
        for actor, gesture in ((self.host.actor, host), (self.companion.actor, companion)):
            if gesture:
                actor.perform(gesture)
        if sound:
            self._play(self.character.sound(sound))

    def cue(self, phase: Phase) -> None:
        """Make the sound and the gesture with which a phase begins."""
        barking = "bark" if phase.sound == "bark" else None
        self.perform("ponder" if phase is PONDER else None, barking, phase.sound)

    def react(self, event: str, **details: object) -> None:
        remark = self.character.remarks[event]
        if self._random.random() >= remark.get("chance", 1):
            return
        gesture = self._random.choice(remark["gestures"])
        self.perform(gesture, remark.get("companion"), remark.get("sound"))
        if not self._unsaid.get(event):  # Every line is heard once before any is heard twice.
            self._unsaid[event] = self._random.sample(remark["lines"], len(remark["lines"]))
        self.line = _(self._unsaid[event].pop()).format(**details)
        self._speaking_left = remark.get("seconds", SPEAKING_SECONDS)

    def stir(self) -> None:
        if self.is_asleep:
            self.react("waking")
        self._idle_seconds = 0.0

    def update(self, seconds: float, pace: float, direction: Direction, is_thinking: bool) -> float:
        """Return how long both will keep still. `pace` is `seconds` at the animations' speed."""
        self._speaking_left -= seconds
        if self._speaking_left <= 0:
            self.line = ""
        was_asleep = self.is_asleep
        self._idle_seconds = 0.0 if is_thinking else self._idle_seconds + seconds
        if self.is_asleep and not was_asleep:
            self.react("dozing")
        self._thinking_seconds = self._thinking_seconds + seconds if is_thinking else 0.0
        if self._thinking_seconds > PONDER_AFTER_SECONDS:
            self.host.actor.perform("ponder")
            self._thinking_seconds -= PONDER_EVERY_SECONDS
        direction = replace(direction, is_asleep=self.is_asleep)
        return min(self.host.update(pace, direction), self.companion.update(pace, direction))

    def bubble(self, camera: Camera) -> list[Bubble]:
        if not (self.line and self.host.is_home):
            return []
        if camera.is_flat:
            return [Bubble(self.line, (camera.size[0], camera.size[1] // 8))]
        cheek = self.host.home + np.array([0, 6.4, -1]) + 3.2 * camera.placement[:3, 0]
        x, y = camera.pixels_of(cheek)
        return [Bubble(self.line, (round(x), round(y)))]
