"""The moves worth considering. When none is left, the game is over and a bot passes."""

from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from engine.core.jit import compiled, jitable
from engine.go.ai.endgame import (
    black_lead_of,
    closest_look,
    disputed_points,
    first_look,
    living,
    living_at_a_glance,
    settled_points,
    walled_in,
)
from engine.go.ai.features import Floats
from engine.go.ai.network import Evaluator, Opinion, probabilities
from engine.go.ai.shapes import is_foolish
from engine.go.ai.situation import situation_of
from engine.go.ai.superko import is_among, key_of, keys_of
from engine.go.board import (
    AREA,
    BLACK,
    EMPTY,
    PASS,
    SIDES,
    WHITE,
    Cells,
    Points,
    chain_at,
    chains_in_atari,
    opponent,
    place,
)
from engine.go.position import Position

ILLEGAL, FOOLISH, THROW_IN, SOUND = range(4)
URGENT = 0.3  # With this much of the policy, a move is considered even inside settled ground.
KEEN = 1.0  # An unsound move is considered if it is within this many logits of the best.
RELUCTANCE = 0.05  # With this much of the policy on passing, the moves are weighed against a pass.
FEW = 5  # Moves weighed at a time.
SLACK = 1.5  # Points by which the count may miss the expected lead, for a pass to be read.
HARM = 5.0  # Points. A move that seems this much worse than a pass is not played.


@compiled
@jitable
def _kinds_of_move(cells: Cells, color: int, ko: int, past: Points) -> Points:
    """Return each point's kind of move. Superko holds under either rules, so that games end."""
    kinds = np.zeros(AREA, np.int64)
    for point in range(AREA):
        if cells[point] != EMPTY or point == ko:
            continue
        after = cells.copy()
        captured, lost = place(after, point, color)
        if lost or is_among(key_of(after), past):
            continue
        if is_foolish(cells, point, color):
            kinds[point] = FOOLISH
        else:
            kinds[point] = SOUND if captured or len(chain_at(after, point)[1]) > 1 else THROW_IN
    return kinds


def _kinds(position: Position) -> Points:
    return _kinds_of_move(position.cells, position.turn, position.ko, keys_of(position))


def _best_first(allowed: NDArray[np.bool_], policy: Floats) -> list[int]:
    points = np.flatnonzero(allowed)
    return points[np.argsort(-policy[points])].tolist()


def legal_moves(position: Position) -> list[int]:
    """Return every point at which the side to move may play."""
    return np.flatnonzero(_kinds(position) != ILLEGAL).tolist()


def sound_moves(position: Position, policy: Floats) -> list[int]:
    return _best_first(_kinds(position) == SOUND, policy)


def self_ataris(position: Position) -> list[int]:
    """Return the self-ataris that touch an enemy stone, so that none fills an eye."""
    points = np.flatnonzero(np.isin(_kinds(position), (FOOLISH, THROW_IN)))
    touches = position.cells[points[:, None] + SIDES] == opponent(position.turn)
    return points[touches.any(1)].tolist()


def last_liberties(cells: Cells, color: int) -> list[int]:
    """Return where each of that side's chains in atari would be captured."""
    return [liberty for _, liberty in chains_in_atari(cells, color)]


def worthwhile_moves(network: Evaluator, position: Position, opinion: Opinion) -> list[int]:
    """Return the moves worth considering, with the best first."""
    moves = _unsettled_moves(network, position, opinion)
    return _harmless(network, position, moves) if moves and _is_reluctant(opinion, moves) else moves


def moves_to_search(network: Evaluator, position: Position, opinion: Opinion) -> list[int]:
    """Return the worthwhile moves, and after them PASS if the game could safely end here."""
    moves = worthwhile_moves(network, position, opinion)
    if moves and not (_is_reluctant(opinion, moves) and _counts_fairly(network, position, opinion)):
        return moves
    return [*moves, PASS]


def _is_reluctant(opinion: Opinion, moves: list[int]) -> bool:
    return bool(probabilities(opinion.policy[[PASS, *moves]])[0] >= RELUCTANCE)


def _counts_fairly(network: Evaluator, position: Position, opinion: Opinion) -> bool:
    """Return whether a count now would be beyond dispute, and give the lead that is expected."""
    ownership = first_look(network, position, opinion)
    alive = living_at_a_glance(position, ownership)
    lead = black_lead_of(situation_of(position), alive) * (1 if position.turn == BLACK else -1)
    if abs(lead - opinion.lead) > SLACK or (living(position, ownership) != alive).any():
        return False
    return not disputed_points(position, alive).any()


def _harmless(network: Evaluator, position: Position, moves: list[int]) -> list[int]:
    """Return those of the best few moves that are about as good as a pass. A seki may have none."""
    turn = position.turn
    for first in range(0, len(moves), FEW):
        few = moves[first : first + FEW]
        boards = [replace(position.place(m, turn), turn=opponent(turn)) for m in (PASS, *few)]
        deficits = network.leads(boards)
        if kept := list(compress(few, deficits[1:] < deficits[0] + HARM)):
            return kept
    return []


def _unsettled_moves(network: Evaluator, position: Position, opinion: Opinion) -> list[int]:
    policy, kinds = opinion.policy, _kinds(position)
    ownership = first_look(network, position, opinion)
    alive = living_at_a_glance(position, ownership)
    is_sound, is_open = kinds == SOUND, walled_in(alive) == 0
    if not (is_sound & is_open).any() or _may_leave_neutral_points(position, alive):
        return _best_first(_last_moves(network, position, kinds), policy)
    legal, chances = [*np.flatnonzero(kinds), PASS], np.zeros(AREA)
    chances[legal] = probabilities(policy[legal])
    is_keen = (kinds != ILLEGAL) & (policy > max(policy[PASS], policy[legal].max() - KEEN))
    matters = ~settled_points(alive, ownership) | (chances > URGENT)
    return _best_first((is_sound | is_keen) & matters, policy)


def _last_moves(network: Evaluator, position: Position, kinds: Points) -> NDArray[np.bool_]:
    """Return a mask of the moves still worth making.

    A pass can end the game, so it takes the network's closest look, and the count's verdict.
    """
    ownership = closest_look(network, position)
    for judge in (living_at_a_glance, living):
        alive = judge(position, ownership)
        moves = (kinds >= THROW_IN) & ~settled_points(alive, ownership)
        if _may_leave_neutral_points(position, alive):
            moves &= walled_in(alive) != 0
        if moves.any():
            return moves
    return (kinds == SOUND) & disputed_points(position, alive)


def _may_leave_neutral_points(position: Position, alive: Cells) -> bool:
    """Return whether Japanese rules let a pass answer a pass, with neutral points unfilled."""
    if position.setup.rules != "japanese" or not position.passes:
        return False
    neutral = np.flatnonzero((alive == EMPTY) & (walled_in(alive) == 0))
    around = alive[neutral[:, None] + SIDES]
    if not ((around == BLACK).any(1) & (around == WHITE).any(1)).all():
        return False
    filled = alive.copy()
    filled[neutral] = position.turn
    exposed = set((neutral[:, None] + SIDES)[around == opponent(position.turn)].tolist())
    return all(len(chain_at(filled, stone)[1]) > 1 for stone in exposed)
