"""How each kind of engine is told the rules and a position, so that it counts as the table does.

No engine is told of prisoners or of a handicap allowance, since a blast would make it forget
them. They go into the komi.
"""

import json
import math
from contextlib import suppress
from enum import Enum, auto

from engine.core.programs import program_name
from engine.core.worker import Stop
from engine.go.board import BLACK, WHITE, point_name, points_of
from engine.go.outside.client import Client, Refused
from engine.go.position import Position
from engine.go.setup import Rules

LETTERS = {BLACK: "b", WHITE: "w"}
GNU_GO_FLAGS = {
    "chinese": "--chinese-rules --positional-superko",
    "japanese": "--japanese-rules --simple-ko",
}
_KATAGO_COMMON = {"suicide": False, "hasButton": False, "whiteHandicapBonus": "0"}
KATAGO_RULES = {
    "chinese": {"scoring": "AREA", "ko": "POSITIONAL", "tax": "NONE", "friendlyPassOk": True},
    "japanese": {"scoring": "TERRITORY", "ko": "SIMPLE", "tax": "SEKI", "friendlyPassOk": False},
}


class Dialect(Enum):
    KATAGO = auto()
    KGS = auto()
    GNU_GO = auto()
    PLAIN = auto()  # It cannot be told, and is taken to count by area.


def _is_gnu_go(command: str) -> bool:
    return program_name(command).lower().startswith("gnugo")


def command_for(command: str, rules: Rules) -> str:
    """Return the command that starts the engine. GNU Go takes its rules only as flags."""
    return f"{command} {GNU_GO_FLAGS[rules]}" if _is_gnu_go(command) else command


def agree_rules(client: Client, command: str, rules: Rules, stop: Stop) -> Dialect:
    """Tell the rules to the engine that `command` started, and return the way that it took."""
    katago = json.dumps(KATAGO_RULES[rules] | _KATAGO_COMMON, separators=(",", ":"))
    ways = (Dialect.KATAGO, "kata-set-rules", katago), (Dialect.KGS, "kgs-rules", rules)
    for dialect, name, argument in ways:
        with suppress(Refused):
            if client.ask(f"known_command {name}", stop) == "true":
                client.ask(f"{name} {argument}", stop)
                return dialect
    return Dialect.GNU_GO if _is_gnu_go(command) else Dialect.PLAIN


def play(color: int, point: int, size: int) -> str:
    return f"play {LETTERS[color]} {point_name(point, size)}"


def layout(position: Position, dialect: Dialect) -> list[str]:
    """Return the commands that make the position from nothing, as GTP cannot move a stone."""
    size, komi = position.setup.size, _komi(position, dialect)
    # White's go first, or a run of black stones might be taken for a handicap.
    stones = [(c, point) for c in (WHITE, BLACK) for point in points_of(position.cells, c)]
    placing = [play(color, point, size) for color, point in stones]
    if dialect is Dialect.KATAGO and stones:
        pairs = (f"{LETTERS[color]} {point_name(point, size)}" for color, point in stones)
        placing = [f"set_position {' '.join(pairs)}"]
    elif dialect is Dialect.KGS and len(stones) > 1 and WHITE not in position.cells:
        # Here it would be, so it is told as one. KGS's Chinese rules give a point for each stone.
        placing = [f"set_free_handicap {' '.join(point_name(p, size) for _, p in stones)}"]
        komi -= len(stones) if position.setup.rules == "chinese" else 0
    return [f"boardsize {size}", "clear_board", f"komi {komi:g}", *placing]


def _komi(position: Position, dialect: Dialect) -> float:
    setup, prisoners = position.setup, position.prisoners
    komi = setup.komi + setup.handicap_allowance
    if setup.rules == "japanese":
        komi += prisoners[WHITE] - prisoners[BLACK]
        if dialect is Dialect.PLAIN:  # Area pays for each stone, and from here the turns alternate.
            black, white = (len(points_of(position.cells, color)) for color in (BLACK, WHITE))
            komi += black - white - (position.turn == WHITE)
    # KataGo takes only halves, and any other fraction decides the same games as a half.
    return math.floor(komi) + 0.5 if komi % 1 else komi
