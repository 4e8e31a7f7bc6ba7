from random import Random

import pygame
import pytest
from support.sitter import Sitter

from engine.app.journey.journey import MET
from engine.match.characters import HOST
from engine.planet import sphere
from engine.planet.ball import BALL_RADIUS, Ball
from engine.planet.dot import DARTS, SHY_RANGE, Dot
from engine.planet.goal import Net
from engine.planet.layout import GOAL_RADIUS
from engine.planet.walking import Walker
from engine.planet.world import generate


def dog_at(world, site):
    return Walker(world.terrain, world.obstacles, site.place, site.heading, site.heading)


def trot_toward(dog, place):
    dog.ahead = sphere.tangent(place, dog.place)
    dog.update(0.05, 0, 1)


@pytest.fixture(scope="module", params=[1, 4])
def world(request):
    return generate(request.param)


@pytest.mark.parametrize(("side", "goals"), [(180, 1), (150, 1), (0, 0), (90, 0)])
def test_a_shot_counts_once_and_only_from_the_front(world, side, goals):
    goal = world.marks["goal"]
    spot = goal.off(side, 3).toward(goal)
    ball = Ball(spot.place * (world.terrain.surface(spot.place) + BALL_RADIUS))
    dog, net = dog_at(world, spot.off(180, 1.5)), Net(goal, world.terrain)
    while not ball.update(0.05, dog):
        trot_toward(dog, spot.place)
    dog.place = -dog.place
    for _ in range(120):
        if not net.holds_ball:
            ball.update(0.05, dog)
        net.update(0.05, ball)
        net.takes(ball)
    assert net.goals == goals
    assert sphere.distance(sphere.normalised(ball.position), goal.place) > GOAL_RADIUS


@pytest.mark.parametrize("seed", range(4))
def test_the_dot_darts_away_until_it_tires_and_is_caught(world, seed):
    table = world.tables[seed % 2]
    dog = dog_at(world, table.off(90 * seed, 7))
    dot, events = Dot(table, dog.place, Random(seed)), []
    while "caught" not in events and dot.seconds < 20:
        trot_toward(dog, dot.place)
        events.append(dot.update(0.05, dog))
    assert "caught" in events
    assert 0 < events.count("darted") <= DARTS


@pytest.mark.parametrize("degrees", range(90, 271, 45))
def test_the_dot_appears_close_to_the_dog_but_out_of_its_reach(world, degrees):
    table = world.tables[0]
    dog = table.off(degrees, 6).place
    assert SHY_RANGE < sphere.distance(Dot(table, dog, Random(1)).place, dog) < 3


@pytest.fixture
def sounds(app, monkeypatch):
    monkeypatch.setattr(app.loop.speaker, "play", (heard := []).append)
    app.journey.note(HOST, MET)
    app.go_for_a_walk()
    app.loop.step([], 0)
    return heard


def test_a_bark_scatters_birds_and_the_cat_turns_answers_and_turns_back(app, sounds):
    walk, hosts = app.walk, app.walk.outing.hosts
    walk.walker.place = app.scenery.world.tables[0].off(-70, 9).place
    Sitter(app).keys(pygame.K_b)
    for _ in range(10):
        walk.update(0.1)
    left, right = hosts.eyes(0)
    assert abs(sphere.normalised(left - right) @ sphere.tangent(walk.walker.place, left)) < 0.2
    assert {"bark", "flutter", "meow"} <= set(sounds)
    assert walk.pastimes._remark[0] in HOST.remarks["barked_at"]["lines"]
    for _ in range(40):
        walk.update(0.1)
    assert hosts._yaw(0) == 0


def test_the_cat_offers_its_dot_to_a_trotting_dog_and_remarks_on_the_catch(app, sounds):
    walk, table = app.walk, app.scenery.world.tables[0]
    pastimes = walk.pastimes
    while not pastimes.dot:
        trot_toward(walk.walker, table.off(240, 6.5).place)
        pastimes.update(0.05, is_free=True)
    assert pastimes._remark[0] in HOST.remarks["dot_offered"]["lines"]
    assert pastimes.items(walk.frame().camera)
    while pastimes.dot:
        trot_toward(walk.walker, pastimes.dot.place)
        pastimes.update(0.05, is_free=True)
    assert pastimes._remark[0] in HOST.remarks["dot_caught"]["lines"]


@pytest.mark.parametrize(("degrees", "is_named"), [(0, False), (90, True)])
def test_a_remark_names_its_speaker_only_if_that_is_out_of_the_picture(
    app, sounds, degrees, is_named
):
    walk, site = app.walk, app.scenery.world.tables[0].off(180, 6).turned(degrees)
    walk.walker.place, walk.walker.ahead = site.place, site.heading
    Sitter(app).keys(pygame.K_b)
    for _ in range(10):
        walk.update(0.2)
    (remark,) = walk.pastimes.panels(lambda: walk.frame().camera)
    assert remark.text.startswith("OmegaGo: ") == is_named


def test_left_alone_the_wind_drops_but_the_creatures_go_on(app, sounds):
    outing = app.walk.outing
    for _ in range(20):
        app.walk.update(0.2)
    wind, creatures = app.scenery.seconds, outing.seconds
    app.walk.update(0.2)
    assert (app.scenery.seconds, outing.seconds > creatures) == (wind, True)
    Sitter(app).keys(pygame.K_x)
    app.walk.update(0.2)
    assert app.scenery.seconds > wind


def test_a_dog_on_a_rock_stays_on_it_for_the_title(app, sounds):
    rock = next(prop for prop in app.scenery.world.props if prop.kind == "rock")
    dog = app.walk.walker
    dog.place, dog.altitude = rock.site.place, 1.2
    dog.ahead = dog.heading = rock.site.heading
    assert not app.walk._use(None).is_enabled  # There is no digging up there.
    app.show_title()
    assert dog.altitude == pytest.approx(rock.obstacle.height)
