import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from effects import explosion, laser, pop, push_away

across = st.floats(-9, 9)


@given(across, across)
def test_a_beam_is_two_quads_at_right_angles_cut_off_at_the_eye_and_the_board(x, z):
    eye, target = np.array([1, 6, -12.0]), np.array([x, 0, z])
    first, second = corners = laser.crossed_quads(eye, target, 0.5)
    assert (first[3] - first[0]) @ (second[3] - second[0]) == pytest.approx(0, abs=1e-9)
    assert (corners[:, [0, 3]] - eye) @ (target - eye) == pytest.approx(0, abs=1e-9)
    assert corners[:, 1:3, 1] == pytest.approx(0, abs=1e-9)
    assert corners[:, 1:3].mean((0, 1)) == pytest.approx(target, abs=1e-9)


@given(across, across, st.floats(-1, 1))
def test_a_pop_is_ballistic_and_hits(x, z, rise):
    start, target = np.zeros(3), np.array([x, rise, z])
    times = np.linspace(0, pop.flight_seconds(rise), 9)
    path = pop.position(start, target, times)
    assert path[[0, -1]] == pytest.approx(np.array([start, target]), abs=1e-9)
    assert np.polyfit(times, path[:, 1], 2)[:2] == pytest.approx(
        [-pop.GRAVITY / 2, pop.UPWARD_SPEED]
    )
    assert np.diff(path[:, ::2], 2, axis=0) == pytest.approx(0, abs=1e-9)


def test_a_stone_swells_with_the_square_of_time():
    assert explosion.swell(0) == 1
    assert explosion.swell(0.8) - 1 == pytest.approx(4 * (explosion.swell(0.4) - 1))


def test_particles_are_born_once_stay_above_the_board_and_die():
    sparks = explosion.Particles.born(1, 50, speed=10, life=1, gravity=20, drag=2)
    halfway = sparks.positions(0.5)
    assert not sparks.positions(0).any()
    assert sparks.positions(0.9)[:, 1].min() == 0
    assert (sparks.positions(0.5) == halfway).all()
    assert sparks.life_left(0).min() == 1
    assert sparks.life_left(1).max() == 0


def test_the_swell_is_held_for_an_instant_before_the_bang():
    assert explosion.swell(explosion.HELD_FROM) == explosion.swell(1) == explosion.FULL_SWELL


def test_shards_bounce_lower_each_time_and_come_to_rest():
    shards = explosion.Particles.born(1, 9, speed=9, life=1, gravity=34, drag=2)
    for heights in np.array([shards.bouncing(t / 500)[:, 1] for t in range(800)]).T:
        is_peak = (heights[1:-1] > heights[:-2] + 1e-9) & (heights[1:-1] >= heights[2:])
        peaks = heights[1:-1][is_peak]
        assert len(peaks) == explosion.BOUNCES
        assert (np.diff(peaks) < 0).all()
        assert (heights.min(), heights[-1]) == pytest.approx((0, 0))


def test_pushed_stones_slow_down_onto_their_points():
    start, end = np.zeros(3), np.array([1.0, 0, 1])
    steps = np.diff([push_away.positions(start, end, alpha / 4)[0] for alpha in range(5)])
    assert steps.sum() == 1
    assert (np.diff(steps) < 0).all()
