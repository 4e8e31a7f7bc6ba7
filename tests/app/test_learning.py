"""Lessons and puzzles as a player meets them, from the title and from the planet."""

from collections import defaultdict
from contextlib import closing
from itertools import cycle

import pygame
import pytest
from support.go import at
from support.sitter import Sitter

from engine.app import puzzle_pages
from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GO, KHET
from engine.app.learn_menu import LearnMenu
from engine.core.settings import PREFERENCES
from engine.khet.pieces import Move, Square
from engine.khet.puzzles.catalogue import problems
from engine.khet.state import FIRE
from engine.table.modes.lesson import LessonMode

ENTER = pygame.K_RETURN


class Pupil(Sitter):
    @property
    def exercise(self):
        return self.mode

    @property
    def labels(self):
        self.loop.step([], 0)
        return [button.label for button, _ in self.loop.interface.buttons()]

    def has_done(self, exercise):
        return self.app.learning.card.has_done(exercise)

    def settle(self):
        self.wait_until(lambda: not self.app.worker.is_busy)
        self.finish_show()
        self.finish_show()

    def place(self, name):
        self.click(self.table.camera.pixels_of(self.board.layout.at(at(name, 9))))
        self.settle()

    def be_shown(self):
        self.keys(pygame.K_i)
        self.settle()
        actions = self.exercise.hint.actions
        self.keys(pygame.K_s)
        self.settle()
        return actions

    def do(self, actions):
        for action in actions:
            self.table.attempt(lambda action=action: action)
        self.settle()


@pytest.fixture
def pupil(app):
    app.show_title()
    return Pupil(app)


@pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])
def test_a_newcomer_is_taken_through_every_lesson_to_a_gentle_game(pupil, tmp_path, game):
    pupil.push(f"Play {game.title}")
    pupil.push("Teach me")
    while isinstance(pupil.exercise, LessonMode):
        pupil.settle()
        pupil.be_shown()
        if pupil.exercise.verdict:
            assert pupil.exercise.verdict.outcome == "solved"
            pupil.keys(ENTER)
    assert all(map(pupil.has_done, COURSES[game].stage(is_further=False)))
    assert (pupil.table.match.record.seats[2].level, pupil.position.is_usual_start) == (1, True)
    assert game is KHET or pupil.position.setup.size == 9
    assert not list(tmp_path.glob("games/*"))
    assert not pupil.app.progress.has_trophy(game.form.name, 1)


def test_further_lessons_have_a_page_of_their_own_and_end_at_the_puzzles(pupil):
    pupil.push("Play Go")
    assert "in 7 lessons" in pupil.loop.front.panel().text
    pupil.app.show_title()
    pupil.push("Learn")
    assert "Ladders" not in pupil.labels
    pupil.push("Further lessons…")
    pupil.push("Cutting and connecting")
    pupil.push("All lessons")
    pupil.keys(ENTER)
    while isinstance(pupil.exercise, LessonMode):
        pupil.settle()
        pupil.be_shown()
        if pupil.exercise.verdict:
            pupil.keys(ENTER)
    assert all(map(pupil.has_done, COURSES[GO].stage(is_further=True)))
    assert pupil.exercise.puzzle is COURSES[GO].puzzles[0]


def test_declining_ends_the_offer_for_good(display, tmp_path):
    for is_offered in (True, False):
        with closing(App(tmp_path, (800, 600), seed=1)) as app:
            app.show_title()
            (pupil := Pupil(app)).push("Play Go")
            assert ("Teach me" in pupil.labels) == is_offered
            if is_offered:
                pupil.push("No thanks")
                pupil.push("Start")
            assert ("Resign" in pupil.labels, pupil.position.setup.size) == (True, 19)


def test_nothing_is_offered_to_someone_who_has_played_or_has_named_the_game(pupil):
    pupil.app.start(GO, {"two_players": True})
    pupil.keys(pygame.K_p)
    assert pupil.position.passes == 1
    pupil.app.show_title()
    pupil.push("Play Go")
    assert pupil.loop.front is None


def test_the_gentle_game_is_gentle_whatever_was_set_before(pupil):
    pupil.app.settings.change(GO.form, {"level": 9, "color": "white", "two_players": True})
    pupil.push("Play Go")
    pupil.push("Gentle game")
    record = pupil.table.match.record
    assert (record.seats[2].level, record.far, pupil.position.setup.size) == (1, 2, 9)
    assert pupil.app.settings[PREFERENCES]["coach"]


def test_leaving_the_lessons_early_leaves_a_gentle_game_waiting(pupil):
    pupil.push("Play Go")
    pupil.push("Teach me")
    pupil.app.show_title()
    pupil.push("Play Go")
    assert (pupil.table.match.record.seats[2].level, pupil.position.setup.size) == (1, 9)


