import random
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.puzzles import judge as jobs
from engine.khet.puzzles.catalogue import problems
from engine.khet.puzzles.proof import fastest_win, winning_moves
from engine.khet.state import FIRE, State
from engine.match.puzzles import too_late
from tools.puzzles import Unsound, khet
from tools.puzzles.__main__ import main


def judge(puzzle_id, actions):
    return jobs.judge(puzzle_id, actions)


def hint(puzzle_id, actions):
    return jobs.hint(puzzle_id, actions)


def reached(problem, actions):
    return reduce(State.after, actions, problem.puzzle.start)


def plainly_wins(position, moves):
    """The definition of a forced win, over the table's own rules."""
    if position.result or moves == 0:
        return bool(position.result) and position.result.winner is Color.SILVER
    if position.to_move is Color.SILVER:
        return any(plainly_wins(position.after(m), moves - 1) for m in position.legal_moves)
    return all(plainly_wins(position.after(m), moves) for m in position.legal_moves)


def first(moves):
    return next(problem for problem in problems().values() if problem.moves == moves)


def test_there_are_fifteen_of_each_length_with_the_shorter_first():
    lengths = [problem.moves for problem in problems().values()]
    assert lengths == sorted(lengths)
    assert all(Counter(lengths)[moves] >= 15 for moves in (1, 2, 3))
    assert (
        next(iter(problems().values())).puzzle.goal
        == "You are Silver. Hit Red's pharaoh this turn."
    )


def test_every_puzzle_is_proved_and_has_few_answers():
    assert main(["khet", "--check"]) == 0
    assert {len(problem.answers) for problem in problems().values()} <= {1, 2}


def test_the_tool_finds_a_win_of_each_length(monkeypatch):
    monkeypatch.setattr(khet, "EACH", 1)
    found = khet.generate(seed=2)
    assert [problem.moves for problem in found] == [1, 2, 3]
    for problem in found:
        khet.prove(problem)


@pytest.mark.parametrize("fault", [{"moves": 1}, {"moves": 3}, {"answers": ["a1a2"]}])
def test_a_false_claim_is_not_proved(fault):
    with pytest.raises(Unsound):
        khet.prove(replace(first(2), **fault))


def test_the_compiled_proof_agrees_with_the_definition():
    problem = first(2)
    start = problem.puzzle.start.position
    assert not plainly_wins(start, 1)
    tried = [*map(Move.parse, problem.answers), *random.Random(1).sample(start.legal_moves, 8)]
    for move in tried:
        assert plainly_wins(start.after(move), 1) == (str(move) in problem.answers)


def test_hitting_your_own_pharaoh_is_no_win():
    rows = [". . . . . . . . . ."] * 8
    rows[0], rows[4] = ". . . rK . . . . . .", ". . . . sK . . . sPsw ."
    position = Position.from_rows("basic", rows)
    assert position.after(Move.parse("i4j4")).result.winner is Color.RED
    assert not list(winning_moves(position, 1))


def test_hints_solve_every_puzzle_and_red_holds_out_to_the_last_move():
    for puzzle_id, problem in problems().items():
        actions, outcomes = [], []
        for left in range(problem.moves, 0, -1):
            assert fastest_win(reached(problem, actions).position, left) == left
            actions += hint(puzzle_id, actions).actions
            verdict = judge(puzzle_id, actions)
            actions += verdict.actions
            outcomes.append(verdict.outcome)
        assert outcomes == ["on track"] * (problem.moves - 1) + ["solved"]
        assert reached(problem, actions).winner == Color.SILVER.code


def test_right_moves_are_accepted_and_wrong_ones_refuted_on_the_board():
    generator = random.Random(1)
    for puzzle_id, problem in problems().items():
        legal = problem.puzzle.start.position.legal_moves
        for move in [*map(Move.parse, problem.answers), *generator.sample(legal, 2)]:
            verdict = judge(puzzle_id, [move, FIRE])
            assert (verdict.outcome != "refuted") == (str(move) in problem.answers)
            if verdict.outcome == "refuted":
                end = reached(problem, [move, FIRE, *verdict.actions])
                assert verdict.actions or end.winner == Color.RED.code
                assert fastest_win(end.position, problem.moves - 1) is None
                assert verdict.sentence.endswith(".")


def test_a_refutation_can_be_played_against_until_the_shots_run_out():
    problem, actions, is_open = first(3), [], []
    while all(is_open):
        legal = reached(problem, actions).position.legal_moves
        actions += [next(move for move in legal if str(move) not in problem.answers), FIRE]
        verdict = judge(problem.puzzle.id, actions)
        assert verdict.outcome == "refuted"
        actions += verdict.actions
        is_open.append(verdict.is_open)
    assert is_open == [True, True, False]


def test_nothing_is_judged_until_the_shot_but_a_hint_knows():
    problem = first(2)
    puzzle_id, right = problem.puzzle.id, Move.parse(problem.answers[0])
    legal = problem.puzzle.start.position.legal_moves
    wrong = next(move for move in legal if str(move) not in problem.answers)
    verdict = judge(puzzle_id, [wrong])
    assert (verdict.outcome, verdict.actions) == ("on track", ())
    assert hint(puzzle_id, [wrong]) == too_late()
    assert hint(puzzle_id, [right]).actions == (FIRE,)
