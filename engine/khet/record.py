"""Starting a record of Khet, and summing one up."""

from typing import Any

from engine.core.options import Form, Option, Values
from engine.khet.pieces import Color, Rules
from engine.khet.position import SETUP_NAMES, Position
from engine.khet.state import COLORS, State
from engine.match.record import LEVEL, PLAYERS, Glance, Miniature, Record, seated

RULE_CAPTIONS = {"basic": "Basic", "khet1": "Khet 1: stacking", "khet2": "Khet 2: sphinxes"}
FORM = Form(
    "khet",
    (
        Option("rules", "Rules", [rules.value for rules in Rules], "basic", RULE_CAPTIONS),
        Option("setup", "Setup", SETUP_NAMES, "classic"),
        PLAYERS,
        LEVEL,
        Option("color", "Your colour", [color.value for color in Color], "silver"),
    ),
)


def new_record(values: Values) -> Record[State]:
    player, start = Color(values["color"]), Position.start(values["rules"], values["setup"])
    return seated(State(start), values, player.opponent.code, player.code)


def ending(state: State) -> str:
    """Why a game that is over has ended."""
    result = state.position.result
    return result.ending.value if result else "resignation"


def summary(record: Record[State]) -> dict[str, Any]:
    state = record.tree.last().position
    winner = COLORS[state.winner].value if state.winner else "draw"
    return {
        "rules": state.position.rules.value,
        "moves": record.tree.last().number,
        "position": state.position.rows(),
        "to_move": state.position.to_move.value,
        "result": winner if state.is_over else None,
    }


def describe(record: Record[State]) -> list[str]:
    state, facts = record.tree.last().position, summary(record)
    if state.is_over:
        standing = f"{facts['result']}{' wins' * bool(state.winner)} ({ending(state)})"
    else:
        standing = f"{facts['to_move']} to {'fire' if state.is_mid_turn else 'move'}"
    rows = [("", "abcdefghij"), *zip("87654321", map(str.split, facts["position"]), strict=True)]
    board = [f"{rank:2}{' '.join(f'{token:4}' for token in row)}".rstrip() for rank, row in rows]
    return [f"Khet, {facts['rules']} rules", f"Moves: {facts['moves']}; {standing}", "", *board]


def glance(record: Record[State]) -> Glance:
    state, inks = record.tree.last().position, {".": "", "s": "#dfe3ea", "r": "#e2483d"}
    cells = tuple(tuple(inks[token[0]] for token in row.split()) for row in state.position.rows())
    return Glance(
        {color.code: color.title() for color in (Color.SILVER, Color.RED)},
        f"Khet, {RULE_CAPTIONS[state.position.rules].partition(': ')[2] or 'basic'}",
        " by resignation" * bool(state.resigned),
        Miniature("#3b4252", cells),
    )
