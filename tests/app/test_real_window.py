import subprocess
import sys

import pytest
from support.desktop import desktop
from support.go import at

from engine.core.worker import never_stop
from engine.go.actions import Count, Play
from engine.go.ai.player import decide
from engine.go.powers import DECLINE, Blast
from engine.go.table.layout import Layout
from engine.table.orbit import Orbit

pytestmark = [
    pytest.mark.usefixtures("display"),
    pytest.mark.skipif(sys.platform != "linux", reason="xdotool needs X11"),
]
LAYOUT = Layout(9)
CAMERA = Orbit((LAYOUT.half_width, LAYOUT.half_width)).camera((800, 600), is_flat=False)
OFF_THE_BOARD = (770, 330)


def test_a_whole_game_against_the_cat_by_mouse(tmp_path):
    def awaits_player(record):
        position = record.tree.current.position
        is_ours = position.turn != record.far or not position.is_playing
        return is_ours and len(record.tree.actions()) > len(actions)

    with desktop(tmp_path, "go", "--size", "9", "--level", "6") as window:
        window.click(CAMERA.pixels_of(LAYOUT.at(at("E5", 9))))
        actions = []
        while (tree := window.wait_for(awaits_player).tree).current.position.is_playing:
            actions = tree.actions()
            action = decide(tree.root.position, actions, 6, 0, stop=never_stop()).action
            window.click(OFF_THE_BOARD)  # Skips the animation.
            if action in (DECLINE, Play(0)):
                window.keys("d" if action == DECLINE else "p")
            points = (action.source, action.target) if isinstance(action, Blast) else [action.point]
            for point in filter(None, points):
                window.click(CAMERA.pixels_of(LAYOUT.at(point)))
            assert window.wait_for(awaits_player).tree.actions()[len(actions)] == action
        tree = window.wait_for(
            lambda r: r.tree.current.position.result, lambda: window.keys("a")
        ).tree
    blasts = [action for action in tree.actions() if isinstance(action, Blast) and action.target]
    assert {blast.is_pop for blast in blasts} == {True, False}
    assert isinstance(tree.current.action, Count)


def test_a_killed_game_is_continued_from_the_title_by_keyboard(tmp_path):
    with desktop(tmp_path, "go", "--size", "9", "--two-players") as window:
        window.keys("Up", "Up", "Return")
        window.wait_for(lambda record: record.tree.actions())
    with desktop(tmp_path) as window:
        window.keys("Return", "Down", "Left", "Return")
        record = window.wait_for(lambda record: len(record.tree.actions()) == 2)
    assert record.tree.actions() == [Play(at("E6", 9)), Play(at("D5", 9))]


def test_a_shortcut_works_on_a_russian_keyboard(tmp_path):
    with desktop(tmp_path, "go", "--size", "9", "--two-players") as window:
        window.keys("Up")  # X gives xdotool's keyboard a layout of its own only once it is used.
        subprocess.run(["setxkbmap", "ru"], check=True)
        try:
            window.keys("Cyrillic_ze")  # Where P is.
            assert window.wait_for(lambda r: r.tree.actions()).tree.actions() == [Play(0)]
        finally:
            subprocess.run(["setxkbmap", "us"], check=True)
