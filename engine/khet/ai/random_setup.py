"""The job that finds a random setup which is fair: the same for both sides, level and calm."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from engine.core.options import Values
from engine.core.worker import Stop
from engine.khet import setups
from engine.khet.ai.player import shared_searcher
from engine.khet.ai.searcher import Strength
from engine.khet.board import FILES
from engine.khet.pieces import ALL_SQUARES, Color, Direction, Kind, Piece, Rules, Square
from engine.khet.position import Position

LOOKS = Strength(nodes=10_000), Strength(nodes=100_000), Strength(nodes=1_000_000)
LEVEL_SCORE = 25  # The most that moving first may be worth: a quarter of a pyramid.
CALM_PLIES = 4  # Of best play, in which nothing may be destroyed.
USUAL_TRIES = 80  # The median, at which the progress bar is half full.
LOOSE_PYRAMIDS = 5  # Besides the two on the laser's file.


def random_layout(rules: Rules, random: Random, *, with_eye: bool) -> Position:
    """Return a box of pieces laid out at random, but with the pharaoh at home between guards."""
    pieces = setups.sphinxes(rules)

    def put(ways: list[Piece], squares: list[Square]) -> Square:
        free = [at for at in squares if at not in pieces and at.reserved_for is not Color.RED]
        square, piece = random.choice(free), random.choice(ways)
        pieces.update({square: piece, setups.opposite(square): setups.twin(piece)})
        return square

    def ways(kind: Kind) -> list[Piece]:
        return setups.orientations(rules, Color.SILVER, kind)

    home = put(ways(Kind.PHARAOH), [at for at in ALL_SQUARES if at.rank < 2 and 1 < at.file < 7])
    beside = [at for at in map(home.neighbour, Direction) if at.is_on_board]
    guard = replace(ways(setups.blocker(rules))[0], height=2 if rules.stacking else 1)
    for facing in Direction.SW, Direction.NW:
        put([guard], beside)
        laser_file = [Square(FILES - 1, rank) for rank in range(1, 7)]
        put([Piece(Color.SILVER, Kind.PYRAMID, facing)], laser_file)
    field = [at for at in ALL_SQUARES if not at.reserved_for and at.rank < 6]
    for kind in (
        Kind.SCARAB,
        Kind.EYE if with_eye else Kind.SCARAB,
        *[Kind.PYRAMID] * LOOSE_PYRAMIDS,
    ):
        put(ways(kind), field)
    return setups.arranged(rules, pieces)


def is_fair(start: Position, stop: Stop | None = None) -> bool:
    searcher, position = shared_searcher(), start
    if start.trace(Color.SILVER).hits:
        return False
    if any(abs(searcher.choose(start, look, 0, stop).score) > LEVEL_SCORE for look in LOOKS):
        return False
    for _ in range(CALM_PLIES):
        position, shot = position.play(searcher.choose(position, LOOKS[1], 0, stop).move).fire()
        if shot.hits:
            return False
    return True


def find(
    rules: str,
    with_eye: bool,
    seed: int,
    *,
    stop: Stop,
    report: Callable[[float], None] = lambda share: None,
) -> Values | None:
    """Return the first fair setup that the seed deals, or None if it is stopped."""
    random, tries = Random(seed), count(1)
    while not stop[0]:
        start = random_layout(Rules(rules), random, with_eye=with_eye)
        if is_fair(start, stop):
            return setups.own_setup("", start)
        report(1 - 0.5 ** (next(tries) / USUAL_TRIES))
    return None
