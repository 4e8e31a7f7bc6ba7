"""The bot's part of a review's screen: its opinion, the mistakes and the graph."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from engine.core.access import access
from engine.core.memo import Memo
from engine.core.translation import _, language, sentences
from engine.input.commands import InReview
from engine.match.analysis import Assessment
from engine.match.game_analysis import DEEPEST, Turn
from engine.match.line_cursor import LineCursor
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.rewards import is_unaided_so_far
from engine.match.tree import Node, P
from engine.table import candidates
from engine.table.board_view import BoardView
from engine.table.candidates import Choice
from engine.table.modes.demonstration import demonstrator
from engine.table.modes.review import graph
from engine.table.modes.review.analyst import Analyst
from engine.table.modes.review.opinion import Critic, Opinion
from engine.table.modes.review.panels import AnalysisPanel, MistakeRow
from engine.table.modes.review.report_modal import ReportModal
from engine.table.verdicts import figure_of
from engine.ui.sheet import Button, Panel, button

LARGE_ROWS = 3  # With large text, the list of mistakes scrolls to the next one.


class AnalysisView(Generic[P]):
    def __init__(
        self, match: Match[P], board: BoardView[P], cursor: LineCursor[P], analyst: Analyst[P]
    ) -> None:
        self._match, self._board, self._commentary = match, board, board.commentary
        self._cursor, self._analyst = cursor, analyst
        self._memo: Memo[Any] = Memo()
        self.last_tried: Node[P] | None = None  # It may be the game's own next move.

    @property
    def _is_tried(self) -> bool:
        cursor = self._cursor
        return bool(cursor.variation_start()) or cursor.node is self.last_tried

    def watched(self) -> list[Node[P]]:
        """Return the node on the board, and any other that the opinion of it depends on."""
        node = self._cursor.node
        if node.position.is_mid_turn or self._cursor.depth >= DEEPEST:
            return []
        start = node.turn()[0].parent if self._is_tried else None
        return [node, start] if start else [node]

    @property
    def assessment(self) -> Assessment | None:
        if is_unaided_so_far(self._match.record):
            return None
        return self._analyst.analysis.findings.assessment(self._cursor.node)

    def _opinion(self) -> Opinion:
        analyst, node = self._analyst, self._cursor.node
        if is_unaided_so_far(self._match.record):
            return Opinion(_("Analysis gives hints, so a win would earn no trophy and no rating."))
        if not analyst.is_on:
            caution = _("Analysis judges the whole board, so it may call the answer a mistake.")
            return Opinion(caution if self._match.record.is_problem else "")
        if self._cursor.depth >= DEEPEST:
            text = _("{name} analyses only the first {count:,} steps of a line.")
            return Opinion(text.format(name=self._match.record.host.name, count=DEEPEST))
        critic, is_tried = Critic(self._commentary, analyst.analysis), self._is_tried
        # The words can be slow to make, so they wait for news of this very turn.
        ends = node, *(turn.end for turn in [analyst.analysis.mistake_at(node)] if turn)
        known = [analyst.analysis.findings.assessment(n) for n in (*ends, *self.watched())]
        key = node, is_tried, known, analyst.analysis.mistake_at(node), language()
        return self._memo("opinion", key, partial(critic.opinion, node, is_tried=is_tried))

    def _pointed(self) -> Choice | None:
        return self._opinion().choices.get(self._board.pointed_at())

    def line_markup(self) -> tuple[Marker, ...]:
        """Return the line of the candidate that is pointed at, if one is."""
        if not (choice := self._pointed()):
            return ()
        line = self._commentary, self._cursor.node.position, choice.candidate.line
        return self._memo("ghosts", line, candidates.ghosts, *line)

    def markup(self) -> tuple[Marker, ...]:
        opinion = self._opinion()
        marked = {marker.place for marker in opinion.markup if marker.shape == "badge"}
        choices = (choice for place, choice in opinion.choices.items() if place not in marked)
        return *opinion.markup, *(marker for choice in choices for marker in choice.markup)

    def panel(self, result: str, learn: Callable[[], None]) -> AnalysisPanel:
        """Return the opinion and the mistakes. `result` says how the game ended, if it has here."""
        analyst, found = self._analyst, self.assessment
        key = analyst.version, analyst.side, analyst.is_on, language()
        listed, heading = self._memo("list", key, lambda: (analyst.listed, self._heading()))
        starts, here = [turn.start for turn in listed], self._cursor.node
        following = (starts.index(here) + 1) % len(starts) if here in starts else 0
        rows = [self._row(turn, is_next=n == following) for n, turn in enumerate(listed)]
        shown = len(rows) if access.text_size == 1 else LARGE_ROWS
        first = max(min(following - 1, len(rows) - shown), 0)
        switch_off = _("Stop") if analyst.analysis.progress < 1 else _("Hide")
        buttons = (
            button(InReview.SHOW_LINE, self._show_line, bool(found and found.line)),
            button(InReview.REPORT, self._open_report, bool(analyst.analysis.turns)),
            Button(
                switch_off if analyst.is_on else _("Analyse"), analyst.switch, InReview.ANALYSIS
            ),
        )
        return AnalysisPanel(
            sentences(result, self._opinion().words if self._is_tried or not result else None),
            analyst.whose(),
            heading,
            round(analyst.analysis.progress, 2),
            tuple(rows[first : first + shown]),
            button(InReview.LEARN, learn, is_primary=True) if listed else None,
            buttons,
        )

    def _heading(self) -> str:
        if (progress := self._analyst.analysis.progress) < 1:
            return _("Analysed {share:.0%}").format(share=progress)
        if self._analyst.is_checking:
            return _("Checking…")
        return _("To learn from") if self._analyst.listed else _("No mistakes")

    def _row(self, mistake: Turn[P], *, is_next: bool) -> MistakeRow:
        name, node = partial(self._commentary.name, mistake.start.position), mistake.start
        label = _("{number}.  {move}  (try {better})").format(
            number=mistake.move.number, move=name(mistake.move.action), better=name(mistake.better)
        )
        key = InReview.NEXT_MISTAKE if is_next else None
        row = Button(label, partial(self._look_at, node), key, has_focus=node is self._cursor.node)
        color = self._commentary.sides.colors[mistake.side]
        return MistakeRow(row, color, figure_of(self._commentary, mistake, "-"), node)

    def _look_at(self, node: Node[P]) -> None:
        self.last_tried = None
        self._match.look_at(node)
        self._cursor.keep_to_main_line()

    def _show_line(self) -> None:
        if found := self.assessment:
            demonstrator(self._board)(found.line, _("The best line"))

    def _open_report(self) -> None:
        self._board.table.loop.open(ReportModal(self._analyst, self._commentary, self._look_at))

    def graph_panels(self) -> Sequence[Panel]:
        analyst, cursor, commentary = self._analyst, self._cursor, self._commentary
        key = analyst.version, analyst.side
        plot = self._memo(
            "graph", key, lambda: graph.of(analyst.analysis, analyst.listed, commentary)
        )
        place = min(cursor.depth_on_main_line / max(len(analyst.analysis.line) - 1, 1), 1)
        pointed, found = self._pointed(), self.assessment
        judged = pointed.candidate if pointed else found
        readout = (
            [graph.readout(judged.lead, judged.win_rate, judged.visits, commentary)]
            if judged
            else []
        )
        return plot, graph.Knob(round(place, 3)), *readout
