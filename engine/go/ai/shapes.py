"""Moves that are foolish on their face: filling one's own eye, and self-atari."""

from engine.core.jit import jitable
from engine.go.board import (
    EDGE,
    EMPTY,
    SIDES,
    Cells,
    Points,
    chain_at,
    flood,
    place,
)
from engine.go.eyes import BIGGEST_KILLING_SHAPE, has_vital_point, is_false_eye


@jitable
def _is_surrounded(cells: Cells, point: int, color: int) -> bool:
    walls = 0
    for side in SIDES:
        walls += cells[point + side] == color or cells[point + side] == EDGE
    return walls == len(SIDES)


@jitable
def _rescues(cells: Cells, point: int, color: int) -> bool:
    """Return whether one of `color`'s chains beside the point is in atari."""
    for side in SIDES:
        if cells[point + side] == color and len(chain_at(cells, point + side)[1]) == 1:
            return True
    return False


@jitable
def _is_killing_shape(cells: Cells, stones: Points) -> bool:
    """Return whether these stones, once captured, leave a space with a vital point: one eye."""
    if len(stones) > BIGGEST_KILLING_SHAPE:
        return False
    most = links = 0
    for stone in stones:
        friends = 0
        for side in SIDES:
            friends += cells[stone + side] == cells[stone]
        most, links = max(most, friends), links + friends
    return has_vital_point(len(stones), most, links // 2)


@jitable
def _is_sacrifice(cells: Cells, point: int, liberty: int) -> bool:
    """Return whether the chain at `point`, in atari, is a throw-in or shrinks the last eye."""
    stones, border = flood(cells, point)
    if len(stones) == 1:
        return True
    if not _is_killing_shape(cells, stones):
        return False
    for neighbour in border:
        if neighbour != liberty:
            liberties = chain_at(cells, neighbour)[1]
            if len(liberties) > 1 or liberties[0] != liberty:
                return False
    return True


@jitable
def is_foolish(cells: Cells, point: int, color: int) -> bool:
    """Return whether a move is suicide or a pointless self-atari. A throw-in is neither."""
    room = 0
    for side in SIDES:
        room += cells[point + side] == EMPTY
    if room > 1:
        return False
    is_eye = _is_surrounded(cells, point, color)
    if is_eye and not is_false_eye(cells, point, color):
        return True
    after = cells.copy()
    captured, lost = place(after, point, color)
    if captured or lost:
        return lost > 0
    liberties = chain_at(after, point)[1]
    if is_eye and len(liberties) <= 2:  # In a seki, even a false eye is a liberty to keep.
        return len(liberties) == 1 or not _rescues(cells, point, color)
    return len(liberties) == 1 and not _is_sacrifice(after, point, liberties[0])
