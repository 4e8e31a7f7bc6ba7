"""Redraw the pictures and the animation in docs/: python -m tools.screenshots

It needs Pillow: pip install ".[pictures]"
"""

from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pygame
from PIL import Image

from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GO, KHET
from engine.app.journey.journey import MET
from engine.core.worker import never_stop
from engine.go.ai.player import decide
from engine.khet.pieces import Color, Piece, Rules, Square
from engine.khet.state import FIRE
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.layout import Layout
from engine.match.characters import HOST
from engine.planet import sphere
from engine.render.camera import Camera
from engine.render.painting import font
from engine.render.renderer import Frame
from engine.table.mode import Mode
from engine.table.modes.editing.mode import Editing
from engine.table.modes.review.mode import Review
from engine.table.scene import TableScene

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
KHET_GAME = b"""Laserpaws Khet 1
rules: khet2
cat: red
moves:
f4e3 g3g2 f1e2 h5+ d6+ h5i5 e4f4 i5h6 d6+ g8g7 d6e6...
"""
PIECES = (
    ("basic", "sK", "pharaoh"),
    ("basic", "rPse", "pyramid"),
    ("basic", "sSne", "djed"),
    ("khet1", "rO2", "two obelisks"),
    ("khet2", "sSnw", "scarab"),
    ("khet2", "rEne", "Eye of Horus"),
    ("khet2", "rAs", "anubis"),
    ("khet2", "sXs", "sphinx"),
)


FRAME_SECONDS, FILM_SIZE = 1 / 15, (800, 450)
Film = list[Image.Image]


def shoot(app: App, seconds: float, still: str = "", at: tuple[str, float] = ("", 0)) -> Film:
    """Let time pass. The frame that first reaches a phase and its alpha is also kept as `still`."""
    film, scene = [], app.loop.scene
    assert scene
    for _ in range(round(seconds / FRAME_SECONDS)):
        scene.update(FRAME_SECONDS)
        moment = scene.table.timeline.moment if isinstance(scene, TableScene) else None
        if still and moment and moment.phase.name == at[0] and moment.alpha >= at[1]:
            app.loop.screenshot(PICTURES / still)
            still = ""
        picture = pygame.transform.smoothscale(app.loop.picture(), FILM_SIZE)
        film.append(Image.frombytes("RGB", FILM_SIZE, pygame.image.tobytes(picture, "RGB")))
    return film


def _table(app: App) -> TableScene[Any]:
    assert isinstance(app.loop.scene, TableScene)
    return app.loop.scene


def go(app: App) -> Film:
    """Film the host's fifth blast, in a game whose moves are all a bot's."""
    app.start(GO, {})
    scene = _table(app)
    table, tree = scene.table, scene.table.match.tree
    scene.update(0)
    scene.modes.push(Mode(table.match))  # No bot may answer.
    while True:
        before = table.match.position
        action = decide(tree.root.position, tree.actions(), 7, 1, None, stop=never_stop()).action
        if before.blasts and before.turn == table.match.record.far and len(tree.actions()) > 110:
            break
        tree.play(action)
    scene.update(5)
    table.match.play(action)
    scene.update(0.2)
    return shoot(app, 3.6, "go.png", ("swell", 0.6))


def review(app: App) -> None:
    """Picture the game just played, at its costliest move."""
    scene = _table(app)
    scene.table.match.advise("hint")  # Or the analysis would wait to be asked.
    scene.modes.push(mode := Review(scene.table, scene.board, partial(Editing, scene.board)))
    scene.update(0)
    while app.worker.is_busy:
        app.worker.wait(0.05)
        scene.update(0)  # No time passes, so nothing is read more deeply.
    mode.match.look_at(mode.analyst.listed[0].start)
    app.loop.step([], 0)
    while app.worker.is_busy:
        app.worker.wait(0.05)
        scene.update(0)
    app.loop.step([pygame.Event(pygame.KEYDOWN, key=pygame.K_s, scancode=0, mod=0)], 0)
    app.loop.screenshot(PICTURES / "review.png")


def lesson(app: App) -> None:
    app.learning.teach(course := COURSES[GO], course.lessons[1])
    app.loop.step([], 0.1)
    app.loop.screenshot(PICTURES / "lesson.png")


def khet(app: App) -> Film:
    app.sit(KHET, KHET.read(KHET_GAME))
    _table(app).update(5)
    _table(app).table.match.play(FIRE)
    return shoot(app, 3.4, "khet.png", ("swell", 0.35))


def planet(app: App) -> Film:
    app.journey.note(HOST, MET)
    app.go_for_a_walk()
    app.walk.follower.distance = 13
    app.walk.dog_view.perform("wag")
    app.walk.walker.heading = sphere.turned(app.walk.walker.ahead, app.walk.walker.place, 2.4)
    for _ in range(8):
        app.walk.update(0.1)
    app.loop.screenshot(PICTURES / "planet.png")
    key = {"key": pygame.K_w, "scancode": pygame.KSCAN_W, "mod": 0}
    app.loop.step([pygame.Event(pygame.KEYDOWN, key)], 0)
    film = shoot(app, 1.6)
    app.loop.step([pygame.Event(pygame.KEYUP, key)], 0)
    return film


def khet_pieces(app: App) -> None:
    """Picture one piece of each kind, as the rules page names them."""
    size, height = app.loop.size, 330
    camera = Camera(size, (0, 0.6, 0), distance=21, pitch=40)
    layout, items, names = Layout(Color.SILVER), [], {}
    for index, (rules, token, name) in enumerate(PIECES):
        place, corner = np.array([2.5 * (index - 3.5), 0, 0]), Square(0, 0)
        carry = Carry(corner, offset=place - layout.at(corner))
        items += Figures(layout, Rules(rules)).items(Piece.parse(token), carry)
        names[name] = camera.pixels_of(place + (0, -0.4, 1.2))
    app.loop.renderer.draw_fully(Frame(camera, items, []))
    picture = app.loop.window.capture()
    for name, pixel in names.items():
        label = font(24).render(name, True, "white")
        picture.blit(label, label.get_rect(midtop=pixel.tolist()))
    pygame.image.save(picture.subsurface(0, 205, size[0], height), PICTURES / "khet-pieces.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as profile, closing(App(Path(profile), (1280, 720), 1)) as app:
        first, *rest = planet(app) + go(app)
        review(app)
        rest += khet(app)
        lesson(app)
        khet_pieces(app)
    duration = round(1000 * FRAME_SECONDS)
    first.save(PICTURES / "laserpaws.webp", append_images=rest, duration=duration, quality=72)
