import sys
from itertools import groupby

import numpy as np
import pygame
import pytest
from support.desktop import desktop, run, xdotool
from support.tables import DUEL, KhetSitter

from engine.khet.pieces import Color, Move, Square, Turn
from engine.khet.state import FIRE
from engine.khet.table import highlights
from engine.khet.table.furniture import BUTTON
from engine.khet.table.layout import BEAM_HEIGHT, HALF_SIZE, PITCH, Layout
from engine.table.orbit import Orbit
from tests.khet.boards import sparse


@pytest.fixture
def sitter(app):
    return KhetSitter(app)


@pytest.mark.parametrize(("yaw", "pitch"), [(0, 0), (130, -33), (-70, 35)])
def test_the_grabbed_point_stays_under_the_cursor(sitter, yaw, pitch):
    sitter.start()
    table = sitter.table
    table.orbit.turn(yaw, pitch)
    while table.orbit.update(0.1):
        pass
    sitter.press(sitter.pixel("e1", 1.3))
    for corner in ["a8", "j8", "j1", "a1"]:
        sitter.hover(pixel := sitter.pixel(corner, 1.3), buttons=(1, 0, 0))
        grip = sitter.board.input.grip
        assert (str(grip.touch.square), grip.touch.place[1] > 1) == ("e1", True)
        assert (
            np.linalg.norm(table.camera.pixels_of(grip.touch.place + grip.carry.offset) - pixel) < 1
        )


def test_a_drag_moves_and_the_button_fires(sitter):
    sitter.start()
    sitter.drag(sitter.pixel("h2"), sitter.pixel("g2"))
    sitter.finish_show()
    assert sitter.moved == "h2g2"
    sitter.click(sitter.table.camera.pixels_of(BUTTON))
    assert sitter.table.match.tree.actions() == [Move.parse("h2g2"), FIRE]


def test_an_illegal_drop_glides_back_and_says_why(sitter):
    sitter.start()
    sitter.drag(sitter.pixel("h2"), sitter.pixel("i1"))
    assert "Only Red may stand" in sitter.prompt()
    far = np.linalg.norm(sitter.board.input.carry.offset)
    sitter.scene.update(0.1)
    assert 0 < np.linalg.norm(sitter.board.input.carry.offset) < far
    sitter.scene.update(1)
    assert (sitter.board.input.carry, sitter.moved) == (None, "None")


@pytest.mark.parametrize(("across", "move"), [(1.8, "h2+"), (-1.8, "h2-"), (0.35, "None")])
def test_a_right_drag_turns_a_piece_once_it_has_gone_far_enough(sitter, across, move):
    sitter.start()
    sitter.drag(
        sitter.pixel("h2", 0.15, (0, 0, 0.8)), sitter.pixel("h2", 0.15, (across, 0, 0.8)), 3
    )
    assert sitter.moved == move


def test_clicks_and_turn_arrows_do_the_same_and_a_move_can_be_taken_back(sitter):
    sitter.start()
    table = sitter.table
    sitter.click(sitter.pixel("h2"))
    assert sorted(map(str, sitter.board.selection.targets())) == [
        "g1",
        "g2",
        "h1",
        "h3",
        "i2",
        "i3",
    ]
    sitter.click(sitter.pixel("i3", 0))
    sitter.finish_show()
    assert sitter.moved == "h2i3"
    sitter.push("Take back")
    sitter.click(sitter.pixel("h2"))
    arrow = highlights.badge_places(sitter.board.layout, sitter.board.selection, table.camera)[
        Turn.ANTICLOCKWISE
    ]
    sitter.click(table.camera.pixels_of(arrow))
    assert sitter.moved == "h2-"


@pytest.mark.parametrize(("height", "move"), [(1.0, "d1^d2"), (0.1, "d1d2")])
def test_a_stack_taken_by_its_top_leaves_the_bottom(sitter, height, move):
    sitter.start("rules: khet1")
    sitter.drag(sitter.pixel("d1", height), sitter.pixel("d2", height))
    assert sitter.moved == move


def test_the_preview_warns_before_a_shot_at_ones_own_pharaoh(sitter):
    sitter.start(DUEL + "moves: j4j3...")
    assert "your own pharaoh" in sitter.prompt()
    sitter.push("Beams")
    assert "your own pharaoh" not in sitter.prompt()


