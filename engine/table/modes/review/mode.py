"""Reviewing a game: stepping, variations, comments, and moves of one's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import pygame

from engine.core.translation import N_, _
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
from engine.table.modes.review.advice import Advice
from engine.table.modes.review.analyst import Analyst
from engine.table.modes.review.navigation import Navigation
from engine.table.modes.review.notes import Notebook
from engine.table.modes.review.panels import Heading
from engine.table.modes.review.play_from_here import offer_play_from_here
from engine.table.modes.review.practice import practise
from engine.table.table import Table
from engine.ui.bars import Bar, Corner, Prompt
from engine.ui.sheet import Button, Panel, button

HELP = N_(
    "The graph shows who led, and its blue line the chance of winning. On the board, each number "
    "is what a move loses: green is {name}'s choice, and red a mistake that was played. Point at "
    "one to see its line. Any move of your own starts a variation, and gets a verdict."
)
RANKS = {1: "Black's rank", 2: "White's rank"}  # Their keys in a record.


class Review(Mode[P]):
    margins, is_brisk = layout.MARGINS, True
    prompt_place: ClassVar = {"bottom": layout.ABOVE_GRAPH, "left": layout.BESIDE_COLUMN}

    def __init__(self, table: Table[P], board: BoardView[P]) -> None:
        super().__init__(match := table.match)
        match.begin_review()
        self._table, self._board, self.cursor = table, board, LineCursor(match.tree.current)
        self.analyst = Analyst(match, table.services.worker, board.commentary)
        self._advice = Advice(match, board, self.cursor, self.analyst)
        self._notebook = Notebook(table.loop, match, board.commentary, self.cursor)
        self._navigation = Navigation(table.loop, self.cursor, match.look_at, self._notebook.scroll)
        self._shown: set[Command] = set()  # Of move numbers and territory.

    def end(self) -> None:
        self.analyst.stop()
        self.match.end_review()

    @property
    def takes_moves(self) -> bool:
        return self.match.position.is_playing

    def take(self, action: Any) -> None:
        self.match.try_out(action)
        self._advice.last_tried = self.match.tree.current

    def take_back(self) -> None:
        if self.cursor.variation_start():
            self.match.take_back()
        else:  # The game's own moves are only looked at.
            self.match.look_at(self.cursor.node.parent)

    def arrive(self) -> None:
        self.cursor.move_to(self.match.tree.current)
        self.analyst.notice_edits()
        if self._advice.last_tried is not self.cursor.node:
            self._advice.last_tried = None

    def update(self, seconds: float) -> float:
        return self.analyst.update(seconds, self._advice.watched())

    def _learn(self) -> None:
        lessons = self.analyst.analysis.lessons(self.analyst.side)
        if mistakes := list(filter(can_be_retried, lessons)):
            self.analyst.stop()
            practise(self._board, mistakes)
        else:
            self._table.loop.toast(_("A turn with a blast cannot be tried again"))

    def handle(self, event: pygame.Event) -> bool:
        return self._navigation.handle(event)

    def escape(self) -> None:
        if self._navigation.arrows_point:
            self._navigation.arrows_point = False
            self._board.input.point_at(None)
        else:
            menus.open_menu(self._table)

    def commands(self) -> Sequence[Button]:
        return *self._navigation.commands(), *self._table.services.files()

    def markup(self) -> Sequence[Marker]:
        if line := self._advice.line_markup():
            return line
        node = self.cursor.node
        numbers = self._board.commentary.numbers(node) if InReview.NUMBERS in self._shown else ()
        shown = list(node.markup)  # Where two signs want one place, the earlier has it.
        for markup in (self._advice.markup(), self._notebook.markup(), numbers):
            taken = {marker.place for marker in shown}
            shown += [marker for marker in markup if marker.place not in taken]
        return shown

    def shading(self) -> Assessment | None:
        return self._advice.assessment if InReview.TERRITORY in self._shown else None

    def prompt(self) -> Prompt | None:
        if not self._navigation.arrows_point or self._board.prompt():
            return None
        return Prompt(_("The arrows now move the cursor, and Enter plays. Esc gives them back."))

    def panels(self) -> list[Panel]:
        result = self._board.result() if self.cursor.node.position.is_over else ""
        analysis = self._advice.panel(result, self._learn)
        return [
            self._heading(result),
            self._notebook.panel(analysis),
            analysis,
            *self._advice.graph_panels(),
            self._bar(),
            Corner(menus.corner(self._table, _("Reviewing"), HELP, InReview, WithFiles)),
        ]

    def _heading(self, result: str) -> Heading:
        node, board, about = self.cursor.node, self._board, self.match.record.about
        names = (board.commentary.name(step.before, step.action) for step in node.turn())
        last = self.cursor.nodes[-1].number
        title = _("Move {number} of {last}").format(number=node.number, last=last)
        title = ":  ".join(filter(None, (title, ", ".join(filter(None, names)))))
        scoreboard = board.scoreboard()
        cards = tuple(
            replace(card, name=f"{card.name} {about.get(RANKS[side], '')}".strip())
            for card, side in zip(scoreboard.cards, board.sides.far_and_near, strict=True)
        )
        facts = filter(None, (about.get("Result"), scoreboard.terms, about.get("Date")))
        return Heading(title if node.parent else _("The start"), cards, result or " · ".join(facts))

    def _bar(self) -> Bar:
        table, board, cursor = self._table, self._board, self.cursor
        steps = tuple(
            Button(label, partial(self._navigation.step, turns), None, cursor.node is not end)
            for label, turns, end in (("<", -1, cursor.nodes[0]), (">", 1, cursor.nodes[-1]))
        )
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
        return Bar((steps, board.buttons() + views, ways_out))
