"""What the cat says and does about each thing that happens. The lines are in data/remarks.json."""

from collections.abc import Callable
from random import Random

import data
from engine.actors.cat.acting import Actor

REMARKS = data.load("remarks")
SPEAKING_SECONDS = 3.2
Remark = tuple[str, dict[str, object]]  # An event, and the details that its lines mention.


class Banter:
    def __init__(self, actor: Actor, play: Callable[[str], None], random: Random) -> None:
        self._actor, self._play, self._random = actor, play, random
        self._unsaid: dict[str, list[str]] = {}
        self._seconds_left = 0.0
        self.line = ""

    def react(self, event: str, **details: object) -> None:
        remark = REMARKS[event]
        if self._random.random() >= remark.get("chance", 1):
            return
        if gestures := remark.get("gestures"):
            self._actor.perform(self._random.choice(gestures))
        if sound := remark.get("sound"):
            self._play(sound)
        if not self._unsaid.get(event):  # Every line is heard once before any is heard twice.
            self._unsaid[event] = self._random.sample(remark["lines"], len(remark["lines"]))
        self.line = self._unsaid[event].pop().format(**details)
        self._seconds_left = remark.get("seconds", SPEAKING_SECONDS)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.line = ""
