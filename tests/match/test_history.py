import json

import pytest

from engine.app.games import GO
from engine.core.disk import Disk
from engine.core.settings import Settings
from engine.match.history import STUDIES_KEPT, Entry, History, history_form

FORM = history_form(["go"])


@pytest.fixture
def window(tmp_path):
    def open_history():
        file = Settings(tmp_path / "ratings.json", [FORM], Disk(pytest.fail))
        return History(file, FORM, GO.form, GO.scale)

    return open_history


def test_two_windows_keep_each_others_results(window):
    first, second = window(), window()
    for history, level in ((first, 3), (second, 4), (first, 5)):
        history.add(Entry(level, 1))
    assert [entry.level for entry in window().entries] == [3, 4, 5]
    assert first.rating == window().rating


def test_released_results_are_carried_over_once_and_come_first(window):
    first, second = window(), window()
    first.add(Entry(6, 0))
    for history in (first, second, window()):
        history.carry_over([[5, 1], [4, 0.5]], {"size": 9})
    assert [(e.level, e.points) for e in window().entries] == [(3, 1), (1.75, 0.5), (6, 0)]


def test_an_item_that_is_no_entry_costs_no_results(window, tmp_path):
    stored = {"history": {"go": [{"id": "a", "level": 5, "points": 1}, None, 7]}}
    (tmp_path / "ratings.json").write_text(json.dumps(stored))
    (history := window()).add(Entry(6, 0))
    history.carry_over([[6, 1]], {})
    assert [entry.level for entry in window().entries] == [4.75, 5, 6]
    assert None in json.loads((tmp_path / "ratings.json").read_text())["history"]["go"]


def test_a_claim_starts_the_rating_afresh(window):
    (history := window()).add(Entry(2, 0))
    history.add(Entry(7.25))
    assert history.even_level == 7.25


@pytest.mark.parametrize(
    ("entry", "is_counted"),
    [
        (Entry(5, 1, is_helped=True), False),
        (Entry(5, 0, is_helped=True), True),
        (Entry(5, 0, terms={"powers": "cat"}), False),
        (Entry(5, 1, terms={"handicap": 4}), True),
    ],
)
def test_which_games_count(window, entry, is_counted):
    (history := window()).add(entry)
    assert (len(history.entries), bool(history.rating)) == (1, is_counted)


def test_only_the_latest_studies_are_kept(window):
    history = window()
    for number in range(STUDIES_KEPT + 1):
        history.add(entry := Entry(5, 1, unstudied="(;)"))
        history.keep_study(entry, {"n": number})
    assert [n for _entry, n in window().findings("n")] == list(range(STUDIES_KEPT, 0, -1))
    assert not any(entry.unstudied for entry in history.entries)


@pytest.mark.parametrize(
    "fault", [{"level": 99}, {"level": []}, {"points": "all"}, {"time": 1e99}, {"study": 3}]
)
def test_an_unsound_entry_spoils_only_itself_and_is_kept(window, tmp_path, fault):
    sound = {"id": "a", "level": 5, "points": 1, "terms": {"size": 7}}
    (path := tmp_path / "ratings.json").write_text(
        json.dumps({"history": {"go": [sound | fault, sound]}})
    )
    (history := window()).add(Entry(6, 1))
    assert len(history.ratings()) == 2
    assert len(json.loads(path.read_text())["history"]["go"]) == 3
