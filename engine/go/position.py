"""A Go position as a value: each action returns a new one, or raises IllegalMove."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, Self
from zlib import crc32

import numpy as np

from engine.core.translation import N_, _
from engine.go import board, powers
from engine.go.actions import Action, Count, Edit, Mark, Play, Recorded, Resume
from engine.go.board import AROUND, BLACK, EMPTY, PASS, WHITE, Cells, opponent, points_of
from engine.go.powers import DECLINE, Blast
from engine.go.scoring import Score, count
from engine.go.setup import SIZES, Setup
from engine.match.errors import IllegalMove
from engine.match.tree import Resign, TimeOut

FAIR_KOMI = 5.5, 7.5  # The range of those in common use.
Stage = Literal["move", "blast", "count", "over"]
KO = N_("Ko: play somewhere else before you take back.")
SUICIDE = N_("Suicide: that stone would have no liberties.")
SUPERKO = N_("Superko: that would repeat an earlier position.")
_WRONG_TIME = {
    "move": N_("It is time for a move."),
    "blast": N_("The blast comes first: take it or decline it."),
    "count": N_("Both sides have passed: count, or resume play."),
    "over": N_("The game is over."),
}


@dataclass(frozen=True)
class Change:
    """What the last action did to the stones, for the table to show."""

    captured: tuple[int, ...] = ()
    pushes: tuple[tuple[int, int], ...] = ()
    before_captures: Cells | None = None


@dataclass(frozen=True)
class CaptureWin:
    """The end of a game of Capture Go."""

    winner: int


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    setup: Setup
    cells: Cells
    turn: int = BLACK
    stage: Stage = "move"
    turns_taken: dict[int, int] = field(default_factory=lambda: {BLACK: 0, WHITE: 0})
    prisoners: dict[int, int] = field(default_factory=lambda: {BLACK: 0, WHITE: 0})
    ko: int = PASS
    last_move: int | None = None
    passes: int = 0
    earlier: "Position | None" = None  # The way back for superko, which a blast cuts.
    # Checksums of every board met in any line of this game, so that the way back is rarely walked.
    met: set[int] = field(default_factory=set)
    change: Change = Change()
    marked: frozenset[int] | None = None
    ending: Resign | Count | CaptureWin | None = None
    is_provisional: ClassVar = False  # A stone is played, whatever becomes of its blast.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        cells = board.empty_cells(setup.size)
        cells[board.handicap_points(setup.size, setup.handicap)] = BLACK
        return cls(setup, cells, turn=WHITE if setup.handicap else BLACK)

    @property
    def is_mid_turn(self) -> bool:
        return self.stage == "blast"

    @property
    def is_playing(self) -> bool:
        return self.stage in ("move", "blast")

    @property
    def is_usual_start(self) -> bool:
        is_usual = self.setup.size in SIZES and not self.setup.capture_goal
        return is_usual and self._key == Position.start(self.setup)._key

    @property
    def favoured(self) -> int | None:
        komi = self.setup.komi
        if self.setup.handicap or komi < FAIR_KOMI[0]:
            return WHITE if komi > FAIR_KOMI[1] else BLACK
        return WHITE if komi > FAIR_KOMI[1] else None

    @property
    def turns_left(self) -> float:
        """A generous guess at how many more turns each side will take."""
        return 10 + len(points_of(self.cells, EMPTY)) / 3

    @property
    def is_over(self) -> bool:
        return self.stage == "over"

    @cached_property
    def _key(self) -> bytes:
        return self.cells.tobytes()

    def name_of(self, point: int) -> str:
        return board.point_name(point, self.setup.size)

    def history(self) -> "Iterator[Position]":
        """Yield this position and those before it, back to the start or the last blast."""
        position: Position | None = self
        while position:
            yield position
            position = position.earlier

    def after(self, action: Action) -> Self:
        match action:
            case Play(point) if self.setup.capture_goal:
                return self._play_to_capture(point)
            case Play(point):
                return self.play(point)
            case Recorded(point, color):
                return self.place(point, color)
            case Blast():
                return self.blast(action)
            case Edit((), turn) if turn == self.turn:  # A record's node that only holds a comment.
                return replace(self, change=Change())
            case Edit(changes, turn):
                cells = self.cells.copy()
                for point, content in changes:
                    cells[point] = content
                return replace(self._rearranged(cells, Change()), turn=turn, passes=0)
            case Resume():
                self._expect("count")
                return replace(self, stage="move", passes=0, marked=None)
            case Mark(dead):
                self._expect("count")
                return replace(self, marked=dead)
            case Count():
                self._expect("count")
            case Resign():
                self._expect("move", "blast", "count")
        return replace(self, stage="over", ending=action)

    def _expect(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise IllegalMove(_(_WRONG_TIME[self.stage]))

    def play(self, point: int) -> Self:
        """Return the position after a move, or raise IllegalMove.

        Suicide is illegal. Chinese rules add positional superko to the simple ko.
        """
        self._expect("move")
        if point == PASS:
            return self.place(PASS, self.turn)
        if self.cells[point] != EMPTY:
            raise IllegalMove(_("There is already a stone on that point."))
        if point == self.ko:
            raise IllegalMove(_(KO))
        after = self.place(point, self.turn)
        if after.cells[point] == EMPTY:
            raise IllegalMove(_(SUICIDE))
        may_repeat = self.setup.rules == "chinese" and crc32(after._key) in self.met
        if may_repeat and any(earlier._key == after._key for earlier in self.history()):
            raise IllegalMove(_(SUPERKO))
        return after

    def _play_to_capture(self, point: int) -> Self:
        """Play a move of Capture Go. A line may run on past the win, which then stands."""
        if isinstance(self.ending, CaptureWin):
            after = replace(self, stage="move").play(point)
            return replace(after, stage="over", ending=self.ending)
        after = self.play(point)
        is_won = after.prisoners[self.turn] >= self.setup.capture_goal
        return replace(after, stage="over", ending=CaptureWin(self.turn)) if is_won else after

    def place(self, point: int, color: int) -> Self:
        """Return the position after a stone or a pass, whether or not it is legal."""
        self.met.add(crc32(self._key))
        cells, change, captured, lost = self.cells, Change(), 0, 0
        if point != PASS:
            cells, placed = self.cells.copy(), self.cells.copy()
            placed[point] = color
            captured, lost = board.place(cells, point, color)
            if captured or lost:
                change = Change(_differences(placed, cells), before_captures=placed)
        passes = self.passes + 1 if point == PASS else 0
        turns = self.turns_taken | {color: self.turns_taken[color] + 1}
        after = replace(
            self,
            cells=cells,
            turn=opponent(color),
            stage="count" if passes >= 2 else "move",
            turns_taken=turns,
            prisoners=self._prisoners_after(color, captured, lost),
            ko=board.ko_after(cells, point, captured),
            last_move=point,
            passes=passes,
            earlier=self,
            change=change,
            ending=None,
        )
        if point != PASS and turns[color] in self.setup.powers.turns_of(color):
            blasting = replace(after, turn=color, stage="blast")
            return blasting if blasting.blasts else after
        return after

    def _prisoners_after(self, mover: int, captured: int, lost: int) -> dict[int, int]:
        other = opponent(mover)
        return {mover: self.prisoners[mover] + captured, other: self.prisoners[other] + lost}

    def _rearranged(self, cells: Cells, change: Change) -> Self:
        return replace(self, cells=cells, change=change, stage="move", ko=PASS, earlier=None)

    @cached_property
    def blasts(self) -> tuple[Blast, ...]:
        """The blasts on offer, besides declining."""
        if self.stage != "blast":
            return ()
        rules, targets = self.setup.powers, points_of(self.cells, opponent(self.turn))
        lasers = tuple(Blast(target) for target in targets)
        if rules.is_laser_turn(self.turn, self.turns_taken[self.turn]):
            return lasers
        pops = tuple(
            Blast(target, source)
            for source in points_of(self.cells, self.turn)
            for target in targets
            if source != self.last_move and rules.in_reach(source, target)
        )
        return pops or (lasers if self.turn == rules.laser_color else ())

    def blast(self, blast: Blast) -> Self:
        self._expect("blast")
        if blast == DECLINE:
            return replace(self, turn=opponent(self.turn), stage="move", change=Change())
        if blast not in self.blasts:
            raise IllegalMove(self.objection_to(blast))
        cells, target = self.cells.copy(), blast.target
        powers.strike(cells, target, blast.source)
        steps = [step for step in AROUND if powers.is_pushed(cells, target, step)]
        powers.push_away(cells, target)
        pushed = cells.copy()
        captured, lost = powers.capture_after_blast(cells, self.turn)
        pushes = tuple((target + step, target + 2 * step) for step in steps)
        return replace(
            self._rearranged(cells, Change(_differences(pushed, cells), pushes, pushed)),
            turn=opponent(self.turn),
            prisoners=self._prisoners_after(self.turn, captured + 1, lost),
            last_move=dict(pushes).get(self.last_move or PASS, self.last_move),
        )

    def objection_to(self, blast: Blast) -> str:
        if blast.is_pop != self.blasts[0].is_pop:
            laser, pop = _("This blast must be a laser."), _("This blast must be a pop.")
            return laser if blast.is_pop else pop
        if blast.is_pop and self.cells[blast.source] != self.turn:
            return _("A pop starts from one of your own stones.")
        if blast.source == self.last_move:
            return _("The stone that you just played cannot leap.")
        reach = self.setup.powers.reach
        if blast.is_pop and all(other.source != blast.source for other in self.blasts):
            return _("Too far: no enemy is within {reach} lines of that stone.").format(reach=reach)
        if self.cells[blast.target] != opponent(self.turn):
            return _("The target must be an enemy stone.")
        return _("Too far: a stone leaps at most {reach} lines.").format(reach=reach)

    def turns_to_blast(self, color: int) -> int | None:
        """Return 0 while a blast is due, 1 if it follows the next move, and None after the last."""
        if self.stage == "blast" and self.turn == color:
            return 0
        taken = self.turns_taken[color]
        return next((t - taken for t in self.setup.powers.turns_of(color) if t > taken), None)

    def score(self, dead: frozenset[int]) -> Score:
        """Return the count with these stones dead, which is the accepted one if they were."""
        ending = self.ending
        agreed = ending if isinstance(ending, Count) and ending.dead == dead else Count(dead)
        return count(self.cells, agreed, self.setup, self.prisoners)

    @cached_property
    def result(self) -> str | None:
        """The result as SGF writes it, such as B+3.5, W+R, or 0 for a draw. None until the end."""
        match self.ending:
            case Resign(color):
                cause = "T" if isinstance(self.ending, TimeOut) else "R"
                return f"{'W' if color == BLACK else 'B'}+{cause}"
            case CaptureWin(winner):
                return "B+" if winner == BLACK else "W+"
            case Count(dead):
                lead = self.score(dead).black_lead
                return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"
        return None

    @property
    def winner(self) -> int | None:
        return {"B": BLACK, "W": WHITE}.get((self.result or "?")[0])

    @property
    def proposed_winner(self) -> int | None:
        if isinstance(self.ending, Count) and self.ending.proposed is not None:
            return replace(self, ending=Count(self.ending.proposed)).winner
        return self.winner


def _differences(before: Cells, after: Cells) -> tuple[int, ...]:
    return tuple(np.flatnonzero(before != after).tolist())
