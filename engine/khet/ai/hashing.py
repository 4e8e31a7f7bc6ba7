"""Recognising positions: Zobrist keys, repetition and the hash table."""

import numpy as np

from engine.core.jit import jitable
from engine.khet.ai.state import DECIDED, TABLE_SIZE, SearchState, StackFrame
from engine.khet.board import AREA, EMPTY, PIECE_CODES, RED, SQUARES, Cells, color_of
from engine.khet.moves import NO_MOVE, action_of, judge, origin_of

AT_LEAST, AT_MOST = 1, 2  # A score that is both is exact.

# The legacy generator, because its stream is the same in every version of NumPy.
KEYS = np.random.RandomState(1).randint(1, 1 << 62, (PIECE_CODES, AREA), np.int64)
RED_TO_MOVE = int(KEYS[EMPTY, 0])
KEYS[EMPTY] = 0


def key_of(cells: Cells, color: int) -> int:
    key = int(np.bitwise_xor.reduce(KEYS[cells[SQUARES], SQUARES]))
    return key ^ RED_TO_MOVE if color == RED else key


@jitable
def pseudo_random(search: SearchState, key: int, below: int) -> int:
    """Return a number under `below` that looks random, but depends only on the key and seed."""
    return (((key ^ search.seed) & 0x7FFFFFFF) * 0x5BD1E995 >> 24) % below


@jitable
def repeats(search: SearchState, frame: StackFrame) -> bool:
    """Return whether the position came before. Whoever can force that can force a draw."""
    here = search.earlier + search.ply
    search.keys[here] = frame.key
    back = 2
    while back <= frame.reversible:
        if search.keys[here - back] == frame.key:
            return True
        back += 2
    return False


@jitable
def _shifted(score: int, plies: int) -> int:
    """Return the score with a win's distance moved, between the root's view and the table's."""
    if abs(score) < DECIDED:
        return score
    return score + plies if score > 0 else score - plies


@jitable
def store_entry(search: SearchState, frame: StackFrame) -> None:
    entry = search.table[frame.key & (TABLE_SIZE - 1)]
    entry.lock = frame.key ^ search.generation
    entry.move = frame.best_move if frame.best_move != NO_MOVE else frame.hash_move
    entry.depth, entry.score = frame.depth, _shifted(frame.best, search.ply)
    entry.bound = AT_LEAST * (frame.best > frame.first_alpha) + AT_MOST * (frame.best < frame.beta)


@jitable
def probe_entry(search: SearchState, frame: StackFrame) -> bool:
    """Set the frame's hint. If the table also settles its score, set that and return True."""
    entry = search.table[frame.key & (TABLE_SIZE - 1)]
    if entry.lock != frame.key ^ search.generation:
        return False
    origin, action = origin_of(entry.move), action_of(entry.move)
    if color_of(search.cells[origin]) == frame.color:
        frame.hash_move = max(judge(search.cells, origin, action, search.stacking != 0), NO_MOVE)
    if entry.depth < frame.depth or frame.beta - frame.alpha > 1:
        return False
    score = _shifted(entry.score, -search.ply)
    if entry.bound & (AT_LEAST if score >= frame.beta else AT_MOST):
        frame.best = score
        return True
    return False
