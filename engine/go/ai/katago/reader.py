"""The words, numbers and arrays of a KataGo network file, in the order in which they stand.

The file is gzipped text, split at white space. In a `.bin.gz`, each array is `@BIN@` and then its
float32 bytes.
"""

import gzip
import math
import re
import zlib
from pathlib import Path

import numpy as np

from engine.go.ai.features import Floats

MAX_BYTES = 1_500_000_000  # Unpacked.
BINARY_MARK = re.compile(rb"\s*@BIN@")
WORD = re.compile(rb"\s*(\S{1,200})")
CUT_SHORT = "it is cut short"
FOREIGN = "it is damaged, or is no KataGo network"


class BadNetwork(ValueError):
    """A file cannot be used as a network. The message names the cause."""


class Reader:
    def __init__(self, path: Path) -> None:
        try:
            with gzip.open(path) as stream:
                self._content = stream.read(MAX_BYTES + 1)
        except EOFError:
            raise BadNetwork(CUT_SHORT) from None
        except (gzip.BadGzipFile, zlib.error):
            raise BadNetwork(FOREIGN) from None
        if len(self._content) > MAX_BYTES:
            raise BadNetwork(f"it unpacks to more than {MAX_BYTES / 1e9:g} GB")
        self._place = 0

    def _next(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        found = pattern.match(self._content, self._place)
        if not found:
            raise BadNetwork(CUT_SHORT)
        self._place = found.end()
        return found

    def word(self) -> str:
        return self._next(WORD)[1].decode("ascii", "replace")

    def number(self) -> float:
        word = self.word()
        try:
            return float(word)
        except ValueError:
            raise BadNetwork(FOREIGN) from None

    def integers(self, count: int) -> list[int]:
        words = [self.word() for _ in range(count)]
        if not all(word.isdecimal() and len(word) < 8 for word in words):
            raise BadNetwork(FOREIGN)
        return [int(word) for word in words]

    def header(self, count: int) -> list[int]:
        """Pass over a layer's name, and return the whole numbers that follow it."""
        self.word()
        return self.integers(count)

    def array(self, *shape: int) -> Floats:
        count = math.prod(shape)
        if mark := BINARY_MARK.match(self._content, self._place):
            self._place = mark.end() + 4 * count
            if self._place > len(self._content):
                raise BadNetwork(CUT_SHORT)
            values = np.frombuffer(self._content, "<f4", count, mark.end())
        else:
            words = self._next(re.compile(rb"(?:\s*+\S++){%d}+" % count))[0].split()
            try:
                values = np.array(words, np.float32)
            except ValueError:
                raise BadNetwork(FOREIGN) from None
        if not np.isfinite(values).all():
            raise BadNetwork(FOREIGN)
        return values.reshape(shape)
