"""What there is to learn of each game, and how much of it the player has done."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from engine.app.games import GO, KHET, Game
from engine.core.disk import Disk
from engine.core.options import Form, Values, name_list, text_option
from engine.core.settings import Settings
from engine.core.translation import N_, _
from engine.go.lessons import GoSubject
from engine.khet.lessons import KhetSubject
from engine.match import lessons
from engine.match.lessons import Lesson, Subject
from engine.match.levels import USUAL_LEVEL
from engine.match.problems import Problem
from engine.match.puzzle_results import PuzzleResults, results_form
from engine.match.puzzles import Puzzle
from engine.match.rating import Rating


class PuzzleSet(NamedTuple):
    title: str
    puzzles: tuple[Puzzle[Any], ...]


@dataclass(frozen=True, eq=False)
class Course:
    game: Game
    subject: Subject[Any]
    package: str  # Of its puzzles, which are loaded when they are first wanted.
    first_terms: Values  # Those that are put to someone who declines the lessons.
    gentle_terms: Values
    first_offer: str  # Of a game on those terms, to a newcomer.
    last_offer: str  # And after the lessons.

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        return lessons.load(self.game.form.name)

    def stage(self, *, is_further: bool) -> list[Lesson]:
        """Return the lessons that lead to a first game, or else those for after it."""
        return [lesson for lesson in self.lessons if lesson.is_further == is_further]

    @cached_property
    def puzzles(self) -> tuple[Puzzle[Any], ...]:
        """The game's puzzles, with the easiest first."""
        problems = pkgutil.resolve_name(f"{self.package}.catalogue:problems")()
        puzzles = (problem.puzzle for problem in problems.values())
        return tuple(sorted(puzzles, key=lambda puzzle: puzzle.level))

    def grade(self, level: float) -> str:
        """Return the name of the step that is nearest to a level, such as "12 kyu"."""
        return self.game.scale.caption(self.game.scale.nearest(level))

    @property
    def by_kind(self) -> list[PuzzleSet]:
        """A set for each kind, with the easiest on average first."""
        kinds: dict[str, list[Puzzle[Any]]] = {}
        for puzzle in self.puzzles:
            kinds.setdefault(puzzle.kind, []).append(puzzle)
        sets = (PuzzleSet(_(kind), tuple(puzzles)) for kind, puzzles in kinds.items())
        return sorted(sets, key=lambda each: fmean(puzzle.level for puzzle in each.puzzles))

    @property
    def by_grade(self) -> list[PuzzleSet]:
        """A set for each whole level, which in Go is four ranks."""
        sets = []
        for _level, group in groupby(self.puzzles, lambda puzzle: int(puzzle.level)):
            puzzles = tuple(group)
            first, last = self.grade(puzzles[0].level), self.grade(puzzles[-1].level)
            title = _("{first} to {last}").format(first=first, last=last)
            title = first if first == last else title
            sets.append(PuzzleSet(title[0].upper() + title[1:], puzzles))
        return sets


COURSES = {
    GO: Course(
        GO,
        GoSubject(),
        "engine.go.puzzles",
        {"size": 19, "powers": "none"},
        {"size": 9, "level": 1},
        N_(
            "You can start with a gentle game: a small board, a beginner to beat, the odd laser, "
            "and a coach to catch your slips."
        ),
        N_("Last lesson done! How about a gentle game (a small board, a beginner, the odd laser)?"),
    ),
    KHET: Course(
        KHET,
        KhetSubject(),
        "engine.khet.puzzles",
        {},
        {"level": 1},
        N_("You can start with a gentle game: level 1, and a coach to catch your slips."),
        N_("Last lesson done! How about a gentle game (level 1)?"),
    ),
}
# The lessons finished and puzzles solved, and the games whose first-time offer has been answered.
FORM = Form("learning", (name_list("done"), name_list("welcomed")))
LAST_PROBLEMS = Form("problem_files", tuple(text_option(game.form.name, "") for game in COURSES))
RESULTS = results_form([game.form.name for game in COURSES])
Tickable = Lesson | Puzzle[Any] | Problem[Any]


class ReportCard:
    """The report card keeps which exercises are done, and the results of puzzles.

    `own_rating` gives the player's rating in a game, at which their puzzle rating starts.
    """

    def __init__(self, path: Path, disk: Disk, own_rating: Callable[[Game], Rating | None]) -> None:
        self._file = Settings(path, [FORM, LAST_PROBLEMS, RESULTS], disk)
        self._own_rating = own_rating

    def results(self, course: Course) -> PuzzleResults:
        game, own = course.game, partial(self._own_rating, course.game)
        return PuzzleResults(
            self._file, RESULTS, game.form.name, game.scale, course.puzzles, self.has_done, own
        )

    def has_done(self, exercise: Tickable) -> bool:
        return exercise.id in self._file[FORM]["done"]

    def knows(self, course: Course) -> bool:
        """Return whether the player has done any exercise, or is rated above a beginner."""
        rating = self._own_rating(course.game)
        is_practised = bool(rating and rating.level > USUAL_LEVEL)
        return is_practised or any(map(self.has_done, course.lessons + course.puzzles))

    def tick(self, exercise: Tickable) -> None:
        self._file.collect(FORM, "done", exercise.id)

    def was_welcomed(self, game: Game) -> bool:
        return game.form.name in self._file[FORM]["welcomed"]

    def note_welcome(self, game: Game) -> None:
        self._file.collect(FORM, "welcomed", game.form.name)

    def last_problem_file(self, game: Game) -> Path | None:
        name = self._file[LAST_PROBLEMS][game.form.name]
        return Path(name) if name else None

    def note_problem_file(self, game: Game, path: Path) -> None:
        self._file.change(LAST_PROBLEMS, {game.form.name: str(path)})
