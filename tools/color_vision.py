"""Picture the screens that use colour, as the colour-blind see them.

python -m tools.color_vision FOLDER

Each picture shows a screen with protanopia, deuteranopia, tritanopia and in grey. The matrices are
those for full severity in Machado, Oliveira and Fernandes (2009), and act on linear light.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import engine.render  # noqa: F401  It sets up pygame's environment.

import pygame  # isort: skip

from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GO, KHET
from engine.app.journey.journey import MET
from engine.go.actions import Play
from engine.go.board import point_named
from engine.khet.pieces import Square
from engine.match.characters import HOST
from engine.match.history import Entry
from engine.table.scene import TableScene
from tools.translations.screens import SIZE, press, push

VISIONS = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
    "grey": ((0.2126, 0.7152, 0.0722),) * 3,
}
GAMMA = 2.2
GO_MOVES = "E5 C5 C6 G7 B5 D6 D5 A1 J9 J8 G3 B6"
KHET_GAME = b"Laserpaws Khet 1\nrules: khet2\nmoves: f4e3 g3g2 f1e2 h5+ d6+ h5i5 e4f4 i5h6"


def as_seen(picture: pygame.Surface) -> pygame.Surface:
    """Return the picture four times, once for each kind of vision."""
    light = (pygame.surfarray.array3d(picture) / 255) ** GAMMA
    a, b, c, d = ((light @ np.transpose(m)).clip(0, 1) ** (1 / GAMMA) for m in VISIONS.values())
    return pygame.surfarray.make_surface(255 * np.hstack([np.vstack([a, b]), np.vstack([c, d])]))


def _table(app: App) -> TableScene[Any]:
    assert isinstance(app.loop.scene, TableScene)
    return app.loop.scene


def _think(app: App) -> None:
    _table(app).update(0)
    while app.worker.is_busy:
        app.worker.wait(0.05)
        _table(app).update(0)


def _review(app: App) -> None:
    """Go to the game's first mistake."""
    _table(app).table.match.advise("hint")  # Or the analysis would wait to be asked.
    press(app, pygame.K_v)
    _think(app)
    press(app, pygame.K_j)
    _think(app)


def go(app: App) -> Iterator[str]:
    app.start(GO, {"size": 9, "two_players": True, "powers": "none", "clock": "9s"})
    for name in GO_MOVES.split():
        _table(app).table.match.play(Play(point_named(name, 9)))
    _table(app).table.skip()
    yield "atari-clock"
    press(app, pygame.K_i)
    _think(app)
    yield "hint"
    _review(app)
    yield "review"
    push(app, "Territory")
    yield "territory"


def khet(app: App) -> Iterator[str]:
    app.sit(KHET, KHET.read(KHET_GAME))
    scene = _table(app)
    board: Any = scene.board
    at = scene.table.camera.pixels_of(board.layout.at(Square.parse("f4"), 0.3)).tolist()
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        app.loop.step([pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT)], 0)
    yield "moves-beams"
    _review(app)
    yield "review"


def lesson(app: App) -> Iterator[str]:
    app.learning.teach(course := COURSES[GO], course.lessons[1])
    mode: Any = _table(app).modes.current
    for name, action in (("wrong", Play(point_named("A1", 9))), ("right", mode.runner.solution[0])):
        mode.try_again()
        mode.take(action)
        for _ in range(2):
            _table(app).update(60)
        yield name


def menus(app: App) -> Iterator[str]:
    course = COURSES[GO]
    first_set, results = course.by_kind[0], app.learning.card.results(course)
    for index, puzzle in enumerate(first_set.puzzles[:6]):
        results.add(puzzle, is_win=index % 2 == 0)
        if index < 4:
            app.learning.card.tick(puzzle)
    app.learning.card.tick(course.lessons[0])
    app.learning.open_menu()
    push(app, first_set.title)
    yield "learn"
    app.learning.open_calendar(app.show_title)
    yield "calendar"
    for points in (1, 0, 1, 0.5, 0, 1, 1):
        app.ratings[GO].add(Entry(4, points))
    app.open_rating(GO)
    yield "rating"


def planet(app: App) -> Iterator[str]:
    app.journey.note(HOST, MET)
    app.go_for_a_walk()
    for _ in range(10):
        app.walk.update(0.2)
    yield "waypoints"
    press(app, pygame.K_TAB)
    yield "journal"
    for shelf in ("beam", "trophies"):
        app.planet.open_shop(shelf)
        yield shelf


TOURS: dict[str, Callable[[App], Iterator[str]]] = {
    tour.__name__: tour for tour in (go, khet, lesson, menus, planet)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=TOURS, nargs="+", default=TOURS)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as profile, closing(App(Path(profile), SIZE, 1, ["en"])) as app:
        for name in arguments.only:
            for screen in TOURS[name](app):
                app.loop.screenshot(path := arguments.folder / f"{name}-{screen}.png")
                pygame.image.save(as_seen(pygame.image.load(path)), path)


if __name__ == "__main__":
    main()
