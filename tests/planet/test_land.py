from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pygame
import pytest

from engine.planet import sphere
from engine.planet.sphere import RADIUS
from engine.planet.terrain import WADING_DEPTH, grid_places
from engine.planet.view import landmarks, plants, prop_grain, shadows
from engine.planet.view.dog import DogView
from engine.planet.view.follow import FollowCamera
from engine.planet.view.ground import MIDDLES, Ground
from engine.planet.view.land import FADE_SECONDS, Land
from engine.planet.view.palettes import Palette
from engine.planet.view.props import PLAIN
from engine.planet.view.scenery import Scenery
from engine.planet.view.sight import Bounds
from engine.planet.view.sky import DAY_SECONDS
from engine.planet.view.tracks import RIPPLE_SECONDS, Tracks
from engine.planet.view.wildlife import AWAY_SECONDS, BUTTERFLY, Flock, Swarm, Wildlife
from engine.planet.walking import Walker
from engine.planet.world import generate
from engine.render.camera import Camera
from engine.render.mesh import POSITION

world_of = cache(generate)
PLACES = grid_places()[:, ::3, ::3].reshape(-1, 3)


def dog_at(world, place):
    heading = sphere.tangent(place[::-1], place)
    return Walker(world.terrain, world.obstacles, place, heading, heading)


def amid(world, cover):
    """Return a place that has this cover and no obstacle for a few paces ahead."""

    def is_amid(place):
        way = [sphere.advanced(place, dog_at(world, place).heading, far) for far in range(4)]
        is_deep = cover != "water" or world.terrain.height(place) < -WADING_DEPTH
        is_free = not any(world.obstacles.touching(at, 1) for at in way)
        return is_deep and is_free and all(world.cover_at(at) == cover for at in way)

    return next(filter(is_amid, PLACES))


def drawn(app, scenery, dog, moving=()):
    camera = FollowCamera(dog).viewpoint.camera(app.loop.size)
    app.loop.renderer._camera = None
    app.loop.renderer.draw(scenery.frame(camera, [], frozenset(), list(moving)))
    return pygame.surfarray.array3d(app.loop.window.capture()).astype(int)


@pytest.mark.parametrize(
    ("seed", "cover", "plant"),
    [
        (1, "grass", "oak"),
        (2, "grass", "maple"),
        (3, "sand", "cactus"),
        (4, "water", "palm"),
        (5, "snow", "pine"),
    ],
)
def test_each_climate_has_its_own_ground_and_plants_and_a_path_to_every_table(seed, cover, plant):
    world = world_of(seed)
    assert Counter(map(world.cover_at, PLACES)).most_common(1)[0][0] == cover
    assert sum(prop.kind == plant for prop in world.props) > 10
    assert {world.cover_at(table.off(180, 3.8).place) for table in world.tables} == {"path"}


def test_a_shadow_falls_on_the_side_away_from_the_sun():
    world = world_of(1)
    props = Land(world).props
    tower = next(prop for prop in world.props if prop.kind == "lighthouse")
    place = tower.site.place
    sunward = sphere.tangent(shadows.toward_sun(world, place), place)

    def light_at(distance):
        spot = sphere.advanced(place, sunward, distance)
        patch = Ground(world).patch((MIDDLES @ spot).argmax())
        return shadows.Shadows(patch, (0, 0, 0, 1), [props.shadow_of(tower)]).light(spot[None])[
            0, 0
        ]

    assert (light_at(-3.5), light_at(3.5)) == pytest.approx((0, 1), abs=0.05)


@pytest.mark.parametrize(
    ("cover", "sound", "marks", "lasting"),
    [
        ("grass", "step_grass", 0, 0),
        ("sand", "step_sand", 1, 1),
        ("snow", "step_snow", 1, 1),
        ("water", "paddle", 1, 0),
    ],
)
def test_the_ground_decides_how_steps_sound_and_what_they_leave(cover, sound, marks, lasting):
    world = world_of(1)
    dog = dog_at(world, amid(world, cover))
    view, tracks, heard = DogView(world, dog, Random(0)), Tracks(world, dog), set()
    for _ in range(16):
        dog.update(0.05, 0, 1)
        view.update(0.05)
        tracks.update(0.05)
        heard.update(view.sounds)
    assert (heard, len(tracks.items())) == ({sound}, marks)
    dog.altitude = 1.0
    tracks.update(2 * RIPPLE_SECONDS)
    assert len(tracks.items()) == lasting


