"""The folder that `review --out` writes to, in which nothing of the user's is replaced."""

import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from engine.app.exports import PAGE_SUFFIX
from engine.core.checksum import checksum
from engine.core.files import cut_to_bytes, write_atomically

LONGEST_STEM = 200  # Bytes.
_SEAL = b"\n<!-- review %b -->\n"


def real_path(path: Path) -> Path:
    """Return the path without its links. Unlike `resolve`, this does not raise on a loop."""
    return Path(os.path.realpath(path))


class ReviewFolder:
    """A review is a record and a page. The page ends in a checksum of both, and of their origin."""

    def __init__(self, path: Path, inputs: Iterable[Path] = ()) -> None:
        self._path = path
        self._inputs = {str(real_path(file)).casefold() for file in inputs}

    def holds_review(self, file: Path) -> bool:
        """Return whether the file is the record of a review in this folder, edited or not."""
        return (
            bool(re.search(r"-review(-\d+)?$", file.stem))
            and real_path(file.parent) == real_path(self._path)
            and os.path.lexists(file.with_suffix(PAGE_SUFFIX))
        )

    def write(
        self, name: tuple[str, str], suffix: str, origin: bytes, record: bytes, page: bytes
    ) -> None:
        """Write a review, or raise OSError. `name` is a stem that may be cut, and its ending.

        It takes a new name, unless it replaces an unedited review of the same `origin`.
        """
        stem = f"{cut_to_bytes(name[0], LONGEST_STEM)}{name[1]}-review"
        for attempt in count(1):
            numbered = f"{stem}-{attempt}" if attempt > 1 else stem
            paths = self._path / (numbered + suffix), self._path / (numbered + PAGE_SUFFIX)
            if not any(map(os.path.lexists, paths)) or self._may_replace(*paths, origin):
                break
        write_atomically(paths[0], record)
        write_atomically(paths[1], _sealed(origin, record, page))

    def _may_replace(self, record: Path, page: Path, origin: bytes) -> bool:
        if str(real_path(record)).casefold() in self._inputs:
            return False
        try:
            if not all(path.is_file() and not path.is_symlink() for path in (record, page)):
                return False
            content = page.read_bytes()
            unsealed = content.rpartition(_SEAL.partition(b"%")[0])[0]
            return content == _sealed(origin, record.read_bytes(), unsealed)
        except OSError:
            return False


def _sealed(origin: bytes, record: bytes, page: bytes) -> bytes:
    parts = "".join(checksum(part, 20) for part in (origin, record, page))
    return page + _SEAL % checksum(parts.encode(), 20).encode()
