"""Redraw the pictures in docs/: python -m tools.screenshots"""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pygame

from engine.app.app import App
from engine.app.games import GO, KHET
from engine.core.thinker import never_stop
from engine.go.ai.player import decide
from engine.khet.pieces import Color, Piece, Rules, Square
from engine.khet.state import FIRE
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.layout import Layout
from engine.planet import sphere
from engine.render.camera import Camera
from engine.render.painting import font
from engine.render.renderer import Frame
from engine.table.table import Table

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
    ("khet2", "rAs", "anubis"),
    ("khet2", "sXs", "sphinx"),
)


def show_until(table: Table[Any], phase: str | None, alpha: float = 0.0) -> None:
    while moment := table.timeline.moment:
        if moment.phase.name == phase and moment.alpha >= alpha:
            return
        table.timeline.advance(1 / 60)
        table.seat.update(1 / 60, table.direction())


def go(app: App) -> None:
    """The cat plays both sides, up to its fifth blast."""
    app.start(GO, {})
    table = app.stage.scene
    assert isinstance(table, Table)
    tree = table.match.tree
    while True:
        before = table.match.position
        table.act(decide(tree.root.position, tree.actions(), 7, 1, stop=never_stop())[0])
        if before.blasts and before.turn == table.match.record.cat and len(tree.actions()) > 110:
            break
        show_until(table, None)
    table.mood.line = ""
    show_until(table, "swell", 0.7)
    app.stage.screenshot(PICTURES / "go.png")


def khet(app: App) -> None:
    app.sit(KHET, KHET.read(KHET_GAME))
    table = app.stage.scene
    assert isinstance(table, Table)
    table.mood.line = ""
    table.update(5)
    table.act(FIRE)
    show_until(table, "swell", 0.4)
    app.stage.screenshot(PICTURES / "khet.png")


def planet(app: App) -> None:
    app.go_for_a_walk()
    app.walk.follower.distance = 13
    app.walk.puppy.perform("wag")
    app.walk.walker.heading = sphere.turned(app.walk.walker.ahead, app.walk.walker.place, 2.4)
    for _ in range(8):
        app.walk.update(0.1)
    app.stage.screenshot(PICTURES / "planet.png")


def khet_pieces(app: App) -> None:
    """One of each kind, as the rules page names them."""
    size, height = app.stage.size, 330
    camera = Camera(size, (0, 1.2, 0), distance=21, pitch=24)
    layout, items, names = Layout(Color.SILVER), [], {}
    for index, (rules, token, name) in enumerate(PIECES):
        carry = Carry(
            Square(0, 0), offset=np.array([2.7 * (index - 3), 0, 0]) - layout.at(Square(0, 0))
        )
        items += Figures(layout, Rules(rules)).items(Piece.parse(token), carry)
        names[name] = camera.pixels_of((2.7 * (index - 3), -0.4, 1.2))
    app.stage.renderer.draw_fully(Frame(camera, items, []))
    picture = app.stage.window.capture()
    for name, pixel in names.items():
        label = font(24).render(name, True, "white")
        picture.blit(label, label.get_rect(midtop=pixel.tolist()))
    pygame.image.save(picture.subsurface(0, 205, size[0], height), PICTURES / "khet-pieces.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as profile,
        closing(App(Path(profile), (1280, 720), 1)) as app,
    ):
        planet(app)
        go(app)
        khet(app)
        khet_pieces(app)
