"""The bot's part in a review: it analyses the line being looked at, and says what it finds."""

import math
from bisect import bisect_left
from functools import partial
from operator import attrgetter
from typing import Generic

from engine.core.memo import Memo
from engine.core.translation import _
from engine.core.worker import JobRunner, Worker
from engine.input.commands import InReview
from engine.match.analysis import Assessment, Effort
from engine.match.characters import HOST
from engine.match.game_analysis import DEEPEST, GameAnalysis, Mistake
from engine.match.line_cursor import LineCursor
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.rewards import is_trophy_at_stake
from engine.match.tree import P
from engine.table.commentary import Commentary
from engine.table.modes.demonstration import Demonstrate
from engine.table.modes.review.graph import Graph
from engine.table.modes.review.panels import AnalysisPanel, MistakeRow
from engine.ui.sheet import Button, Panel, button

GRAPH_BLUNDERS = 4  # A lead of this many fills three quarters of its half of the graph.
TICKS = [n * 10**power for power in range(1, 7) for n in (1, 2, 5)]  # Moves between them.


class Analyst(Generic[P]):
    def __init__(
        self, match: Match[P], worker: Worker, commentary: Commentary[P], cursor: LineCursor[P]
    ) -> None:
        self._match, self._commentary, self._cursor = match, commentary, cursor
        self._runner, self._known = JobRunner(worker), match.assessments
        self._blunder = commentary.blunder(cursor.nodes[0].position)
        self._latest: GameAnalysis[P] | None = None
        self._chosen_for: object = None  # All that decided the task.
        self._task: tuple[GameAnalysis[P], tuple[int, ...], Effort] | None = None
        self._is_on = not is_trophy_at_stake(match.record)
        self._side = match.record.challenger  # Whose mistakes.
        self._graphs: Memo[Graph] = Memo()

    @property
    def _analysis(self) -> GameAnalysis[P]:
        line, slip = self._cursor.nodes, self._commentary.slip
        if not self._latest or self._latest.line is not line:
            self._latest = GameAnalysis(line, self._known, slip, self._blunder)
        return self._latest

    @property
    def assessment(self) -> Assessment | None:
        return self._known.get(self._cursor.node)

    def update(self) -> None:
        """Learn any answer, and keep the worker on the most useful task."""
        if self._task and (answers := self._runner.poll()):
            self._task[0].learn(self._task[1], answers)
            self._task = self._chosen_for = None
        analysis = self._analysis
        situation = analysis, self._cursor.depth, self._side, self._is_on
        if situation == self._chosen_for:
            return
        self._chosen_for = situation
        task = analysis.next_task(self._cursor.depth, self._side) if self._is_on else None
        if task is None:
            self.stop()
        elif (analysis, *task) != self._task:
            self._task = analysis, *task
            self._runner.start(self._commentary.assessing(analysis.line, *task))

    def stop(self) -> None:
        self._runner.cancel()
        self._task = None

    def _switch(self) -> None:
        self._is_on = not self._is_on
        if is_trophy_at_stake(self._match.record):
            self._match.advise("analysis")

    def _switch_side(self) -> None:
        self._side = {None: 1, 1: 2, 2: None}[self._side]

    def markup(self) -> tuple[Marker, ...]:
        found, cursor, commentary = self.assessment, self._cursor, self._commentary
        if not (self._is_on and found and found.line):
            return ()
        markup = commentary.markup(cursor.node.position, found.line[0], "good")
        if self._analysis.mistake_at(cursor.depth):
            played = cursor.nodes[cursor.depth + 1].action
            markup += commentary.markup(cursor.node.position, played, "bad")
        return markup

    @property
    def mistakes(self) -> list[Mistake]:
        return self._analysis.mistakes(self._side)

    def panels(self, result: str, show: Demonstrate) -> list[Panel]:
        """Return the opinion and the graph. `result` says how the game ended, if it has here."""
        analysis, mistakes = self._analysis, self.mistakes
        key = (analysis, analysis.leads, mistakes)
        graph = self._graphs("graph", key, self._graph, mistakes)
        return [self._panel(mistakes, result or self._words(), show), graph]

    def _graph(self, mistakes: list[Mistake]) -> Graph:
        nodes, colors = self._cursor.nodes, self._commentary.sides.colors
        length = max(len(nodes) - 1, 1)
        scale = GRAPH_BLUNDERS * self._blunder
        if self._commentary.has_territory:  # A rout must not flatten the slips within it.
            scale = max([scale, *(0.7 * abs(lead) for _, lead in self._analysis.leads)])
        leads = tuple((at / length, math.tanh(lead / scale)) for at, lead in self._analysis.leads)
        every = next(n for n in TICKS if nodes[-1].number < 9 * n)
        depth_of = partial(bisect_left, nodes, key=attrgetter("number"))
        ticks = tuple((depth_of(n) / length, n) for n in range(every, nodes[-1].number, every))
        dots = tuple(mistake.depth / length for mistake in mistakes)
        return Graph(leads, dots, (colors[1], colors[2]), ticks)

    def _panel(self, mistakes: list[Mistake], words: str, show: Demonstrate) -> AnalysisPanel:
        found, analysis, whose = self.assessment, self._analysis, _("By both")
        if self._side:
            whose = self._commentary.sides.say(self._side, _("By you"), _("By {name}"))
        switch_off = _("Stop") if analysis.progress < 1 else _("Hide")
        later = [m for m in mistakes if m.depth > self._cursor.depth] or mistakes
        return AnalysisPanel(
            words,
            button(InReview.SHOW_LINE, partial(self._show, show), bool(found and found.line)),
            Button(switch_off if self._is_on else _("Analyse"), self._switch, InReview.ANALYSIS),
            Button(whose, self._switch_side, InReview.WHOSE),
            self._heading(mistakes),
            round(analysis.progress, 2),
            tuple(self._row(mistake, is_next=mistake is later[0]) for mistake in mistakes),
        )

    def _heading(self, mistakes: list[Mistake]) -> str:
        if (progress := self._analysis.progress) < 1:
            return _("Analysed {share:.0%}").format(share=progress)
        if self._is_on and not all(map(self._analysis.is_confirmed, mistakes)):
            return _("Checking…")
        return _("Costliest moves") if mistakes else _("No mistakes")

    def _words(self) -> str:
        found, cursor, commentary = self.assessment, self._cursor, self._commentary
        position = cursor.node.position
        if is_trophy_at_stake(self._match.record):
            return _("Analysis gives hints, so this game would earn no trophy.")
        if found is None:
            if cursor.depth >= DEEPEST:
                text = _("{name} analyses only the first {count:,} steps of a line.")
                return text.format(name=HOST.name, count=DEEPEST)
            if position.is_mid_turn:
                return _("This turn is not over yet.")
            return _("Thinking…") if self._is_on else ""
        if not found.line:
            return commentary.standing(found)
        best = commentary.describe(position, found.line[0])
        if not (mistake := self._analysis.mistake_at(cursor.depth)):
            return " ".join((commentary.standing(found), _("Best: {move}.").format(move=best)))
        played = commentary.name(position, cursor.nodes[cursor.depth + 1].action)
        came, loss = _("Next came {move}.").format(move=played), commentary.loss(mistake.loss)
        return " ".join((came, loss, _("Better: {move}.").format(move=best)))

    def _row(self, mistake: Mistake, *, is_next: bool) -> MistakeRow:
        node, played = self._cursor.nodes[mistake.depth : mistake.depth + 2]
        name = partial(self._commentary.name, node.position)
        move, better = name(played.action), name(self._known[node].line[0])
        label = _("{number}.  {move}  (best {better})")
        label = label.format(number=played.number, move=move, better=better)
        look, key = partial(self._match.look_at, node), InReview.NEXT_MISTAKE if is_next else None
        row = Button(label, look, key, has_focus=node is self._cursor.node)
        loss = f"-{mistake.loss:.{1 if mistake.loss < 10 else 0}f}"
        return MistakeRow(row, self._commentary.sides.colors[mistake.side], loss, node)

    def _show(self, demonstrate: Demonstrate) -> None:
        if found := self.assessment:
            demonstrate(found.line, _("The best line"))
