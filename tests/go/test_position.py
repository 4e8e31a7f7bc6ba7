from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.go import at, diagram, play, random_action, shown

from engine.core.jit import compiled
from engine.go import board
from engine.go.actions import Resume
from engine.go.board import BLACK, WHITE
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup
from engine.match.errors import IllegalMove
from engine.match.tree import Resign

KO = """
    . X O .
    X O . O
    . X O .
    . . . .
"""
SEND_TWO_RETURN_ONE = """
    . O . X .
    O X X X .
    . . . . .
    . . . . .
    . . . . .
"""


def test_a_surrounded_chain_is_captured_and_counted():
    after = play(
        diagram("""
            O O X .
            X . . .
            . . . .
            . . . .
        """),
        "B3",
    )
    assert shown(after) == ["..X.", "XX..", "....", "...."]
    assert after.prisoners == {BLACK: 2, WHITE: 0}


@pytest.mark.parametrize(("move", "reason"), [("A4", "Suicide"), ("B4", "already a stone")])
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(diagram(". O . .\nO . . .\n. . . .\n. . . ."), move)


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_ko_can_be_retaken_only_after_a_move_elsewhere(rules):
    taken = play(diagram(KO, rules=rules), "C3")
    with pytest.raises(IllegalMove, match="Ko"):
        play(taken, "B3")
    assert play(taken, "D1 A1 B3").prisoners == {BLACK: 1, WHITE: 1}


def test_only_chinese_rules_forbid_a_longer_cycle():
    japanese = diagram(SEND_TWO_RETURN_ONE, WHITE, rules="japanese")
    assert shown(play(japanese, "C5 A5 B5")) == shown(japanese)
    with pytest.raises(IllegalMove, match="Superko"):
        play(diagram(SEND_TWO_RETURN_ONE, WHITE, rules="chinese"), "C5 A5 B5")


def test_two_passes_lead_to_counting_from_which_play_can_resume():
    passed = play(Position.start(Setup(9)), "E5 pass pass")
    assert passed.stage == "count"
    assert play(passed.after(Resume()), "pass").stage == "move"


def test_resigning_ends_the_game():
    over = Position.start(Setup(9)).after(Resign(BLACK))
    assert (over.result, over.winner) == ("W+R", WHITE)
    with pytest.raises(IllegalMove, match="over"):
        play(over, "E5")


def test_handicap_stones_stand_on_the_star_points_and_white_starts():
    start = Position.start(Setup(19, handicap=5))
    stars = {at(name, 19) for name in ["D4", "Q16", "D16", "Q4", "K10"]}
    assert (set(board.points_of(start.cells, BLACK)), start.turn) == (stars, WHITE)


compiled_place = compiled(board.place)


@given(st.integers(0, 10**6))
def test_random_games_keep_every_chain_breathing_and_agree_with_compiled_rules(seed):
    random = Random(seed)
    position = Position.start(Setup(5, powers=Powers("both", WHITE, range(3, 30, 3), 2)))
    for _ in range(60):
        if not position.is_playing:
            break
        with suppress(IllegalMove):
            before, position = position, position.after(random_action(position, random))
            if before.stage == "move" and position.last_move:
                cells = before.cells.copy()
                compiled_place(cells, position.last_move, before.turn)
                assert (cells == position.cells).all()
        stones = board.points_of(position.cells, BLACK) + board.points_of(position.cells, WHITE)
        for stone in stones:
            assert len(board.chain_at(position.cells, stone)[1])
