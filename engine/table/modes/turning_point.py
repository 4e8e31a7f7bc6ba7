"""Finds the turn at which a finished game was lost. Review takes over whatever it has found."""

from typing import Generic

from engine.core.translation import _, sentences
from engine.core.worker import JobRunner, Worker
from engine.match.analysis import Effort
from engine.match.analysis_plan import GLANCES, Assess
from engine.match.game_analysis import Turn
from engine.match.match import Match
from engine.match.tree import P, other_side
from engine.table import analysis_jobs
from engine.table.commentary import Commentary

MOST_SUSPECTS = 6  # Turns that are read again, in case a glance has misjudged them.


class TurningPoint(Generic[P]):
    def __init__(self, match: Match[P], worker: Worker, commentary: Commentary[P]) -> None:
        self._match, self._commentary, self._runner = match, commentary, JobRunner(worker)
        self._analysis, winner = commentary.analysis(worker.settings), match.position.winner
        self._loser = other_side(winner) if winner else None
        self._suspects_left = MOST_SUSPECTS
        self.turn: Turn[P] | None = None
        self._begin_next()

    def _begin_next(self) -> None:
        analysis = self._analysis
        suspect, self._task = analysis.turning_point(self._loser), None
        if due := [n for n in analysis.stops if not analysis.findings.has(n, Effort.GLANCE)]:
            self._task = Assess(tuple(due[:GLANCES]), Effort.GLANCE)
        elif suspect and self._suspects_left and suspect.effort < Effort.LOOK:
            self._suspects_left -= 1
            self._task = Assess((suspect.start, suspect.end), Effort.LOOK)
        if self._task:
            self._runner.start(analysis_jobs.job_for(self._commentary, self._task))
        else:
            self.turn = suspect

    def update(self) -> None:
        if self._task and (answer := self._runner.poll()) is not None:
            analysis_jobs.store_answer(self._analysis, self._task, answer)
            self._begin_next()
            if not self._task:
                self._match.save_analysis()

    def stop(self) -> None:
        self._runner.cancel()

    @property
    def words(self) -> str:
        if self._task:
            return _("Looking for the turning point…")
        if not (turn := self.turn):
            return _("No single move decided the game.")
        move = self._commentary.name(turn.start.position, turn.move.action)
        yours = _("Turning point: your move {number} ({move}).")
        theirs = _("Turning point: {name}'s move {number} ({move}).")
        found = self._commentary.sides.say(
            turn.side, yours, theirs, move=move, number=turn.move.number
        )
        drawn = _("That gives up a chance to win.")
        return sentences(found, self._commentary.loss(turn.loss) if self._loser else drawn)
