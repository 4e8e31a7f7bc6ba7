"""What the table makes of a shot: its beams, pings, rings, words and lost pieces."""

import random
from xml.etree.ElementTree import tostring

import numpy as np
import pytest

from engine.core.timeline import Moment
from engine.khet.pieces import Color, Move, Rules, Square
from engine.khet.position import Position
from engine.khet.state import FIRE, State
from engine.khet.table import animation, beams, captions, trays
from engine.khet.table.diagram import diagram_of
from engine.khet.table.figures import Figures
from engine.khet.table.layout import BEAM_HEIGHT, HALF_SIZE, SQUARE, Layout
from engine.khet.table.preview import Ring, rings
from engine.khet.table.remarks import remark_on
from engine.match.tree import Tree
from tests.khet.boards import sparse

LAYOUT = Layout(Color.SILVER)
FORK = {"j4": "sPsw", "f4": "sEne"}  # Silver's beam goes on west from f4, and also north.
LOOP = FORK | {"d4": "sPne", "d6": "sPse", "f6": "sPsw"}


def fired(rules="basic", **tokens):
    """The node of Silver's shot, after a move that changes no beam."""
    tree = Tree(State(sparse(rules, **tokens)))
    tree.play(Move.parse("h2g2"))
    tree.play(FIRE)
    return tree.current


def sounds(node):
    return [phase.sound for phase in animation.phases(node, LAYOUT, by_host=False, by_paw=False)]


def names(places):
    return sorted(str(LAYOUT.square_at(place)) for place in places)


def test_each_mirror_pings_higher_and_glints_just_as_the_light_reaches_it():
    node = fired(j4="sPsw", d4="sPne", d6="sSnw")
    assert sounds(node) == ["laser", "ping0", "ping1", "ping2", None]
    route = beams.route(LAYOUT, node.position.shot)
    for mirror, seconds in zip(["j4", "d4", "d6"], route.seconds[1:-1], strict=True):
        assert names([route.segments(seconds)[-1][1]]) == [mirror]
        assert mirror not in names(place for place, _ in route.glints(seconds - 0.01))
        assert mirror in names(place for place, _ in route.glints(seconds + 0.01))


def test_both_halves_of_a_split_beam_leave_the_eye_together():
    route = beams.route(LAYOUT, fired(**FORK).position.shot)
    eye = LAYOUT.at(Square.parse("f4"), BEAM_HEIGHT)
    halves = route.segments(route.seconds[2] + 0.05)[2:]
    assert np.array([start for start, _ in halves]) == pytest.approx(np.array([eye, eye]))
    (west, north) = sorted((end - eye for _, end in halves), key=lambda way: way[0])
    assert west[0] == pytest.approx(north[2])
    assert west[0] < 0


def test_a_loop_is_lit_both_ways_round_and_back_to_the_laser():
    route = beams.route(LAYOUT, fired(**LOOP).position.shot)
    mirrors = names(leg.end for leg in route.legs if leg.ends_on_mirror)
    assert mirrors == ["d4", "d4", "d6", "d6", "f4", "f4", "f4", "f6", "f6", "j4", "j4"]


@pytest.mark.parametrize("setup", ["classic", "osiris", "isis"])
def test_every_shot_of_a_random_game_lights_just_its_own_squares_in_good_time(setup):
    generator, position = random.Random(1), Position.start("khet2", setup)
    for _ in range(40):
        after, shot = position.play(generator.choice(position.legal_moves)).fire()
        position, route = position if after.result else after, beams.route(LAYOUT, shot)
        lit = {
            LAYOUT.square_at(at) for ends in route.segments() for at in np.linspace(*ends, 30)[:-1]
        }
        assert lit == {square for beam in shot.beams for square in (beam.source, *beam.squares)}
        assert (np.diff(route.seconds) > 0).all()
        assert route.seconds[-1] <= beams.LONGEST_SECONDS + 1e-9


@pytest.mark.parametrize(
    ("tokens", "ring"),
    [
        ({"j4": "sPsw", "e4": "rO1"}, Ring.GAIN),
        ({"a4": "rPne", "e4": "rO1"}, Ring.GAIN),
        ({"j4": "sPsw", "e4": "sO1"}, Ring.OWN_GOAL),
        ({"a4": "rPne", "e4": "sO1"}, Ring.DANGER),
        ({"j4": "sPsw", "e4": "sK", "h2": "."}, Ring.DANGER),
    ],
)
def test_a_ring_says_whose_piece_is_hit_and_by_whom(tokens, ring):
    assert rings(sparse(**tokens), Color.SILVER) == {Square.parse("e4"): ring}


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        ({"c4": "sO1", "f7": "rO1"}, "This shot destroys your own obelisk."),
        ({"c4": "sO1", "f7": "sO1"}, "This shot destroys 2 of your own pieces."),
        ({"c4": "sO1", "f7": "rK", "c7": "."}, None),
        (
            {"c4": "rK", "c7": ".", "f7": "sK", "h2": "sO1"},
            "Careful: this shot hits both pharaohs, and draws!",
        ),
    ],
)
def test_the_warning_weighs_all_that_a_split_beam_hits(tokens, words):
    assert captions.warning(sparse(**FORK, **tokens)) == words


def test_the_host_remarks_on_a_shot_that_takes_several_pieces():
    node = fired(**FORK, c4="sO1", f7="rPne")
    assert remark_on(node, Color.RED.code) == ("khet_several", {"count": 2})


def test_a_printed_eye_is_not_drawn_as_a_djed():
    eye, djed = (diagram_of(sparse(f4=token)).shapes for token in ("sEne", "sSne"))
    assert sum(tostring(a) != tostring(b) for a, b in zip(eye, djed, strict=True)) == 1


def test_pieces_that_are_lost_together_land_apart_beside_the_board_and_stay_there():
    node, figures = fired("khet1", **FORK, c4="rO2", f7="rPne"), Figures(LAYOUT, Rules.KHET1)
    lost = trays.losses(node)
    first, second = (trays.thrown(figures, lost[:count], 1, 0)[0].matrix for count in (1, 2))
    assert min(first[0, 3], second[0, 3]) > HALF_SIZE[0]
    assert np.linalg.norm(first[:3, 3] - second[:3, 3]) > SQUARE / 2
    for landed in (first, second):
        assert any(np.allclose(item.matrix, landed) for item in trays.at_rest(figures, lost))
    assert trays.losses(node.parent) == ()


def test_the_animals_are_held_only_while_a_piece_swells():
    node = fired(j4="sPsw", d4="rO1")
    held = [
        phase.name
        for phase in animation.phases(node, LAYOUT, by_host=False, by_paw=False)
        if animation.direction(
            Moment(phase, node, 0.0), LAYOUT, by_host=False, by_paw=False
        ).is_held
    ]
    assert held == ["swell"]
