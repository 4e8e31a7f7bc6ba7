"""Fights in an enclosed area: life and death, tesuji, capturing races, cutting and connecting.

Stones are dead if they can be captured whatever they do, and alive otherwise, so a seki lives.
Black is right only if the goal is reached though White wins every ko. The host goes on while it
has a threat: a move that Black could not afford to ignore.
"""

import math
from collections.abc import Iterator
from functools import cached_property

from engine.core.translation import N_, _, sentences
from engine.go.actions import Play
from engine.go.board import BLACK, EMPTY, PASS, SIDES, chain_at, opponent
from engine.go.position import Position
from engine.go.puzzles.area_search import ATTACKER, DEFENDER, NO_POINT, AreaNode
from engine.go.puzzles.area_solver import Area, AreaSolver, Budget, passed
from engine.go.puzzles.catalogue import POINTS, Kind, Problem, name_of
from engine.go.puzzles.referee import Referee, Turn, ringed_hint
from engine.match.markup import Marker
from engine.match.puzzles import Hint, Verdict

MOST_MOVES = 5  # After so many right moves the host gives up, since the rest is mopping up.
LONGEST_CAPTURE_SHOWN = 15  # In plies.
ADVICE: dict[Kind, str] = {
    "kill": N_("Shrink White's room, or take the point that would split it into two eyes."),
    "live": N_("Widen your room, or take the point that splits it into two eyes."),
    "tesuji": N_("Do not be afraid to give up a stone: its capture may cost White a liberty."),
    "race": N_("Count the liberties of both sides. Outside ones are mostly filled first."),
    "cut": N_("Find each way by which White could join up, and look for a move that stops all."),
    "connect": N_("Find where White could cut, and look for a move that guards every such point."),
    "endgame": N_("Compare what each move gains, and whether White would have to answer it."),
}


