"""Weeding candidates down to those worth setting."""

from dataclasses import replace

from engine.go import board
from engine.go.board import BLACK, CORNERS, SIDES, STRIDE, WHITE, chain_at
from engine.go.position import Position
from engine.go.puzzles.catalogue import POINTS, SIZE, Problem
from engine.go.puzzles.solver import Solver, TooHard
from tools.puzzles.go import nets
from tools.puzzles.go.proving import referee_of, solved
from tools.puzzles.go.scenes import black_ownership

MOST_CLUMPS = 1
LIKELY = 0.3  # The ownership of a stone that is expected to live.
GENEROUS_MOVES = 4  # A wrong first move fails even with so many, or one over the limit.


def worth_setting(candidate: Problem) -> Problem | None:
    """Return the chase or blast with its answers, unless it is a poor puzzle."""
    try:
        problem = _prepared(candidate)
        return problem if problem and _is_worthy(problem) else None
    except TooHard:
        return None


def is_clumsy(problem: Problem) -> bool:
    """Return whether the area has more square clumps of four stones than sensible play leaves."""
    cells, square = problem.start.cells, (0, 1, STRIDE, STRIDE + 1)
    tops = {point - step for point in problem.points for step in square}
    colors = ({int(cells[top + step]) for step in square} for top in tops)
    return sum(each in ({BLACK}, {WHITE}) for each in colors) > MOST_CLUMPS


def is_good_fight(problem: Problem, line: list[Position]) -> bool:
    """Return whether a fight takes some moves, earns its name, and holds on the whole board.

    `line` has the position after each of the player's moves, and the last of the solution.
    """
    moves = line[:-1]
    if len(moves) < 2 or (problem.kind == "tesuji" and not any(map(_is_sacrifice, moves[:3]))):
        return False
    # The proof takes the stones around the area to be safe, and the network has to agree.
    cells, ownership = problem.start.cells, black_ownership(moves[-1])
    rim = {point + side for point in problem.points for side in SIDES} - set(problem.points)
    signs = {BLACK: 1, WHITE: -1}
    if any(ownership[p] * signs[cells[p]] < LIKELY for p in rim if cells[p] in signs):
        return False
    return all(ownership[stone] > 0 for stone in problem.marked)


def _is_sacrifice(after: Position) -> bool:
    """Return whether the stone just played is left in atari, having captured nothing."""
    assert after.last_move
    return not after.change.captured and len(chain_at(after.cells, after.last_move)[1]) == 1


def _prepared(problem: Problem) -> Problem | None:
    """Return the problem with its answers, or None if a cheap test rules it out."""
    if problem.kind in ("ladder", "net") and not nets.is_in_the_open(problem):
        return None
    if problem.kind != "net":
        return solved(problem)
    net = nets.without_ladders(problem) if nets.has_net(problem) else None
    return net and solved(net)


def _is_worthy(problem: Problem) -> bool:
    if problem.is_blast:
        # Pops that differ only in the stone that leaps are one idea.
        ideas = {(turn.split()[:-1] or [""])[0] + turn.split("x")[1] for turn in problem.answers}
        return len(ideas) == 1 and not _is_doomed(problem)
    if not 0 < len(problem.answers) <= 1 + (problem.kind == "net"):
        return False
    if problem.kind == "ladder":
        return _zigzags(problem) and _only_answers(problem, 4)
    assert problem.moves
    if problem.moves > 1 and solved(replace(problem, moves=problem.moves - 1)).answers:
        return False
    answers = {POINTS[answer] for answer in problem.answers}
    if problem.kind == "net" and not answers <= nets.netting_points(problem):
        return False
    generous = max(problem.moves + 1, GENEROUS_MOVES)
    return _only_answers(problem, None) and _only_answers(problem, generous)


def _only_answers(problem: Problem, moves: int | None) -> bool:
    """Return whether no other first move captures within `moves`, or with None by a ladder."""
    looser = replace(problem, kind="capture" if moves else "ladder", moves=moves)
    return set(solved(looser).answers) <= set(problem.answers)


def _is_doomed(problem: Problem) -> bool:
    """Return whether three plain moves would catch the chain, even if its owner played first."""
    start = problem.start
    solver = Solver(problem.marked[0], start.turn, board.all_points(SIZE))
    return solver.is_caught(solver.passed(solver.node(start, 4)))


def _zigzags(problem: Problem) -> bool:
    """Return whether White's first three runs make a staircase, unlike a crawl along the edge."""
    referee = referee_of(problem)
    position = problem.start
    runs = []
    for _ in range(3):
        position = position.after(next(referee.answers(position))[0])
        verdict = referee.verdict(position)
        if verdict.outcome != "on track":
            return False
        position = position.after(verdict.actions[0])
        runs.append(verdict.actions[0].point)
    return runs[2] - runs[0] in CORNERS and runs[1] - runs[0] in SIDES
