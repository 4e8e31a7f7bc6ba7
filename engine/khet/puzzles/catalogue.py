"""The Khet puzzles as data. Silver is to move in each."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

import data
from engine.core.translation import N_, _, ngettext
from engine.khet.pieces import ALL_PIECES, Color, Kind, Piece, Square
from engine.khet.position import Position
from engine.khet.setups import has_eye
from engine.khet.state import State
from engine.match.levels import USUAL_LEVEL
from engine.match.markup import Marker
from engine.match.puzzles import Puzzle, make_id

Aim = Literal["win", "defence", "material"]
_WINS = {1: N_("Win in 1 move"), 2: N_("Win in 2 moves"), 3: N_("Win in 3 moves")}
_HEADINGS = {"defence": N_("Defence"), "material": N_("Winning material")}
_SIGNED_HEIGHTS = {p.code: p.height if p.color is Color.SILVER else -p.height for p in ALL_PIECES}


@dataclass(frozen=True)
class Problem:
    """A problem is one entry of data/puzzles_khet.json."""

    rules: str
    moves: int  # Silver's, to the fastest win. In a defence, Red's after the best wrong move.
    rows: list[str]
    answers: list[str]  # Every first move that works.
    kind: Aim = "win"
    level: float = USUAL_LEVEL

    @cached_property
    def start(self) -> Position:
        return Position.from_rows(self.rules, self.rows)

    @property
    def has_eye(self) -> bool:
        return has_eye(self.start)

    @cached_property
    def lead(self) -> int | None:
        """The lead in pieces that solves it, if any does."""
        return lead_of(self.start, Color.SILVER) + 1 if self.kind == "material" else None

    @property
    def puzzle(self) -> Puzzle[State]:
        name, heading = make_id("khet", self.rules, *self.rows), _HEADINGS.get(self.kind)
        heading = N_("The Eye of Horus") if self.has_eye else heading or _WINS[self.moves]
        start, markup = State(self.start), self.markup(self.start)
        return Puzzle(name, heading, self._describe, start, markup, self.level)

    def _describe(self) -> str:
        goal = self._goal().format(count=self.moves)
        if self.has_eye:
            goal += " " + _("A violet Eye both reflects a beam and lets it through.")
        return goal

    def markup(self, position: Position) -> tuple[Marker, ...]:
        """Return a mark on the pharaoh of which the goal speaks, if it speaks of one."""
        if self.kind == "material":
            return ()
        owner = Color.RED if self.kind == "win" else Color.SILVER
        return (Marker("triangle", str(pharaoh(position, owner)), tone="notice"),)

    def _goal(self) -> str:
        if self.kind == "win":
            return ngettext(
                "You are Silver. Hit Red's pharaoh this turn.",
                "You are Silver. Hit Red's pharaoh within {count} moves, whatever Red does.",
                self.moves,
            )
        if self.kind == "defence":
            return ngettext(
                "You are Silver. Red threatens to hit your pharaoh. Find a move that stops it.",
                "You are Silver. Red threatens to hit your pharaoh within {count} moves. "
                "Find a move that stops it.",
                self.moves,
            )
        return ngettext(
            "You are Silver. Win a piece this turn. An even trade does not count.",
            "You are Silver. Win a piece within {count} moves. An even trade does not count.",
            self.moves,
        )


def pharaoh(position: Position, owner: Color) -> Square:
    return Square.from_code(position.board.index(Piece(owner, Kind.PHARAOH).code))


def lead_of(position: Position, side: Color) -> int:
    """Return how many more pieces a side has than the other."""
    lead = sum(_SIGNED_HEIGHTS.get(code, 0) for code in position.board)
    return lead if side is Color.SILVER else -lead


@cache
def problems() -> dict[str, Problem]:
    """Return the problems by their puzzles' ids, easiest first."""
    entries = [Problem(**entry) for entry in data.load("puzzles_khet")]
    return {problem.puzzle.id: problem for problem in entries}
