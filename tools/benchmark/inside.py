"""Times the game's own frames, through the same MainLoop.step that the event loop calls."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame

from engine.app.app import App
from engine.app.games import GO, KHET
from engine.app.journey.journey import MET
from engine.go.board import AROUND, BLACK, EMPTY, WHITE, all_points, point_at
from engine.go.position import Position
from engine.go.powers import Blast
from engine.khet.state import FIRE
from engine.match.characters import HOST
from engine.match.tree import Tree
from engine.planet.sphere import tangent
from engine.planet.world import Prop, Site, generate
from engine.render import gl
from engine.render.space import unit
from engine.render.window import Window
from engine.table.scene import TableScene
from tools import strips

FRAME = 1 / 60
TARGET = point_at(12, 11)


def crowded_table(app: App) -> None:
    """Sit down at 300 stones, with White's laser due."""
    record = GO.new_record(GO.form.defaults() | {"two_players": True})
    start, random = Position.start(record.tree.root.position.setup), np.random.default_rng(1)
    start.cells[all_points(19)] = np.where(np.arange(361) // 19 % 2, BLACK, WHITE)
    start.cells[TARGET] = BLACK
    room = [TARGET + 2 * step for step in AROUND]
    others = [point for point in all_points(19) if point not in room and point != TARGET]
    start.cells[[*room, *random.choice(others, 61 - len(room), replace=False)]] = EMPTY
    due = replace(start, turn=WHITE, stage="blast", turns_taken={BLACK: 5, WHITE: 5})
    app.sit(GO, replace(record, tree=Tree(due)))


def _timed_step(app: App, seconds: float = FRAME) -> float:
    started = time.process_time()
    app.loop.step([], seconds)
    return time.process_time() - started


def _settle(app: App) -> None:
    """Let the scene load what it left for after its first frame, and sharpen."""
    for _ in range(12):
        app.loop.step([], 0.5)


def khet_table(app: App) -> None:
    """Sit down at the start, with a shot due that destroys a pyramid."""
    app.sit(KHET, KHET.read(b"Laserpaws Khet 1\nrules: khet2\nmoves: j4+..."))


def time_phases(app: App, action: object) -> dict[str, list[float]]:
    assert isinstance(app.loop.scene, TableScene)
    table = app.loop.scene.table
    app.loop.after_next_frame = None  # No thinking process: it would only add noise.
    start, times = table.match.tree.current, dict[str, list[float]]()
    for _ in range(3):
        table.match.go_to(start)
        _settle(app)
        table.match.play(action)
        while moment := table.timeline.moment:
            times.setdefault(moment.phase.name, []).append(_timed_step(app))
    return times


def time_effects(app: App) -> dict[str, list[float]]:
    """Time the scenes of the strips, whose small Go board makes every effect large."""
    timed = {name: time_phases(app, sit(app)) for name, sit in strips.SCENES.items()}
    return {f"{name}: {phase}": each for name in timed for phase, each in timed[name].items()}


def time_table(app: App, sit: Callable[[App], None], action: object) -> dict[str, list[float]]:
    sit(app)
    times = time_phases(app, action)
    assert isinstance(app.loop.scene, TableScene)
    for _ in range(90):
        app.loop.scene.table.orbit.turn(-1, 0)
        times.setdefault("camera moving", []).append(_timed_step(app))
    return times


def time_walking(app: App, crowding: int) -> list[float]:
    """Time half a lap, weaving, among `crowding` times the obstacles."""
    world, random = generate(1), np.random.default_rng(1)
    places = unit(random.normal(size=((crowding - 1) * sum(p.radius > 0 for p in world.props), 3)))
    pebbles = [
        Prop("rock", Site(place, tangent(places[0] + 1, place)), 0.05, 0.08) for place in places
    ]
    app.planet.enter(replace(world, props=world.props + pebbles))
    app.journey.note(HOST, MET)  # Or the opening lines would hold the camera.
    app.go_for_a_walk()
    _settle(app)
    app.loop.step([pygame.Event(pygame.KEYDOWN, key=pygame.K_w, scancode=pygame.KSCAN_W, mod=0)], 0)
    times = []
    for _ in range(450):
        app.walk.walker.look_round(0.004)
        times.append(_timed_step(app, 1 / 15))
    return times


SCENARIOS: dict[str, Callable[[App], dict[str, list[float]]]] = {
    "go": lambda app: time_table(app, crowded_table, Blast(TARGET)),
    "khet": lambda app: time_table(app, khet_table, FIRE),
    "effects": time_effects,
    "planet": lambda app: {
        "walking": time_walking(app, 1),
        "ten times the obstacles": time_walking(app, 10),
    },
}


def skip_pixel_work() -> None:
    """Disable the three calls that still move whole pictures under GALLIUM_NOOP."""
    for owner, name in ((gl, "glClear"), (gl, "glBlitFramebuffer"), (Window, "flip")):
        setattr(owner, name, lambda *arguments: None)


if __name__ == "__main__":
    if "GALLIUM_NOOP" in os.environ:
        skip_pixel_work()
    with closing(App(Path(sys.argv[2]), (1280, 720), seed=1)) as application:
        measured = SCENARIOS[sys.argv[1]](application)
    print(json.dumps({name: statistics.mean(times) for name, times in measured.items()}))
