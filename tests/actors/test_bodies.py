from random import Random

import numpy as np
import pytest

from engine.actors.gestures import AIMING, GESTURES
from engine.actors.pose import Pose
from engine.go.table.layout import Layout
from engine.match.characters import HOST, HOSTS
from engine.render.mesh import POSITION
from engine.render.space import IDENTITY, apply
from engine.table.avatar import Avatar, Direction, Reach, model_of
from engine.table.orbit import Orbit

pytestmark = pytest.mark.parametrize("character", HOSTS.values(), ids=HOSTS)


def skin(items):
    return np.vstack([apply(item.matrix, item.mesh.vertices[:, POSITION]) for item in items])


def test_a_host_has_every_common_gesture_and_its_own_fidgets(character):
    assert {*GESTURES, *character.fidgets} <= set(model_of(character.body).gestures)


def test_every_gesture_shows_and_breaks_no_mesh(character):
    model = model_of(character.body)
    at_ease = skin(model.figure(Pose(), IDENTITY).items)
    for name, gesture in model.gestures.items():
        for seconds in gesture.seconds * np.array([0.05, 0.3, 0.6]):
            at = Pose().plus(gesture.pose(seconds), gesture.weight(seconds))
            points = skin(model.figure(at, IDENTITY).items)
            assert abs(points).max() < 12, name
        assert not np.array_equal(points, at_ease), name


@pytest.mark.parametrize("piece", [(-8, 0.3, -8), (8, 0.3, 8), (0, 1.5, 0), (-5, 1, -12.5)])
def test_the_paw_reaches_a_piece_even_in_mid_gesture(character, piece):
    host, piece = Avatar(character, 9, 0.5, Random(0)), np.array(piece)
    host.actor.perform("cheer")
    host.update(0.7, Direction(piece, reach=Reach(None, piece, 1)))
    assert host.held_piece == pytest.approx(piece)
    assert np.linalg.norm(skin(host.figure.items) - host.figure.paw, axis=1).min() < 0.45


def test_the_beams_start_on_the_face(character):
    figure = model_of(character.body).figure(AIMING, IDENTITY)
    head = skin(figure.items[:1])
    assert figure.eyes[0, 0] < -1 < 1 < figure.eyes[1, 0]
    assert all(np.linalg.norm(head - eye, axis=1).min() < 0.35 for eye in figure.eyes)


@pytest.mark.parametrize("size", [9, 19])
def test_a_host_fits_between_the_board_and_the_top_of_the_window(character, size):
    layout = Layout(size)
    camera = Orbit((layout.half_width, layout.half_width)).camera((1280, 720), is_flat=False)
    host = Avatar(character, layout.half_width, 0.5, Random(0))
    for gesture in ("blink", "startled", "cheer"):
        host.actor.perform(gesture)
        host.update(0.23, Direction())
        assert camera.pixels_of(skin(host.figure.items))[:, 1].min() > 0, gesture


def test_a_host_costs_no_more_to_draw_than_the_cat(character):
    def triangles(body):
        meshes = [item.mesh for item in model_of(body).figure(Pose(), IDENTITY).items]
        return np.sum([(len(m.triangles), len((m.draft or m).triangles)) for m in meshes], 0)

    assert (triangles(character.body) <= triangles(HOST.body)).all()


def test_a_blink_redraws_only_the_eyes(character):
    model = model_of(character.body)
    before = model.figure(Pose(), IDENTITY).items
    after = model.figure(Pose(left_lid=1, right_lid=1), IDENTITY).items
    assert len(set(after) - set(before)) == 1


@pytest.mark.parametrize(("beam", "channel"), [("ff0d0a", 0), ("00c828", 1), ("0a6eff", 2)])
def test_charged_eyes_take_the_colour_of_the_beam(character, beam, channel):
    model = model_of(character.body)
    cool = {item.material for item in model.figure(Pose(), IDENTITY, beam).items}
    hot = model.figure(Pose(charge=1), IDENTITY, beam).items
    iris = next(item.material for item in hot if item.material not in cool)
    assert iris.paint.pixels[..., :3].mean((0, 1)).argmax() == channel
