"""Captures, nets and ladders: Black hunts over the whole board, and White runs."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from engine.core.translation import _, ngettext
from engine.go.board import PASS
from engine.go.position import Position
from engine.go.puzzles.catalogue import POINTS, marks, name_of
from engine.go.puzzles.referee import CaptureReferee
from engine.go.puzzles.solver import SolverNode
from engine.match.puzzles import Verdict, moves_left

LONGEST_SHOWN_LINE = 25  # Plies. A ladder across the board is shorter; a ko might never end.


class ChaseReferee(CaptureReferee):
    def region(self) -> Iterable[int]:
        return POINTS.values()

    def advice(self, node: SolverNode) -> str:
        if node.liberties == 1:
            return _("The marked chain has one liberty left: fill it.")
        if self.problem.kind == "ladder":
            return _("Give atari from the side that leaves White only two liberties after it runs.")
        if next(self.winning_moves(node)).liberties == node.liberties:
            return _("Leave its liberties alone for now: first block the way that it would run.")
        return _("Take a liberty, from the side on which White would most like to run.")

    def verdict(self, position: Position) -> Verdict:
        node = self.node(position)
        if node.liberties == 0:
            count = len(position.change.captured)
            sentence = ngettext("You capture {count} stone.", "You capture {count} stones.", count)
            return Verdict("solved", sentence.format(count=count))
        if not self.solver.is_caught(node):
            return self._refutation(node)
        replies = (reply for reply in self.solver.children(node) if reply.move != PASS)
        exits = self.liberties(node)  # Of equal replies, running looks most like a try.
        reply = max(replies, key=lambda reply: (self._resistance(reply), reply.move in exits))
        sentence = _("Good. White tries {point}.").format(point=name_of(reply.move))
        if self.problem.moves:
            sentence += " " + moves_left(int(node.left))
        return self.shown("on track", sentence, node, [reply])

    def _resistance(self, reply: SolverNode) -> int:
        if self.problem.moves is None:
            return self.solver.plies(reply)
        limits = range(1, int(reply.left))
        sooner = (left for left in limits if self.solver.is_caught(reply._replace(left=left)))
        return next(sooner, int(reply.left))

    def _escape(self, node: SolverNode) -> SolverNode:
        """Return a reply that gets away, or else any: a move that is no atari ends a ladder."""
        return next(chain(self.winning_moves(node), self.solver.children(node)))

    def _refutation(self, node: SolverNode) -> Verdict:
        """Return a verdict that shows White's answer, and Black's ataris until it has no more."""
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
        return replace(verdict, markup=verdict.markup + rings)

    def _reason(self, node: SolverNode, line: list[SolverNode]) -> str:
        end = line[-1]
        if self.problem.moves is None and node.liberties > 1:
            sentence = _("That is no atari, so it is no ladder: White is free to play {point}.")
        elif self.problem.moves is None:
            sentence = ngettext(
                "White answers at {point}, and breaks out of the ladder with {count} liberty.",
                "White answers at {point}, and breaks out of the ladder with {count} liberties.",
                end.liberties,
            )
        elif end.left == 0:
            sentence = ngettext(
                "White answers at {point}, and still has {count} liberty when your moves run out.",
                "White answers at {point}, and still has {count} liberties when your moves run "
                "out.",
                end.liberties,
            )
        else:  # There are more liberties than moves, so always several.
            sentence = ngettext(
                "White answers at {point} and gets {count} liberties, which you cannot fill in "
                "{left} move.",
                "White answers at {point} and gets {count} liberties, which you cannot fill in "
                "{left} moves.",
                int(end.left),
            )
        return sentence.format(point=name_of(line[0].move), count=end.liberties, left=end.left)
