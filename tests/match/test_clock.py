import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.match.clock import SAFE_SHARE, TimeControl
from engine.match.terms import CLOCK

SPECS = ["10m", "90s", "5m+3s", "10m+3x30s", "0m+1x5s"]


def clock_of(spec):
    return TimeControl.parse(spec).clock()


@pytest.mark.parametrize("spec", SPECS)
def test_a_clock_is_written_as_it_is_read(spec):
    assert str(TimeControl.parse(spec)) == spec


@pytest.mark.parametrize("spec", ["", "10", "0m", "5m+", "m", "5m+0x30s", "-1m", "nan", "999h"])
def test_nonsense_is_no_clock(spec):
    with pytest.raises(ValueError, match="10m"):
        TimeControl.parse(spec)


def test_absolute_time_only_runs_down():
    assert clock_of("1m").spend(59).after_turn().spend(1).is_out


def test_fischer_time_gains_with_each_turn():
    assert clock_of("1m+3s").spend(10).after_turn().seconds == 53


def test_a_period_is_lost_only_by_running_out():
    clock = clock_of("1m+3x30s").spend(60 + 29).after_turn()
    assert (clock.seconds, clock.overtime) == (30, 3)
    assert clock.spend(31).after_turn().overtime == 2
    assert not clock.spend(89).is_out
    assert clock.spend(90).is_out


def test_a_canadian_period_is_shared_among_its_stones_and_then_renewed():
    clock = TimeControl(1, periods=1, period=30, stones=3).clock().spend(11).after_turn()
    assert clock.allowance(99) == 20 / 2 * SAFE_SHARE
    renewed = clock.spend(9).after_turn().spend(9).after_turn()
    assert (renewed.seconds, renewed.stones) == (30, 3)


def test_the_end_of_the_main_time_is_no_hurry_when_overtime_follows():
    assert clock_of("1s+1x30s").allowance(100) == 30 * SAFE_SHARE


@given(st.sampled_from(SPECS), st.integers(2, 150))
def test_using_every_allowance_never_runs_out(spec, turns_left):
    clock = clock_of(spec)
    for _ in range(30):
        clock = clock.spend(clock.allowance(turns_left))
        assert not clock.is_out
        clock = clock.after_turn()


@pytest.mark.parametrize("spec", ["30h1s", "1m+30h", "1m+2x99h"])
def test_the_longest_clocks_can_be_read_back(spec):
    control = TimeControl.parse(spec)
    assert TimeControl.parse(str(control)) == control


def test_a_settings_file_may_not_give_null_for_a_clock():
    assert not CLOCK.allows(None)
