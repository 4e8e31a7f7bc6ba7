"""Chases and blasts that might be puzzles, from the network's careless games against itself."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.go import board
from engine.go.ai.features import Floats
from engine.go.ai.loading import open_network
from engine.go.board import BLACK, WHITE, Cells, chains, chains_in_atari, opponent
from engine.go.position import Position
from engine.go.puzzles.catalogue import SIZE, Kind, Problem, name_of, written
from engine.go.setup import Setup
from engine.match.errors import IllegalMove

MOVES = 34  # Later boards are too crowded for a beginner to read.
TEMPERATURE = 1.3  # The temperature at which moves are drawn from the policy.
BLASTED_STONES = 3  # A smaller chain is no feat.


def drawn_move(position: Position, logits: Floats, random: np.random.Generator) -> Position:
    """Return the position after a legal move that is drawn by its logit."""
    points = board.all_points(SIZE)
    for point in points[np.argsort(-logits[points] - random.gumbel(size=SIZE**2))]:
        try:
            return position.play(int(point))
        except IllegalMove:
            continue
    return position.play(board.PASS)


def candidates(random: np.random.Generator) -> Iterator[Problem]:
    """Yield possible puzzles from each board of one game, with either side to move."""
    position = Position.start(Setup(SIZE))
    for _ in range(MOVES):
        logits = open_network().opinion(position, views=1).policy
        position = drawn_move(position, logits / TEMPERATURE, random)
        if not position.ko:
            yield from _candidates_in(position)
            yield from _candidates_in(replace(position, turn=opponent(position.turn)))


def rows_of(cells: Cells, black: int) -> list[str]:
    """Return the board's rows, with the stones of the side `black` as Black's."""
    shown = cells.copy()
    shown[cells == black], shown[cells == opponent(black)] = BLACK, WHITE
    return written(board.diagram(shown, SIZE))


def _candidates_in(position: Position) -> Iterator[Problem]:
    """Yield problems in which nothing else is in atari, so the marked chain is most urgent."""
    cells, turn = position.cells, position.turn
    ataris = [stones for color in (BLACK, WHITE) for stones, _ in chains_in_atari(cells, color)]
    for stones, liberties in chains(cells, opponent(turn)):
        if len(liberties) <= 3 and ataris in ([], [stones]):
            yield from _chases(rows_of(position.cells, turn), name_of(stones[0]), len(liberties))
            if len(stones) >= BLASTED_STONES and len(liberties) > 1:
                yield from _blasts(position, name_of(stones[0]), sorted(liberties))


def _chases(rows: list[str], target: str, liberties: int) -> Iterator[Problem]:
    if liberties == 2:
        yield Problem("net", rows, target, 3)
        yield Problem("ladder", rows, target)
    yield from (Problem("capture", rows, target, moves) for moves in range(liberties, 4))


def _blasts(position: Position, target: str, liberties: list[int]) -> Iterator[Problem]:
    blacks: dict[Kind, int] = {"laser": opponent(position.turn), "pop": position.turn}
    for kind, black in blacks.items():
        yield Problem(kind, rows_of(position.cells, black), target, 1)
        for point in liberties:
            after = position.place(point, position.turn)
            if not after.change.captured:
                yield Problem(kind, rows_of(after.cells, black), target, 0, name_of(point))
