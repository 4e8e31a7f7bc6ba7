"""Reviewing a game: stepping, variations, comments, and moves of one's own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import pygame

from engine.core.translation import _
from engine.input.bindings import Command
from engine.input.commands import InReview, WithFiles
from engine.match.analysis import Assessment
from engine.match.line_cursor import LineCursor
from engine.match.markup import Marker
from engine.match.tree import P
from engine.table import menus
from engine.table.board_view import BoardView
from engine.table.mode import Mode
from engine.table.modes.retry import can_be_retried
from engine.table.modes.review import layout
from engine.table.modes.review.analysis_view import AnalysisView
from engine.table.modes.review.analyst import Analyst
from engine.table.modes.review.heading import heading
from engine.table.modes.review.navigation import Navigation
from engine.table.modes.review.notes import Notebook
from engine.table.modes.review.play_from_here import offer_play_from_here
from engine.table.modes.review.practice import practise
from engine.table.table import Table
from engine.ui.bars import Bar, Corner, Prompt
from engine.ui.sheet import Button, Panel, Sheet, button


class Review(Mode[P]):
    margins, is_brisk = layout.MARGINS, True

    def __init__(self, table: Table[P], board: BoardView[P], editor: Callable[[], Mode[P]]) -> None:
        super().__init__(match := table.match)
        match.begin_review()
        self._table, self._board, self.cursor = table, board, LineCursor(match.tree.current)
        self.analyst = Analyst(match, table.services.worker, board.commentary)
        self._analysis_view = AnalysisView(match, board, self.cursor, self.analyst)
        self._notebook = Notebook(table.loop, match, board.commentary, self.cursor)
        self._navigation = Navigation(table.loop, self.cursor, match.look_at, self._notebook.scroll)
        self._shown: set[Command] = set()  # Of move numbers and territory.
        self._editor = editor
        # In a record that is only a position, the first line to be tried becomes the main one.
        self._is_blank = not match.tree.root.children

    def end(self) -> None:
        self.analyst.stop()
        self.match.end_review()

    @property
    def takes_moves(self) -> bool:
        return self.match.position.is_playing

    def take(self, action: Any) -> None:
        self.match.try_out(action, extends=self._is_blank and not self.match.record.bots)
        self._analysis_view.last_tried = self.match.tree.current

    def take_back(self) -> None:
        if self.cursor.variation_start():
            self.match.take_back()
        else:  # The game's own moves are only looked at.
            self.match.look_at(self.cursor.node.parent)

    def arrive(self) -> None:
        self.cursor.move_to(self.match.tree.current, self.match.edits.version)
        self.analyst.notice_edits()
        if self._analysis_view.last_tried is not self.cursor.node:
            self._analysis_view.last_tried = None

    def update(self, seconds: float) -> float:
        return self.analyst.update(seconds, self._analysis_view.watched())

    def edit(self) -> None:
        self.analyst.stop()
        self._table.modes.push(self._editor())

    def _learn(self) -> None:
        ranked = self.analyst.analysis.ranked_mistakes(self.analyst.side)
        if mistakes := list(filter(can_be_retried, ranked)):
            self.analyst.stop()
            practise(self._board, mistakes, self.analyst.analysis.findings)
        else:
            self._table.loop.toast(_("A turn with a blast cannot be tried again"))

    def handle(self, event: pygame.Event) -> bool:
        return self._navigation.handle(event)

    def escape(self) -> None:
        self._navigation.escape(self._board)

    def commands(self) -> Sequence[Button]:
        match, branch = self.match, self._notebook.branch()
        offer = self._notebook.offer_deletion
        return (
            *self._navigation.commands(),
            *([button(InReview.DELETE, partial(offer, branch))] if branch else []),
            button(InReview.UNDO, match.undo_edit, bool(match.edits.done)),
            button(InReview.REDO, match.redo_edit, bool(match.edits.undone)),
            *self._table.services.files(),
        )

    def markup(self) -> Sequence[Marker]:
        if line := self._analysis_view.line_markup():
            return line
        node = self.cursor.node
        numbers = self._board.commentary.numbers(node) if InReview.NUMBERS in self._shown else ()
        shown = list(node.markup)  # Where two markers want one place, the earlier has it.
        for markup in (self._analysis_view.markup(), self._notebook.markup(), numbers):
            taken = {marker.place for marker in shown}
            shown += [marker for marker in markup if marker.place not in taken]
        return shown

    def shading(self) -> Assessment | None:
        return self._analysis_view.assessment if InReview.TERRITORY in self._shown else None

    def prompt_place(self) -> Mapping[str, Any]:
        return {"bottom": layout.ABOVE_GRAPH, "left": layout.BESIDE_COLUMN}

    def prompt(self) -> Prompt | None:
        return None if self._board.prompt() else self._navigation.prompt(self._board.controls)

    def panels(self) -> list[Panel]:
        result = self._board.result() if self.cursor.node.position.is_over else ""
        analysis = self._analysis_view.panel(result, self._learn)
        below = analysis.height(Sheet(self._table.loop.size))
        return [
            heading(self._board, self.cursor),
            self._notebook.panel(below, button(InReview.EDIT, self.edit)),
            analysis,
            *self._analysis_view.graph_panels(),
            self._bar(),
            Corner(
                menus.corner(
                    self._table,
                    _("Reviewing"),
                    (self._board.commentary.review_help,),
                    InReview,
                    WithFiles,
                )
            ),
        ]

    def _bar(self) -> Bar:
        table, board, cursor = self._table, self._board, self.cursor
        toggle = self._shown.symmetric_difference_update
        views = tuple(
            button(view, partial(toggle, [view]), has_focus=view in self._shown)
            for view in (InReview.NUMBERS, InReview.TERRITORY)
            if board.commentary.has_territory
        )
        play = partial(offer_play_from_here, table, board.sides, board.challenger_sides())
        ways_out = (
            button(InReview.PLAY, play, cursor.node.position.is_playing),
            button(InReview.END, table.modes.pop),
            menus.menu_button(table),
        )
        return Bar((self._navigation.buttons(), board.buttons() + views, ways_out))
