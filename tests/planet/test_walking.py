import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.planet import sphere
from engine.planet.ball import BALL_RADIUS, Ball
from engine.planet.obstacles import Obstacle, Obstacles
from engine.planet.sphere import RADIUS
from engine.planet.terrain import CELLS, Terrain
from engine.planet.view.follow import FollowCamera
from engine.planet.view.land import Land
from engine.planet.walking import BODY_RADIUS, JUMP_HEIGHT, TROT, Walker
from engine.planet.world import generate

BARE = Terrain(np.zeros((6, CELLS + 1, CELLS + 1)))
NORTH, EAST = np.array([0.0, 1, 0]), np.array([1.0, 0, 0])
world_of = cache(generate)
seeds = st.integers(0, 11)
legs = st.tuples(st.floats(-3, 3), st.sampled_from([1 / 60, 1 / 20, 1 / 5]), st.booleans())


def on_bare_sphere(place=EAST, heading=NORTH, obstacles=()):
    return Walker(BARE, Obstacles(obstacles), place, heading, heading)


def at_start(world):
    site = world.start
    return Walker(world.terrain, world.obstacles, site.place, site.heading, site.heading)


@pytest.mark.parametrize("frames", [300, 3600])
@pytest.mark.parametrize(("right", "forward"), [(0, 1), (1, 0), (-1, -1)])
def test_a_straight_walk_closes_its_circle_at_any_frame_rate(frames, right, forward):
    dog, heights = on_bare_sphere(), []
    for _ in range(frames):
        dog.update(math.tau * RADIUS / TROT / frames, right, forward)
        heights.append(dog.place[1])
    assert np.r_[dog.place, dog.ahead] == pytest.approx(np.r_[EAST, NORTH], abs=1e-6)
    if not right:
        assert (min(heights), max(heights)) == pytest.approx((-1, 1))


@given(st.floats(-1.57, 1.57), st.floats(-3, 3))
def test_speed_does_not_depend_on_the_latitude(latitude, bearing):
    start = np.array([math.cos(latitude), math.sin(latitude), 0])
    dog = on_bare_sphere(start, sphere.turned(np.array([0, 0, 1.0]), start, bearing))
    dog.update(0.25, 0, 1)
    assert sphere.distance(dog.place, start) == pytest.approx(TROT / 4)


@pytest.mark.parametrize("frame", [1 / 10, 1 / 200])
def test_a_jump_is_as_high_as_it_is_meant_to_be(frame):
    dog, heights = on_bare_sphere(), []
    assert (dog.jump(), dog.jump()) == (True, False)
    for _ in range(round(1 / frame)):
        dog.update(frame, 0, 0)
        heights.append(dog.altitude)
    assert (max(heights), heights[-1]) == pytest.approx((JUMP_HEIGHT, 0), abs=0.03)


def test_the_dog_slides_round_a_post_met_head_on_at_five_frames_a_second():
    post = Obstacle(sphere.advanced(EAST, NORTH, 2), 0.1)
    dog = on_bare_sphere(obstacles=[post])
    for _ in range(5):
        dog.update(0.2, 0, 1, is_running=True)
    assert RADIUS * dog.place[1] > 5
    assert RADIUS * abs(dog.place[2]) > BODY_RADIUS


@pytest.mark.parametrize("frame", [1 / 15, 1 / 120])
def test_a_low_rock_is_walked_round_but_can_be_jumped_on_and_left(frame):
    rock = Obstacle(sphere.advanced(EAST, NORTH, 2), 0.8, height=0.75)

    def trot(dog, seconds, forward=1):
        for _ in range(round(seconds / frame)):
            dog.update(frame, 0, forward)
        return dog.altitude, RADIUS * abs(dog.place[2])

    altitude, aside = trot(on_bare_sphere(obstacles=[rock]), 1)
    assert (altitude, aside > 1) == (0, True)
    (dog := on_bare_sphere(obstacles=[rock])).jump()
    trot(dog, 2 / TROT)
    assert trot(dog, 1, forward=0) == pytest.approx((rock.height, 0))
    assert not dog.is_airborne
    assert trot(dog, 1) == pytest.approx((0, 0))


@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_the_dog_comes_close_to_a_square_obstacle_and_slides_round_it(degrees):
    middle = sphere.advanced(EAST, NORTH, 9)
    facing = sphere.turned(sphere.tangent(NORTH, middle), middle, math.radians(degrees))
    block = Obstacle(middle, 0.1, square=(facing, 5))
    dog, gaps = on_bare_sphere(obstacles=[block]), []
    for _ in range(60):
        dog.update(0.1, 0, 1, is_running=True)
        gaps.append(sphere.distance(dog.place, block.core_near(dog.place)))
    assert min(gaps) == pytest.approx(BODY_RADIUS + block.radius, abs=0.01)
    assert gaps[-1] > 8


