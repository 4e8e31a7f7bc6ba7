"""How the two animals take what happens: remarks, gestures, pondering and dozing."""

from collections.abc import Callable
from random import Random

import data
from engine.actors.acting import Actor

REMARKS = data.load("remarks")
SPEAKING_SECONDS = 3.2
DOZE_SECONDS = 120
PONDER_AFTER_SECONDS, PONDER_EVERY_SECONDS = 0.5, 2.5
Remark = tuple[str, dict[str, object]]  # An event, and the details that its lines mention.


def on_result(winner: int | None, cat: int | None, name: Callable[[int], str]) -> Remark:
    if winner is None:
        return "draw", {}
    if cat is None:
        return "friends_finish", {"winner": name(winner)}
    return "cat_wins" if winner == cat else "cat_loses", {}


class Mood:
    """The lines and gestures for each event are in data/remarks.json."""

    def __init__(self, cat: Actor, dog: Actor, play: Callable[[str], None], random: Random) -> None:
        self._cat, self._dog, self._play, self._random = cat, dog, play, random
        self._unsaid: dict[str, list[str]] = {}
        self._speaking_left = self._idle_seconds = self._thinking_seconds = 0.0
        self.line = ""

    @property
    def is_asleep(self) -> bool:
        return self._idle_seconds >= DOZE_SECONDS

    def react(self, event: str, **details: object) -> None:
        remark = REMARKS[event]
        if self._random.random() >= remark.get("chance", 1):
            return
        self._cat.perform(self._random.choice(remark["gestures"]))
        if gesture := remark.get("dog"):
            self._dog.perform(gesture)
        if sound := remark.get("sound"):
            self._play(sound)
        if not self._unsaid.get(event):  # Every line is heard once before any is heard twice.
            self._unsaid[event] = self._random.sample(remark["lines"], len(remark["lines"]))
        self.line = self._unsaid[event].pop().format(**details)
        self._speaking_left = remark.get("seconds", SPEAKING_SECONDS)

    def stir(self) -> None:
        if self.is_asleep:
            self.react("waking")
        self._idle_seconds = 0.0

    def update(self, seconds: float, *, is_thinking: bool) -> None:
        self._speaking_left -= seconds
        if self._speaking_left <= 0:
            self.line = ""
        was_asleep, self._idle_seconds = self.is_asleep, self._idle_seconds + seconds
        if self.is_asleep and not was_asleep:
            self.react("dozing")
        self._thinking_seconds = self._thinking_seconds + seconds if is_thinking else 0.0
        if self._thinking_seconds > PONDER_AFTER_SECONDS:
            self._cat.perform("ponder")
            self._thinking_seconds -= PONDER_EVERY_SECONDS
