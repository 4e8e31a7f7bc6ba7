import doctest

import pytest

import engine.khet.position
from engine.khet.pieces import Color, Direction, Move, Square
from engine.khet.position import Ending, Result
from tests.khet.boards import after, diagram, hits, lit, sparse, token


def names(shot):
    return " ".join(map(str, lit(shot)))


def test_the_beam_goes_from_mirror_to_mirror_and_may_cross_itself():
    shot = diagram("""
        .  .  .  .  .  .  .    .  .     .
        .  .  rK .  .  .  .    .  .     .
        .  .  .  .  .  .  .    .  .     .
        .  .  .  .  .  .  .    .  .     .
        .  .  .  .  .  .  rSnw .  sPsw  .
        .  .  .  .  .  .  sPne .  .     sPsw
        .  .  sK .  .  .  .    .  .     .
        .  .  .  .  .  .  .    .  .     .
    """).trace(Color.SILVER)
    assert names(shot) == "j1 j2 j3 i3 h3 g3 g4 h4 i4 i3 i2 i1"
    (beam,) = shot.beams
    assert (beam.heading, beam.reaches_wall, beam.destroyed) == (Direction.S, True, None)


def test_a_fixed_laser_fires_from_the_frame_and_a_sphinx_from_its_square():
    fixed, sphinx = (p.trace(Color.RED).beams[0] for p in (sparse(), sparse("khet2", a8="rXe")))
    assert (fixed.source, str(fixed.squares[0])) == (Square(0, 8), "a8")
    assert (str(sphinx.source), str(sphinx.squares[0])) == ("a8", "b8")


@pytest.mark.parametrize(
    ("piece", "destroyed"),
    [
        *((piece, True) for piece in ("sPne", "sPnw", "sAn", "sAe", "sAw")),
        *((piece, False) for piece in ("sPse", "sPsw", "sSne", "sSnw", "sAs")),
    ],
)
def test_only_a_mirror_or_a_shield_saves_a_piece(piece, destroyed):
    position, shot = sparse("khet2", j4=piece).play(Move.parse("h2h3")).fire()
    assert hits(shot) == ({"j4": piece} if destroyed else {})
    assert token(position, "j4") == ("." if destroyed else piece)


def test_a_sphinx_stops_a_beam_unharmed():
    (beam,) = sparse("khet2", j8="sPsw").trace(Color.SILVER).beams
    assert (str(beam.squares[-1]), beam.heading) == ("a8", Direction.W)
    assert (beam.reaches_wall, beam.destroyed) == (False, None)


def test_a_hit_takes_only_the_top_of_a_stack():
    position, shot = sparse("khet1", j1="sO2").play(Move.parse("h2h3")).fire()
    assert (names(shot), hits(shot), token(position, "j1")) == ("j1", {"j1": "sO2"}, "sO1")


def test_tracing_destroys_nothing():
    position = sparse(j7="sPsw")
    assert hits(position.trace(Color.SILVER)) == {"c7": "rK"}
    assert (token(position, "c7"), position.result) == ("rK", None)


def test_hitting_the_other_pharaoh_wins():
    won = after(sparse(i7="sPsw"), "i7j7")
    assert (won.result, won.legal_moves) == (Result(Ending.PHARAOH_HIT, Color.SILVER), ())


def test_hitting_ones_own_pharaoh_is_legal_and_loses():
    assert after(sparse(i2="sPsw"), "i2j2").result == Result(Ending.PHARAOH_HIT, Color.RED)


def test_the_example_in_the_module_is_true():
    assert doctest.testmod(engine.khet.position) == (0, 3)