def test_a_wrong_try_is_shown_and_the_next_click_is_a_new_one(pupil):
    pupil.push("Learn")
    pupil.push("Capture")
    pupil.place("A1")
    assert pupil.position.cells[at("E4", 9)] == 2
    assert "off I run" in pupil.prompt()
    pupil.place("E4")
    assert (pupil.exercise.verdict.outcome, pupil.position.cells[at("A1", 9)]) == ("solved", 0)


def test_dragging_onto_a_reserved_square_is_that_step_s_answer(pupil):
    course = COURSES[KHET]
    pupil.app.learning.teach(course, course.lessons[0])
    pupil.be_shown()
    pupil.keys(ENTER)
    table = pupil.table
    start, end = (
        table.camera.pixels_of(pupil.board.layout.at(Square.parse(s))) for s in ("b4", "a4")
    )
    pupil.press(start)
    pupil.hover(end, buttons=(1, 0, 0))
    pupil.release(end)
    pupil.settle()
    assert "Paws off" in pupil.prompt()


ARROWS = (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT)


@pytest.mark.parametrize("game", [GO, KHET], ids=["go", "khet"])
@pytest.mark.parametrize("is_in_set", [False, True])
def test_the_arrows_reach_all_of_the_menu_and_all_of_it_fits(pupil, game, is_in_set):
    pupil.push("Learn")
    pupil.push(game.title)
    if is_in_set:
        pupil.push(COURSES[game].by_kind[0].title)

    def focus():
        pupil.loop.step([], 0)
        return next(tuple(area) for b, area in pupil.loop.interface.buttons() if b.has_focus)

    steps = 5000
    # A walk that always takes the arrow least tried from where it stands.
    reached = defaultdict(lambda: cycle(ARROWS))
    while len(reached) < len(pupil.labels) and (steps := steps - 1):
        pupil.keys(next(reached[focus()]))
    assert len(reached) == len(pupil.labels) > len(COURSES[game].stage(is_further=False))
    assert all(
        pupil.loop.interface.covers(a.bottomright) for _, a in pupil.loop.interface.buttons()
    )


def test_the_menu_opens_on_what_is_next_and_goes_back_where_it_came_from(pupil):
    app, lessons = pupil.app, COURSES[GO].lessons
    app.learning.card.tick(lessons[0])
    app.go_for_a_walk()
    pupil.keys(pygame.K_ESCAPE)
    pupil.push("Learn")
    pupil.keys(ENTER)
    assert pupil.exercise.runner.lesson is lessons[1]
    pupil.push("All lessons")
    assert isinstance(pupil.scene.menu, LearnMenu)
    pupil.keys(pygame.K_ESCAPE)
    assert pupil.loop.scene is app.walk


def test_a_puzzle_is_refuted_retried_shown_and_only_then_earned(pupil, tmp_path):
    course = COURSES[GO]
    puzzle = next(puzzle for puzzle in course.puzzles if puzzle.start.stage == "move")
    pupil.app.learning.pose(course, puzzle)
    assert puzzle.goal in pupil.prompt()
    pupil.keys(pygame.K_p)
    pupil.settle()
    assert pupil.exercise.verdict.outcome == "refuted"
    pupil.keys(ENTER)
    assert pupil.position is puzzle.start
    turns = []
    while not pupil.exercise.verdict:
        turns.append(pupil.be_shown())
    assert (pupil.exercise.verdict.outcome, pupil.has_done(puzzle)) == ("solved", False)
    pupil.keys(ENTER)
    for actions in turns:
        pupil.do(actions)
    assert pupil.has_done(puzzle)
    pupil.keys(ENTER)
    assert pupil.exercise.puzzle is not puzzle
    assert pupil.app.learning.card.results(course).is_missed(puzzle)
    assert not list(tmp_path.glob("games/*"))


def test_only_a_first_try_with_no_hint_raises_the_puzzle_rating(pupil):
    course, card = COURSES[KHET], pupil.app.learning.card
    pupil.app.ratings.claim(KHET, 1.75)
    pupil.push("Learn")
    pupil.push("Khet")
    pupil.push("Next puzzle")
    first = pupil.exercise.puzzle
    assert (first.level, pupil.exercise.heading()[1]) == (1.25, "level 1¼")
    pupil.do([Move.parse(problems()[first.id].answers[0]), FIRE])
    assert (raised := card.results(course).rating.level) > 1.75
    assert "Your puzzle rating is" in pupil.exercise.exits.farewell
    pupil.keys(ENTER)
    assert pupil.exercise.puzzle.kind != first.kind
    pupil.keys(pygame.K_i)
    assert card.results(course).rating.level < raised


