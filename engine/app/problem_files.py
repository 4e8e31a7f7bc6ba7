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
    """A problem file has an entry for each setup of each game, or one for a game with none."""

    def __init__(self, opened: OpenedGame) -> None:
        self.game, self._opened, self._record = opened.game, opened, opened.record
        self.path = self._record.source[0] if self._record.source else None
        self._texts = list(self._record.collection.texts) if self._record.collection else []
        self._as_reviewed: bytes | None = None  # The game last reviewed, before any edit.
        self._list_entries()

    def _list_entries(self) -> None:
        self._starts, self.problem = cache(self._read_starts), cache(self._read_problem)
        self._places: list[tuple[int, int]] = []  # Which game, and which of its setups.
        for place, text in enumerate(self._texts):
            has_several = self.game.conventions.most_problems(text) > 1
            count = len(self._starts(place)) if has_several else 1
            self._places += [(place, setup) for setup in range(count or 1)]
        if not self._texts:
            self._places = [(0, setup) for setup in range(len(self._starts(0)))]
        self.count = len(self._places)

    @property
    def sets_problems(self) -> bool:
        return any(self.entries())

    def _read_starts(self, place: int) -> list[Node[Any]]:
        record, conventions = self._record, self.game.conventions
        if self._opened.resumes:  # A game that is being carried on is no problem.
            return []
        if self._texts:
            if not conventions.most_problems(self._texts[place]):
                return []
            try:
                record = self.game.read(self._texts[place])
            except UnreadableRecord:
                return []
            record.collection = self._record.collection
        return problem_starts(record, conventions)

    def _read_problem(self, index: int) -> Problem[Any] | None:
        if index >= self.count:  # An edit has deleted it.
            return None
        place, setup = self._places[index]
        starts = self._starts(place)
        return Problem(starts[setup], self.game.conventions) if starts else None

    def entries(self, first: int = 0) -> "Iterator[Entry]":
        """Yield the entries that are problems, reading each only when it is asked for."""
        for index in range(first, self.count):
            if problem := self.problem(index):
                yield Entry(self, index, problem)

    def take_in_edits(self) -> None:
        """Bring the entries up to date with the game that was last given out for review."""
        if self._as_reviewed is None or (text := self._spelled()) == self._as_reviewed:
            return
        if collection := self._record.collection:
            self._texts[collection.place] = text
        self._as_reviewed = text
        self._list_entries()

    def _spelled(self) -> bytes:
        return self.game.spell(replace(self._record, collection=None))

    def for_review(self, index: int) -> OpenedGame:
        """Return an entry as a game with all its variations, or raise UnreadableRecord."""
        self.take_in_edits()
        record = earlier = self._record
        place, setup = self._places[min(index, self.count - 1)] if self.count else (0, 0)
        if self._texts:
            assert self.game.read_at
            record = self.game.read_at(b"".join(self._texts), place)
            record.share_file_with(earlier)
        if starts := problem_starts(record, self.game.conventions)[setup:]:
            record.tree.current, record.tree.bookmark = starts[0], None
            record.is_problem = True
        self._record = record
        self._as_reviewed = self._spelled()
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
