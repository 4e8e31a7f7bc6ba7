from dataclasses import replace
from random import Random

from support.go import at, diagram

from engine.app.games import GO
from engine.go.actions import Play
from engine.go.ai.capture import assess, choose_move
from engine.go.board import BLACK, WHITE
from engine.go.set_up_kit import GoKit
from engine.go.table import captions
from engine.go.table.capture_commentary import commentary_on
from engine.match import analysis_plan
from engine.match.match import Match
from engine.match.rewards import is_challenge
from engine.table.analysis_jobs import job_for, store_answer

ATARI = """
    O X . . .
    . . . . .
    . . . X .
    . . X O X
    . . . . .
"""


def with_goal(goal, turn=BLACK):
    start = diagram(ATARI)
    return replace(start, setup=replace(start.setup, capture_goal=goal), turn=turn)


def test_the_first_side_to_reach_the_goal_wins():
    first = with_goal(2).after(Play(at("A4", 5)))
    second = first.after(Play(at("C3", 5))).after(Play(at("D1", 5)))
    assert (first.is_playing, second.is_over, second.winner) == (True, True, BLACK)


def test_the_prisoners_count_up_to_the_goal_and_then_stand_alone():
    held = (replace(with_goal(2), prisoners={BLACK: n, WHITE: 0}) for n in (2, 3))
    assert [captions._facts(each, BLACK, None)[0].value for each in held] == ["2 of 2", "3"]


def test_a_hint_takes_a_stone_and_a_beginner_often_misses_one():
    captures = {at("A4", 5), at("D1", 5)}
    assert assess(with_goal(1), [], [0], 1)[0].line[0].point in captures
    seen = sum(choose_move(with_goal(1), 1, Random(seed)) in captures for seed in range(30))
    assert 5 < seen < 20
    assert choose_move(with_goal(1, WHITE), 10, Random(0)) in captures  # It runs.


def new_record():
    return GO.new_record(GO.form.defaults() | {"size": 7, "capture_goal": 1, "powers": "none"})


def test_a_review_comes_to_an_end_and_finds_the_missed_capture():
    match = Match(new_record())
    for name in ("A2", "B2", "G7", "A3", "G1", "D4", "F4", "A1"):
        match.play(Play(at(name, 7)))
    commentary = commentary_on(match.record)
    analysis = commentary.analysis()
    for _job in range(20):
        if task := next(analysis_plan.tasks(analysis, (), (), has_ranks=False), None):
            store_answer(analysis, task, assess(*job_for(commentary, task).arguments))
    assert task is None
    assert "D4" in [commentary.name(t.start.position, t.move.action) for t in analysis.mistakes()]


def test_advice_speaks_of_breath_and_gives_no_rank():
    record = new_record()
    commentary, start = commentary_on(record), record.tree.root.position
    found = assess(start, [], [0], 1)[0]
    assert "room to breathe" in commentary.reason(start, found).text
    assert ("Only captures" in commentary.standing(found), commentary.has_ranks) == (True, False)


def test_a_position_set_up_from_it_is_ordinary_go():
    assert not GoKit().as_start(with_goal(1), BLACK).setup.capture_goal


def test_a_saved_game_keeps_its_goal_and_its_result_and_is_never_rated():
    record = GO.new_record(GO.form.defaults() | {"size": 9, "capture_goal": 1, "powers": "none"})
    for name in ("A2", "A1", "B1"):
        record.tree.play(Play(at(name, 9)))
    again = GO.read(GO.write(record))
    assert (again.tree.current.position.winner, is_challenge(again)) == (BLACK, False)
