"""What the referees of all kinds of Go puzzle have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np

from engine.core.translation import _
from engine.go.actions import Action, Play
from engine.go.board import AREA, EMPTY, Cells, chain_at, opponent, row_and_column
from engine.go.position import Position
from engine.go.puzzles.catalogue import POINTS, Problem, marks
from engine.go.puzzles.solver import Solver, SolverNode
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Outcome, Verdict

Turn = tuple[Action, ...]
CANDIDATES = 3  # A hint rings so many points, of which at least one is right.


class Referee(ABC):
    def __init__(self, problem: Problem) -> None:
        self.problem, self.player = problem, problem.start.turn

    @abstractmethod
    def answers(self, position: Position) -> Iterator[Turn]:
        """Yield every way to finish the player's turn that still reaches the goal."""

    @abstractmethod
    def verdict(self, position: Position) -> Verdict:
        """Return the verdict on the turn that the player has just finished."""

    @abstractmethod
    def hint(self, position: Position, answer: Turn) -> Hint: ...

    @abstractmethod
    def markup(self, position: Position) -> tuple[Marker, ...]:
        """Return marks for the marked stones, wherever they now are."""


class CaptureReferee(Referee):
    """This referee judges the puzzles without powers, in which the marked chain is attacked."""

    def __init__(self, problem: Problem, ko_master: int = EMPTY, budget: float = math.inf) -> None:
        super().__init__(problem)
        self.prey = POINTS[problem.target]
        self.attacker = opponent(int(problem.start.cells[self.prey]))
        region = np.array(nearest_first(self.region(), problem.marked))
        is_ladder = problem.kind == "ladder"
        self.solver = Solver(self.prey, self.attacker, region, is_ladder, ko_master, budget)

    @abstractmethod
    def region(self) -> Iterable[int]: ...

    @abstractmethod
    def advice(self, node: SolverNode) -> str: ...

    def node(self, position: Position) -> SolverNode:
        limit = self.problem.moves or math.inf
        return self.solver.node(position, limit - position.turns_taken[self.player])

    def winning_moves(self, node: SolverNode) -> Iterator[SolverNode]:
        """Yield the moves with which the side to move reaches its goal."""
        is_attacker = node.turn == self.attacker
        return (n for n in self.solver.children(node) if self.solver.is_caught(n) == is_attacker)

    def answers(self, position: Position) -> Iterator[Turn]:
        return ((Play(child.move),) for child in self.winning_moves(self.node(position)))

    def hint(self, position: Position, answer: Turn) -> Hint:
        (play,), node = answer, self.node(position)
        assert isinstance(play, Play)
        points = [play.point]
        if node.liberties > 1 or node.turn != self.attacker:
            wanted = range(node.liberties if self.problem.kind == "ladder" else AREA)
            moves = {child.move for child in self.solver.children(node, wanted)}
            others = nearest_first(moves & set(POINTS.values()) - {play.point}, self.problem.marked)
            points = sorted(points + others[: CANDIDATES - 1])
        advice = self.advice(node)
        if len(points) > 1:
            advice += " " + _("One of the ringed points works.")
        return Hint(advice, marks(points, "ring", "good"), answer)

    def markup(self, position: Position) -> tuple[Marker, ...]:
        return self._marks(position.cells)

    def _marks(self, cells: Cells) -> tuple[Marker, ...]:
        return () if cells[self.prey] == EMPTY else marks(self.problem.marked)

    def shown(
        self, outcome: Outcome, sentence: str, start: SolverNode, line: list[SolverNode]
    ) -> Verdict:
        actions = tuple(Play(node.move) for node in line)
        return Verdict(outcome, sentence, actions, self._marks([start, *line][-1].cells))

    def refuted(
        self, sentence: str, reply: SolverNode, best_try: SolverNode | None, *, is_open: bool
    ) -> Verdict:
        """Return a verdict that shows one reply, against which the player may perhaps play on."""
        onward = (Play(best_try.move),) if best_try else ()
        markup = self._marks(reply.cells)
        return Verdict("refuted", sentence, (Play(reply.move),), markup, is_open, onward)

    def liberties(self, node: SolverNode) -> list[int]:
        return sorted(chain_at(node.cells, self.prey)[1].tolist())


def nearest_first(points: Iterable[int], stones: list[int]) -> list[int]:
    places = [row_and_column(stone) for stone in stones]
    return sorted(points, key=lambda p: (min(math.dist(row_and_column(p), s) for s in places), p))
