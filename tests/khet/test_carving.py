import numpy as np
import pytest

from engine.khet.pieces import ALL_PIECES, Color, Direction, Kind, Rules, Square
from engine.khet.table import carving, furniture
from engine.khet.table.figures import TALLEST, Carry, Figures
from engine.khet.table.layout import Layout
from engine.render.mesh import NORMAL, POSITION
from engine.render.space import apply, unit

LAYOUT = Layout(Color.SILVER)
SOLIDS = {
    **{kind.name: carving.stonework(kind, Color.RED) for kind in Kind},
    "djed": carving.stonework(Kind.SCARAB, Color.RED, is_djed=True),
    "emitter": carving.emitter(Color.RED),
}
SOLIDS |= {f"{name} draft": mesh.draft for name, mesh in SOLIDS.items() if mesh.draft}
SURFACES = [carving.mirror(Kind.PYRAMID), carving.mirror(Kind.SCARAB)]
SURFACES += [
    item.mesh for item in furniture.board(LAYOUT, Rules.BASIC, None) + furniture.button(is_lit=True)
]


@pytest.mark.parametrize("mesh", [*SOLIDS.values(), *SURFACES])
def test_every_triangle_is_wound_the_way_that_its_unit_normals_point(mesh):
    a, b, c = mesh.vertices[:, POSITION][mesh.triangles.T]
    faces, normals = np.cross(b - a, c - a), mesh.vertices[:, NORMAL]
    has_area = np.linalg.norm(faces, axis=1) > 1e-7
    assert np.linalg.norm(normals, axis=1) == pytest.approx(1, abs=1e-4)
    assert (unit(faces) * normals[mesh.triangles].sum(1)).sum(1)[has_area].min() > 0


@pytest.mark.parametrize("name", SOLIDS)
def test_a_solid_faces_outward(name):
    a, b, c = SOLIDS[name].vertices[:, POSITION][SOLIDS[name].triangles.T]
    assert (a * np.cross(b, c)).sum() / 6 > 0.5


@pytest.mark.parametrize("near", Color)
def test_a_piece_stays_on_its_square_and_its_mirror_faces_where_the_rules_say(near):
    layout, square = Layout(near), Square(4, 4)
    for piece in ALL_PIECES:
        items = Figures(layout, Rules.KHET2).items(piece, Carry(square))
        points = np.vstack([apply(i.matrix, i.mesh.vertices[:, POSITION]) for i in items])
        assert (abs(points - layout.at(square)).max(0) <= (1.02, TALLEST + 1e-6, 1.02)).all()
        if piece.facing is not None:
            ahead = unit(layout.at(square.neighbour(Direction(piece.facing))) - layout.at(square))
            assert items[-1].matrix[:3, 2] == pytest.approx(ahead)
