"""The editor's tools for marks and labels."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.core.translation import N_, NC_, _
from engine.match import markup
from engine.match.markup import Marker, Shape
from engine.match.match import Match
from engine.table.markup_view import LONGEST_LABEL
from engine.table.modes.editing.palette import Row
from engine.ui.editor import Editor
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button
from engine.ui.text_field import TextField

SHAPES: dict[str, Shape] = {
    N_("Triangle"): "triangle",
    NC_("mark on the board", "Square"): "square",
    N_("Circle"): "ring",
    N_("Cross"): "cross",
}
SERIES: dict[str, Callable[[markup.Markup], str]] = {
    NC_("mark on the board", "Letter"): markup.next_letter,
    NC_("mark on the board", "Number"): markup.next_number,
}
MOVE, TEXT, ERASE = NC_("tool that plays a move", "Move"), N_("Text"), N_("Erase")
TOOLS = (MOVE, *SHAPES, *SERIES, TEXT, ERASE)


class MarkTools:
    def __init__(self, loop: MainLoop, match: Match[Any]) -> None:
        self._loop, self._match, self._tool = loop, match, MOVE

    @property
    def is_marking(self) -> bool:
        return self._tool != MOVE

    def pick(self, index: int) -> None:
        self._tool = TOOLS[index]

    def rows(self) -> tuple[Row, ...]:
        buttons = tuple(
            Button(_(tool), partial(self.pick, index), is_primary=tool == self._tool)
            for index, tool in enumerate(TOOLS)
        )
        return tuple(Row(buttons[first : first + 3]) for first in range(0, len(buttons), 3))

    def _marker(self, place: str) -> Marker | None:
        if self._tool in SERIES:
            return Marker("label", place, SERIES[self._tool](self._match.tree.current.markup))
        return Marker(SHAPES[self._tool], place) if self._tool in SHAPES else None

    def pointer(self, place: str) -> Marker:
        """Return the marker that shows what a click there would put down."""
        marker = self._marker(place) or Marker("ring", place)
        return Marker(marker.shape, place, marker.text, tone="notice")

    def use(self, place: str) -> None:
        node = self._match.tree.current
        rest = markup.without(node.markup, place)

        def label(text: str) -> None:
            added = (Marker("label", place, text.strip()),) if text.strip() else ()
            self._match.mark(node, rest + added)

        if marker := self._marker(place):
            self._match.mark(node, markup.toggled(node.markup, marker))
        elif self._tool == TEXT:
            text = next((each.text for each in node.markup if each.place == place), "")
            title = _("Label at {place}").format(place=place)
            note = _("The board shows up to {count} letters.").format(count=LONGEST_LABEL)
            self._loop.open(Editor(lambda: self._loop.size, title, note, TextField(text), label))
        elif rest != node.markup:
            self._match.mark(node, rest)
