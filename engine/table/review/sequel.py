"""Playing on against the cat from a position under review, in a game of its own."""

from typing import TYPE_CHECKING

from engine.core.options import Option, Values
from engine.match.record import LEVEL, Record, seated
from engine.match.tree import P
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table


def _sequel(record: Record[P], values: Values) -> Record[P]:
    cat = next(side for side in (1, 2) if side != values["side"])
    sequel = seated(record.tree.root.position, values, cat, values["side"])
    for node in record.tree.current.line()[1:]:
        sequel.tree.current = sequel.tree.current.add(node.action, node.position)
    sequel.is_assisted, sequel.is_rated = True, False
    return sequel


def offer_sequel(table: "Table[P]", record: Record[P]) -> None:
    sides = table.players_sides()
    turn = record.tree.current.position.turn
    values = {
        "side": turn if turn in sides else sides[0],
        "level": record.level,
        "two_players": False,
    }
    table.stage.dialog = Dialog(
        "Play on from here",
        [Button("Start", lambda: table.host.sit(_sequel(record, values))), dismiss("Cancel")],
        "This begins a new game against the cat. The one under review stays as it is.",
        options=(
            Option("side", "You play", sides, sides[0], table.color_names),
            LEVEL,
        ),
        values=lambda: values,
        change=values.update,
    )
