"""The ways into and out of lessons and puzzles: the first-time offer, the Learn menu, the bones."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any

from engine.app.calendar_page import Daily, day_name
from engine.app.courses import COURSES, Course, ReportCard
from engine.app.daily import SolvedDays, puzzle_of
from engine.app.drilling import Drilling
from engine.app.games import Game
from engine.app.learn_menu import LearnMenu, Place
from engine.app.own_strength import strength_dialog
from engine.app.problem_sets import ProblemSets
from engine.app.puzzle_pages import Browsing
from engine.app.title import Menu
from engine.core.options import Values
from engine.core.settings import PREFERENCES
from engine.core.translation import _, ngettext
from engine.match.characters import HOST, Character
from engine.match.lessons import Lesson, Runner
from engine.match.match import Match
from engine.match.puzzles import Puzzle
from engine.planet.view.scene import Find
from engine.table.modes.exercise import Exercise, Exits, exercise_match
from engine.table.modes.lesson import LessonMode
from engine.table.modes.puzzle import PuzzleMode
from engine.table.scene import TableScene
from engine.ui.dialog import Dialog
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button


@dataclass
class Learning:
    loop: MainLoop
    card: ReportCard
    problems: ProblemSets
    drilling: Drilling
    solved_days: SolvedDays
    today: Callable[[], date]
    show_menu: Callable[[Menu], None]
    show_table: Callable[[Game, Match[Any], str | None], TableScene[Any]]
    start: Callable[[Game, Values], None]  # A game against the host, never an outside engine.
    claim: Callable[[Game, float], None]  # Takes the player's word for their level.
    go_for_a_walk: Callable[[], None]
    _leave_menu: Callable[[], None]
    _place: Place = field(default_factory=Place)  # Where the menu opens.

    def welcome(self, game: Game) -> None:
        """Offer a newcomer the lessons or a gentle game, until they have answered once."""
        if self.card.was_welcomed(game):
            return
        course = COURSES[game]

        def answer(label: str, action: Callable[[], None]) -> Button:
            def press() -> None:
                self.card.note_welcome(game)
                action()

            return Button(label, press)

        buttons = [
            answer(_("Gentle game"), partial(self.play_gently, course)),
            decline := answer(_("No thanks"), partial(self._ask_strength, course)),
        ]
        title, text = _("Your first game of {game}"), _(course.first_offer)
        if not any(map(self.card.has_done, course.lessons)):
            buttons.insert(0, answer(_("Teach me"), partial(self._enrol, course)))
            lessons = _("Or {name} can teach you, in {count} lessons of a minute or so.")
            title = _("New to {game}?")
            count = len(course.stage(is_further=False))
            text += " " + lessons.format(name=HOST.name, count=count)
        title = title.format(game=_(game.title))
        self.loop.open(Dialog(title, buttons, text, on_escape=decline.action))

    def _ask_strength(self, course: Course) -> None:
        """Ask someone who needs no lessons how well they play, and begin a game to suit."""
        game, values = course.game, dict(course.first_terms)
        more = [option for option in game.form.options if option.name in values]

        def start() -> None:
            self.start(game, game.form.defaults() | values)

        def claim_and_start() -> None:
            self.claim(game, values["level"])
            start()

        buttons = [Button(_("Start"), claim_and_start)]
        self.loop.open(strength_dialog(game, values, more, buttons, on_escape=start))

    def play_gently(self, course: Course) -> None:
        self.loop.settings.change(PREFERENCES, {"coach": True})
        terms = course.game.form.defaults() | course.gentle_terms
        self.start(course.game, terms)

    def open_menu(self, back: Callable[[], None] | None = None) -> None:
        self._show_menu(self._place, back or self._leave_menu)

    def open_calendar(self, back: Callable[[], None]) -> None:
        self._show_menu(Place(self._place.course, day=self.today()), back)

    def _show_menu(self, place: Place, back: Callable[[], None]) -> None:
        self.loop.acknowledge()  # The menu reads the lessons and puzzles.
        self._leave_menu = back
        daily = Daily(self.today, self.solved_days, self.pose_daily)
        ways = self.teach, self.pose, self.problems.carry_on, self._drills, daily, back
        self.show_menu(LearnMenu(place, self.card, *ways))

    def _drills(self, course: Course) -> Button:
        def leave() -> None:
            self._place = Place(course)
            self.open_menu()

        return self.drilling.button(course.game, leave)

    def _enrol(self, course: Course) -> None:
        self.play_gently(course)  # This game then awaits whoever leaves the lessons early.
        self._teach_next(course)

    def _teach_next(self, course: Course) -> None:
        self.teach(course, min(course.lessons, key=self.card.has_done))

    def teach(self, course: Course, lesson: Lesson) -> None:
        tick, back = partial(self.card.tick, lesson), Button(_("All lessons"), self.open_menu)
        stage = course.stage(is_further=lesson.is_further)
        puzzles = Button(_("Puzzles"), partial(self._pose_next, course, Browsing()))
        is_last_of_first = lesson is stage[-1] and not lesson.is_further
        self._place = Place(course, None if is_last_of_first else lesson.is_further)
        if later := stage[stage.index(lesson) + 1 :]:
            onward = Button(_("Next lesson"), partial(self.teach, course, later[0]))
            farewell = _("Lesson done! Next: {title}.").format(title=_(later[0].title))
            exits = Exits(tick, (onward,), back, farewell)
        elif lesson.is_further:
            exits = Exits(tick, (puzzles,), back, _("Last lesson done! Now try it on my puzzles."))
        else:
            play = Button(_("Let's play"), partial(self.play_gently, course))
            exits = Exits(tick, (play, puzzles), back, _(course.last_offer))
        runner = Runner(lesson, course.subject)
        match = exercise_match(runner.start, runner.task.turn)
        scene = self.show_table(course.game, match, None)
        self._begin(LessonMode(scene.board, runner, exits))

    def _pose_next(self, course: Course, browsing: Browsing) -> None:
        """Set the next puzzle of the set that is open, or of all once that set is finished."""
        results, within = self.card.results(course), browsing.within
        if within and any(map(results.is_new, within.puzzles)):
            self.pose(course, results.next_puzzle(within.puzzles), browsing)
        else:
            self.pose(course, results.next_puzzle(course.puzzles), browsing.outside())

    def pose(
        self,
        course: Course,
        puzzle: Puzzle[Any],
        browsing: Browsing | None = None,
        *,
        is_from_bone: bool = False,
    ) -> None:
        browsing = browsing or Browsing()
        self._place = Place(course, browsing=browsing)
        onward = [Button(_("Next puzzle"), partial(self._pose_next, course, browsing))]
        back = Button(_("All puzzles"), self.open_menu)
        if is_from_bone:
            self._leave_menu = self.go_for_a_walk
            back = Button(_("Back to the walk"), self.go_for_a_walk)
            onward.insert(0, Button(_("Walk on"), back.action))
        tick = partial(self.card.tick, puzzle)
        exits = Exits(tick, tuple(onward), back, _("Solved!"), self._primer(course))
        self.set_puzzle(course, puzzle, exits)

    def _primer(self, course: Course) -> tuple[Button, ...]:
        """Return a way to the lessons, for someone who may not know this game yet."""
        if self.card.knows(course):
            return ()
        offer = _("Teach me {game}").format(game=_(course.game.title))
        return (Button(offer, partial(self._teach_next, course)),)

    def pose_daily(self, course: Course, day: date) -> None:
        """Set a day's puzzle. It was not picked to suit the player, so a miss is not kept."""
        puzzle, self._place = puzzle_of(day, course.puzzles), Place(course)

        def tick() -> None:
            self.card.tick(puzzle)
            self.solved_days.add(course.game, day)
            count = len(self.solved_days.of(course.game))
            text = ngettext(
                "Solved! That makes {count} day.", "Solved! That makes {count} days.", count
            )
            mode.exits = replace(exits, farewell=text.format(count=count))

        calendar = partial(self._show_menu, Place(course, day=day), self._leave_menu)
        back = Button(_("Calendar"), calendar)
        exits = Exits(tick, (back,), back, "", self._primer(course))
        mode = self._puzzle_mode(course, puzzle, HOST, day_name(day), exits, lambda _is_win: None)
        self._begin(mode)

    def set_puzzle(
        self,
        course: Course,
        puzzle: Puzzle[Any],
        exits: Exits,
        host: Character = HOST,
        caption: str = "",
    ) -> None:
        """Show a puzzle at its host's table, and keep the result of the first try.

        With no `caption`, its grade stands beside its title.
        """

        def note(is_win: bool) -> None:
            mode.exits = replace(exits, farewell=self._keep_result(course, puzzle, is_win=is_win))

        caption = caption or course.grade(puzzle.level)
        self._begin(mode := self._puzzle_mode(course, puzzle, host, caption, exits, note))

    def _puzzle_mode(
        self,
        course: Course,
        puzzle: Puzzle[Any],
        host: Character,
        caption: str,
        exits: Exits,
        note: Callable[[bool], None],
    ) -> PuzzleMode[Any]:
        match = exercise_match(puzzle.start, puzzle.start.turn, host)
        jobs = f"{course.package}.judge"
        scene = self.show_table(course.game, match, jobs)
        return PuzzleMode(scene.board, puzzle, caption, jobs, exits, note)

    def _keep_result(self, course: Course, puzzle: Puzzle[Any], *, is_win: bool) -> str:
        """Keep the result of a first try, and return what to say once the puzzle is solved."""
        results = self.card.results(course)
        is_rated = results.is_new(puzzle)
        results.add(puzzle, is_win=is_win)
        if not is_win:
            return _("Solved! This one will come back, for another first try.")
        text = _("Solved! Your puzzle rating is {grade}.") if is_rated else _("Solved!")
        return text.format(grade=course.grade(results.rating.level))

    def _begin(self, exercise: Exercise[Any]) -> None:
        exercise.table.modes.push(exercise)
        exercise.start_over()

    def with_bone(self, count: int) -> Find:
        """Return what is buried with a bone: the player's next puzzle of each game, in turn."""
        course = list(COURSES.values())[(count - 1) % len(COURSES)]
        puzzle = self.card.results(course).next_puzzle(course.puzzles)
        text = _("A bone! And buried with it, a {game} puzzle.").format(game=_(course.game.title))
        return Find(text, partial(self.pose, course, puzzle, is_from_bone=True))
