import random

import pytest
from support.analysis import plays

from engine.app.games import GO, KHET
from engine.go.board import BLACK, WHITE, diagram
from engine.go.set_up_kit import GoKit
from engine.khet.pieces import Kind, Square
from engine.khet.set_up_kit import KhetKit
from engine.match import grading
from engine.match.errors import IllegalMove
from engine.match.markup import Marker
from engine.match.match import Match
from engine.match.set_up_kit import Tool
from engine.match.tree_grid import TreeGrid

FORKED = b"(;SZ[9]PB[Ann]GN[Club];B[ee](;W[cc](;B[gg];W[gc])(;B[cg]))(;W[gg];B[cc])(;W[aa]))"
KHET_FORKED = b"Laserpaws Khet 2\nmoves: j4j3 g3h3 ( c7c6 j3j4 ) j3j4"
SILVER, RED = 1, 2


def reviewed(game, text):
    match = Match(game.read(text))
    match.begin_review()
    return match


def picture(grid, name):
    columns, rows = (1 + max(cell[axis] for cell in grid.nodes) for axis in (0, 1))
    cells = [[grid.nodes.get((x, y)) for x in range(columns)] for y in range(rows)]
    return [" ".join(name(node) if node else ".." for node in row) for row in cells]


def test_variations_hang_below_the_main_line_and_never_cross():
    def name(node):
        return node.position.name_of(node.action.point) if node.parent else "<>"

    assert picture(TreeGrid(GO.read(FORKED).tree.root), name) == [
        "<> E5 C7 G3 G7",
        ".. .. .. C3 ..",
        ".. .. G3 C7 ..",
        ".. .. A9 .. ..",
    ]


def test_a_khet_move_and_its_shot_share_a_column():
    grid = TreeGrid(KHET.read(KHET_FORKED).tree.root)
    assert picture(grid, lambda node: f"{node.number:02}") == ["00 01 02 03", ".. .. 02 03"]


def some_move(match, dice):
    position = match.position
    if position.is_mid_turn:
        return KHET.read(KHET_FORKED).tree.last().action
    if hasattr(position, "cells"):
        return plays(dice.choice("ABCD") + dice.choice("123"))[0]
    return dice.choice(position.position.legal_moves)


@pytest.mark.parametrize(("game", "text", "place"), [(GO, FORKED, "C3"), (KHET, KHET_FORKED, "c3")])
def test_any_run_of_edits_can_be_saved_undone_and_redone(game, text, place):
    match, dice = reviewed(game, text), random.Random(3)
    written = [game.write(match.record)]
    for step in range(80):
        node = dice.choice(list(TreeGrid(match.tree.root).cells))
        match.look_at(node)
        match dice.randrange(7):
            case 0 if node.parent:
                match.delete(node.turn()[0])
            case 1:
                match.promote(node)
            case 2:
                match.mark(node, (Marker("label", place, f"]}}\\{step}"), Marker("cross", place)))
            case 3:
                match.describe({1: f"Bo {step}"}, {"Event": f"Cup #{step} {{"})
                assert game.read(game.write(match.record)).about == match.record.about
            case 4:
                match.comment(node, f"Note {step}")
            case _ if node.position.is_playing:
                try:
                    match.try_out(some_move(match, dice), extends=step % 2)
                except IllegalMove:
                    continue
        written[len(match.edits.done) :] = [content := game.write(match.record)]
        cells = TreeGrid(game.read(content).tree.root).cells
        assert [n.markup for n in cells] == [n.markup for n in TreeGrid(match.tree.root).cells]
    assert len(written) > 40
    for content in reversed(written[:-1]):
        match.undo_edit()
        assert game.write(match.record) == content
    for content in written[1:]:
        match.redo_edit()
        assert game.write(match.record) == content


def test_promoting_a_variation_of_ones_own_game_earns_nothing():
    match = reviewed(GO, b"(;SZ[9]LPV[2]LPO[W 2];B[ee](;W[cc])(;W[aa];B[cc]))")
    match.promote(other := match.tree.root.children[0].children[1])
    match.end_review()
    assert match.tree.current is other.children[0]
    assert (match.record.is_assisted, match.record.is_rated) == (True, False)


def test_a_detail_can_be_emptied():
    match = reviewed(GO, FORKED)
    match.describe({}, {"Event": "", "Result": "W+2.5"})
    assert GO.read(GO.write(match.record)).about == {"Result": "W+2.5"}


