"""The player's saved games, and any other record on its way to a table."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.app.games import SUFFIXES, Game, game_of
from engine.core.disk import Disk
from engine.core.files import cache_folder, write_atomically
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.record import Record
from engine.match.saves import STUDY, Autosave, dated_saves, is_autosave, read_record
from engine.ui.notices import Notices

MOST_WARNINGS = 3
Save = tuple[Path, int]  # With when it last changed.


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
    def __init__(self, folder: Path, notices: Notices, disk: Disk) -> None:
        self.folder, self._notices, self._disk = folder, notices, disk
        # With these, no file is read again, and no news is told twice.
        self._skipped: set[Save] = set()
        self._examine = lru_cache(len(SUFFIXES) + 1)(self._read_and_warn)

    def saves(self, game: Game | None = None) -> list[Save]:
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
        saver = Autosave(self.folder, suffix, game.write, self._disk, sitting.resumes)
        return Match(sitting.record, saver)

    def unfinished(self, game: Game | None = None) -> Sitting | None:
        """Return the newest game that is still being played, however many have ended since."""
        # Reading every finished game at each click would take seconds, so their names are cached.
        index, ended = cache_folder("saves", []) / "ended.txt", set()
        with suppress(OSError, ValueError):
            ended = set(index.read_text().splitlines())
        known, found = len(ended), None
        saves = (s for s in self.saves(game) if not s[0].stem.endswith(STUDY))
        for save, sitting in self._readable(s for s in saves if ascii(s) not in ended):
            if not sitting.record.is_for_review:
                found = sitting
                break
            ended.add(ascii(save))
        if len(ended) > known:
            with suppress(OSError):
                write_atomically(index, "\n".join(ended).encode())
        return found

    def newest(self) -> Sitting | None:
        return next((sitting for _, sitting in self._readable(self.saves())), None)

    def _readable(self, saves: Iterable[Save]) -> Iterator[tuple[Save, Sitting]]:
        for save in saves:
            if save in self._skipped:
                continue
            try:
                yield save, self._examine(save)
            except UnreadableRecord as error:
                self._skipped.add(save)
                self._notices.add(f"The saved game {save[0]} is kept, but was skipped: {error}.")

    def _read_and_warn(self, save: Save) -> Sitting:
        sitting = self.read(path := save[0])
        if sitting.record.is_partial:
            self.warn(str(path), sitting.record)
        return sitting
