import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.actors.cat.model import CatModel
from engine.actors.pose import Pose
from engine.go.board import all_points
from engine.go.table.layout import Layout
from engine.render.mesh import POSITION
from engine.render.space import apply, pose
from engine.table import avatar
from engine.table.orbit import Orbit

pytestmark = pytest.mark.usefixtures("display")
WINDOWS = [(800, 600), (1280, 720), (1920, 1080), (2880, 1800), (700, 1000)]


def orbit_of(layout):
    return Orbit((layout.half_width, layout.half_width))


@given(
    st.sampled_from([9, 13, 19]),
    st.sampled_from(WINDOWS),
    st.floats(-180, 180),
    st.floats(-40, 40),
    st.floats(-4, 8),
    st.booleans(),
)
def test_picking_is_exact_at_every_point(size, window, yaw, pitch, zoom, is_flat):
    layout = Layout(size)
    orbit = orbit_of(layout)
    orbit.turn(yaw, pitch)
    orbit.zoom(zoom, None)
    while orbit.update(0.1):
        pass
    camera, points = orbit.camera(window, is_flat=is_flat), all_points(size)
    nearly_a_neighbour = np.array([0.49, 0, -0.49]) * layout.spacing
    pixels = camera.pixels_of(layout.at(points) + nearly_a_neighbour)
    assert [layout.point_under(tuple(pixel), camera) for pixel in pixels] == points.tolist()
    off_the_grid = camera.pixels_of(layout.at(points[0]) - 1.05 * abs(nearly_a_neighbour))
    assert layout.point_under(tuple(off_the_grid), camera) is None


@pytest.mark.parametrize("window", WINDOWS[:4])
@pytest.mark.parametrize("size", [9, 19])
def test_the_cat_fills_a_fifth_of_the_window_and_leaves_the_far_lines_clear(size, window):
    layout = Layout(size)
    camera = orbit_of(layout).camera(window, is_flat=False)
    home = pose(avatar.HOME - (0, 0, layout.half_width), scale=avatar.SCALE)
    items = CatModel().figure(Pose().plus(avatar.LOOKING_UP), home).items
    skin = np.vstack([apply(item.matrix, item.mesh.vertices[:, POSITION]) for item in items])
    heights = camera.pixels_of(skin)[:, 1]
    far_line, next_line = camera.pixels_of(layout.at(all_points(size)[[0, size]]))[:, 1]
    assert 0 < heights.min() < heights.max() < far_line
    assert np.ptp(heights) > window[1] / 5
    assert next_line - far_line > window[1] / 50


@pytest.mark.parametrize("size", [9, 19])
def test_zooming_in_on_the_cats_face_keeps_it_in_sight(size):
    layout, window = Layout(size), (800, 600)
    orbit, face = orbit_of(layout), (0, 5, -layout.half_width - 3.2)
    mouse = orbit.camera(window, is_flat=False).pixels_of(face)
    for _ in range(10):
        orbit.zoom(1, orbit.camera(window, is_flat=False).pick(mouse))
        while orbit.update(0.1):
            pass
    x, y = orbit.camera(window, is_flat=False).pixels_of(face)
    assert 300 < x < 500
    assert 0 < y < 450
