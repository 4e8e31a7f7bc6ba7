"""The player's saved games, and any other record on its way to a table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.app.games import SUFFIXES, Game, game_of
from engine.core.disk import Disk
from engine.core.files import cache_folder, write_atomically
from engine.core.translation import _
from engine.match.analysis_store import AnalysisStore
from engine.match.errors import UnreadableRecord
from engine.match.match import Match
from engine.match.players import Player
from engine.match.record import Record
from engine.match.saves import STUDY, Autosave, dated_saves, is_autosave, read_record
from engine.ui.notices import Notices

MOST_WARNINGS = 3
Save = tuple[Path, int]  # With when it last changed.
Wanted = Callable[[Record[Any]], bool]  # It judges by the terms, and may be shown no moves.


@dataclass(frozen=True)
class OpenedGame:
    """A game to sit down at. `resumes` is the autosave that it carries on, with its content."""

    game: Game
    record: Record[Any]
    resumes: tuple[Path, bytes] | None = None
    is_review: bool = False


def opened_for(game: Game, record: Record[Any]) -> OpenedGame:
    return OpenedGame(game, record, is_review=record.is_for_review)


class SavedGames:
    def __init__(self, folder: Path, notices: Notices, disk: Disk) -> None:
        self.folder, self._notices, self._disk = folder, notices, disk
        self._analysis = AnalysisStore(folder.with_name("analysis"))
        # With these, no file is read again, and no news is told twice.
        self._skipped: set[Save] = set()
        self._terms: dict[Save, Record[Any]] = {}  # Of the unfinished games, without their moves.
        self._examine = lru_cache(len(SUFFIXES) + 1)(self._read_and_warn)

    def saves(self, game: Game | None = None) -> list[Save]:
        return dated_saves(self.folder, [game.suffix] if game else SUFFIXES)

    def read(self, path: Path) -> OpenedGame:
        """Return a file's game. Only an autosave that was read whole is carried on in place."""
        content = read_record(path)
        game = game_of(path, content)
        opened = opened_for(game, record := game.read(content))
        if is_autosave(path, self.folder) and not record.is_partial:
            return replace(opened, resumes=(path, content))
        record.source, record.is_rated = (path.absolute(), content), False  # It may be a copy.
        return opened

    def open(self, path: Path) -> OpenedGame:
        opened = self.read(path)
        self.warn(path.name, opened.record)
        if opened.record.source and self._analysis.was_edited(opened.record):
            text = _("Your earlier edits are not in {name}, but in a copy under Your games.")
            self._notices.add_passing(text.format(name=path.name))
        return opened

    def warn(self, name: str, record: Record[Any]) -> None:
        if warnings := record.warnings[:MOST_WARNINGS]:
            if len(record.warnings) > MOST_WARNINGS:
                warnings.append(_("There are more such faults."))
            self._notices.add_passing("\n".join([f"{name}:", *warnings]))

    def match(self, opened: OpenedGame, players: Mapping[int, Player]) -> Match[Any]:
        """Return a match that is autosaved, with all the analysis that its file has had."""
        game, record = opened.game, opened.record
        suffix = STUDY + game.suffix if record.is_study else game.suffix
        autosave = Autosave(
            self.folder, suffix, game.write, self._disk, opened.resumes, self._analysis.note_edit
        )
        if record.source:
            self._analysis.restore(record)

        def save_analysis(record: Record[Any]) -> None:
            if record.source:
                self._analysis.keep(record)
            autosave.refresh(record)
            self._examine.cache_clear()  # It goes by the date, which has stayed as it was.

        return Match(record, players, autosave, save_analysis)

    def unfinished(
        self, game: Game | None = None, is_wanted: Wanted = lambda record: True
    ) -> OpenedGame | None:
        """Return the newest such game still being played, however many have ended since."""
        # Reading every finished game at each click would take seconds, so their names are cached.
        index, ended = cache_folder("saves", []) / "ended.txt", set()
        with suppress(OSError, ValueError):
            ended = set(index.read_text().splitlines())
        known, found = len(ended), None
        saves = (s for s in self.saves(game) if not s[0].stem.endswith(STUDY))
        saves = (s for s in saves if s not in self._terms or is_wanted(self._terms[s]))
        for save, opened in self._readable(s for s in saves if ascii(s) not in ended):
            if opened.record.is_for_review:
                ended.add(ascii(save))
            elif is_wanted(opened.record):
                found = opened
                break
            else:
                self._terms[save] = opened.record.rematch()
        if len(ended) > known:
            with suppress(OSError):
                write_atomically(index, "\n".join(ended).encode())
        return found

    def newest(self) -> OpenedGame | None:
        return next((opened for _save, opened in self._readable(self.saves())), None)

    def _readable(self, saves: Iterable[Save]) -> Iterator[tuple[Save, OpenedGame]]:
        for save in saves:
            if save in self._skipped:
                continue
            try:
                yield save, self._examine(save)
            except UnreadableRecord as error:
                self._skipped.add(save)
                text = _("The saved game {path} is kept, but was skipped: {cause}.")
                self._notices.add(text.format(path=save[0], cause=error))

    def _read_and_warn(self, save: Save) -> OpenedGame:
        opened = self.read(path := save[0])
        if opened.record.is_partial:
            self.warn(str(path), opened.record)
        return opened
