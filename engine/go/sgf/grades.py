"""The properties with which other programs show a move as bad, and draw a graph."""

from engine.go.position import Position
from engine.match.tree import Node

GRADES = {"BM", "DO", "IT", "TE"}  # SGF allows a move one of them.


def write_win_rate(node: Node[Position], black_win_rate: float) -> None:
    """Give the node the percentage from which Sabaki draws its graph."""
    node.extras = (node.extras or {}) | {"SBKV": [f"{100 * black_win_rate:.1f}".encode()]}


def write_mistake(node: Node[Position], *, is_blunder: bool) -> None:
    """Mark the move as bad or doubtful, unless the record has graded it already."""
    if GRADES.isdisjoint(extras := node.extras or {}):
        node.extras = extras | ({"BM": [b"1"]} if is_blunder else {"DO": [b""]})
