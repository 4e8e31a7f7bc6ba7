import json
import math
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import reduce
from typing import get_args

import numpy as np
import pytest
from support.go import rows

from engine.go.actions import Play
from engine.go.board import BLACK, EMPTY, PASS, SIDES, WHITE, areas, points_of
from engine.go.position import Position
from engine.go.powers import DECLINE
from engine.go.puzzles import judge as jobs
from engine.go.puzzles.area_search import ATTACKER
from engine.go.puzzles.area_solver import Area, AreaSolver, Budget
from engine.go.puzzles.catalogue import POINTS, Kind, Problem, name_of, problems, written
from engine.go.puzzles.referee import nearest_first
from engine.go.puzzles.solver import Solver
from engine.match.errors import IllegalMove
from engine.match.puzzles import too_late
from tools.puzzles import Unsound
from tools.puzzles.__main__ import main
from tools.puzzles.go import choosing, corners, edges
from tools.puzzles.go.proving import prove, referee_of, solved, written_turns
from tools.puzzles.go.shapes import shape_of

KINDS = get_args(Kind)
# `python -m tools.puzzles --check` proves them all.
SAMPLE = [
    problem
    for kind in KINDS
    for problem in random.Random(1).sample([p for p in problems().values() if p.kind == kind], 3)
]


def judge(problem, actions):
    return jobs.judge(problem.id, actions)


def hint(problem, actions):
    return jobs.hint(problem.id, actions)


def reached(problem, actions):
    return reduce(Position.after, actions, problem.start)


def first(kind, moves=None):
    return next(p for p in problems().values() if (p.kind, p.moves) == (kind, moves))


def corner(kind, picture, target, moves=None):
    """The picture is the lower left of the board."""
    lines = [row.ljust(9, ".") for row in rows(picture)]
    return Problem(kind, written(["." * 9] * (9 - len(lines)) + lines), target, moves)


def fight(kind, picture, target=None, **more):
    """The area is the picture's empty points and its stones in lower case."""
    lines = rows(picture)
    area = [
        f"{'ABCDEFGHJ'[column]}{len(lines) - row}"
        for row, line in enumerate(lines)
        for column, mark in enumerate(line)
        if mark in ".xo"
    ]
    return replace(corner(kind, picture.upper(), target), area=" ".join(area), **more)


def verdict_on(problem, *moves):
    return referee_of(problem).verdict(reached(problem, [Play(POINTS[move]) for move in moves]))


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


def test_every_kind_and_band_has_its_share_and_no_two_puzzles_are_alike():
    kinds = Counter(problem.kind for problem in problems().values())
    bands = Counter(map(choosing.band_of, problems().values()))
    assert kinds.total() >= 500
    assert all(kinds[kind] >= 30 for kind in KINDS)
    assert all(bands[band] >= 50 for band in choosing.BANDS)
    drawn = [problem for problem in problems().values() if problem.draw or not problem.area]
    assert len(set(map(shape_of, drawn))) == len(drawn)
    levels = [problem.puzzle.level for problem in problems().values()]
    assert levels == sorted(levels)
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


def test_a_sample_of_each_kind_is_proved_again():
    assert all(map(prove, SAMPLE))


def test_a_sample_has_the_ranks_that_are_stored():
    for problem in (problem for problem in SAMPLE[::3] if problem.draw):
        # Another processor may round the network's sums differently.
        assert abs(choosing.graded(problem).puzzle.level - problem.puzzle.level) <= 0.5


def test_the_tool_adds_the_same_proved_puzzles_whether_or_not_it_is_stopped(monkeypatch, tmp_path):
    def grown(folder, lives):
        monkeypatch.setattr(choosing, "QUOTAS", {("live", choosing.BANDS[0]): lives})
        main(["go", "--seed", "2", "--folder", str(tmp_path / folder)])
        return json.loads((tmp_path / folder / "puzzles_go.json").read_text())

    monkeypatch.setattr(choosing, "SOURCES", [(corners.scenes, {"live"})])
    begun, resumed = grown("a", 1), grown("a", 2)
    assert begun[0] in resumed
    assert resumed == grown("b", 2)
    assert [entry["kind"] for entry in resumed] == ["live", "live"]
    assert all(prove(Problem(**entry)) for entry in resumed)


