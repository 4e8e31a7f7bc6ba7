"""Each sentence is read back, and its claim is tried by playing whole turns."""

import re
from dataclasses import replace
from random import Random

import pytest

from engine.khet.pieces import Color, Kind, Move, Square
from engine.khet.position import Position
from engine.khet.reasons import reason_for
from engine.khet.state import WON, State
from engine.match.analysis import Assessment, Effort
from tests.khet.boards import after, lit, random_position, sparse


def reason(position, move, lead=0.0):
    return reason_for(State(position), Assessment(Effort.LOOK, lead, (move,)))


def followed(position, move, square):
    """Return the squares on which the piece on `square`, or a part of it, stands after the move."""
    if square == move.origin:
        return {move.target, move.origin} if move.top_only else {move.target}
    is_swapped = square == move.target and position.piece_at(move.origin).kind is Kind.SCARAB
    return {move.origin} if is_swapped else {square}


def can_destroy(position, shooter, squares):
    turn = replace(position, to_move=shooter, earlier=())
    for move in turn.legal_moves:
        shot = turn.play(move).trace(shooter)
        if any(hit.square in followed(turn, move, s) for hit in shot.hits for s in squares):
            return True
    return False


def check(position, move):
    """Fail unless the reason is true, and return its pattern."""
    sentence, moved = reason(position, move), position.play(move)
    (then, shot), own, enemy = moved.fire(), position.to_move, position.to_move.opponent
    named = re.search(r"(\w+) on ([a-j][1-8])", sentence)
    square = named and Square.parse(named[2])

    def stands(board, color):
        piece = board.piece_at(square)
        assert f"{color.name.title()}'s" in sentence
        return (piece.color, piece.kind.called(board.rules)) == (color, named[1])

    def is_hit(color):
        return stands(moved, color) and then.piece_at(square) != moved.piece_at(square)

    def is_saved():
        now = followed(position, move, square)
        was_at_risk = stands(position, own) and can_destroy(position, enemy, {square})
        return was_at_risk and not can_destroy(then, enemy, now)

    def is_new_threat():
        was = {s for s in position.pieces() if square in followed(position, move, s)}
        is_new = stands(then, enemy) and not can_destroy(position, own, was)
        return is_new and can_destroy(then, own, {square})

    claims = {
        "hits .*, and wins": lambda: is_hit(enemy) and then.result.winner is own,
        "hits": lambda: is_hit(enemy) and not then.result,
        "costs": lambda: is_hit(own),
        "from the enemy's beam": lambda: is_saved() and square in dict(position.trace(enemy).hits),
        "parries": is_saved,
        "threatens": is_new_threat,
        "beam longer": lambda: len(lit(shot)) > len(lit(position.trace(own))),
        "quiet move": lambda: not shot.hits and not then.result,
    }
    pattern = next(pattern for pattern in claims if re.search(pattern, sentence))
    assert claims[pattern](), (sentence, str(move), position.rows())
    return pattern


def test_every_kind_of_reason_is_true_in_random_games():
    random, kinds = Random(1), set()
    for seed in range(12):
        position = random_position(("basic", "khet1", "khet2")[seed % 3], seed, plies=40)
        beams = {square for color in Color for square in lit(position.trace(color))}
        near = [move for move in position.legal_moves if {move.origin, move.target} & beams]
        for move in [*random.sample(near, min(len(near), 4)), random.choice(position.legal_moves)]:
            kinds.add(check(position, move))
    kinds.add(check(sparse(j7="sPsw"), Move.parse("h2h1")))
    kinds.add(check(sparse(a4="rPne", e4="sPnw", e7="sK", h2="."), Move.parse("e7f7")))
    assert len(kinds) == 8, sorted(kinds)


@pytest.mark.parametrize("turn", ["j5+", "j5-"])
def test_a_threat_that_stood_before_the_move_is_not_its_reason(turn):
    position = after(Position.start("basic", "classic"), "j4j3 g3h3 j3j2 e5d4")
    assert "g8" not in reason(position, Move.parse(turn))
    check(position, Move.parse(turn))


def test_a_move_that_draws_threatens_nothing():
    position = after(sparse(), "h2h3 c7c6 h3h2 c6c7 h2h3 c7c6 h3h2")
    assert reason(position, Move.parse("c6c7")) == "It ends the game in a draw."


@pytest.mark.parametrize(
    ("side", "move", "words"),
    [("silver", "h2h3", "a win that cannot be stopped"), ("red", "c7c6", "Nothing saves")],
)
def test_a_forced_win_is_told_from_the_movers_side(side, move, words):
    assert words in reason(sparse(to_move=side), Move.parse(move), lead=WON)
