import math
from itertools import pairwise

import pytest

from engine.core.worker import never_stop
from engine.khet.ai.player import LEVELS, counted_strength, decide, shared_searcher, strength_of
from engine.khet.ai.searcher import Strength
from engine.khet.ai.state import win_after
from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.state import FIRE, State
from engine.match import levels
from tests.khet.boards import after, random_position, sparse
from tools.khet.games import opening, play_out
from tools.khet.ratings import match_points


def cat_plays(position, level, seed=0, moves=()):
    actions = [action for move in moves for action in (Move.parse(move), FIRE)]
    return str(decide(State(position), actions, level, seed, stop=never_stop()).action)


def loses_at_once(position, move):
    result = position.after(move).result
    return result is not None and result.winner is position.to_move.opponent


def test_whole_levels_are_those_of_the_table():
    assert {level: counted_strength(level) for level in levels.LEVELS} == LEVELS


def test_every_quarter_step_searches_more_and_lapses_less():
    for weaker, stronger in pairwise(map(strength_of, levels.STEPS)):
        assert weaker.nodes < stronger.nodes
        assert weaker.lapses > stronger.lapses
        assert weaker.noise >= stronger.noise
        assert weaker.seconds <= stronger.seconds


def test_the_top_level_is_two_seconds_at_full_strength():
    assert strength_of(10) == Strength(seconds=2)
    assert strength_of(9.75).nodes < math.inf


@pytest.mark.parametrize("level", [3, 3.0, 1.25, 4.75])
def test_the_cat_answers_for_the_position_after_the_moves_given(level):
    start = Position.start()
    reply = cat_plays(start, level, moves=["h2g2"])
    assert Move.parse(reply) in after(start, "h2g2").legal_moves
    assert reply == cat_plays(start, level, moves=["h2g2"])


def test_level_one_never_shoots_its_own_pharaoh_when_it_has_a_choice():
    aimed_at_itself = sparse(j2="sPsw", e4="sPne", e5="sSne")
    positions = [aimed_at_itself] * 20 + [random_position("basic", seed) for seed in range(20)]
    for seed, position in enumerate(positions):
        assert not loses_at_once(position, Move.parse(cat_plays(position, 1, seed)))


def test_level_one_overlooks_a_threat_more_often_than_level_five():
    threatened = sparse(b3="rPne", e4="sPne", e5="sSne")

    def oversights(level):
        replies = [after(threatened, cat_plays(threatened, level, seed)) for seed in range(40)]
        choices = [shared_searcher().choose(position, Strength(depth=1)) for position in replies]
        return sum(choice.score == win_after(1) for choice in choices)

    assert oversights(5) < oversights(1) < 20


def test_level_one_loses_to_a_player_who_only_checks_the_shots_on_the_board():
    def points(number):
        def careful(position):
            return str(shared_searcher().choose(position, Strength(depth=1, noise=60), number).move)

        players = {
            Color.SILVER: lambda position: cat_plays(position, 1, number),
            Color.RED: careful,
        }
        return play_out(opening("khet2", number), players).points(Color.RED)

    assert sum(map(points, range(30))) >= 20


def test_a_level_and_a_half_more_wins_most_games(tmp_path):
    assert sum(match_points(tmp_path, 2.75, 1.25, 30)) >= 20
