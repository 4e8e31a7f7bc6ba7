"""The Learn menu: one game's lessons and puzzles, and how many of them are done."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any

from engine.app.calendar_page import CalendarPage, Daily
from engine.app.courses import COURSES, Course, ReportCard
from engine.app.games import GO, Game
from engine.app.learn_card import FOOT, LEFT, MIDDLE, RIGHT, TOP, Buttons, Caption, Card, Page, Tab
from engine.app.puzzle_pages import Browsing, PuzzlePages
from engine.core.translation import _
from engine.input.commands import Anywhere
from engine.match.lessons import Lesson
from engine.match.puzzles import Puzzle
from engine.ui.focus import Focus
from engine.ui.sheet import Button, Panel, button

LESSON_PITCH, LESSONS_RIGHT, TAB = 62, MIDDLE - 50, 26


@dataclass(frozen=True)
class Place:
    """What the menu shows, and so where it opens again after an exercise."""

    course: Course = COURSES[GO]
    is_further: bool | None = None  # Which lessons. If None, those to be taken next.
    browsing: Browsing | None = None  # None until the player turns from the lessons to the puzzles.
    day: date | None = None  # If any, the menu shows the calendar of that day's month.


class LearnMenu:
    hides_planet = True

    def __init__(
        self,
        place: Place,
        card: ReportCard,
        teach: Callable[[Course, Lesson], None],
        pose: Callable[[Course, Puzzle[Any], Browsing], None],
        open_files: Callable[[Game], None],
        drills: Callable[[Course], Button],
        daily: Daily,
        back: Callable[[], None],
    ) -> None:
        self._card, self._teach, self._pose, self._back = card, teach, pose, back
        self._open_files, self._drills, self._daily = open_files, drills, daily
        self._turn_to(place)

    def _turn_to(self, place: Place) -> None:
        """Show a place, with the focus on its next lesson, its next puzzle or its day."""
        self._place, course = place, place.course
        self._page = page = Page(captions=[Caption(_("Learn"), (LEFT, 48), 38, "accent")])
        for index, each in enumerate(COURSES.values()):
            turn = Button(_(each.game.title), partial(self._turn_to, Place(each, day=place.day)))
            box = (MIDDLE - 220 + 126 * index, 28, 120, 42)
            page.add(replace(turn, is_primary=each is course), box)
        box, today = (RIGHT - 336, 28, 200, 42), self._daily.today()
        if place.day:
            page.add(Button(_("Lessons and puzzles"), partial(self._turn_to, Place(course))), box)
        else:
            page.add(
                Button(_("Daily puzzle"), partial(self._turn_to, Place(course, day=today))), box
            )
            if today in self._daily.solved.of(course.game):
                page.tabs.append(Tab((box[0] - TAB, 29, TAB, 40), box))
        page.add(button(Anywhere.BACK, self._go_back), (RIGHT - 120, 28, 120, 42))
        if place.day:
            index = CalendarPage(page, course, self._daily, self._turn_month).lay_out(place.day)
        else:
            index = self._list_exercises()
        self._focus = Focus(page.entries, index)

    def _turn_month(self, day: date) -> None:
        focus = self._page.entries[self._focus.index].box
        self._turn_to(replace(self._place, day=day))
        boxes = [entry.box for entry in self._page.entries]
        if focus in boxes:  # Enter can then go on turning the months.
            self._focus.index = boxes.index(focus)

    def _list_exercises(self) -> int:
        """Add the lessons and puzzles to the page, and return the place of what comes next."""
        page, place = self._page, self._place
        course, browsing = place.course, place.browsing or Browsing()
        next_lesson, results = self._list_lessons(), self._card.results(course)
        next_puzzle = PuzzlePages(
            page,
            course,
            self._card,
            results,
            browsing,
            self._browse,
            lambda puzzle: self._pose(course, puzzle, browsing),
        ).lay_out()
        page.add(self._drills(course), (MIDDLE, FOOT, RIGHT - MIDDLE - 266, 34))
        files = Button(_("Your own problem files…"), partial(self._open_files, course.game))
        page.add(files, (RIGHT - 260, FOOT, 260, 34))
        is_at_puzzles = place.browsing or (results.has_begun and place.is_further is None)
        return next_puzzle if is_at_puzzles or next_lesson is None else next_lesson

    def _browse(self, browsing: Browsing) -> None:
        before, focus = self._place.browsing or Browsing(), self._focus.index
        self._turn_to(replace(self._place, browsing=browsing))
        if before.within is browsing.within:  # Enter can then go on turning the pages.
            self._focus.index = min(focus, len(self._page.entries) - 1)

    def _go_back(self) -> None:
        browsing = self._place.browsing
        if browsing and browsing.within:
            self._browse(browsing.outside())
        else:
            self._back()

    def _list_lessons(self) -> int | None:
        """Add them to the page, and return the place of the first that is not done."""
        page, course, is_further = self._page, self._place.course, self._place.is_further
        if is_further is None:
            is_further = all(map(self._card.has_done, course.stage(is_further=False)))
        is_further = is_further and bool(course.stage(is_further=True))
        lessons, undone = course.stage(is_further=is_further), []
        ticks = [self._card.has_done(lesson) for lesson in lessons]
        page.head(_("Further lessons") if is_further else _("Lessons"), ticks, LEFT, LESSONS_RIGHT)
        left, width = LEFT + TAB, LESSONS_RIGHT - LEFT - TAB
        for index, (lesson, is_done) in enumerate(zip(lessons, ticks, strict=True)):
            top = TOP + index * LESSON_PITCH
            box = (left, top, width, 34)
            number = page.add(Button(_(lesson.title), partial(self._teach, course, lesson)), box)
            under = (left + width / 2, top + 45)
            page.captions.append(Caption(_(lesson.about), under, 13, "dim", "center"))
            if is_done:
                page.tabs.append(Tab((LEFT, top + 1, TAB, 32), box))
            else:
                undone.append(number)
        if course.stage(is_further=not is_further):
            label = _("First lessons…") if is_further else _("Further lessons…")
            turn = Button(label, partial(self._turn_to, Place(course, not is_further)))
            page.add(turn, (left, FOOT, width, 34))
        return min(undone, default=None)

    def commands(self) -> list[Button]:
        return self._focus.commands()

    def panels(self) -> list[Panel]:
        page = self._page
        boxes = tuple(entry.box for entry in page.entries)
        card = Card(tuple(page.captions), tuple(page.tabs), tuple(page.meters), boxes)
        return [card, Buttons(tuple(page.entries), self._focus.index)]
