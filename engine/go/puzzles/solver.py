"""Whether one chain, the prey, can be captured: an exhaustive search. Start at `Solver.plies`.

It leaves out only lines whose result is certain: a move takes at most one of the prey's liberties,
and prey left in atari is taken at once. The prey's side may pass. The attacker has no use for a
pass, except in a ko, and no puzzle depends on one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.core.jit import compiled
from engine.go import board
from engine.go.board import AREA, EMPTY, PASS, SIDES, Cells, Points, chain_at, opponent
from engine.go.position import Position

FREE = -1  # In place of a number of plies, when the prey cannot be captured.


class TooHard(Exception):
    """The search has spent its budget, and its Solver is of no more use."""


class SolverNode(NamedTuple):
    cells: Cells
    turn: int
    ko: int
    left: float  # The attacker's moves, which may be infinite.
    liberties: int  # The prey's.
    move: int = PASS  # The one that led here.


@compiled
def _try_each(
    cells: Cells, color: int, ko: int, prey: int, region: Points, boards: Cells, facts: Points
) -> int:
    """Write the board after each legal move, and its ko, the prey's liberties and the move."""
    count, before = 0, len(chain_at(cells, prey)[1])
    for point in region:
        if cells[point] != EMPTY or point == ko:
            continue
        after = boards[count]
        for index in range(AREA):
            after[index] = cells[index]
        captured, lost = board.place(after, point, color)
        if lost:
            continue
        liberties, may_matter = before, captured > 0
        for side in SIDES:
            may_matter |= cells[point + side] == cells[prey]
        if may_matter:
            liberties = 0 if after[prey] == EMPTY else len(chain_at(after, prey)[1])
        facts[count, 0] = board.ko_after(after, point, captured)
        facts[count, 1], facts[count, 2] = liberties, point
        count += 1
    return count


@dataclass(eq=False)
class Solver:
    """A solver remembers all that it has proved about one prey."""

    prey: int  # A stone of the chain.
    attacker: int
    region: Points  # Where stones may be played. Of equal moves, the earlier is preferred.
    ataris_only: bool = False
    ko_master: int = EMPTY  # A side that may retake a ko at once, to test whether that matters.
    budget: float = math.inf  # The positions that it may yet read.

    def __post_init__(self) -> None:
        self._known: dict[object, int] = {}
        self._entered: set[object] = set()
        self._assumed_free: set[object] = set()

    def node(self, position: Position, left: float) -> SolverNode:
        cells, prey = position.cells, self.prey
        liberties = 0 if cells[prey] == EMPTY else len(chain_at(cells, prey)[1])
        return SolverNode(cells, position.turn, position.ko, left, liberties)

    def passed(self, node: SolverNode) -> SolverNode:
        left = node.left - (node.turn == self.attacker)
        return SolverNode(node.cells, opponent(node.turn), PASS, left, node.liberties)

    def children(self, node: SolverNode, among: range = range(AREA)) -> Iterator[SolverNode]:
        """Yield the moves that leave the prey's liberties `among` these, with the best first."""
        cells, turn, ko, *_ = node
        boards = np.empty((len(self.region), AREA), np.int8)
        facts = np.empty((len(self.region), 3), np.int64)
        ko = PASS if turn == self.ko_master else int(ko)
        count = _try_each(cells, turn, ko, self.prey, self.region, boards, facts)
        rows = [row for row in enumerate(facts[:count].tolist()) if row[1][1] in among]
        rows.sort(key=lambda row: row[1][1], reverse=turn != self.attacker)
        passed = self.passed(node)
        for index, (ko, liberties, move) in rows:
            yield SolverNode(boards[index], passed.turn, ko, passed.left, liberties, move)
        if turn != self.attacker and node.liberties in among:
            yield passed

    def is_caught(self, node: SolverNode) -> bool:
        return self.plies(node) != FREE

    def plies(self, node: SolverNode) -> int:
        """Return FREE, or the length of the capture found, which need not be the shortest.

        A position met twice in one search is taken to be free, so cycles end. That can only hide
        captures, and does so only if such a position proves caught after all: then search again.
        """
        while True:
            self._entered, self._assumed_free = set(), set()
            plies = self._read(node)
            if self._known.keys().isdisjoint(self._assumed_free):
                for key in self._entered:
                    self._known.setdefault(key, FREE)
                return plies
            if plies != FREE:
                return plies

    def _read(self, node: SolverNode) -> int:
        cells, turn, ko, left, liberties, _ = node
        is_attackers_turn = turn == self.attacker
        if liberties > left or (self.ataris_only and liberties > 1 + is_attackers_turn):
            return FREE
        if liberties == 0:
            return 0
        if liberties == 1 and is_attackers_turn and ko == PASS:
            return 1
        key = cells.tobytes(), turn, ko, left
        if key in self._known:
            return self._known[key]
        if key in self._entered:
            self._assumed_free.add(key)
            return FREE
        self._entered.add(key)
        self.budget -= 1
        if self.budget < 0:
            raise TooHard
        plies = self._attack(node) if is_attackers_turn else self._defend(node)
        if plies != FREE:
            self._known[key] = plies
        return plies

    def _attack(self, node: SolverNode) -> int:
        for child in self.children(node, range(int(min(node.left, AREA)))):
            if (plies := self._read(child)) != FREE:
                return plies + 1
        return FREE

    def _defend(self, node: SolverNode) -> int:
        longest = 0
        for child in self.children(node):
            if (plies := self._read(child)) == FREE:
                return FREE
            longest = max(longest, plies)
        return longest + 1
