"""The Khet puzzles as data. Silver is to move in each."""

from dataclasses import dataclass
from functools import cache, cached_property

import data
from engine.core.translation import N_, ngettext
from engine.khet.pieces import Color, Kind, Piece, Square
from engine.khet.position import Position
from engine.khet.state import State
from engine.match.markup import Marker
from engine.match.puzzles import Puzzle, make_id

KINDS = {1: N_("Win in 1 move"), 2: N_("Win in 2 moves"), 3: N_("Win in 3 moves")}


@dataclass(frozen=True)
class Problem:
    """A problem is one entry of data/puzzles_khet.json."""

    rules: str
    moves: int  # Silver's, to the fastest win.
    rows: list[str]
    answers: list[str]  # Every first move that wins so fast.

    @cached_property
    def start(self) -> Position:
        return Position.from_rows(self.rules, self.rows)

    @property
    def puzzle(self) -> Puzzle[State]:
        goal = ngettext(
            "You are Silver. Hit Red's pharaoh this turn.",
            "You are Silver. Hit Red's pharaoh within {count} moves, whatever Red does.",
            self.moves,
        ).format(count=self.moves)
        name = make_id("khet", self.rules, *self.rows)
        return Puzzle(name, KINDS[self.moves], goal, State(self.start), pharaoh_markup(self.start))


def red_pharaoh(position: Position) -> Square:
    return Square.from_code(position.board.index(Piece(Color.RED, Kind.PHARAOH).code))


def pharaoh_markup(position: Position) -> tuple[Marker, ...]:
    return (Marker("triangle", str(red_pharaoh(position)), tone="notice"),)


@cache
def problems() -> dict[str, Problem]:
    """Return the problems by their puzzles' ids, easiest first."""
    entries = [Problem(**entry) for entry in data.load("puzzles_khet")]
    return {problem.puzzle.id: problem for problem in entries}
