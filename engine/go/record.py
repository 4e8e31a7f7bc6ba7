"""Starting a record of Go, and summing one up."""

from dataclasses import replace
from typing import Any

from engine.core.options import Values
from engine.core.translation import _, number
from engine.go.board import BLACK, COLOR_NAMES, WHITE, diagram, labelled_diagram, opponent
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import COLOR, Setup
from engine.go.sgf import rules
from engine.match.analysis import AnalysisMethod
from engine.match.preview import Miniature, Preview
from engine.match.record import Record
from engine.match.terms import own_side, seated
from engine.match.tree import SIDES

CAPTURE_BOT = "engine.go.ai.capture"
SIDE_COLORS = {BLACK: "#15161a", WHITE: "#f4f1e8"}


def new_record(values: Values) -> Record[Position]:
    size, handicap = values["size"], values["handicap"]
    own = own_side(values, COLOR)
    laser_color = WHITE if values["two_players"] else opponent(own)
    powers = Powers.standard(values["powers"], laser_color, size)
    setup = Setup(size, values["komi"], handicap * (handicap > 1), values["rules"], powers)
    setup = replace(setup, capture_goal=values.get("capture_goal", 0))
    return seated(Position.start(setup), values, own)


def terms(record: Record[Position]) -> Values:
    """Return those of the form's values that bear on the odds."""
    setup = record.tree.root.position.setup
    return {
        "size": setup.size,
        "color": COLOR.choices[SIDES.index(record.near)],
        "powers": setup.powers.mode,
        "rules": setup.rules,
        "handicap": setup.handicap,
        "komi": setup.komi,
    }


def variant_bot(record: Record[Position]) -> str:
    """Return the module that plays Capture Go, or "" for a usual game."""
    return CAPTURE_BOT if record.tree.root.position.setup.capture_goal else ""


def phase_starts(start: Position) -> tuple[int, int]:
    """Return how many moves come before the middle game and the end: 50 and 150 on 19x19."""
    area = start.setup.size**2
    return round(area * 50 / 361), round(area * 150 / 361)


ANALYSIS = AnalysisMethod(
    phase_starts,
    worst_loss=30,
    assess="engine.go.ai.assessing:assess",
    advise="engine.go.ai.assessing:advise",
    weigh_moves="engine.go.ai.rank_estimate:weigh_moves",
    estimate_ranks="engine.go.ai.assessing:estimate_ranks",
    find_habits="engine.go.ai.assessing:find_habits",
    variant_assess=lambda start: f"{CAPTURE_BOT}:assess" if start.setup.capture_goal else "",
)


def summary(record: Record[Position]) -> dict[str, Any]:
    last = record.tree.last()
    position, setup = last.position, last.position.setup
    return {
        "size": setup.size,
        "komi": setup.komi,
        "handicap": setup.handicap,
        "black": record.seats[BLACK].name,
        "white": record.seats[WHITE].name,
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


def preview(record: Record[Position]) -> Preview:
    position = record.tree.last().position
    size, points = position.setup.size, (position.result or "")[2:]
    margin = number(float(points)) if points[:1].isdigit() else ""
    inks = {".": "", "X": SIDE_COLORS[BLACK], "O": SIDE_COLORS[WHITE]}
    cells = tuple(tuple(inks[mark] for mark in row) for row in diagram(position.cells, size))
    has_powers = position.setup.powers.mode != "none"
    terms = _("Go, {size} x {size}, with powers") if has_powers else _("Go, {size} x {size}")
    if position.setup.capture_goal:
        terms = _("Capture Go, {size} x {size}")
    return Preview(COLOR_NAMES, terms.format(size=size), margin, Miniature("#dcae62", cells))
