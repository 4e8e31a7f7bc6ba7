"""The Eye of Horus, in the rules and in all that rests on them."""

from dataclasses import replace

import pytest

from engine.khet.ai import alphabeta, searcher
from engine.khet.ai.alphabeta import CONTEMPT
from engine.khet.ai.player import shared_searcher
from engine.khet.ai.searcher import Strength
from engine.khet.ai.state import win_after
from engine.khet.perft import perft
from engine.khet.pieces import Color, Move
from engine.khet.position import Ending, Position, Result
from engine.khet.puzzles.proof import winning_moves
from engine.khet.reasons import reason_for
from engine.khet.record import summary
from engine.khet.state import FIRE, State
from engine.khet.text import reading, writing
from engine.match.analysis import Assessment
from engine.match.errors import IllegalMove
from engine.match.record import Record
from engine.match.tree import Tree
from tests.khet.boards import after, diagram, hits, lit, moves_from, sparse, token

LOOP = """
    .  .  .  .  .  .    .  .    .  .
    .  .  rK .  .  .    .  .    .  .
    .  .  .  .  .  sPse .  sPsw .  .
    .  .  .  .  .  .    .  .    .  .
    .  .  .  .  .  sPne .  sEnw .  sPsw
    .  .  .  .  .  .    .  .    .  .
    .  .  sK .  .  .    .  rO1  .  .
    .  .  .  .  .  .    .  .    .  .
"""
BOTH_IN_LINE = {"i5": "sEne", "j7": "sK", "c5": "rK", "h2": ".", "c7": "."}  # The Eye steps to j5.


def choose(position, **strength):
    return shared_searcher().choose(position, Strength(**strength))


def test_a_beam_goes_straight_on_and_is_reflected_too():
    position, shot = sparse(j4="sEne", j6="sO1", e4="rPsw").play(Move.parse("h2h3")).fire()
    ways = [(str(beam.source), str(beam.squares[-1]), beam.start) for beam in shot.beams]
    assert ways == [("j0", "j4", 0), ("j4", "j6", 4), ("j4", "e4", 4)]
    assert hits(shot) == {"j6": "sO1", "e4": "rPsw"}
    assert [token(position, square) for square in ("j4", "j6", "e4")] == ["sEne", ".", "."]


def test_light_goes_round_a_loop_once():
    shot = diagram(LOOP).trace(Color.SILVER)
    assert " ".join(map(str, lit(shot))) == "j1 j2 j3 j4 i4 h4 g4 f4 f5 f6 g6 h6 h5 h4 h3 h2"
    assert hits(shot) == {"h2": "rO1"}


def test_two_beams_on_one_stack_take_only_its_top():
    position = sparse("khet1", j3="sEne", j5="sPsw", g3="sPne", g5="rO2")
    following, shot = position.play(Move.parse("h2h1")).fire()
    assert [str(beam.destroyed) for beam in shot.beams[1:]] == ["rO2", "rO2"]
    assert (hits(shot), token(following, "g5")) == ({"g5": "rO2"}, "rO1")


def test_it_moves_as_a_scarab_does_and_nothing_swaps_with_it():
    around = {"d4": "rPne", "f4": "rSne", "e5": "rEne", "e3": "sO1"}
    position = sparse(e4="sEne", **around)
    assert moves_from(position, "e4") == moves_from(sparse(e4="sSne", **around), "e4")
    assert token(after(position, "e4-"), "e4") == "sEnw"
    with pytest.raises(IllegalMove, match="djed cannot swap with the Eye of Horus"):
        sparse(e4="sSne", e5="rEne").play(Move.parse("e4e5"))


def test_hitting_both_pharaohs_is_a_draw_that_is_saved_and_read_back():
    record = Record(Tree(State(sparse(**BOTH_IN_LINE))))
    record.tree.root.follow(Move.parse("i5j5")).follow(FIRE)
    read = reading.read(writing.write(record))
    end = read.tree.last().position.position
    assert (end.result, summary(read)["result"]) == (Result(Ending.BOTH_PHARAOHS), "draw")
    assert perft(Position.from_rows("basic", end.rows()), 1) == 0


def test_the_search_takes_that_draw_only_when_it_is_behind():
    behind = sparse(**BOTH_IN_LINE, **dict.fromkeys(("c3", "d3", "e3", "f3", "g3"), "rPne"))
    assert (str((choice := choose(behind, depth=1)).move), choice.score) == ("i5j5", -CONTEMPT)
    ahead = sparse(**BOTH_IN_LINE, **dict.fromkeys(("c3", "d3", "e3", "f3", "g3"), "sPne"))
    assert not ahead.after(choose(ahead, depth=1).move).result


def test_a_win_may_lie_in_shielding_ones_own_pharaoh_from_the_other_beam():
    position = sparse(j4="sEne", j7="sPsw", h2=".", b4="sK", e3="sO1")
    wins = set(map(str, winning_moves(position, 1)))
    assert {"e3e4", "b4b5"} <= wins
    assert "e3e2" not in wins
    choice = choose(position, depth=1)
    assert (str(choice.move) in wins, choice.score) == (True, win_after(1))


@pytest.mark.parametrize(("rules", "setup"), [("basic", "isis"), ("khet2", "osiris")])
def test_the_compiled_search_of_split_beams_is_the_plain_one(rules, setup, monkeypatch):
    position = Position.start(rules, setup)
    fast = choose(position, nodes=800)
    monkeypatch.setattr(searcher, "_advance", alphabeta.advance)
    assert replace(choose(position, nodes=800), seconds=0) == replace(fast, seconds=0)


@pytest.mark.parametrize(
    ("pieces", "move", "words"),
    [
        (BOTH_IN_LINE, "i5j5", "hits both pharaohs, which is a draw"),
        ({"i4": "sEne", "j6": "sO1", "e4": "rPsw"}, "i4j4", "Red's pyramid on e4, at a cost"),
        ({"i4": "sEne", "j6": "sPsw", "d6": "rO1", "e4": "rPsw"}, "i4j4", "e4, and more besides"),
        ({"i2": "sEnw"}, "i2j3", "splits the beam"),
    ],
)
def test_a_hint_says_what_the_split_shot_does(pieces, move, words):
    assert words in reason_for(State(sparse(**pieces)), Assessment(1, 0.0, (Move.parse(move),)))
