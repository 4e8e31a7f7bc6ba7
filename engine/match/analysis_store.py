"""Keeps the analysis of files that the player has opened, since those change only on Save."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine.core.files import write_atomically
from engine.match.errors import UnreadableRecord
from engine.match.record import Record
from engine.match.saves import dated_saves, read_record

SUFFIX, MOST_GAMES = ".txt", 300


class AnalysisStore:
    """A folder with one file of analysis for each opened game.

    A failure to read or write one is not reported, since the analysis can be done again.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, record: Record[Any]) -> Path:
        """Return a name that follows from the file's content, and so outlasts a move or a copy."""
        assert record.source
        place = record.collection.place if record.collection else 0
        return self._folder / f"{sha256(record.source[1]).hexdigest()[:20]}-{place}{SUFFIX}"

    def restore(self, record: Record[Any]) -> None:
        with suppress(UnreadableRecord):
            for line in read_record(self._path(record)).decode(errors="replace").splitlines():
                record.tree.keep_analysis(line)

    def keep(self, record: Record[Any]) -> None:
        with suppress(OSError):
            write_atomically(self._path(record), "\n".join(record.tree.analysis_lines()).encode())
            for path, _changed in dated_saves(self._folder, [SUFFIX])[MOST_GAMES:]:
                path.unlink()
