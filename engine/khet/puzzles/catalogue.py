"""The Khet puzzles as data. Silver is to move in each."""

from dataclasses import dataclass
from functools import cache, cached_property

import data
from engine.core.english import counted
from engine.khet.pieces import Color, Kind, Piece, Square
from engine.khet.position import Position
from engine.khet.state import State
from engine.match.puzzles import Puzzle, make_id
from engine.match.signs import Sign


@dataclass(frozen=True)
class Problem:
    """One entry of data/puzzles_khet.json."""

    rules: str
    moves: int  # Silver's, to the fastest win.
    rows: list[str]
    answers: list[str]  # Every first move that wins so fast.

    @cached_property
    def puzzle(self) -> Puzzle[State]:
        start, moves = Position.from_rows(self.rules, self.rows), counted(self.moves, "move")
        when = "this turn" if self.moves == 1 else f"within {moves}, whatever Red does"
        return Puzzle(
            make_id("khet", self.rules, *self.rows),
            f"Win in {moves}",
            f"You are Silver. Hit Red's pharaoh {when}.",
            State(start),
            pharaoh_signs(start),
        )


def red_pharaoh(position: Position) -> Square:
    return Square.from_code(position.board.index(Piece(Color.RED, Kind.PHARAOH).code))


def pharaoh_signs(position: Position) -> tuple[Sign, ...]:
    return (Sign("triangle", str(red_pharaoh(position)), tone="notice"),)


@cache
def problems() -> dict[str, Problem]:
    entries = [Problem(**entry) for entry in data.load("puzzles_khet")]
    return {problem.puzzle.id: problem for problem in entries}


def puzzles() -> tuple[Puzzle[State], ...]:
    """The easiest first."""
    return tuple(problem.puzzle for problem in problems().values())
