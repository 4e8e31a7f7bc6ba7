"""Principal variation search to one depth. Start reading at `advance`, at the bottom.

Numba's cache cannot hold recursive functions, so the call stack is an array of frames. That also
lets the search pause after any node, and leave clocks and cancelling to its caller.
"""

import numpy as np

from engine.core.jit import jitable
from engine.khet.ai import ordering, state
from engine.khet.ai.evaluation import board_value, evaluate, find_pharaohs
from engine.khet.ai.hashing import probe_entry, pseudo_random, repeats, store_entry
from engine.khet.ai.line import play, prepare_child, take_back
from engine.khet.ai.state import DECIDED, MAX_PLY, WIN, SearchState, StackFrame, win_after
from engine.khet.board import BOTH, opponent
from engine.khet.laser import losers
from engine.khet.moves import NO_MOVE

CONTEMPT = 20  # What the side that started the search would give up to avoid a draw.
QUIESCENCE_PLIES = 6
SHALLOW = 3  # The margins below apply up to this depth.
SAFE_LEAD = 90  # So far above beta for each ply left, a position is not searched.
HOPELESS_GAP = 70  # So far below alpha for each ply left, only captures are.
QUIET_MOVES_TO_TRY = np.array([0, 8, 16, 32], np.int64)  # By depth.
_LOGS = np.log(np.maximum(np.arange(MAX_PLY), 1))
REDUCTION = (0.5 + np.outer(_LOGS, _LOGS) / 2).astype(np.int64)  # By depth and moves tried.


@jitable
def _draw_score(search: SearchState) -> int:
    return CONTEMPT if search.ply & 1 else -CONTEMPT


@jitable
def _may_prune(search: SearchState, frame: StackFrame) -> bool:
    """Return whether moves may be skipped, which an open window rules out: it may be played."""
    is_narrow = frame.beta - frame.alpha == 1 and abs(frame.beta) < DECIDED
    return is_narrow and 0 < frame.depth <= SHALLOW and not search.exhaustive


@jitable
def _enter(search: SearchState, frame: StackFrame) -> int:
    """Return the stage at which a new frame starts: SETTLED if no move need be tried."""
    frame.hash_move = frame.best_move = NO_MOVE
    frame.first_alpha, frame.tried = frame.alpha, 0
    if repeats(search, frame) and search.ply:
        frame.best = _draw_score(search)
        return state.SETTLED
    soonest = win_after(search.ply + 1)
    if frame.alpha >= soonest or frame.beta <= -soonest:
        frame.best = soonest if frame.alpha >= soonest else -soonest
        return state.SETTLED
    if frame.depth > 0 and probe_entry(search, frame):
        return state.SETTLED

    frame.static = evaluate(search, frame.color, frame.value, None)
    if search.noise:
        frame.static += pseudo_random(search, frame.key, 2 * search.noise + 1) - search.noise
    frame.best = frame.static
    if frame.depth <= -QUIESCENCE_PLIES or search.ply == MAX_PLY - 1:
        return state.SETTLED
    if frame.depth <= 0:
        frame.alpha = max(frame.alpha, frame.static)
        return state.SETTLED if frame.static >= frame.beta else state.AIMING

    is_safe = frame.static - SAFE_LEAD * frame.depth >= frame.beta
    if is_safe and _may_prune(search, frame):
        return state.SETTLED
    frame.best = -WIN
    return state.HASH_MOVE


@jitable
def _wants_quiet_moves(search: SearchState, frame: StackFrame) -> bool:
    if frame.free_losers & opponent(frame.color):
        return True
    if frame.depth <= 0:
        return False
    hopeless = frame.static + HOPELESS_GAP * frame.depth <= frame.alpha
    if hopeless and _may_prune(search, frame):
        frame.best = max(frame.best, frame.static)
        return False
    return True


