import json
import math
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from support.go import rows

from engine.go.actions import Play
from engine.go.board import EMPTY, PASS, points_of
from engine.go.position import Position
from engine.go.powers import DECLINE
from engine.go.puzzles import judge as jobs
from engine.go.puzzles.catalogue import POINTS, Problem, name_of, problems, written
from engine.go.puzzles.referee import nearest_first
from engine.go.puzzles.solver import Solver
from engine.match.errors import IllegalMove
from engine.match.puzzles import too_late
from tools.puzzles import Unsound
from tools.puzzles.__main__ import main
from tools.puzzles.go import choosing, corners
from tools.puzzles.go.choosing import shape_of
from tools.puzzles.go.proving import prove, referee_of, solved, written_turns


def judge(problem, actions):
    return jobs.judge(problem.puzzle.id, actions)


def hint(problem, actions):
    return jobs.hint(problem.puzzle.id, actions)


def reached(problem, actions):
    return reduce(Position.after, actions, problem.start)


def first(kind, moves=None):
    return next(p for p in problems().values() if (p.kind, p.moves) == (kind, moves))


def corner(kind, picture, target, moves=None):
    """The picture is the lower left of the board."""
    lines = [row.ljust(9, ".") for row in rows(picture)]
    return Problem(kind, written(["." * 9] * (9 - len(lines)) + lines), target, moves)


def legal(position, points):
    for point in points:
        try:
            yield point, position.play(point)
        except IllegalMove:
            continue


def random_turn(position, generator):
    turn = []
    if not position.is_mid_turn:
        points = [PASS, *points_of(position.cells, EMPTY)]
        point, position = next(legal(position, generator.sample(points, len(points))))
        turn.append(Play(point))
    if position.is_mid_turn:
        turn.append(generator.choice([DECLINE, *position.blasts]))
    return tuple(turn)


def test_there_are_ten_of_each_kind_and_no_two_alike():
    kinds = Counter(problem.kind for problem in problems().values())
    groups = [("capture",), ("ladder",), ("net",), ("kill", "live"), ("laser", "pop")]
    assert all(sum(kinds[kind] for kind in group) >= 10 for group in groups)
    assert len({shape_of(problem) for problem in problems().values()}) == len(problems())
    assert (
        next(iter(problems().values())).puzzle.goal
        == "You are Black. Capture the marked stone with one move."
    )


def test_a_turned_and_reflected_puzzle_is_alike():
    problem = first("capture", 2)
    mirrored = replace(problem, rows=problem.rows[::-1])
    mirrored = replace(mirrored, target=f"{problem.target[0]}{10 - int(problem.target[1])}")
    assert shape_of(mirrored) == shape_of(problem)


