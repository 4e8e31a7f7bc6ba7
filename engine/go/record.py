"""Starting a record of Go, and summing one up."""

from typing import Any

from engine.core.options import Values
from engine.go.board import BLACK, COLOR_NAMES, WHITE, diagram, labelled_diagram, opponent
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup
from engine.go.sgf import rules
from engine.match.record import Glance, Miniature, Record, seated


def new_record(values: Values) -> Record[Position]:
    size, handicap = values["size"], values["handicap"]
    cat = BLACK if values["color"] == "white" and not values["two_players"] else WHITE
    powers = Powers.standard(values["powers"], cat, size)
    setup = Setup(size, values["komi"], handicap * (handicap > 1), values["rules"], powers)
    return seated(Position.start(setup), values, cat, opponent(cat))


def summary(record: Record[Position]) -> dict[str, Any]:
    last = record.tree.last()
    position, setup = last.position, last.position.setup
    return {
        "size": setup.size,
        "komi": setup.komi,
        "handicap": setup.handicap,
        "black": record.names.get(BLACK, ""),
        "white": record.names.get(WHITE, ""),
        "moves": last.number,
        "board": diagram(position.cells, setup.size),
        "result": position.result or record.about.get("Result"),
        "games": len(record.collection.titles) if record.collection else 1,
        "warnings": record.warnings,
    }


def describe(record: Record[Position]) -> list[str]:
    position, facts = record.tree.last().position, summary(record)
    setup = position.setup
    state = {
        "move": f"{COLOR_NAMES[position.turn]} to play",
        "blast": f"{COLOR_NAMES[position.turn]} to blast",
        "count": "to be counted",
        "over": f"result {position.result}",
    }[position.stage]
    place = f"Game {record.collection.place + 1} of {facts['games']}" if record.collection else ""
    return [
        *filter(None, [place]),
        f"Black: {facts['black'] or 'unnamed'}",
        f"White: {facts['white'] or 'unnamed'}",
        *(f"{label}: {text}" for label, text in record.about.items()),
        f"{setup.size}x{setup.size}, {rules.name_of(setup)} rules, komi {setup.komi:g}, "
        f"handicap {setup.handicap}, powers {setup.powers.mode}",
        f"Moves: {facts['moves']}; {state}",
        "",
        *labelled_diagram(position.cells, setup.size),
    ]


def glance(record: Record[Position]) -> Glance:
    position = record.tree.last().position
    size, margin = position.setup.size, (position.result or "")[2:]
    inks = {".": "", "X": "#15161a", "O": "#f4f1e8"}
    cells = tuple(tuple(inks[mark] for mark in row) for row in diagram(position.cells, size))
    return Glance(
        COLOR_NAMES,
        f"Go, {size} x {size}" + ", with powers" * (position.setup.powers.mode != "none"),
        f" by {'resignation' if margin == 'R' else margin}",
        Miniature("#dcae62", cells),
    )
