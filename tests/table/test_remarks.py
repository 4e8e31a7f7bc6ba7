import re
from itertools import product
from random import Random

import pytest
from pygame import Rect
from support.go import at, diagram

from engine.actors.gestures import GESTURES
from engine.go.actions import Play
from engine.go.board import BLACK, WHITE
from engine.go.table.remarks import remark_on
from engine.match.characters import HOST, HOSTS
from engine.match.tree import Tree
from engine.render.camera import Camera
from engine.table.animals import Animals
from engine.table.avatar import model_of
from engine.ui.audio import sounds
from engine.ui.sheet import Sheet

ATARI = "O O X . .\nX . . . .\n. . . . .\n. . . X O\n. . . . ."


@pytest.mark.parametrize(
    ("move", "cat", "remark"),
    [
        ("B4", BLACK, ("go_takes_many", {"count": 2})),
        ("B4", WHITE, ("go_loses_many", {"count": 2})),
        ("E3", BLACK, ("go_gives_atari", {"point": "E1"})),
        ("C3", WHITE, ("go_centre", {})),
        ("B2", WHITE, None),
    ],
)
def test_a_remark_fits_what_happened(move, cat, remark):
    assert remark_on(Tree(diagram(ATARI)).play(Play(at(move, 5))), cat, lead=0) == remark


ONLY_THE_CATS = ("dot_offered", "dot_caught", "goal_scored")  # And friends play at its tables.


@pytest.mark.parametrize("host", HOSTS.values(), ids=HOSTS)
def test_every_remark_names_real_gestures_sounds_and_details(host):
    def details(lines):
        return {name for line in lines for name in re.findall(r"{(\w+)}", line)}

    gestures = model_of(host.body).gestures.keys()
    assert host.fidgets.keys() <= gestures
    for event, remark in host.remarks.items():
        assert set(remark["gestures"]) <= gestures
        assert remark.get("companion", "wag") in GESTURES
        assert host.sound(remark.get("sound", "meow")) in sounds.SOUNDS
        assert details(remark["lines"]) <= details(HOST.remarks[event]["lines"])
        assert all(remark["lines"]) or event in ONLY_THE_CATS or "friends" in event


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_a_bubble_covers_no_face_from_any_side(size):
    animals = Animals((5, 5), 1, print, Random(0))
    animals.line = "I have not enjoyed myself so much since the ice melted."
    for yaw, pitch in product(range(0, 360, 30), (20, 50)):
        camera = Camera(size, (0, 0, 0), 42, yaw, pitch)
        (bubble,) = animals.bubble(camera)
        bubble.lay_out(sheet := Sheet(size))
        for x, y, radius in animals.faces(camera):
            assert not sheet.area.colliderect(Rect(x, y, 0, 0).inflate(1.8 * radius, 1.8 * radius))


def test_no_line_is_repeated_before_all_are_said():
    animals, said = Animals((9, 9), 1, print, Random(0)), set()
    for _ in HOST.remarks["greeting"]["lines"]:
        animals.react("greeting")
        said.add(animals.line)
    assert said == set(HOST.remarks["greeting"]["lines"])
