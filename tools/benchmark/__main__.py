"""Measure frames, start-up, idling and memory beside DreamChess, at 1280x720 under llvmpipe.

Linux only. It needs the Debian packages dreamchess, xvfb, xdotool, openbox and gcc.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from engine.app.games import COMPILED
from engine.core.precompiler import Precompiler
from engine.core.worker import Worker
from engine.planet.view.land import Land
from engine.planet.world import generate
from engine.render.camera import Camera
from tools import xvfb
from tools.benchmark.outside import watch

ROOT = Path(__file__).parents[2]
DREAMCHESS = ["dreamchess", "--width", "1280", "--height", "720"]
SCENES = ("go", "khet", "planet")
STARTS = 7
DOZING_SECONDS = 126


def report(name: str, value: str) -> None:
    print(f"{name:44} {value}", flush=True)


def measure_starts(programs: dict[str, list[str]], folder: Path) -> None:
    starts: dict[str, list[tuple[float, float]]] = {name: [] for name in programs}
    for _ in range(1 + STARTS):  # The first round fills every cache.
        for name, command in programs.items():
            with watch(command, folder) as program:
                starts[name].append(program.first_frame())
    for name, times in starts.items():
        wall, cpu = map(median, zip(*times[1:], strict=True))
        report(f"first frame, {name}", f"{wall:.2f} s, {cpu:.2f} CPU s")


def measure_dreamchess(folder: Path) -> float:
    with watch(DREAMCHESS, folder) as peer:
        peer.first_frame()
        for _ in range(2):  # New game, Start game.
            time.sleep(2)
            subprocess.run(["xdotool", "key", "Return"], check=True)
        time.sleep(6)
        seconds = peer.cpu_per_frame(8)
        report("DreamChess, in a game", f"{1000 * seconds:.1f} CPU ms, {peer.megabytes:.0f} MB")
    return seconds


def measure_frames(game: str, folder: Path, peer_seconds: float) -> None:
    def run(**environment: str) -> dict[str, float]:
        command = [sys.executable, "-m", "tools.benchmark.inside", game, str(folder)]
        output = subprocess.check_output(command, cwd=ROOT, env=os.environ | environment)
        return json.loads(output.splitlines()[-1])

    whole, python = run(), run(GALLIUM_NOOP="1")  # Mesa then takes every call and draws nothing.
    for name, seconds in whole.items():
        share = f"{seconds / peer_seconds:.2f} of DreamChess, Python {1000 * python[name]:.2f} ms"
        report(f"{game}, {name}", f"{1000 * seconds:.1f} CPU ms, {share}")


def measure_generation() -> None:
    """Time the making of a whole planet. The game builds only the patches in sight."""
    times = []
    for seed in range(2, 7):
        started = time.process_time()
        land = Land(generate(seed))
        for side in (90, -90):
            land.still_life(Camera((1280, 720), (0, 0, 0), 140, pitch=side), frozenset())
        times.append(time.process_time() - started)
    report("generating a planet, and all its meshes", f"{median(times):.2f} CPU s")


def measure_idling(command: list[str], folder: Path) -> None:
    with watch(command, folder) as game:
        time.sleep(15)
        report("waiting for the player", f"{game.share_of_core(60):.1%} of a core")
        time.sleep(DOZING_SECONDS - 75)
        report("dozing", f"{game.share_of_core(15):.1%} of a core")
        subprocess.run(["xdotool", "key", "Up", "getactivewindow", "windowminimize"], check=True)
        time.sleep(2)
        report("minimised", f"{game.share_of_core(15):.1%} of a core")
        report("the window's process, at its peak", f"{game.megabytes:.0f} MB")


def main(folder: Path) -> None:
    Precompiler(Worker(), COMPILED).finish()  # Or each start would go on with it.
    laserpaws = [sys.executable, str(ROOT / "game.py"), "--profile", str(folder)]
    tables = {name: [*laserpaws, name] for name in SCENES}
    measure_starts({"DreamChess": DREAMCHESS, "title": laserpaws, **tables}, folder)
    peer_seconds = measure_dreamchess(folder)
    measure_generation()
    for name in (*SCENES, "effects"):
        measure_frames(name, folder, peer_seconds)
    measure_idling(tables["go"], folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, xvfb.display() as display:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(DISPLAY=display, LIBGL_ALWAYS_SOFTWARE="1", SDL_AUDIODRIVER="dummy")
        os.environ["PATH"] += ":/usr/games"
        subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)  # It ends with its display.
        main(Path(scratch))
