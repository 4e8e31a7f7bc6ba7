"""Text size, reduced motion, and the dog's face beside a dialog."""

import numpy as np
import pygame
import pytest
from pygame import FRect
from support.sitter import Sitter
from support.tables import GoSitter

from engine.app.games import GO, KHET
from engine.app.journey.journey import MET
from engine.app.journey.view.ending import Lighting
from engine.core.settings import PREFERENCES
from engine.input.bindings import controls
from engine.input.commands import Anywhere, AtGo, AtTable, InGame
from engine.match.characters import HOST
from engine.planet.view.sidestep import FACE_HEIGHT
from engine.render.mesh import Material
from engine.table.impact import Impact
from engine.ui import legend
from engine.ui.command_menu import CommandMenu
from engine.ui.growth import Line, growths


def choose(app, **values):
    app.settings.change(PREFERENCES, values)
    app.loop.step([], 0)


@pytest.fixture
def walker(app):
    app.journey.note(HOST, MET)
    app.go_for_a_walk()
    return Sitter(app)


def test_lines_grow_until_they_would_touch_or_leave_their_box():
    panel, tag = FRect(0, 0, 250, 200), FRect(0, 100, 130, 40)
    lines = [
        Line((100, 20), {"midleft": (10, 20)}),
        Line((100, 20), {"midright": (240, 20)}),
        Line((100, 20), {"midleft": (10, 70)}),
        Line((100, 20), {"center": tag.center}),
    ]
    assert growths(lines, [panel, tag], 1.5) == pytest.approx([1.1, 1.1, 1.5, 1.2], abs=0.051)


def test_the_text_size_takes_effect_at_once(app):
    def done():
        return next(area for each, area in app.loop.interface.buttons() if each.label == "Done")

    sitter = Sitter(app)
    app.show_title()
    sitter.push("Settings")
    sitter.push("Accessibility")
    before = done().width
    sitter.keys(pygame.K_DOWN, *[pygame.K_RIGHT] * 3)
    assert app.settings[PREFERENCES]["text_size"] == 150
    assert done().width > 1.25 * before


def test_the_list_of_commands_tells_khets_set_up_pieces_apart(app):
    app.start(KHET, {})
    Sitter(app).keys(pygame.K_n, mod=pygame.KMOD_CTRL)
    menu = CommandMenu([each for each, _area in app.loop.interface.buttons()], [])
    labels = [entry.button.label for entry in menu.panel().entries]
    assert {"Pyramid (Red)", "Pyramid (Silver)"} <= set(labels)
    assert len(labels) == len(set(labels))


def test_help_in_large_text_has_every_key_on_some_page(walker):
    keys = list(controls(AtGo, InGame, AtTable, Anywhere))
    choose(walker.app, text_size=150)
    assert len(pages := legend.pages(keys)) > 1
    assert [key for page in pages for key in page] == keys


@pytest.mark.parametrize("is_reduced", [False, True])
def test_with_reduced_motion_a_table_cuts_and_no_blast_shakes_or_flies(app, is_reduced):
    app.start(GO, {"size": 9})
    choose(app, reduced_motion=is_reduced)
    sitter = GoSitter(app)
    sitter.table.orbit.turn(90, 0)
    sitter.scene.update(0.01)
    assert (sitter.table.camera.yaw == 90) == is_reduced
    sitter.board.impact = lambda: Impact(np.zeros(3), 1, 0.03)
    assert any(sitter.scene.frame().shake) != is_reduced
    assert (
        len(sitter.table.fireworks.explosion(np.zeros(3), 1, 0.25, Material())) == 1
    ) == is_reduced


@pytest.mark.parametrize("is_reduced", [False, True])
def test_with_reduced_motion_the_camera_on_a_walk_is_only_ever_here_or_there(walker, is_reduced):
    choose(walker.app, reduced_motion=is_reduced)
    walk, eyes = walker.app.walk, set()
    walk.follower.zoom(-2)
    for frame in range(16):
        if frame == 8:
            walk.story.open_journal()
        walker.loop.step([], 0.05)
        eyes.add(tuple(walk.viewpoint.eye.round(2)))
    assert (len(eyes) == 2) == is_reduced


@pytest.mark.parametrize("labels", [["Menu"], ["Help"], ["Menu", "Settings"]])
def test_a_dialog_on_a_walk_leaves_the_dogs_face_in_view(walker, labels):
    walk, loop = walker.app.walk, walker.loop

    def face():
        dog, camera = walk.walker, walk.viewpoint.camera(loop.size)
        at = camera.pixel_of(dog.position + FACE_HEIGHT * dog.place)
        return pygame.Rect(at, (0, 0)).inflate(80, 80)

    def settle():
        for _ in range(5):
            walk.update(0.2)

    settle()
    before = face()
    for label in labels:
        walker.push(label)
    assert before.colliderect(loop.covered)
    settle()
    assert not face().colliderect(loop.covered)
    assert pygame.Rect((0, 0), loop.size).contains(face())
    walker.keys(pygame.K_ESCAPE)
    settle()
    assert face() == before


def test_with_reduced_motion_the_ending_cuts_from_the_lighthouse_to_the_globe(walker):
    choose(walker.app, reduced_motion=True)
    lighting = Lighting(
        walker.app.walk.outing, walker.loop.speaker, print, "ff0000", is_gentle=False
    )
    distances = set()
    for _ in range(56):
        lighting.update(0.25, is_steered=False)
        distances.add(round(lighting.viewpoint.distance, -1))
    assert len(distances) == 2