def test_a_puzzle_with_other_answers_is_not_proved():
    with pytest.raises(Unsound, match="answers"):
        prove(replace(first("capture", 2), answers=["A1"]))


@pytest.mark.parametrize(
    ("picture", "answers"),
    [
        ("XXXXX\nooooX\n...oX", ["B1"]),  # Three in a row die to the middle point.
        ("XXXXXX\noooooX\n....oX", []),  # Four live.
        ("XXXXX\nooooX\n..ooX\n...oX", ["B1"]),  # The bulky five.
        ("XXXXXXX\nooooooX\n.xxx.oX", []),  # A seki.
    ],
)
def test_textbook_shapes_live_and_die(picture, answers):
    assert solved(fight("kill", picture, "D2")).answers == answers


def test_a_kill_that_needs_a_ko_is_no_answer_and_the_verdict_says_so():
    # The rectangular six in the corner, with one outside liberty.
    six = """
        X X X X X X
        o o o o . X
        . . . o X X
        . . . o X X
    """
    problem = fight("kill", six, "D2")
    assert solved(problem).answers == []
    assert any("ko" in verdict_on(problem, move).sentence for move in ("B1", "B2"))


def test_a_race_is_won_from_the_outside():
    race = """
        X X X X O O O O
        X o o o x x x O
        X . o . x x . O
    """
    problem = fight("race", race, "B2", ward="E2")
    assert solved(problem).answers == ["B1"]
    assert verdict_on(problem, "D1").sentence == "White plays G1. Your stones are captured."


def test_stones_that_are_joined_to_the_wall_are_safe():
    gap = """
        O O O O X X
        O x x . X X
        O . . o X X
    """
    assert "D2" in solved(fight("connect", gap, "B2")).answers
    assert verdict_on(fight("connect", gap, "B2"), "D2").outcome == "solved"


HANE = """
    X X X X O O O O
    X X X X O O O O
    X . . . . . . O
"""


def test_a_wrong_endgame_move_is_told_what_it_loses():
    problem = solved(fight("endgame", HANE, score=0))
    referee = referee_of(problem)
    problem = solved(replace(problem, score=referee.best_score(referee.node(problem.start))))
    assert "B1" not in problem.answers
    assert "worse off" in verdict_on(problem, "B1").sentence
    with pytest.raises(Unsound):
        prove(solved(replace(problem, score=problem.score - 1)))


def test_a_move_outside_the_area_counts_as_a_pass():
    problem = fight("kill", "XXXXX\nooooX\n...oX", "D2")
    assert verdict_on(problem, "E5").sentence.startswith("That is outside the dotted area. White")


def test_an_area_with_a_gap_in_its_wall_is_not_proved():
    problem = fight("kill", "XXXXX\nooooX\n...oX", "D2", answers=["B1"])
    with pytest.raises(Unsound, match="enclosed"):
        prove(
            replace(
                problem, rows=[*problem.rows[:6], ". " + problem.rows[6][2:], *problem.rows[7:]]
            )
        )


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
    if position.cells[problem.marked[0]] == EMPTY or moves == 0 or not position.is_playing:
        return position.cells[problem.marked[0]] == EMPTY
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
            points = [*region, PASS] if position.cells[prey] else []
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


def test_both_readers_agree_with_the_definition_even_around_cycles():
    problem = fight("kill", "XXXXX\noooXX\n..ooX\n...oX", "D2")
    prey, area = problem.marked[0], Area(problem.points)
    region = [POINTS[name] for name in ("A1", "B1", "C1", "A2", "B2")]
    solver = Solver(prey, BLACK, np.array(region))
    area_solver = AreaSolver(area.goal(problem.start.cells, BLACK, prey), Budget())
    truths = caught_by_definition(problem.start, prey, BLACK, region)
    assert any(position.ko for position, _ in truths)
    assert {is_caught for _, is_caught in truths} == {False, True}
    for position, is_caught in truths:
        assert solver.is_caught(solver.node(position, math.inf)) == is_caught
        node = area.node(position.cells, BLACK, position.turn, position.ko)
        assert (area_solver.winner(node) == ATTACKER) == is_caught


