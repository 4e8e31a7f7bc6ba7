"""The cat's part in a review: it surveys the line being looked at, and says what it finds."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Generic

import pygame

from engine.core.memo import Memo
from engine.match.analysis import Assessment
from engine.match.match import Match
from engine.match.signs import Sign
from engine.match.survey import DEEPEST, Mistake, Survey
from engine.match.trail import Trail
from engine.match.tree import Node, P
from engine.table.demonstration import Demonstration
from engine.table.mind import Question
from engine.table.review.graph import Graph
from engine.table.review.panels import Opinion, Slip
from engine.ui.sheet import Button, Panel

if TYPE_CHECKING:
    from engine.table.table import Table

GRAPH_BLUNDERS = 4  # A lead of this many fills three quarters of its half of the graph.
TICKS = [n * 10**power for power in range(1, 7) for n in (1, 2, 5)]  # Moves between them.


class Analyst(Generic[P]):
    def __init__(
        self,
        table: "Table[P]",
        trail: Trail[P],
        game: Match[P],
        look_at: Callable[[Node[P] | None], None],
    ) -> None:
        self._table, self._trail, self._game, self._look_at = table, trail, game, look_at
        self._known = game.assessments
        self._blunder = table.adviser.blunder(trail.nodes[0].position)
        self._surveyed: Survey[P] | None = None
        self._is_on = not game.has_trophy_at_stake
        self._side = table.sides.near if table.sides.record.cat else None  # Whose mistakes.
        self._graphs: Memo[Graph] = Memo()

    @property
    def _survey(self) -> Survey[P]:
        line, slip = self._trail.nodes, self._table.adviser.slip
        if not self._surveyed or self._surveyed.line is not line:
            self._surveyed = Survey(line, self._known, slip, self._blunder)
        return self._surveyed

    @property
    def assessment(self) -> Assessment | None:
        return self._known.get(self._trail.node)

    def question(self) -> Question | None:
        survey = self._survey
        task = survey.next_task(self._trail.depth, self._side) if self._is_on else None
        if task is None:
            return None

        def hear(answers: list[Assessment]) -> None:
            survey.learn(task[0], answers)
            self._table.mind.retry()

        return self._table.adviser.question(survey.line, *task, hear, errand=(survey, task))

    def _switch(self) -> None:
        self._is_on = not self._is_on
        if self._game.has_trophy_at_stake:
            self._game.take_hint()
        self._table.mind.retry()

    def _switch_side(self) -> None:
        self._side = {None: 1, 1: 2, 2: None}[self._side]
        self._table.mind.retry()

    def signs(self) -> tuple[Sign, ...]:
        found, trail, adviser = self.assessment, self._trail, self._table.adviser
        if not (self._is_on and found and found.line):
            return ()
        signs = adviser.signs(trail.node.position, found.line[0], "good")
        if self._survey.mistake_at(trail.depth):
            signs += adviser.signs(trail.node.position, trail.nodes[trail.depth + 1].action, "bad")
        return signs

    @property
    def mistakes(self) -> list[Mistake]:
        return self._survey.mistakes(self._side)

    def panels(self) -> list[Panel]:
        survey, mistakes = self._survey, self.mistakes
        key = (survey, survey.leads, mistakes)
        return [self._opinion(mistakes), self._graphs("graph", key, self._graph, mistakes)]

    def _graph(self, mistakes: list[Mistake]) -> Graph:
        nodes, colors = self._trail.nodes, self._table.side_colors
        length = max(len(nodes) - 1, 1)
        scale = GRAPH_BLUNDERS * self._blunder
        if self._table.adviser.has_territory:  # A rout must not flatten the slips within it.
            scale = max([scale, *(0.7 * abs(lead) for _, lead in self._survey.leads)])
        leads = tuple((at / length, math.tanh(lead / scale)) for at, lead in self._survey.leads)
        every = next(n for n in TICKS if nodes[-1].number < 9 * n)
        numbers = range(every, nodes[-1].number, every)
        ticks = tuple(
            (bisect_left(nodes, n, key=attrgetter("number")) / length, n) for n in numbers
        )
        return Graph(
            leads, tuple(m.depth / length for m in mistakes), (colors[1], colors[2]), ticks
        )

    def _opinion(self, mistakes: list[Mistake]) -> Opinion:
        found, survey, table = self.assessment, self._survey, self._table
        name = table.sides.name(self._side) if self._side else "both"
        whose = "By you" if name == "You" else f"By {name}"
        later = [m for m in mistakes if m.depth > self._trail.depth] or mistakes
        return Opinion(
            self._words(),
            Button("Show line", self._show, (pygame.K_w,), bool(found and found.line)),
            Button(
                ("Stop" if survey.progress < 1 else "Hide") if self._is_on else "Analyse",
                self._switch,
                (pygame.K_y,),
            ),
            Button(
                whose if len(whose) <= 10 else whose[:9] + "…", self._switch_side, (pygame.K_f,)
            ),
            self._heading(mistakes),
            round(survey.progress, 2),
            tuple(self._slip(mistake, is_next=mistake is later[0]) for mistake in mistakes),
        )

    def _heading(self, mistakes: list[Mistake]) -> str:
        if (progress := self._survey.progress) < 1:
            return f"Analysed {progress:.0%}"
        if self._is_on and not all(map(self._survey.is_confirmed, mistakes)):
            return "Checking…"
        return "Costliest moves" if mistakes else "No mistakes"

    def _words(self) -> str:
        found, trail, adviser = self.assessment, self._trail, self._table.adviser
        position = trail.node.position
        if position.is_over:
            return self._table.outcome()
        if self._game.has_trophy_at_stake:
            return "Analysis gives hints, so this game would earn no trophy."
        if found is None:
            if trail.depth >= DEEPEST:
                return f"OmegaGo analyses only the first {DEEPEST:,} steps of a line."
            if position.is_mid_turn:
                return "This turn is not over yet."
            return "Thinking…" if self._is_on else ""
        if not found.line:
            return adviser.standing(found)
        best = adviser.deed(position, found.line[0])
        if not (mistake := self._survey.mistake_at(trail.depth)):
            return f"{adviser.standing(found)} Best: {best}."
        played = adviser.name(position, trail.nodes[trail.depth + 1].action)
        return f"Next came {played}, which gave up {adviser.amount(mistake.loss)}. Better: {best}."

    def _slip(self, mistake: Mistake, *, is_next: bool) -> Slip:
        node, played = self._trail.nodes[mistake.depth : mistake.depth + 2]
        name = self._table.adviser.name
        better = name(node.position, self._known[node].line[0])
        label = f"{played.number}.  {name(node.position, played.action)}  (best {better})"
        keys = (pygame.K_j,) * is_next
        button = Button(
            label, partial(self._look_at, node), keys, has_focus=node is self._trail.node
        )
        loss = self._table.adviser.figure(mistake.loss)
        return Slip(button, self._table.side_colors[mistake.side], loss, node)

    def _show(self) -> None:
        if found := self.assessment:
            Demonstration.begin(self._table, self._trail.node.position, found.line, "The best line")
