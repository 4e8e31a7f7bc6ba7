"""Every lesson, against every try that a player could make."""

import math
from contextlib import suppress
from copy import copy

import numpy as np
import pytest

from engine.go import board
from engine.go.actions import Count, Mark, Play, Resume
from engine.go.lessons import GoSubject
from engine.go.powers import DECLINE
from engine.go.puzzles.catalogue import POINTS
from engine.go.puzzles.solver import Solver
from engine.khet.lessons import KhetSubject
from engine.khet.pieces import Move
from engine.khet.state import FIRE, State
from engine.match import lessons
from engine.match.errors import IllegalMove
from engine.match.lessons import Runner

SUBJECTS = {"go": GoSubject(), "khet": KhetSubject()}
LESSONS = {lesson.id: lesson for game in SUBJECTS for lesson in lessons.load(game)}
WORDS_A_MINUTE = 200
PLAYER = board.BLACK  # And Silver.


def runner_of(name, step=0):
    runner = Runner(LESSONS[name], SUBJECTS[name.split("/")[0]])
    for _ in range(step):
        runner.advance(attempt(runner, runner.solution)[1])
    return runner


def attempt(runner, actions):
    """The first verdict on these actions, and the position after the cat's reply."""
    position = runner.task
    for action in actions:
        verdict = runner.judge(position, action)
        with suppress(IllegalMove):
            position = position.after(action)
        if verdict:
            break
    for action in verdict.actions if verdict else ():
        position = position.after(action)
    return verdict, position


def legal_tries(position):
    if isinstance(position, State):
        return [(move, FIRE) for move in position.position.legal_moves]
    if position.stage == "blast":
        return [(blast,) for blast in (DECLINE, *position.blasts)]
    if position.stage == "count":
        stones = [p for color in (1, 2) for p in board.points_of(position.cells, color)]
        chains = {frozenset(board.flood(position.cells, stone)[0].tolist()) for stone in stones}
        marks = [(Mark(position.marked ^ chain),) for chain in chains]
        return [(Resume(),), (Count(position.marked),), *marks]
    tries = []
    for point in (board.PASS, *board.points_of(position.cells, board.EMPTY)):
        with suppress(IllegalMove):
            position.play(point)
            tries.append((Play(point),))
    return tries


def play_through(runner):
    """Each right answer must leave the next step possible, and each wrong one get a reply."""
    verdict, end = attempt(runner, runner.solution)
    assert verdict.outcome == "solved"
    ends = [end]
    for actions in legal_tries(runner.task):
        verdict, end = attempt(runner, actions)
        if verdict.outcome == "solved":
            ends.append(end)
        else:
            assert verdict.sentence
            assert end.winner != PLAYER
    if runner.is_on_last_step:
        assert runner.step.right.say
        return
    for end in ends[:1] if runner.lesson.steps[runner.index + 1].board else ends[1:] or ends:
        following = copy(runner)
        following.advance(end)
        play_through(following)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_can_be_finished_and_answers_every_try(name):
    play_through(runner_of(name))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_can_be_read_in_a_minute(name):
    words = " ".join(f"{step.say} {step.right.say}" for step in LESSONS[name].steps)
    assert len(words.split()) <= WORDS_A_MINUTE


def test_a_wrong_try_is_answered_on_the_board():
    runner = runner_of("go/liberties", step=2)
    verdict, end = attempt(runner, SUBJECTS["go"].actions("A1", runner.task))
    assert (verdict.outcome, end.prisoners[board.WHITE]) == ("refuted", 1)


def test_running_into_a_new_line_of_fire_is_punished():
    verdict, end = attempt(runner_of("khet/defending"), (Move.parse("e2e3"), FIRE))
    assert "followed" in verdict.sentence
    assert end.winner == end.position.to_move.opponent.code


def test_a_forbidden_move_is_judged_only_where_the_lesson_is_about_it():
    runner, go = runner_of("go/ko"), SUBJECTS["go"]
    assert attempt(runner, go.actions("E6", runner.task))[0].outcome == "solved"
    assert attempt(runner, go.actions("D5", runner.task))[0] is None


def test_liberties_are_numbered_wherever_the_stone_went():
    runner = runner_of("go/liberties", step=3)
    verdict, _ = attempt(runner, SUBJECTS["go"].actions("J9", runner.task))
    assert [(marker.place, marker.text) for marker in verdict.markup] == [("H9", "1"), ("J8", "2")]


def accepted(runner):
    tries = legal_tries(runner.task)
    return {play.point for (play,) in tries if attempt(runner, [play])[0].outcome == "solved"}


EDGE = "A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2"
# The lesson and its step, a stone of the hunted chain, where play is, and the hunter's moves.
READ_OUT = [
    *(("ladders", step, "D4", "", math.inf) for step in range(4)),
    ("ladders", 4, "E5", "", math.inf),
    *(("nets", step, "E5", "", 3 - step) for step in range(3)),
    ("nets", 3, "E4", "", 3),
    ("false-eyes", 1, "A2", EDGE, math.inf),
    ("false-eyes", 2, "C9", "D9 F9 G9 H9 G8", math.inf),
    ("false-eyes", 3, "A2", EDGE, math.inf),
    ("seki", 1, "C2", EDGE, math.inf),
]


@pytest.mark.parametrize(("name", "step", "stone", "region", "moves"), READ_OUT)
def test_a_fight_accepts_just_the_moves_that_the_search_proves(name, step, stone, region, moves):
    runner, prey = runner_of(f"go/{name}", step), POINTS[stone]
    hunter = board.opponent(int(runner.task.cells[prey]))
    points = np.array([POINTS[point] for point in region.split() or POINTS])
    solver = Solver(prey, hunter, points, ataris_only=name == "ladders")
    ataris = range(2 if name == "ladders" else board.AREA)
    tries = solver.children(solver.node(runner.task, moves), ataris)
    working = {each.move for each in tries if solver.is_caught(each) == (hunter == PLAYER)}
    assert accepted(runner) == working


def test_the_count_is_what_the_cat_says_it_is():
    runner = runner_of("go/counting", step=3)
    verdict, end = attempt(runner, runner.solution)
    score = end.score(end.ending.dead)
    black, white = score.total(board.BLACK), score.total(board.WHITE) - end.setup.komi
    assert f"{black:g} points, and I have {white:g}" in verdict.sentence
    assert f"win by {score.black_lead:g}" in verdict.sentence
