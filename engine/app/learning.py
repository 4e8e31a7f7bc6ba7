"""The ways into and out of lessons and puzzles: the first-time offer, the Learn menu, the bones."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.app.courses import COURSES, Course, ReportCard
from engine.app.games import Game
from engine.app.learn_menu import LearnMenu
from engine.core.settings import PREFERENCES
from engine.match.lessons import Lesson, Runner
from engine.match.match import Match
from engine.match.puzzles import Puzzle
from engine.match.record import Record
from engine.match.tree import Tree
from engine.planet.view.scene import Find
from engine.table.host import Command
from engine.table.teaching.exercise import Exercise, Ways
from engine.table.teaching.lesson import LessonActivity
from engine.table.teaching.puzzle import PuzzleActivity
from engine.ui.dialog import Dialog
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.app.app import App

FIRST, SECOND = 1, 2  # The sides of either game.


def _unsaved_match(start: Any, player: int) -> Match[Any]:
    return Match(Record(Tree(start), cat=FIRST + SECOND - player, level=1, is_cat_only=True))


class Learning:
    def __init__(self, app: "App", path: Path) -> None:
        self._app, self.card = app, ReportCard(path, app.stage.disk)
        self._course = next(iter(COURSES.values()))  # The one last used.
        self._leave_menu: Command = app.show_title

    def welcome(self, game: Game) -> None:
        """Offer a newcomer the lessons or a gentle game, until they have answered once."""
        if self.card.was_welcomed(game):
            return
        course = COURSES[game]

        def answer(label: str, action: Command) -> Button:
            def press() -> None:
                self.card.note_welcome(game)
                action()

            return Button(label, press)

        buttons = [
            answer("Gentle game", partial(self.play_gently, course)),
            answer("No thanks", lambda: None),
        ]
        title, gentle = f"New to {game.title}?", course.gentle_game
        text = f"You can start with a gentle game: {gentle}, and a coach to catch your slips."
        if any(map(self.card.has_done, course.lessons)):
            title = f"Your first game of {game.title}"
        else:
            buttons.insert(0, answer("Teach me", partial(self._enrol, course)))
            text += (
                f" Or OmegaGo can teach you, in {len(course.lessons)} lessons of a minute or so."
            )
        self._app.stage.dialog = Dialog(title, buttons, text)

    def play_gently(self, course: Course) -> None:
        self._app.settings.change(PREFERENCES, {"coach": True})
        self._app.start(
            course.game, course.game.form.defaults() | course.gentle_terms, is_cat_only=True
        )

    def open_menu(self, back: Command | None = None) -> None:
        self._leave_menu = back or self._leave_menu
        menu = LearnMenu(self._course, self.card, self.teach, self.pose, self._leave_menu)
        self._app.show_menu(menu)

    def _enrol(self, course: Course) -> None:
        self.play_gently(course)  # This game then awaits whoever leaves the lessons early.
        self._teach_next(course)

    def _teach_next(self, course: Course) -> None:
        self.teach(course, min(course.lessons, key=self.card.has_done))

    def teach(self, course: Course, lesson: Lesson) -> None:
        tick, back = partial(self.card.tick, lesson), Button("All lessons", self.open_menu)
        if later := course.lessons[course.lessons.index(lesson) + 1 :]:
            onward = Button("Next lesson", partial(self.teach, course, later[0]))
            ways = Ways(tick, (onward,), back, f"Lesson done! Next: {later[0].title}.")
        else:
            play = Button("Let's play", partial(self.play_gently, course))
            puzzles = Button("Puzzles", partial(self._pose_next, course, None))
            offer = f"Last lesson done! How about a gentle game ({course.gentle_game})?"
            ways = Ways(tick, (play, puzzles), back, offer)
        runner = Runner(lesson, course.subject)
        match = _unsaved_match(runner.start, runner.task.turn)
        table = self._app.show_table(course.game, match, None)
        self._begin(course, LessonActivity(table, runner, ways))

    def _next_puzzle(self, course: Course, last: Puzzle[Any] | None) -> Puzzle[Any]:
        """The next unsolved one of the same kind, or else the easiest that is left."""
        kin = course.kinds[last.kind] if last else []
        later = kin[kin.index(last) + 1 :] if last else []
        others = (puzzle for puzzle in course.puzzles if puzzle is not last)
        return min((*later, *others), key=self.card.has_done)

    def _pose_next(self, course: Course, last: Puzzle[Any] | None) -> None:
        self.pose(course, self._next_puzzle(course, last))

    def pose(self, course: Course, puzzle: Puzzle[Any], *, is_from_bone: bool = False) -> None:
        onward = [Button("Next puzzle", partial(self._pose_next, course, puzzle))]
        back = Button("All puzzles", self.open_menu)
        if is_from_bone:
            self._leave_menu = self._app.go_for_a_walk
            back = Button("Back to the walk", self._app.go_for_a_walk)
            onward.insert(0, Button("Walk on", back.action))
        is_new = not any(map(self.card.has_done, course.lessons + course.puzzles))
        primer = Button(f"Teach me {course.game.title}", partial(self._teach_next, course))
        tick = partial(self.card.tick, puzzle)
        ways = Ways(tick, tuple(onward), back, "Solved!", (primer,) * is_new)
        kin = course.kinds[puzzle.kind]
        number = f"{kin.index(puzzle) + 1} of {len(kin)}"
        match = _unsaved_match(puzzle.start, puzzle.start.turn)
        jobs = f"{course.package}.judge"
        table = self._app.show_table(course.game, match, f"{jobs}:warm_up")
        self._begin(course, PuzzleActivity(table, puzzle, number, jobs, ways))

    def _begin(self, course: Course, exercise: Exercise[Any]) -> None:
        self._course = course
        exercise.table.begin(exercise)
        exercise.start_over()

    def with_bone(self, count: int) -> Find:
        """The games take turns, each with its easiest unsolved puzzle."""
        course = list(COURSES.values())[(count - 1) % len(COURSES)]
        puzzle = self._next_puzzle(course, None)
        text = f"A bone! And buried with it, a {course.game.title} puzzle."
        return Find(text, partial(self.pose, course, puzzle, is_from_bone=True))
