"""Mistakes that the player could not put right, which come back at growing intervals."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from engine.core.disk import Disk
from engine.core.options import Form, dict_option
from engine.core.settings import Settings

INTERVALS = 0, 1, 3, 7, 21, 60  # Days to wait, after so many right answers in a row.
MOST_DRILLS = 300
FORM = Form("drills", (dict_option("cards"),))


class Drill(NamedTuple):
    key: str  # Of its position.
    game: str
    record: str  # A game that ends with the mistake, and holds the analysis of that turn.
    streak: int
    due: int  # A day's ordinal.


def _today() -> int:
    return date.today().toordinal()


class Drills:
    def __init__(self, path: Path, disk: Disk, today: Callable[[], int] = _today) -> None:
        self._file, self.today = Settings(path, [FORM], disk), today

    def of(self, game: str) -> list[Drill]:
        """Return a game's drills, the longest due first. Any that is damaged is passed over."""
        drills = []
        for key, card in self._file[FORM]["cards"].items():
            with suppress(TypeError):
                drill = Drill(key, **card)
                is_sound = (
                    tuple(map(type, drill)) == (str, str, str, int, int) and drill.streak >= 0
                )
                drills += [drill] if is_sound and drill.game == game else []
        return sorted(drills, key=lambda drill: drill.due)

    def due(self, game: str) -> list[Drill]:
        """Return the drills to do now. One that is too far ahead was set by a wrong clock."""
        today = self.today()
        return [drill for drill in self.of(game) if not 0 < drill.due - today <= INTERVALS[-1]]

    def add(self, key: str, game: str, record: str) -> None:
        self._put(Drill(key, game, record, 0, self.today() + INTERVALS[0]))

    def answer(self, drill: Drill, *, is_right: bool) -> int | None:
        """Return in how many days the drill comes back, or None if it is now learnt."""
        streak = drill.streak + 1 if is_right else 0
        if streak >= len(INTERVALS):
            self.remove(drill)
            return None
        self._put(drill._replace(streak=streak, due=self.today() + INTERVALS[streak]))
        return INTERVALS[streak]

    def remove(self, drill: Drill) -> None:
        self._file.amend(FORM, "cards", lambda cards: _without(cards, drill.key))

    def _put(self, drill: Drill) -> None:
        card = {drill.key: _without(drill._asdict(), "key")}

        def with_card(cards: dict[str, Any]) -> dict[str, Any]:
            return dict(list((_without(cards, drill.key) | card).items())[-MOST_DRILLS:])

        self._file.amend(FORM, "cards", with_card)


def _without(items: dict[str, Any], key: str) -> dict[str, Any]:
    return {other: value for other, value in items.items() if other != key}
