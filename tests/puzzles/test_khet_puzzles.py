import random
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest

from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.puzzles import judge as jobs
from engine.khet.puzzles.catalogue import problems
from engine.khet.puzzles.proof import fastest_win, winning_moves, wins_within
from engine.khet.state import FIRE, State
from engine.match.levels import STEPS
from engine.match.puzzles import too_late
from tools.puzzles import Unsound, khet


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


def plainly_gains(position, lead):
    """The definition of having won a piece with the last shot, over the table's own rules."""

    def is_ahead(each):
        if each.result:
            return each.result.winner is Color.SILVER
        colors = Counter(piece.color for piece in each.pieces().values())
        return colors[Color.SILVER] - colors[Color.RED] >= lead

    return is_ahead(position) and all(is_ahead(position.after(m)) for m in position.legal_moves)


def of(kind, moves, has_eye=False):
    wanted = kind, moves, has_eye
    return [p for p in problems().values() if (p.kind, p.moves, p.has_eye) == wanted]


def first(moves, kind="win"):
    return of(kind, moves)[0]


def sample():
    """Return one puzzle of each kind and length and three with an Eye, the same on every run."""
    generator = random.Random(1)
    split = [of(kind, 2, has_eye=True)[0] for kind in ("win", "defence", "material")]
    return [generator.choice(of(kind, moves)) for kind, moves in khet.QUOTAS] + split


each_of_a_sample = pytest.mark.parametrize("problem", sample(), ids=lambda p: f"{p.kind}-{p.moves}")


def test_the_quotas_are_full_and_the_easiest_come_first():
    shipped = list(problems().values())
    for has_eye, quotas in (False, khet.QUOTAS), (True, khet.EYE_QUOTAS):
        assert Counter((p.kind, p.moves) for p in shipped if p.has_eye == has_eye) == quotas
    assert {len(problem.answers) for problem in shipped} == {1, 2}
    levels = [problem.puzzle.level for problem in shipped]
    assert levels == sorted(levels)
    assert shipped[0].puzzle.goal == "You are Silver. Hit Red's pharaoh this turn."


@each_of_a_sample
def test_a_sample_is_proved(problem):
    khet.prove(problem)


def test_the_tool_adds_a_graded_puzzle_and_keeps_the_others(monkeypatch):
    monkeypatch.setitem(khet.QUOTAS, ("material", 1), khet.QUOTAS["material", 1] + 1)
    found = khet.generate(seed=2)
    (new,) = [problem for problem in found if problem.puzzle.id not in problems()]
    assert (len(found), new.kind, new.level in STEPS) == (len(problems()) + 1, "material", True)
    khet.prove(new)


@pytest.mark.parametrize("kind", ["win", "defence", "material"])
@pytest.mark.parametrize("fault", [{"moves": 1}, {"moves": 3}, {"answers": ["a1a2"]}])
def test_a_false_claim_is_not_proved(kind, fault):
    with pytest.raises(Unsound):
        khet.prove(replace(first(2, kind), **fault))


def test_the_compiled_proof_agrees_with_the_definition():
    problem = first(2)
    start = problem.puzzle.start.position
    assert not plainly_wins(start, 1)
    tried = [*map(Move.parse, problem.answers), *random.Random(1).sample(start.legal_moves, 8)]
    for move in tried:
        assert plainly_wins(start.after(move), 1) == (str(move) in problem.answers)


@pytest.mark.parametrize("has_eye", [False, True])
def test_the_answers_that_win_a_piece_are_those_of_the_definition(has_eye):
    problem = of("material", 1, has_eye)[0]
    for move in problem.start.legal_moves:
        is_right = plainly_gains(problem.start.after(move), problem.lead)
        assert is_right == (str(move) in problem.answers)


def test_the_answers_that_defend_are_those_of_the_definition():
    problem = first(1, "defence")
    for move in problem.start.legal_moves:
        after = problem.start.after(move)
        is_lost = after.result or any(
            (end := after.after(reply)).result and end.result.winner is Color.RED
            for reply in after.legal_moves
        )
        assert (not is_lost) == (str(move) in problem.answers)


def test_hitting_your_own_pharaoh_is_no_win():
    rows = [". . . . . . . . . ."] * 8
    rows[0], rows[4] = ". . . rK . . . . . .", ". . . . sK . . . sPsw ."
    position = Position.from_rows("basic", rows)
    assert position.after(Move.parse("i4j4")).result.winner is Color.RED
    assert not list(winning_moves(position, 1))


@each_of_a_sample
def test_hints_solve_it_and_red_holds_out_to_the_last_move(problem):
    puzzle_id, actions, outcomes = problem.puzzle.id, [], []
    turns = 1 if problem.kind == "defence" else problem.moves
    for _ in range(turns):
        actions += hint(puzzle_id, actions).actions
        verdict = judge(puzzle_id, actions)
        actions += verdict.actions
        outcomes.append(verdict.outcome)
    assert outcomes == ["on track"] * (turns - 1) + ["solved"]
    assert problem.kind != "win" or reached(problem, actions).winner == Color.SILVER.code


@each_of_a_sample
def test_right_moves_are_accepted_and_wrong_ones_refuted_on_the_board(problem):
    tries = random.Random(1).sample(problem.start.legal_moves, 2)
    for move in [*map(Move.parse, problem.answers), *tries]:
        verdict = judge(problem.puzzle.id, [move, FIRE])
        assert (verdict.outcome != "refuted") == (str(move) in problem.answers)
        assert verdict.sentence.endswith(".")
        if verdict.outcome == "refuted":
            end = reached(problem, [move, FIRE, *verdict.actions])
            assert verdict.actions or end.winner == Color.RED.code
            if problem.kind == "defence":
                assert wins_within(end.position, problem.moves - 1, Color.RED)
            else:
                assert not wins_within(end.position, problem.moves - 1, lead=problem.lead)


def test_a_failed_defence_is_played_out_a_move_at_a_time():
    problem = first(3, "defence")
    start, is_open = problem.start, []
    slowest = (m for m in start.legal_moves if fastest_win(start.after(m), 3, Color.RED) == 3)
    actions = [next(slowest), FIRE]
    while all(is_open):
        verdict = judge(problem.puzzle.id, actions)
        assert (verdict.outcome, len(verdict.actions)) == ("refuted", 2)
        actions += verdict.actions + verdict.best_try
        is_open.append(verdict.is_open)
    assert (is_open, reached(problem, actions).winner) == ([True, True, False], Color.RED.code)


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


@pytest.mark.parametrize("kind", ["win", "defence", "material"])
def test_nothing_is_judged_until_the_shot_but_a_hint_knows(kind):
    problem = first(2, kind)
    puzzle_id, right = problem.puzzle.id, Move.parse(problem.answers[0])
    legal = problem.puzzle.start.position.legal_moves
    wrong = next(move for move in legal if str(move) not in problem.answers)
    verdict = judge(puzzle_id, [wrong])
    assert (verdict.outcome, verdict.actions) == ("on track", ())
    assert hint(puzzle_id, [wrong]) == too_late()
    assert hint(puzzle_id, [right]).actions == (FIRE,)
