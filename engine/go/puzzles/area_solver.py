"""An enclosed area of a board as sets of bits, and a solver that remembers what it proved there."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from engine.go.board import PASS, SIDES, Cells, opponent, row_and_column
from engine.go.puzzles.area_search import (
    ATTACKER,
    BITS,
    DEFENDER,
    FULL,
    NO_POINT,
    NOBODY,
    NODE_FIELDS,
    PROMISE,
    RESULT,
    AreaNode,
    Goal,
    search,
    write_moves,
)
from engine.go.puzzles.solver import TooHard

FIRST_SLOTS, GROWTH = 1 << 12, 4


class Area:
    """An area has only stones around it, and they are taken to be safe."""

    def __init__(self, points: Collection[int]) -> None:
        """Number the points, or raise TooHard if they are spread too widely."""
        rows, columns = zip(*map(row_and_column, points), strict=True)
        top, left = min(rows), min(columns)
        self.stride = max(columns) - left + 2  # A spare column keeps the rows apart.
        indices = [(r - top) * self.stride + c - left for r, c in zip(rows, columns, strict=True)]
        if max(indices) >= BITS:
            raise TooHard
        self.indices = dict(zip(points, indices, strict=True))
        self.points = dict(zip(indices, points, strict=True)) | {NO_POINT: PASS}

    def bits(self, points: Iterable[int]) -> int:
        return sum(1 << self.indices[point] for point in points)

    def goal(
        self, cells: Cells, attacker: int, prey: int = PASS, ward: int = PASS, score: int = 0
    ) -> Goal:
        """Return the goal of capturing `prey`, or with none of leading by `score` in the area."""
        outside = [(p, cells[p + s]) for p in self.indices for s in SIDES if p + s not in self]
        ours, theirs = (
            self.bits({point for point, beside in outside if beside == color})
            for color in (attacker, opponent(attacker))
        )
        hunted, kept = (self.bits({stone} - {PASS}) for stone in (prey, ward))
        return Goal(self.bits(self.indices), self.stride, ours, theirs, hunted, kept, score, NOBODY)

    def node(self, cells: Cells, attacker: int, turn: int, ko: int = PASS) -> AreaNode:
        ours, theirs = (
            self.bits(point for point in self.indices if cells[point] == color)
            for color in (attacker, opponent(attacker))
        )
        side = ATTACKER if turn == attacker else DEFENDER
        return AreaNode(ours, theirs, side, self.indices.get(ko, NO_POINT))

    def __contains__(self, point: int) -> bool:
        return point in self.indices


@dataclass
class Budget:
    """A budget is the count of positions that some solvers may yet read between them."""

    positions: float = math.inf


class AreaSolver:
    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.goal, self._budget = goal, budget
        self._history = np.zeros((4, NO_POINT + 1), np.int64)  # Each side's wins, then its tries.
        self._start_table(FIRST_SLOTS)

    def _start_table(self, slots: int) -> None:
        self._table = np.zeros((slots, RESULT + 1), np.int64)
        self._work = np.empty((slots // 2, NODE_FIELDS), np.int64)
        self._tally = np.zeros(slots, np.int64)

    def plies(self, node: AreaNode) -> int:
        """Return the length of a win for the attacker, not always the shortest, or else FAILS."""
        while True:
            self._work[0, :PROMISE], before = node, self._tally[0]
            result = search(self.goal, self._table, self._history, self._work, self._tally)
            self._budget.positions -= int(self._tally[0] - before)
            if self._budget.positions < 0:
                raise TooHard
            if result != FULL:
                return result
            self._start_table(GROWTH * len(self._table))

    def winner(self, node: AreaNode) -> int:
        return ATTACKER if self.plies(node) >= 0 else DEFENDER

    def moves(self, node: AreaNode) -> list[AreaNode]:
        """Return the node after each stone that may be played at the table."""
        self._work[0, :PROMISE] = node
        end = write_moves(self.goal._replace(ko_master=NOBODY), self._work)
        return [AreaNode(*row) for row in self._work[1 : end - 1, :PROMISE].tolist()]

    def winning_moves(self, node: AreaNode) -> list[AreaNode]:
        return [child for child in self.moves(node) if self.winner(child) == node.turn]

    def threats(self, node: AreaNode) -> list[AreaNode]:
        """Return the moves that would win if the other side ignored them."""
        if self.plies(node) == 0:
            return []
        return [child for child in self.moves(node) if self.winner(passed(child)) == node.turn]


def passed(node: AreaNode) -> AreaNode:
    """Return the node after a move elsewhere, which unlike a pass cannot end the game."""
    return AreaNode(node.attackers, node.defenders, 1 - node.turn)
