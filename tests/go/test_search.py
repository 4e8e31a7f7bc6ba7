import math
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from support.go import at, diagram, play
from support.network import network

from engine.core.worker import never_stop
from engine.go.ai import blasts
from engine.go.ai.search import POINTS_WORTH, Budget, Line, Search, lower_bound
from engine.go.ai.tree import EXCLUDED, SearchTree, _grow, key_of
from engine.go.board import BLACK, EMPTY, WHITE, points_of
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.setup import Setup

OPENING = play(Position.start(Setup(9)), "E5 C4 G4 E3")


def search_of(search, position, visits, stop=None, moves=None):
    moves = moves or points_of(position.cells, EMPTY)
    return search.best_move(
        position, moves, 0.0, Budget(visits), never_stop() if stop is None else stop
    )


def visits_of(search):
    return sum(line.visits for line in search.lines(100, 1))


def test_every_visit_is_passed_up_and_no_virtual_loss_is_left():
    search_of(search := Search(network), OPENING, 64)
    assert visits_of(search) == search.visits == 64
    assert all(abs(line.value) < 1 + POINTS_WORTH for line in search.lines(100, 1))


def test_what_was_read_of_the_line_played_is_kept():
    search_of(search := Search(network), OPENING, 200)
    search_of(search, reduce(Position.play, search.lines(1, 2)[0].points, OPENING), 8)
    assert visits_of(search) > search.visits


def test_inherited_visits_are_valued_from_the_lead_expected_now():
    def values(expected_lead):
        search_of(search := Search(network), OPENING, 100)
        later = reduce(Position.play, search.lines(1, 2)[0].points, OPENING)
        search.best_move(
            later, points_of(later.cells, EMPTY), expected_lead, Budget(0), never_stop()
        )
        return np.mean([line.value for line in search.lines(100, 1)])

    assert values(-1000.0) - values(1000.0) == pytest.approx(2 * POINTS_WORTH, abs=1e-4)


def test_it_keeps_to_the_moves_allowed():
    search_of(free := Search(network), OPENING, 60)
    allowed = {line.points[0] for line in free.lines(3, 1)[1:]}
    assert search_of(search := Search(network), OPENING, 40, moves=allowed) in allowed
    assert {line.points[0] for line in search.lines(32, 1)} == allowed


def test_it_stops_when_told():
    search_of(search := Search(network), OPENING, 10**4, np.ones(1, np.int64))
    assert search.visits == 0


def test_stopping_early_saves_visits_and_leaves_the_same_move_most_visited():
    moves, full, thrifty = points_of(OPENING.cells, EMPTY), Search(network), Search(network)
    thrifty.best_move(OPENING, moves, 0.0, Budget(120, stops_early=True), never_stop())
    search_of(full, OPENING, 120)
    favourites = [max(s.lines(32, 1), key=lambda line: line.visits).points for s in (thrifty, full)]
    assert favourites[0] == favourites[1]
    assert thrifty.visits < full.visits


@pytest.mark.parametrize(("visits", "is_chosen"), [(50, True), (10, False)])
def test_a_better_move_is_chosen_over_the_most_visited_once_it_is_well_read(visits, is_chosen):
    assert (lower_bound(0.5, visits, 100) > lower_bound(0.0, 100, 100)) == is_chosen


def test_the_tree_refuses_suicide_and_a_repeated_board():
    position, tree = diagram(". X . .\nX . . .\n. . . .\n. . . .", WHITE), SearchTree.empty(4)
    tree.cells[1], tree.turn[1], tree.used[0] = position.cells, WHITE, 2
    past = np.array([key_of(play(position, "C2").cells)])
    assert [_grow(tree, 1, at(name, 4), past) for name in ("A4", "C2", "D1")] == [
        EXCLUDED,
        EXCLUDED,
        2,
    ]


def test_lines_are_legal_and_judged_for_the_side_to_move():
    position = replace(OPENING, setup=Setup(9, komi=-20.5))
    move = search_of(search := Search(network), position, 64)
    best, second = search.lines(2, 3)
    assert (best.points[0], len(best.points)) == (move, 3)
    assert reduce(Position.play, best.points, position).turn == WHITE
    assert min(best.visits, second.visits) > 0
    assert 15 < best.lead < 50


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
