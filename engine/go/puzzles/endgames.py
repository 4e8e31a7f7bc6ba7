"""Endgames: Black is to get the best score in an enclosed area, counting stones and territory."""

import math

from engine.core.translation import _, ngettext
from engine.go.puzzles.area_search import ATTACKER, DEFENDER, AreaNode
from engine.go.puzzles.area_solver import AreaSolver, passed
from engine.go.puzzles.catalogue import Problem
from engine.go.puzzles.fights import FightReferee, hardest


class EndgameReferee(FightReferee):
    def __init__(self, problem: Problem, budget: float = math.inf) -> None:
        super().__init__(problem, budget)
        self._solvers = {self.goal.score: self.lenient_solver}

    def _solver_for(self, score: int) -> AreaSolver:
        if score not in self._solvers:
            goal = self.goal._replace(score=score, ko_master=ATTACKER)
            self._solvers[score] = AreaSolver(goal, self.budget)
        return self._solvers[score]

    def best_score(self, node: AreaNode) -> int:
        """Return Black's lead in the area after best play by both, if Black wins every ko."""
        score = self.goal.score
        while self._solver_for(score).winner(node) == DEFENDER:
            score -= 1
        while self._solver_for(score + 1).winner(node) == ATTACKER:
            score += 1
        return score

    def resistance(self, node: AreaNode) -> AreaNode | None:
        """Return White's hardest threat of those that lose nothing, so Black never gains slack."""
        one_more = self._solver_for(self.goal.score + 1)
        threats = [each for each in self.solver.threats(node) if one_more.winner(each) == DEFENDER]
        return hardest(self.solver, threats)

    def punishment(self, node: AreaNode) -> AreaNode:
        solver = self._solver_for(self.best_score(node) + 1)
        replies = solver.winning_moves(node)
        return min(replies, key=lambda each: len(solver.threats(each)), default=passed(node))

    def success(self, node: AreaNode) -> str:
        return _("That is the best endgame: you have not lost a point.")

    def failure(self, node: AreaNode) -> str:
        loss = self.goal.score - self.best_score(node)
        if loss <= 0:  # The game was ended too soon, or left to a ko.
            return _("There was more to be had.")
        return ngettext(
            "You end {count} point worse off than you could have.",
            "You end {count} points worse off than you could have.",
            loss,
        ).format(count=loss)
