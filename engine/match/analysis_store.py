"""Keeps the analysis of files that the player has opened, since those change only on Save."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.core.checksum import checksum
from engine.core.files import write_atomically
from engine.match.errors import UnreadableRecord
from engine.match.record import Record
from engine.match.saves import dated_saves, read_record

SUFFIX, EDITED, MOST_GAMES = ".txt", ".edited", 300


def _stem(record: Record[Any]) -> str:
    assert record.source
    return checksum(record.source[1], 20)


class AnalysisStore:
    """A folder with one file of analysis for each opened game, and a mark for each edited file.

    A failure to read or write one is not reported, since the analysis can be done again.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, record: Record[Any]) -> Path:
        """Return a name that follows from the file's content, and so outlasts a move or a copy."""
        place = record.collection.place if record.collection else 0
        return self._folder / f"{_stem(record)}-{place}{SUFFIX}"

    def restore(self, record: Record[Any]) -> None:
        with suppress(UnreadableRecord):
            for line in read_record(self._path(record)).decode(errors="replace").splitlines():
                record.tree.keep_analysis(line)

    def keep(self, record: Record[Any]) -> None:
        with suppress(OSError):
            write_atomically(self._path(record), "\n".join(record.tree.analysis_lines()).encode())
            self._prune(SUFFIX)

    def was_edited(self, record: Record[Any]) -> bool:
        """Return whether edits to the record's file, as it stands, have gone to an autosave."""
        return os.path.exists(self._folder / f"{_stem(record)}{EDITED}")  # noqa: PTH110  pathlib may raise.

    def note_edit(self, record: Record[Any]) -> None:
        if record.source and not self.was_edited(record):
            with suppress(OSError):
                write_atomically(self._folder / f"{_stem(record)}{EDITED}", b"")
                self._prune(EDITED)

    def _prune(self, suffix: str) -> None:
        for path, _changed in dated_saves(self._folder, [suffix])[MOST_GAMES:]:
            path.unlink()
