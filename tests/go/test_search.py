import math
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from support.go import at, diagram, play

from engine.core.thinker import never_stop
from engine.go.ai import blasts
from engine.go.ai.search import POINTS_WORTH, Budget, Line, Search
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


def test_every_visit_is_passed_up_and_no_virtual_loss_is_left():
    search_of(search := Search(), OPENING, 64)
    tree, root = search._tree, search._root
    children = [child for child in tree.children[root] if child > 0]
    assert tree.visits[root] == 1 + search.visits == 1 + tree.visits[children].sum()
    assert abs(tree.total[root] + tree.total[children].sum()) < 1.45


def test_what_was_read_of_the_line_played_is_kept():
    search = Search()
    move, tree = search_of(search, OPENING, 200), search._tree
    child = tree.children[search._root][tree.moves[search._root] == move][0]
    later = OPENING.play(move).play(int(tree.moves[child, 0]))
    search_of(search, later, 8)
    assert tree.visits[search._root] > 1 + search.visits


def test_inherited_visits_are_valued_from_the_lead_expected_now():
    search, moves = Search(), points_of(OPENING.cells, EMPTY)
    search_of(search, OPENING, 100)
    later = reduce(Position.play, search.lines(1, 2)[0].points, OPENING)
    search.best_move(later, moves, 1000.0, Budget(0), never_stop())
    tree, (_, child) = search._tree, search._visited(search._root)[0]
    disappointment = (tree.outcomes[child, 0] - tree.total[child]) / tree.visits[child]
    assert disappointment == pytest.approx(POINTS_WORTH)


def test_it_keeps_to_the_moves_allowed():
    search_of(free := Search(), OPENING, 60)
    allowed = {line.points[0] for line in free.lines(3, 1)[1:]}
    assert search_of(search := Search(), OPENING, 40, moves=allowed) in allowed
    assert {line.points[0] for line in search.lines(32, 1)} == allowed


def test_it_stops_when_told():
    search_of(search := Search(), OPENING, 10**4, np.ones(1, np.int64))
    assert search.visits == 0


def test_stopping_early_saves_visits_and_leaves_the_same_move_most_visited():
    moves, full, thrifty = points_of(OPENING.cells, EMPTY), Search(), Search()
    thrifty.best_move(OPENING, moves, 0.0, Budget(120, stops_early=True), never_stop())
    search_of(full, OPENING, 120)
    favourites = [max(s.lines(32, 1), key=lambda line: line.visits).points for s in (thrifty, full)]
    assert favourites[0] == favourites[1]
    assert thrifty.visits < full.visits


@pytest.mark.parametrize(("visits", "is_chosen"), [(50, True), (10, False)])
def test_a_better_move_is_chosen_over_the_most_visited_once_it_is_well_read(visits, is_chosen):
    search_of(search := Search(), OPENING, 60)
    (usual, favourite), (better, rival), *others = search._visited(search._root)
    tree = search._tree
    tree.visits[[child for _, child in others]] = 1
    tree.visits[[favourite, rival]], tree.total[[favourite, rival]] = (100, visits), (0, visits / 2)
    assert search.lines(1, 1)[0].points == (better if is_chosen else usual,)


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
    move = search_of(search := Search(), position, 64)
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

    monkeypatch.setattr(blasts, "leads", leads)
    lines = [Line((bold,), 9, 4.0), Line((solid,), 5, 2.0)]
    assert blasts.is_blast_near(position)
    assert blasts.best_allowing_for_blasts(position, lines, math.inf, never_stop()) == solid
    assert blasts.best_allowing_for_blasts(position, lines, 0.0, never_stop()) == bold