def test_listing_puzzles_loads_no_compiler():
    script = (
        "import sys, engine.go.puzzles.catalogue as g, engine.khet.puzzles.catalogue as k;"
        "assert g.problems() and k.problems() and 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_puzzle_is_proved_again(capsys):
    assert main(["go", "--check"]) == 0
    assert capsys.readouterr().out == f"go: {len(problems())} of {len(problems())} proved\n"


def test_the_tool_makes_the_same_proved_puzzles_from_the_same_seed(monkeypatch, tmp_path):
    monkeypatch.setattr(choosing, "QUOTAS", {("capture", 2): (2, 0), ("live", None): (1, 5)})
    for folder in "ab":
        main(["go", "--seed", "2", "--folder", str(tmp_path / folder)])
    one, other = (json.loads((tmp_path / f / "puzzles_go.json").read_text()) for f in "ab")
    assert one == other
    assert [entry["kind"] for entry in one] == ["capture", "capture", "live"]
    assert all(prove(Problem(**entry)) for entry in one)


def test_a_puzzle_with_other_answers_is_not_proved():
    with pytest.raises(Unsound, match="answers"):
        prove(replace(first("capture", 2), answers=["A1"]))


@pytest.mark.parametrize(
    ("picture", "answers"),
    [
        ("XXXXX\nOOOOX\n...OX", ["B1"]),  # Three in a row die to the middle point.
        ("XXXXXX\nOOOOOX\n....OX", []),  # Four live.
        ("XXXXX\nOOOOX\n..OOX\n...OX", ["B1"]),  # The bulky five.
        ("XXXXXXX\nOOOOOOX\n.XXX.OX", []),  # A seki.
    ],
)
def test_textbook_shapes_live_and_die(picture, answers):
    problem = corner("kill", picture, "D2")
    assert solved(problem).answers == answers


def test_a_kill_that_needs_a_ko_is_not_proved():
    # The rectangular six in the corner, with one outside liberty.
    six = """
        X X X X X X
        O O O O . X
        . . . O X X
        . . . O X .
    """
    problem = corner("kill", six, "D2")
    masters = [written_turns(referee_of(problem, c).answers(problem.start)) for c in (1, 2)]
    assert masters[0] != masters[1]
    with pytest.raises(Unsound):
        prove(solved(problem))


def test_a_snapback_takes_two_moves():
    snapback = """
        X X X X .
        X O O X O
        X . . O O
    """
    assert solved(corner("capture", snapback, "B2", 1)).answers == []
    assert solved(corner("capture", snapback, "B2", 2)).answers == ["C1"]


def plainly_caught(position, problem, moves):
    """The definition of a capture within `moves`, with every move and pass of both sides."""
    if position.cells[POINTS[problem.target]] == EMPTY or moves == 0 or not position.is_playing:
        return position.cells[POINTS[problem.target]] == EMPTY
    is_attacker = position.turn == problem.start.turn
    afters = legal(position, [*nearest_first(POINTS.values(), problem.marked), PASS])
    results = (plainly_caught(after, problem, moves - is_attacker) for _, after in afters)
    return any(results) if is_attacker else all(results)


def test_the_lines_that_the_reader_leaves_out_change_nothing():
    problem = first("capture", 2)
    afters = legal(problem.start, POINTS.values())
    assert [
        name_of(p) for p, after in afters if plainly_caught(after, problem, 1)
    ] == problem.answers


def caught_by_definition(start, prey, attacker, region):
    """Spread captures back through the whole graph of positions, played by the table's rules."""
    graph, waiting = {}, [start]

    def key(position):
        return position.cells.tobytes(), position.turn, position.ko

    while waiting:
        position = waiting.pop()
        if key(position) not in graph:
            points = [*region, *[PASS] * (position.turn != attacker)] * bool(position.cells[prey])
            afters = [replace(after, passes=0) for _, after in legal(position, points)]
            graph[key(position)] = position, [key(after) for after in afters]
            waiting += afters
    caught, before = set(), None
    while before != len(caught):
        before = len(caught)
        for name, (position, afters) in graph.items():
            forces = any if position.turn == attacker else all
            if not position.cells[prey] or forces(after in caught for after in afters):
                caught.add(name)
    return [(position, name in caught) for name, (position, _) in graph.items()]


def test_the_reader_agrees_with_the_definition_even_around_cycles():
    problem = corner("kill", "XXXXX\nOOOXX\n..OOX\n...OX", "D2")
    referee = referee_of(problem)
    goal = referee.solver
    region = [POINTS[name] for name in ("A1", "B1", "C1", "A2", "B2")]
    solver = Solver(goal.prey, goal.attacker, np.array(region))
    truths = caught_by_definition(problem.start, goal.prey, goal.attacker, region)
    assert any(position.ko for position, _ in truths)
    assert {is_caught for _, is_caught in truths} == {False, True}
    for position, is_caught in truths:
        assert solver.is_caught(solver.node(position, math.inf)) == is_caught


def test_no_shape_is_built_with_a_gap_in_its_wall():
    generator = np.random.default_rng(1)
    for problem in (p for _ in range(20) for p in corners.candidates(generator)):
        assert len(referee_of(problem).solver.region) < 30


def test_hints_solve_every_puzzle():
    for problem in problems().values():
        actions, verdict = [], None
        while verdict is None or verdict.outcome == "on track":
            advice = hint(problem, actions)
            assert advice.actions
            actions += advice.actions
            verdict = judge(problem, actions)
            actions += verdict.actions
        assert verdict.outcome == "solved"
        if not problem.is_blast:
            has_survived = reached(problem, actions).cells[POINTS[problem.target]] != EMPTY
            assert has_survived == (problem.kind == "live")


def test_any_turn_is_accepted_if_it_is_an_answer_and_else_refuted_on_the_board():
    generator = random.Random(1)
    for problem in problems().values():
        for _ in range(3):
            turn = random_turn(problem.start, generator)
            verdict = judge(problem, turn)
            assert (verdict.outcome != "refuted") == (written_turns([turn])[0] in problem.answers)
            end = reached(problem, [*turn, *verdict.actions])
            if verdict.outcome == "refuted":
                assert len(verdict.actions) == 1
                assert verdict.sentence.endswith(".")
                assert verdict.markup or problem.kind == "live"
                assert end.is_playing


@pytest.mark.parametrize("is_trying", [True, False], ids=["best tries", "any moves"])
def test_playing_on_against_a_refutation_never_succeeds(is_trying):
    generator, played_on = random.Random(2), Counter()
    for problem in problems().values():
        actions = [Play(PASS)] if not problem.is_blast else []
        while actions and len(actions) < 16:
            verdict = judge(problem, actions)
            assert verdict.outcome == "refuted"
            assert len(verdict.actions) <= 1
            actions += verdict.actions
            if not verdict.is_open:
                break
            played_on[problem.kind] += 1
            best_try = verdict.best_try if is_trying else ()
            actions += best_try or random_turn(reached(problem, actions), generator)
    assert played_on.keys() >= {"capture", "net", "kill", "live"}


@pytest.mark.parametrize("kind", ["laser", "pop"])
def test_the_listed_blasts_are_just_those_that_the_rules_bear_out(kind):
    problem = first(kind, 0)
    right = [(b,) for b in problem.start.blasts if judge(problem, [b]).outcome == "solved"]
    assert written_turns(right) == problem.answers
    assert judge(problem, [DECLINE]).outcome == "refuted"


def test_a_move_is_not_judged_until_its_blast_but_a_hint_knows():
    problem = first("pop", 1)
    right = Play(POINTS[problem.answers[0].split()[0]])
    wrong = Play(next(p for p in points_of(problem.start.cells, EMPTY) if p != right.point))
    assert (judge(problem, [wrong]).outcome, judge(problem, [wrong]).actions) == ("on track", ())
    assert hint(problem, [wrong]) == too_late()
    assert judge(problem, [right, *hint(problem, [right]).actions]).outcome == "solved"


@pytest.mark.parametrize("kind", ["ladder", "kill", "live"])
def test_a_pass_is_refuted(kind):
    problem = first(kind)
    verdict = judge(problem, [Play(PASS)])
    assert verdict.outcome == "refuted"
    assert reached(problem, [Play(PASS), *verdict.actions]).is_playing
