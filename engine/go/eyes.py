"""The living groups of a finished game, their eyes, and the false eyes that they must fill.

Nothing here decides what is dead. Stones that are left on the board live, so a group that lacks two
eyes can only be living in seki.
"""

from collections.abc import Collection, Iterator, Set
from dataclasses import dataclass

from engine.core.jit import jitable
from engine.go.board import (
    BLACK,
    CORNERS,
    EDGE,
    EMPTY,
    SIDES,
    WHITE,
    Cells,
    areas,
    chain_at,
    opponent,
    points_of,
)

ROOMY = 6  # A space with this many sound points is worth two eyes, whatever its shape.
BIGGEST_KILLING_SHAPE = 6


@dataclass(frozen=True)
class Group:
    """Stones of one colour that no living enemy stone parts, with the empty points among them."""

    color: int
    stones: Set[int]
    space: Set[int]  # The points that it walls in, those under dead stones included.
    neutral: Set[int]
    eyes: int
    to_fill: Set[int]  # The points of its space that it must play on to stay in one piece.


def groups(cells: Cells, dead: Collection[int]) -> Iterator[Group]:
    """Yield the living groups of both colours."""
    alive = cells.copy()
    alive[list(dead)] = EMPTY
    owners, empty = areas(alive), set(points_of(alive, EMPTY))
    for color in (BLACK, WHITE):
        stones, owned = set(points_of(alive, color)), set(points_of(owners, color))
        for land in pieces(stones | empty):
            if land & stones:
                yield _group(cells, alive, color, land, land & owned & empty)


def _group(cells: Cells, alive: Cells, color: int, land: set[int], space: set[int]) -> Group:
    stones = land.intersection(points_of(alive, color))
    # A false eye is the only link between parts of its group.
    parts = {
        point: cut
        for point in space
        if len(beside(point, space)) <= 1
        and is_false_eye(alive, point, color)
        and len(cut := pieces(land - {point})) > 1
    }
    eyes, in_eyes = 0, set[int]()
    for room in pieces(space):
        real = room - parts.keys()
        if worth := _count_eyes(cells, color, real, room - real):
            eyes += worth
            in_eyes |= real
    to_fill = set[int]()
    for point, cut in parts.items():
        if any(beside(point, part & stones) and not part & in_eyes for part in cut):
            to_fill.add(point)
            if cells[point] == opponent(color):  # Capturing the stone takes a move of its own.
                to_fill |= beside(point, space)
    return Group(color, stones, space, land - stones - space, eyes, to_fill)


def _count_eyes(cells: Cells, color: int, real: set[int], false: set[int]) -> int:
    """Return how many eyes, up to two, the owner can make of one space by moving first."""
    prey = {point for point in real | false if cells[point] == opponent(color)}
    gaps = {point: _moves_to_close(point, real, false, prey) for point in real}
    closed = {point for point in real if not gaps[point]}
    loss = sum(min(gap, 2) for gap in gaps.values())
    crowding = sum(len(beside(stone, real)) > 1 for stone in prey & real)
    if len(real) - loss - crowding >= ROOMY:
        return 2
    playable = {point for point in real - prey if _is_playable(cells, point, color)}
    for point in playable:
        sealed = beside(point, real) if beside(point, false & prey) else set()
        sound = closed | {other for other in sealed if gaps[other] == 1}
        if sum(bool(part & sound) for part in pieces(real - {point})) > 1:
            return 2
    if prey & real and _leaves_two_eyes(real - playable, prey, len(false & prey)):
        return 2
    return int(any(gap <= 1 for gap in gaps.values()) or len(prey & real) >= 5)


def _moves_to_close(point: int, real: set[int], false: set[int], prey: set[int]) -> int:
    """Return how many moves would wall the point off from the false eyes. Two is too many."""
    moves = 0
    for other in beside(point, real | false):
        holes = beside(other, false)
        if other not in prey:
            moves += other in false or bool(holes & prey)
        elif other in false or holes & prey:
            moves += 2
        else:
            moves += len(holes)
    return moves


def _is_playable(cells: Cells, point: int, color: int) -> bool:
    """Return whether a stone there would have a friend or a liberty beside it, or would capture."""
    return any(
        cells[other] != opponent(color) or len(chain_at(cells, other)[1]) == 1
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
    for corner in CORNERS:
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
