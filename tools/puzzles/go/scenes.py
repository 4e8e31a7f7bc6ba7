"""Enclosed areas, cut from games that are played as people play them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.go import board
from engine.go.ai.features import Floats
from engine.go.ai.loading import open_network
from engine.go.board import BLACK, EDGE, EMPTY, SIDES, WHITE, Cells, chain_at, chains
from engine.go.position import Position
from engine.go.puzzles.catalogue import SIZE
from engine.go.setup import Setup
from tools.puzzles.go.games import drawn_move

PLAYERS = range(-16, 1)  # Their ranks. They leave more unsettled than stronger people would.
LOOKS = range(26, 57, 5)  # The moves after which the board is searched for areas.
SURE = 0.6  # The ownership at which a point is taken to be one side's.
SPACE = range(5, 14)  # The empty points of an area.
MOST_POINTS, MOST_PLUGS = 27, 3
LARGEST_SEED = 11  # In stones. A longer chain makes too wide an area.
RACER = range(3, 9)  # The stones of a chain that might be in a capturing race.


class Scene(NamedTuple):
    cells: Cells
    points: list[int]  # Those of the area.


def from_a_game(random: np.random.Generator) -> Iterator[Scene]:
    position, rank = Position.start(Setup(SIZE)), int(random.choice(PLAYERS))
    seen = set[tuple[bytes, ...]]()
    for move in range(1, LOOKS.stop):
        position = drawn_move(position, open_network().people.logits(position, rank), random)
        for scene in _scenes_in(position) if move in LOOKS else ():
            key = np.array(scene.points).tobytes(), scene.cells[scene.points].tobytes()
            if key not in seen:
                seen.add(key)
                yield scene


def black_ownership(position: Position) -> Floats:
    ownership = open_network().opinion(position, views=1).ownership
    return ownership if position.turn == BLACK else -ownership


def _scenes_in(position: Position) -> Iterator[Scene]:
    """Yield an area around each chain that may be weak, each pair of them, and each border."""
    cells, ownership = position.cells, black_ownership(position)
    owners = np.select([ownership > SURE, ownership < -SURE], [BLACK, WHITE]).astype(np.int8)
    doubts = np.where(cells == EDGE, EDGE, (cells == EMPTY) & (owners == EMPTY)).astype(np.int8)
    seeds = [stones for stones, _ in chains(doubts, 1)]
    racers: dict[int, list[list[int]]] = {BLACK: [], WHITE: []}
    for color in (BLACK, WHITE):
        for stones, liberties in chains(cells, color):
            if len(stones) in RACER and len(liberties) <= 4:
                racers[color].append(stones)
            is_safe = owners[stones[0]] == color
            if 2 + is_safe <= len(stones) <= LARGEST_SEED and (not is_safe or len(liberties) <= 5):
                seeds.append(stones)
    for black, white in product(*racers.values()):
        if any(stone + side in white for stone in black for side in SIDES):
            seeds.append(black + white)
    for seed in seeds:
        found = (_enclosed(cells, owners, seed, reach) for reach in (4, 3, 2, 1))
        if scene := next(filter(None, found), None):
            yield scene


def _enclosed(cells: Cells, owners: Cells, seed: list[int], reach: int) -> Scene | None:
    """Return the area within `reach` steps of what is in doubt, if a few more stones close it."""
    cells, steps, plugs = cells.copy(), dict.fromkeys(seed, 0), list[int]()
    waiting, rim = list(seed), set[int]()
    while waiting:
        inner = waiting.pop(0)
        for point in (inner + side for side in SIDES):
            if point in steps or point in rim or cells[point] == EDGE:
                continue
            is_doubtful = owners[point] == EMPTY or cells[point] not in (EMPTY, owners[point])
            if cells[point] == EMPTY and not is_doubtful and steps[inner] >= reach:
                cells[point] = owners[point]
                plugs.append(point)
            if is_doubtful or cells[point] == EMPTY:
                steps[point] = steps[inner] + 1 if cells[point] == EMPTY else 0
                waiting.append(point)
            else:
                rim.add(point)
        if not waiting:  # A chain is no wall unless it has liberties outside.
            waiting = _weak_stones(cells, rim, set(steps))
            steps |= dict.fromkeys(waiting, reach - 1)
            rim -= set(waiting)
        if len(steps) > MOST_POINTS or len(plugs) > MOST_PLUGS:
            return None
    points = sorted(steps)
    is_loose = any(len(chain_at(cells, plug)[0]) < 2 for plug in plugs)
    is_fit = (cells[points] == EMPTY).sum() in SPACE and not is_loose
    return Scene(cells, points) if is_fit and _is_legal(cells) else None


def _weak_stones(cells: Cells, rim: set[int], area: set[int]) -> list[int]:
    """Return the stones, outside the area, of the rim's chains that it holds or could capture."""
    weak, unseen = set[int](), set(rim)
    while unseen:
        stones, liberties = (set(each.tolist()) for each in chain_at(cells, unseen.pop()))
        unseen -= stones
        if len(liberties - area) < 2 or stones & area:
            weak |= stones - area
    return sorted(weak)


def is_enclosed(scene: Scene) -> bool:
    """Return whether every chain has a liberty, and those around the area have two outside it."""
    cells, area = scene.cells, set(scene.points)
    return all(
        liberties if area.issuperset(stones) else len(set(liberties) - area) >= 2
        for color in (BLACK, WHITE)
        for stones, liberties in chains(cells, color)
        if any(stone + step in area for stone in stones for step in (0, *SIDES))
    )


def turned(scene: Scene, random: np.random.Generator) -> Scene:
    """Return the scene under a random rotation or reflection."""
    cells, inside = scene.cells.copy(), board.empty_cells(SIZE)
    inside[scene.points] = WHITE
    turns, is_mirrored = int(random.integers(4)), bool(random.integers(2))
    for grid in (board.grid(cells, SIZE), board.grid(inside, SIZE)):
        grid[:] = np.rot90(grid.T if is_mirrored else grid, turns).copy()
    return Scene(cells, board.points_of(inside, WHITE))


def _is_legal(cells: Cells) -> bool:
    return all(free for color in (BLACK, WHITE) for _, free in board.chains(cells, color))
