"""The Learn menu's calendar: today's puzzle on the left, and a month of them on the right."""

from calendar import Calendar
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from engine.app.art.emblems import EMBLEMS
from engine.app.courses import Course
from engine.app.daily import SolvedDays, puzzle_of
from engine.app.learn_card import LEFT, RIGHT, TOP, Caption, Page, Tab
from engine.core.translation import N_, NC_, _, ngettext
from engine.ui.focus import Box
from engine.ui.sheet import THEME, Button

MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June")),
    *(N_("July"), N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)
WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
TODAY_WIDTH, GRID_LEFT, GRID_TOP, GRID_BOTTOM, GAP, FOOTING = 250, 326, 206, 676, 6, 20
COLUMN = (RIGHT - GRID_LEFT + GAP) / 7
FAINT = THEME["buttons"]["disabled"]["ink"]


class Daily(NamedTuple):
    today: Callable[[], date]
    solved: SolvedDays
    pose: Callable[[Course, date], None]


def day_name(day: date) -> str:
    return _("{day} {month}").format(day=day.day, month=_(MONTHS[day.month - 1]))


@dataclass(frozen=True)
class CalendarPage:
    page: Page
    course: Course
    daily: Daily
    turn_to: Callable[[date], None]

    def lay_out(self, shown: date) -> int:
        """Add the month of `shown` to the page, and return the index of that day's button."""
        today, solved = self.daily.today(), self.daily.solved.of(self.course.game)
        place = self._show_today(today, solved)
        self._head_month(shown, today)
        weeks = Calendar().monthdayscalendar(shown.year, shown.month)
        pitch = (GRID_BOTTOM - GRID_TOP) / max(len(weeks), 5)
        for row, week in enumerate(weeks):
            for column, number in enumerate(week):
                if not number:  # It belongs to another month.
                    continue
                left, top = GRID_LEFT + column * COLUMN, GRID_TOP + row * pitch
                box = left, top, COLUMN - GAP, pitch - GAP - FOOTING
                index = self._add_day(day := shown.replace(day=number), today, solved, box)
                if index and day == shown and day != today:  # Today has its own, larger button.
                    place = index
        return place

    def _show_today(self, today: date, solved: set[date]) -> int:
        page, course, middle = self.page, self.course, LEFT + TODAY_WIDTH / 2
        puzzle, box = puzzle_of(today, course.puzzles), (LEFT, TOP + 26, TODAY_WIDTH, 132)
        pose, is_solved = partial(self.daily.pose, course, today), today in solved
        start = Button(
            _("Today's puzzle"), pose, is_primary=not is_solved, picture=EMBLEMS[course.game]
        )
        if is_solved:
            page.tabs.append(Tab((LEFT + 1, TOP + 157, TODAY_WIDTH - 2, FOOTING + 4), box))
        count = ngettext("{count} day solved", "{count} days solved", len(solved))
        about = _(
            "Everyone gets the same puzzle. Monday's is the gentlest, and Sunday's the hardest.\n\n"
            "Missed a day? It waits for you here, and counts just the same."
        )
        page.captions += [
            Caption(day_name(today), (middle, TOP - 12), 22, "accent", "center"),
            Caption(_(puzzle.kind), (middle, TOP + 206), 17, "text", "center"),
            Caption(course.grade(puzzle.level), (middle, TOP + 230), 15, "dim", "center"),
            Caption(count.format(count=len(solved)), (middle, TOP + 310), 22, "accent", "center"),
            Caption(about, (middle, TOP + 340), 15, "dim", "midtop", wrap=TODAY_WIDTH, fit=205),
        ]
        return page.add(start, box)

    def _head_month(self, shown: date, today: date) -> None:
        page, first = self.page, shown.replace(day=1)
        title = _("{month} {year}").format(month=_(MONTHS[shown.month - 1]), year=shown.year)
        page.captions.append(
            Caption(title, ((GRID_LEFT + RIGHT) / 2, TOP - 12), 22, "accent", "center")
        )
        earlier = Button(
            _(NC_("previous month", "Earlier")), partial(self.turn_to, first - timedelta(days=1))
        )
        page.add(earlier, (GRID_LEFT, TOP - 30, 110, 36))
        if (following := (first + timedelta(days=31)).replace(day=1)) <= today:
            page.add(
                Button(_(NC_("next month", "Later")), partial(self.turn_to, following)),
                (RIGHT - 110, TOP - 30, 110, 36),
            )
        for column, name in enumerate(WEEKDAYS):
            at = (GRID_LEFT + (column + 0.5) * COLUMN - GAP / 2, GRID_TOP - 20)
            page.captions.append(Caption(_(name), at, 15, "text", "center"))

    def _add_day(self, day: date, today: date, solved: set[date], box: Box) -> int | None:
        """Add a day with its tick or its grade, and return its button's index, if it has come."""
        page, (x, y, width, height) = self.page, box
        if day > today:
            page.captions.append(
                Caption(str(day.day), (x + width / 2, y + height / 2), 16, FAINT, "center")
            )
            return None
        if day in solved:
            page.tabs.append(Tab((x + 1, y + height - 1, width - 2, FOOTING), box))
        else:
            grade = self.course.grade(puzzle_of(day, self.course.puzzles).level)
            page.captions.append(
                Caption(grade, (x + width / 2, y + height + 10), 13, "dim", "center")
            )
        pose = partial(self.daily.pose, self.course, day)
        return page.add(Button(str(day.day), pose, is_primary=day == today), box)
