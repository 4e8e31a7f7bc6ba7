"""Life and death inside a solid wall, with no limit on moves.

A group is dead if it can be captured whatever it does, and alive otherwise, so a seki lives. The
host goes on for as long as it has a threat: a move that Black could not afford to ignore.
"""

from collections.abc import Iterable

import numpy as np

from engine.core.translation import _
from engine.go.board import EDGE, EMPTY, PASS, chains, flood
from engine.go.position import Position
from engine.go.puzzles.catalogue import name_of
from engine.go.puzzles.referee import CaptureReferee
from engine.go.puzzles.solver import SolverNode
from engine.match.puzzles import Verdict


class LifeAndDeathReferee(CaptureReferee):
    def region(self) -> Iterable[int]:
        """Return the points on the prey's side of the attacker's largest chain."""
        cells = self.problem.start.cells
        bare = np.where(cells == EDGE, EDGE, EMPTY).astype(np.int8)
        bare[max((stones for stones, _free in chains(cells, self.attacker)), key=len)] = EDGE
        return flood(bare, self.prey)[0].tolist()

    def advice(self, node: SolverNode) -> str:
        if self.player == self.attacker:
            return _("Shrink White's room, or take the point that would split it into two eyes.")
        return _("Widen your room, or take the point that splits it into two eyes.")

    def verdict(self, position: Position) -> Verdict:
        node = self.node(position)
        if not position.is_playing:  # White had no need to answer, and Black has passed too.
            return Verdict("refuted", _("The marked stones live, and can never be taken."))
        is_caught = self.solver.is_caught(node)
        if is_caught != (self.player == self.attacker):
            return self._refutation(node, position.last_move)
        if threat := self._hardest_threat(node):
            sentence = _("Good. White tries {point}.").format(point=name_of(threat.move))
            return self.shown("on track", sentence, node, [threat])
        if not is_caught:
            sentence = _("Your stones live: White can never take them.")
            return self.shown("solved", sentence, node, [])
        sentence = _("White's stones are dead: nothing can stop their capture.")
        return self.shown("solved", sentence, node, self._capture(node))

    def _hardest_threat(self, node: SolverNode) -> SolverNode | None:
        """Return the losing side's threat that has the fewest answers, if it has any."""
        if node.liberties == 0:
            return None
        threats = [
            child
            for child in self.solver.children(node)
            if child.move != PASS
            and self.solver.is_caught(self.solver.passed(child)) == (node.turn == self.attacker)
        ]
        return min(threats, key=lambda threat: len(list(self.winning_moves(threat))), default=None)

    def _capture(self, node: SolverNode) -> list[SolverNode]:
        """Return a line that captures a dead group. Each move lowers `plies`, so it ends."""
        line = [node]
        while (node := line[-1]).liberties:
            if node.turn == self.attacker:
                line.append(min(self.winning_moves(node), key=self.solver.plies))
            else:
                line.append(self._hardest_threat(node) or self.solver.passed(node))
        return line[1:]

    def _refutation(self, node: SolverNode, move: int | None) -> Verdict:
        if self.player == self.attacker:
            reply = next(self.winning_moves(node))
            best_try = self._hardest_threat(reply)
            is_open = next(self.solver.children(reply), None) is not None
            fate = _("The marked stones live, and can never be taken.")
        else:
            reply = min(self.winning_moves(node), key=self.solver.plies)
            is_open = reply.liberties > 0
            best_try = self._hardest_threat(reply) or (
                self.solver.passed(reply) if is_open else None
            )
            fate = _("Nothing can stop the capture of your stones.")
            fate = fate if is_open else _("Your stones are captured.")
        if move == reply.move == PASS:  # A second pass would end the game.
            return Verdict("refuted", fate, (), self._marks(node.cells))
        answer = (
            _("White need not even answer.") if reply.move == PASS else _("White plays {point}.")
        )
        sentences = [answer.format(point=name_of(reply.move)), fate]
        if move != PASS and move not in self.solver.region:
            sentences.insert(0, _("That is outside the wall."))
        return self.refuted(" ".join(sentences), reply, best_try, is_open=is_open)
