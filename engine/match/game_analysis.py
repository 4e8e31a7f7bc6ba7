"""The analysis of a whole line: what to look at next, who led, and which turns cost most."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic

from engine.match.analysis import Assessment, Effort, cost
from engine.match.tree import Node, P, Resign

DEEPEST = 2000  # Actions. Real games are a quarter of this at most.
GLANCES, LOOKS = 130, 3  # Positions in one question, which then takes about half a second.
MISTAKES = 5


@dataclass(frozen=True)
class Mistake:
    depth: int  # Of the position in which it was made.
    side: int
    loss: float


class GameAnalysis(Generic[P]):
    """Every position gets a glance, then a look, and the worst mistakes a study."""

    def __init__(
        self, line: Sequence[Node[P]], known: dict[Node[P], Assessment], slip: float, blunder: float
    ) -> None:
        self.line, self._known, self._slip, self._blunder = line, known, slip, blunder
        self._depths = [n for n, node in enumerate(line[:DEEPEST]) if not node.position.is_mid_turn]
        self._find_mistakes()

    def _effort(self, depth: int) -> int:
        found = self._known.get(self.line[depth])
        return -1 if found is None else found.effort

    def learn(self, depths: Sequence[int], answers: Sequence[Assessment]) -> None:
        self._known.update(zip((self.line[depth] for depth in depths), answers, strict=True))
        self._find_mistakes()

    def _find_mistakes(self) -> None:
        seen = [(d, self._known[self.line[d]]) for d in self._depths if self._effort(d) >= 0]
        self.leads = tuple((depth, assessment.lead) for depth, assessment in seen)
        self.progress = sum(a.effort >= Effort.LOOK for _, a in seen) / len(self._depths)
        losses = {turn: self._loss(*turn) for turn in pairwise(self._depths)}
        self._turns = sorted(losses, key=lambda turn: -losses[turn])
        self._mistakes = {
            start: Mistake(start, self.line[start].position.turn, losses[start, end])
            for start, end in self._turns
            if losses[start, end] >= self._slip
            and min(self._effort(start), self._effort(end)) >= Effort.LOOK
        }

    def _loss(self, start: int, end: int) -> float:
        before, after = self._known.get(self.line[start]), self._known.get(self.line[end])
        position, action = self.line[start].position, self.line[start + 1].action
        if not (before and after and position.is_playing) or isinstance(action, Resign):
            return 0.0
        if self.line[end].position.turn == position.turn:  # A file's set-up, or a move out of turn.
            return 0.0
        return cost(position.turn, action, before, after)

    def mistake_at(self, depth: int) -> Mistake | None:
        return self._mistakes.get(depth)

    def is_confirmed(self, mistake: Mistake) -> bool:
        end = self._depths[self._depths.index(mistake.depth) + 1]
        return min(self._effort(mistake.depth), self._effort(end)) >= Effort.STUDY

    def mistakes(self, side: int | None) -> list[Mistake]:
        """Return the costliest, in order of play. Slips that miss the same move count as one."""
        worst: dict[object, Mistake] = {}
        for mistake in self._mistakes.values():
            if side in (None, mistake.side) and len(worst) < MISTAKES:
                missed = self._known[self.line[mistake.depth]].line[:1]
                is_blunder = mistake.loss >= self._blunder
                worst.setdefault(mistake if is_blunder else (mistake.side, missed), mistake)
        return sorted(worst.values(), key=lambda mistake: mistake.depth)

    def next_task(self, here: int, side: int | None) -> tuple[tuple[int, ...], Effort] | None:
        """Return the depths to assess next. What the player is looking at goes first."""
        watched = [here] if here in self._depths else []
        spread = sorted(self._depths, key=lambda depth: depth % 2)  # The first graph is whole.
        suspects = [depth for turn in self._turns for depth in turn]
        worst = {mistake.depth for mistake in self.mistakes(side)}
        doubts = [depth for turn in self._turns if turn[0] in worst for depth in turn]
        for depths, effort, count in (
            (spread, Effort.GLANCE, GLANCES),
            (watched, Effort.LOOK, 1),
            (suspects, Effort.LOOK, LOOKS),
            (watched + doubts, Effort.STUDY, 1),
        ):
            if due := [depth for depth in dict.fromkeys(depths) if self._effort(depth) < effort]:
                return tuple(due[:count]), effort
        return None