def test_every_puzzle_is_on_a_page_of_its_kind_and_of_its_grade(pupil, monkeypatch):
    course, posed = COURSES[KHET], []
    monkeypatch.setattr(pupil.app.learning, "pose", lambda _, puzzle, __: posed.append(puzzle.id))
    monkeypatch.setattr(puzzle_pages, "PER_PAGE", 40)
    pupil.push("Learn")
    pupil.push("Khet")
    for sets, switch in ((course.by_kind, "Browse by grade"), (course.by_grade, "Browse by kind")):
        for each in sets:
            pupil.push(each.title)
            for _ in range(0, len(each.puzzles), 40):
                turn = [label for label in pupil.labels if label.startswith("Page")]
                for button, _ in pupil.loop.interface.buttons():
                    if button.label.isdigit():
                        button.action()
                if turn:
                    pupil.push(*turn)
            pupil.keys(pygame.K_ESCAPE)
        pupil.push(switch)
    assert sorted(posed) == sorted([*problems()] * 2)


def test_next_keeps_to_the_set_that_is_open_and_the_menu_returns_to_it(pupil):
    pupil.push("Learn")
    pupil.push("Khet")
    pupil.push("Defence")
    pupil.push("1")
    first = pupil.exercise.puzzle
    pupil.do([Move.parse(problems()[first.id].answers[0]), FIRE])
    pupil.keys(ENTER)
    assert (pupil.exercise.puzzle.kind, pupil.exercise.puzzle is first) == ("Defence", False)
    pupil.push("All puzzles")
    assert "All kinds" in pupil.labels


def test_a_refutation_waits_for_the_players_next_move(pupil):
    course = COURSES[GO]
    puzzle = next(puzzle for puzzle in course.puzzles if "stones live" in puzzle.goal)
    pupil.app.learning.pose(course, puzzle)
    tree = pupil.table.match.tree
    pupil.keys(pygame.K_p)
    pupil.settle()
    assert (pupil.exercise.verdict.outcome, tree.current.number) == ("refuted", 2)
    pupil.place("E5")
    assert (pupil.exercise.verdict.outcome, tree.current.number) == ("refuted", 4)
    while pupil.exercise.verdict.is_open:
        pupil.keys(pygame.K_s)
        pupil.settle()
    assert "Your stones are captured" in pupil.prompt()
    pupil.keys(ENTER)
    assert (pupil.position is puzzle.start, pupil.has_done(puzzle)) == (True, False)


def test_each_bone_offers_a_puzzle_and_the_walk_goes_on_where_it_stopped(pupil):
    app, offered = pupil.app, []
    app.go_for_a_walk()
    for bone in app.scenery.world.bones[:2]:
        app.walk.walker.place = bone
        pupil.keys(pygame.K_e)
        for _ in range(20):
            app.walk.update(0.1)
        spot = app.walk.walker.place
        pupil.keys(pygame.K_p)
        offered.append(pupil.exercise.puzzle)
        assert any(label.startswith("Teach me") for label in pupil.labels)
        pupil.push("Back to the walk")
        assert (pupil.loop.scene, app.walk.walker.place is spot) == (app.walk, True)
        assert "Try it (P)" not in pupil.labels
    assert offered == [COURSES[GO].puzzles[0], COURSES[KHET].puzzles[0]]


def test_the_welcome_does_not_offer_lessons_to_someone_who_has_begun_them(pupil):
    pupil.app.learning.card.tick(COURSES[GO].lessons[0])
    pupil.push("Play Go")
    assert [button.label for button in pupil.loop.front.buttons] == ["Gentle game", "No thanks"]


@pytest.mark.parametrize("kind", ["lesson", "puzzle"])
def test_a_khet_move_can_be_taken_back_even_under_a_hint(pupil, kind):
    course = COURSES[KHET]
    if kind == "lesson":
        pupil.app.learning.teach(course, course.lessons[0])
    else:
        pupil.app.learning.pose(course, course.puzzles[0])
    start = pupil.position
    pupil.do(start.position.legal_moves[:1])
    pupil.keys(pygame.K_i)
    pupil.settle()
    assert bool(pupil.exercise.hint) == (kind == "puzzle")
    pupil.keys(pygame.K_BACKSPACE)
    assert pupil.position is start
    assert pupil.table.awaits_player


@pytest.mark.parametrize(("level", "is_offered"), [(1.0, True), (6.0, False)])
def test_a_puzzle_offers_the_lessons_to_no_club_player(pupil, level, is_offered):
    pupil.app.ratings.claim(GO, level)
    pupil.app.learning.pose(COURSES[GO], COURSES[GO].puzzles[0])
    pupil.keys(pygame.K_0)
    assert ("Teach me Go" in pupil.labels) == is_offered
