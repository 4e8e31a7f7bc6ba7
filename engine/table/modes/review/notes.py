"""What a record says at a move: its comment, its flaw and its variations."""

from functools import partial
from typing import Generic

from engine.core.access import enlarged
from engine.core.memo import Memo
from engine.core.translation import _, sentences
from engine.input.commands import InReview
from engine.match.line_cursor import LineCursor, end_of_turn
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.tree import Node, P
from engine.render.writing import wrapped
from engine.table.commentary import Commentary
from engine.table.modes.review import layout
from engine.table.modes.review.panels import COMMENT_SIZE, Notes
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button, Sheet, button
from engine.ui.text_field import TextField

BUTTONS, LETTERS = 4, "abcdefghijklmnopqrstuvwxyz"


class Notebook(Generic[P]):
    def __init__(
        self, loop: MainLoop, match: Match[P], commentary: Commentary[P], cursor: LineCursor[P]
    ) -> None:
        self._loop, self._match, self._commentary, self._cursor = loop, match, commentary, cursor
        self._scrolled: tuple[Node[P], int] = (cursor.node, 0)
        self._holds: Memo[bool] = Memo()

    def scroll(self, lines: int) -> None:
        self._scrolled = self._cursor.node, self._first_line + lines

    @property
    def _first_line(self) -> int:
        return self._scrolled[1] if self._scrolled[0] is self._cursor.node else 0

    def markup(self) -> list[Marker]:
        """Return a letter on each of the moves that follow, where there is a choice."""
        node, commentary = self._cursor.node, self._commentary
        if len(node.children) < 2:
            return []
        return [
            Marker("label", marker.to or marker.place, letter, tone="notice")
            for letter, child in zip(LETTERS, node.children, strict=False)
            for marker in commentary.markup(node.position, child.action, "notice")[-1:]
            if all(own.place != marker.place for own in node.markup)
        ]

    def _variations(self) -> tuple[Button, ...]:
        """Return the moves that follow, or else the others that could have been played here."""
        here = self._cursor.node
        turn = here.turn()[0]
        fork = here if len(here.children) > 1 else turn.parent
        if fork is None or len(fork.children) < 2:
            return ()
        chosen = self._cursor.nodes[self._cursor.depth + 1] if fork is here else turn
        first = fork.children.index(chosen) // BUTTONS * BUTTONS
        return tuple(
            Button(
                self._commentary.name(fork.position, child.action)[:8] or "…",
                partial(self._match.look_at, end_of_turn(child)),
                is_primary=child is turn,
            )
            for child in fork.children[first : first + BUTTONS]
        )

    def panel(self, below: float, *more: Button) -> Notes:
        """Return the panel, which leaves room for one of the height `below`."""
        node, variations = self._cursor.node, self._variations()
        sheet = Sheet(self._loop.size)
        flaw = node.flaw and sentences(_("Illegal move!"), _(node.flaw))
        text = "\n".join(filter(None, (flaw, node.comment)))
        size, width = enlarged(COMMENT_SIZE), layout.text_width()
        lines = wrapped(text, size, width, sheet.scale) if text else []
        box = layout.notes_box(sheet.window, below)
        room = Notes.room(box, has_variations=bool(variations))
        first = max(min(self._first_line, len(lines) - room), 0)
        self._scrolled = node, first
        back = self._cursor.departure()
        commands = (
            button(InReview.COMMENT, self._edit),
            button(InReview.MAIN_LINE, partial(self._match.look_at, back), back is not None),
            *more,
        )
        shown = tuple(line.rstrip() for line in lines[first : first + room])
        scrolled = (first / len(lines), (first + room) / len(lines)) if len(lines) > room else None
        return Notes(shown, scrolled, commands, variations, node)

    def branch(self) -> Node[P] | None:
        """Return the start of the variation on the board, unless the game itself stands in it."""
        start, home = self._cursor.variation_start(), self._match.tree.resumes_at
        holds_game = start and self._holds("home", (start, home), lambda: start in home.line())
        return None if holds_game else start

    def offer_deletion(self, start: Node[P]) -> None:
        delete = partial(self._match.delete, start)
        text = _(
            "It begins at move {number}. {key} brings back its moves and comments, but only until "
            "the review ends."
        ).format(number=start.number, key=InReview.UNDO.cap)
        buttons = [dismiss(_("Keep it")), Button(_("Delete it"), delete)]
        self._loop.open(Dialog(_("Delete this variation?"), buttons, text))

    def _edit(self) -> None:
        node, note = self._cursor.node, _("Esc or Ctrl + Enter finishes.")
        title = _("Comment on move {number}") if node.parent else _("Comment on the game")
        field, keep = TextField(node.comment, has_lines=True), partial(self._match.comment, node)
        title = title.format(number=node.number)
        self._loop.open(Editor(lambda: self._loop.size, title, note, field, keep))
