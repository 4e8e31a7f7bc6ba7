"""Keys that are equal for puzzles that are alike, whatever their turn, reflection or colour."""

from collections.abc import Mapping

import numpy as np

from engine.go import board
from engine.go.board import AROUND, EDGE, EMPTY, PASS, SIDES
from engine.go.puzzles.catalogue import POINTS, Problem
from tools.puzzles.go.proving import referee_of


def shape_of(problem: Problem) -> str:
    return _key(_space(problem) if problem.area else _surroundings(problem))


def opening_of(problem: Problem) -> str:
    """Return a key for a fight's kind and where on the board its first three moves are."""
    referee = referee_of(problem)
    line = [problem.start.play(POINTS[problem.answers[0]])]
    if (verdict := referee.verdict(line[-1])).outcome == "on track":
        line.append(line[-1].after(verdict.actions[0]))
        line.append(line[-1].after(next(referee.answers(line[-1]))[0]))
    picture = dict.fromkeys(POINTS.values(), 1)
    picture |= {after.last_move or PASS: number for number, after in enumerate(line, 2)}
    return problem.kind + _key(picture)


def _surroundings(problem: Problem) -> dict[int, int]:
    """Return what stands on and around the marked chain."""
    cells, near = problem.start.cells, set(problem.marked)
    for _ in range(1 + (problem.kind == "net")):  # At one step, nearly all nets look the same.
        near |= {point + step for point in near if cells[point] != EDGE for step in AROUND}
    prey = cells[problem.marked[0]]
    return {p: 1 + [prey, board.opponent(prey), EMPTY, EDGE].index(cells[p]) for p in near}


def _space(problem: Problem) -> dict[int, int]:
    """Return the answer, the empty points within two steps of it, and the edge beside them.

    Stones and far liberties are left out, so a puzzle dressed in another wall is still the same.
    """
    cells, answer = problem.start.cells, POINTS[problem.answers[0]]
    near = {answer + first + second for first in AROUND for second in AROUND}
    space = {point for point in near.intersection(problem.points) if cells[point] == EMPTY}
    edge = {point + side for point in space for side in SIDES if cells[point + side] == EDGE}
    return dict.fromkeys(space, 5) | dict.fromkeys(edge, 6) | {answer: 7}


def _key(contents: Mapping[int, int]) -> str:
    picture = np.zeros(board.AREA, np.int8)
    picture[list(contents)] = list(contents.values())
    square = picture.reshape(board.STRIDE, board.STRIDE)
    crop = square[square.any(1)][:, square.any(0)]
    return min(str(np.rot90(side, turns).tolist()) for side in (crop, crop.T) for turns in range(4))
