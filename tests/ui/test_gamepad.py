import sys

import numpy as np
import pygame
import pytest
from support.gamepad import VirtualPad
from support.tables import GoSitter, KhetSitter

from engine.core.settings import PREFERENCES
from engine.input.bindings import controls, player
from engine.input.commands import AtGo, OnWalk
from engine.input.gamepad import FIRST_REPEAT, REPEAT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it finds SDL in Linux's way")


@pytest.fixture
def go(app):
    sitter = GoSitter(app)
    sitter.start()
    return sitter


@pytest.fixture
def pad(go):
    yield VirtualPad(go)
    go.loop.gamepads.close()
    pygame.joystick.quit()
    player.uses_gamepad = False


def turns(sitter):
    sitter.finish_show()
    return sitter.table.match.tree.current.number


def test_go_is_played_by_the_buttons_and_the_menu(go, pad):
    pad.press("Up", "Left", "A")
    assert turns(go) == 1
    pad.choose("Undo")
    assert turns(go) == 0
    pad.choose("Pass")
    assert turns(go) == 1
    pad.choose("Review")
    pad.choose("< First or last move")
    assert turns(go) == 0
    assert ("A", "Play at the cursor") in controls(AtGo)
    go.keys(pygame.K_c)
    assert ("Enter", "Play at the cursor") in controls(AtGo)


def test_a_khet_piece_is_turned_taken_back_and_fired(app, pad):
    khet = KhetSitter(app)
    khet.start()
    khet.board.selection.next_choice()
    for last in "BX":
        pad.press("A", "RB")
        khet.finish_show()
        assert khet.position.is_mid_turn
        pad.press(last)
        khet.finish_show()
        assert not khet.position.is_mid_turn
    assert khet.position.turn != khet.table.match.tree.root.position.turn


def test_a_stick_has_a_dead_zone_and_repeats_without_chatter(go, pad):
    go.app.open_settings()
    pad.press("RB", "Down")

    def volume():
        return go.app.settings[PREFERENCES]["volume"]

    pad.tilt(left_x=-0.2)
    assert volume() == 70
    for travel in (-0.65, -0.5, -0.65):
        pad.tilt(left_x=travel)
    assert volume() == 60
    for seconds in (FIRST_REPEAT, REPEAT / 2, 5):
        pad.run(seconds)
    assert volume() == 40


def test_a_trembling_stick_wakes_nothing_but_a_push_turns_the_table(go, pad):
    pad.set(left_x=0.1, right_y=-0.15)
    assert not go.loop.gamepads.has_input()
    pad.set(right_x=1)
    assert go.loop.gamepads.has_input()
    pad.run()
    assert pad.run(0.1) == 0
    assert go.table.camera.yaw > 5


def test_unplugging_stops_the_dog_and_another_pad_takes_over(go, pad):
    go.app.go_for_a_walk()
    go.scene.director.begin(None)
    walker = go.scene.walker
    start = walker.place.copy()
    pad.tilt(left_y=-1)
    pad.run(0.1)
    trot = walker.speed
    pad.hold("RB")
    pad.run(0.1)
    assert walker.speed > trot > 0
    assert not np.allclose(walker.place, start)
    assert OnWalk.SNIFF.label() == "Sniff (Y)"
    pad.unplug()
    pad.run(0.1)
    assert walker.speed == 0
    assert OnWalk.SNIFF.label() == "Sniff (F)"
    VirtualPad(go).press("X")
    assert walker.is_airborne


def test_a_window_in_the_background_ignores_the_pad(go, pad):
    go.send(pygame.WINDOWFOCUSLOST)
    pad.press("Up", "A")
    assert turns(go) == 0


def test_a_name_is_typed_on_screen(go, pad):
    go.app.open_settings()
    pad.press("Up", "Up", "Up", "Up", "A", "Y", "A", "Right", "A", "A", "X", "Y", "A")
    assert go.app.settings[PREFERENCES]["name"] == "qw"
