"""Check the cat's dead stones against finished positions that others have marked.

python -m tools.go.dead_stones scoring.json

The file has `positions`, each with an `id`, a `board` in rows of `.XO`, and lists of [row, column]:
`dead`, and optionally `either` for stones that may go either way.
"""

import json
import time
from pathlib import Path
from typing import Any

from engine.core.worker import never_stop
from engine.go.ai.endgame import dead_stones_of
from engine.go.ai.network import Evaluator
from engine.go.ai.player import compile_for
from engine.go.board import cells_from, point_at
from engine.go.position import Position
from engine.go.setup import Setup
from tools.go.networks import add_network
from tools.options import parser_for


def misjudged(network: Evaluator, case: dict[str, Any]) -> set[int]:
    position = Position(Setup(len(case["board"])), cells_from(case["board"]))
    dead, either = ({point_at(*at) for at in case.get(name, [])} for name in ("dead", "either"))
    return (dead ^ dead_stones_of(network, position)) - either


def report(network: Evaluator, path: Path) -> str:
    cases = json.loads(path.read_bytes())["positions"]
    cases = [case for case in cases if case.get("kind") != "territory_given_dead"]
    compile_for(network, never_stop())
    lines, seconds = [], []
    for case in cases:
        started = time.process_time()
        if stones := misjudged(network, case):
            lines.append(f"{case['id']}: {len(stones)} stones misjudged")
        seconds.append(time.process_time() - started)
    cost = f"{sum(seconds) / len(cases):.2f} CPU s each, {max(seconds):.2f} at most"
    return "\n".join([*lines, f"{len(lines)} of {len(cases)} wrong, in {cost}"])


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("file", type=Path)
    add_network(parser)
    options = parser.parse_args()
    print(report(options.network, options.file))
