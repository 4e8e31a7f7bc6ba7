"""The player's saved games."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.app.games import GAMES, Game, game_of
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.record import Record
from engine.match.saves import Autosave, read_record, saved_games

MOST_WARNINGS = 3


@dataclass(frozen=True)
class Sitting:
    """A game to sit down at. `resumes` is the autosave that it carries on, with its content."""

    game: Game
    record: Record[Any]
    resumes: tuple[Path, bytes] | None = None
    is_review: bool = False


class Shelf:
    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder, self._notify = folder, notify

    def paths(self, game: Game | None = None) -> list[Path]:
        return saved_games(
            self.folder, [each.suffix for each in GAMES.values() if game in (None, each)]
        )

    def open(self, path: Path) -> Sitting:
        """Only our own autosaves, read whole, are carried on in place. Others go on in a copy."""
        content = read_record(path)
        game = game_of(path, content)
        record = game.read(content)
        for warning in record.warnings[:MOST_WARNINGS]:
            self._notify(f"{path.name}: {warning}")
        if path.resolve().parent == self.folder.resolve() and game.write(record) == content:
            return Sitting(game, record, (path, content))
        return Sitting(game, record)

    def match(self, sitting: Sitting) -> Match[Any]:
        game = sitting.game
        saver = Autosave(self.folder, game.suffix, game.write, self._notify, sitting.resumes)
        return Match(sitting.record, saver)

    def newest(self, game: Game | None = None) -> Sitting | None:
        """The newest that opens."""
        for path in self.paths(game):
            try:
                return self.open(path)
            except UnreadableRecord as error:
                self._notify(f"The saved game {path} is kept, but was skipped: {error}.")
        return None
