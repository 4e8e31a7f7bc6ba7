"""Keeps the worker on the most useful part of a review's analysis, and keeps what it finds."""

import math
from collections.abc import Iterator, Sequence
from typing import Generic

from engine.core.translation import _
from engine.core.worker import JobRunner, Worker
from engine.input.commands import InReview
from engine.match import analysis_plan
from engine.match.analysis_plan import Task
from engine.match.game_analysis import Turn
from engine.match.match import Match
from engine.match.rewards import is_unaided_so_far
from engine.match.tree import Node, P
from engine.table import analysis_jobs
from engine.table.commentary import Commentary
from engine.ui.sheet import Button

LISTED = 5
DWELL_SECONDS = 1.0  # On one position, before it is read more deeply.
SAVING_SECONDS = 5.0


class Analyst(Generic[P]):
    """Chooses a review's next job for the worker, and stores each answer.

    Its `analysis` is of the main line, whatever variation is on the board.
    """

    def __init__(self, match: Match[P], worker: Worker, commentary: Commentary[P]) -> None:
        self._match, self._worker, self._commentary = match, worker, commentary
        self._runner = JobRunner(worker)
        self.is_on = not (is_unaided_so_far(match.record) or match.record.is_problem)
        self.side = match.record.challenger  # Whose mistakes.
        self.version = 0  # It grows whenever something is found.
        self._edits_seen = match.edits.version
        self._task: Task[P] | None = None
        self._chosen_for: object = None  # All that decided the task.
        self._watched: Sequence[Node[P]] = ()
        self._dwelt, self._unsaved_for = 0.0, -math.inf
        self.analysis = commentary.analysis(worker.settings)

    def _begin_again(self) -> None:
        self.stop()
        self.analysis = self._commentary.analysis(self._worker.settings)
        self.version += 1

    def notice_edits(self) -> None:
        """Begin again if the main line has changed, as it does with a first move."""
        if self._edits_seen != self._match.edits.version:
            self._edits_seen, root = self._match.edits.version, self._match.tree.root
            if list(self.analysis.line) != [root, *root.main_line()]:
                self._begin_again()

    @property
    def listed(self) -> list[Turn[P]]:
        return self.analysis.ranked_mistakes(self.side)[:LISTED]

    @property
    def is_checking(self) -> bool:
        """Whether the list of mistakes may yet change."""
        return self.is_on and any(self._tasks(()))

    def _tasks(self, watched: Sequence[Node[P]]) -> Iterator[Task[P]]:
        has_ranks = self._commentary.has_ranks
        return analysis_plan.tasks(self.analysis, watched, self.listed, has_ranks=has_ranks)

    def update(self, seconds: float, watched: Sequence[Node[P]]) -> float:
        """Store any answer, and return how long nothing will change. The board's node is first."""
        self._dwelt = self._dwelt + seconds if watched == self._watched else 0.0
        self._watched, self._unsaved_for = watched, self._unsaved_for + seconds
        if self._commentary.network(self._worker.settings) != self.analysis.findings.network:
            self._begin_again()
        if self._task and (answer := self._runner.poll()) is not None:
            analysis_jobs.store_answer(self.analysis, self._task, answer)
            self._task, self._unsaved_for = None, max(self._unsaved_for, 0.0)
            self.version += 1
        has_dwelt = self._dwelt >= DWELL_SECONDS
        situation = self.version, watched, self.side, self.is_on, has_dwelt
        if situation != self._chosen_for:
            self._chosen_for = situation
            self._choose(may_deepen=has_dwelt)
        if self._unsaved_for > SAVING_SECONDS or not self._task:
            self._save()
        return math.inf if has_dwelt or not self.is_on else DWELL_SECONDS - self._dwelt

    def _choose(self, *, may_deepen: bool) -> None:
        task = next(self._tasks(self._watched), None) if self.is_on else None
        if not task and self.is_on and may_deepen and self._watched:
            task = analysis_plan.deepening(self.analysis, self._watched[0])
        if task is None:
            self._runner.cancel()
        elif task != self._task:
            self._runner.start(analysis_jobs.job_for(self._commentary, task))
        self._task = task

    def _save(self) -> None:
        if self._unsaved_for >= 0:
            self._unsaved_for = -math.inf
            self._match.save_analysis()

    def stop(self) -> None:
        """Leave the worker free, until the next update."""
        self._runner.cancel()
        self._task = self._chosen_for = None
        self._save()

    def switch(self) -> None:
        self.is_on = not self.is_on
        if self.is_on:
            self._match.advise("analysis")

    def whose(self) -> Button:
        """Return the button that chooses whose mistakes are listed."""
        label = _("By both")
        if self.side:
            label = self._commentary.sides.say(self.side, _("By you"), _("By {name}"))
        return Button(label, self._switch_side, InReview.WHOSE)

    def _switch_side(self) -> None:
        self.side = {None: 1, 1: 2, 2: None}[self.side]
