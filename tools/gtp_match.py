"""Play two GTP engines against each other, by Chinese rules, with colours alternating.

python -m tools.gtp_match build/match.jsonl "laserpaws gtp --seed {seed}" "gnugo --mode gtp"

`{seed}` becomes the game's number. The second engine takes any handicap, and counts unless there is
a --referee. A game in which an engine crashes or hangs is replayed with another seed, and the
report says so. Every game is saved as it ends, and the same command goes on where it stopped,
unless an engine's version has changed. When it ends or is stopped, its games are written as SGF,
here to build/match.sgf.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from engine.core.files import write_atomically
from engine.core.worker import never_stop
from engine.go.board import MAX_SIZE, handicap_points
from engine.go.outside.client import Client, EngineTrouble, Refused
from engine.go.outside.rules import agree_rules, command_for, layout
from engine.go.position import Position
from engine.go.setup import Setup
from tools.go.records import sgf_of
from tools.matches import (
    EngineFailed,
    GameRecord,
    play_on,
    resume,
    score_line,
    stopping_with_a_message,
)
from tools.options import parser_for, positive

LONGEST_GAME = 3  # Moves for each point of the board.
THINKING_SECONDS = 600  # An engine that takes longer over a move has hung.
ATTEMPTS = 3
REPLAY_SEEDS = 100_000  # Added for each replay, since the same game would crash again.


class Crash(EngineFailed):
    """The engine ended or hung without answering."""


class GtpProcess:
    def __init__(self, command: str, stack: ExitStack) -> None:
        try:
            self._client = stack.enter_context(closing(Client(command_for(command, "chinese"))))
        except EngineTrouble as trouble:
            raise EngineFailed(str(trouble)) from None
        self._client.name = command  # Two engines may be one program.

    @property
    def cpu_seconds(self) -> float:
        """With its children's, since an engine may stand behind a script."""
        process = psutil.Process(self._client.pid)
        return sum(sum(p.cpu_times()[:4]) for p in (process, *process.children(recursive=True)))

    @contextmanager
    def _failing(self, command: str) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            raise EngineFailed(str(refusal)) from None
        except EngineTrouble as trouble:
            raise Crash(f"Asked {command!r}: {trouble}") from None

    def ask(self, command: str) -> str:
        with self._failing(command):
            return self._client.ask(command, never_stop(), THINKING_SECONDS)

    def start_game(self, setup: Setup) -> None:
        with self._failing("known_command"):
            dialect = agree_rules(self._client, self._client.name, setup.rules, never_stop())
        for command in layout(Position.start(setup), dialect):
            self.ask(command)

    def final_score(self) -> str:
        score = self.ask("final_score").upper()
        if not re.match(r"[BW]\+|0", score):
            raise EngineFailed(f"{self._client.name} gave {score!r} as the score")
        return score


def _start(terms: dict[str, Any], seed: int, stack: ExitStack) -> list[GtpProcess]:
    commands = [terms["first"], terms["second"]]
    if terms.get("referee"):
        commands.append(terms["referee"])
    return [GtpProcess(command.replace("{seed}", str(seed)), stack) for command in commands]


def _versions(engines: list[GtpProcess]) -> list[str]:
    return [f"{engine.ask('name')} {engine.ask('version')}" for engine in engines]


def _attempt(terms: dict[str, Any], colors: str, seed: int) -> GameRecord:
    """Play one game. `colors` are the first engine's and the second's."""
    setup = Setup(terms["size"], terms["komi"], terms["handicap"])
    with ExitStack() as stack:
        engines = _start(terms, seed, stack)
        if (versions := _versions(engines)) != terms["versions"]:
            raise EngineFailed(f"The engines have changed from {terms['versions']} to {versions}")
        for engine in engines:
            engine.start_game(setup)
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
        result = f"{colors[1 - side]}+R" if is_resigned else engines[-1].final_score()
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
            print(f"Game {number + 1}, first as {colors[0]}: {game['result']}", file=sys.stderr)
            return {"first_plays": colors[0], "crashes": crashes} | game
    raise EngineFailed(f"game {number + 1} crashed {ATTEMPTS} times: {crashes[-1]}")


def _write_records(path: Path, terms: dict[str, Any]) -> None:
    if games := resume(path, terms):
        texts = (sgf_of(terms, number, game) for number, game in enumerate(games, 1))
        write_atomically(path.with_suffix(".sgf"), b"".join(texts))


def run(path: Path, terms: dict[str, Any], count: int) -> str:
    size, handicap = terms["size"], terms["handicap"]
    if path.suffix.lower() == ".sgf":
        raise EngineFailed("that name is for the SGF copy: end the match's own file in .jsonl")
    if not 2 <= size <= MAX_SIZE:
        raise EngineFailed(f"the board's size must be from 2 to {MAX_SIZE}")
    if len(handicap_points(size, handicap)) != handicap:
        raise EngineFailed(f"a handicap of {handicap} has no fixed points on this board")
    with ExitStack() as stack:
        terms = terms | {"versions": _versions(_start(terms, 0, stack))}
    try:
        games = play_on(path, terms, count, partial(play, terms))
    except (EngineFailed, KeyboardInterrupt):
        _write_records(path, terms)
        raise
    _write_records(path, terms)
    turns = sum(len(game["moves"]) for game in games) / 2
    first, second = (sum(game["cpu"][side] for game in games) / turns for side in range(2))
    score = score_line([game["points"] for game in games])
    replays = [
        f"Game {number} was replayed: {crash}"
        for number, game in enumerate(games, 1)
        for crash in game["crashes"]
    ]
    endless = [
        f"Game {number} was counted unfinished, after {len(game['moves'])} moves"
        for number, game in enumerate(games, 1)
        if len(game["moves"]) >= LONGEST_GAME * terms["size"] ** 2
    ]
    return "\n".join(
        [score, f"CPU s a move: first {first:.3f}, second {second:.3f}", *replays, *endless]
    )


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
