"""A Go position for a printed page."""

from engine.core.elements import tag
from engine.go.board import (
    BLACK,
    COLUMN_LETTERS,
    WHITE,
    point_named,
    points_of,
    row_and_column,
    star_points,
)
from engine.go.position import Position
from engine.table.diagram import Diagram

RADIUS = 0.47


def diagram_of(position: Position) -> Diagram:
    size, edge = position.setup.size, {"stroke": "#000", "stroke_width": 0.04}
    lines = "".join(f"M0 {n}H{size - 1}M{n} 0V{size - 1}" for n in range(size))
    shapes = [tag("path", d=lines, stroke="#777", stroke_width=0.03)]
    for points, radius, fill in (
        (star_points(size), 0.07, "#000"),
        (points_of(position.cells, BLACK), RADIUS, "#000"),
        (points_of(position.cells, WHITE), RADIUS, "#fff"),
    ):
        discs = (tag("circle", cx=x, cy=y, r=radius) for y, x in map(row_and_column, points))
        shapes.append(tag("g", *discs, fill=fill, **edge))

    def locate(name: str) -> tuple[int, int]:
        return row_and_column(point_named(name, size))[::-1]

    rows = [str(size - row) for row in range(size)]
    return Diagram(COLUMN_LETTERS[:size], rows, shapes, locate, RADIUS)
