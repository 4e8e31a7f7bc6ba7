"""The Go puzzles as data, and the goal that each kind sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Literal

import data
from engine.core.english import counted
from engine.go import board
from engine.go.board import BLACK, WHITE, chain_at, point_name
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup
from engine.match.puzzles import Puzzle, make_id
from engine.match.signs import Shape, Sign, Tone

Kind = Literal["capture", "ladder", "net", "kill", "live", "laser", "pop"]
SIZE = 9
POINTS = {point_name(point, SIZE): point for point in board.all_points(SIZE).tolist()}

_HEADINGS_AND_GOALS: dict[Kind, tuple[str, str]] = {
    "capture": ("Captures", "Capture the marked {stones} {when}."),
    "net": ("Ladders and nets", "Net the marked {stones}, and capture {when}."),
    "ladder": ("Ladders and nets", "Capture the marked {stones}, giving atari with every move."),
    "kill": ("Life and death", "Kill the marked stones. Only moves inside your wall count."),
    "live": ("Life and death", "Make the marked stones live. Only moves inside the wall count."),
    "laser": ("Blasts", "Borrow the cat's laser, and remove all the marked stones {when}."),
    "pop": ("Blasts", "Remove all the marked stones {when}."),
}


@dataclass(frozen=True)
class Problem:
    """One entry of data/puzzles_go.json."""

    kind: Kind
    rows: list[str]
    target: str  # A stone of the marked chain.
    moves: int | None = None  # The stones that the player may play, if there is a limit.
    played: str | None = None  # The player's move, where the puzzle starts at its blast.
    answers: list[str] = field(default_factory=list)  # Every first turn that works.

    @property
    def is_blast(self) -> bool:
        return self.kind in ("laser", "pop")

    @cached_property
    def start(self) -> Position:
        """Japanese rules, whose ko is the only history that the proofs have to keep."""
        player = WHITE if self.kind == "laser" else BLACK
        powers = Powers()
        if self.is_blast:
            powers = replace(Powers.standard("both", WHITE, SIZE), turns=range(1, 2))
        start = Position(Setup(SIZE, 6.5, 0, "japanese", powers), board.cells_from(self.rows))
        # The opponent's one turn with a blast is behind it.
        start = replace(start, turn=player, turns_taken={player: 0, board.opponent(player): 1})
        if self.played is None:
            return start
        turns = {BLACK: 1, WHITE: 1}
        return replace(start, stage="blast", last_move=POINTS[self.played], turns_taken=turns)

    @cached_property
    def marked(self) -> list[int]:
        return sorted(chain_at(self.start.cells, POINTS[self.target])[0].tolist())

    @cached_property
    def puzzle(self) -> Puzzle[Position]:
        heading, goal = _HEADINGS_AND_GOALS[self.kind]
        goal = goal.format(stones="stones" if self.marked[1:] else "stone", when=self._when)
        return Puzzle(
            make_id("go", self.kind, self.target, *self.rows),
            heading,
            f"You are {board.COLOR_NAMES[self.start.turn]}. {goal}",
            self.start,
            marks(self.marked),
        )

    @property
    def _when(self) -> str:
        if self.is_blast:
            blast = "one shot" if self.kind == "laser" else "one pop"
            return f"with {'one move and then ' * bool(self.moves)}{blast}"
        return "with one move" if self.moves == 1 else f"within {counted(self.moves or 0, 'move')}"


def written(rows: Sequence[str]) -> list[str]:
    """The rows of `board.diagram`, spaced so that the board looks square."""
    return [" ".join(row) for row in rows]


def name_of(point: int) -> str:
    return point_name(int(point), SIZE)


def marks(
    points: Iterable[int], shape: Shape = "triangle", tone: Tone = "notice"
) -> tuple[Sign, ...]:
    return tuple(Sign(shape, name_of(point), tone=tone) for point in points)


@cache
def problems() -> dict[str, Problem]:
    entries = [Problem(**entry) for entry in data.load("puzzles_go")]
    return {problem.puzzle.id: problem for problem in entries}


def puzzles() -> tuple[Puzzle[Position], ...]:
    """The easiest first."""
    return tuple(problem.puzzle for problem in problems().values())
