"""The puzzles' half of the Learn menu: the next one, progress, and sets to browse."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Any

from engine.app.courses import Course, PuzzleSet, ReportCard
from engine.app.learn_card import MIDDLE, RIGHT, TOP, Caption, Meter, Page, Tab, tally
from engine.core.translation import _, ngettext
from engine.match.puzzle_results import PuzzleResults
from engine.match.puzzles import Puzzle
from engine.ui.sheet import BUTTON_HEIGHT, Button

WIDTH, NEXT_WIDTH, GAP = RIGHT - MIDDLE, 220, 4
BROWSE_TOP, LIST_TOP, BOTTOM = 228, 272, 634
SET_PITCH, SET_WIDTH, TALLY_WIDTH = 52, NEXT_WIDTH, 76
COLUMNS, ROWS, ROW_PITCH, GRADE_WIDTH = 9, 7, 51, 76
PER_PAGE = COLUMNS * ROWS


@dataclass(frozen=True)
class Browsing:
    """Where the player is among the puzzles: in a list of sets, or on a page of one of them."""

    is_by_grade: bool = False
    within: PuzzleSet | None = None
    page: int = 0

    def outside(self) -> "Browsing":
        return Browsing(self.is_by_grade)


@dataclass(frozen=True)
class PuzzlePages:
    page: Page
    course: Course
    card: ReportCard
    results: PuzzleResults
    browsing: Browsing
    browse: Callable[[Browsing], None]
    pose: Callable[[Puzzle[Any]], None]

    def lay_out(self) -> int:
        """Add them to the page, and return the place of the button for the next puzzle."""
        within = self.browsing.within
        title, puzzles = within or (_("Puzzles"), self.course.puzzles)
        ticks = self._ticks(puzzles)
        self.page.head(title, ticks, MIDDLE, RIGHT)
        self.page.meters.append(Meter(sum(ticks) / len(ticks), (MIDDLE, TOP - 6, WIDTH, 8)))
        label = _("Next of these") if within else _("Next puzzle")
        onward = Button(label, partial(self.pose, self.results.next_puzzle(puzzles)))
        place = self.page.add(replace(onward, is_primary=True), (MIDDLE, TOP + 16, NEXT_WIDTH, 54))
        self._show_standing(puzzles)
        if within:
            self._list_puzzles(within)
        else:
            self._list_sets()
        return place

    def _ticks(self, puzzles: tuple[Puzzle[Any], ...]) -> list[bool]:
        return [self.card.has_done(puzzle) for puzzle in puzzles]

    def _show_standing(self, puzzles: tuple[Puzzle[Any], ...]) -> None:
        grade = self.course.grade(self.results.rating.level)
        rating, note = _("Puzzle rating: {grade}"), _("Each is picked to suit you.")
        if not self.results.has_begun:
            rating = _("You start at {grade}.")
        if count := sum(map(self.results.is_missed, puzzles)):
            note = ngettext(
                "{count} missed one will come back.", "{count} missed ones will come back.", count
            ).format(count=count)
        left = MIDDLE + NEXT_WIDTH + 16
        self.page.captions += [
            Caption(rating.format(grade=grade), (left, TOP + 29), 17, "text"),
            Caption(note, (left, TOP + 43), 14, "dim", "topleft", wrap=RIGHT - left, fit=46),
        ]

    def _list_sets(self) -> None:
        page, is_by_grade = self.page, self.browsing.is_by_grade
        title, other = _("By kind"), _("Browse by grade")
        if is_by_grade:
            title, other = _("By grade"), _("Browse by kind")
        page.captions.append(Caption(title, (MIDDLE, BROWSE_TOP + 18), 17, "text"))
        switch = Button(other, partial(self.browse, Browsing(not is_by_grade)))
        page.add(switch, (RIGHT - 170, BROWSE_TOP, 170, 34))
        sets = self.course.by_grade if is_by_grade else self.course.by_kind
        pitch, left = min((BOTTOM - LIST_TOP) / len(sets), SET_PITCH), MIDDLE + SET_WIDTH + 16
        for index, each in enumerate(sets):
            top, height = LIST_TOP + index * pitch, min(pitch - GAP, BUTTON_HEIGHT)
            enter = partial(self.browse, replace(self.browsing, within=each))
            page.add(Button(each.title, enter), (MIDDLE, top, SET_WIDTH, height))
            ticks, middle = self._ticks(each.puzzles), top + height / 2
            track = (left, middle - 4, RIGHT - TALLY_WIDTH - left, 8)
            page.meters.append(Meter(sum(ticks) / len(ticks), track))
            page.captions.append(Caption(tally(ticks), (RIGHT, middle), 14, "dim", "midright"))

    def _list_puzzles(self, within: PuzzleSet) -> None:
        page, browsing = self.page, self.browsing
        label = _("All grades") if browsing.is_by_grade else _("All kinds")
        leave = Button(label, partial(self.browse, browsing.outside()))
        page.add(leave, (MIDDLE, BROWSE_TOP, 130, 34))
        if (pages := ceil(len(within.puzzles) / PER_PAGE)) > 1:
            label = _("Page {number} of {all}").format(number=browsing.page + 1, all=pages)
            turn = partial(self.browse, replace(browsing, page=(browsing.page + 1) % pages))
            page.add(Button(label, turn), (RIGHT - 150, BROWSE_TOP, 150, 34))
        first, across = browsing.page * PER_PAGE, (WIDTH - GRADE_WIDTH + GAP) / COLUMNS
        for index, puzzle in enumerate(within.puzzles[first : first + PER_PAGE]):
            row, column = divmod(index, COLUMNS)
            x, y = MIDDLE + GRADE_WIDTH + column * across, LIST_TOP + row * ROW_PITCH
            if column == 0:
                grade = self.course.grade(puzzle.level)
                page.captions.append(Caption(grade, (MIDDLE, y + 16), 14, "dim"))
            box, tab = (x, y, across - GAP, 32), (x + 1, y + 31, across - GAP - 2, 15)
            page.add(Button(str(first + index + 1), partial(self.pose, puzzle)), box)
            is_done, is_missed = self.card.has_done(puzzle), self.results.is_missed(puzzle)
            if is_done or is_missed:
                page.tabs.append(Tab(tab, box, is_done, is_missed))
