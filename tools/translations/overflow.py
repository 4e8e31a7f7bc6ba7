"""Watches panels being laid out, and finds the words that do not fit."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from typing import Any
from unittest import mock

from pygame import Rect, Surface

from engine.ui.interface import Interface
from engine.ui.sheet import Sheet

SLACK = 2  # Pixels by which two things may touch.


def _collisions(things: list[tuple[str, Rect]]) -> Iterator[str]:
    placed = [(name, box.inflate(-SLACK, -SLACK)) for name, box in things if box]
    for (name, box), (other, other_box) in combinations(placed, 2):
        if name != other and box.colliderect(other_box):
            yield f"{name!r} runs into {other!r}"


class Watcher:
    def __init__(self) -> None:
        self._words: dict[Sheet, list[tuple[str, Rect]]] = defaultdict(list)
        self._cut: list[str] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        write, fitted = Sheet.write, Sheet.fitted

        def note_text(sheet: Sheet, words: str, *style: Any, **more: Any) -> None:
            def paste(image: Surface, at: tuple[int, int]) -> None:
                self._words[sheet].append((words, image.get_bounding_rect().move(at)))
                Sheet._paste(sheet, image, at)

            vars(sheet)["_paste"] = paste
            write(sheet, words, *style, **more)
            del vars(sheet)["_paste"]

        def note_cut(sheet: Sheet, words: str, *room: Any, **more: Any) -> str:
            if (line := fitted(sheet, words, *room, **more)) != " ".join(words.split()):
                self._cut.append(f"{words!r} is cut to {line!r}")
            return line

        with mock.patch.multiple(Sheet, write=note_text, fitted=note_cut):
            yield

    def overflows(self, interface: Interface) -> Iterator[str]:
        """Yield what is wrong on screen, and in all that was laid out since the last call."""
        yield from self._cut
        window, shown = Rect((0, 0), interface.size), interface.sheets
        for sheet, words in self._words.items():
            for name, box in words:
                if box and not sheet.area.clip(window).contains(box.inflate(-SLACK, -SLACK)):
                    yield f"{name!r} runs off its panel or the window"
        buttons = [(button.label, area) for button, area in interface.buttons() if button.label]
        yield from (
            f"{name!r} runs off the window" for name, a in buttons if not window.contains(a)
        )
        # Words and the buttons beside them may be on different panels.
        yield from _collisions(buttons + [each for sheet in shown for each in self._words[sheet]])
        for sheet in self._words.keys() - shown:
            yield from _collisions(self._words.pop(sheet))
        self._cut.clear()