@pytest.mark.parametrize("is_helped", [False, True])
def test_undoing_a_promotion_restores_the_games_standing_but_forgets_no_help(is_helped):
    match = reviewed(GO, b"(;SZ[9]LPV[2]LPO[W 2];B[ee](;W[cc])(;W[aa];B[cc]))")
    match.promote(match.tree.root.children[0].children[1])
    if is_helped:
        match.advise("analysis")
    match.undo_edit()
    assert (match.record.is_assisted, match.record.is_rated) == (is_helped, True)
    match.redo_edit()
    assert (match.record.is_assisted, match.record.is_rated) == (True, False)


@pytest.mark.parametrize(
    ("comment", "toggled"),
    [
        ("A BRIGHT idea.", "A BRIGHT idea.\nRIGHT"),
        ("A BRIGHT idea.\nRIGHT", "A BRIGHT idea."),
        ("The TOP RIGHT corner", "The TOP RIGHT corner\nRIGHT"),
        ("The TOP RIGHT corner\nRIGHT", "The TOP RIGHT corner"),
        ("Correct. White dies.", "White dies."),
        ("Wrong shape, but it works.", "Wrong shape, but it works.\nRIGHT"),
        ("WRONG", "RIGHT"),
        ("a" + " " * 100_000 + "b\nRIGHT", "a" + " " * 100_000 + "b"),
    ],
    ids=range(8),
)
def test_correct_ending_reverses_the_solvers_verdict_and_keeps_the_other_words(comment, toggled):
    (node := GO.read(b"(;SZ[9];B[ee])").tree.last()).comment = comment
    was_right, node.comment = grading.says_right(node), grading.with_right_toggled(node)
    assert (node.comment, grading.says_right(node)) == (toggled, not was_right)


@pytest.mark.parametrize("comment", ["[%ring c4]", "[%label c4 a}b]", "\\[%ring c4]"])
def test_a_khet_comment_that_looks_like_a_mark_stays_a_comment(comment):
    record, mark = KHET.read(KHET_FORKED), Marker("label", "c4", "a}\\")
    record.tree.root.comment, record.tree.root.markup = comment, (mark,)
    root = KHET.read(KHET.write(record)).tree.root
    assert (root.comment, root.markup) == (comment, (mark,))
    assert KHET.read(b"Laserpaws Khet 1\nmoves: {[%ring c4]}").tree.root.comment == "[%ring c4]"


def test_a_go_stone_is_refused_if_any_would_have_no_liberties():
    kit, position = GoKit(), GO.read(b"(;SZ[5]AB[aa][ee]AW[ba])").tree.root.position
    with pytest.raises(IllegalMove, match="stone at A5 would have no liberties"):
        kit.apply(position, Tool("", WHITE), "A4")
    position = kit.apply(kit.apply(position, Tool("", BLACK), "A5"), Tool("", BLACK), "B5")
    wider = kit.with_terms(position, {"size": 6})
    assert diagram(wider.cells, 6) == [".X....", "......", "......", "......", "....X.", "......"]


def khet(rules):
    return KHET.read(f"Laserpaws Khet 2\nrules: {rules}".encode()).tree.root.position


@pytest.mark.parametrize(
    ("rules", "tool", "square", "reason"),
    [
        ("basic", Tool("", SILVER, Kind.PYRAMID), "a3", "a3 is reserved for Red"),
        ("basic", Tool(""), "e1", "Silver needs its pharaoh"),
        ("basic", Tool("", SILVER, Kind.PHARAOH), "f8", "Red needs its pharaoh"),
        ("khet2", Tool(""), "j1", "a sphinx stands on j1"),
    ],
)
def test_an_impossible_khet_position_is_refused_with_the_reason(rules, tool, square, reason):
    with pytest.raises(IllegalMove, match=reason):
        KhetKit().apply(khet(rules), tool, square)


def test_a_khet_piece_turns_when_it_is_put_down_again_and_a_pharaoh_moves():
    kit = KhetKit()
    state = kit.cleared(khet("khet2"))
    for kind, square in [(Kind.PYRAMID, "c3")] * 2 + [(Kind.PHARAOH, "d4"), (Kind.ANUBIS, "d5")]:
        state = kit.apply(state, Tool("", RED, kind), square)
    assert str(kit.apply(state, Tool("", RED, kind), "j1").position.piece_at(Square(9, 0))) == "sXw"
    state = kit.with_terms(state, kit.terms(state) | {"rules": "basic"})
    pieces = {str(square): str(piece) for square, piece in state.position.pieces().items()}
    assert pieces == {"e1": "sK", "c3": "rPse", "d4": "rK", "d5": "rO1"}