def test_a_tree_in_the_way_fades_to_nothing_and_comes_back():
    land = Land(world := world_of(1))
    oak = next(prop for prop in world.props if prop.kind == "oak")
    camera = FollowCamera(dog_at(world, oak.site.off(0, 2).place)).viewpoint.camera((800, 600))

    def opacities(faded, fades):
        picture = land.picture(camera, frozenset(faded), fades * FADE_SECONDS)
        items = [*picture.still, *picture.moving, *picture.ghosts]
        foot = land.props.frame_of(oak)[:3, 3]
        return [item.material.opacity for item in items if np.allclose(item.matrix[:3, 3], foot)]

    seen = [opacities([], 0), opacities([oak], 0.5), opacities([oak], 2), opacities([], 4)]
    assert seen == [[1], [0.5], [], [1]]


@pytest.mark.parametrize("palette", [Palette(), Palette(is_snowy=True)])
def test_no_triangle_of_a_prop_strays_across_strips_of_grain(palette):
    borders = np.cumsum(list(prop_grain.HEIGHTS.values()))
    for kind, build in (plants.BUILDERS | landmarks.BUILDERS).items():
        for part in build(palette, 1) if kind not in PLAIN else []:
            strips = np.digitize(part.vertices[:, 1] * borders[-1], borders)[part.triangles]
            assert (strips == strips[:, :1]).all(), kind


def test_birds_fly_up_at_a_bark_and_are_back_later():
    wildlife = Wildlife(world_of(1))
    place = next(place for place in PLACES if wildlife.startle(place, 0))
    assert not wildlife.startle(place, 5)
    assert wildlife.startle(place, AWAY_SECONDS + 1)


def test_a_butterfly_flies_over_the_dog_and_never_through_it():
    home = np.array([0.0, RADIUS + 1, 0])
    swarm, dog = Swarm(Flock(BUTTERFLY, home[None], ["ffffff"])), home + (BUTTERFLY.ring, 0, 0)
    camera = Camera((400, 300), tuple(home), 10, 0, 60)
    for seconds in np.arange(0, 7, 0.2):
        (wings,) = swarm.items(seconds, camera, dog, apart=False)
        assert np.linalg.norm(wings.mesh.vertices[:, POSITION] - dog, axis=1).min() > 1


def test_nothing_that_would_show_is_left_out_as_unseen(app, monkeypatch):
    world = world_of(1)
    dogs = [dog_at(world, place) for place in (world.start.place, *world.bones[:3])]

    def pictures():
        scenery = Scenery(world, app.progress, [])
        return np.array([drawn(app, scenery, dog) for dog in dogs])

    culled = pictures()
    monkeypatch.setattr(Bounds, "are_seen", lambda bounds, camera: bounds._terms[3] > 0)
    assert np.count_nonzero(abs(culled - pictures()).max(-1) > 8) < 100


def test_the_sea_moves_and_the_night_dims_the_dog(app):
    world = world_of(4)
    dog, scenery = dog_at(world, amid(world, "water")), Scenery(world, app.progress, [])
    figure = DogView(world, dog, Random(0)).items()
    empty, day = drawn(app, scenery, dog), drawn(app, scenery, dog, figure)
    scenery.seconds += 1
    assert np.count_nonzero(abs(drawn(app, scenery, dog) - empty)[:, 400:].max(-1) > 30) > 200
    scenery.seconds = 0.8 * DAY_SECONDS
    is_coat = (day[..., 0] > day[..., 2] + 40) & (day != empty).any(-1)
    assert drawn(app, scenery, dog, figure)[is_coat, 0].mean() < 0.7 * day[is_coat, 0].mean()


def test_an_arch_fades_whole():
    world = world_of(1)
    stone = next(prop for prop in world.props if prop.kind == "menhir").site
    eye, dog = (stone.off(way, far).place for way, far in ((0, 5), (180, 3)))
    eye, dog = (place * (world.terrain.surface(place) + 1) for place in (eye, dog))
    kinds = [prop.kind for prop in Land(world).in_the_way(eye, dog)]
    assert (kinds.count("menhir"), kinds.count("lintel")) == (2, 1)


def test_nothing_grows_in_a_hole():
    world = world_of(1)
    land, dog = Land(world), dog_at(world, world.marks["meadow"].off(40, 5).place)
    camera = FollowCamera(dog).viewpoint.camera((800, 600))

    def plants():
        items = land.picture(camera, frozenset(), 0).still
        return next(item for item in items if item.material.is_two_sided).mesh.vertices[:, -3:]

    before = plants()
    hole = before[np.linalg.norm(before - dog.position, axis=1).argmin()]
    land.uproot([hole.tolist()])
    assert np.linalg.norm(plants() - hole, axis=1).min() > 0.4
    assert len(plants()) > 0.9 * len(before)
