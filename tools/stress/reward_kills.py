"""Kill the game between each two of its writes, while a player earns and spends rewards.

python -m tools.stress.reward_kills
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

import engine.render  # noqa: F401  Keeps pygame from printing its greeting among the rewards.
from engine.app.app import App
from engine.app.courses import COURSES
from engine.app.games import GO
from engine.app.journey import quests
from engine.app.journey.journey import MET, STARS, round_quest, star_quest
from engine.app.shop import belongings
from engine.go.actions import Play
from engine.go.board import EMPTY, points_of
from engine.match.characters import NEIGHBOURS
from engine.match.rewards import FALSE_START
from engine.match.saves import saved_games
from engine.match.tree import Resign
from engine.table.modes.exercise import Exercise
from engine.table.scene import TableScene

KILLED = 9
NEIGHBOUR = min(NEIGHBOURS, key=lambda each: len(each.challenge.rounds))
WARE = next(w for w in belongings.WARES if w.currency == belongings.STARS and 0 < w.price <= 3)
DAY = date(2026, 1, 1)


def _die_before_second_write(profile: Path) -> None:
    writes = count()

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        is_draft = event == "os.rename" and Path(arguments[0]).suffix == ".tmp"
        if is_draft and profile in Path(arguments[1]).parents and next(writes):
            os._exit(KILLED)

    sys.addaudithook(check)


def _scene(app: App) -> TableScene[Any]:
    scene = app.loop.scene
    assert isinstance(scene, TableScene)
    return scene


def _win_stars(app: App, profile: Path) -> None:
    """Go on with the game for the most stars, or begin it, until the neighbour resigns."""
    if saved_games(profile / "games", [GO.suffix]):
        app.tables.resume()
    else:
        record = quests.star_game(NEIGHBOUR, GO, app.ratings[GO], STARS[-1], {"size": 9})
        for _move in range(FALSE_START):
            record.tree.play(Play(points_of(record.tree.current.position.cells, EMPTY)[0]))
        app.tables.begin(GO, record)
        _scene(app).table.match.save()
    if not (match := _scene(app).table.match).record.is_finished:
        match.concede(Resign(match.record.far))


def earn(profile: Path) -> Iterator[str]:
    """Do whatever is left to do, and yield each reward's text in the profile once it is shown."""
    app = App(profile, (640, 480))
    _die_before_second_write(profile)
    for deed in (MET, round_quest(1)):
        app.journey.note(NEIGHBOUR, deed)
        yield f"{NEIGHBOUR.key}/{deed}"
    _win_stars(app, profile)
    yield f"{NEIGHBOUR.key}/{star_quest(STARS[-1])}"
    record = _scene(app).table.match.record
    yield f"go/{int(record.seats[record.far].level or 0)}"  # The trophy.
    app.belongings.use(WARE)
    yield str(WARE)
    app.learning.pose_daily(COURSES[GO], DAY)
    puzzle = _scene(app).modes.current
    assert isinstance(puzzle, Exercise)
    puzzle.exits.tick()
    yield DAY.isoformat()


def kill_until_done(profile: Path) -> int:
    """Return the number of kills. Raise AssertionError if a reward is lost or given twice."""
    command, shown = [sys.executable, "-m", __spec__.name, str(profile)], set()
    kills = 0
    while True:
        life = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        shown |= set(life.stdout.splitlines())
        kept = "".join(path.read_text() for path in profile.glob("*.json"))
        for reward in shown:
            assert kept.count(json.dumps(reward)) == 1, f"{reward} is not kept just once."
        assert kept.count('"points"') <= 1, "The game has been rated twice."
        if life.returncode != KILLED:
            life.check_returncode()
            return kills
        kills += 1


if __name__ == "__main__":
    if len(sys.argv) == 2:
        for text in earn(Path(sys.argv[1])):
            print(text, flush=True)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"Killed {kill_until_done(Path(scratch))} times. Each reward was kept, once.")
