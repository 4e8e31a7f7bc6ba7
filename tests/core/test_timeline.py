from hypothesis import given
from hypothesis import strategies as st

from engine.core.timeline import Phase, Timeline

SCRIPT = (Phase("pause", 1), Phase("laser", 0.5), Phase("explosion", 0.25))


@given(st.lists(st.floats(0, 2), max_size=30))
def test_each_phase_begins_once_and_in_order_however_time_is_sliced(frames):
    begun = []
    timeline = Timeline(lambda moment: begun.append(moment.phase))
    timeline.add(SCRIPT, None)
    for seconds in [*frames, 10]:
        timeline.advance(seconds)
    assert (tuple(begun), timeline.moment) == (SCRIPT, None)


def test_idle_time_is_not_taken_from_the_next_show():
    timeline = Timeline(lambda moment: None)
    timeline.advance(100)
    timeline.add(SCRIPT, "blast")
    timeline.advance(1.25)
    moment = timeline.moment
    assert (moment.phase.name, moment.alpha, moment.subject) == ("laser", 0.5, "blast")
