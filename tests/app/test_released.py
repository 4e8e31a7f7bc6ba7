"""A profile that the first release wrote must open whole."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from support.sitter import Sitter

from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GO, game_of
from engine.app.journey.journey import Journey
from engine.core.disk import Disk
from engine.core.settings import PREFERENCES
from engine.match.characters import NEIGHBOURS
from engine.planet import sphere
from engine.planet.progress import Progress
from engine.planet.view.bone_hunt import BoneHunt
from engine.planet.walking import Walker
from engine.planet.world import generate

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
        assert (result.level, result.points, result.terms["size"]) == (3, 1, 9)
        assert app.ratings[GO].even_level > result.level
        assert Sitter(app).table.match.tree.root.children
        assert not app.loop.notices.unread
        assert app.belongings.to_spend("bones") == 1


@pytest.mark.parametrize("seed", [1, 7])
def test_each_planet_keeps_its_bones_and_the_dogs_place_and_the_journey_lies_ahead(seed, tmp_path):
    profile, disk = shutil.copytree(PROFILE, tmp_path / "profile"), Disk(pytest.fail)
    was = np.array(json.loads((profile / "progress.json").read_bytes())["planet"]["dog"][str(seed)])
    progress, journey = (
        Progress(profile / "progress.json", disk),
        Journey(profile / "journey.json", disk),
    )
    progress.move_to(seed)
    world = generate(seed)
    place = progress.whereabouts(world).place
    assert sphere.distance(place, was[:3]) < 8  # It steps aside from what now stands there.
    assert not world.obstacles.touching(place, 0.5)
    assert (progress.has_bone(2), progress.bones) == (seed == 1, 1)
    hunt = BoneHunt(
        world, progress, Walker(world.terrain, world.obstacles, place, was[3:], was[3:])
    )
    assert (hunt.count, 2 in hunt.buried) == ((1, False) if seed == 1 else (0, True))
    assert (journey.next_animal, journey.stars) == (NEIGHBOURS[0], 0)
