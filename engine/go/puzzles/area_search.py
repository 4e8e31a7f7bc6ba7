"""An exhaustive search of a small area that safe stones enclose. Start at `search`.

A set of points is one integer, with a bit for each. This states the rules of capture a second time,
for speed, and the tests hold it to those of `Position`. The search leaves out only lines whose
result is certain: those where the prey is joined to a safe stone or has two eyes, and those where
the points that are secure already decide the score.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, jitable

Table = NDArray[np.int64]

ATTACKER, DEFENDER, NOBODY = range(3)
BITS = 62
NO_POINT = 63  # A pass, or no ko.
# A result is the length in plies of the attacker's win, or one of these.
FAILS, UNKNOWN, ENTERED, ASSUMED, FULL = -1, -2, -3, -4, -5
NODE_FIELDS = 7  # Those of an AreaNode, and the move's promise.
TURN, KO, PASSES, MOVE, PROMISE = range(2, NODE_FIELDS)
RESULT = 3  # A row of the table has both sides' stones, the rest of the node, and this.


class Goal(NamedTuple):
    area: int
    stride: int
    attackers_rim: int  # The points beside that side's safe stones.
    defenders_rim: int
    prey: int  # The stone to capture. With none, the attacker plays for `score`.
    ward: int  # A stone that the attacker must not lose first, if any.
    score: int
    ko_master: int  # The side that may retake a ko at once.


class AreaNode(NamedTuple):
    attackers: int
    defenders: int
    turn: int
    ko: int = NO_POINT
    passes: int = 0
    move: int = NO_POINT  # The one that led here.


@jitable
def _beside(goal: Goal, points: int) -> int:
    return (points << 1 | points >> 1 | points << goal.stride | points >> goal.stride) & goal.area


@jitable
def _joined(goal: Goal, seeds: int, within: int) -> int:
    found, before = seeds & within, 0
    while found != before:
        found, before = found | _beside(goal, found) & within, found
    return found


@jitable
def _count(points: int) -> int:
    count = 0
    while points:
        points, count = points & points - 1, count + 1
    return count


@jitable
def _has_two_eyes(goal: Goal, attackers: int, defenders: int) -> bool:
    """Return whether the prey lives even if its side always passes, by Benson's algorithm."""
    rest, alive = goal.area & ~defenders, defenders
    empty = rest & ~attackers
    eyes = rest & ~_joined(goal, goal.attackers_rim | empty & ~_beside(goal, defenders), rest)
    while eyes & eyes - 1 and alive & goal.prey:
        unseen, before = alive, alive
        while unseen:
            chain = _joined(goal, unseen & -unseen, defenders)
            unseen &= ~chain
            near = _beside(goal, chain)
            vital = _joined(goal, empty & near, eyes) & ~_joined(goal, empty & ~near, eyes)
            if vital == _joined(goal, vital & -vital, vital):  # It is one region, or none.
                alive &= ~chain
        if alive == before:
            return True
        eyes &= ~_joined(goal, _beside(goal, defenders & ~alive), eyes)
    return False


@jitable
def _secure(goal: Goal, stones: int, rim: int, enemies: int, enemies_rim: int) -> int:
    """Return how many points a side keeps whatever is played."""
    safe = _joined(goal, rim, stones)
    rest = goal.area & ~safe
    return _count(safe | rest & ~enemies & ~enemies_rim & ~_beside(goal, rest))


@jitable
def _score_result(goal: Goal, attackers: int, defenders: int, passes: int) -> int:
    ours, theirs = goal.attackers_rim, goal.defenders_rim
    if passes >= 2:
        empty = goal.area & ~attackers & ~defenders
        won = attackers | _joined(goal, ours | _beside(goal, attackers), empty)
        lost = defenders | _joined(goal, theirs | _beside(goal, defenders), empty)
        return 0 if _count(won) - _count(lost) >= goal.score else FAILS
    size = _count(goal.area)
    if 2 * _secure(goal, attackers, ours, defenders, theirs) - size >= goal.score:
        return 0
    if size - 2 * _secure(goal, defenders, theirs, attackers, ours) < goal.score:
        return FAILS
    return UNKNOWN


@jitable
def _plain_result(goal: Goal, node: Table) -> int:
    """Return the result if it needs no search, or else UNKNOWN."""
    attackers, defenders = node[ATTACKER], node[DEFENDER]
    if not goal.prey:
        return _score_result(goal, attackers, defenders, node[PASSES])
    if not defenders & goal.prey:
        return 0
    if goal.ward & ~attackers or _joined(goal, goal.prey, defenders) & goal.defenders_rim:
        return FAILS
    # Only the defender's moves make eyes.
    is_alive = node[TURN] == ATTACKER and _has_two_eyes(goal, attackers, defenders)
    return FAILS if is_alive else UNKNOWN


@jitable
def _write_moves(goal: Goal, node: Table, rows: Table, end: int) -> int:
    """Write from row `end` the node after each legal move and then a pass. Return the new end."""
    turn = node[TURN]
    own, enemies = node[turn], node[1 - turn]
    rims = goal.attackers_rim, goal.defenders_rim
    empty = goal.area & ~own & ~enemies
    for move in range(BITS):
        stone = 1 << move
        if not stone & empty or (move == node[KO] and turn != goal.ko_master):
            continue
        captured, free = 0, empty & ~stone
        if _beside(goal, stone) & enemies:
            captured = enemies & ~_joined(goal, rims[1 - turn] | _beside(goal, free), enemies)
        chain = _joined(goal, stone, own | stone)
        liberties = _count(_beside(goal, chain) & (free | captured))
        liberties += 2 * (chain & rims[turn] != 0)
        if liberties:
            is_ko = chain == stone and liberties == 1 and _count(captured) == 1
            row = rows[end]
            row[turn], row[1 - turn], row[TURN] = own | stone, enemies & ~captured, 1 - turn
            row[KO] = _count(captured - 1) if is_ko else NO_POINT
            row[PASSES], row[MOVE] = 0, move
            room = _count(_beside(goal, stone) & free)
            row[PROMISE] = 2 * room + 3 * min(liberties, 2) + 3 * _count(captured)
            end += 1
    row = rows[end]
    row[0], row[1], row[TURN], row[KO] = node[0], node[1], 1 - turn, NO_POINT
    row[PASSES], row[MOVE] = 0 if goal.prey else node[PASSES] + 1, NO_POINT
    row[PROMISE] = 6  # That of a safe move with no room around it.
    return end + 1


