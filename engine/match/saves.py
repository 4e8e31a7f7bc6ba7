"""Autosave. A window writes only to a name of its own making, so it overwrites nobody."""

import re
import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.core.disk import Disk
from engine.core.files import write_atomically
from engine.core.translation import _
from engine.match.errors import UnreadableRecord
from engine.match.record import Record

MAX_RECORD_BYTES = 16_000_000
CLOCK_SLACK_SECONDS = 120  # A network disk has a clock of its own.
STUDY = "-study"  # Ends the stem of a save that is no game to play, so it need not be read to tell.


def read_record(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise UnreadableRecord(str(error.strerror).lower()) from error
    except ValueError as error:
        raise UnreadableRecord(_("no file can have that name")) from error
    return within_limit(content)


def within_limit(content: bytes) -> bytes:
    if len(content) > MAX_RECORD_BYTES:
        sentence = _("it is larger than the limit of {limit} MB")
        raise UnreadableRecord(sentence.format(limit=MAX_RECORD_BYTES // 10**6))
    return content


def saved_games(folder: Path, suffixes: Collection[str]) -> list[Path]:
    return [path for path, _ in dated_saves(folder, suffixes)]


def dated_saves(folder: Path, suffixes: Collection[str]) -> list[tuple[Path, int]]:
    """Return each save with when it last changed, in nanoseconds, and the newest first.

    A date in the future comes from a wrong clock and says nothing, so such files come last.
    """
    dated = []
    for path in folder.glob("*"):
        with suppress(OSError):  # Another window may be renaming it.
            if path.suffix in suffixes:
                dated.append((path.stat().st_mtime_ns, path))
    now = time.time_ns() + CLOCK_SLACK_SECONDS * 10**9
    dated.sort(key=lambda save: (save[0] <= now, save), reverse=True)
    return [(path, changed) for changed, path in dated]


def is_autosave(path: Path, folder: Path) -> bool:
    """Return whether we named this save. A file that the player has put among them is not one."""
    is_named_so = re.fullmatch(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{6}", path.stem.removesuffix(STUDY))
    return bool(is_named_so) and path.resolve().parent == folder.resolve()


class Autosave:
    """One game's file. `resumes` is the earlier save that it carries on, with its content then."""

    def __init__(
        self,
        folder: Path,
        suffix: str,
        encode: Callable[[Record[Any]], bytes],
        disk: Disk,
        resumes: tuple[Path, bytes] | None = None,
        on_change: Callable[[Record[Any]], None] = lambda record: None,
    ) -> None:
        self._encode, self._disk, self._on_change = encode, disk, on_change
        self._folder, self._suffix, self._resumes = folder, suffix, resumes
        self.path, self.has_changes = self._new_name(), False
        self.written = resumes  # For another to carry on from.
        self._is_behind = False  # The game has changed since it was written.

    def _new_name(self) -> Path:
        stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(3)}"
        return self._folder / f"{stem}{self._suffix}"

    def __call__(self, record: Record[Any]) -> None:
        self.has_changes = self._is_behind = True
        self._on_change(record)
        self._save(record)

    def refresh(self, record: Record[Any]) -> None:
        """Write new analysis into the save, if there is one, and leave its date as it is."""
        with suppress(OSError):
            # If another window has carried the game on, analysis is not worth a second copy.
            if self.written and self.written[0].read_bytes() == self.written[1]:
                self._save(record)

    def _save(self, record: Record[Any]) -> None:
        self._record = record
        failure = _("This game cannot be saved in {path}: {cause}.")
        self._disk.write(self._write, failure.replace("{path}", str(self._folder)))

    def _write(self) -> None:
        content = self._encode(self._record)
        if self._resumes:
            self._take_over(*self._resumes)
            self._resumes = None
        keeps_date = not self._is_behind and self.path.exists()
        write_atomically(self.path, content, self.path.stat().st_mtime_ns if keeps_date else None)
        self.written, self._is_behind = (self.path, content), False

    def _take_over(self, earlier: Path, content: bytes) -> None:
        # Renaming first leaves no gap in which another window could write between look and leap.
        with suppress(FileNotFoundError):
            earlier.rename(self.path)
            if self.path.read_bytes() != content:
                self.path = self._new_name()
