import json

import pytest

from engine.core.disk import Disk
from engine.core.settings import Settings
from engine.match.levels import STEPS
from engine.match.puzzle_results import FIRST_GAP, PuzzleResults, results_form
from engine.match.puzzles import Puzzle
from engine.match.rating import Rating
from engine.match.scale import Scale

FORM, SCALE = results_form(["game"]), Scale()
PUZZLES = [
    Puzzle(f"{kind}{level}", kind, str, None, level=level) for level in STEPS for kind in "abcdef"
]


@pytest.fixture
def reopen(tmp_path):
    def results(own=None, ticked=()):
        file = Settings(tmp_path / "learning.json", [FORM], Disk(pytest.fail, lambda text: None))
        rating = own and Rating(SCALE, own, 0.5)
        return PuzzleResults(
            file, FORM, "game", SCALE, PUZZLES, lambda puzzle: puzzle in ticked, lambda: rating
        )

    return results


def play(results, count, solves=lambda puzzle: True, among=PUZZLES):
    served = []
    for _ in range(count):
        served.append(puzzle := results.next_puzzle(among))
        results.add(puzzle, is_win=solves(puzzle))
    return served


def test_it_starts_at_the_easiest_or_just_below_the_players_own_rating(reopen):
    assert reopen().next_puzzle(PUZZLES) is PUZZLES[0]
    assert reopen(own=6).next_puzzle(PUZZLES).level == 5.5


def test_the_rating_finds_the_players_level_and_is_kept(reopen):
    play(results := reopen(), 40, lambda puzzle: puzzle.level <= 5)
    assert 4.5 < results.rating.level < 6
    assert reopen(own=9).rating == results.rating


def test_the_kinds_vary(reopen):
    assert len({puzzle.kind for puzzle in play(reopen(), 6)}) == 6


def test_a_missed_puzzle_comes_back_after_growing_gaps_until_it_is_solved(reopen):
    results, hard = reopen(), PUZZLES[0]
    served = play(results, 3 * FIRST_GAP + 2, lambda puzzle: puzzle is not hard)
    assert [n for n, puzzle in enumerate(served) if puzzle is hard] == [0, FIRST_GAP + 1]
    before = results.rating
    assert play(results, 1) == [hard]
    assert (results.is_missed(hard), results.rating) == (False, before)


def test_a_puzzle_that_was_ticked_before_is_neither_set_nor_rated(reopen):
    results = reopen(ticked=PUZZLES[:2])
    assert results.next_puzzle(PUZZLES) is PUZZLES[2]
    results.add(PUZZLES[0], is_win=True)
    assert results.rating.level == 1


def test_with_none_new_the_missed_come_first_and_none_comes_twice_running(reopen):
    results, few = reopen(), PUZZLES[:3]
    served = play(results, 7, lambda puzzle: puzzle is not few[1], few)
    assert [few.index(puzzle) for puzzle in served] == [0, 1, 2, 1, 0, 1, 2]


@pytest.mark.parametrize("damage", [3, {}, {"misses": 0, "level": "x", "doubt": 1}])
def test_a_damaged_result_is_passed_over(reopen, tmp_path, damage):
    stored = {"gone": {"misses": 1, "level": 4, "doubt": 1}, "a1.0": damage}
    (tmp_path / "learning.json").write_text(json.dumps({FORM.name: {"game": stored}}))
    assert reopen().next_puzzle(PUZZLES).level == 3.5
