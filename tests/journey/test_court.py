import pytest

from engine.app.journey.court import Court, Mirror, Step
from engine.app.journey.court_puzzles import solve
from engine.khet.board import EAST, NORTH, SOUTH, WEST

NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST = range(4)


def court(*mirrors, pillars=()):
    """The lamp shines east, along the middle row."""
    return Court((-3, 0), EAST, mirrors, frozenset(pillars))


@pytest.mark.parametrize(
    ("mirror", "end"),
    [
        (Mirror((0, 0), NORTH_WEST), (0, 4)),
        (Mirror((0, 0), SOUTH_WEST), (0, -4)),
        (Mirror((0, 0), SOUTH_EAST), (0, 0)),
        (Mirror((0, 0), SOUTH_EAST, is_two_sided=True), (0, 4)),
    ],
)
def test_a_beam_turns_at_a_face_and_ends_on_a_back(mirror, end):
    assert (court(mirror).beam[-1], court(mirror).is_solved) == (end, end == (0, 4))


def test_a_sledge_only_slides_onto_free_inner_squares_and_a_wheel_only_turns():
    start = court(Mirror((2, 1), 0, slides=True), Mirror((0, 0), 0), pillars=[(2, 2)])
    ways = (NORTH, EAST, SOUTH, WEST, None)
    assert [way for way in ways if start.after(Step(0, way))] == [SOUTH, WEST]
    assert [way for way in ways if start.after(Step(1, way))] == [None]


def test_the_solver_finds_the_fewest_pushes_and_knows_when_none_will_do():
    sledge = Mirror((0, 2), NORTH_WEST, slides=True)
    assert solve(court(sledge)) == [Step(0, SOUTH)] * 2
    assert solve(court(sledge, pillars=[(0, 1), (1, 2)])) is None
