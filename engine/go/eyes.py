"""The living groups of a finished game, their eyes, and the false eyes that they must fill.

Nothing here decides what is dead. Stones that are left on the board live, so a group that lacks two
eyes can only be living in seki.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass

import numpy as np

from engine.core.jit import jitable
from engine.go import board
from engine.go.board import AROUND, EDGE, EMPTY, SIDES, STRIDE, Cells, opponent, points_of

ROOMY = 6  # A space with this many sound points is worth two eyes, whatever its shape.
SURE_EYE = 5  # Capturing this many stones leaves an eye, whatever they have spoilt.
BIGGEST_KILLING_SHAPE = 6
OPEN_GROUND = 6  # This many neutral points in one piece are room to play on, and no seki.


@dataclass(frozen=True)
class Group:
    """Stones of one colour that no living enemy stone parts, with the empty points among them."""

    color: int
    stones: Set[int]
    space: Set[int]  # The points that it walls in, those under dead stones included.
    neutral: Set[int]
    eyes: int
    to_fill: Set[int]  # The points of its space that it must play on to stay in one piece.

    @property
    def is_in_seki(self) -> bool:
        return self.eyes < 2 and all(len(piece) < OPEN_GROUND for piece in pieces(self.neutral))


def groups(cells: Cells, dead: Collection[int]) -> Iterator[Group]:
    """Yield the living groups of both colours."""
    alive = cells.copy()
    alive[list(dead)] = EMPTY
    empty, unowned = set(points_of(alive, EMPTY)), set(points_of(board.areas(alive), EMPTY))
    stones = {color: set(points_of(alive, color)) for color in (board.BLACK, board.WHITE)}
    lands, reach = {}, {}
    for color, own in stones.items():
        # The enemy's dead stones guard nothing: they are as good as ours.
        seen = np.where((cells == opponent(color)) & (alive == EMPTY), color, alive).tolist()
        barred = {p for p in unowned.difference(dead) if _is_guarded(seen, p, opponent(color))}
        lands[color] = [land for land in pieces((own | empty) - barred) if land & own]
        passable = set[int]().union(*lands[color])
        reach[color] = passable | {point for point in barred if beside(point, passable)}
    for color, own in stones.items():
        for land in lands[color]:
            room = (land & empty) - reach[opponent(color)]
            eyes, to_fill = _eyes(cells, alive, color, land, room)
            yield Group(color, land & own, room - unowned, land & unowned, eyes, to_fill - unowned)


def _is_guarded(alive: Sequence[int], point: int, color: int) -> bool:
    """Return whether the point is a gap in `color`'s wall through which no enemy could push."""
    enemy = opponent(color)
    for ahead, aside in ((1, STRIDE), (-1, STRIDE), (STRIDE, 1), (-STRIDE, 1)):
        flanks = {alive[point - aside], alive[point + aside]}
        backing = {alive[point + ahead - aside], alive[point + ahead + aside]}
        behind = alive[point - ahead]
        if alive[point + ahead] in (enemy, EDGE):
            continue
        if flanks in ({color}, {color, EDGE}):  # A one-point jump, or a stone on the second line.
            is_backed = enemy not in backing and (color in backing or behind != enemy)
            if is_backed or (behind == EDGE and flanks == {color}):
                return True
        elif backing == {color} == {behind} and all(alive[point + s] != enemy for s in AROUND):
            return True
    return False


def _eyes(
    cells: Cells, alive: Cells, color: int, land: set[int], room: set[int]
) -> tuple[int, set[int]]:
    """Return how many eyes a group has in its room, and the points there that it must fill."""
    # A false eye is the only link between parts of its group.
    parts = {
        point: cut
        for point in room
        if len(beside(point, room)) <= 1
        and is_false_eye(alive, point, color)
        and len(cut := pieces(land - {point})) > 1
    }
    eyes, in_eyes = 0, set[int]()
    for space in pieces(room):
        real = space - parts.keys()
        if worth := _count_eyes(cells, color, real, space - real):
            eyes += worth
            in_eyes |= real
    to_fill = set[int]()
    for point, cut in parts.items():
        if any(beside(point, part - room) and not part & in_eyes for part in cut):
            to_fill.add(point)
            if cells[point] == opponent(color):  # Capturing the stone takes a move of its own.
                to_fill |= beside(point, room)
    return eyes, to_fill


