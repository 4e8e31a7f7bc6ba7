"""Playing a turn on the search's board, with its key and value kept up to date."""

from engine.core.jit import jitable
from engine.khet.ai.evaluation import board_value, piece_value
from engine.khet.ai.hashing import KEYS, RED_TO_MOVE
from engine.khet.ai.state import SearchState, StackFrame
from engine.khet.board import PHARAOH, kind_of, opponent
from engine.khet.laser import fire, remains, restore, unpair
from engine.khet.moves import make, origin_of, pieces_after, pieces_before, target_of, unmake


@jitable
def _moves_pharaoh(move: int) -> bool:
    return kind_of(pieces_before(move)[0]) == PHARAOH


@jitable
def play(search: SearchState, frame: StackFrame, move: int) -> None:
    frame.move = move
    make(search.cells, move)
    if _moves_pharaoh(move):
        search.pharaohs[frame.color] = target_of(move)
    frame.hit_count = fire(search.cells, frame.color, search.rays, frame.hits)


@jitable
def take_back(search: SearchState, frame: StackFrame) -> None:
    restore(search.cells, frame.hits, frame.hit_count)
    unmake(search.cells, frame.move)
    if _moves_pharaoh(frame.move):
        search.pharaohs[frame.color] = origin_of(frame.move)


@jitable
def _exchange(search: SearchState, child: StackFrame, square: int, old: int, new: int) -> None:
    child.key ^= KEYS[old, square] ^ KEYS[new, square]
    child.value += piece_value(search, new, square, None) - piece_value(search, old, square, None)


@jitable
def prepare_child(search: SearchState, frame: StackFrame) -> None:
    """Describe, in the next frame, the position that `play` has just reached."""
    child, move = search.frames[search.ply + 1], frame.move
    child.color = opponent(frame.color)
    child.key, child.value = frame.key ^ RED_TO_MOVE, frame.value
    child.reversible = 0 if frame.hit_count else frame.reversible + 1
    before, after = pieces_before(move), pieces_after(move)
    _exchange(search, child, origin_of(move), before[0], after[0])
    if target_of(move) != origin_of(move):
        _exchange(search, child, target_of(move), before[1], after[1])
    for index in range(frame.hit_count):
        square, victim = unpair(frame.hits[index])
        _exchange(search, child, square, victim, remains(victim))
    if _moves_pharaoh(move):
        child.value = board_value(search, None)
