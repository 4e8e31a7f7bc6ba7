"""Where files go, and how they get there."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

import platformdirs

from engine.core.checksum import checksum

SOURCES = "sources.txt"  # In each cache folder, the files that it is named after.
STALE_SECONDS = 14 * 24 * 3600  # Until then an older version may still be running, or come back.
REFUSALS_WAITED_OUT = 10


def cache_root() -> Path:
    return platformdirs.user_cache_path("laserpaws", False)


def _content(name: bytes) -> bytes:
    with FileIO(name) as file:
        return file.readall()


def _digest(names: Iterable[bytes]) -> str:
    return checksum(b"".join(map(_content, names)), 16)


def cache_folder(kind: str, sources: Iterable[Path | str]) -> Path:
    """Return a folder named after the code that fills it, so that no edit leaves it stale."""
    # Every start reads all of the engine here, which takes twice as long through pathlib.
    names = sorted(os.fsencode(os.path.abspath(each)) for each in sources)  # noqa: PTH100
    folder, listed = cache_root() / kind / _digest(names), b"\n".join(names)
    with suppress(OSError):
        if not ((path := folder / SOURCES).exists() and path.read_bytes() == listed):
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(listed)
    return folder


def prune_caches() -> None:
    """Delete the cache folders of code that is no longer installed, once they have lain a while."""
    with suppress(OSError):
        for folder in cache_root().glob(f"*/{'[0-9a-f]' * 16}"):
            if folder.stat().st_mtime > time.time() - STALE_SECONDS:
                continue
            if _is_current(folder):
                os.utime(folder)
            else:
                shutil.rmtree(folder, ignore_errors=True)


def _is_current(folder: Path) -> bool:
    with suppress(OSError, ValueError):
        listed = (folder / SOURCES).read_bytes().splitlines()
        return _digest(listed) == folder.name
    return False


def cut_to_bytes(name: str, most: int) -> str:
    """Return as much of a file's name as fits in so many bytes of UTF-8."""
    return name.encode(errors="ignore")[:most].decode(errors="ignore")


def write_atomically(path: Path, content: bytes, date: int | None = None) -> None:
    """Write a file so that a crash leaves the old content or the new, never half of either.

    `date` is when it is to count as last changed, in nanoseconds, if not now.
    """
    with replacing(path, date) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, date: int | None = None) -> Iterator[BinaryIO]:
    """Yield an open draft, which takes the file's place once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")  # The name may have no room to grow.
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if date is not None:
            with suppress(OSError):  # Some disks do not let a date be set.
                os.utime(draft, ns=(date, date))
        _replace(path, draft)
    finally:
        draft.unlink(missing_ok=True)


def _replace(path: Path, draft: Path) -> None:
    """Rename the draft over the file, with a few tries.

    Windows refuses for as long as a virus scanner or an indexer has either file open.
    """
    for _ in range(REFUSALS_WAITED_OUT):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)
