"""Picture an effect as a strip of frames: python -m tools.strips laser strip.png --crop"""

import argparse
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pygame

from engine.app.app import App
from engine.app.games import GO, KHET
from engine.go.actions import Count, Play
from engine.go.board import BLACK, WHITE, cells_from, point_named
from engine.go.position import Position
from engine.go.powers import Blast, Powers
from engine.go.setup import Setup
from engine.khet.state import FIRE
from engine.match.tree import Tree
from engine.render.painting import font
from engine.table.scene import TableScene

FIGHT = """
    ......... ......... ..O..X... ...XOX... ..XOXO... ...OXX... ..X...O.. ......... .........
"""
SIEGE = """
    ......... ...XXX... ..XOOOX.. ..XOOOX.. ..XOOOX.. ...X.X... ......... ..O...O.. .........
"""
SETTLED = """
    ...XO.... .O.XO.... ...XOO.X. ..XXXO... ..XOOO... ..XXO.... ...XO.O.. ...XXO... ....XO...
"""
DUEL = "position:\n" + "\n".join(
    [". " * 10] * 3
    + [". . . . rK . . . . .", ". . . . . . . . . sPsw", ". . sK . . . . . . ."]
    + [". " * 10] * 2
)
LONG_SHOT = """position:
    .    .    .    rO1  rPse rPsw rO1  .    .    .
    .    .    rK   .    .    .    rPne .    .    .
    .    .    sPne .    .    .    .    .    sPsw .
    rPne .    .    rPne rSne rSnw .    sPse .    .
    .    sPse .    .    .    .    .    .    sPnw .
    rPse .    .    sSnw sPne sSne rPne sPne .    .
    .    sPne .    .    .    .    .    .    .    sPsw
    .    .    .    sO1  sK   .    sO1  .    .    .
"""
STRIP_WIDTH = 1920
at = partial(point_named, size=9)


def _go(rows: str, action: object, app: App, **state: Any) -> object:
    setup = Setup(size=9, powers=Powers("both", WHITE, range(5, 20, 5), 3))
    start = Position(setup, cells_from(rows.split()), **state)
    record = GO.new_record(GO.form.defaults() | {"size": 9, "two_players": True})
    app.sit(GO, replace(record, tree=Tree(start)))
    return action


def _khet(text: str, app: App) -> object:
    app.sit(KHET, KHET.read(f"Laserpaws Khet 1\n{text}".encode()))
    return FIRE


_blast = partial(_go, FIGHT, stage="blast", turns_taken={BLACK: 5, WHITE: 5})
# Each sits down at a table, and returns the action to picture.
SCENES: dict[str, Callable[[App], object]] = {
    "laser": partial(_blast, Blast(at("E5")), turn=WHITE),
    "pop": partial(_blast, Blast(at("F5"), at("C3")), turn=BLACK),
    "capture": partial(_go, SIEGE, Play(at("E4"))),
    "go-ending": partial(_go, SETTLED, Count(frozenset({at("B8"), at("H7")})), stage="count"),
    "khet": partial(_khet, "rules: khet2\nmoves: j4+..."),
    "khet-ending": partial(_khet, f"{DUEL}\nmoves: j4j5..."),
    "khet-long": partial(_khet, f"{LONG_SHOT}moves: e1f1..."),
}


def frames(app: App, options: argparse.Namespace, file: Path) -> list[pygame.Surface]:
    """Return a picture for each step of time, with its phase written on it."""
    action, scene = SCENES[options.scene](app), app.loop.scene
    assert isinstance(scene, TableScene)
    timeline, pictures = scene.table.timeline, []
    scene.update(0)
    app.worker.cancel()  # Or its first compiling would put up a notice.
    scene.update(5)
    scene.table.match.play(action)
    while options.start and timeline.moment and timeline.moment.phase.name != options.start:
        scene.update(1 / 120)
    for _ in range(options.frames):
        app.loop.screenshot(file)
        picture, moment = pygame.image.load(file), timeline.moment
        if options.crop:
            middle = scene.table.camera.pixels_of((0, 0, -5)).tolist()
            side = picture.height * 0.8
            picture = picture.subsurface(
                pygame.Rect(0, 0, side, side).move_to(center=middle).clamp(picture.get_rect())
            )
        picture = pygame.transform.smoothscale_by(
            picture, STRIP_WIDTH / options.columns / picture.width
        )
        caption = f"{moment.phase.name} {moment.elapsed:.2f}" if moment else "at rest"
        picture.blit(font(15).render(caption, True, "white", "black"))
        pictures.append(picture)
        scene.update(options.step)
    return pictures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=SCENES)
    parser.add_argument("out", type=Path)
    parser.add_argument("--start", metavar="PHASE", help="the phase of the first frame")
    parser.add_argument("--step", type=float, default=0.1, help="seconds between frames")
    parser.add_argument("--frames", type=int, default=15)
    parser.add_argument("--columns", type=int, default=5)
    parser.add_argument("--window", type=int, nargs=2, default=(800, 600), metavar=("W", "H"))
    parser.add_argument("--crop", action="store_true", help="show only the middle of the table")
    parser.add_argument("--gentle", action="store_true", help="with reduced flashing")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, closing(App(Path(folder), options.window, 1)) as app:
        if options.gentle:
            app.loop.toggle("reduced_flashing")
        pictures = frames(app, options, Path(folder) / "frame.png")
        width, height = pictures[0].size
        strip = pygame.Surface((STRIP_WIDTH, height * -(-len(pictures) // options.columns)))
        for index, picture in enumerate(pictures):
            row, column = divmod(index, options.columns)
            strip.blit(picture, (column * width, row * height))
        pygame.image.save(strip, options.out)


if __name__ == "__main__":
    main()
