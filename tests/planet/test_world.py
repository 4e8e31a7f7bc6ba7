from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.disk import Disk
from engine.planet import sphere
from engine.planet.progress import SEEDS, Progress
from engine.planet.terrain import WADING_DEPTH, grid_places
from engine.planet.view.bone_hunt import scent_length
from engine.planet.walking import BODY_RADIUS
from engine.planet.world import BONES, Site, generate

world_of = cache(generate)


def fingerprint(world):
    return world.terrain.heights.tobytes(), [(p.kind, *p.site.place) for p in world.props]


def test_the_same_seed_gives_the_same_planet():
    assert fingerprint(generate(7)) == fingerprint(generate(7)) != fingerprint(generate(8))


@settings(max_examples=25)
@given(st.sampled_from(SEEDS))
def test_every_planet_has_all_its_parts_and_room_to_pass_between_them(seed):
    world = generate(seed)
    heights = world.terrain.heights
    assert 0.4 < (heights < 0).mean() / world.climate.sea_share < 1.35
    assert world.cover_at(world.marks["summit"].off(90, 4).place) == "snow"
    assert world.cover_at(world.marks["meadow"].off(0, 2).place) == "grass"
    assert {p.kind for p in world.props} >= {"rock", "lighthouse", "menhir", "pyramid", "windmill"}
    assert world.cover_at(world.marks["goal"].off(180, 2.5).place) != "water"
    decks = [[table.off(turn, 3).place for turn in (0, 90, 180, 270)] for table in world.tables]
    court = [world.court_place(right, ahead) for right in (-3.5, 0, 3.5) for ahead in (-3.5, 3.5)]
    for plot in (*decks, court):
        assert np.ptp([world.terrain.height(place) for place in plot]) < 0.15
    assert len(world.bones) == BONES
    assert min(world.terrain.height(place) for place in [world.start.place, *world.bones]) > 0
    assert not any(
        world.obstacles.touching(p, BODY_RADIUS) for p in [world.start.place, *world.bones]
    )
    solid = [prop for prop in world.props if prop.radius]
    places, radii = np.array([p.site.place for p in solid]), np.array([p.radius for p in solid])
    pyramid = next(prop for prop in solid if prop.kind == "pyramid").obstacle
    beside = [sphere.distance(place, pyramid.core_near(place)) for place in places] - radii
    assert np.sort(beside)[1] > 2 * BODY_RADIUS + pyramid.radius
    gaps = sphere.distance(places, places.T) - radii - radii[:, None] + 99 * np.identity(len(solid))
    assert gaps.min() > 2 * BODY_RADIUS


@given(st.integers(0, 4), st.integers(0, 359), st.integers(0, 87))
def test_any_saved_place_becomes_one_nearby_where_the_dog_can_stand(seed, degrees, far):
    world = world_of(seed)
    saved = world.start.off(degrees, far)
    site = world.standing_room(saved)
    assert world.terrain.height(site.place) > -WADING_DEPTH
    assert not world.obstacles.touching(site.place, BODY_RADIUS - 0.01)
    assert sphere.distance(site.place, saved.place) < 30
    assert world.standing_room(site) is site


def test_the_ground_has_no_seams_and_matches_its_mesh():
    terrain, random = generate(3).terrain, np.random.default_rng(0)
    for edge in (np.s_[:, 0], np.s_[:, -1], np.s_[:, :, 0], np.s_[:, :, -1], np.s_[:, 17]):
        places, heights = grid_places()[edge].reshape(-1, 3), terrain.heights[edge].ravel()
        nudged = places + random.normal(0, 1e-7, places.shape)
        assert [terrain.height(place) for place in nudged] == pytest.approx(heights, abs=1e-3)


def test_the_scent_grows_as_a_bone_nears_and_never_overshoots():
    assert scent_length(50) < scent_length(30) < scent_length(12)
    assert scent_length(4) == 4


def test_progress_is_saved_and_a_new_planet_keeps_only_the_trophies(tmp_path):
    def reopened():
        return Progress(tmp_path / "progress.json", Disk(pytest.fail))

    world, first, second = generate(1), reopened(), reopened()
    first.remember(Site(world.bones[0], sphere.tangent(world.bones[1], world.bones[0])), 0)
    first.add_bone(3)
    first.add_trophy("go", 2)
    second.add_trophy("khet", 5)
    again = reopened()
    assert again.whereabouts(world).place == pytest.approx(world.bones[0])
    assert again.has_bone(3)
    again.move_to(42)
    moved = reopened()
    assert (moved.seed, moved.has_bone(3), moved.whereabouts(world)) == (42, False, world.start)
    assert (moved.has_trophy("go", 2), moved.has_trophy("khet", 5)) == (True, True)


def test_a_damaged_place_is_reset_and_the_trophies_are_kept(tmp_path):
    content = '{"planet": {"dog": {"1": [0.0, 0.0, 0.0, NaN, 0.0, 0.0]}, "trophies": ["go/1"]}}'
    (tmp_path / "progress.json").write_text(content)
    progress, world = (
        Progress(tmp_path / "progress.json", Disk((notices := []).append)),
        generate(1),
    )
    assert (progress.whereabouts(world), progress.has_trophy("go", 1)) == (world.start, True)
    assert "progress-damaged" in notices[0]
