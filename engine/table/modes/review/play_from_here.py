"""Playing on against a bot from a position under review, in a game of its own."""

from dataclasses import replace
from typing import Any

from engine.core.options import Option, Values
from engine.core.translation import N_, _
from engine.match.levels import USUAL_LEVEL
from engine.match.terms import seated
from engine.table.opponents import level_row, level_slider
from engine.table.sides import Sides
from engine.table.table import Table
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button


def offer_play_from_here(
    table: Table[Any], sides: Sides, choices: tuple[int, ...], words: tuple[str, str] | None = None
) -> None:
    """Open the dialog. `words` are its title and text, if the position is not under review."""
    line, record = table.match.tree.current.line(), table.match.record
    level = record.seats[record.far].level or table.services.even_level() or USUAL_LEVEL
    values: Values = {
        "side": turn if (turn := line[-1].position.turn) in choices else choices[0],
        "level": sides.scale.nearest(level),
        "animal": record.host.key,
        "name": table.preference("name"),
    }

    def start() -> None:
        game = seated(line[0].position, values, values["side"])
        game.follow(line)
        table.services.sit(game)

    text = _("This begins a new game against {name}. The one under review stays as it is.")
    buttons = [Button(_("Start"), start), dismiss(_("Cancel"))]
    title, text = words or (_("Play on from here"), text.format(name=record.host.name))
    dialog = Dialog(title, buttons, text)
    side = Option("side", N_("You play"), choices, choices[0], sides.titles)
    dialog = replace(dialog, sliders={"level": level_slider(sides.scale)})
    table.loop.open(dialog.editing(values, (side, level_row(sides.scale))))
