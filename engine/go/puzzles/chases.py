"""Captures, nets and ladders: Black hunts over the whole board, and White runs."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from engine.core.english import counted
from engine.go.board import PASS
from engine.go.position import Position
from engine.go.puzzles.catalogue import POINTS, marks, name_of
from engine.go.puzzles.referee import CaptureReferee
from engine.go.puzzles.solver import SolverNode
from engine.match.puzzles import Verdict

LONGEST_SHOWN_LINE = 25  # Plies. A ladder across the board is shorter; a ko might never end.


class ChaseReferee(CaptureReferee):
    def region(self) -> Iterable[int]:
        return POINTS.values()

    def advice(self, node: SolverNode) -> str:
        if node.liberties == 1:
            return "The marked chain has one liberty left: fill it."
        if self.problem.kind == "ladder":
            return "Give atari from the side that leaves White only two liberties after it runs."
        if next(self.winning_moves(node)).liberties == node.liberties:
            return "Leave its liberties alone for now: first block the way that it would run."
        return "Take a liberty, from the side on which White would most like to run."

    def verdict(self, position: Position) -> Verdict:
        node = self.node(position)
        if node.liberties == 0:
            taken = counted(len(position.change.captured), "stone")
            return Verdict("solved", f"You capture {taken}.")
        if not self.solver.is_caught(node):
            return self._refutation(node)
        replies = (reply for reply in self.solver.children(node) if reply.move != PASS)
        exits = self.liberties(node)  # Of equal replies, running looks most like a try.
        reply = max(replies, key=lambda reply: (self._resistance(reply), reply.move in exits))
        sentence = f"Good. White tries {name_of(reply.move)}"
        if self.problem.moves:
            sentence += f", and you have {counted(int(node.left), 'move')} left"
        return self.shown("on track", f"{sentence}.", node, [reply])

    def _resistance(self, reply: SolverNode) -> int:
        if self.problem.moves is None:
            return self.solver.plies(reply)
        limits = range(1, int(reply.left))
        sooner = (left for left in limits if self.solver.is_caught(reply._replace(left=left)))
        return next(sooner, int(reply.left))

    def _escape(self, node: SolverNode) -> SolverNode:
        """A move that is no atari ends a ladder even if no reply would get away."""
        return next(chain(self.winning_moves(node), self.solver.children(node)))

    def _refutation(self, node: SolverNode) -> Verdict:
        """White answers, and Black goes on with ataris for as long as it has any."""
        line = [self._escape(node)]
        is_broken_off = self.problem.moves is None and node.liberties > 1
        while len(line) < LONGEST_SHOWN_LINE and line[-1].left > 0 and not is_broken_off:
            ataris = self.solver.children(line[-1], range(min(2, line[-1].liberties)))
            tries = [(atari, self._escape(atari)) for atari in ataris]
            if not tries:
                break
            line += min(tries, key=lambda pair: pair[1].liberties)
        verdict = self.shown("refuted", self._reason(node, line), node, line)
        rings = marks(self.liberties(line[-1]), "ring", "bad")
        return replace(verdict, signs=verdict.signs + rings)

    def _reason(self, node: SolverNode, line: list[SolverNode]) -> str:
        answer, end = name_of(line[0].move), line[-1]
        liberties = counted(end.liberties, "liberty", "liberties")
        if self.problem.moves is None and node.liberties > 1:
            return f"That is no atari, so it is no ladder: White is free to play {answer}."
        if self.problem.moves is None:
            return f"White answers at {answer}, and breaks out of the ladder with {liberties}."
        if end.left == 0:
            return f"White answers at {answer}, and still has {liberties} when your moves run out."
        left = counted(int(end.left), "move")
        return f"White answers at {answer} and gets {liberties}, which you cannot fill in {left}."
