import pickle
import subprocess
import sys

import pytest

from engine.khet.pieces import Color, Move, Rules, Square, Turn
from engine.khet.position import Ending, Position, Result
from engine.match.errors import IllegalMove
from tests.khet.boards import ROOT, after, diagram, moves_from, random_position, sparse, token


def test_a_pyramid_steps_eight_ways_and_turns_two():
    steps = {f"e4{square}" for square in ["d3", "d4", "d5", "e3", "e5", "f3", "f4", "f5"]}
    assert moves_from(sparse(e4="sPne"), "e4") == steps | {"e4+", "e4-"}


def test_turns_go_round_the_compass():
    assert token(after(sparse(e4="sPne"), "e4+"), "e4") == "sPse"
    assert token(after(sparse(e4="sPne"), "e4-"), "e4") == "sPnw"
    assert token(after(sparse("khet2", e4="sAw"), "e4+"), "e4") == "sAn"


def test_a_scarab_turned_either_way_is_one_move_written_clockwise():
    position = sparse(e4="sSne")
    moved = position.play(Move.turning(Square.parse("e4"), Turn.ANTICLOCKWISE))
    assert (token(moved, "e4"), str(moved.moved)) == ("sSnw", "e4+")
    assert "e4-" not in moves_from(position, "e4")


@pytest.mark.parametrize(
    ("rules", "other"), [("basic", "rPse"), ("basic", "sO1"), ("khet1", "rO2"), ("khet2", "rAw")]
)
def test_a_scarab_swaps_with_lesser_pieces_of_either_colour(rules, other):
    swapped = after(sparse(rules, e4="sSne", f5=other), "e4f5")
    assert (token(swapped, "e4"), token(swapped, "f5")) == (other, "sSne")


def test_a_sphinx_has_one_turn():
    assert moves_from(sparse("khet2"), "j1") == {"j1-"}
    assert moves_from(sparse("khet2", "red", a8="rXe"), "a8") == {"a8+"}


@pytest.mark.parametrize(
    ("move", "there", "left", "arrived"),
    [
        ("e4f4", ".", ".", "sO2"),
        ("e4^f4", ".", "sO1", "sO1"),
        ("e4^f4", "sO1", "sO1", "sO2"),
    ],
)
def test_a_stack_moves_whole_or_gives_up_its_top(move, there, left, arrived):
    position = after(sparse("khet1", e4="sO2", f4=there), move)
    assert (token(position, "e4"), token(position, "f4")) == (left, arrived)


def test_an_obelisk_climbs_onto_a_friend_in_khet1():
    position = after(sparse("khet1", e4="sO1", f4="sO1"), "e4f4")
    assert (token(position, "e4"), token(position, "f4")) == (".", "sO2")


@pytest.mark.parametrize(
    ("rules", "pieces", "move", "why"),
    [
        ("basic", {}, "e4e5", "no piece"),
        ("basic", {}, "c7c6", "Red's"),
        ("basic", {}, "h2h4", "one square"),
        ("basic", {}, "h2h2", "one square"),
        ("basic", {}, "h2+", "pharaoh does not turn"),
        ("basic", {}, "h2i1", "Only Red"),
        ("basic", {"b4": "sPne"}, "b4a4", "Only Red"),
        ("basic", {"h3": "rPne"}, "h2h3", "taken"),
        ("basic", {"h3": "sSne"}, "h3h2", "djed cannot swap with the pharaoh"),
        ("basic", {"e4": "sO1", "f4": "sO1"}, "e4f4", "taken"),
        ("khet1", {"e4": "sO1", "f4": "rO1"}, "e4f4", "taken"),
        ("khet1", {"e4": "sO2", "f4": "sO1"}, "e4f4", "two high"),
        ("khet1", {"e4": "sO2", "f4": "sO2"}, "e4^f4", "two high"),
        ("khet1", {"e4": "sO1"}, "e4^f4", "Only a stack"),
        ("khet2", {"e4": "sSne", "f4": "rSne"}, "e4f4", "scarab cannot swap with the scarab"),
        ("khet2", {"j2": "sSne"}, "j2j1", "cannot swap with the sphinx"),
        ("khet2", {"j4": "sSne", "i4": "rPne"}, "j4i4", "Red's pyramid on a square reserved"),
        ("khet2", {}, "j1j2", "never leaves"),
        ("khet2", {}, "j1+", "wall"),
    ],
)
def test_an_illegal_move_says_why(rules, pieces, move, why):
    with pytest.raises(IllegalMove, match=why):
        sparse(rules, **pieces).play(Move.parse(move))


def test_a_piece_cannot_be_dropped_off_the_board():
    with pytest.raises(IllegalMove, match="off the board"):
        sparse(e1="sPne").play(Move(Square(4, 0), Square(4, -1)))


def test_a_turn_is_a_move_and_then_a_shot():
    start = sparse()
    with pytest.raises(IllegalMove, match="Move a piece first"):
        start.fire()
    moved = start.play(Move.parse("h2h3"))
    assert (moved.shot_is_due, moved.to_move, moved.legal_moves) == (True, Color.SILVER, ())
    with pytest.raises(IllegalMove, match="Fire the laser first"):
        moved.play(Move.parse("h3h4"))
    assert moved.fire()[0].to_move is Color.RED
    assert start == sparse()


def test_the_third_occurrence_of_a_position_draws():
    twice = after(sparse(), "h2h3 c7c6 h3h2 c6c7 h2h3 c7c6 h3h2")
    assert twice.result is None
    drawn = after(twice, "c6c7")
    assert drawn.result == Result(Ending.REPETITION)
    with pytest.raises(IllegalMove, match="over"):
        after(drawn, "h2h3")


def test_a_board_with_the_other_side_to_move_is_another_position():
    position = after(sparse(), "h2h3 c7c6 h3g3 c6c7 g3h2 c7c6 h2h3 c6c7 h3h2")
    assert position.rows() == sparse().rows()
    assert position.result is None


def test_having_no_move_draws():
    position = diagram("""
        .   .   .   . . . . . . .
        .   .   rK  . . . . . . .
        .   .   .   . . . . . . .
        .   .   .   . . . . . . .
        .   .   .   . . . . . . .
        .   .   .   . . . . . . .
        .   rO1 rO1 . . . . . . .
        .   sK  rO1 . . . . . . .
    """)
    assert position.result == Result(Ending.NO_MOVE)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("seed", range(3))
def test_play_accepts_exactly_the_legal_moves(rules, seed):
    position, accepted = random_position(rules, seed), set()
    for origin in position.pieces():
        near = [Square(origin.file + f, origin.rank + r) for f in (-1, 0, 1) for r in (-1, 0, 1)]
        tries = [Move(origin, target, top_only=top) for target in near for top in (False, True)]
        for move in tries + [Move.turning(origin, turn) for turn in Turn]:
            try:
                accepted.add(position.play(move).moved)
            except IllegalMove:
                continue
    assert accepted == set(position.legal_moves)


def test_a_position_survives_pickling_and_can_be_hashed():
    position = after(Position.start(), "h2g2").play(Move.parse("c7c6"))
    assert {pickle.loads(pickle.dumps(position))} == {position}


def test_the_rules_load_no_compiler_and_no_window():
    script = "import sys, engine.khet.position; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    assert not {"numba", "pygame", "OpenGL"} & set(loaded)
