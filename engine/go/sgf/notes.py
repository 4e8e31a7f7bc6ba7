"""What a node says besides its action: a comment, marks, and properties that are only kept."""

import re
from functools import cache, lru_cache
from itertools import cycle
from string import ascii_uppercase

from sgfmill import sgf_grammar

from engine.go.board import PASS, point_name, point_named
from engine.go.position import Position
from engine.go.sgf.grammar import Properties
from engine.go.sgf.values import read_point, read_points, write_composed, write_point, write_text
from engine.match.markup import Marker, Shape
from engine.match.tree import Node

SHAPES: dict[str, Shape] = {
    "TR": "triangle",
    "SQ": "square",
    "CR": "ring",
    "MA": "cross",
    "LB": "label",
    "AR": "arrow",
    "LN": "line",
}
POINT_LISTS = ("TR", "SQ", "CR", "MA", "M")
NAMES = {shape: name for name, shape in SHAPES.items()}
_ESCAPED = re.compile(rb"[\\\r]")  # Most comments have nothing to undo.


def read_notes(node: Node[Position], properties: Properties, size: int) -> None:
    """Give the node its comment and markup.

    A mark that is off the board is not shown, but is kept with the unknown properties.
    """
    properties.pop("CA", None)  # The text is no longer in that character set.
    if "C" in properties:
        node.comment = b"\n".join(map(_unescaped, properties.pop("C"))).decode()
    if "M" in properties:  # This and the next are from before FF[4].
        properties.setdefault("MA", []).extend(properties.pop("M"))
    if "L" in properties:
        lettered = zip(properties.pop("L"), cycle(ascii_uppercase))
        properties.setdefault("LB", []).extend(b"%b:%b" % (at, a.encode()) for at, a in lettered)
    markup: list[Marker] = []
    for name in [name for name in properties if name in SHAPES]:
        for value in dict.fromkeys(properties.pop(name)):
            if found := _markup(SHAPES[name], value, size):
                markup += found
            else:
                properties.setdefault(name, []).append(value)
    node.markup, node.extras = tuple(markup), properties or None


def _unescaped(value: bytes) -> bytes:
    return sgf_grammar.text_value(value) if _ESCAPED.search(value) else value


@lru_cache(maxsize=4096)
def _markup(shape: Shape, value: bytes, size: int) -> tuple[Marker, ...]:
    def place(part: bytes) -> str:
        if (point := read_point(part, size)) == PASS:
            raise ValueError
        return point_name(point, size)

    first, _, second = value.partition(b":")
    try:
        if shape == "label":
            return (Marker(shape, place(first), sgf_grammar.simpletext_value(second).decode()),)
        if shape in ("arrow", "line"):
            return (Marker(shape, place(first), to=place(second)),)
        return tuple(_mark(shape, point, size) for point in read_points([value], size))
    except ValueError:
        return ()


@cache
def _mark(shape: Shape, point: int, size: int) -> Marker:
    return Marker(shape, point_name(point, size))


def write_notes(node: Node[Position], size: int) -> Properties:
    properties: Properties = {"C": [write_text(node.comment)]} if node.comment else {}
    for marker in node.markup:
        properties.setdefault(NAMES[marker.shape], []).append(_value(marker, size))
    for name, kept in (node.extras or {}).items():
        properties[name] = properties.get(name, []) + kept
    return properties


@lru_cache(maxsize=4096)
def _value(marker: Marker, size: int) -> bytes:
    parts = [write_point(point_named(at, size)) for at in (marker.place, marker.to) if at]
    return write_composed(*parts, *([write_text(marker.text)] if marker.shape == "label" else []))