def test_a_win_sweeps_the_board_leaves_its_beam_lit_and_ends_all_moves(sitter):
    def colors():
        picture = sitter.loop.picture()
        places = ("g3", 0), ("h5", BEAM_HEIGHT), ("j5", 0.5, (0.6, 0, -0.2))
        return [
            np.array(picture.get_at(sitter.pixel(*at).astype(int).tolist())[:3]) for at in places
        ]

    sitter.start(DUEL + "moves: j4j5...")
    sitter.push("Beams")
    tile, air, piece = colors()
    sitter.keys(pygame.K_SPACE)
    names = []
    while moment := sitter.table.timeline.moment:
        names.append(moment.phase.name)
        sitter.loop.step([], moment.phase.seconds)
    assert [name for name, _ in groupby(names)] == [
        "beam",
        "swell",
        "explosion",
        "landing",
        "sweep",
    ]
    after = colors()
    assert (after[0] > tile + 10).all()
    assert air[0] < 90 < 220 < after[1][0]
    assert abs(after[2] - piece).max() < 25
    assert "Silver wins: pharaoh hit" in sitter.prompt()
    sitter.drag(sitter.pixel("e1"), sitter.pixel("e2"))
    assert sitter.table.match.tree.actions() == [Move.parse("j4j5"), FIRE]


def test_a_tall_piece_does_not_hide_the_square_ahead_of_it(sitter):
    sitter.start()
    sitter.click(sitter.pixel("e1"))
    sitter.click(sitter.pixel("e2", 0))
    assert sitter.moved == "e1e2"
    sitter.finish_show()
    sitter.keys(pygame.K_BACKSPACE)
    assert not sitter.table.match.tree.root.children


def test_the_hint_finds_the_win(sitter):
    sitter.start(DUEL)
    sitter.push("Hint")
    sitter.wait_until(lambda: "Hint:" in sitter.prompt())
    assert "move the pyramid on j4 to j5. The shot then hits Red's pharaoh" in sitter.prompt()


def test_the_cat_waits_while_the_player_steps_through_the_moves(sitter):
    sitter.start("cat: red\nmoves: h2g2 c7c6 g2h2 c6c7")
    sitter.push("h2g2")
    sitter.scene.update(1)
    assert (len(sitter.table.match.tree.actions()), sitter.app.worker.is_busy) == (2, False)
    sitter.keys(pygame.K_PERIOD, pygame.K_PERIOD)
    sitter.push("Play on from here (A)")
    sitter.let_cat_play()
    assert len(sitter.table.match.tree.actions()) == 8


def test_a_copy_is_saved_and_opened_by_name_and_replaces_nothing_unasked(sitter, tmp_path):
    def choose(key, path):
        sitter.keys(key, mod=pygame.KMOD_CTRL)
        sitter.send(pygame.TEXTINPUT, text=str(path))
        sitter.keys(pygame.K_RETURN)
        sitter.loop.step(pygame.event.get(), 0)

    sitter.start("moves: h2g2")
    choose(pygame.K_s, tmp_path / "mine")
    sitter.start()
    choose(pygame.K_s, tmp_path / "mine.khet")
    sitter.push("Keep it")
    choose(pygame.K_o, tmp_path / "mine.khet")
    assert sitter.table.match.tree.actions() == [Move.parse("h2g2"), FIRE]
    assert "Moves: 1; red to move" in run("show", tmp_path / "mine.khet").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="xdotool needs X11")
@pytest.mark.usefixtures("display")
def test_a_real_drag_and_shot_are_answered_by_the_cat(tmp_path):
    camera, layout = Orbit(HALF_SIZE, PITCH).camera((800, 600), is_flat=False), Layout(Color.SILVER)
    with desktop(tmp_path, "khet") as window:
        window.point_at(camera.pixels_of(layout.at(Square.parse("h2"), 0.3)))
        xdotool("mousedown", 1)
        window.point_at(camera.pixels_of(layout.at(Square.parse("g2"), 0.3)))
        xdotool("mouseup", 1)
        record = window.wait_for(lambda r: len(r.tree.actions()) == 4, lambda: window.keys("space"))
    assert record.tree.actions()[:2] == [Move.parse("h2g2"), FIRE]


def test_after_a_draw_the_card_does_not_say_that_the_game_was_given_up(sitter):
    start = sparse(c7=".", h2="sPne", j6="sPsw", e6="sK", d4="rK", i4="sEne")
    sitter.start("position:\n" + "\n".join(start.rows()) + "\nmoves: i4j4...")
    sitter.table.match.play(FIRE)
    sitter.finish_show()
    sitter.wait_until(lambda: "Looking" not in sitter.prompt())
    assert "move 1 (i4j4). That gives up a chance to win." in sitter.prompt()