def _count_eyes(cells: Cells, color: int, real: set[int], false: set[int]) -> int:
    """Return how many eyes, up to two, the owner can make of one space by moving first."""
    prey = {point for point in real | false if cells[point] == opponent(color)}
    gaps = {point: _moves_to_close(cells, point, real, false, prey) for point in real}
    weakness = sum(min(gap, 2) for gap in gaps.values())
    crowding = sum(len(beside(stone, real)) > 1 for stone in prey & real)
    if len(real) - weakness - crowding >= ROOMY:
        return 2
    playable = {point for point in real - prey if _is_playable(cells, point, color)}
    hubs = {point for point in real - prey if len(beside(point, real)) > 2 and gaps[point] <= 1}
    for point in playable:
        sealed = beside(point, real) if beside(point, false & prey) else set()
        closed = {other for other in real if gaps[other] <= (other in sealed)}
        # One stone on a pair of hubs is as good as two, since the enemy cannot live on the other.
        pairs = ({point, hub} for hub in beside(point, hubs) if point in hubs)
        for wall in ({point}, *pairs):
            sizes = [size for part in pieces(real - wall) if (size := len(part & closed))]
            if len(sizes) > 1 and sum(sizes) > len(wall):
                return 2
    if prey & real and _leaves_two_eyes(real - playable, prey, len(false & prey)):
        return 2
    return int(any(gap <= 1 for gap in gaps.values()) or len(prey & real) >= SURE_EYE)


def _moves_to_close(
    cells: Cells, point: int, real: set[int], false: set[int], prey: set[int]
) -> int:
    """Return how many moves would wall the point off from all that is no eye. Two is too many."""
    moves = 0
    for other in (point + side for side in SIDES):
        holes = beside(other, false)
        if other in prey:
            moves += 2 if other in false or holes & prey else len(holes)
        elif cells[other] == EMPTY:
            moves += other not in real or bool(holes & prey)
    return moves


def _is_playable(cells: Cells, point: int, color: int) -> bool:
    """Return whether a stone there would have a friend or a liberty beside it, or would capture."""
    return any(
        cells[other] != opponent(color) or len(board.chain_at(cells, other)[1]) == 1
        for other in (point + side for side in SIDES)
        if cells[other] != EDGE
    )


def _leaves_two_eyes(held: set[int], prey: set[int], throw_ins: int) -> bool:
    """Return whether capturing the stones in `held` gives life, however they fill their eyes."""
    shapes = [held, *(held - {point} for point in held - prey)]
    for shape in shapes:
        parts = pieces(shape)
        if len(parts) + any(not _is_killing_shape(part) for part in parts) - throw_ins < 2:
            return False
    return True


def _is_killing_shape(shape: set[int]) -> bool:
    friends = [len(beside(point, shape)) for point in shape]
    return has_vital_point(len(shape), max(friends), sum(friends) // 2)


@jitable
def has_vital_point(size: int, most_neighbours: int, links: int) -> bool:
    """Return whether a connected space is only one eye, by how its points touch each other."""
    has_square = links >= size
    return size <= BIGGEST_KILLING_SHAPE and most_neighbours + has_square >= size - 1


@jitable
def is_false_eye(cells: Cells, point: int, color: int) -> bool:
    """Return whether the enemy holds enough of the point's corners to part the stones around it."""
    cutters = on_edge = 0
    for corner in board.CORNERS:
        cutters += cells[point + corner] == opponent(color)
        on_edge |= cells[point + corner] == EDGE
    return cutters + on_edge >= 2


def beside(point: int, points: Set[int]) -> set[int]:
    """Return those of `points` that are next to `point`."""
    return {point + side for side in SIDES if point + side in points}


def pieces(points: Set[int]) -> list[set[int]]:
    """Return the connected parts of a set of points."""
    unseen, found = set(points), []
    while unseen:
        piece = [unseen.pop()]
        for point in piece:
            for side in SIDES:
                if point + side in unseen:
                    unseen.remove(point + side)
                    piece.append(point + side)
        found.append(set(piece))
    return found
