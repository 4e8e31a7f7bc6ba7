"""What a KataGo network sees of a position: its inputs of version 7, for the side to move."""

import numpy as np

from engine.core.jit import compiled, jitable
from engine.go.ai.benson import secure_areas
from engine.go.ai.features import (
    HISTORY,
    NO_MOVE,
    POINTS_PER_UNIT,
    Floats,
    mark,
    mark_ladders,
    mark_stones,
)
from engine.go.ai.situation import BOARDS, Situation
from engine.go.board import AREA, PASS, WHITE, Cells, Points, opponent

# The first six planes are the same as our own network's.
BANNED, LAST_MOVE, IN_LADDER, LADDER_START, OWN_AREA, ENEMY_AREA = 6, 9, 14, 17, 18, 19
PLANES = 22
JUST_PASSED, OWN_KOMI, HAS_SUPERKO, IS_POSITIONAL, BY_TERRITORY, SEKI_IS_NEUTRAL = 0, 5, 6, 7, 9, 10
PASS_WOULD_END, KOMI_PARITY = 14, 18
FACTS = 19
KOMI_MARGIN = 20  # Komi is cut off this far beyond the board's area.


def inputs_for_katago(seen: Situation) -> tuple[Floats, Floats]:
    setup, by_territory = seen.setup, seen.setup.rules == "japanese"
    komi = float(setup.komi + seen.surplus) if by_territory else seen.area_komi
    return katago_inputs(
        seen.boards, seen.kos, seen.banned, seen.recent, setup.size, seen.turn, komi, by_territory
    )


@jitable
def _parity_wave(komi: float, size: int) -> float:
    """Return a triangle wave that rises through each komi with which area scoring can draw."""
    past_trough = (komi - size + 0.5) % 2
    return 0.5 - abs(past_trough - 1)


@compiled
@jitable
def katago_inputs(
    boards: Cells,
    kos: Points,
    banned: Points,
    recent: Points,
    size: int,
    turn: int,
    komi: float,
    by_territory: bool,
) -> tuple[Floats, Floats]:
    """Return the planes and the whole-board facts.

    `boards`, their `kos` and the `recent` moves have the newest first. `banned` holds the points
    that ko or superko forbids. `by_territory`, `komi` includes a point for each stone that Black
    has played more than White.
    """
    planes, facts = np.zeros((PLANES, size, size), np.float32), np.zeros(FACTS, np.float32)
    mark_stones(planes, boards[0], turn)
    for point in banned:
        mark(planes[BANNED], point)
    known = 0
    while known < HISTORY and recent[known] != NO_MOVE:
        if recent[known] == PASS:
            facts[JUST_PASSED + known] = 1
        else:
            mark(planes[LAST_MOVE + known], recent[known])
        known += 1
    for age in range(BOARDS):
        starts = planes[LADDER_START] if age == 0 else np.zeros_like(planes[0])
        shown = min(age, known)
        mark_ladders(planes[IN_LADDER + age], starts, boards[shown], kos[shown], turn)

    limit = size * size + KOMI_MARGIN
    own_komi = max(-limit, min(komi if turn == WHITE else -komi, limit))
    facts[OWN_KOMI], facts[PASS_WOULD_END] = own_komi / POINTS_PER_UNIT, facts[JUST_PASSED]
    if by_territory:
        facts[BY_TERRITORY] = facts[SEKI_IS_NEUTRAL] = 1
        return planes, facts
    facts[HAS_SUPERKO], facts[IS_POSITIONAL] = 1, 0.5
    facts[KOMI_PARITY] = _parity_wave(own_komi, size)
    owners = secure_areas(boards[0])
    for point in range(AREA):
        if owners[point] == turn or owners[point] == opponent(turn):
            mark(planes[OWN_AREA if owners[point] == turn else ENEMY_AREA], point)
    return planes, facts
