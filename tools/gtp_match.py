"""Play two GTP engines against each other, by Chinese rules, with colours alternating.

python -m tools.gtp_match build/match.jsonl "laserpaws gtp --seed {seed}" "gnugo --mode gtp"

`{seed}` becomes the game's number. The second engine counts, and takes any handicap. Every game is
saved as it ends, and the same command goes on where it stopped.
"""

import argparse
import json
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import psutil

from tools.matches import EngineFailed, WrongFile, resume, score_line

LONGEST_GAME = 3  # Moves for each point of the board.


class Engine:
    def __init__(self, command: str, stack: ExitStack) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._name, self._process = command, subprocess.Popen(shlex.split(command), **pipes)
        stack.enter_context(self._process)
        stack.callback(self._process.kill)

    @property
    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def ask(self, command: str) -> str:
        assert self._process.stdin
        assert self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        answer = next((line for line in self._process.stdout if line[0] in "=?"), "? it stopped")
        if answer[0] == "?":
            raise EngineFailed(f"{self._name} answered {command!r} with {answer.strip()!r}")
        return answer[1:].strip()


def play(terms: dict[str, Any], number: int) -> dict[str, Any]:
    with ExitStack() as stack:
        engines = [
            Engine(terms[side].format(seed=number + 1), stack) for side in ("first", "second")
        ]
        setup = [f"boardsize {terms['size']}", "clear_board", f"komi {terms['komi']}"]
        if terms["handicap"]:
            setup.append(f"fixed_handicap {terms['handicap']}")
        for engine in engines:
            for command in setup:
                engine.ask(command)
        started = [engine.cpu_seconds for engine in engines]  # Starting up is no part of a game.
        colors = "WB" if terms["handicap"] or number % 2 else "BW"
        side, moves = colors.index("W" if terms["handicap"] else "B"), list[str]()
        while moves[-2:] != ["pass", "pass"] and len(moves) < LONGEST_GAME * terms["size"] ** 2:
            moves.append(engines[side].ask(f"genmove {colors[side]}").lower())
            if moves[-1] == "resign":
                break
            engines[1 - side].ask(f"play {colors[side]} {moves[-1]}")
            side = 1 - side
        used = [engine.cpu_seconds - start for engine, start in zip(engines, started, strict=True)]
        result = f"{colors[1 - side]}+R" if moves[-1] == "resign" else engines[1].ask("final_score")
    points = 0.5 if result[0] not in colors else float(result[0] == colors[0])
    return {
        "first_plays": colors[0],
        "result": result,
        "points": points,
        "cpu": used,
        "moves": moves,
    }


def run(path: Path, terms: dict[str, Any], count: int) -> str:
    games = resume(path, terms)
    while len(games) < count:
        games.append(play(terms, len(games)))
        with path.open("a") as file:
            print(json.dumps(games[-1]), file=file)
    turns = sum(len(game["moves"]) for game in games) / 2
    first, second = (sum(game["cpu"][side] for game in games) / turns for side in range(2))
    score = score_line([game["points"] for game in games])
    return f"{score}\nCPU s a move: {first:.3f} and {second:.3f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("first")
    parser.add_argument("second")
    for flag, default in {"games": 20, "size": 19, "komi": 7.5, "handicap": 0}.items():
        parser.add_argument(f"--{flag}", type=type(default), default=default)
    options = vars(parser.parse_args())
    file, games = options.pop("file"), max(options.pop("games"), 1)
    try:
        print(run(file, options, games))
    except (EngineFailed, WrongFile, OSError, KeyboardInterrupt) as error:
        sys.exit(f"Stopped: {error}. The same command goes on from here.")
