"""Times the game's own frames, through the same Stage.step that the event loop calls."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.app.app import App
from engine.app.games import GO
from engine.go.board import AROUND, BLACK, EMPTY, WHITE, all_points, point_at
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.table.scene import GoTable
from engine.match.tree import Tree

FRAME = 1 / 60
TARGET = point_at(12, 11)


def crowded_table(app: App) -> GoTable:
    """300 stones, with White's laser due."""
    record = GO.new_record(GO.form.defaults() | {"two_players": True})
    start, random = Position.start(record.tree.root.position.setup), np.random.default_rng(1)
    start.cells[all_points(19)] = np.where(np.arange(361) // 19 % 2, BLACK, WHITE)
    start.cells[TARGET] = BLACK
    room = [TARGET + 2 * step for step in AROUND]
    others = [point for point in all_points(19) if point not in room and point != TARGET]
    start.cells[[*room, *random.choice(others, 61 - len(room), replace=False)]] = EMPTY
    due = replace(start, turn=WHITE, stage="blast", turns_taken={BLACK: 5, WHITE: 5})
    app.sit(GO, replace(record, tree=Tree(due)))
    app.stage.after_next_frame = None  # No thinking process: it would only add noise.
    assert isinstance(app.stage.scene, GoTable)
    return app.stage.scene


def _timed_step(app: App) -> float:
    started = time.process_time()
    app.stage.step([], FRAME)
    return time.process_time() - started


def go_phases(app: App) -> dict[str, list[float]]:
    table, times = crowded_table(app), dict[str, list[float]]()
    for _ in range(3):
        table.match.go_to(table.match.tree.root)
        table.arrive()
        for _ in range(12):
            app.stage.step([], 0.5)
        table.act(Blast(TARGET))
        while moment := table.timeline.moment:
            times.setdefault(moment.phase.name, []).append(_timed_step(app))
    for _ in range(60):
        table.orbit.turn(-1, 0)
        times.setdefault("camera moving", []).append(_timed_step(app))
    return times


SCENARIOS: dict[str, Callable[[App], dict[str, list[float]]]] = {"go": go_phases}

if __name__ == "__main__":
    with closing(App(Path(sys.argv[2]), (1280, 720), seed=1)) as application:
        measured = SCENARIOS[sys.argv[1]](application)
    print(json.dumps({name: statistics.mean(times) for name, times in measured.items()}))
