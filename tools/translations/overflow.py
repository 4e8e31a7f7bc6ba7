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


class Watcher:
    def __init__(self) -> None:
        self._words: dict[Sheet, list[tuple[str, Rect]]] = defaultdict(list)
        self._cut: list[str] = []

    @contextmanager
    def watching(self) -> Iterator[None]:
        text, fitted = Sheet.text, Sheet.fitted

        def note_text(sheet: Sheet, words: str, *style: Any, **more: Any) -> None:
            def paste(image: Surface, at: tuple[int, int]) -> None:
                self._words[sheet].append((words, image.get_bounding_rect().move(at)))
                Sheet._paste(sheet, image, at)

            vars(sheet)["_paste"] = paste
            text(sheet, words, *style, **more)
            del vars(sheet)["_paste"]

        def note_cut(sheet: Sheet, words: str, *room: Any, **more: Any) -> str:
            if (line := fitted(sheet, words, *room, **more)) != " ".join(words.split()):
                self._cut.append(f"{words!r} is cut to {line!r}")
            return line

        with mock.patch.multiple(Sheet, text=note_text, fitted=note_cut):
            yield

    def overflows(self, interface: Interface) -> Iterator[str]:
        """Yield what is wrong in the panels that were laid out since the last call."""
        yield from self._cut
        for sheet, words in self._words.items():
            buttons = [(button.label, area) for button, area in sheet.buttons if button.label]
            placed = [(name, box.inflate(-SLACK, -SLACK)) for name, box in words + buttons if box]
            room = sheet.area.clip((0, 0), interface.size)
            for name, box in placed:
                if not room.contains(box):
                    yield f"{name!r} runs off its panel or the window"
            for (name, box), (other, other_box) in combinations(placed, 2):
                if name != other and box.colliderect(other_box):
                    yield f"{name!r} runs into {other!r}"
        self._words.clear()
        self._cut.clear()
