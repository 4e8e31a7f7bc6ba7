"""Compare the bot with people of each band of ranks, in positions from their own games.

python -m tools.imitation.measure AMATEUR-GAMES.sgf.xz JUDGE.bin.gz --positions 1500

The judge is one of KataGo's networks. A move's loss is the lead after the judge's own choice, less
the lead after the move, from 0 to 15 points.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from pathlib import Path

import numpy as np

from engine.core.worker import never_stop
from engine.go.ai.imitation import FILE, HumanPolicy
from engine.go.ai.loading import open_network
from engine.go.ai.moves import legal_moves
from engine.go.ai.network import Evaluator, own_inputs
from engine.go.ai.network_files import BUILT_IN, NetworkFile
from engine.go.ai.player import choose_move
from engine.go.ai.strength import strength_at
from engine.go.board import PASS, opponent
from engine.go.position import Position
from engine.go.ranks import PLAYED_RANKS, level_of, parse_rank
from engine.match.errors import IllegalMove
from tools.imitation.amateurs import SIZE, Side, read_sides
from tools.matches import Z_95
from tools.options import parser_for, positive

BANDS = ("29k-21k", "20k-16k", "15k-11k", "10k-6k", "5k-1k", "1d-7d")
GREATEST_LOSS = 15


def in_band(sides: list[Side], band: str) -> list[Side]:
    weakest, strongest = map(parse_rank, band.split("-"))
    return [side for side in sides if weakest <= side.rank <= strongest]


def moments(sides: list[Side], seed: int) -> Iterator[tuple[Position, int, int]]:
    """Yield positions drawn without repeats, each with the person's move and their rank."""
    turns = [(side, turn) for side in sides for turn in side.turns]
    for index in np.random.default_rng(seed).permutation(len(turns)):
        side, turn = turns[index]
        try:
            position = reduce(Position.play, side.moves[:turn], Position.start(side.setup))
            position.play(side.moves[turn])
        except IllegalMove:  # The server let play go on after two passes.
            continue
        yield position, side.moves[turn], side.rank


def losses(judge: Evaluator, position: Position, moves: list[int]) -> list[float]:
    policy, turn = judge.opinion(position, views=1).policy, position.turn
    best = max([PASS, *legal_moves(position)], key=policy.__getitem__)
    tried = list({best, *moves})
    boards = [replace(position.place(move, turn), turn=opponent(turn)) for move in tried]
    deficits = dict(zip(tried, judge.leads(boards), strict=True))
    return [float(np.clip(deficits[move] - deficits[best], 0, GREATEST_LOSS)) for move in moves]


def compare(network: Evaluator, judge: Evaluator, sides: list[Side], count: int, style: str) -> str:
    """Return a row of the table. People outside the ranks on offer meet the nearest one."""
    random, rows = np.random.default_rng(0), []
    for (position, theirs, rank), _ in zip(moments(sides, 0), range(count), strict=False):
        level = level_of(np.clip(rank, PLAYED_RANKS[0], PLAYED_RANKS[-1]))
        untimed = replace(strength_at(level, SIZE, style), seconds=math.inf)
        ours, _ = choose_move(network, position, untimed, random, never_stop())
        logits = network.people.logits(position, rank)
        first = PASS if ours == PASS else max(legal_moves(position), key=logits.__getitem__)
        rows.append([ours == theirs, first == theirs, *losses(judge, position, [theirs, ours])])
    drawn, first_choice, their_loss, our_loss = np.mean(rows, 0)
    margin = Z_95 * np.diff(np.array(rows)[:, 2:]).std() / math.sqrt(len(rows))
    return (
        f"{len(rows)} positions: its move is theirs in {drawn:.1%}, its first choice in "
        f"{first_choice:.1%}; they lose {their_loss:.2f}, it {our_loss:.2f} +- {margin:.2f}"
    )


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("judge", type=Path)
    parser.add_argument("--positions", type=positive, default=1500, help="for each band")
    parser.add_argument("--bands", nargs="+", default=BANDS)
    parser.add_argument("--part", choices=("tuning", "testing"), default="testing")
    parser.add_argument("--people", type=Path, default=FILE, help="the network to measure")
    parser.add_argument("--style", default="")
    options = parser.parse_args(arguments)
    judge = open_network(NetworkFile.at(options.judge), 1)
    network = Evaluator(BUILT_IN)
    network.people = HumanPolicy(options.people, own_inputs)
    sides = read_sides(options.games, options.part)
    for band in options.bands:
        row = compare(network, judge, in_band(sides, band), options.positions, options.style)
        print(f"{band}, {row}", flush=True)


if __name__ == "__main__":
    main()
