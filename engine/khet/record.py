"""Starting a record of Khet, and summing one up."""

from typing import Any

from engine.core.options import Form, Option, Values
from engine.core.translation import N_, _
from engine.khet import setups
from engine.khet.pieces import Color, Rules
from engine.khet.position import SETUP_NAMES
from engine.khet.state import COLORS, State
from engine.match.analysis import AnalysisMethod
from engine.match.preview import Miniature, Preview
from engine.match.record import Record
from engine.match.terms import CLOCK, PLAYERS, color_option, one_kind_of_game, own_side, seated
from engine.match.tree import Node, TimeOut

SIDE_TITLES = {Color.SILVER.code: N_("Silver"), Color.RED.code: N_("Red")}
RULE_CAPTIONS = {
    "basic": N_("Basic"),
    "khet1": N_("Khet 1: stacking"),
    "khet2": N_("Khet 2: sphinxes"),
}
RULE_LINES = {
    "basic": N_("Fixed lasers, and obelisks that each stop one shot."),
    "khet1": N_("Fixed lasers, and obelisks that stack to stop two shots."),
    "khet2": N_("Lasers that turn, and anubises with a shield in front."),
}
GAME_CAPTIONS = {
    "basic": N_("Khet, basic"),
    "khet1": N_("Khet, stacking"),
    "khet2": N_("Khet, sphinxes"),
}
COLOR = color_option({"silver": N_("Silver"), "red": N_("Red")})
RULES = Option(
    "rules", N_("Rules"), [rules.value for rules in Rules], "basic", RULE_CAPTIONS, lines=RULE_LINES
)
SETUP = Option("setup", N_("Setup"), SETUP_NAMES, "classic", setups.caption, setups.is_setup)


def _implied(values: Values, changes: Values) -> Values:
    """Return what follows from a change. A setup of one's own brings the rules it was made in."""
    setup = changes.get("setup")
    rules = {"rules": setup["rules"]} if isinstance(setup, dict) else {}
    return one_kind_of_game(values, changes) | rules


FORM = Form("khet", (RULES, SETUP, *PLAYERS, COLOR, CLOCK), _implied)


def new_record(values: Values) -> Record[State]:
    start = setups.start_of(values["rules"], values["setup"])
    return seated(State(start), values, own_side(values, COLOR))


def phase_starts(start: State) -> tuple[int, int]:
    """Return how many moves come before the middle game and the end."""
    return 16, 48


ANALYSIS = AnalysisMethod(
    phase_starts,
    worst_loss=3,
    assess="engine.khet.ai.assessing:assess",
    advise="engine.khet.ai.assessing:advise",
)


def _ending(last: Node[State]) -> str:
    if result := last.position.position.result:
        return result.ending.value
    return "time" if isinstance(last.action, TimeOut) else "resignation"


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
        ending = _ending(record.tree.last())
        standing = f"{facts['result']}{' wins' if state.winner else ''} ({ending})"
    else:
        standing = f"{facts['to_move']} to {'fire' if state.is_mid_turn else 'move'}"
    rows = [("", "abcdefghij"), *zip("87654321", map(str.split, facts["position"]), strict=True)]
    board = [f"{rank:2}{' '.join(f'{token:4}' for token in row)}".rstrip() for rank, row in rows]
    return [f"Khet, {facts['rules']} rules", f"Moves: {facts['moves']}; {standing}", "", *board]


def preview(record: Record[State]) -> Preview:
    state, inks = record.tree.last().position, {".": "", "s": "#dfe3ea", "r": "#e2483d"}
    cells = tuple(tuple(inks[token[0]] for token in row.split()) for row in state.position.rows())
    terms = _(GAME_CAPTIONS[state.position.rules])
    return Preview(SIDE_TITLES, terms, "", Miniature("#3b4252", cells))