@compiled
def write_moves(goal: Goal, rows: Table) -> int:
    """Write the children of the node in the first row below it, and return where they end."""
    return _write_moves(goal, rows[0], rows, 1)


@jitable
def _slot(table: Table, node: Table) -> tuple[int, int]:
    """Return the node's row of the table, or else an empty one, and the last part of its key."""
    rest = 1 + node[TURN] + 2 * node[PASSES] + 8 * node[KO]
    mixed = (node[0] ^ node[0] >> 29) * 0x2545F4914F6CDD1D + node[1] + rest * 0x1B03738712FAD5C9
    slot = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D >> 32 & len(table) - 1
    while table[slot, 2] and (
        table[slot, 0] != node[0] or table[slot, 1] != node[1] or table[slot, 2] != rest
    ):
        slot = slot + 1 & len(table) - 1
    return slot, rest


@jitable
def _order_moves(goal: Goal, table: Table, history: Table, rows: Table, turn: int) -> None:
    """Add to each row's promise what its move did elsewhere. A known win comes first."""
    for row in rows:
        result = _plain_result(goal, row)
        if result == UNKNOWN:
            slot = _slot(table, row)[0]
            result = table[slot, RESULT] if table[slot, 2] else UNKNOWN
        if result != UNKNOWN and (result >= 0) == (turn == ATTACKER):
            row[PROMISE] = 1 << 20
            return
        wins, tries = history[turn, row[MOVE]], history[2 + turn, row[MOVE]]
        row[PROMISE] += 16 * (wins + 1) // (tries + 2)


@jitable
def _bring_best_to_top(rows: Table, first: int, end: int) -> None:
    best = first
    for index in range(first + 1, end):
        if rows[index, PROMISE] > rows[best, PROMISE]:
            best = index
    for field in range(NODE_FIELDS):
        rows[first, field], rows[best, field] = rows[best, field], rows[first, field]


@jitable
def _read(goal: Goal, table: Table, history: Table, work: Table, tally: Table) -> int:
    """Return the result of the node in the first row of `work`, taking repeats to fail.

    Numba cannot cache recursion, so the last quarter of `work` is a stack of frames: a slot, the
    side to move, the row being read, the end of its siblings, and the longest defence so far.
    """
    frames = work[len(work) * 3 // 4 :]
    depth, at, end = 0, 0, 1
    while True:
        node = work[at]
        result = _plain_result(goal, node)
        if result == UNKNOWN:
            slot, rest = _slot(table, node)
            if not table[slot, 2] or table[slot, RESULT] == UNKNOWN:
                tally[0] += 1
                if 2 * tally[0] > len(table) or end + BITS >= len(frames) * 3:
                    return FULL
                table[slot, 0], table[slot, 1], table[slot, 2] = node[0], node[1], rest
                table[slot, RESULT], tally[2 + tally[0]] = ENTERED, slot
                turn, at, end = node[TURN], end, _write_moves(goal, node, work, end)
                if goal.prey and turn == ATTACKER and node[KO] == NO_POINT:
                    end -= 1  # A hunter has no use for a pass, except in a ko.
                _order_moves(goal, table, history, work[at:end], turn)
                if at < end:
                    if depth == len(frames):
                        return FULL
                    frame = frames[depth]
                    frame[0], frame[1], frame[2], frame[3], frame[4] = slot, turn, at, end, 0
                    depth += 1
                    _bring_best_to_top(work, at, end)
                    continue
            elif table[slot, RESULT] == ENTERED:
                table[slot, RESULT] = ASSUMED
            result = max(table[slot, RESULT], FAILS)
        while depth:
            frame = frames[depth - 1]
            slot, turn, move = frame[0], frame[1], work[frame[2], MOVE]
            has_won = (result >= 0) == (turn == ATTACKER)
            history[turn, move] += has_won
            history[2 + turn, move] += 1
            frame[2], frame[4] = frame[2] + 1, max(frame[4], result)
            if not has_won and frame[2] < frame[3]:
                at, end = frame[2], frame[3]
                _bring_best_to_top(work, at, end)
                break
            depth -= 1
            if result >= 0:
                tally[1] |= table[slot, RESULT] == ASSUMED
                result = table[slot, RESULT] = frame[4] + 1
        if not depth:
            return result


def _search(goal: Goal, table: Table, history: Table, work: Table, tally: Table) -> int:
    """Return the result of the node in the first row of `work`, or FULL if an array is too small.

    A position met twice is taken to fail, so cycles end. That can only hide the attacker's wins,
    and does so only if such a position proves won after all: then it searches again. `tally` holds
    the count of positions read, whether that happened, and their slots.
    """
    while True:
        first, tally[1] = tally[0], 0
        result = _read(goal, table, history, work, tally)
        if result == FULL:
            return FULL
        for slot in tally[3 + first : 3 + tally[0]]:
            if table[slot, RESULT] < 0:
                table[slot, RESULT] = UNKNOWN if tally[1] else FAILS
        if result >= 0 or not tally[1]:
            return result


search = compiled(_search, allocates=False)
