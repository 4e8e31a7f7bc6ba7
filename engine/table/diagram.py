"""A board for a printed page, in SVG, with markup drawn over it. A point or a square is 1 wide."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from engine.core.elements import tag
from engine.match.markup import Marker

INKS = {"bad": "#d21f12", "good": "#08853f"}
BLUE = "#1467d6"
Place = tuple[float, float]


class Diagram(NamedTuple):
    columns: Sequence[str]  # Their names, from the left.
    rows: Sequence[str]  # From the top.
    shapes: list[Element]  # The top left point or square is centred on the origin.
    locate: Callable[[str], Place]
    ghost_radius: float


def text_at(place: Place, text: str, size: float, ink: str) -> Element:
    return tag("text", text, x=place[0], y=place[1] + 0.35 * size, font_size=size, fill=ink)


def _marker(marker: Marker, diagram: Diagram, colors: Mapping[int, str]) -> Element:
    (x, y), ink = diagram.locate(marker.place), INKS.get(marker.tone, BLUE)
    stroke = {"fill": "none", "stroke": ink, "stroke_width": 0.09}
    match marker.shape:
        case "ghost":
            fill, radius = colors[marker.side], diagram.ghost_radius
            is_dark = int(fill[3:5], 16) < 128
            disc = tag("circle", cx=x, cy=y, r=radius, fill=fill, stroke="#000", stroke_width=0.04)
            number = text_at((x, y), marker.text, 1.3 * radius, "#fff" if is_dark else "#000")
            return tag("g", disc, number)
        case "arrow" | "line":
            to_x, to_y = diagram.locate(marker.to)
            return tag("line", x1=x, y1=y, x2=to_x, y2=to_y, **stroke)
        case "clockwise" | "anticlockwise":
            arrow = "\u21bb" if marker.shape == "clockwise" else "\u21ba"
            return text_at((x, y), arrow, 1.2, ink)
        case "triangle":
            return tag("path", d=f"M{x} {y - 0.28}l.25 .44h-.5z", **stroke)
    return tag("circle", cx=x, cy=y, r=0.5, **stroke)


def drawn(diagram: Diagram, markup: Sequence[Marker], colors: Mapping[int, str]) -> Element:
    columns, rows = diagram.columns, diagram.rows
    size = 0.2 + 0.016 * len(columns)
    names = [text_at((x, len(rows) - 0.1), name, size, "#555") for x, name in enumerate(columns)]
    names += [text_at((-0.95, y), name, size, "#555") for y, name in enumerate(rows)]
    markers = (_marker(marker, diagram, colors) for marker in markup)
    box = f"-1.4 -0.6 {len(columns) + 1} {len(rows) + 1}"
    return tag("svg", *diagram.shapes, *names, *markers, viewBox=box, text_anchor="middle")
