"""Measure how well a rank is estimated from a few games, with every rank equally likely.

python -m tools.imitation.estimates AMATEUR-GAMES.sgf.xz --each 5

The file names nobody, so the games of one "player" are games by people of one rank.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np

from engine.core.worker import never_stop
from engine.go.actions import Play
from engine.go.ai.rank_estimate import weigh_moves
from engine.go.position import Position
from engine.go.rank_range import Evidence, rank_range
from engine.go.ranks import RANKS
from engine.match.errors import IllegalMove
from tools.imitation.amateurs import Side, read_sides
from tools.options import parser_for, positive


def evidence_of(sides: list[Side], rank: int) -> Iterator[Evidence]:
    for side in sides:
        if side.rank == rank:
            with suppress(IllegalMove):  # The server let play go on after two passes.
                start, actions = Position.start(side.setup), [Play(move) for move in side.moves]
                yield weigh_moves(start, actions, stop=never_stop())[side.color]


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--each", type=positive, default=5, help="games for one estimate")
    parser.add_argument("--players", type=positive, default=4, help="at most, of each rank")
    options = parser.parse_args(arguments)
    sides, rows = read_sides(options.games, "testing"), []
    for rank in RANKS:
        games = list(islice(evidence_of(sides, rank), options.each * options.players))
        for end in range(options.each, len(games) + 1, options.each):
            if found := rank_range(games[end - options.each : end]):
                low, middle, high = found
                rows.append([abs(middle - rank), low <= rank <= high, high - low])
    error, covered, width = np.mean(rows, 0)
    print(
        f"{len(rows)} players: {error:.1f} ranks off; "
        f"the range is {width:.1f} wide, and holds {covered:.0%}"
    )


if __name__ == "__main__":
    main()
