import gc
import json
import sys
from unittest import mock

import numpy as np
import pygame
import pytest
from support.desktop import desktop, xdotool
from support.sitter import Sitter

from engine.app.games import GO, KHET
from engine.app.journey.journey import MET
from engine.input.bindings import Command
from engine.input.commands import OnWalk
from engine.khet.pieces import Move
from engine.khet.state import FIRE
from engine.match.characters import HOST
from engine.match.tree import Resign
from engine.planet import sphere
from engine.planet.view import models
from engine.planet.view.scene import Walk
from engine.planet.view.waypoints import Waypoint, labels
from engine.planet.world import Site, generate
from engine.render import gl
from engine.render.mesh import Mesh
from engine.render.space import apply
from engine.table.scene import TableScene


class Stroller(Sitter):
    def stand_at(self, place):
        dog = self.app.walk.walker
        dog.place, dog.heading = place, sphere.tangent(dog.heading, place)
        dog.ahead = dog.heading
        self.wait(1)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.loop.scene.update(0.1)


@pytest.fixture
def stroller(app):
    app.journey.note(HOST, MET)
    app.go_for_a_walk()
    return Stroller(app)


def test_keys_move_the_dog_by_their_position_not_their_letter(stroller):
    dog = stroller.app.walk.walker
    start, left = dog.place, -sphere.right_of(dog.ahead, dog.place)
    stroller.send(pygame.KEYDOWN, key=pygame.K_q, scancode=pygame.KSCAN_A, mod=0)  # AZERTY.
    stroller.wait(0.5)
    stroller.send(pygame.KEYUP, key=pygame.K_q, scancode=pygame.KSCAN_A, mod=0)
    stopped = dog.place
    stroller.wait(0.5)
    assert sphere.tangent(dog.place, start) == pytest.approx(left)
    assert dog.place is stopped


def test_the_camera_glides_into_the_seat_and_leaving_returns_to_the_same_spot(stroller):
    app, world = stroller.app, stroller.app.scenery.world
    stroller.stand_at(spot := world.tables[1].off(200, 4.5).place)
    stroller.keys(pygame.K_e)
    while isinstance(app.loop.scene, Walk):
        eye = app.walk.viewpoint.eye
        app.walk.update(0.01)
    seat = apply(world.table_frame(1), app.loop.scene.table.camera.placement[:3, 3])
    assert np.linalg.norm(eye - seat) < 0.02
    assert type(stroller.board).__name__ == "KhetView"
    stroller.push("No thanks")
    stroller.push("Start")
    stroller.push("Leave")
    assert (app.loop.scene, app.walk.walker.place is spot) == (app.walk, True)


def test_digging_finds_a_bone_only_where_one_lies_and_only_once(stroller):
    hunt, bone = stroller.app.walk.hunt, stroller.app.scenery.world.bones[4]
    for place, count in (
        (sphere.advanced(bone, sphere.tangent(bone + 1, bone), 3), 0),
        (bone, 1),
        (bone, 1),
    ):
        stroller.stand_at(place)
        stroller.keys(pygame.K_f, pygame.K_e)
        stroller.wait(2)
        stroller.loop.step([], 0)
        assert hunt.count == count
    assert stroller.app.progress.has_bone(4)
    assert "puzzle" in stroller.prompt()  # Though the last dig was in vain.


@pytest.mark.parametrize(("turn", "way"), [(0, "away"), (1.5, "left"), (3, "toward")])
def test_a_sniff_says_which_way_the_bone_lies(stroller, turn, way):
    bone, dog = stroller.app.scenery.world.bones[4], stroller.app.walk.walker
    stroller.stand_at(sphere.advanced(bone, sphere.tangent(bone + 1, bone), 4))
    dog.ahead = sphere.turned(sphere.tangent(bone, dog.place), dog.place, turn)
    stroller.keys(pygame.K_f)
    assert way in stroller.prompt()


def test_a_near_miss_gives_the_scent_and_a_find_leads_to_the_shop(stroller):
    app, bone = stroller.app, stroller.app.scenery.world.bones[4]
    near = sphere.advanced(bone, sphere.tangent(bone + 1, bone), 3)
    for place, words in ((near, "A strong scent"), (bone, "A bone!")):
        stroller.stand_at(place)
        stroller.keys(pygame.K_e)
        stroller.wait(2)
        assert words in stroller.prompt()
    with mock.patch("engine.app.side_page.open_beside_dog") as opening:
        stroller.push("Shop")
    assert (type(opening.call_args.args[0]).__name__, app.progress.bones) == ("Shop", 1)


def test_a_sniff_is_answered_beside_a_table_too(stroller):
    stroller.stand_at(stroller.app.scenery.world.tables[0].off(180, 4.5).place)
    stroller.keys(pygame.K_f)
    assert "scent" in stroller.prompt()


def test_bones_that_were_found_lie_by_the_table(app):
    app.start(GO, {})
    table = app.loop.scene
    table.frame()

    def triangles():
        return sum(len(item.mesh.triangles) for item in table.frame().still)

    before = triangles()
    app.progress.add_bone(4)
    app.progress.add_bone(7)
    assert triangles() - before == 2 * len(models.bone().triangles)


