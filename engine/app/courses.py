"""What there is to learn of each game, and how much of it the player has done."""

import pkgutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.app.games import GO, KHET, Game
from engine.core.disk import Disk
from engine.core.options import Form, Values, name_list, text_option
from engine.core.settings import Settings
from engine.core.translation import N_
from engine.go.lessons import GoSubject
from engine.khet.lessons import KhetSubject
from engine.match import lessons
from engine.match.lessons import Lesson, Subject
from engine.match.problems import Problem
from engine.match.puzzles import Puzzle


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
        return tuple(problem.puzzle for problem in problems.values())

    @cached_property
    def kinds(self) -> dict[str, list[Puzzle[Any]]]:
        kinds: dict[str, list[Puzzle[Any]]] = {}
        for puzzle in self.puzzles:
            kinds.setdefault(puzzle.kind, []).append(puzzle)
        return kinds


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
Tickable = Lesson | Puzzle[Any] | Problem[Any]


class ReportCard:
    def __init__(self, path: Path, disk: Disk) -> None:
        self._file = Settings(path, [FORM, LAST_PROBLEMS], disk)

    def has_done(self, exercise: Tickable) -> bool:
        return exercise.id in self._file[FORM]["done"]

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
