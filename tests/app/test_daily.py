"""The daily puzzle: which one a date gets, its calendar, and the days that are kept."""

import json
from datetime import date, timedelta
from random import Random

import pygame
import pytest
from support.sitter import Sitter

from engine.app.courses import COURSES
from engine.app.daily import SolvedDays, puzzle_of
from engine.app.games import GO, KHET
from engine.core.disk import Disk
from engine.khet.pieces import Move
from engine.khet.puzzles.catalogue import problems
from engine.khet.state import FIRE
from engine.match.puzzles import Puzzle

MONDAY, TODAY = date(2028, 1, 3), date(2028, 1, 12)


def days_from(first, count):
    return [first + timedelta(days=n) for n in range(count)]


def test_a_date_has_the_same_puzzle_whatever_order_the_stock_is_in():
    stock = [Puzzle(f"{n:02}", "", str, None, level=n % 7 // 2) for n in range(21)]
    for seed in range(3):
        Random(seed).shuffle(stock)
        week = [puzzle_of(day, stock).id for day in days_from(MONDAY, 7)]
        assert week == ["07", "15", "09", "17", "11", "19", "06"]


@pytest.mark.parametrize(("game", "weeks"), [(GO, 81), (KHET, 26)], ids=["go", "khet"])
def test_each_week_grows_harder_and_nothing_repeats_until_the_stock_is_spent(game, weeks):
    stock = COURSES[game].puzzles
    dealt = [puzzle_of(day, stock) for day in days_from(MONDAY, 7 * (len(stock) // 7 + 1))]
    ids = [puzzle.id for puzzle in dealt]
    assert len(set(ids[: 7 * weeks])) == len(set(ids[-7 * weeks :])) == 7 * weeks
    assert len(set(ids)) == len(stock)
    for monday in range(0, len(dealt), 7):
        levels = [puzzle.level for puzzle in dealt[monday : monday + 7]]
        assert (levels, levels[0] < levels[-1]) == (sorted(levels), True)


def test_days_are_kept_across_games_and_windows_and_a_damaged_one_spoils_no_other(tmp_path):
    path = tmp_path / "daily.json"
    path.write_text(json.dumps({"version": 1, "solved": {"go": ["2028-01-03", "2028-02-31"]}}))
    one, other = SolvedDays(path, Disk(print)), SolvedDays(path, Disk(print))
    one.add(GO, TODAY)
    other.add(GO, TODAY)
    other.add(KHET, TODAY)
    reopened = SolvedDays(path, Disk(print))
    assert (reopened.of(GO), reopened.of(KHET)) == ({MONDAY, TODAY}, {TODAY})


@pytest.fixture
def solver(app):
    app.learning.today = lambda: TODAY
    app.show_title()
    (sitter := Sitter(app)).push("Daily puzzle")
    return sitter


def labels(sitter):
    sitter.loop.step([], 0)
    return [button.label for button, _ in sitter.loop.interface.buttons()]


def days_on_offer(sitter):
    return [int(label) for label in labels(sitter) if label.isdigit()]


def test_the_calendar_offers_every_day_up_to_today_and_none_after(solver):
    assert (days_on_offer(solver), "Later" in labels(solver)) == ([*range(1, 13)], False)
    solver.push("Earlier")
    assert days_on_offer(solver) == [*range(1, 32)]
    solver.push("Later")
    solver.keys(pygame.K_ESCAPE)
    solver.app.learning.today = lambda: TODAY + timedelta(days=1)
    solver.push("Learn")
    solver.push("Daily puzzle")
    assert days_on_offer(solver)[-1] == 13
    solver.keys(pygame.K_RETURN)
    assert solver.mode.puzzle is puzzle_of(date(2028, 1, 13), COURSES[GO].puzzles)


def test_a_missed_day_counts_even_after_a_hint_and_leaves_the_rating_alone(solver):
    learning, course = solver.app.learning, COURSES[KHET]
    mondays = days_from(date(2027, 11, 1), 61)[::7]
    day = next(d for d in mondays if problems()[puzzle_of(d, course.puzzles).id].moves == 1)
    solver.push("Khet")
    for _month in range(day.month, 13):
        solver.push("Earlier")
    solver.push(str(day.day))
    puzzle = solver.mode.puzzle
    solver.keys(pygame.K_i)
    assert not learning.solved_days.of(KHET)
    for action in (Move.parse(problems()[puzzle.id].answers[0]), FIRE):
        solver.table.attempt(lambda action=action: action)
    solver.wait_until(lambda: learning.solved_days.of(KHET))
    solver.finish_show()
    solver.finish_show()
    assert (learning.solved_days.of(KHET), learning.card.has_done(puzzle)) == ({day}, True)
    assert solver.mode.exits.farewell == "Solved! That makes 1 day."
    assert not learning.card.results(course).has_begun
    solver.keys(pygame.K_RETURN)
    assert len(solver.scene.panels()[0].tabs) == 1
    solver.keys(pygame.K_RETURN)
    assert solver.mode.puzzle is puzzle
