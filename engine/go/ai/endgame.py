"""Which stones are dead, which points are settled, and when a game is beyond saving."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, interpreting, jitable
from engine.go.ai.bent_four import with_plain_eyes
from engine.go.ai.features import Floats
from engine.go.ai.network import Evaluator, Opinion
from engine.go.ai.playouts import played_out
from engine.go.ai.situation import Situation, situation_of
from engine.go.board import AREA, BLACK, EMPTY, WHITE, Cells, all_points, areas, flood, points_of
from engine.go.position import Position

DOUBT = 0.1  # A chain is dead if it is owned by the enemy this much: seki hovers around zero.
CONFIDENCE = 0.55
ENCLOSED = 10  # A chain that can reach no more empty points than this is for the playouts to judge.
PLAYOUT_WEIGHT = 0.75  # In that verdict. In the open, random play saves stones that no one could.
MOST_PLAYOUTS, PLAYOUT_POINTS = 128, 8000  # Empty points times games: the time follows that.
PROOF = {"chinese": 0.3, "japanese": -0.3}  # Making sure is free only when stones count as points.
RESIGNING_FULLNESS = 0.4  # The share of the board that must hold stones.


@jitable
def _room(cells: Cells, point: int) -> int:
    """Return how many empty points the chain can reach without crossing an enemy stone."""
    opened = cells.copy()
    for other in range(AREA):
        if cells[other] == cells[point]:
            opened[other] = EMPTY
    room = 0
    for other in flood(opened, point)[0]:
        room += cells[other] == EMPTY
    return room


@compiled
@jitable
def _without_dead(cells: Cells, in_the_open: Floats, enclosed: Floats) -> Cells:
    """Judge each chain by whichever of these maps of Black's ownership suits it."""
    alive, seen = cells.copy(), np.zeros(AREA, np.bool_)
    for point in range(AREA):
        if BLACK <= cells[point] <= WHITE and not seen[point]:
            chain, owned = flood(cells, point)[0], 0.0
            ownership = enclosed if _room(cells, point) <= ENCLOSED else in_the_open
            for stone in chain:
                owned += ownership[stone] if cells[point] == BLACK else -ownership[stone]
            for stone in chain:
                seen[stone] = True
                if owned < -DOUBT * len(chain):
                    alive[stone] = EMPTY
    return alive


_areas = compiled(areas)


def _played_out(position: Position) -> Floats:
    return _board_played_out(with_plain_eyes(position).cells.tobytes(), position.setup.size)


@lru_cache(1)  # Both passes and the count ask about one board.
def _board_played_out(board: bytes, size: int) -> Floats:
    cells = np.frombuffer(board, np.int8).copy()
    games = min(MOST_PLAYOUTS, PLAYOUT_POINTS // (1 + len(points_of(cells, EMPTY))))
    with interpreting(False):  # Python would take longer than compiling does.
        return played_out(cells, size, games + games % 2)


def first_look(network: Evaluator, position: Position, opinion: Opinion) -> Floats:
    """Return one row of Black's ownership, from the opinion that is at hand if that will do."""
    if (plain := with_plain_eyes(position)) is not position:
        opinion = network.opinion(plain)
    return opinion.ownership[None] * (1 if position.turn == BLACK else -1)


def closest_look(network: Evaluator, position: Position) -> Floats:
    """Return two rows of Black's ownership, one for each side to move."""
    return network.ownership_either_way(with_plain_eyes(position))


def living_at_a_glance(position: Position, ownership: Floats) -> Cells:
    """Return the board without its dead stones, by rows of Black's ownership from the network."""
    seen = ownership.mean(0)
    return _without_dead(position.cells, seen, seen)


def living(position: Position, ownership: Floats) -> Cells:
    """Return the board without its dead stones, checked by playing the game out."""
    seen, played = ownership.mean(0), _played_out(position)
    return _without_dead(position.cells, seen, seen + PLAYOUT_WEIGHT * (played - seen))


def dead_stones_of(network: Evaluator, position: Position) -> frozenset[int]:
    alive = living(position, closest_look(network, position))
    return frozenset(np.flatnonzero(alive != position.cells).tolist())


def walled_in(alive: Cells) -> NDArray[np.int64]:
    """Return 1 for Black's stones and the points that they wall in, -1 for White's, else 0."""
    owners = _areas(alive)
    return (owners == BLACK).astype(np.int64) - (owners == WHITE)


def black_lead_of(seen: Situation, alive: Cells) -> float:
    """Return the count if the game ends now, with only these stones alive."""
    by_area = seen.setup.rules == "chinese"
    komi = seen.area_komi if by_area else seen.setup.komi + seen.surplus
    return float(walled_in(alive).sum() - komi)


def counted_at_a_glance(seen: Situation, ownership: Floats) -> float:
    """Return Black's lead if the game ends now, judging life by this map of Black's ownership."""
    return black_lead_of(seen, _without_dead(seen.boards[0], ownership, ownership))


def settled_points(alive: Cells, ownership: Floats) -> NDArray[np.bool_]:
    """Return the points that one side walls in, and keeps in each row of ownership."""
    return np.asarray((ownership * walled_in(alive)).min(0) > CONFIDENCE)


def disputed_points(position: Position, alive: Cells) -> NDArray[np.bool_]:
    """Return the points walled in by one side that the playouts do not give to it."""
    played, owners = _played_out(position), walled_in(alive)
    return np.asarray((owners != 0) & (played * owners < PROOF[position.setup.rules]))


def is_hopeless(network: Evaluator, position: Position, move: int, lead: float) -> bool:
    """Return whether the side to move, `lead` ahead, would lose after `move` even with luck.

    Never while a blast is to come, and never after a pass: that game is about to be counted.
    """
    size, stones = position.setup.size, np.isin(position.cells, (BLACK, WHITE)).sum()
    if lead > -size or position.passes or stones < RESIGNING_FULLNESS * size * size:
        return False
    if any(position.turns_to_blast(color) for color in (BLACK, WHITE)):
        return False
    after = position.play(move)
    reply = network.opinion(after)
    in_doubt = (1 - np.abs(reply.ownership[all_points(size)])).sum()
    if reply.lead < size + in_doubt / 2:
        return False
    black_lead = _played_out(after).sum() - situation_of(after).area_komi
    return bool((black_lead if position.turn == BLACK else -black_lead) < -size)
