"""Where a net works on so small a board a ladder mostly does too, so ladder breakers are added."""

from collections.abc import Iterator
from dataclasses import replace

from engine.go import board
from engine.go.board import CORNERS, EDGE, EMPTY, SIDES, WHITE, chain_at
from engine.go.puzzles.catalogue import POINTS, SIZE, Problem, written
from engine.go.puzzles.chases import ChaseReferee
from engine.go.puzzles.referee import nearest_first
from tools.puzzles.go.proving import BUDGET, solved


def is_in_the_open(problem: Problem) -> bool:
    cells = problem.start.cells
    return all(cells[stone + side] != EDGE for stone in problem.marked for side in SIDES)


def netting_points(problem: Problem) -> set[int]:
    """Return the points that stand diagonally off the chain and take none of its liberties."""
    liberties = chain_at(problem.start.cells, problem.marked[0])[1].tolist()
    return {stone + corner for stone in problem.marked for corner in CORNERS} - {*liberties}


def has_net(problem: Problem) -> bool:
    chase, points = ChaseReferee(problem, budget=BUDGET), netting_points(problem)
    tries = chase.solver.children(chase.node(problem.start))
    return any(chase.solver.is_caught(child) for child in tries if child.move in points)


def _ladders(problem: Problem) -> int:
    return len(solved(replace(problem, kind="ladder", moves=None)).answers)


def _with_one_more_stone(problem: Problem) -> Iterator[Problem]:
    """Yield the problem with each added White stone that touches nothing, farthest first."""
    for point in reversed(nearest_first(POINTS.values(), problem.marked)):
        cells = problem.start.cells.copy()
        if all(cells[point + step] == EMPTY for step in (0, *SIDES)):
            cells[point] = WHITE
            yield replace(problem, rows=written(board.diagram(cells, SIZE)))


def without_ladders(problem: Problem) -> Problem | None:
    while ladders := _ladders(problem):
        broken = (p for p in _with_one_more_stone(problem) if _ladders(p) < ladders and has_net(p))
        if (mended := next(broken, None)) is None:
            return None
        problem = mended
    return problem
