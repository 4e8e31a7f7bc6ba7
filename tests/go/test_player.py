import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from support.go import at, blast_due, diagram, play
from support.network import network

from engine.core.worker import never_stop
from engine.go.actions import Count, Play
from engine.go.ai import features, groups
from engine.go.ai.ladders import is_caught
from engine.go.ai.mirror import moves_against_mirror
from engine.go.ai.moves import moves_to_search, worthwhile_moves
from engine.go.ai.player import choose_move, decide, propose_dead
from engine.go.ai.strength import strength_at
from engine.go.board import AREA, BLACK, PASS, WHITE, grid, point_at
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast, Powers
from engine.go.record import new_record
from engine.go.setup import FORM, Setup
from engine.match.tree import Resign

FINISHED = """
    . . . X O . . . .
    . . . X O . . . .
    . O . X O . . X .
    . . . X O . . . .
    X X X X O O O O O
    . . . X O . . . .
    . . X X O . O . .
    . . . X O . . . .
    . . . X O . . . .
"""
LADDER = """
    . . . . . . .
    . . X . . . .
    . X O X . . .
    . X . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""


def choice(position, level=8, seed=0):
    return decide(position, [], level, seed, stop=never_stop()).action


def test_a_ladder_works_until_a_stone_stands_in_its_way():
    cells = diagram(LADDER).cells
    assert is_caught(cells, at("C5", 7))
    cells[at("F2", 7)] = WHITE
    assert not is_caught(cells, at("C5", 7))


def test_a_dragon_is_counted_whole_across_its_links_and_without_its_false_eye():
    cells = diagram("""
        . X O O O O .
        X X X X . O .
        O O O O X O .
        . . . O X O .
        . . O O X X O
        . . O X . X O
        . . O O X O O
    """).cells
    counts = groups.group_counts(cells, BLACK)[at("B7", 7)]
    assert counts[[groups.STONES, groups.EYES, groups.EYE_POINTS]].tolist() == [12, 1, 1]


def test_compiled_features_equal_the_plain_ones():
    arguments = (diagram(LADDER).cells, 7, WHITE, 7.5, PASS, np.array([at("D5", 7), 0, -1, -1, -1]))
    planes, facts = features.features(*arguments)
    plain_planes, plain_facts = features.features.__wrapped__(*arguments)
    assert np.array_equal(planes, plain_planes)
    assert np.array_equal(facts, plain_facts)
    assert np.argwhere(planes[features.IN_LADDER]).tolist() == [[2, 2]]


@pytest.mark.parametrize("level", [5, 9])
def test_it_takes_a_big_group_in_atari(level):
    position = diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . X X X X O . .
        . X O O O O X O .
        . X O O O O . O .
        . . X X X X O . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
    """)
    assert [choice(position, level, seed) for seed in range(10)].count(Play(at("G5", 9))) >= 7


@pytest.mark.parametrize("turn", [BLACK, WHITE])
def test_it_passes_when_the_game_is_over_and_not_while_a_wall_is_open(turn):
    position = diagram(FINISHED, turn)
    assert choice(position) == Play(PASS)
    position.cells[[at(name, 9) for name in ["D1", "E1", "D2", "E2"]]] = 0
    assert choice(position) != Play(PASS)


NEUTRAL_POINT_LEFT = """
    . . . X O . . . .
    . X . X O . . O .
    . . . X O . . . .
    X X X X O O O O O
    . . . X . O . . .
    . . . X O O . . .
    . X X X O . O O .
    . . . X O . . . .
    . . . X O . . . .
"""


@pytest.mark.parametrize("level", [1, 8])
@pytest.mark.parametrize(("rules", "reply"), [("chinese", "E5"), ("japanese", "pass")])
def test_after_a_pass_it_fills_a_neutral_point_only_if_that_scores(level, rules, reply):
    position = diagram(NEUTRAL_POINT_LEFT, WHITE, rules=rules).play(PASS)
    assert choice(position, level) == Play(at(reply, 9))


