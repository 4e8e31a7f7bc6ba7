"""The mirrors before the pyramid, as a value. They treat a beam exactly as Khet's pieces do.

A square is (right, ahead) from the middle of the court, and the door lies ahead, to the north.
Mirrors stay on the inner squares. The ring around those is for the dog and the lamp.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from engine.khet import board, laser

Square = tuple[int, int]
RING = 3
DOORSTEP = 0, RING
INNER = [(x, y) for x in range(1 - RING, RING) for y in range(1 - RING, RING)]
_STEPS = {board.NORTH: (0, 1), board.EAST: (1, 0), board.SOUTH: (0, -1), board.WEST: (-1, 0)}


def beyond(square: Square, way: int, steps: int = 1) -> Square:
    across, along = _STEPS[way]
    return square[0] + steps * across, square[1] + steps * along


def ring_of(square: Square) -> int:
    """Return how many squares out from the middle this one is."""
    return max(abs(square[0]), abs(square[1]))


class Mirror(NamedTuple):
    """A mirror on a sledge slides but cannot turn. Any other turns but cannot slide."""

    square: Square
    facing: int  # Quarter turns from north-east.
    slides: bool = False
    is_two_sided: bool = False  # Like a scarab, and not a pyramid.

    def effect(self, heading: int) -> int | None:
        """Return a beam's heading after it meets this mirror, or None if it ends here."""
        kind, facing = (
            (board.SCARAB, self.facing % 2) if self.is_two_sided else (board.PYRAMID, self.facing)
        )
        effect = laser.effect_of(board.piece_of(board.SILVER, kind, facing), heading)
        return effect if effect in _STEPS else None


class Step(NamedTuple):
    """A push of one of the mirrors, or with no `way` a quarter turn clockwise."""

    mirror: int
    way: int | None = None


@dataclass(frozen=True)
class Court:
    lamp: Square
    heading: int  # Of the lamp.
    mirrors: tuple[Mirror, ...]
    pillars: frozenset[Square] = frozenset()

    @cached_property
    def numbers(self) -> dict[Square, int]:
        """Which mirror stands on each square that has one."""
        return {mirror.square: number for number, mirror in enumerate(self.mirrors)}

    @cached_property
    def taken(self) -> frozenset[Square]:
        return self.pillars.union(self.numbers, [self.lamp])

    def next_stop(self, square: Square, heading: int) -> Square:
        """Return the first square on which a beam meets something, or has left the court."""
        square = beyond(square, heading)
        while square not in self.taken and ring_of(square) <= RING:
            square = beyond(square, heading)
        return square

    @cached_property
    def beam(self) -> list[Square]:
        """The lamp, each mirror that reflects its beam, and where that ends."""
        corners, heading = [self.lamp], self.heading
        while True:
            corners.append(square := self.next_stop(corners[-1], heading))
            number = self.numbers.get(square)
            if number is None or (onward := self.mirrors[number].effect(heading)) is None:
                return corners
            heading = onward

    @property
    def is_solved(self) -> bool:
        return self.beam[-1] == beyond(DOORSTEP, board.NORTH)

    def after(self, step: Step) -> Self | None:
        """Return the court after a step, or None if the mirror will not go."""
        mirror = self.mirrors[step.mirror]
        if mirror.slides == (step.way is None):
            return None
        if step.way is None:
            return self.with_mirror(step.mirror, mirror._replace(facing=(mirror.facing + 1) % 4))
        target = beyond(mirror.square, step.way)
        if target in self.taken or ring_of(target) == RING:
            return None
        return self.with_mirror(step.mirror, mirror._replace(square=target))

    def with_mirror(self, number: int, mirror: Mirror) -> Self:
        return replace(self, mirrors=(*self.mirrors[:number], mirror, *self.mirrors[number + 1 :]))

    def reach(self, dog: Square) -> set[Square]:
        """Return the squares to which the dog can walk."""
        found, unvisited = {dog}, [dog]
        while unvisited:
            x, y = unvisited.pop()
            for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if square in _SQUARES and square not in found and square not in self.taken:
                    found.add(square)
                    unvisited.append(square)
        return found


_SQUARES = {(x, y) for x in range(-RING, RING + 1) for y in range(-RING, RING + 1)}
