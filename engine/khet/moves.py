"""Which moves are legal, and making and unmaking them.

A player picks a square and an action, and `judge` turns the two into a move or a refusal. A move
is one integer that holds its two squares and what stands on each before and after, so steps,
swaps, turns and stacking are all made and unmade by the same two assignments.
"""

from engine.core.jit import jitable
from engine.khet import board
from engine.khet.board import Cells, Integers, color_of, kind_of, piece_of, piece_on, unsigned

# Actions 0 to 7 step in that direction of AROUND. LIFT plus a direction moves a stack's top.
CLOCKWISE, ANTICLOCKWISE, LIFT = 8, 9, 10
ACTIONS = LIFT + 8
MAX_MOVES = len(board.SQUARES) * ACTIONS
NO_MOVE = 0

# Moves are positive, and refusals negative: of a step, of a step with obelisks, and of a turn.
OFF_BOARD, OCCUPIED, RESERVED, CANNOT_SWAP, FORBIDDEN_SWAP, SPHINX_IS_FIXED = range(-11, -5)
NOT_A_STACK, TOO_HIGH = range(-5, -3)
SPHINX_FACES_WALL, NEVER_TURNS, SAME_AS_CLOCKWISE = range(-3, 0)


@jitable
def _pack(cells: Cells, origin: int, action: int, target: int, left: int, arrives: int) -> int:
    before = piece_on(cells, origin) | piece_on(cells, target) << 8
    return origin | action << 7 | target << 16 | left << 24 | arrives << 32 | before << 40


@jitable
def origin_of(move: int) -> int:
    return move & 127


@jitable
def action_of(move: int) -> int:
    return move >> 7 & 31


@jitable
def target_of(move: int) -> int:
    """Return the square that the piece ends on, which for a turn is its origin."""
    return move >> 16 & 255


@jitable
def pieces_after(move: int) -> tuple[int, int]:
    """Return the pieces that the move puts on its origin and on its target."""
    return move >> 24 & 255, move >> 32 & 255


@jitable
def pieces_before(move: int) -> tuple[int, int]:
    return move >> 40 & 255, move >> 48 & 255


@jitable
def make(cells: Cells, move: int) -> None:
    cells[origin_of(move)], cells[target_of(move)] = pieces_after(move)


@jitable
def unmake(cells: Cells, move: int) -> None:
    cells[origin_of(move)], cells[target_of(move)] = pieces_before(move)


@jitable
def _judge_turn(cells: Cells, origin: int, action: int) -> int:
    piece = piece_on(cells, origin)
    color, kind = color_of(piece), kind_of(piece)
    facing = board.facing_of(piece + (1 if action == CLOCKWISE else 3))
    if kind == board.SCARAB:
        if action == ANTICLOCKWISE:
            return SAME_AS_CLOCKWISE
        facing = board.facing_of(piece) ^ 1
    elif kind == board.SPHINX:
        if not board.sphinx_may_face(color, facing):
            return SPHINX_FACES_WALL
    elif kind != board.PYRAMID and kind != board.ANUBIS:
        return NEVER_TURNS
    turned = piece_of(color, kind, facing)
    return _pack(cells, origin, action, origin, turned, turned)


@jitable
def _judge_step(cells: Cells, origin: int, action: int, stacking: bool) -> int:
    piece, left, direction = piece_on(cells, origin), board.EMPTY, action
    obelisk = piece_of(color_of(piece), board.OBELISK, 0)
    if action >= LIFT:
        if kind_of(piece) != board.STACK:
            return NOT_A_STACK
        piece, left, direction = obelisk, obelisk, action - LIFT
    target = origin + board.AROUND[unsigned(direction)]
    there = piece_on(cells, target)
    if kind_of(piece) == board.SPHINX:
        return SPHINX_IS_FIXED
    if there == board.WALL:
        return OFF_BOARD
    if not board.may_stand(piece, target):
        return RESERVED
    if there != board.EMPTY:
        if kind_of(piece) == board.SCARAB:
            other = kind_of(there)
            if other == board.PHARAOH or other == board.SCARAB or other == board.SPHINX:
                return CANNOT_SWAP
            if not board.may_stand(there, origin):
                return FORBIDDEN_SWAP
            left = there
        elif stacking and piece == obelisk and there == obelisk:
            piece = piece_of(color_of(piece), board.STACK, 0)
        elif kind_of(piece) >= board.OBELISK and kind_of(there) >= board.OBELISK and stacking:
            return TOO_HIGH if color_of(there) == color_of(piece) else OCCUPIED
        else:
            return OCCUPIED
    return _pack(cells, origin, action, target, left, piece)


@jitable
def judge(cells: Cells, origin: int, action: int, stacking: bool) -> int:
    """Return the move in which the piece on `origin` takes `action`, or the reason it may not."""
    if CLOCKWISE <= action <= ANTICLOCKWISE:
        return _judge_turn(cells, origin, action)
    return _judge_step(cells, origin, action, stacking)


@jitable
def add_moves_from(cells: Cells, origin: int, stacking: bool, moves: Integers, count: int) -> int:
    """Append the legal moves of one piece to the first `count` of `moves`; return the new count."""
    for action in range(ACTIONS if kind_of(cells[origin]) == board.STACK else LIFT):
        move = judge(cells, origin, action, stacking)
        if move > 0:
            moves[unsigned(count)] = move
            count += 1
    return count


@jitable
def list_moves(cells: Cells, color: int, stacking: bool, moves: Integers) -> int:
    """Write a side's legal moves into `moves`, and return how many there are."""
    count = 0
    for square in board.SQUARES:
        if color_of(cells[square]) == color:
            count = add_moves_from(cells, square, stacking, moves, count)
    return count


def can_move(cells: Cells, color: int, stacking: bool) -> bool:
    origins = (square for square in board.SQUARES if color_of(cells[square]) == color)
    return any(
        judge(cells, origin, action, stacking) > 0
        for origin in origins
        for action in range(ACTIONS)
    )
