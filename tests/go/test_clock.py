import math

import pytest

from engine.go.clock import SAFE_SHARE, Clock


@pytest.mark.parametrize("settings", [(0, 0, 0), (60, 1, 0), (0, 1, 0)])
def test_these_settings_mean_no_limit(settings):
    assert Clock.agreed(*settings).after_move(99).allowance(361) == math.inf


def test_using_every_allowance_never_runs_out_of_main_time():
    clock, used = Clock.agreed(60, 0, 0), 0
    for stones in range(0, 330, 2):
        used += (took := clock.allowance(361 - stones))
        clock = clock.after_move(took)
    assert 30 < used < 60


def test_the_end_of_the_main_time_is_no_hurry_when_overtime_follows():
    assert Clock.agreed(1, 30, 1).allowance(361) == 30 * SAFE_SHARE


def test_a_period_is_shared_among_its_stones_and_then_renewed():
    clock = Clock.agreed(1, 30, 3).after_move(11)
    assert clock.allowance(200) == 20 / 2 * SAFE_SHARE
    assert clock.after_move(9).after_move(9) == Clock(30, 3, (30, 3))
