"""What has been found of a whole game: who led, which turns cost most, and which to learn from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from engine.match.analysis import Assessment, Effort, Habit, cost
from engine.match.findings import Findings, Ranks
from engine.match.tree import Node, P, is_move

DEEPEST = 2000  # Actions. Real games are a quarter of this at most.
RANKS_STRONGER = 4


@dataclass(frozen=True)
class Turn(Generic[P]):
    """A turn that has been judged. It goes from `start` to `end`, and `move` is its first node."""

    start: Node[P]
    move: Node[P]
    end: Node[P]
    before: Assessment
    after: Assessment
    loss: float
    avoidable: float | None = None  # The part of the loss that stronger players would avoid.
    suggestion: Any = None  # The good move that they are likeliest to find.

    @property
    def side(self) -> int:
        return self.start.position.turn

    @property
    def effort(self) -> int:
        return min(self.before.effort, self.after.effort)

    @property
    def habit_effort(self) -> int:
        """The visits that each of stronger players' moves needs, to be held against this one."""
        return math.ceil(min(self.effort, Effort.LOOK) / 4)

    @property
    def swing(self) -> float:
        """How far the mover's chance of winning fell."""
        return (self.before.win_rate - self.after.win_rate) * (1 if self.side == 1 else -1)

    @property
    def is_best(self) -> bool:
        return self.before.line[:1] == (self.move.action,)

    @property
    def better(self) -> Any:
        """The move to recommend."""
        return self.suggestion or self.before.line[0]


def can_be_judged(end: Node[P]) -> bool:
    """Return whether the node ends a turn in which the side to play made a move."""
    move = end.turn()[0]
    if not move.parent or end.position.is_mid_turn or not is_move(move.action):
        return False
    side = move.before.turn
    return move.before.is_playing and getattr(move.action, "color", side) == side


def has_blast(end: Node[P]) -> bool:
    """Return whether a blast followed the move in the turn that ends at this node."""
    move = end.turn()[0]
    return move is not end and not move.position.is_provisional


def judge(end: Node[P], findings: Findings[P]) -> Turn[P] | None:
    """Return the turn that ends at this node, or None until both of its ends are assessed."""
    move = end.turn()[0]
    if not (start := move.parent) or not can_be_judged(end):
        return None
    before, after, side = findings.assessment(start), findings.assessment(end), start.position.turn
    if not (before and after and before.line):
        return None
    return Turn(start, move, end, before, after, cost(side, move.action, before, after))


def tolerance(loss: float, slip: float) -> float:
    """Return the most that a move may lose, and still put right a mistake of that size."""
    return min(max(loss / 4, slip / 2), 1.5 * slip)


def _with_habits(turn: Turn[P], habits: Sequence[Habit], slip: float) -> Turn[P]:
    known = {c.line[0]: turn.before.fall_to(c.lead, turn.side) for c in turn.before.candidates}
    known[turn.move.action] = turn.loss
    losses = [known.get(h.action, turn.before.fall_to(h.lead, turn.side)) for h in habits]
    pairs = list(zip(habits, losses, strict=True))
    saved = sum(habit.chance * max(turn.loss - loss, 0) for habit, loss in pairs)
    good = [habit for habit, loss in pairs if loss <= tolerance(turn.loss, slip)]
    return replace(
        turn,
        avoidable=saved / (sum(habit.chance for habit in habits) or 1),
        suggestion=max(good, key=lambda habit: habit.chance).action if good else None,
    )


class GameAnalysis(Generic[P]):
    """The judged turns of one line of play, and the mistakes among them.

    A mistake loses `slip` or more, in a search that was asked for `min_visits` or more.
    """

    def __init__(
        self,
        line: Sequence[Node[P]],
        findings: Findings[P],
        slip: float,
        blunder: float,
        min_visits: int = Effort.LOOK,
    ) -> None:
        self.line, self.findings = line, findings
        self.stops = [node for node in line[:DEEPEST] if not node.position.is_mid_turn]
        self._slip, self._blunder, self._min_visits = slip, blunder, min_visits
        self.refresh()

    def refresh(self) -> None:
        """Take in whatever has been added to the findings."""
        findings = self.findings
        self.progress = sum(findings.has(n, self._min_visits) for n in self.stops) / len(self.stops)
        self.turns = [turn for end in self.stops[1:] if (turn := judge(end, findings))]
        self._mistakes: dict[Node[P], Turn[P]] = {}
        for turn in self.turns:
            if turn.loss >= self._slip and turn.effort >= self._min_visits:
                rank = self.stronger_rank(turn.side)
                habits = None
                if rank is not None:
                    habits = findings.habits(turn.start, rank, turn.habit_effort)
                turn = turn if habits is None else _with_habits(turn, habits, self._slip)
                self._mistakes[turn.start] = turn

    @property
    def ranks(self) -> Ranks | None:
        """The ranks that the whole line suggests, once they have been estimated."""
        return self.findings.ranks(self.stops[-1])

    def stronger_rank(self, side: int) -> int | None:
        """Return the rank whose habits that side's mistakes are held against, if it has one."""
        span = (self.ranks or {}).get(side)
        return span[1] + RANKS_STRONGER if span else None

    def mistake_at(self, start: Node[P]) -> Turn[P] | None:
        return self._mistakes.get(start)

    def mistakes(self, side: int | None = None) -> list[Turn[P]]:
        """Return every mistake of that side, or of both, in order of play."""
        return [turn for turn in self._mistakes.values() if side in (None, turn.side)]

    def turning_point(self, side: int | None) -> Turn[P] | None:
        """Return the slip, of that side or of either, that cost most of the chance of winning."""
        slips = (t for t in self.turns if side in (None, t.side) and t.loss >= self._slip)
        return max(slips, key=lambda turn: (round(turn.swing, 1), turn.loss), default=None)

    def ranked_mistakes(self, side: int | None = None) -> list[Turn[P]]:
        """Return the mistakes with the most to teach first. Slips that miss one move are one."""
        ordered: dict[object, Turn[P]] = {}
        for turn in sorted(self.mistakes(side), key=_worth, reverse=True):
            missed = turn.side, turn.before.line[0]
            ordered.setdefault(turn.start if turn.loss >= self._blunder else missed, turn)
        return list(ordered.values())


def _worth(mistake: Turn[P]) -> tuple[float, float]:
    return mistake.loss / 2 if mistake.avoidable is None else mistake.avoidable, mistake.loss
