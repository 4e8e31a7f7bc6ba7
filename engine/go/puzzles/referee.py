"""What the referees of all kinds of Go puzzle have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from engine.core.translation import _
from engine.go.actions import Action, Play
from engine.go.board import row_and_column
from engine.go.position import Position
from engine.go.puzzles.catalogue import Problem, marks
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict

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


def ringed_hint(advice: str, answer: Turn, moves: Iterable[int], focus: list[int]) -> Hint:
    """Return a hint that rings the answer, and those of the other `moves` nearest the `focus`."""
    (play,) = answer
    assert isinstance(play, Play)
    others = nearest_first(set(moves) - {play.point}, focus or [play.point])[: CANDIDATES - 1]
    if others:
        advice += " " + _("One of the ringed points works.")
    return Hint(advice, marks(sorted([play.point, *others]), "ring", "good"), answer)


def nearest_first(points: Iterable[int], stones: list[int]) -> list[int]:
    places = [row_and_column(stone) for stone in stones]
    return sorted(points, key=lambda p: (min(math.dist(row_and_column(p), s) for s in places), p))