@pytest.mark.parametrize("help_taken", [None, "take back", "undo", "hint"])
def test_only_an_unaided_win_earns_a_trophy_even_across_a_restart(stroller, help_taken):
    app = stroller.app
    app.start(KHET, {"level": 4})
    table = app.loop.scene.table
    table.match.play(Move.parse("h2g2"))
    if help_taken == "take back":
        table.match.go_to(table.match.undo_target())
        table.match.play(Move.parse("h2g2"))
    for action in (FIRE, Move.parse("c7c6"), FIRE):
        table.match.play(action)
    if help_taken == "undo":
        table.match.go_to(table.match.undo_target())
    if help_taken == "hint":
        table.match.advise("hint")
    app.matches.clear()  # As after a restart.
    app.tables.resume()
    stroller.table.match.concede(Resign(2))
    assert app.progress.has_trophy("khet", 4) == (help_taken in (None, "take back"))


def test_one_click_on_the_title_starts_a_game_or_continues_it(stroller):
    app = stroller.app
    app.show_title()
    stroller.push("Play Go")
    stroller.push("No thanks")
    stroller.push("Start")
    stroller.keys(pygame.K_p)
    app.show_title()
    stroller.push("Play Go")
    assert (isinstance(app.loop.scene, TableScene), stroller.position.passes) == (True, 1)


def test_a_game_with_no_move_yet_is_still_there_after_a_walk(stroller):
    stroller.app.start(GO, {"size": 9})
    stroller.keys(pygame.K_p)
    stroller.app.start(GO, {"size": 13})
    stroller.app.go_for_a_walk()
    stroller.app.tables.play(GO)
    assert stroller.position.setup.size == 13


def test_a_steering_key_never_digs_whatever_its_letter(stroller):
    stroller.send(pygame.KEYDOWN, key=pygame.K_e, scancode=pygame.KSCAN_D, mod=0)  # Dvorak.
    stroller.wait(0.2)
    assert (stroller.app.walk.hunt.is_digging, stroller.app.walk.walker.speed > 0) == (False, True)


def test_a_new_planet_takes_a_typed_seed(stroller):
    stroller.keys(pygame.K_ESCAPE)
    stroller.push("New planet…")
    stroller.keys(pygame.K_4, pygame.K_7, pygame.K_BACKSPACE, pygame.K_2, pygame.K_RETURN)
    assert (stroller.app.scenery.world.seed, stroller.app.loop.scene) == (42, stroller.app.walk)


@pytest.mark.drawn
def test_changing_scene_again_and_again_leaks_nothing(stroller):
    app, loop = stroller.app, stroller.loop
    tour = [
        app.show_title,
        lambda: app.tables.play(GO),
        app.go_for_a_walk,
        lambda: app.tables.play(KHET),
    ]

    def census(changes):
        for change in range(changes):
            tour[change % len(tour)]()
            loop.after_next_frame = None
            loop.step([], 0)
        loop.step([], 0)
        kept = gc.get_objects()
        return np.array(
            [
                sum(gl.glIsTexture(name) for name in range(1, 5000)),
                sum(gl.glIsBuffer(name) for name in range(1, 5000)),
                sum(isinstance(thing, Mesh) for thing in kept),
                len(kept) // 100,
            ]
        )

    gc.disable()  # Left to its own timing, it would let dozens of dead scenes pile up.
    try:
        settled = census(4)
        assert (census(16) <= settled * 1.05 + 10).all()
    finally:
        gc.enable()


@pytest.mark.skipif(sys.platform != "linux", reason="xdotool needs X11")
@pytest.mark.usefixtures("display")
def test_real_keys_walk_the_dog_and_its_place_is_saved(tmp_path):
    progress = tmp_path / "progress.json"
    with desktop(tmp_path, "planet") as game:
        xdotool("keydown", "s")
        game.wait_until(progress.exists)
        xdotool("keyup", "s")
    place, start = (
        np.array(json.loads(progress.read_text())["planet"]["dog"]["1"][:3]),
        generate(1).start,
    )
    assert sphere.tangent(place, start.place) @ start.heading < -0.7


def test_the_tips_name_the_keys_that_are_bound(stroller, monkeypatch):
    for name in ("JUMP", "DIG"):
        monkeypatch.setattr(OnWalk, name, Command(name, "K"))
    assert "K to jump" in stroller.prompt()
    stroller.stand_at(stroller.app.scenery.world.bones[0])
    assert "Press K to dig" in stroller.prompt()


def test_labels_for_what_is_behind_the_dog_keep_to_the_sides(stroller):
    walk, (width, _) = stroller.app.walk, stroller.loop.size
    here = Site(walk.walker.place, walk.walker.ahead)
    behind = [Waypoint("Go", tuple(30 * here.off(degrees, 40).place)) for degrees in (165, 195)]
    right, left = labels(behind, walk.walker, walk.viewpoint.camera(stroller.loop.size))
    assert left.left < 0.05 * width
    assert right.left > 0.85 * width


def test_no_label_covers_the_face_of_a_host_nearby(stroller):
    walk, table = stroller.app.walk, stroller.app.scenery.world.tables[0]
    walk.follower.distance = 5
    for degrees in range(0, 360, 20):
        stroller.stand_at(table.off(degrees, 4.2).place)
        walk.walker.ahead = sphere.tangent(table.place, walk.walker.place)
        stroller.wait(0.1)
        camera = walk.viewpoint.camera(stroller.loop.size)
        face = camera.pixels_of(walk.outing.hosts.face(0)).tolist()
        for label in labels(walk.story.waypoints(), walk.walker, camera):
            box = pygame.Rect((label.left, label.top), label.picture.pixels.shape[1::-1])
            assert not box.inflate(20, 20).collidepoint(face), degrees
