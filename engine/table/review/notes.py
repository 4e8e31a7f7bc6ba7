"""What a record says at a move: its comment, its flaw and its variations."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic

import pygame

from engine.core.memo import Memo
from engine.match.signs import Sign
from engine.match.trail import Trail, end_of_turn
from engine.match.tree import Node, P
from engine.table.review import layout
from engine.table.review.panels import COMMENT_SIZE, TEXT_WIDTH, Notes
from engine.ui.dialog import Dialog, dismiss
from engine.ui.editor import Editor
from engine.ui.sheet import Button, Sheet
from engine.ui.text_field import TextField
from engine.ui.wrapping import wrapped

if TYPE_CHECKING:
    from engine.table.table import Table

BUTTONS, LETTERS = 4, "abcdefghijklmnopqrstuvwxyz"


def _holds(start: Node[P], node: Node[P]) -> bool:
    return start is node or start in node.ancestors()


class Notebook(Generic[P]):
    def __init__(
        self, table: "Table[P]", trail: Trail[P], look_at: Callable[[Node[P] | None], None]
    ) -> None:
        self._table, self._trail, self._look_at = table, trail, look_at
        self._scrolled: tuple[Node[P], int] = (trail.node, 0)
        self._holds: Memo[bool] = Memo()

    def scroll(self, lines: int) -> None:
        self._scrolled = self._trail.node, self._first_line + lines

    @property
    def _first_line(self) -> int:
        return self._scrolled[1] if self._scrolled[0] is self._trail.node else 0

    def signs(self) -> list[Sign]:
        """A letter on each of the moves that follow, where there is a choice."""
        node, adviser = self._trail.node, self._table.adviser
        if len(node.children) < 2:
            return []
        return [
            Sign("label", sign.to or sign.place, letter, tone="notice")
            for letter, child in zip(LETTERS, node.children, strict=False)
            for sign in adviser.signs(node.position, child.action, "notice")[-1:]
            if all(own.place != sign.place for own in node.signs)
        ]

    def _variations(self) -> tuple[Button, ...]:
        """The moves that follow, or else those that could have been played in this one's place."""
        here = self._trail.node
        turn = here.turn()[0]
        fork = here if len(here.children) > 1 else turn.parent
        if fork is None or len(fork.children) < 2:
            return ()
        chosen = self._trail.nodes[self._trail.depth + 1] if fork is here else turn
        first = fork.children.index(chosen) // BUTTONS * BUTTONS
        return tuple(
            Button(
                self._table.adviser.name(fork.position, child.action)[:8] or "…",
                partial(self._look_at, end_of_turn(child)),
                is_primary=child is turn,
            )
            for child in fork.children[first : first + BUTTONS]
        )

    def panel(self, mistakes: int) -> Notes:
        node, variations = self._trail.node, self._variations()
        sheet = Sheet(self._table.stage.size)
        text = "\n".join(filter(None, (node.flaw and f"Illegal move! {node.flaw}", node.comment)))
        lines = wrapped(text, COMMENT_SIZE, TEXT_WIDTH, sheet.scale) if text else []
        room = Notes.room(layout.notes_box(sheet.window, mistakes), has_variations=bool(variations))
        first = max(min(self._first_line, len(lines) - room), 0)
        self._scrolled = node, first
        back = self._trail.departure()
        return Notes(
            tuple(line.rstrip() for line in lines[first : first + room]),
            (first / len(lines), (first + room) / len(lines)) if len(lines) > room else None,
            (
                Button("Comment", self._edit, (pygame.K_k,)),
                Button("Main line", partial(self._look_at, back), (pygame.K_r,), back is not None),
                Button("Delete", self._offer_deletion, (pygame.K_DELETE,), bool(self._branch())),
            ),
            variations,
            node,
        )

    def _branch(self) -> Node[P] | None:
        """The start of the variation that is on the board, unless the game itself stands in it."""
        trail, home = self._trail, self._table.match.tree.resumes_at
        start = trail.variation_start()
        return (
            start if start and not self._holds("home", (start, home), _holds, start, home) else None
        )

    def _offer_deletion(self) -> None:
        def delete(start: Node[P]) -> None:
            assert start.parent
            start.parent.children.remove(start)
            self._look_at(start.parent)
            self._table.match.save()

        if start := self._branch():
            text = f"It begins at move {start.number}. Its moves and comments will be gone."
            buttons = [dismiss("Keep it"), Button("Delete it", partial(delete, start))]
            self._table.stage.dialog = Dialog("Delete this variation?", buttons, text)

    def _edit(self) -> None:
        node, stage = self._trail.node, self._table.stage

        def keep(text: str) -> None:
            if text != node.comment:
                node.comment = text.strip()
                self._table.match.save()

        title = f"Comment on move {node.number}" if node.parent else "Comment on the game"
        note = "Esc or Ctrl + Enter finishes."
        stage.modal = Editor(
            lambda: stage.size, title, note, TextField(node.comment, has_lines=True), keep
        )
