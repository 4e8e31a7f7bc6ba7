"""A profile that the first release wrote must open whole."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from support.sitter import Sitter

from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GO, game_of
from engine.core.settings import PREFERENCES

PROFILE = Path(__file__).parents[1] / "data" / "released" / "15964ae"
SHOWN = json.loads(PROFILE.with_suffix(".json").read_bytes())


@pytest.mark.parametrize("name", SHOWN)
def test_each_game_is_read_as_it_was_and_survives_a_save(name):
    content = (PROFILE / "games" / name).read_bytes()
    game = game_of(Path(name), content)
    record = game.read(content)
    again = game.read(game.write(record))
    assert not record.is_partial
    assert game.summary(record) == game.summary(again) == SHOWN[name]
    assert (again.seats, again.is_assisted) == (record.seats, record.is_assisted)


@pytest.mark.usefixtures("display")
def test_the_profile_opens_with_all_its_progress_and_no_notice(tmp_path):
    with closing(App(shutil.copytree(PROFILE, tmp_path / "profile"), (800, 600))) as app:
        app.show_title()
        Sitter(app).push("Continue")
        puzzles = [puzzle for course in COURSES.values() for puzzle in course.puzzles]
        assert sum(map(app.learning.card.has_done, puzzles)) == 3
        assert (app.progress.seed, app.progress.has_trophy("go", 5)) == (7, True)
        assert app.settings[PREFERENCES]["top_down"]
        assert app.settings[GO.form]["size"] == 9
        (result,) = app.ratings[GO].entries
        assert (result.level, result.points, result.terms["size"]) == (4.25, 1, 9)
        assert app.ratings[GO].even_level > 5
        assert Sitter(app).table.match.tree.root.children
        assert not app.loop.notices.unread
