from dataclasses import replace

import pytest
from support.go import at, blast_due, play, rows, shown

from engine.go.board import BLACK, WHITE
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast, Powers
from engine.go.record import new_record
from engine.go.setup import FORM, Setup
from engine.go.sgf.reading import read
from engine.go.sgf.writing import write
from engine.match.errors import IllegalMove

OPENING = "A1 J9 B1 H9 C1 G9 D5 F5"
CROWD = """
    . . . . .
    . X . . .
    . . X O X
    . . O . .
    . . . . .
"""


def start(mode="both"):
    return Position.start(Setup(9, powers=Powers.standard(mode, WHITE, 9)))


def test_the_schedule_gives_seven_blasts_on_19_lines_and_three_on_9():
    assert list(Powers.standard("both", WHITE, 19).turns) == [5, 18, 31, 44, 57, 70, 83]
    assert list(Powers.standard("both", WHITE, 9).turns) == [5, 11, 17]


@pytest.mark.parametrize(
    ("mode", "black", "white"), [("both", 5, 5), ("cat", None, 5), ("none", None, None)]
)
def test_the_mode_says_who_blasts(mode, black, white):
    assert (start(mode).turns_to_blast(BLACK), start(mode).turns_to_blast(WHITE)) == (black, white)


def test_a_blast_follows_the_fifth_move_and_must_be_settled_first():
    due = play(start(), f"{OPENING} E1")
    assert (due.stage, due.turn) == ("blast", BLACK)
    with pytest.raises(IllegalMove, match="blast comes first"):
        play(due, "E2")
    declined = due.blast(DECLINE)
    assert (declined.turn, shown(declined)) == (WHITE, shown(due))


def test_a_pass_counts_as_a_turn_and_declines_the_blast():
    after = play(start(), f"{OPENING} pass")
    assert (after.stage, after.turn, after.turns_to_blast(BLACK)) == ("move", WHITE, 6)


def test_a_laser_pushes_its_neighbours_unless_they_are_blocked():
    after = blast_due(CROWD).blast(Blast(at("C3", 5)))
    assert shown(after) == rows("""
        X . . . .
        . . . . .
        . . . O X
        . . . . .
        . . O . .
    """)
    assert after.prisoners == {BLACK: 0, WHITE: 1}


def test_a_popped_stone_takes_its_targets_place_and_frees_its_own():
    after = blast_due(CROWD, BLACK).blast(Blast(at("D3", 5), at("B4", 5)))
    assert shown(after) == rows("""
        . . . . .
        . . . . .
        . X . X X
        . . . . .
        . O . . .
    """)


def test_after_a_blast_the_opponent_is_captured_first():
    # White's pop lands on A5 with no liberty, and takes the last one of Black's stones around it.
    before = blast_due(
        """
        X X O . .
        X X O . .
        O O O . .
        . . . . .
        . . . O .
        """,
        laser=False,
        reach=4,
    )
    after = before.blast(Blast(at("A5", 5), at("D1", 5)))
    assert shown(after) == ["O.O..", "..O..", "OOO..", ".....", "....."]
    assert after.prisoners == {BLACK: 0, WHITE: 4}


def test_a_pop_into_a_living_group_loses_the_stone():
    before = blast_due(
        """
        O O O . .
        O O O . .
        O O O . .
        . . . . .
        . . . . X
        """,
        BLACK,
        reach=4,
    )
    after = before.blast(Blast(at("A5", 5), at("E1", 5)))
    assert shown(after) == [".OO..", "OOO..", "OOO..", ".....", "....."]
    assert after.prisoners == {BLACK: 1, WHITE: 1}


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("pass", "D3", "must be a pop"),
        ("C2", "D3", "your own stones"),
        ("E3", "D3", "just played"),
        ("C3", "B4", "enemy stone"),
        ("B4", "D3", "Too far"),
    ],
)
def test_a_wrong_pop_says_why(source, target, reason):
    due = replace(blast_due(CROWD, BLACK, reach=1), last_move=at("E3", 5))
    with pytest.raises(IllegalMove, match=reason):
        due.blast(Blast(at(target, 5), at(source, 5)))


def test_the_cats_even_blasts_are_pops_or_lasers_when_nothing_is_in_reach():
    assert all(blast.is_pop for blast in blast_due(CROWD, laser=False).blasts)
    stranded = blast_due(CROWD, laser=False, reach=0)
    assert stranded.blasts == blast_due(CROWD).blasts


def test_the_player_is_not_stopped_for_a_pop_that_has_no_target():
    assert play(start(), "A1 J9 B1 H9 C1 G9 D1 F9 E1").turn == WHITE


def test_a_blast_starts_the_ko_history_afresh():
    after = replace(blast_due(CROWD), ko=at("A1", 5)).blast(Blast(at("C3", 5)))
    assert list(after.history()) == [after]
    assert play(after, "A1").last_move == at("A1", 5)


@pytest.mark.parametrize("color", ["black", "white"])
def test_the_cat_blasts_second_as_either_colour_and_a_save_keeps_that(color):
    record = new_record(FORM.defaults() | {"size": 9, "color": color})
    position, blasters = read(write(record)).tree.root.position, []
    assert position.setup.powers == record.tree.root.position.setup.powers
    for move in ["A1", "A3", "B1", "B3", "C1", "C3", "D1", "D3", "E1", "E3", "F1", "F3"]:
        position = play(position, move)
        blasters.append(position.turn if position.stage == "blast" else None)
        position = position.blast(DECLINE) if position.stage == "blast" else position
    first = blasters.index(record.near)
    assert [index for index, side in enumerate(blasters) if side] == [first, first + 1]
    assert blasters[first + 1] == record.far