@pytest.mark.parametrize(("surprise", "is_read"), [(0, True), (10, False)])
def test_a_pass_is_searched_only_if_the_count_would_give_the_lead_expected(surprise, is_read):
    position = diagram(NEUTRAL_POINT_LEFT)
    lead = position.score(frozenset()).black_lead + surprise
    opinion = replace(network.opinion(position), lead=lead)
    opinion.policy[PASS] = opinion.policy[at("E5", 9)] - 1
    moves = moves_to_search(network, position, opinion)
    assert (moves[0], PASS in moves) == (at("E5", 9), is_read)


def test_under_japanese_rules_it_plays_a_neutral_point_that_forces_a_connection():
    position = diagram(
        """
        . . . X O . . . .
        . X . X O . . O .
        . . . X O . . . .
        X X X X O O O O O
        . . . X O . . . .
        . . . X O . O O .
        . X X X O . . . .
        . . . X X O O O .
        . . X . O . O . .
        """,
        WHITE,
        rules="japanese",
    )
    assert choice(position.play(PASS)) == Play(at("D1", 9))


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_no_move_that_gives_up_a_seki_is_worth_considering(rules):
    position = diagram(
        """
        . . X . O . . O X
        X X X X O O O O X
        O O O O X X X X X
        . . . O X . . . .
        . O . O X . . X .
        . . . O X . . . .
        . O . O X . X . .
        . . . O X . . . .
        . . . O X . . . .
        """,
        WHITE,
        rules=rules,
    )
    fatal = {at(name, 9) for name in ("D9", "F9", "G9")}
    assert not fatal & set(worthwhile_moves(network, position, network.opinion(position)))


def test_it_does_not_pass_on_the_networks_word_alone(monkeypatch):
    position = diagram("""
        . . . X O . . . .
        . . . X O . . . .
        . . . X O . X X .
        . . . X O . X . X
        X X X X O . . X .
        . . . X O . X X X
        . . X X O . X . .
        . . . X O . . X .
        . . . X O . . . .
    """)
    halves = np.zeros((2, AREA), np.float32)
    for row in halves:
        grid(row, 9)[:] = [1] * 4 + [-1] * 5  # It is sure that Black's living group is dead.
    opinion = replace(network.opinion(position), ownership=halves[0])
    monkeypatch.setattr(network, "ownership_either_way", lambda position: halves)
    assert worthwhile_moves(network, position, opinion)


LOST_FOR_BLACK = """
    . X O . O . O . .
    X X O O O O . O .
    . X O . O . O . O
    X X O O . O O O .
    . . . O O . . O .
    X X O . O O O . O
    . X O O . O . O .
    X X O . O . O . .
    . X O . . O . . .
"""


def test_only_the_strong_levels_resign_and_only_a_hopeless_game():
    lost = diagram(LOST_FOR_BLACK)
    assert choice(lost, 8) == Resign(BLACK)
    assert isinstance(choice(lost, 7), Play)
    assert isinstance(choice(diagram(LOST_FOR_BLACK, komi=-45.5)), Play)


def test_it_does_not_resign_early_or_before_a_blast_or_after_a_pass():
    with_powers = diagram(LOST_FOR_BLACK, powers=Powers.standard("both", BLACK, 9))
    early = diagram(LADDER, WHITE, komi=-60.5)
    for position in with_powers, early, diagram(LOST_FOR_BLACK, WHITE).play(PASS):
        assert isinstance(choice(position), Play)


def test_the_lowest_level_often_overlooks_an_atari_but_never_fills_an_eye():
    position = diagram("""
        . X . X . X O . .
        X X X X X X O . .
        O O O O O O O . .
        . . . . . . . . .
        . . . X . . . . .
        . . X O X . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
    """)
    position = replace(position, last_move=at("C7", 9))
    moves = [
        choose_move(
            network, position, strength_at(1, 9), np.random.default_rng(seed), never_stop()
        )[0]
        for seed in range(60)
    ]
    assert not {at(eye, 9) for eye in ("A9", "C9", "E9")} & set(moves)
    assert moves.count(at("D3", 9)) < 10


