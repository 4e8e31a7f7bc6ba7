"""The Learn menu: one game's lessons and puzzles, with a tick for each that is done."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from math import ceil
from typing import Any, NamedTuple

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from engine.app.courses import COURSES, Course, ReportCard
from engine.app.games import Game
from engine.core.translation import _
from engine.input.commands import Anywhere, InDialog, InText
from engine.match.lessons import Lesson
from engine.match.puzzles import Puzzle
from engine.render import painting
from engine.ui.sheet import Button, Panel, Sheet, button

SIZE = (920, 696)
LEFT, MIDDLE, RIGHT, TOP = 30, 400, 890, 140
LESSON_PITCH, PUZZLE_PITCH, KIND_HEIGHT, GAP = 62, 50, 22, 4
MOST_PER_ROW, BOTTOM, FOOT = 14, 640, 644
GREEN, TAB = "#23965a", 26
Box = tuple[float, float, float, float]  # From the card's top left corner.


class Entry(NamedTuple):
    button: Button
    box: Box
    is_done: bool | None = None  # None if it is no exercise.
    tab: Box = (0, 0, 0, 0)  # Sticks out from under the button, and holds its tick.


class Caption(NamedTuple):
    text: str
    at: tuple[float, float]
    size: int
    color: str
    anchor: str = "midleft"


@cache
def _tick(side: int) -> Surface:
    path = np.array([(-0.45, 0.02), (-0.12, 0.36), (0.46, -0.32)])
    cover = painting.brush(*painting.plane(side), path, 0.14, softness=1.5 / side)
    pixels = painting.pixels(np.ones((side, side, 3)), cover)
    return pygame.image.frombytes(pixels.tobytes(), (side, side), "RGBA")


def _card_on(sheet: Sheet) -> FRect:
    return FRect((0, 0), SIZE).move_to(center=sheet.window.center)


@dataclass(frozen=True)
class _Card:
    captions: tuple[Caption, ...]
    done: tuple[Entry, ...]

    def lay_out(self, sheet: Sheet) -> None:
        card = sheet.card(_card_on(sheet), "dialog", radius=22)
        for text, (x, y), size, color, anchor in self.captions:
            place = {anchor: (card.left + x, card.top + y)}
            sheet.text(text, size, color, bold=color != "dim", wrap=0, fit=0, **place)
        for entry in self.done:
            box, tab = (FRect(part).move(card.topleft) for part in (entry.box, entry.tab))
            sheet.box(box.inflate(-2, -2).union(tab), GREEN, radius=9)
            sheet.stamp(_tick(round(min(tab.size) * sheet.scale)), center=tab.center)


@dataclass(frozen=True)
class _Buttons:
    """Apart from the card, which then need not be painted again whenever the focus moves."""

    entries: tuple[Entry, ...]
    focus: int

    def lay_out(self, sheet: Sheet) -> None:
        corner = _card_on(sheet).topleft
        sheet.open(FRect(corner, (2, 2)))
        for index, entry in enumerate(self.entries):
            marked = replace(entry.button, has_focus=index == self.focus)
            sheet.button(marked, FRect(entry.box).move(corner))


class LearnMenu:
    hides_planet = True

    def __init__(
        self,
        course: Course,
        card: ReportCard,
        teach: Callable[[Course, Lesson], None],
        pose: Callable[[Course, Puzzle[Any]], None],
        open_files: Callable[[Game], None],
        drills: Callable[[Course], Button],
        back: Callable[[], None],
        *,
        is_further: bool,
    ) -> None:
        self._card, self._teach, self._pose, self._back = card, teach, pose, back
        self._open_files, self._drills = open_files, drills
        self._turn_to(course, is_further or None)

    def _turn_to(self, course: Course, is_further: bool | None = None) -> None:
        """Show a game's page. Unless told which, its lessons are those to be taken next."""
        if is_further is None:
            is_further = all(map(self._card.has_done, course.stage(is_further=False)))
        self._captions = [Caption(_("Learn"), (LEFT, 48), 38, "accent")]
        self._entries: list[Entry] = []
        for index, each in enumerate(COURSES.values()):
            turn = Button(_(each.game.title), partial(self._turn_to, each))
            box = (MIDDLE - 220 + 126 * index, 28, 120, 42)
            self._entries.append(Entry(replace(turn, is_primary=each is course), box))
        self._entries.append(Entry(button(Anywhere.BACK, self._back), (RIGHT - 120, 28, 120, 42)))
        self._list_lessons(course, is_further and bool(course.stage(is_further=True)))
        self._list_puzzles(course)
        self._entries.append(Entry(self._drills(course), (MIDDLE, FOOT, RIGHT - MIDDLE - 266, 34)))
        files = Button(_("Your own problem files…"), partial(self._open_files, course.game))
        self._entries.append(Entry(files, (RIGHT - 260, FOOT, 260, 34)))
        undone = (index for index, entry in enumerate(self._entries) if entry.is_done is False)
        self._focus = next(undone, 0)

    def _head(self, title: str, ticks: list[bool], left: float, right: float) -> None:
        count = _("{number} of {all}").format(number=sum(ticks), all=len(ticks))
        self._captions += [
            Caption(title, (left, TOP - 30), 22, "accent"),
            Caption(count, (right, TOP - 28), 15, "dim", "midright"),
        ]

    def _list_lessons(self, course: Course, is_further: bool) -> None:
        lessons = course.stage(is_further=is_further)
        ticks = [self._card.has_done(lesson) for lesson in lessons]
        self._head(_("Further lessons") if is_further else _("Lessons"), ticks, LEFT, MIDDLE - 50)
        for index, (lesson, is_done) in enumerate(zip(lessons, ticks, strict=True)):
            left, top = LEFT + TAB, TOP + index * LESSON_PITCH
            teach = Button(lesson.title, partial(self._teach, course, lesson))
            box = (left, top, MIDDLE - 50 - left, 34)
            self._entries.append(Entry(teach, box, is_done, (LEFT, top + 1, TAB, 32)))
            under = (left + box[2] / 2, top + 45)
            self._captions.append(Caption(lesson.about, under, 13, "dim", "center"))
        if course.stage(is_further=not is_further):
            label = _("First lessons…") if is_further else _("Further lessons…")
            turn = Button(label, partial(self._turn_to, course, not is_further))
            self._entries.append(Entry(turn, (LEFT + TAB, FOOT, MIDDLE - 50 - LEFT - TAB, 34)))

    def _list_puzzles(self, course: Course) -> None:
        self._head(_("Puzzles"), [self._card.has_done(p) for p in course.puzzles], MIDDLE, RIGHT)
        longest = max(map(len, course.kinds.values()))
        rows = ceil(longest / MOST_PER_ROW)
        columns = ceil(longest / rows)
        across, down = (RIGHT - MIDDLE + GAP) / columns, (BOTTOM - TOP) / len(course.kinds)
        for number, (kind, puzzles) in enumerate(course.kinds.items()):
            top = TOP + number * down
            self._captions.append(Caption(_(kind), (MIDDLE, top + 8), 15, "text"))
            for index, puzzle in enumerate(puzzles):
                row, column = divmod(index, columns)
                x, y = MIDDLE + column * across, top + KIND_HEIGHT + row * PUZZLE_PITCH
                pose = Button(str(index + 1), partial(self._pose, course, puzzle))
                box, tab = (x, y, across - GAP, 32), (x + 1, y + 31, across - GAP - 2, 15)
                self._entries.append(Entry(pose, box, self._card.has_done(puzzle), tab))

    def commands(self) -> list[Button]:
        return [
            button(InDialog.CONFIRM, self._entries[self._focus].button.action),
            button(InText.NEXT, self._focus_next),
            button(InDialog.AROUND, lambda way: self._focus_toward(Vector2(way))),
        ]

    def _focus_next(self) -> None:
        self._focus = (self._focus + 1) % len(self._entries)

    def _focus_toward(self, way: Vector2) -> None:
        """Move to the nearest entry that way. A step sideways counts for more than one ahead."""
        here, costs = FRect(self._entries[self._focus].box), {}
        for index, entry in enumerate(self._entries):
            box = FRect(entry.box)
            gap = Vector2(
                max(box.left - here.right, 0) - max(here.left - box.right, 0),
                max(box.top - here.bottom, 0) - max(here.top - box.bottom, 0),
            )
            if gap.dot(way) > 0:
                costs[index] = gap.dot(way) + 3 * abs(gap.cross(way))
        self._focus = min(costs, key=costs.__getitem__, default=self._focus)

    def panels(self) -> list[Panel]:
        done = tuple(entry for entry in self._entries if entry.is_done)
        return [_Card(tuple(self._captions), done), _Buttons(tuple(self._entries), self._focus)]
