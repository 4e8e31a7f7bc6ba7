from functools import cache
from itertools import product

import numpy as np
import pytest

from engine.khet.pieces import ALL_PIECES, ALL_SQUARES, Color, Direction, Kind, Piece, Rules, Square
from engine.khet.table import furniture, highlights, statues
from engine.khet.table.carving import PLINTH, glaze
from engine.khet.table.figures import TALLEST, Carry, Figures, model_of, placed
from engine.khet.table.layout import HALF_SIZE, PITCH, Layout
from engine.khet.table.preview import preview
from engine.khet.table.selection import Selection
from engine.match.markup import Marker
from engine.render.mesh import NORMAL, POSITION
from engine.render.space import apply, unit
from engine.table.markup_view import markup_items
from engine.table.orbit import Orbit
from tests.khet.boards import sparse

MODELS = {kind.name: model_of(kind, Color.RED, Rules.KHET2) for kind in Kind}
MODELS |= {"djed": model_of(Kind.SCARAB, Color.RED, Rules.BASIC), "tower": statues.tower(Color.RED)}
ANGLES = np.radians(np.arange(0, 180, 7.5))
AXES = np.array([np.cos(ANGLES), np.sin(ANGLES)])


def seat(size=(800, 600)):
    return Orbit(HALF_SIZE, PITCH).camera(size, is_flat=False)


def solid_points(items):
    solids = [item for item in items if not item.material.is_translucent]
    return np.vstack([apply(item.matrix, item.mesh.vertices[:, POSITION]) for item in solids])


@cache
def every_piece(near):
    """The points of every piece in every facing, measured from the middle of its square."""
    layout, square = Layout(near), Square(4, 4)
    items = [
        item
        for rules, piece in product(Rules, ALL_PIECES)
        if piece.color is Color.RED and (piece.height == 1 or rules.stacking)
        for item in Figures(layout, rules).items(piece, Carry(square))
    ]
    points = solid_points(items) - layout.at(square)
    return np.unique(points[np.linalg.norm(points, axis=1) > 0.7].round(2), axis=0)


def outline(camera, points):
    along = camera.pixels_of(points) @ AXES
    return along.min(0), along.max(0)


def are_apart(one, other):
    return ((one[1] <= other[0]) | (other[1] <= one[0])).any()


@pytest.mark.parametrize("name", MODELS)
def test_a_model_faces_outward_and_is_wound_the_way_that_its_unit_normals_point(name):
    parts = [mesh for mesh in MODELS[name] if mesh]
    for mesh in parts + [part.draft for part in parts if part.draft]:
        a, b, c = mesh.vertices[:, POSITION][mesh.triangles.T]
        faces, normals = np.cross(b - a, c - a), mesh.vertices[:, NORMAL]
        has_area = np.linalg.norm(faces, axis=1) > 1e-7
        assert np.linalg.norm(normals, axis=1) == pytest.approx(1, abs=1e-4)
        assert (unit(faces) * normals[mesh.triangles].sum(1)).sum(1)[has_area].min() > 0
        assert (a * np.cross(b, c)).sum() > 0


@pytest.mark.parametrize("near", Color)
def test_a_piece_stays_on_its_square_and_its_mirror_faces_where_the_rules_say(near):
    layout, square = Layout(near), Square(4, 4)
    assert (abs(every_piece(near)).max(0) <= (0.9, TALLEST, 0.9)).all()
    for piece in ALL_PIECES:
        if piece.facing is not None:
            ahead = unit(layout.at(square.neighbour(Direction(piece.facing))) - layout.at(square))
            (matrix,) = Figures(layout, Rules.KHET2).poses(piece, Carry(square))
            assert matrix[:3, 2] == pytest.approx(ahead)


