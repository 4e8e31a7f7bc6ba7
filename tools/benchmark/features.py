"""Times what a player does, through the window and the command line, on a first run and a later.

python -m tools.benchmark.features
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pygame

from engine.app.app import App
from engine.app.games import GO, KHET
from engine.go.board import point_at
from engine.go.table.layout import Layout
from engine.table.modes.review.graph import Graph
from engine.table.modes.review.panels import AnalysisPanel
from engine.table.scene import TableScene
from tools import xvfb
from tools.benchmark.records import moves
from tools.stress.gestures import stroke

GAME = [sys.executable, str(Path(__file__).parents[2] / "game.py")]
AMID_SECONDS = [0.05 + 0.037 * n for n in range(12)]
Times = dict[str, tuple[float | None, float]]  # To the first new picture, and to the result.


class Stopwatch:
    def __init__(self, app: App) -> None:
        self.loop, self.times, self._flips = app.loop, Times(), list[float]()
        flip = app.loop.window.flip

        def note_flip() -> None:
            flip()
            self._flips.append(time.perf_counter())

        setattr(app.loop.window, "flip", note_flip)  # noqa: B010

    @property
    def table(self) -> TableScene[Any]:
        assert isinstance(self.loop.scene, TableScene)
        return self.loop.scene

    def settle(self) -> None:
        for _ in range(8):
            self.loop.step([], 2)
        while self.loop.renderer.is_refining:
            self.loop.step([], 0)

    def time(
        self, name: str, events: list[pygame.Event], is_done: Callable[[], object] = lambda: True
    ) -> None:
        self.settle()
        self._flips, started = [], time.perf_counter()
        self.loop.step(events, 0)
        while not (self._flips and is_done()):
            self.loop.step([], 0.03)
            time.sleep(0.03)
        self.times[name] = self._flips[0] - started, time.perf_counter() - started

    def time_amid(self, name: str, disturb: Callable[[], None], events: list[pygame.Event]) -> None:
        """Note the longest wait of inputs that arrive at various moments after `disturb`."""
        waits = []
        for delay in AMID_SECONDS:
            self.settle()
            disturb()
            arrival = time.perf_counter() + delay
            threading.Timer(delay, lambda: list(map(pygame.event.post, events))).start()
            while not (arrived := pygame.event.get((pygame.KEYDOWN, pygame.KEYUP))):
                self.loop.step([], 0.03)
            self._flips = []
            self.loop.step(arrived, 0)
            waits.append(self._flips[0] - arrival)
        self.times[name] = max(waits), max(waits)

    def click(self, label: str) -> list[pygame.Event]:
        self.settle()
        pixel = next(area for b, area in self.loop.interface.buttons() if b.label == label).center
        return _click(pixel)

    def says(self, words: str) -> Callable[[], bool]:
        return lambda: any(words in getattr(p, "text", "") for p in self.table.panels())

    def shows(self, kind: type, is_ready: Callable[[Any], object]) -> Callable[[], bool]:
        return lambda: any(isinstance(p, kind) and is_ready(p) for p in self.table.panels())


def _click(pixel: Any) -> list[pygame.Event]:
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return [pygame.Event(kind, pos=tuple(map(int, pixel)), button=1) for kind in kinds]


def _drop(path: Path) -> list[pygame.Event]:
    return [pygame.Event(pygame.DROPFILE, file=str(path))]


def _play(app: App, watch: Stopwatch) -> None:
    app.show_title()
    watch.time("Title: Go", watch.click("Play Go"))
    app.start(GO, {})
    table = watch.table.table
    for name, line in (("the first stone", 3), ("a later stone", 9)):
        click = _click(table.camera.pixels_of(Layout(19).at(point_at(line, line))))
        watch.time(f"Go: {name}, and the reply", click, lambda: table.match.is_persons_turn)
    watch.time("Go: hint", stroke(pygame.K_i), watch.says("Hint:"))
    watch.time("Go: score", stroke(pygame.K_s), watch.says("estimate"))
    watch.time("Go: undo", stroke(pygame.K_u))
    watch.time("Go: top view", stroke(pygame.K_t))
    app.loop.toggle("top_down")

    def change_view() -> None:
        app.loop.toggle("top_down")
        table.animals.react("welcome_back")

    watch.time_amid("Go: mute, while a new view sharpens", change_view, stroke(pygame.K_m))
    for name, events in (
        ("Help", stroke(pygame.K_h)),
        ("New game dialog", stroke(pygame.K_n)),
        ("Open dialog", stroke(pygame.K_o, pygame.KMOD_CTRL)),
        ("Your games", stroke(pygame.K_l, pygame.KMOD_CTRL)),
    ):
        watch.time(name, events)
        app.loop.step(stroke(pygame.K_ESCAPE), 0)
    watch.time("Leave for a walk", stroke(pygame.K_l))
    app.show_title()
    watch.time("Title: Khet", watch.click("Play Khet"))
    app.start(KHET, {})
    watch.time("Khet: the first hint", stroke(pygame.K_i), watch.says("Hint:"))
    app.show_title()
    watch.time("Title: Learn", watch.click("Learn"))
    watch.time("Learn: a lesson", stroke(pygame.K_RETURN))


def _review(watch: Stopwatch, folder: Path) -> None:
    is_whole = watch.shows(Graph, lambda graph: graph.points and graph.points[-1][0] == 1)
    watch.time("Open 250 moves, to the first graph", _drop(folder / "250.sgf"), is_whole)
    is_done = watch.shows(AnalysisPanel, lambda opinion: opinion.progress == 1)
    watch.time("Review: a step, and the whole analysis", stroke(pygame.K_LEFT), is_done)
    watch.time("Open 100,000 moves", _drop(folder / "100000.sgf"))
    watch.time("Review: a step among 100,000", stroke(pygame.K_LEFT))
    watch.time("Review: to the start of 100,000", stroke(pygame.K_HOME))


def _command(folder: Path, *arguments: str, typed: str = "") -> tuple[None, float]:
    command, started = [*GAME, *arguments], time.perf_counter()
    subprocess.run(command, input=typed.encode(), capture_output=True, cwd=folder, check=True)
    return None, time.perf_counter() - started


def measure(folder: Path) -> Times:
    with (
        TemporaryDirectory() as profile,
        closing(App(Path(profile), (1280, 720), 1, precompiles=True)) as app,
    ):
        _play(app, watch := Stopwatch(app))
        _review(watch, folder)
    rows = KHET.new_record(KHET.form.defaults()).tree.root.position.position.rows()
    best = {"ask": "best", "rules": "basic", "position": rows, "to_move": "silver", "depth": 4}
    return watch.times | {
        "`show`, 250 moves": _command(folder, "show", "250.sgf"),
        "`show`, 100,000 moves": _command(folder, "show", "100000.sgf"),
        "`gtp --visits 1`, to its first move": _command(
            folder, "gtp", "--visits=1", typed="genmove b\n"
        ),
        "`khet-engine`, to its first move": _command(folder, "khet-engine", typed=json.dumps(best)),
    }


def main(folder: Path) -> None:
    for count in (250, 100_000):
        (folder / f"{count}.sgf").write_bytes(b"(;CA[UTF-8]%b)" % b"".join(moves(count)))
    command = [sys.executable, "-m", "tools.benchmark.features", str(folder)]
    results = [json.loads(subprocess.check_output(command)) for _ in range(2)]
    print("| Action | Picture, ms | Result, s | Picture, first run | Result, first run |")
    print("| --- " * 5 + "|")
    for name in results[0]:
        times = (run[name] for run in reversed(results))
        cells = (f"{f'{1000 * seen:.0f}' if seen else ''} | {done:.2f}" for seen, done in times)
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(Path(sys.argv[1]))))
    else:
        with TemporaryDirectory() as scratch, xvfb.display() as display:
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            os.environ.update(DISPLAY=display, SDL_AUDIODRIVER="dummy", XDG_CACHE_HOME=scratch)
            main(Path(scratch))
