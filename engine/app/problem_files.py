"""The problems in a file, and the files of a folder, in the order in which Next takes them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from engine.app.games import SUFFIXES
from engine.app.saved_games import OpenedGame
from engine.match.errors import UnreadableRecord
from engine.match.problems import Problem, problem_starts
from engine.match.tree import Node


class ProblemFile:
    """A problem file has an entry for each game of a collection, or each setup of its one game."""

    def __init__(self, opened: OpenedGame) -> None:
        self.game, self.record = opened.game, opened.record
        self.path = self.record.source[0] if self.record.source else None
        self._opened, self._collection = opened, self.record.collection
        # A game that is being carried on is no problem, whatever it began with.
        self._starts = [] if opened.resumes else problem_starts(self.record, self.game.conventions)
        self.count = len(self._collection.texts if self._collection else self._starts)
        self.problem = cache(self._read)

    @property
    def sets_problems(self) -> bool:
        has_title_page = self._collection and not self.record.tree.root.children
        return bool(self._starts or (has_title_page and self.problem(1)))

    def _read(self, index: int) -> Problem[Any] | None:
        starts: list[Node[Any]] = self._starts[index : index + 1]
        if self._collection:
            try:
                record = self.game.read(self._collection.texts[index])
            except UnreadableRecord:
                return None
            record.collection = self._collection
            starts = problem_starts(record, self.game.conventions)
        return Problem(starts[0], self.game.conventions) if starts else None

    def entries(self, first: int = 0) -> "Iterator[Entry]":
        """Yield the entries that are problems, reading each only when it is asked for."""
        for index in range(first, self.count if self.sets_problems else 0):
            if problem := self.problem(index):
                yield Entry(self, index, problem)

    def for_review(self, index: int) -> OpenedGame:
        """Return an entry as a game with all its variations, or raise UnreadableRecord."""
        record, starts = self.record, self._starts[index:]
        if self._collection:
            assert self.game.read_at
            record = self.game.read_at(b"".join(self._collection.texts), index)
            record.source, record.is_rated = self.record.source, False
            record.is_partial |= self.record.is_partial
            starts = problem_starts(record, self.game.conventions)
        if starts:
            record.tree.current, record.tree.bookmark = starts[0], None
            record.is_problem = True
        return replace(self._opened, record=record, is_review=True)


class Entry(NamedTuple):
    file: ProblemFile
    place: int
    problem: Problem[Any]


class ProblemFolder:
    def __init__(self, path: Path, read: Callable[[Path], OpenedGame]) -> None:
        self.path, self._read = path, read

    @cached_property
    def paths(self) -> list[Path]:
        """The folder's records, with "9" before "10"."""
        with suppress(OSError):
            found = (path for path in self.path.iterdir() if path.suffix.lower() in SUFFIXES)
            return sorted((path for path in found if path.name[0] != "."), key=_natural)
        return []

    def file(self, path: Path) -> ProblemFile | None:
        with suppress(UnreadableRecord):
            return ProblemFile(self._read(path))
        return None

    def after(self, path: Path) -> list[Path]:
        return [each for each in self.paths if _natural(each) > _natural(path)]

    def entries(self, after: Path | None = None) -> Iterator[Entry]:
        for path in self.after(after) if after else self.paths:
            if file := self.file(path):
                yield from file.entries()


def _natural(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.stem.casefold()), path.name
