"""Kill the game at random moments, and check that every move that was shown is on disk.

python -m tools.stress.kills 100
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import engine.render  # noqa: F401  Keeps pygame from printing its greeting among the moves.
from engine.app.games import GAMES, game_of
from engine.go.actions import Play
from engine.go.board import EMPTY, points_of
from engine.go.position import Position
from engine.khet.state import FIRE
from engine.match.saves import saved_games

LONGEST_LIFE_SECONDS = 0.6  # After its first move.
LONGEST_GAME = 150


def _any_action(position: Any, random: Random) -> object:
    if isinstance(position, Position):
        moves = [Play(point) for point in points_of(position.cells, EMPTY)]
        return random.choice(position.blasts or moves)
    return FIRE if position.is_mid_turn else random.choice(position.position.legal_moves)


def play_until_killed(profile: Path, game: str, seed: int) -> None:
    """Go on with the newest game, and print each action before it is shown."""
    from engine.app.app import App
    from engine.table.scene import TableScene

    app, random = App(profile, (640, 480)), Random(seed)
    if saved_games(profile / "games", [GAMES[game].suffix]):
        app.tables.resume()
    else:
        app.start(GAMES[game], {"two_players": True})
    scene, app.loop.after_next_frame = app.loop.scene, None
    assert isinstance(scene, TableScene)
    table = scene.table

    while table.match.position.is_playing:
        table.attempt(lambda: _any_action(table.match.position, random))
        node = table.match.tree.current
        print(len(node.line()) - 1, repr(node.action), flush=True)
        if random.random() < 0.03:  # Seldom, so that most kills fall on a save.
            app.loop.step([], 0.1)


def kill_once(profile: Path, game: str, seed: int) -> bool:
    """Return whether the game can go on. Raise AssertionError if it lost a move."""
    command = [sys.executable, "-m", "tools.stress.kills", str(profile), game, str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        shown = [process.stdout.readline()]
        time.sleep(Random(seed).uniform(0, LONGEST_LIFE_SECONDS))
        process.kill()
        shown += [line for line in process.stdout if line.endswith("\n")]
    (path,) = saved_games(profile / "games", [GAMES[game].suffix])
    record = game_of(path, content := path.read_bytes()).read(content)
    saved = [f"{number} {action!r}\n" for number, action in enumerate(record.tree.actions(), 1)]
    assert set(shown) <= set(saved), f"Seed {seed} lost {set(shown) - set(saved)}"
    return record.tree.current.position.is_playing and len(saved) < LONGEST_GAME


def kill(times: int, folder: Path) -> None:
    games = 0
    for seed in range(times):
        games += not kill_once(folder / str(games), list(GAMES)[games % len(GAMES)], seed)


if __name__ == "__main__":
    if len(sys.argv) == 4:
        play_until_killed(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            kill(count := int(sys.argv[1]), Path(scratch))
        print(f"Killed {count} times. No move that was shown was lost.")
