"""Play two GTP engines against each other, by Chinese rules, with colours alternating.

python -m tools.gtp_match build/match.jsonl "laserpaws gtp --seed {seed}" "gnugo --mode gtp"

`{seed}` becomes the game's number. The second engine takes any handicap, and counts unless there is
a --referee. A game in which an engine crashes is replayed with another seed, and the report says
so. Every game is saved as it ends, and the same command goes on where it stopped.
"""

import subprocess
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from engine.core.programs import words_of
from tools.matches import EngineFailed, GameRecord, play_on, score_line, stopping_with_a_message
from tools.options import parser_for, positive

LONGEST_GAME = 3  # Moves for each point of the board.
ATTEMPTS = 3
REPLAY_SEEDS = 100_000  # Added for each replay, since the same game would crash again.


class Crash(EngineFailed):
    """The engine ended without answering."""


class GtpProcess:
    def __init__(self, command: str, stack: ExitStack) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._name = command
        try:
            self._process = subprocess.Popen(words_of(command), **pipes)
        except (OSError, ValueError, IndexError) as error:
            raise EngineFailed(f"{command!r} did not start: {error}") from None
        stack.enter_context(suppress(BrokenPipeError))  # From closing a dead engine's input.
        stack.enter_context(self._process)
        stack.callback(self._process.kill)

    @property
    def cpu_seconds(self) -> float:
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])

    def ask(self, command: str) -> str:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            print(command, file=self._process.stdin, flush=True)
        answer = next((line for line in self._process.stdout if line[0] in "=?"), None)
        if answer is None:
            raise Crash(f"{self._name} crashed on {command!r}")
        if answer[0] == "?":
            raise EngineFailed(f"{self._name} answered {command!r} with {answer.strip()!r}")
        return answer[1:].strip()


def _attempt(terms: dict[str, Any], colors: str, seed: int) -> GameRecord:
    """`colors` are the first engine's and the second's."""
    commands = [terms["first"], terms["second"]]
    if terms.get("referee"):
        commands.append(terms["referee"])
    setup = [f"boardsize {terms['size']}", "clear_board", f"komi {terms['komi']}"]
    if terms["handicap"]:
        setup.append(f"fixed_handicap {terms['handicap']}")
    with ExitStack() as stack:
        engines = [GtpProcess(command.replace("{seed}", str(seed)), stack) for command in commands]
        for engine in engines:
            for command in setup:
                engine.ask(command)
        started = [engine.cpu_seconds for engine in engines]  # Starting up is no part of a game.
        side, moves = colors.index("W" if terms["handicap"] else "B"), list[str]()
        while moves[-2:] != ["pass", "pass"] and len(moves) < LONGEST_GAME * terms["size"] ** 2:
            moves.append(engines[side].ask(f"genmove {colors[side]}").lower())
            if moves[-1] == "resign":
                break
            for engine in engines[1 - side], *engines[2:]:
                engine.ask(f"play {colors[side]} {moves[-1]}")
            side = 1 - side
        used = [engines[index].cpu_seconds - started[index] for index in range(2)]
        is_resigned = moves[-1] == "resign"
        result = f"{colors[1 - side]}+R" if is_resigned else engines[-1].ask("final_score").upper()
    points = 0.5 if result[0] not in colors else float(result[0] == colors[0])
    return {"result": result, "points": points, "cpu": used, "moves": moves}


def play(terms: dict[str, Any], number: int) -> GameRecord:
    colors, crashes = "WB" if terms["handicap"] or number % 2 else "BW", list[str]()
    for attempt in range(ATTEMPTS):
        try:
            game = _attempt(terms, colors, number + 1 + attempt * REPLAY_SEEDS)
        except Crash as crash:
            crashes.append(str(crash))
        else:
            return {"first_plays": colors[0], "crashes": crashes} | game
    raise EngineFailed(f"game {number + 1} crashed {ATTEMPTS} times: {crashes[-1]}")


def run(path: Path, terms: dict[str, Any], count: int) -> str:
    games = play_on(path, terms, count, partial(play, terms))
    turns = sum(len(game["moves"]) for game in games) / 2
    first, second = (sum(game["cpu"][side] for game in games) / turns for side in range(2))
    score = score_line([game["points"] for game in games])
    replays = [
        f"Game {number} was replayed: {crash}"
        for number, game in enumerate(games, 1)
        for crash in game["crashes"]
    ]
    return "\n".join([score, f"CPU s a move: {first:.3f} and {second:.3f}", *replays])


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("--referee", metavar="COMMAND", help="checks every move, and counts")
    parser.add_argument("--games", type=positive, default=20)
    for flag, default in {"size": 19, "komi": 7.5, "handicap": 0}.items():
        parser.add_argument(f"--{flag}", type=type(default), default=default)
    options = vars(parser.parse_args())
    file, games = options.pop("file"), options.pop("games")
    with stopping_with_a_message():
        print(run(file, options, games))
