"""Makes the mirror puzzles, and solves them. None is set that the solver has not solved."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from engine.app.journey.court import (
    DOORSTEP,
    INNER,
    RING,
    Court,
    Mirror,
    Square,
    Step,
    beyond,
    ring_of,
)
from engine.khet.board import NORTH, SOUTH

ENTRANCE = RING, -RING  # A corner, so never the lamp's.


class Recipe(NamedTuple):
    mirrors: int
    sledges: int
    two_sided: int
    pillars: int
    pushes: range  # Of the shortest solution.


RECIPES = {
    1: Recipe(3, 1, 0, 2, range(1, 3)),
    2: Recipe(4, 2, 1, 3, range(3, 6)),
    3: Recipe(6, 2, 2, 5, range(5, 8)),
}


def _turns_to_door(
    court: Court, square: Square, heading: int, reach: set[Square], settled: frozenset[int]
) -> list[Step] | None:
    """Return the turns that lead a beam from here to the door, or None if no turns will."""
    square = court.next_stop(square, heading)
    if (number := court.numbers.get(square)) is None:
        return [] if square == beyond(DOORSTEP, NORTH) else None
    mirror = court.mirrors[number]
    is_free = not (mirror.slides or number in settled)
    can_turn = is_free and any(beyond(square, way) in reach for way in range(4))
    for turns in range(4 if can_turn else 1):
        turned = mirror._replace(facing=(mirror.facing + turns) % 4)
        if (onward := turned.effect(heading)) is not None:
            changed = court.with_mirror(number, turned) if turns else court
            rest = _turns_to_door(changed, square, onward, reach, settled | {number})
            if rest is not None:
                return [Step(number)] * turns + rest
    return None


def _pushes(court: Court, reach: set[Square]) -> Iterator[tuple[Step, Court]]:
    for number, mirror in enumerate(court.mirrors):
        for way in range(4) if mirror.slides else ():
            if beyond(mirror.square, way, -1) in reach:
                step = Step(number, way)
                if after := court.after(step):
                    yield step, after


def solve(court: Court, dog: Square = ENTRANCE, most_pushes: int = 99) -> list[Step] | None:
    """Return the fewest pushes and then the turns that solve a court, or None if none will."""
    queue = deque([(court, dog, list[Step]())])
    seen: set[tuple[tuple[Mirror, ...], Square]] = set()
    while queue:
        court, dog, steps = queue.popleft()
        if (court.mirrors, dog) in seen:
            continue
        reach = court.reach(dog)
        seen.update((court.mirrors, square) for square in reach)
        turns = _turns_to_door(court, court.lamp, court.heading, reach, frozenset())
        if turns is not None:
            return steps + turns
        if len(steps) < most_pushes:
            for step, after in _pushes(court, reach):
                queue.append((after, court.mirrors[step.mirror].square, [*steps, step]))
    return None


def _solved_court(recipe: Recipe, random: Random) -> Court | None:
    """Lay a beam backward from the door, with a mirror at each bend. It may fail."""
    square, heading, mirrors = DOORSTEP, SOUTH, []
    lit: set[Square] = set()

    def line() -> list[Square]:
        ahead = (beyond(square, heading, steps) for steps in range(1, 2 * RING))
        return [each for each in ahead if ring_of(each) < RING]

    for number in range(recipe.mirrors):
        if not (free := [each for each in line() if each not in lit]):
            return None
        bend = random.choice(free)
        lit.update(line()[: line().index(bend) + 1])
        faces = (
            Mirror(bend, facing, is_two_sided=number < recipe.two_sided) for facing in range(4)
        )
        mirror, heading = random.choice(
            [(each, onward) for each in faces if (onward := each.effect(heading)) is not None]
        )
        mirrors.append(mirror)
        square = bend
    lit.update(line())
    pillars = random.sample(
        dark := [s for s in INNER if s not in lit], min(recipe.pillars, len(dark))
    )
    lamp = beyond(square, heading, len(line()) + 1)
    court = Court(lamp, (heading + 2) % 4, tuple(mirrors), frozenset(pillars))
    return court if court.is_solved and lamp[1] < RING else None


def _scrambled(court: Court, recipe: Recipe, random: Random) -> Court:
    sledges = random.sample(range(recipe.mirrors), recipe.sledges)
    for number, mirror in enumerate(court.mirrors):
        if number in sledges:
            square = random.choice([each for each in INNER if each not in court.taken])
            mirror = mirror._replace(square=square, slides=True)
        else:
            mirror = mirror._replace(facing=(mirror.facing + random.choice((1, 3))) % 4)
        court = court.with_mirror(number, mirror)
    return court


def _is_fit(court: Court, recipe: Recipe) -> bool:
    """Return whether the shortest solution is as long as it should be, and has no short cut."""
    if not (steps := solve(court, most_pushes=recipe.pushes[-1])):
        return False
    pushes = sum(step.way is not None for step in steps)
    for step in steps:
        court = court.after(step) or court
    return pushes in recipe.pushes and len(court.beam) - 2 >= min(recipe.mirrors, 4)


class PuzzleMaker:
    """Makes one puzzle of a planet's, a try at a time, so that no frame need wait for all of them.

    The difficulty is from 1 to 3.
    """

    def __init__(self, seed: int, difficulty: int) -> None:
        self._recipe, self._random = RECIPES[difficulty], Random(f"{seed}/{difficulty}")
        self.court: Court | None = None

    def try_once(self) -> None:
        while not (solved := _solved_court(self._recipe, self._random)):
            pass
        court = _scrambled(solved, self._recipe, self._random)
        self.court = court if _is_fit(court, self._recipe) else None

    def finish(self) -> Court:
        while not self.court:
            self.try_once()
        return self.court
