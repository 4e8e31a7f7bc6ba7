"""Which puzzle belongs to a date, and the days that the player has solved."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from engine.app.games import GAMES, Game
from engine.core.disk import Disk
from engine.core.options import Form, name_list
from engine.core.settings import Settings
from engine.match.puzzles import Puzzle

FORM = Form("solved", tuple(map(name_list, GAMES)))  # Each game's days, as 2027-01-31.


def puzzle_of(day: date, puzzles: Sequence[Puzzle[Any]]) -> Puzzle[Any]:
    """Return a day's puzzle. Mondays take turns through the easiest seventh, and so on to Sunday.

    Ids are checksums, so their order is a shuffle that is the same on every computer.
    """
    ranked = sorted(puzzles, key=lambda puzzle: (puzzle.level, puzzle.id))
    first, last = (len(ranked) * (day.weekday() + step) // 7 for step in (0, 1))
    share = sorted(ranked[first:last], key=lambda puzzle: puzzle.id)
    return share[day.toordinal() // 7 % len(share)]


class SolvedDays:
    def __init__(self, path: Path, disk: Disk) -> None:
        self._file = Settings(path, [FORM], disk)

    def of(self, game: Game) -> set[date]:
        """Return the days solved in a game. Anything in the file that is no date is passed over."""
        days = set()
        for text in self._file[FORM][game.form.name]:
            with suppress(ValueError):
                days.add(date.fromisoformat(text))
        return days

    def add(self, game: Game, day: date) -> None:
        self._file.collect(FORM, game.form.name, day.isoformat())