class FightReferee(Referee):
    def __init__(self, problem: Problem, budget: float = math.inf) -> None:
        super().__init__(problem)
        cells, self.budget = problem.start.cells, Budget(budget)
        self.area = Area(problem.points)
        prey, ward = (POINTS.get(name or "", PASS) for name in (problem.target, problem.ward))
        self.attacker = opponent(int(cells[prey])) if prey else BLACK
        self.side = ATTACKER if self.attacker == BLACK else DEFENDER  # The player's.
        self.goal = self.area.goal(cells, self.attacker, prey, ward, problem.score or 0)
        self.solver = AreaSolver(self.goal._replace(ko_master=1 - self.side), self.budget)

    @cached_property
    def lenient_solver(self) -> AreaSolver:
        """The solver for which the player wins every ko."""
        return AreaSolver(self.goal._replace(ko_master=self.side), self.budget)

    def node(self, position: Position) -> AreaNode:
        return self.area.node(position.cells, self.attacker, position.turn, position.ko)

    def play(self, node: AreaNode) -> Play:
        """Return the move that led to the node."""
        return Play(self.area.points[node.move])

    def answers(self, position: Position) -> Iterator[Turn]:
        node = self.node(position)
        is_over = not position.is_playing or not self._is_enclosed(position)
        right = [] if is_over else self.solver.winning_moves(node)
        if self.side == ATTACKER:
            right.sort(key=self.solver.plies)
        return ((self.play(child),) for child in right)

    def markup(self, position: Position) -> tuple[Marker, ...]:
        return self.problem.markup(position.cells)

    def hint(self, position: Position, answer: Turn) -> Hint:
        moves = [self.play(child).point for child in self.solver.moves(self.node(position))]
        return ringed_hint(_(ADVICE[self.problem.kind]), answer, moves, [])

    def verdict(self, position: Position) -> Verdict:
        node = self.node(position)
        if not position.is_playing or not self._is_enclosed(position):
            sentence = _("That is outside the dotted area.") if position.is_playing else None
            return Verdict("refuted", sentence or self.failure(node), (), self.markup(position))
        if self.solver.winner(node) != self.side:
            return self._refutation(position, node)
        if position.turns_taken[BLACK] < MOST_MOVES and (threat := self.resistance(node)):
            play = self.play(threat)
            sentence = _("Good. White tries {point}.").format(point=name_of(play.point))
            return Verdict("on track", sentence, (play,), self.markup(position.after(play)))
        line = tuple(self.play(each) for each in self._capture(node))
        for play in line:
            position = position.after(play)
        return Verdict("solved", self.success(node), line, self.markup(position))

    def success(self, node: AreaNode) -> str:
        if self.problem.kind == "connect":
            return _("Your stones are safe: White cannot cut them off and take them.")
        if self.side == DEFENDER:
            return _("Your stones live: White can never take them.")
        if self.solver.plies(node) == 0:
            return _("You capture the marked stones.")
        if self.goal.ward:
            return _("You win the race: White's stones run out of liberties first.")
        return _("White's stones are dead: nothing can stop their capture.")

    def failure(self, node: AreaNode) -> str:
        if self._is_captured(node):
            return _("Your stones are captured.")
        if self.side == DEFENDER:
            return _("Nothing can stop the capture of your stones.")
        if self.goal.ward:
            return _("You can no longer win the race.")
        if self.problem.kind == "kill":
            return _("The marked stones live, and can never be taken.")
        return _("The marked stones can no longer be caught.")

    def resistance(self, node: AreaNode) -> AreaNode | None:
        """Return White's best try against a player who is right, if there is any."""
        return hardest(self.solver, self.solver.threats(node))

    def punishment(self, node: AreaNode) -> AreaNode:
        """Return a reply after which the player fails, even if they win every ko."""
        solver = self.lenient_solver
        replies = solver.winning_moves(node)
        if node.turn == ATTACKER:
            return min(replies, key=solver.plies, default=passed(node))
        return min(replies, key=lambda each: len(solver.threats(each)), default=passed(node))

    def _refutation(self, position: Position, node: AreaNode) -> Verdict:
        is_ko = self.lenient_solver.winner(node) == self.side
        if is_ko:
            reply = next(iter(self.solver.winning_moves(node)), passed(node))
            fate = _("That leaves it to a ko, and there is a way without one.")
        else:
            reply = self.punishment(node)
            fate = self.failure(reply)
        play = self.play(reply)
        if play.point == PASS and (is_ko or position.last_move == PASS):  # Two passes end a game.
            return Verdict("refuted", fate, (), self.markup(position))
        answer = _("White plays {point}.") if play.point else _("White need not even answer.")
        said = [answer.format(point=name_of(play.point)), fate]
        if position.last_move and position.last_move not in self.area:
            said.insert(0, _("That is outside the dotted area."))
        onward = None if is_ko else self._best_try(reply)
        markup = self.markup(position.after(play))
        best_try = (self.play(onward),) if onward else ()
        is_open = bool(onward) or not (is_ko or self._is_decided(reply))
        return Verdict("refuted", sentences(*said), (play,), markup, is_open, best_try)

    def _is_decided(self, node: AreaNode) -> bool:
        return self._is_captured(node) or not self.goal.prey or not self.solver.moves(node)

    def _is_captured(self, node: AreaNode) -> bool:
        return bool(self.goal.ward & ~node.attackers or self.goal.prey & ~node.defenders)

    def _best_try(self, node: AreaNode) -> AreaNode | None:
        if self._is_captured(node):
            return None
        threat = hardest(self.lenient_solver, self.lenient_solver.threats(node))
        return threat or (passed(node) if self.side == DEFENDER else None)

    def _capture(self, node: AreaNode) -> list[AreaNode]:
        """Return a short line that takes dead stones off the board, if there is one to show."""
        line = [node]
        if not self.goal.prey or self.side == DEFENDER:
            return []
        while self.solver.plies(node := line[-1]):
            if node.turn == ATTACKER:
                wins = self.solver.winning_moves(node)
                line.append(min(wins, key=self.solver.plies, default=passed(node)))
            else:
                line.append(self.resistance(node) or passed(node))
            is_waiting = node.turn == ATTACKER and line[-1].move == NO_POINT  # For a ko.
            if is_waiting or len(line) > LONGEST_CAPTURE_SHOWN:
                return []
        return line[1:]

    def _is_enclosed(self, position: Position) -> bool:
        """Return whether each stone around the area still stands, with a liberty outside it."""
        start, cells = self.problem.start.cells, position.cells
        outside = [point for point in POINTS.values() if point not in self.area]
        if (start[outside] == cells[outside]).all():
            return True
        rim = {point + side for point in self.area.indices for side in SIDES}.intersection(outside)
        return all(
            cells[stone] != EMPTY and set(chain_at(cells, stone)[1].tolist()).intersection(outside)
            for stone in rim
        )


def hardest(solver: AreaSolver, threats: list[AreaNode]) -> AreaNode | None:
    """Return the threat with the fewest answers, and if possible one that no capture answers."""

    def ease(threat: AreaNode) -> tuple[int, bool]:
        answers, mover = solver.winning_moves(threat), 1 - threat.turn
        return len(answers), any(answer[mover] != threat[mover] for answer in answers)

    return min(threats, key=ease, default=None)
