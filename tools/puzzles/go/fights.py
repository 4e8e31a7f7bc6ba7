"""The fights and endgames that a scene holds, as it stands or with a few stones changed."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.go import board
from engine.go.ai.features import Floats
from engine.go.ai.loading import open_network
from engine.go.board import BLACK, EMPTY, SIDES, WHITE, Cells, chain_at, opponent
from engine.go.position import Position
from engine.go.puzzles.area_search import ATTACKER, DEFENDER, AreaNode, Goal
from engine.go.puzzles.area_solver import Area, AreaSolver, Budget, passed
from engine.go.puzzles.catalogue import SIZE, Kind, Problem, name_of
from engine.go.puzzles.solver import TooHard
from engine.go.setup import Setup
from tools.puzzles.go.games import rows_of
from tools.puzzles.go.scenes import Scene

Chain = tuple[list[int], list[int]]  # Its stones and its liberties.
FIRST_VARIANTS, VARIANTS_PER_FIND, MOST_VARIANTS = 6, 4, 40
MOST_CHANGES = 5
ADDING_RANK = -10
VARIANT_BUDGET = 15_000  # In positions read.
SMALLEST_GROUP, SMALLEST_RACER = 4, 3
ENDGAME_SPACE = 11
ENDGAME_STAKES = range(3, 11)  # What a pass would lose, by area. More would be life and death.


def candidates(
    scene: Scene, kinds: Collection[Kind], random: np.random.Generator
) -> Iterator[Problem]:
    """Yield problems with one right first move. A variant that has one is varied further."""
    try:
        finder = _Finder(scene.points, kinds)
    except TooHard:
        return
    variants, seen = _Variants(scene, random), set[bytes]()
    cells, changes, left = scene.cells, 0, FIRST_VARIANTS
    while left and len(seen) < MOST_VARIANTS:
        found, left = list[Problem](), left - 1
        if cells.tobytes() not in seen:
            seen.add(cells.tobytes())
            try:
                found += finder.problems(cells)
            except TooHard:
                left = left // 2 if changes else 0
        yield from found
        if found:
            left += VARIANTS_PER_FIND
        if 0 < changes < MOST_CHANGES and (found or changes == 1):
            variants.parents += [(cells, changes)] * (4 if found else 1)
        cells, changes = variants.draw()


class _Variants:
    def __init__(self, scene: Scene, random: np.random.Generator) -> None:
        self._scene, self._random = scene, random
        self.parents = [(scene.cells, 0)]  # Each with its count of changes.

    @cached_property
    def _logits(self) -> dict[int, Floats]:
        starts = (Position(Setup(SIZE), self._scene.cells, color) for color in (BLACK, WHITE))
        return {start.turn: open_network().people.logits(start, ADDING_RANK) for start in starts}

    def draw(self) -> tuple[Cells, int]:
        """Return a parent less a stone of the area, or with one more where a person might play."""
        random, points = self._random, self._scene.points
        cells, changes = self.parents[random.integers(len(self.parents))]
        after, stones = cells.copy(), [point for point in points if cells[point] != EMPTY]
        space = [point for point in points if cells[point] == EMPTY == self._scene.cells[point]]
        if stones and (random.random() < 0.6 or not space):
            after[stones[random.integers(len(stones))]] = EMPTY
            return after, changes + 1
        color = (BLACK, WHITE)[random.integers(2)]
        point = space[np.argmax(self._logits[color][space] / 2 + random.gumbel(size=len(space)))]
        return cells if any(board.place(after, point, color)) else after, changes + 1


class _Finder:
    def __init__(self, points: list[int], kinds: Collection[Kind]) -> None:
        self._points, self._kinds = points, kinds
        self._area, self._budget = Area(points), Budget()

    def problems(self, cells: Cells) -> Iterator[Problem]:
        self._budget.positions = VARIANT_BUDGET
        inner = {color: self._inner_chains(cells, color) for color in (BLACK, WHITE)}
        # A long chain in atari, or any without a liberty, would make the answer plain or unsound.
        if any(len(free) < min(len(stones), 2) for each in inner.values() for stones, free in each):
            return
        for color in (BLACK, WHITE):
            if set(self._kinds) - {"endgame"}:
                for prey in inner[opponent(color)][:2]:
                    if len(prey[0]) > 1:
                        yield from self._fights(cells, color, prey, inner[color])
            if "endgame" in self._kinds:
                yield from self._endgame(cells, color)

    def _inner_chains(self, cells: Cells, color: int) -> list[Chain]:
        """Return a side's chains that lie within the area, longest first."""
        unseen, found = {point for point in self._points if cells[point] == color}, []
        while unseen:
            stones, liberties = (each.tolist() for each in chain_at(cells, min(unseen)))
            unseen -= set(stones)
            if all(stone in self._area for stone in stones):
                found.append((stones, liberties))
        return sorted(found, key=lambda chain: -len(chain[0]))

    def _solver(self, goal: Goal, ko_master: int) -> AreaSolver:
        return AreaSolver(goal._replace(ko_master=ko_master), self._budget)

    def _posed(
        self, kind: Kind, cells: Cells, player: int, solver: AreaSolver, node: AreaNode
    ) -> Iterator[Problem]:
        """Yield the problem, still without its marks, if one move wins and it captures nothing."""
        right = solver.winning_moves(node) if kind in self._kinds else []
        if len(right) == 1 and right[0][1 - node.turn] == node[1 - node.turn]:
            answers = [name_of(self._area.points[right[0].move])]
            area = " ".join(map(name_of, self._points))
            yield Problem(kind, rows_of(cells, player), answers=answers, area=area)

    def _fights(
        self, cells: Cells, attacker: int, prey: Chain, hunters: list[Chain]
    ) -> Iterator[Problem]:
        stones, area = prey[0], self._area
        goal, node = area.goal(cells, attacker, stones[0]), area.node(cells, attacker, attacker)
        lenient, target = self._solver(goal, ATTACKER), name_of(stones[0])
        if lenient.winner(node) == DEFENDER or lenient.winner(passed(node)) == ATTACKER:
            return
        strict, ward = self._solver(goal, DEFENDER), self._racer(cells, attacker, prey, hunters)
        found = list(self._posed("tesuji", cells, attacker, strict, node))
        if ward:
            solver = self._solver(area.goal(cells, attacker, stones[0], ward), DEFENDER)
            races = self._posed("race", cells, attacker, solver, node)
            found += (replace(race, ward=name_of(ward)) for race in races)
        elif self._lives_alone(cells, attacker, stones[0]):
            if len(stones) >= SMALLEST_GROUP:
                found += self._posed("kill", cells, attacker, strict, node)
                found += self._posed("live", cells, opponent(attacker), lenient, passed(node))
        elif self._has_a_way_out(cells, stones[0]):
            found += self._posed("cut", cells, attacker, strict, node)
            found += self._posed("connect", cells, opponent(attacker), lenient, passed(node))
        yield from (replace(problem, target=target) for problem in found)

    def _racer(self, cells: Cells, attacker: int, prey: Chain, hunters: list[Chain]) -> int | None:
        """Return a stone of a chain beside the prey that dies if the prey's side plays first."""
        beside, defender = {s + side for s in prey[0] for side in SIDES}, opponent(attacker)
        for stones, liberties in hunters:
            is_long = min(len(stones), len(prey[0])) >= SMALLEST_RACER
            if is_long and len(liberties) + len(prey[1]) > 4 and beside.intersection(stones):
                goal = self._area.goal(cells, defender, stones[0], prey[0][0])
                node = self._area.node(cells, defender, defender)
                if self._solver(goal, DEFENDER).winner(node) == ATTACKER:
                    return stones[0]
        return None

    def _has_a_way_out(self, cells: Cells, prey: int) -> bool:
        """Return whether the prey could reach its safe friends without capturing anything."""
        filled = np.where(cells == EMPTY, cells[prey], cells)
        return not all(point in self._area for point in board.flood(filled, prey)[0].tolist())

    def _lives_alone(self, cells: Cells, attacker: int, prey: int) -> bool:
        """Return whether the prey, playing first, would live if its safe friends were enemies."""
        if not self._area.goal(cells, attacker).defenders_rim:
            return True
        alone = cells.copy()
        for stones, _ in board.chains(cells, opponent(attacker)):
            if not all(stone in self._area for stone in stones):
                alone[stones] = attacker
        solver = self._solver(self._area.goal(alone, attacker, prey), DEFENDER)
        return solver.winner(self._area.node(alone, attacker, opponent(attacker))) == DEFENDER

    def _endgame(self, cells: Cells, player: int) -> Iterator[Problem]:
        goal, node = self._area.goal(cells, player), self._area.node(cells, player, player)
        is_border = goal.attackers_rim and goal.defenders_rim
        if not is_border or (cells[self._points] == EMPTY).sum() > ENDGAME_SPACE:
            return

        def reaches(score: int, start: AreaNode) -> bool:
            return self._solver(goal._replace(score=score), ATTACKER).winner(start) == ATTACKER

        low, high = -len(self._points), len(self._points)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if reaches(middle, node) else (low, middle - 1)
        least, most = ENDGAME_STAKES[0], ENDGAME_STAKES[-1]
        if not reaches(low - least + 1, passed(node)) and reaches(low - most, passed(node)):
            # Every other move must lose two points, since one may be only a matter of dame.
            nearly = self._solver(goal._replace(score=low - 1), ATTACKER)
            for problem in self._posed("endgame", cells, player, nearly, node):
                yield replace(problem, score=low)
