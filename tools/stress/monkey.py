"""Send seeded random input through every scene: python -m tools.stress.monkey 100000 [SEED]

It fails on a crash, on a state with no way on or out, on a save that does not read back, and on
memory that keeps growing.
"""

import errno
import gc
import os
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import psutil
import pygame

from engine.app.app import SETTLING_SECONDS, App
from engine.app.games import GAMES, GO, game_of
from engine.app.title import Title
from engine.core.files import cache_root
from engine.core.translation import _
from engine.match.saves import saved_games
from engine.planet.view.scene import Walk
from engine.table.modes.playing import Playing
from engine.table.scene import TableScene
from tools.stress.entrances import entrances
from tools.stress.gestures import SIZE, gesture, stroke

EVENTS_PER_VISIT = 150
DRAWN_SHARE = 0.02  # Every frame is described, but pixels are slow without a GPU.
HASTY_SHARE = 0.6  # Of gestures, which come whole within one frame.
SETTLING_FRAMES = 16  # Enough to sharpen the picture.
ALLOWED_GROWTH = 0.1  # In objects or megabytes, from the middle of a long run to its end.
STUDY = "(;SZ[9]PB[黑]C[A study.];B[ee]TR[ee]LB[cc:a](;W[cc]AR[aa:bb];B[cc])(;W[];B[]C[Done.]))"


def confine_writes(folder: Path) -> None:
    """Refuse writes outside `folder`, since the monkey can browse anywhere in Save as."""

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_write or event == "os.mkdir") and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            if not path.is_relative_to(folder) and "laserpaws" not in path.parts:
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    sys.addaudithook(check)


class Monkey:
    def __init__(self, app: App, folder: Path, seed: int) -> None:
        self._app, self._loop, self._random = app, app.loop, Random(seed)
        self._study = folder / "study.sgf"
        self._study.write_text(STUDY, "utf-8")
        self.events: Counter[str] = Counter()
        self._drawn_share, draw = DRAWN_SHARE, app.loop.renderer.draw

        def draw_seldom(*arguments: Any, **options: Any) -> bool:
            return self._random.random() < self._drawn_share and draw(*arguments, **options)

        setattr(app.loop.renderer, "draw", draw_seldom)  # noqa: B010

    @property
    def _place(self) -> str:
        place: object = self._loop.scene
        if isinstance(place, TableScene):
            place = place.modes.current
        elif isinstance(place, Walk):
            place = place.director.activity or place
        return type(self._loop.front or place).__name__

    def visit(self, entrance: int) -> None:
        loop, random = self._loop, self._random
        ways = entrances(self._app, random, self._study)
        ways[entrance % len(ways)]()
        goal = self.events.total() + EVENTS_PER_VISIT
        while self.events.total() < goal:
            events = gesture(random, loop)
            if random.random() < 0.1:  # A key in the middle of a drag.
                events[1:1] = gesture(random, loop)
            is_hasty = random.random() < HASTY_SHARE
            for batch in [events] if is_hasty else [[event] for event in events]:
                self.events[self._place] += len(batch)
                loop.step(batch, random.choice([0, 0.02, 0.3, 3]))
            if random.random() < 0.08:
                self._let_it_think(0.25)
        self._find_way_on()
        self._find_way_out()
        if loop.window.is_fullscreen:  # Its canvases take memory by the size of the screen.
            loop.window.toggle_fullscreen()

    def _let_it_think(self, seconds: float) -> None:
        deadline, scene = time.monotonic() + seconds, self._loop.scene
        while isinstance(scene, TableScene) and time.monotonic() < deadline:
            scene.update(3)
            if not (self._app.worker.is_busy or scene.table.timeline.moment):
                return
            self._app.worker.wait(0.05)

    def _find_way_on(self) -> None:
        scene = self._loop.scene
        if isinstance(scene, TableScene) and isinstance(scene.modes.current, Playing):
            if not scene.table.match.record.is_watched:
                self._let_it_think(100)
            is_asked = any(getattr(panel, "text", "") for panel in scene.panels())
            is_over = scene.table.match.position.is_over
            assert scene.table.awaits_player or is_asked or is_over, "The game waits for nobody."
            # An outside engine is bound to fail, since its command is the monkey's typing.
            errors = [job.error for job in self._app.worker.failed if job.name != GO.engine_job]
            assert not errors, errors

    def _find_way_out(self) -> None:
        """Check that Esc soon leads to the title, or to a button that does."""
        loop = self._loop
        for _press in range(12 + len(loop.notices.unread)):
            loop.step([], 3)
            labels = {button.label for button, _box in loop.interface.buttons()}
            if isinstance(loop.scene, Title) or _("Title screen") in labels:
                return
            loop.step(stroke(pygame.K_ESCAPE), 0)
        raise AssertionError(f"Esc does not lead out of {self._place}, which offers {labels}.")

    def weigh(self) -> tuple[int, float]:
        """Return the number of objects and the resident megabytes, once the title has settled."""
        self._app.show_title()
        self._drawn_share = 1
        for _frame in range(SETTLING_FRAMES):
            self._loop.step([], SETTLING_SECONDS / (SETTLING_FRAMES - 1))
        self._drawn_share = DRAWN_SHARE
        gc.collect()
        return len(gc.get_objects()), psutil.Process().memory_info().rss / 1e6


def main(count: int, seed: int, folder: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = str(cache_root().parent)  # It would move with the home.
    os.environ["HOME"] = os.environ["USERPROFILE"] = str(folder)  # Where its dialogs begin.
    with closing(App(folder / "profile", SIZE, seed)) as app:
        monkey, weights = Monkey(app, folder, seed), []
        confine_writes(folder)
        for visit in range(visits := -(-count // EVENTS_PER_VISIT)):
            monkey.visit(visit)
            if (visit + 1) % min(max(visits // 10, 10), 20) == 0:
                weights.append(monkey.weigh())
                report = "{} events: {} objects, {:.0f} MB"
                print(report.format(monkey.events.total(), *weights[-1]), flush=True)
    saves = saved_games(folder / "profile/games", [game.suffix for game in GAMES.values()])
    for path in saves:
        game = game_of(path, content := path.read_bytes())
        assert game.write(game.read(content)) == content, content
    if len(weights) >= 10:
        middle = weights[len(weights) // 2 - 1]
        growth = max(last / then for last, then in zip(weights[-1], middle, strict=True))
        assert growth < 1 + ALLOWED_GROWTH, "Memory keeps growing."
    print(f"{len(saves)} saves read back. Events in each place: {dict(monkey.events)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]), int([*sys.argv, "0"][2]), Path(scratch).resolve())
