"""A game between two GTP engines, as SGF."""

from contextlib import suppress
from typing import Any

from engine.go.actions import Recorded
from engine.go.board import BLACK, WHITE, point_named
from engine.go.position import Position
from engine.go.setup import Setup
from engine.go.sgf.values import write_text
from engine.go.sgf.writing import write_game
from engine.match.record import Record, Seat
from engine.match.tree import Tree
from tools.matches import GameRecord


def sgf_of(terms: dict[str, Any], number: int, game: GameRecord) -> bytes:
    """Return the game with the result that the match gave it, and the commands as its comment."""
    tree = Tree(Position.start(Setup(terms["size"], terms["komi"], terms["handicap"])))
    with suppress(ValueError):  # At "resign".
        for name in game["moves"]:
            move = Recorded(point_named(name, terms["size"]), tree.current.position.turn)
            tree.current = tree.current.add(move)
    colors = (BLACK, WHITE) if game["first_plays"] == "B" else (WHITE, BLACK)
    commands = dict(zip(colors, (terms["first"], terms["second"]), strict=True))
    tree.root.comment = f"Black: {commands[BLACK]}\nWhite: {commands[WHITE]}"
    tree.root.extras = {"RO": [write_text(number)]}
    seats = dict(zip(colors, map(Seat, terms["versions"]), strict=False))
    return write_game(Record(tree, seats, about={"Result": game["result"]}, is_foreign=True))
