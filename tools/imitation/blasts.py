"""Measure the points that each level loses by its moves and by its blasts, in people's 9x9 games.

python -m tools.imitation.blasts AMATEUR-GAMES.sgf.xz JUDGE.bin.gz --positions 200

The judge looks at every move and every blast, and a loss runs from 0 to 15 points.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from engine.core.worker import never_stop
from engine.go.actions import Action, Play
from engine.go.ai.loading import open_network
from engine.go.ai.moves import legal_moves
from engine.go.ai.network import Evaluator
from engine.go.ai.network_files import NetworkFile
from engine.go.ai.player import choose_action
from engine.go.ai.strength import strength_at
from engine.go.board import BLACK, PASS, WHITE
from engine.go.position import Position
from engine.go.powers import DECLINE, Powers
from engine.match.errors import IllegalMove
from engine.match.levels import LEVELS
from tools.imitation.amateurs import SIZE, Side, read_sides
from tools.imitation.measure import GREATEST_LOSS
from tools.options import parser_for, positive

MEASURED = LEVELS[:-1]  # Those that imitate somebody.


def blast_positions(sides: list[Side]) -> Iterator[tuple[Position, Position]]:
    """Yield the positions before and after each move that earns a blast. All are then declined."""
    for number, side in enumerate(sides[::3]):  # Neighbours may be the two sides of one game.
        powers = Powers.standard("both", (BLACK, WHITE)[number % 2], SIZE)
        position = Position.start(replace(side.setup, powers=powers))
        with suppress(IllegalMove):  # The server let play go on after two passes.
            for move in side.moves:
                before, position = position, position.play(move)
                if position.stage == "blast":
                    yield before, position
                    position = position.blast(DECLINE)


def losses(judge: Evaluator, position: Position, random: np.random.Generator) -> list[float]:
    """Return what each level's choice loses against the best of all actions."""
    actions: list[Action] = [DECLINE, *position.blasts]
    if position.stage == "move":
        position = replace(position, setup=replace(position.setup, powers=Powers()))
        actions = [Play(point) for point in (PASS, *legal_moves(position))]
    # A blast forgets the last moves, so all actions are judged without them.
    deficits = judge.leads([replace(position.after(action), earlier=None) for action in actions])
    strengths = (
        replace(strength_at(level, SIZE), seconds=math.inf, resigns=False) for level in MEASURED
    )
    chosen = (
        choose_action(open_network(None, 1), position, s, random, never_stop())[0]
        for s in strengths
    )
    return [min(deficits[actions.index(each)] - deficits.min(), GREATEST_LOSS) for each in chosen]


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--positions", type=positive, default=200)
    parser.add_argument("--part", choices=("tuning", "testing"), default="testing")
    options = parser.parse_args(arguments)
    judge, random = open_network(NetworkFile.at(options.judge), 1), np.random.default_rng(0)
    turns = islice(blast_positions(read_sides(options.games, options.part)), options.positions)
    means = np.mean([[losses(judge, position, random) for position in turn] for turn in turns], 0)
    for level, by_move, by_blast in zip(MEASURED, *means, strict=True):
        print(f"level {level}: {by_move:.1f} points a move, {by_blast:.1f} a blast")


if __name__ == "__main__":
    main()
