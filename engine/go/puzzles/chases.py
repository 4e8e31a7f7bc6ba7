"""Captures, nets and ladders: Black hunts over the whole board, and White runs."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from engine.core.translation import _, ngettext
from engine.go.actions import Play
from engine.go.board import AREA, BLACK, EMPTY, PASS, chain_at
from engine.go.position import Position
from engine.go.puzzles.catalogue import POINTS, Problem, marks, name_of
from engine.go.puzzles.referee import Referee, Turn, nearest_first, ringed_hint
from engine.go.puzzles.solver import Solver, SolverNode
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict, moves_left


class ChaseReferee(Referee):
    def __init__(self, problem: Problem, ko_master: int = EMPTY, budget: float = math.inf) -> None:
        super().__init__(problem)
        self.prey, is_ladder = problem.marked[0], problem.kind == "ladder"
        region = np.array(nearest_first(POINTS.values(), problem.marked))
        self.solver = Solver(self.prey, BLACK, region, is_ladder, ko_master, budget)

    def node(self, position: Position) -> SolverNode:
        limit = self.problem.moves or math.inf
        return self.solver.node(position, limit - position.turns_taken[self.player])

    def winning_moves(self, node: SolverNode) -> Iterator[SolverNode]:
        """Yield the moves with which the side to move reaches its goal."""
        is_attacker = node.turn == BLACK
        return (n for n in self.solver.children(node) if self.solver.is_caught(n) == is_attacker)

    def answers(self, position: Position) -> Iterator[Turn]:
        return ((Play(child.move),) for child in self.winning_moves(self.node(position)))

    def hint(self, position: Position, answer: Turn) -> Hint:
        node, others = self.node(position), []
        if node.liberties > 1:
            wanted = range(node.liberties if self.problem.kind == "ladder" else AREA)
            others = [child.move for child in self.solver.children(node, wanted)]
        return ringed_hint(self._advice(node), answer, others, self.problem.marked)

    def markup(self, position: Position) -> tuple[Marker, ...]:
        return self.problem.markup(position.cells)

    def _advice(self, node: SolverNode) -> str:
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
        return Verdict("on track", sentence, (Play(reply.move),), self.problem.markup(reply.cells))

    def liberties(self, node: SolverNode) -> list[int]:
        return sorted(chain_at(node.cells, self.prey)[1].tolist())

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
        """Return a verdict that shows White's answer, and offers Black's best atari after it."""
        reply, ataris = self._escape(node), []
        is_broken_off = self.problem.moves is None and node.liberties > 1
        if reply.left > 0 and not is_broken_off:
            ataris = list(self.solver.children(reply, range(min(2, reply.liberties))))
        atari = min(ataris, key=lambda each: self._escape(each).liberties, default=None)
        sentence = (
            _("That lets White get away, with {point}.") if atari else self._reason(node, reply)
        )
        sentence = sentence.format(
            point=name_of(reply.move), count=reply.liberties, left=reply.left
        )
        is_open = bool(atari or (self.problem.moves and reply.left > 0))
        markup = self.problem.markup(reply.cells) + marks(self.liberties(reply), "ring", "bad")
        best_try = (Play(atari.move),) if atari else ()
        return Verdict("refuted", sentence, (Play(reply.move),), markup, is_open, best_try)

    def _reason(self, node: SolverNode, end: SolverNode) -> str:
        """Return why the chase is over, with {point}, {count} and {left} still to be filled in."""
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
        return sentence