@pytest.mark.parametrize(("near", "size"), [(Color.SILVER, (800, 600)), (Color.RED, (1920, 1080))])
def test_no_piece_on_any_square_covers_another_piece_or_a_label(near, size):
    layout, camera = Layout(near), seat(size)
    outlines = {at: outline(camera, every_piece(near) + layout.at(at)) for at in ALL_SQUARES}
    glyph = np.array(list(product((-0.22, 0.22), (0,), (-0.3, 0.34))))
    places = [furniture.label_places(layout, rules) for rules in (Rules.BASIC, Rules.KHET2)]
    labels = [outline(camera, glyph + place) for place in np.unique(np.vstack(places), axis=0)]
    for square, own in outlines.items():
        others = [outlines[at] for at in map(square.neighbour, Direction) if at.is_on_board]
        assert all(are_apart(own, other) for other in others + labels), square


@pytest.mark.parametrize("near", Color)
def test_a_tower_covers_no_piece_and_bears_the_letter_of_its_file(near):
    layout, camera = Layout(near), seat()
    labels = furniture.label_places(layout, Rules.BASIC)
    for (color, place), corner in zip(
        furniture.towers(layout, Rules.BASIC).items(), ("j1", "a8"), strict=True
    ):
        tower = solid_points(placed(statues.tower(color), place))
        piece = every_piece(near) + layout.at(Square.parse(corner))
        assert are_apart(outline(camera, tower), outline(camera, piece))
        (letter,) = labels[np.linalg.norm(labels - place[:3, 3], axis=1) < 1.5]
        assert letter[1] > tower[:, 1].max()


@pytest.mark.parametrize(("near", "tall"), [(Color.SILVER, "sK"), (Color.RED, "rO2")])
def test_a_click_on_any_square_is_not_taken_by_the_pieces_around_it(near, tall):
    figures, camera = Figures(Layout(near), Rules.KHET1), seat()
    for square in ALL_SQUARES:
        around = {square.neighbour(way): Piece.parse(tall) for way in Direction}
        near_edge = camera.pixels_of(figures.layout.at(square) + (0, 0, 0.75))
        assert figures.touch(around, near_edge, camera).square == square


@pytest.mark.parametrize("near", Color)
def test_a_pyramid_never_hides_the_top_of_its_own_mirror(near):
    figures, eye = Figures(Layout(near), Rules.BASIC), seat().placement[:3, 3]
    for name, token in product(("a1", "j1", "a8", "j8"), ("sPne", "sPse", "sPsw", "sPnw")):
        items = figures.items(Piece.parse(token), Carry(Square.parse(name)))
        (glass,) = [item for item in items if item.material is glaze()]
        start = apply(np.linalg.inv(glass.matrix), eye)
        for along in (-0.6, 0, 0.6):
            top = np.array([along, glass.mesh.corners[:, 1].max(), 0.09])
            hits = {item: item.mesh.struck_at(start, top) or 2 for item in items}
            assert min(hits, key=hits.get) is glass, (name, token)


@pytest.mark.parametrize("near", Color)
def test_the_turn_arrows_leave_the_middle_of_every_square_to_be_clicked(near):
    layout, camera = Layout(near), seat()
    for square in (at for at in ALL_SQUARES if at.reserved_for is not Color.RED):
        free = {"c7": ".", "h2": ".", "a1": "rK", "j8" if square.rank < 7 else "j1": "sK"}
        selection = Selection(sparse(**free | {str(square): "sPne"}), selected=square)
        arrows = highlights.badge_places(layout, selection, camera)
        assert len(arrows) == 2
        for at in (square, *map(square.neighbour, Direction)):
            middle = camera.pixels_of(layout.at(at, 0.3))
            assert highlights.badge_under(middle, layout, selection, camera) is None


def test_rings_lie_below_every_piece_so_that_they_can_hide_none():
    layout, position = Layout(Color.SILVER), sparse(j4="sPsw", e4="rPnw", a4="rPne", c4="sPne")
    markup = [Marker(shape, "e4", tone="good") for shape in ("ring", "clockwise", "anticlockwise")]
    *rings, _dashes = preview(layout, position, None, Color.SILVER)
    rings += markup_items(
        markup, lambda name: highlights.spot(layout, position, Square.parse(name), seat())
    )
    assert len(rings) == 5
    assert max(ring.mesh.corners[:, 1].max() for ring in rings) < PLINTH
