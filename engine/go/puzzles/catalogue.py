"""The Go puzzles as data, and the goal that each kind sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Literal

import data
from engine.core.translation import N_, _, ngettext
from engine.go import board
from engine.go.board import BLACK, WHITE, chain_at, point_name
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup
from engine.match.characters import HOST
from engine.match.markup import Marker, Shape, Tone
from engine.match.puzzles import Puzzle, make_id

Kind = Literal["capture", "ladder", "net", "kill", "live", "laser", "pop"]
SIZE = 9
POINTS = {point_name(point, SIZE): point for point in board.all_points(SIZE).tolist()}

HEADINGS: dict[Kind, str] = {
    "capture": N_("Captures"),
    **dict.fromkeys(("net", "ladder"), N_("Ladders and nets")),
    **dict.fromkeys(("kill", "live"), N_("Life and death")),
    **dict.fromkeys(("laser", "pop"), N_("Blasts")),
}
_FIXED_GOALS: dict[tuple[Kind, int | None], str] = {
    ("kill", None): N_("Kill the marked stones. Only moves inside your wall count."),
    ("live", None): N_("Make the marked stones live. Only moves inside the wall count."),
    ("laser", 0): N_("Borrow {name}'s laser, and remove all the marked stones with one shot."),
    ("laser", 1): N_(
        "Borrow {name}'s laser, and remove all the marked stones with one move and then one shot."
    ),
    ("pop", 0): N_("Remove all the marked stones with one pop."),
    ("pop", 1): N_("Remove all the marked stones with one move and then one pop."),
}


@dataclass(frozen=True)
class Problem:
    """A problem is one entry of data/puzzles_go.json."""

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
        """Return the first position. By Japanese rules, proofs keep no history but the ko."""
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

    @property
    def puzzle(self) -> Puzzle[Position]:
        name = make_id("go", self.kind, self.target, *self.rows)
        side = _("You are Black.") if self.start.turn == BLACK else _("You are White.")
        goal = f"{side} {self._goal().format(count=self.moves, name=HOST.name)}"
        return Puzzle(name, HEADINGS[self.kind], goal, self.start, marks(self.marked))

    def _goal(self) -> str:
        stones = len(self.marked)
        match self.kind, self.moves:
            case "capture", 1:
                return ngettext(
                    "Capture the marked stone with one move.",
                    "Capture the marked stones with one move.",
                    stones,
                )
            case "capture", _:
                return ngettext(
                    "Capture the marked stone within {count} moves.",
                    "Capture the marked stones within {count} moves.",
                    stones,
                )
            case "net", _:
                return ngettext(
                    "Net the marked stone, and capture within {count} moves.",
                    "Net the marked stones, and capture within {count} moves.",
                    stones,
                )
            case "ladder", _:
                return ngettext(
                    "Capture the marked stone, giving atari with every move.",
                    "Capture the marked stones, giving atari with every move.",
                    stones,
                )
        return _(_FIXED_GOALS[self.kind, self.moves])


def written(rows: Sequence[str]) -> list[str]:
    """Return the rows of `board.diagram`, spaced so that the board looks square."""
    return [" ".join(row) for row in rows]


def name_of(point: int) -> str:
    return point_name(int(point), SIZE)


def marks(
    points: Iterable[int], shape: Shape = "triangle", tone: Tone = "notice"
) -> tuple[Marker, ...]:
    return tuple(Marker(shape, name_of(point), tone=tone) for point in points)


@cache
def problems() -> dict[str, Problem]:
    """Return the problems by their puzzles' ids, easiest first."""
    entries = [Problem(**entry) for entry in data.load("puzzles_go")]
    return {problem.puzzle.id: problem for problem in entries}
