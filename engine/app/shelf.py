"""The player's saved games, and any other record on its way to a table."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.app.games import SUFFIXES, Game, game_of
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.record import Record
from engine.match.saves import STUDY, Autosave, dated_saves, is_autosave, read_record
from engine.ui.notices import Notices

MOST_WARNINGS = 3


@dataclass(frozen=True)
class Sitting:
    """A game to sit down at. `resumes` is the autosave that it carries on, with its content."""

    game: Game
    record: Record[Any]
    resumes: tuple[Path, bytes] | None = None
    is_review: bool = False


def sitting_at(game: Game, record: Record[Any]) -> Sitting:
    return Sitting(game, record, is_review=record.is_for_review)


class Shelf:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.folder, self._notices = folder, notices
        # With these, `newest` neither reads a file again nor tells its news twice.
        self._skipped: set[tuple[Path, int]] = set()
        self._examine = lru_cache(len(SUFFIXES) + 1)(self._read_and_warn)

    def saves(self, game: Game | None = None) -> list[tuple[Path, int]]:
        return dated_saves(self.folder, [game.suffix] if game else SUFFIXES)

    def read(self, path: Path) -> Sitting:
        """Only our own autosaves, read whole, are carried on in place. Others go on in a copy."""
        content = read_record(path)
        game = game_of(path, content)
        sitting = sitting_at(game, record := game.read(content))
        if is_autosave(path, self.folder) and not record.is_partial:
            return replace(sitting, resumes=(path, content))
        record.source = path.absolute(), content
        return sitting

    def open(self, path: Path) -> Sitting:
        sitting = self.read(path)
        self.warn(path.name, sitting.record)
        return sitting

    def warn(self, name: str, record: Record[Any]) -> None:
        if warnings := record.warnings[:MOST_WARNINGS]:
            more = ["There are more such faults."] * (len(record.warnings) > MOST_WARNINGS)
            self._notices.add_passing("\n".join([f"{name}:", *warnings, *more]))

    def match(self, sitting: Sitting) -> Match[Any]:
        game = sitting.game
        suffix = STUDY * sitting.record.is_study + game.suffix
        saver = Autosave(self.folder, suffix, game.write, self._notices.add, sitting.resumes)
        return Match(sitting.record, saver)

    def newest(self, game: Game | None = None) -> Sitting | None:
        """The newest that opens. For a given game it is one to play, and not a study."""
        for save in self.saves(game):
            if save in self._skipped or (game and save[0].stem.endswith(STUDY)):
                continue
            try:
                sitting = self._examine(save)
            except UnreadableRecord as error:
                self._skipped.add(save)
                self._notices.add(f"The saved game {save[0]} is kept, but was skipped: {error}.")
                continue
            if not (game and sitting.record.is_study):
                return sitting
        return None

    def _read_and_warn(self, save: tuple[Path, int]) -> Sitting:
        sitting = self.read(path := save[0])
        if sitting.record.is_partial:
            self.warn(str(path), sitting.record)
        return sitting
