import threading
from dataclasses import replace

import pytest

from engine.core.worker import never_stop
from engine.khet.ai import alphabeta, searcher
from engine.khet.ai.evaluation import board_value
from engine.khet.ai.hashing import key_of
from engine.khet.ai.player import shared_searcher, warm_up
from engine.khet.ai.searcher import PROOF_NODES, Strength
from engine.khet.ai.state import DECIDED, win_after
from engine.khet.pieces import Move, Rules
from engine.khet.position import Position
from engine.match.errors import IllegalMove
from tests.khet.boards import after, diagram, random_position, sparse


def choose(position, seed=0, **strength):
    return shared_searcher().choose(position, Strength(**strength), seed)


def test_it_shoots_the_pharaoh_when_it_can():
    choice = choose(sparse(i7="sPsw"), depth=5)
    assert (str(choice.move), choice.score) == ("i7j7", win_after(1))


def test_a_beam_that_already_rests_on_the_pharaoh_wins_too():
    assert choose(sparse(j7="sPsw"), depth=1).score == win_after(1)


def test_it_takes_a_free_piece():
    position = sparse(i5="sPsw", d5="rPsw")
    assert str(position.play(choose(position, depth=2).move).fire()[1].hits[0].piece) == "rPsw"


def test_one_ply_and_quiescence_are_enough_to_step_out_of_a_threat():
    position = sparse(b3="rPne")
    following = position.after(choose(position, depth=1).move)
    assert choose(following, depth=1).score < DECIDED


# Brute force finds a win in five plies in each, and none sooner.
SILVER_WINS = """
    .    . .    . .    rK   rO1  .  . .
    .    . .    . .    rO1  .    .  . sPnw
    .    . .    . .    sSne .    .  . .
    .    . .    . .    .    rPsw .  . sPsw
    rPne . .    . .    .    .    .  . .
    .    . .    . rSne .    .    .  . .
    rPne . sPnw . sSnw .    .    sK . .
    .    . rSne . .    .    .    .  . .
"""
RED_WINS = """
    rXs  .  .    sSnw . . . rSnw .    .
    .    rK .    rPse . . . rSne .    sPsw
    .    .  .    rPse . . . .    .    .
    rPne .  sSne .    . . . .    .    .
    .    .  .    .    . . . .    rPsw .
    .    .  .    .    . . . .    .    .
    rPne .  .    .    . . . sPnw .    .
    .    .  .    .    . . . sK   .    sXn
"""


@pytest.mark.parametrize(
    "position", [diagram(SILVER_WINS), diagram(RED_WINS, "khet2", "red")], ids=["basic", "khet2"]
)
def test_it_finds_a_quiet_win_in_five_plies_and_carries_it_out(position):
    choice = choose(position, nodes=PROOF_NODES, depth=5)
    assert choice.score == win_after(5)
    defending = position.after(choice.move)
    for defence in defending.legal_moves:
        following = defending.after(defence)
        if following.result:
            assert following.result.winner is position.to_move
        else:
            assert choose(following, depth=5).score >= win_after(3)


def test_it_avoids_a_repetition_when_ahead():
    ahead = sparse("khet2", e5="sPne", f5="sPne", g5="sPne")
    favourite = choose(ahead, depth=1).move
    seen = ahead.after(favourite).board
    assert choose(replace(ahead, earlier=(seen,)), depth=1).move != favourite


def test_a_lapse_overlooks_a_threat_but_takes_a_win():
    threatened = sparse(b3="rPne", e4="sPne", e5="sSne")
    choices = [choose(threatened, seed, depth=5, noise=60, lapses=1) for seed in range(10)]
    assert {choice.depth for choice in choices} == {1}
    replies = [choose(threatened.after(choice.move), depth=1) for choice in choices]
    assert win_after(1) in [reply.score for reply in replies]
    assert str(choose(sparse(i7="sPsw"), depth=5, lapses=1).move) == "i7j7"


def test_lapses_come_at_their_rate_even_if_the_seed_never_changes():
    positions = [Position.start().after(move) for move in Position.start().legal_moves]
    depths = [choose(position, depth=2, lapses=0.25).depth for position in positions]
    assert depths.count(1) / len(depths) == pytest.approx(0.25, abs=0.12)


@pytest.mark.parametrize("lapses", [0, 1])
@pytest.mark.parametrize("rules", Rules)
def test_the_compiled_search_visits_the_nodes_that_plain_python_does(rules, lapses, monkeypatch):
    position = random_position(rules, seed=1)
    fast = choose(position, seed=5, nodes=1500, noise=10, lapses=lapses)
    monkeypatch.setattr(searcher, "_advance", alphabeta.advance)
    slow = choose(position, seed=5, nodes=1500, noise=10, lapses=lapses)
    assert replace(slow, seconds=0) == replace(fast, seconds=0)


@pytest.mark.parametrize("rules", Rules)
def test_keys_and_worth_kept_move_by_move_equal_those_worked_out_afresh(rules, monkeypatch):
    compiled_advance = searcher._advance

    def advance_and_check(search, node_limit):
        frame = search.frames[search.ply]
        if search.ply:
            assert frame.key == key_of(search.cells, frame.color)
            assert frame.value == board_value(search, None)
        return compiled_advance(search, min(node_limit, search.nodes + 200))

    monkeypatch.setattr(searcher, "_advance", advance_and_check)
    choose(random_position(rules, seed=2), nodes=40_000)


def test_the_search_of_the_classic_setup_has_this_fingerprint():
    """It changes with the search or its weights, and such a change needs a match behind it."""
    choice = choose(Position.start("khet2"), depth=6)
    assert (str(choice.move), choice.score, choice.nodes) == ("h2h3", 14, 218189)


def test_a_search_does_not_depend_on_the_one_before():
    position = Position.start("khet1", "dynasty")
    first = choose(position, nodes=20_000)
    choose(position, nodes=100_000)
    assert replace(choose(position, nodes=20_000), seconds=0) == replace(first, seconds=0)


@pytest.mark.parametrize("rules", Rules)
def test_plain_python_searches_as_machine_code_does(rules):
    position, strength = Position.start(rules, "dynasty"), Strength(nodes=1200, noise=40)
    plain = searcher.Searcher(is_compiled=False).choose(position, strength, 7)
    compiled = shared_searcher().choose(position, strength, 7)
    assert replace(plain, seconds=0) == replace(compiled, seconds=0)


def test_another_thread_can_stop_a_search_that_has_no_limit():
    position, stop = Position.start(), never_stop()
    warm_up()
    threading.Timer(0.05, stop.fill, [1]).start()
    assert shared_searcher().choose(position, Strength(), stop=stop).move in position.legal_moves


def test_a_board_crowded_with_stacks_is_searched_like_any_other():
    row = ". . sO2 . sO2 . sO2 . sO2 ."
    rows = ["rK . . . . . . . . .", *[row, row.replace("sO2", "rO2")] * 3, ". . sK . . . . . . ."]
    position = Position.from_rows("khet1", rows)
    assert choose(position, nodes=50_000).move in position.legal_moves


def test_there_is_nothing_to_choose_in_mid_turn_or_after_the_end():
    with pytest.raises(IllegalMove, match="Fire"):
        choose(sparse().play(Move.parse("h2h3")), depth=1)
    with pytest.raises(IllegalMove, match="over"):
        choose(after(sparse(i7="sPsw"), "i7j7"), depth=1)