@given(seeds, st.lists(legs, min_size=8, max_size=14))
def test_a_walk_is_never_underground_inside_an_obstacle_or_stuck(seed, walk):
    world = world_of(seed)
    dog, solid = at_start(world), [p for p in world.props if p.radius and p.kind != "rock"]
    places, radii = np.array([p.site.place for p in solid]), np.array([p.radius for p in solid])
    follower = FollowCamera(dog)
    for turn, frame, is_running in walk:
        dog.look_round(turn)
        follower.tilt(20 * turn)
        if turn > 2:
            dog.jump()
        for _ in range(15):
            before = dog.place
            dog.update(frame, 0, 1, is_running=is_running)
            follower.update(frame)
            assert (sphere.distance(places, dog.place) >= radii + BODY_RADIUS - 1e-6).all()
            assert np.linalg.norm(dog.position) >= RADIUS + world.terrain.height(dog.place) - 1e-9
            assert sphere.distance(dog.place, before) > 0.3 * TROT * frame
            eye = follower.viewpoint.eye
            assert np.linalg.norm(eye) > world.terrain.surface(sphere.normalised(eye)) + 0.3


@pytest.mark.parametrize("seed", range(4))
def test_every_table_and_every_bone_can_be_walked_to(seed):
    world = world_of(seed)
    dog = at_start(world)
    for goal, reach in [(t.place, 5) for t in world.tables] + [(bone, 1) for bone in world.bones]:
        for _ in range(250):
            if sphere.distance(dog.place, goal) < reach:
                break
            dog.ahead = sphere.tangent(goal, dog.place)
            dog.update(0.15, 0, 1, is_running=True)
        assert sphere.distance(dog.place, goal) < reach


def test_the_camera_crosses_a_pole_without_a_jerk():
    dog = on_bare_sphere(
        sphere.advanced(NORTH, EAST, 6), sphere.tangent(NORTH, sphere.advanced(NORTH, EAST, 6))
    )
    follower, views = FollowCamera(dog), []
    for _ in range(120):
        dog.update(1 / 30, 0, 1)
        follower.update(1 / 30)
        views.append(follower.viewpoint.camera((800, 600)).placement[:3, :3])
    assert dog.place[0] < -0.1
    assert abs(np.diff(views, axis=0)).max() < 0.01


@pytest.mark.parametrize("distance", [14, 29])
def test_a_glide_goes_over_the_hills_and_never_tips_the_camera_over(distance):
    world = world_of(1)
    start, end = (
        FollowCamera(Walker(world.terrain, world.obstacles, at.place, at.heading, at.heading))
        for at in (world.start, world.start.off(0, distance))
    )
    for step in range(11):
        view = start.viewpoint.gliding(end.viewpoint, step / 10, world.terrain)
        assert world.terrain.clearance(*view.target) > 0.5
        assert view.pitch < 60
    start.zoom(-20)
    for _ in range(10):
        start.update(0.2)
    assert start.viewpoint.gliding(end.viewpoint, 0.1, world.terrain).pitch <= 80  # From the globe.


def test_a_tree_between_the_camera_and_the_dog_is_faded():
    land = Land(world_of(1))
    oak = next(prop for prop in land.world.props if prop.kind == "oak")
    crown, sideways = land.props.frame_of(oak) @ (0, 3.5, 0, 1), land.props.frame_of(oak)[:3, 0]
    assert oak in land.in_the_way(crown[:3] + 4 * sideways, crown[:3] - 4 * sideways)
    assert oak not in land.in_the_way(crown[:3] - 12 * sideways, crown[:3] - 4 * sideways)


@pytest.mark.parametrize("seed", range(3))
def test_the_ball_flies_off_bounces_and_comes_to_rest_on_the_surface(seed):
    world = world_of(seed)
    dog = at_start(world)
    ball, heights = Ball(dog.position + 0.4 * dog.place - 0.8 * dog.heading), []
    dog.heading = -dog.heading
    assert ball.update(0.01, dog)
    while ball.is_moving and len(heights) < 1500:
        ball.update(1 / 30, dog)
        up = sphere.normalised(ball.position)
        heights.append(np.linalg.norm(ball.position) - world.terrain.surface(up) - BALL_RADIUS)
    assert not ball.is_moving
    assert (min(heights), heights[-1]) == pytest.approx((0, 0), abs=1e-6)
    assert max(heights) > 0.5
    assert sphere.distance(up, dog.place) > 3
