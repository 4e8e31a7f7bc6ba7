"""How far the player has come, and what is next.

All that is kept is a list of deeds, such as "clover/met", which only grows. The rest follows.
"""

from enum import Enum, auto
from pathlib import Path
from typing import Any

from engine.core.disk import Disk
from engine.core.memo import Memo
from engine.core.options import Form, name_list
from engine.core.settings import Settings
from engine.match.characters import HOST, NEIGHBOURS, Character, Neighbour
from engine.match.events import Event, Finished
from engine.match.record import Record
from engine.match.rewards import is_count_overruled
from engine.match.tree import Node

FORM = Form("journey", (name_list("deeds"),))
STARS = range(1, 4)
MOST_STARS = STARS[-1] * (len(NEIGHBOURS) + 1)
MET, REWARDED = "met", "rewarded"


def round_quest(number: int) -> str:
    return f"round {number}"


def star_quest(stars: int) -> str:
    return f"stars {stars}"


STAKES = {star_quest(stars): stars for stars in STARS}


def is_won(record: Record[Any], end: Node[Any]) -> bool:
    """Return whether a person has beaten the bot, and not by overruling its count."""
    is_winner = bool(record.challenger) and end.position.winner == record.challenger
    return is_winner and not is_count_overruled(record, end)


class Stage(Enum):
    """How things stand with one animal. The host's challenge is to gather the lenses."""

    MEETING = auto()
    CHALLENGE = auto()
    MATCH = auto()
    REWARD = auto()  # It has been beaten, and has yet to hand over its lens or light the lamp.
    AFTER = auto()


class Journey:
    def __init__(self, path: Path, disk: Disk) -> None:
        self._file = Settings(path, [FORM], disk)
        self._next: Memo[Character | None] = Memo()

    @property
    def deeds(self) -> list[str]:
        return self._file[FORM]["deeds"]

    def has(self, animal: Character, deed: str) -> bool:
        return f"{animal.key}/{deed}" in self.deeds

    def note(self, animal: Character, deed: str) -> None:
        self._file.collect(FORM, "deeds", f"{animal.key}/{deed}")

    def next_round(self, neighbour: Neighbour) -> int | None:
        """Return the round that is due, counted from one, or None if its challenge is won."""
        numbers = range(1, len(neighbour.challenge.rounds) + 1)
        return next((n for n in numbers if not self.has(neighbour, round_quest(n))), None)

    def stars_from(self, animal: Character) -> int:
        return max((stars for stars in STARS if self.has(animal, star_quest(stars))), default=0)

    @property
    def stars(self) -> int:
        return sum(map(self.stars_from, (*NEIGHBOURS, HOST)))

    @property
    def lenses(self) -> list[Neighbour]:
        """The neighbours who have handed theirs over."""
        return [each for each in NEIGHBOURS if self.has(each, REWARDED)]

    @property
    def is_lighthouse_lit(self) -> bool:
        return self.has(HOST, REWARDED)

    def stage(self, animal: Character) -> Stage:
        if self.stars_from(animal):
            return Stage.AFTER if self.has(animal, REWARDED) else Stage.REWARD
        known = [animal, *NEIGHBOURS] if animal is HOST else [animal]  # Its opening can be missed.
        if not any(self.has(each, MET) for each in known):
            return Stage.MEETING
        if isinstance(animal, Neighbour):
            return Stage.CHALLENGE if self.next_round(animal) else Stage.MATCH
        return Stage.MATCH if self.lenses == NEIGHBOURS else Stage.CHALLENGE

    @property
    def next_animal(self) -> Character | None:
        """Whom to see next: first any with whom something is under way. None after the ending."""
        return self._next("animal", self.deeds, self._choose_animal)

    def _choose_animal(self) -> Character | None:
        waiting = [each for each in NEIGHBOURS if self.stage(each) is not Stage.AFTER]
        if waiting:
            return max(waiting, key=lambda each: self.stage(each).value)
        return None if self.is_lighthouse_lit else HOST

    def is_open(self, record: Record[Any]) -> bool:
        """Return whether winning this game would still bring the journey on."""
        animal, stage = record.host, self.stage(record.host)
        if stars := STAKES.get(record.quest):
            return stage.value >= Stage.MATCH.value and stars > self.stars_from(animal)
        due = isinstance(animal, Neighbour) and self.next_round(animal)
        return bool(due) and record.quest == round_quest(due or 0)

    def hear(self, record: Record[Any], event: Event) -> None:
        """Note a win. With hints or undos it counts too, but for one star at most."""
        if isinstance(event, Finished) and is_won(record, event.node) and self.is_open(record):
            is_cut = record.quest in STAKES and record.is_assisted
            self.note(record.host, star_quest(1) if is_cut else record.quest)
