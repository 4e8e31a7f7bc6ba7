"""The words, numbers and arrays of a KataGo network file, in the order in which they stand.

The file is gzipped text, split at white space. In a `.bin.gz`, each array is `@BIN@` and then its
float32 bytes.
"""

import gzip
import math
import re
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from engine.core.translation import N_, _
from engine.go.ai.features import Floats
from engine.go.ai.network_files import BadNetwork

MAX_BYTES = 1_500_000_000  # Unpacked.
GZIP_MARK = b"\x1f\x8b"
BINARY_MARK = re.compile(rb"\s*@BIN@")
WORD = re.compile(rb"\s*(\S{1,200})")
CHUNK_BYTES = 1 << 22
CUT_SHORT = N_("it is cut short")
FOREIGN = N_("it is damaged, or is no KataGo network")


def _unpacked(path: Path, report: Callable[[float], None]) -> bytearray:
    content = bytearray()
    try:
        with path.open("rb") as file:
            # Safari unpacks what it downloads.
            stream = gzip.open(file) if file.peek().startswith(GZIP_MARK) else file  # noqa: SIM115
            while len(content) <= MAX_BYTES and (chunk := stream.read(CHUNK_BYTES)):
                content += chunk
                report(file.tell() / max(path.stat().st_size, file.tell()))
    except EOFError:
        raise BadNetwork(_(CUT_SHORT)) from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadNetwork(_(FOREIGN)) from None
    except OSError as error:
        raise BadNetwork(str(error.strerror).lower()) from error
    if len(content) > MAX_BYTES:
        raise BadNetwork(_("it unpacks to more than {limit:g} GB").format(limit=MAX_BYTES / 1e9))
    return content


class Reader:
    def __init__(self, path: Path, report: Callable[[float], None]) -> None:
        self._content = _unpacked(path, lambda share: report(share / 2))
        if not re.match(rb"\s*\S+\s+\d+\s", self._content[:300]):
            raise BadNetwork(_(FOREIGN))
        self._place, self._report = 0, report

    def _next(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        found = pattern.match(self._content, self._place)
        if not found:
            raise BadNetwork(_(CUT_SHORT))
        self._place = found.end()
        return found

    def word(self) -> str:
        return self._next(WORD)[1].decode("ascii", "replace")

    def number(self) -> float:
        word = self.word()
        try:
            return float(word)
        except ValueError:
            raise BadNetwork(_(FOREIGN)) from None

    def integers(self, count: int) -> list[int]:
        words = [self.word() for _word in range(count)]
        if not all(word.isdecimal() and len(word) < 8 for word in words):
            raise BadNetwork(_(FOREIGN))
        return [int(word) for word in words]

    def header(self, count: int) -> list[int]:
        """Pass over a layer's name, and return the whole numbers that follow it."""
        self.word()
        return self.integers(count)

    def array(self, *shape: int) -> Floats:
        self._report((1 + self._place / len(self._content)) / 2)
        if not 0 < (count := math.prod(shape)) <= len(self._content):
            raise BadNetwork(_(CUT_SHORT if count else FOREIGN))
        if mark := BINARY_MARK.match(self._content, self._place):
            self._place = mark.end() + 4 * count
            if self._place > len(self._content):
                raise BadNetwork(_(CUT_SHORT))
            values = np.frombuffer(self._content, "<f4", count, mark.end())
        else:
            words = (
                self._next(re.compile(rb"(?:\s*+\S++){%d}+" % count))[0].decode("latin-1").split()
            )
            try:
                values = np.array(words, np.float32)
            except ValueError:
                raise BadNetwork(_(FOREIGN)) from None
        if not np.isfinite(values).all():
            raise BadNetwork(_(FOREIGN))
        return values.reshape(shape)