def test_moves_in_an_area_follow_the_rules_of_the_table():
    generator = random.Random(1)
    for problem in (problem for problem in SAMPLE if problem.area):
        referee, position = referee_of(problem), problem.start
        for _ in range(12):
            afters = dict(legal(position, problem.points))
            moves = referee.solver.moves(referee.node(position))
            assert {referee.play(move).point: move[:4] for move in moves} == {
                point: referee.node(after)[:4] for point, after in afters.items()
            }
            position = generator.choice([*afters.values()] or [position])


def scores_by_definition(start, points):
    """Spread Black's final leads back through the whole graph. An endless game is worth nothing."""
    graph, waiting = {}, [start]

    def key(position):
        return position.cells.tobytes(), position.turn, position.ko, position.passes

    while waiting:
        if key(position := waiting.pop()) not in graph:
            afters = [after for _, after in legal(position, [*points, PASS])]
            graph[key(position)] = position, [key(after) for after in afters]
            waiting += afters
    scores, before = dict.fromkeys(graph, -99), None
    for name, (position, _) in graph.items():
        if not position.is_playing:
            owners = areas(position.cells)[points]
            scores[name] = int((owners == BLACK).sum() - (owners == WHITE).sum())
    while scores != before:
        before = dict(scores)
        for name, (position, afters) in graph.items():
            best = max if position.turn == BLACK else min
            scores[name] = best((scores[after] for after in afters), default=scores[name])
    return [(p, scores[name]) for name, (p, _) in graph.items() if p.is_playing and not p.passes]


def test_the_best_score_agrees_with_the_definition():
    problem = fight("endgame", "XXXXOO\nX....O")
    area, cells = Area(problem.points), problem.start.cells
    solvers = {
        lead: AreaSolver(area.goal(cells, BLACK, score=lead), Budget()) for lead in range(-4, 5)
    }
    for position, score in scores_by_definition(problem.start, problem.points):
        node = area.node(position.cells, BLACK, position.turn, position.ko)
        assert all(
            (solver.winner(node) == ATTACKER) == (lead <= score) for lead, solver in solvers.items()
        )


@pytest.mark.parametrize("source", [corners.scenes, edges.scenes])
def test_no_shape_is_built_with_a_gap_in_its_wall(source):
    generator = np.random.default_rng(1)
    for scene in (scene for _ in range(5) for scene in source(generator)):
        rim = {point + side for point in scene.points for side in SIDES} - set(scene.points)
        assert all(scene.cells[point] != EMPTY for point in rim)


def test_hints_solve_each_kind():
    for problem in SAMPLE:
        actions, verdict = [], None
        while verdict is None or verdict.outcome == "on track":
            advice = hint(problem, actions)
            assert advice.actions
            actions += advice.actions
            verdict = judge(problem, actions)
            actions += verdict.actions
        assert verdict.outcome == "solved"
        if problem.kind in ("capture", "ladder", "net", "live", "connect"):
            has_survived = reached(problem, actions).cells[problem.marked[0]] != EMPTY
            assert has_survived == bool(problem.area)


def test_any_turn_is_accepted_if_it_is_an_answer_and_else_refuted_on_the_board():
    generator = random.Random(1)
    for problem in SAMPLE:
        for _ in range(3):
            turn = random_turn(problem.start, generator)
            verdict = judge(problem, turn)
            assert (verdict.outcome != "refuted") == (written_turns([turn])[0] in problem.answers)
            end = reached(problem, [*turn, *verdict.actions])
            if verdict.outcome == "refuted":
                assert len(verdict.actions) == 1 or problem.area
                assert verdict.sentence.endswith(".")
                assert verdict.markup
                assert end.is_playing


@pytest.mark.parametrize("is_trying", [True, False], ids=["best tries", "any moves"])
def test_playing_on_against_a_refutation_never_succeeds(is_trying):
    generator, played_on = random.Random(2), Counter()
    for problem in SAMPLE:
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
    assert played_on.keys() >= {"capture", "net", "kill", "live", "race", "cut", "connect"}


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


@pytest.mark.parametrize("kind", ["ladder", "kill", "live", "race", "endgame"])
def test_a_pass_is_refuted(kind):
    problem = first(kind)
    verdict = judge(problem, [Play(PASS)])
    assert verdict.outcome == "refuted"
    assert reached(problem, [Play(PASS), *verdict.actions]).is_playing