@jitable
def _next_move(search: SearchState, frame: StackFrame) -> int:
    """Return the next move worth trying, or NO_MOVE."""
    if frame.stage == state.HASH_MOVE:
        frame.stage = state.AIMING
        if frame.hash_move != NO_MOVE:
            search.nodes += 1
            return frame.hash_move
    if frame.stage == state.AIMING:
        frame.stage = state.CAPTURES
        ordering.list_shots(search, frame)
    if frame.stage == state.CAPTURES:
        move = ordering.take_best(search, frame, ordering.CAPTURE)
        if move != NO_MOVE or not _wants_quiet_moves(search, frame):
            return move
        frame.stage = state.QUIET
        ordering.list_the_rest(search, frame)
    # While every move so far loses, the rest must be tried: a forced win is never a guess.
    if frame.best > -DECIDED and _may_prune(search, frame):
        if frame.tried >= QUIET_MOVES_TO_TRY[frame.depth]:
            return NO_MOVE
        return ordering.take_best(search, frame, -ordering.CAPTURE)
    move = ordering.take_best(search, frame, ordering.TAKEN)
    if move == NO_MOVE and frame.tried == 0 and frame.depth > 0:
        frame.best = _draw_score(search)
    return move


@jitable
def _descend(search: SearchState, frame: StackFrame) -> None:
    """Start on the position after `frame.move`, with the frame's reduction and window."""
    search.ply += 1
    child = search.frames[search.ply]
    child.stage, child.depth = state.NEW, frame.depth - 1 - frame.reduction
    child.alpha, child.beta = -frame.alpha - 1 if frame.scouting else -frame.beta, -frame.alpha


@jitable
def _record(search: SearchState, frame: StackFrame, score: int) -> None:
    """Take `frame.move` back, and keep its score if that is the best so far."""
    take_back(search, frame)
    frame.tried += 1
    frame.best = max(frame.best, score)
    if score > frame.alpha:
        frame.alpha, frame.best_move = score, frame.move
    if score >= frame.beta:
        frame.stage = state.FINISHED
    is_quiet = frame.depth > 0 and frame.stage >= state.QUIET
    if is_quiet and ordering.toll_of(frame.hits, frame.hit_count) == frame.free_toll:
        penalty = min(32 * frame.depth * frame.depth, 1024)  # Cutoffs are rarer, so count for more.
        change = 4 * penalty if score >= frame.beta else -penalty
        ordering.update_history(search, frame.move, change)
        if score >= frame.beta:
            frame.killer = frame.move


@jitable
def _try(search: SearchState, frame: StackFrame, move: int) -> None:
    play(search, frame, move)
    fallen = losers(frame.hits, frame.hit_count)
    if fallen:
        score = win_after(search.ply + 1) * (-1 if fallen == frame.color else 1)
        _record(search, frame, _draw_score(search) if fallen == BOTH else score)
        return
    prepare_child(search, frame)
    frame.reduction, frame.scouting = 0, frame.tried > 0 and frame.depth > 0
    if frame.stage == state.QUIET and frame.depth > 1 and frame.tried > 1 and not search.exhaustive:
        reduction = REDUCTION[frame.depth, min(frame.tried, MAX_PLY - 1)]
        reduction -= frame.beta - frame.alpha > 1
        frame.reduction = max(0, min(reduction, frame.depth - 1))
    _descend(search, frame)


@jitable
def _receive(search: SearchState, frame: StackFrame, score: int) -> None:
    """Record a move's score or, if it beat expectations, search it again deeper, then wider."""
    if score > frame.alpha and frame.reduction:
        frame.reduction = 0
        _descend(search, frame)
    elif frame.alpha < score < frame.beta and frame.scouting:
        frame.scouting = False
        _descend(search, frame)
    else:
        _record(search, frame, score)


@jitable
def advance(search: SearchState, node_limit: int) -> bool:
    """Search until `node_limit` is reached, or return True with the root frame's result."""
    root = search.frames[0]
    if root.stage == state.NEW:
        find_pharaohs(search)
        root.value = board_value(search, None)
    while search.nodes < node_limit:
        frame = search.frames[search.ply]
        if frame.stage == state.NEW:
            frame.stage = _enter(search, frame)
        if frame.stage < state.FINISHED:
            move = _next_move(search, frame)
            if move != NO_MOVE:
                _try(search, frame, move)
                continue
        if frame.stage != state.SETTLED and frame.depth > 0:
            store_entry(search, frame)
        if search.ply == 0:
            return True
        search.ply -= 1
        _receive(search, search.frames[search.ply], -frame.best)
    return False