@pytest.mark.parametrize("komi", [150, -150])
def test_a_huge_komi_leaves_its_opening_sensible_and_counts_in_its_lead(komi):
    position, random = Position.start(Setup(19, komi)), np.random.default_rng(0)
    assert network.opinion(position).lead == pytest.approx(7 - komi, abs=10)
    for _ in range(4):
        position = position.play(
            choose_move(network, position, strength_at(8, 19), random, never_stop())[0]
        )
    stones = grid(position.cells, 19)[2:-2, 2:-2]
    corners = [np.rot90(stones, turns)[:3, :3] for turns in range(4)]
    assert sum(corner.any() for corner in corners) >= 3
    assert np.count_nonzero(stones) == 4


def test_its_openings_differ():
    start = Position.start(Setup(19))
    assert len({choice(start, 8, seed) for seed in range(6)}) > 2


@pytest.mark.parametrize("size", [9, 19])
def test_with_no_komi_it_captures_the_centre_from_a_player_who_mirrors(size):
    centre = point_at(size // 2, size // 2)
    position = Position.start(Setup(size, komi=0)).play(centre)
    for _ in range(20):
        position = position.after(move := choice(position))
        if position.cells[centre] != BLACK:
            break
        position = position.play(2 * centre - move.point)
    assert position.prisoners[WHITE] > position.prisoners[BLACK] + 3


def test_it_ignores_a_mirror_that_loses_by_the_komi():
    moves = "E5 C3 G7 C7 G3 B5 H5"
    assert moves_against_mirror(play(Position.start(Setup(9, komi=0.5)), moves))
    assert not moves_against_mirror(play(Position.start(Setup(9, komi=7.5)), moves))


def test_it_proposes_the_dead_stones():
    assert propose_dead(diagram(FINISHED), [], stop=never_stop()) == {at("B7", 9), at("H7", 9)}


@pytest.mark.parametrize("level", [8, 10])
def test_a_strong_level_takes_one_of_the_best_blasts(level):
    position = blast_due("""
        . . . . . . . . .
        . X . . . . . X .
        . . X X X X . . .
        . X O O O O X . .
        . X O O O O . . .
        . . X X X X O . .
        . . . . . . . . .
        . O . . O . . O .
        . . . . . . . . .
    """)
    outcomes = [position.blast(blast) for blast in (choice(position, level), *position.blasts)]
    chosen, *others = -network.leads(outcomes)
    assert chosen > np.median(others) + 1
    assert chosen > max(others) - 5


def test_it_declines_when_its_only_blast_would_wreck_its_own_wall():
    position = blast_due(
        """
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . O . . . . . .
        . . . . . . . . .
        X . . . . . . . .
        """,
        laser=False,
    )
    assert position.blasts == (Blast(at("A1", 9), at("C3", 9)),)
    assert choice(position) == DECLINE


@pytest.mark.parametrize("size", [9, 13])
def test_a_searching_level_beats_the_lowest_in_a_game_that_both_finish(size):
    tree = new_record(FORM.defaults() | {"size": size}).tree
    while (position := tree.current.position).is_playing:
        tree.play(choice(position, 8 if position.turn == BLACK else 1, len(tree.actions())))
        assert len(tree.actions()) < 2 * size * size
    assert any(isinstance(action, Blast) and action != DECLINE for action in tree.actions())
    assert position.after(Count(propose_dead(position, [], stop=never_stop()))).winner == BLACK


def test_thinking_leaves_no_telemetry_id_in_the_home_folder(tmp_path):
    script = "import data, engine.core.onnx as o; o.open_model(data.FOLDER / 'go.onnx')"
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    # The import is checked first, so that a fault fails the test before anything can be sent.
    guard = (
        "import os, sys; sys.addaudithook(lambda event, details: event == 'import' and "
        "details[0] == 'onnxruntime' and os.environ['ORT_DISABLE_TELEMETRY']); "
    )
    subprocess.run(
        [sys.executable, "-c", guard + script], env=kept | {"HOME": str(tmp_path)}, check=True
    )
    assert list(tmp_path.iterdir()) == []
