"""The Go puzzles as data, and the goal that each kind sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Literal

import data
from engine.core.translation import N_, _, ngettext, sentences
from engine.go import board
from engine.go.board import BLACK, EMPTY, WHITE, Cells, chain_at, point_name
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.ranks import level_of, parse_rank
from engine.go.setup import Setup
from engine.match.characters import HOST
from engine.match.markup import Marker, Shape, Tone
from engine.match.puzzles import Puzzle, make_id

Chase = Literal["capture", "ladder", "net"]
Fight = Literal["kill", "live", "tesuji", "race", "cut", "connect"]
Kind = Literal[Chase, Fight, "endgame", "laser", "pop"]
SIZE = 9
POINTS = {point_name(point, SIZE): point for point in board.all_points(SIZE).tolist()}
_DOTS = {point: Marker("dot", name, tone="notice") for name, point in POINTS.items()}

HEADINGS: dict[Kind, str] = {
    "capture": N_("Captures"),
    **dict.fromkeys(("net", "ladder"), N_("Ladders and nets")),
    **dict.fromkeys(("kill", "live"), N_("Life and death")),
    "tesuji": N_("Tesuji"),
    "race": N_("Capturing races"),
    **dict.fromkeys(("cut", "connect"), N_("Cutting and connecting")),
    "endgame": N_("Endgame"),
    **dict.fromkeys(("laser", "pop"), N_("Blasts")),
}
_FIXED_GOALS: dict[tuple[Kind, int | None], str] = {
    ("kill", None): N_("Kill the marked stones, without a ko."),
    ("live", None): N_("Make the marked stones live, without a ko."),
    ("tesuji", None): N_("Find the tesuji that captures the marked stones, without a ko."),
    ("race", None): N_(
        "Capture the stones with triangles before White takes those with squares, without a ko."
    ),
    ("cut", None): N_("Cut the marked stones off, so that they die without a ko."),
    ("connect", None): N_("Save the marked stones by connecting them to safety, without a ko."),
    ("endgame", None): N_("Play the endgame without losing a point. Stones count as points too."),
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
    target: str | None = None  # A stone of the marked chain. An endgame has none.
    moves: int | None = None  # The stones that the player may play, if there is a limit.
    played: str | None = None  # The player's move, where the puzzle starts at its blast.
    answers: list[str] = field(default_factory=list)  # Every first turn that works.
    area: str | None = None  # The only points in play, with spaces between, unless all are.
    ward: str | None = None  # A stone of the player's chain in a capturing race.
    score: int | None = None  # The lead in the area that the best endgame gives the player.
    rank: str = "25k"  # Of people who solve it half of the time.
    draw: str | None = None  # The seed and number of the draw that made it, for the tool to resume.

    @property
    def id(self) -> str:
        return make_id("go", self.kind, self.target or "", *self.rows)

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
        return self._chain(self.target)

    @cached_property
    def guarded(self) -> list[int]:
        return self._chain(self.ward)

    def _chain(self, stone: str | None) -> list[int]:
        return sorted(chain_at(self.start.cells, POINTS[stone])[0].tolist()) if stone else []

    @cached_property
    def points(self) -> list[int]:
        """The points of the area."""
        return [POINTS[name] for name in (self.area or "").split()]

    def markup(self, cells: Cells) -> tuple[Marker, ...]:
        """Return marks for the chains of the goal that still stand, and dots for the area."""
        start = self.start.cells
        hunted, guarded = (
            [stone for stone in chain if cells[stone] == start[stone] == cells[chain[0]]]
            for chain in (self.marked, self.guarded)
        )
        dots = tuple(_DOTS[point] for point in self.points if cells[point] == EMPTY)
        return marks(hunted) + marks(guarded, "square") + dots

    @property
    def puzzle(self) -> Puzzle[Position]:
        markup, level = self.markup(self.start.cells), level_of(parse_rank(self.rank))
        return Puzzle(self.id, HEADINGS[self.kind], self._describe, self.start, markup, level)

    def _describe(self) -> str:
        side = _("You are Black.") if self.start.turn == BLACK else _("You are White.")
        area = _("Only the dotted area is in play.") if self.area else None
        return sentences(side, self._goal().format(count=self.moves, name=HOST.name), area)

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
    return {problem.id: problem for problem in entries}
