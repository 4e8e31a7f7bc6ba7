import math
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from support.go import at, diagram, play
from support.network import network

from engine.core.worker import never_stop
from engine.go.ai import blasts
from engine.go.ai.lines import Line, margin_of
from engine.go.ai.moves import legal_moves
from engine.go.ai.search import Budget, Search
from engine.go.ai.values import POINTS_WORTH
from engine.go.board import BLACK, PASS, WHITE
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup

OPENING = play(Position.start(Setup(9)), "E5 C4 G4 E3")


def search_of(search, position, visits, stop=None, moves=None, **budget):
    """Return the move that is best after that many more visits, if any was read."""
    moves, stop = moves or legal_moves(position), never_stop() if stop is None else stop
    search.run(position, moves, network.opinion(position), Budget(visits, **budget), stop)
    return next((line.points[0] for line in search.lines(1, 1)), None)


def visits_of(search):
    return sum(line.visits for line in search.lines(100, 1))


@pytest.mark.parametrize("threads", [1, 4])
def test_every_visit_is_passed_up_and_every_value_is_in_range(monkeypatch, threads):
    monkeypatch.setattr(network, "threads", threads)
    search_of(search := Search(network), OPENING, 63)
    assert visits_of(search) == search.visits == 63
    assert all(0 < line.win_rate < 1 and abs(line.value) < 1.5 for line in search.lines(100, 1))


@pytest.mark.parametrize("depth", [1, 2])
def test_what_was_read_of_the_line_played_is_kept(depth):
    search_of(search := Search(network), OPENING, 200)
    line = search.lines(1, depth + 1)[0].points
    search_of(search, reduce(Position.play, line[:depth], OPENING), 0)
    assert max(search.lines(100, 1), key=lambda each: each.visits).points == line[depth:]


@pytest.mark.parametrize(("deepens", "visits"), [(False, 20), (True, 40)])
def test_only_a_search_that_deepens_goes_on_with_the_same_position(deepens, visits):
    search = Search(network, deepens=deepens)
    for _ in range(2):
        search_of(search, OPENING, 20)
    assert visits_of(search) == visits


def test_inherited_visits_are_valued_from_the_lead_expected_now():
    def values(expected_lead):
        search_of(search := Search(network), OPENING, 100)
        later = reduce(Position.play, search.lines(1, 2)[0].points, OPENING)
        opinion = replace(network.opinion(later), lead=expected_lead)
        search.run(later, legal_moves(later), opinion, Budget(0), never_stop())
        return np.mean([line.value for line in search.lines(100, 1)])

    assert values(-1000.0) - values(1000.0) == pytest.approx(2 * POINTS_WORTH, abs=1e-4)


def test_it_keeps_to_the_moves_allowed_however_unlikely():
    allowed = [at("A1", 9), at("J9", 9)]
    assert search_of(search := Search(network), OPENING, 40, moves=allowed) in allowed
    assert {line.points[0] for line in search.lines(32, 1)} <= set(allowed)


def test_it_stops_when_told():
    search_of(search := Search(network), OPENING, 10**4, np.ones(1, np.int64))
    assert search.visits == 0


def test_stopping_early_saves_visits_and_leaves_the_same_move_most_visited():
    full, thrifty = Search(network), Search(network)
    search_of(thrifty, OPENING, 120, stops_early=True)
    search_of(full, OPENING, 120)
    favourites = [max(s.lines(32, 1), key=lambda line: line.visits).points for s in (thrifty, full)]
    assert favourites[0] == favourites[1]
    assert thrifty.visits < full.visits


@pytest.mark.parametrize(("visits", "is_chosen"), [(50, True), (3, False)])
def test_a_better_move_is_chosen_over_the_most_visited_once_it_is_well_read(visits, is_chosen):
    assert (0.2 - margin_of(0.04, visits) > -margin_of(0.04, 100)) == is_chosen


def test_no_line_holds_suicide_or_repeats_a_board():
    position = play(Position.start(Setup(2, komi=0.5)), "A1 B2")
    search_of(search := Search(network), position, 300)
    for line in search.lines(32, 50):
        reduce(Position.play, line.points, position)


def test_lines_are_legal_and_judged_for_the_side_to_move():
    position = replace(OPENING, setup=Setup(9, komi=-20.5))
    search_of(search := Search(network), position, 64)
    best = search.lines(1, 3)[0]
    assert reduce(Position.play, best.points, position).turn == WHITE
    assert 15 < best.lead < 50
    assert best.win_rate > 0.9


WALLED = """
    . . X O . O .
    . . X O . O .
    X X X O O O O
    . . X O . . .
    X X X O O O O
    . . X O . X .
    . . X O . . .
"""


@pytest.mark.parametrize(("rules", "lead"), [("chinese", -7.5), ("japanese", -4.5)])
def test_a_second_pass_is_valued_by_the_count_without_the_dead_stones(rules, lead):
    position = diagram(WALLED, WHITE, komi=0.5, rules=rules).play(PASS)
    assert position.play(PASS).score(frozenset([at("F2", 7)])).black_lead == lead
    search_of(search := Search(network), position, 5, moves=[PASS])
    assert [(line.lead, line.win_rate) for line in search.lines(2, 5)] == [(lead, 0)]


def test_it_passes_to_win_when_a_move_would_cost_the_deciding_point():
    position = diagram(WALLED, WHITE, komi=-4.5, rules="japanese").play(PASS)
    assert search_of(Search(network), position, 60, moves=[at("A7", 7), PASS]) == PASS


def test_a_line_is_chosen_for_what_is_left_of_it_after_the_opponents_blast(monkeypatch):
    powers = Powers("cat", WHITE, range(3, 4), reach=3)
    position = replace(OPENING, setup=Setup(9, powers=powers))
    bold, solid = at("C6", 9), at("F4", 9)

    def leads(positions):
        """For the side to move. Only losing the bold stone makes a difference."""
        is_bold = positions[0].cells[bold] == BLACK
        return np.array([-10.0 * (is_bold and p.cells[bold] != BLACK) for p in positions])

    monkeypatch.setattr(network, "leads", leads)
    lines = [Line((bold,), 9, 4.0, 0.2), Line((solid,), 5, 2.0, 0.1)]
    assert blasts.is_blast_near(position)
    assert (
        blasts.best_allowing_for_blasts(network, position, lines, math.inf, never_stop()) == solid
    )
    assert blasts.best_allowing_for_blasts(network, position, lines, 0.0, never_stop()) == bold
