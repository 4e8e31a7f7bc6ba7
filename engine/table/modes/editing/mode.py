"""Editing a record under review: its marks, its variations and its details."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pygame

from engine.core.translation import N_, _
from engine.input.commands import InEditor, WithFiles
from engine.match import grading
from engine.match.line_cursor import LineCursor
from engine.match.markup import Marker
from engine.match.tree import Node, P
from engine.table import menus
from engine.table.board_view import BoardView
from engine.table.mode import Mode
from engine.table.modes.editing import tree_view
from engine.table.modes.editing.details import open_details
from engine.table.modes.editing.marks import MarkTools
from engine.table.modes.editing.palette import Palette, Row
from engine.table.modes.review import layout
from engine.table.modes.review.heading import heading
from engine.table.modes.review.navigation import Navigation
from engine.table.modes.review.notes import Notebook
from engine.ui.bars import Bar, Corner, Prompt
from engine.ui.sheet import Button, Panel, Sheet, button

HELP = N_(
    "The tree shows every variation, with the main line on top: click a move to go there. A blue "
    "spot is a comment or a mark, and a green rim a correct ending. Marks belong to the move on "
    "the board. Until the review ends, every edit can be undone."
)
ABOVE_TREE = layout.FOOT + tree_view.HEIGHT + layout.GAP


class Editing(Mode[P]):
    margins, is_brisk = layout.MARGINS._replace(bottom=ABOVE_TREE + 30), True

    def __init__(self, board: BoardView[P]) -> None:
        super().__init__(match := board.table.match)
        self._table, self._board, loop = board.table, board, board.table.loop
        self.cursor = LineCursor(match.tree.current)
        self._tools, self._tree = (
            MarkTools(loop, match),
            tree_view.TreeView(match, board.sides.colors),
        )
        self._notebook = Notebook(loop, match, board.commentary, self.cursor)
        self._navigation = Navigation(loop, self.cursor, match.look_at, self._notebook.scroll)

    @property
    def takes_moves(self) -> bool:
        return self.match.position.is_playing and not self._tools.is_marking

    def take(self, action: Any) -> None:
        self.match.try_out(action, extends=not self.match.record.bots)

    def use_tool(self) -> None:
        if self._tools.is_marking and (place := self._board.pointed_at()):
            self._tools.use(place)

    def arrive(self) -> None:
        self.cursor.move_to(self.match.tree.current, self.match.edits.version)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            sheet = Sheet(self._table.loop.size)
            at = event.pos[0] / sheet.scale, event.pos[1] / sheet.scale
            self.match.look_at(self._tree.node_at(at, sheet.window))
        # A press would scrub the graph, which is not on show.
        return event.type != pygame.MOUSEBUTTONDOWN and self._navigation.handle(event)

    def escape(self) -> None:
        self._navigation.escape(self._board)

    def commands(self) -> Sequence[Button]:
        pick = button(InEditor.TOOL, self._tools.pick)
        return pick, *self._navigation.commands(), *self._table.services.files()

    def markup(self) -> Sequence[Marker]:
        shown, place = list(self.cursor.node.markup), self._board.pointed_at()
        if self._tools.is_marking and place and all(each.place != place for each in shown):
            shown.append(self._tools.pointer(place))
        return shown

    def prompt_place(self) -> Mapping[str, Any]:
        return {"bottom": ABOVE_TREE, "left": layout.BESIDE_COLUMN}

    def prompt(self) -> Prompt | None:
        return None if self._board.prompt() else self._navigation.prompt(self._board.controls)

    def panels(self) -> list[Panel]:
        table, match, sheet = self._table, self.match, Sheet(self._table.loop.size)
        palette = self._palette()
        history = (
            button(InEditor.UNDO, match.undo_edit, bool(match.edits.done)),
            button(InEditor.REDO, match.redo_edit, bool(match.edits.undone)),
        )
        ways_out = button(InEditor.DONE, table.modes.pop), menus.menu_button(table)
        return [
            heading(self._board, self.cursor),
            self._notebook.panel(palette.height(sheet)),
            palette,
            self._tree.panel(sheet.window),
            Bar((self._navigation.buttons() + self._board.buttons(), history, ways_out)),
            Corner(menus.corner(table, _("Editing"), (HELP,), InEditor, WithFiles)),
        ]

    def _palette(self) -> Palette:
        match, board, node = self.match, self._board, self.cursor.node
        branch = (
            button(
                InEditor.PROMOTE, partial(match.promote, node), bool(self.cursor.variation_start())
            ),
            button(InEditor.DELETE, self._offer_deletion, bool(node.parent)),
        )
        has_ranks = board.commentary.has_ranks
        details = partial(
            open_details, self._table.loop, match, board.sides.titles, has_ranks=has_ranks
        )
        groups = [
            ("", self._tools.rows()),
            ("", (Row(branch), Row((button(InEditor.DETAILS, details),)))),
        ]
        if not (match.record.bots or match.tree.root.position.is_usual_start):
            groups.append(self._problem_group(node))
        return Palette(_("Editing"), tuple(groups))

    def _problem_group(self, node: Node[P]) -> tuple[str, tuple[Row, ...]]:
        def toggle() -> None:
            self.match.comment(node, grading.with_right_toggled(node))

        can_end = bool(node.parent) and not node.position.is_mid_turn
        right = button(InEditor.RIGHT, toggle, can_end, is_primary=grading.says_right(node))
        save = button(InEditor.SAVE_PROBLEM, self._table.services.save_problem)
        words = _("For a problem, play out the answer and mark its ending as correct.")
        return words, (Row((right,)), Row((save,)))

    def _offer_deletion(self) -> None:
        node = self.cursor.node
        move = node.turn()[0]
        start = node if len(move.children) > 1 else move  # Its other blasts stay.
        if self.match.record.bots and start in self.match.tree.resumes_at.line():
            self._table.prompts.show_error(_("The moves of your own game cannot be deleted."))
        else:
            self._notebook.offer_deletion(start)
