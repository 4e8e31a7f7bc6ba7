"""The two animals at a table, and how they take what happens: remarks, pondering and dozing."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from engine.core.timeline import Phase
from engine.core.translation import _
from engine.match.characters import COMPANION, HOST, Character
from engine.render.camera import Camera
from engine.render.space import apply
from engine.table.avatar import FACE, Avatar, Direction
from engine.table.companion import Companion
from engine.table.panels import Bubble, Caption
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

    def faces(self, camera: Camera) -> tuple[tuple[int, int, int], ...]:
        """Return the middle and the radius of the host's face and the companion's, in pixels."""
        heads = (self.host.home + FACE, 3.1), (apply(self.companion.place, (0, 5.6, 0.8)), 2.1)
        found = []
        for middle, radius in heads:
            at, edge = camera.pixels_of([middle, middle + radius * camera.placement[:3, 0]])
            found.append((round(at[0]), round(at[1]), round(edge[0] - at[0])))
        return tuple(found)

    def bubble(self, camera: Camera) -> list[Bubble | Caption]:
        if not (self.line and self.host.is_home):
            return []
        if camera.is_flat:  # The host is out of sight.
            return [Caption(self.line)]
        return [Bubble(self.line, self.faces(camera))]
