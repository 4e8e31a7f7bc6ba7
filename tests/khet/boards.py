"""Ways to get positions for the Khet tests."""

import random
from pathlib import Path

from engine.khet.pieces import Move, Square
from engine.khet.position import UNSPLIT_SETUPS, Position

ROOT = Path(__file__).parents[2]


def diagram(text, rules="basic", to_move="silver"):
    return Position.from_rows(rules, text.strip().splitlines(), to_move)


def sparse_rows(rules="basic", **tokens):
    """Only the named pieces, with both pharaohs out of the way and any sphinxes in place."""
    tokens = {"c7": "rK", "h2": "sK"} | tokens
    if rules == "khet2":
        tokens = {"a8": "rXs", "j1": "sXn"} | tokens
    return [" ".join(tokens.get(f"{f}{rank}", ".") for f in "abcdefghij") for rank in "87654321"]


def sparse(rules="basic", to_move="silver", **tokens):
    return Position.from_rows(rules, sparse_rows(rules, **tokens), to_move)


def after(position, moves):
    for move in moves.split():
        position = position.after(Move.parse(move))
    return position


def token(position, square):
    return str(position.piece_at(Square.parse(square)) or ".")


def lit(shot):
    return [square for beam in shot.beams for square in beam.squares]


def hits(shot):
    return {str(square): str(piece) for square, piece in shot.hits}


def moves_from(position, square):
    return {str(move) for move in position.legal_moves if str(move.origin) == square}


def random_position(rules, seed, plies=60):
    """A game in progress, after up to `plies` random turns."""
    generator = random.Random(seed)
    position = Position.start(rules, generator.choice(UNSPLIT_SETUPS))
    for _ in range(generator.randrange(plies)):
        following = position.after(generator.choice(position.legal_moves))
        position = position if following.result else following
    return position
