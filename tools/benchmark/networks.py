"""Run a KataGo network here and in KataGo, on the same positions, and compare answers and speed.

python -m tools.benchmark.networks NETWORK GAMES.sgf.xz "katago gtp -config one-thread.cfg"

The positions come from professional 19x19 games, under Chinese and Japanese rules in turn.
"""

import shlex
import subprocess
import tempfile
import time
from collections.abc import Sequence
from functools import reduce
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from engine.go.ai.features import Floats
from engine.go.ai.katago.inputs import inputs_for_katago
from engine.go.ai.katago.model import read_model
from engine.go.ai.network import Evaluator, probabilities
from engine.go.ai.situation import situation_of
from engine.go.board import BLACK, EMPTY, PASS, all_points, point_name
from engine.go.position import Position
from engine.go.setup import Setup
from tools.options import parser_for, positive
from tools.training.games import read_professional_games

SETUPS = Setup(komi=7.5, rules="chinese"), Setup(komi=6.5, rules="japanese")
RULES = {
    "chinese": "koPOSITIONALscoreAREAtaxNONEsui0",
    "japanese": "koSIMPLEscoreTERRITORYtaxSEKIsui0",
}
POINTS = np.append(all_points(19), PASS)


class Answers(NamedTuple):
    """They are for the side to move, with a row for each position."""

    policies: Floats
    leads: Floats
    ownership: Floats
    looks_a_second: float


def sample(games: Path, count: int) -> list[Position]:
    random, records = np.random.default_rng(1), read_professional_games(games, held_out=True)
    return [
        reduce(Position.play, moves[: random.integers(len(moves))], Position.start(SETUPS[n % 2]))
        for n, moves in enumerate(records[-count:])
    ]


def ours(network: Path, positions: Sequence[Position], *, is_quantized: bool) -> Answers:
    with tempfile.TemporaryDirectory() as folder:
        model = read_model(network, is_quantized=is_quantized).SerializeToString()
        (file := Path(folder, "network.onnx")).write_bytes(model)
        evaluator = Evaluator(file, inputs_for_katago)
    evaluator.opinion(positions[0], views=1)
    started = time.process_time()
    opinions = [evaluator.opinion(position, views=1) for position in positions]
    rate = len(positions) / (time.process_time() - started)
    policies = [
        probabilities(np.where(_is_legal(position), opinion.policy[POINTS], -np.inf))
        for position, opinion in zip(positions, opinions, strict=True)
    ]
    ownership = np.array([opinion.ownership[POINTS[:-1]] for opinion in opinions])
    return Answers(np.array(policies), np.array([o.lead for o in opinions]), ownership, rate)


def _is_legal(position: Position) -> list[bool]:
    banned = situation_of(position).banned
    return [
        point == PASS
        or (
            position.cells[point] == EMPTY
            and point not in banned
            and position.place(point, position.turn).cells[point] != EMPTY
        )
        for point in POINTS.tolist()
    ]


def katago(command: str, network: Path, positions: Sequence[Position]) -> Answers:
    words = [*shlex.split(command), "-model", str(network)]
    pipe, rows, seconds = subprocess.PIPE, [], 0.0
    with subprocess.Popen(
        words, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as engine:

        def ask(line: str) -> list[str]:
            assert engine.stdin
            assert engine.stdout
            print(line, file=engine.stdin, flush=True)
            reply = "".join(takewhile(str.strip, engine.stdout)).split()
            assert reply[:1] == ["="], f"KataGo answers {line!r} with {reply}"
            return reply

        for position in positions:
            setup, line = position.setup, [*position.history()][-2::-1]
            for each in (
                "clear_board",
                f"kata-set-rules {RULES[setup.rules]}",
                f"komi {setup.komi}",
            ):
                ask(each)
            for number, after in enumerate(line):
                ask(f"play {'BW'[number % 2]} {point_name(after.last_move or PASS, 19)}")
            seconds -= sum(psutil.Process(engine.pid).cpu_times()[:2])
            rows.append(_parsed(ask("kata-raw-nn 0 0"), -1 if position.turn == BLACK else 1))
            seconds += sum(psutil.Process(engine.pid).cpu_times()[:2])
    policies, leads, ownership = map(np.array, zip(*rows, strict=True))
    return Answers(policies, leads, ownership, len(positions) / seconds)


def _parsed(reply: list[str], sign: int) -> tuple[Floats, float, Floats]:
    def numbers(name: str, count: int = 1) -> Floats:
        return np.nan_to_num(np.array(reply[reply.index(name) + 1 :][:count], np.float32))

    policy = np.append(numbers("policy", 361), numbers("policyPass"))
    return policy, sign * numbers("whiteLead")[0], sign * numbers("whiteOwnership", 361)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("games", type=Path)
    parser.add_argument("katago", help="its command, without -model")
    parser.add_argument("--positions", type=positive, default=400)
    options = parser.parse_args()
    positions = sample(options.games, options.positions)
    theirs = katago(options.katago, options.network, positions)
    exact, fast = (ours(options.network, positions, is_quantized=flag) for flag in (False, True))
    worst = np.array(
        [abs(a - b).reshape(len(a), -1).max(1) for a, b in zip(exact[:3], theirs[:3], strict=True)]
    )
    print(f"Floats: {(worst.max(0) < 0.001).mean():.1%} of positions within 0.001 throughout")
    print("  the worst policy, lead and ownership are off by", *worst.max(1).round(4))
    agreed = (fast.policies.argmax(1) == theirs.policies.argmax(1)).mean()
    error = abs(fast.leads - theirs.leads).mean()
    print(f"Eight bits: the same first choice in {agreed:.1%}, the lead off by {error:.2f}")
    print(f"Looks a CPU second: {fast.looks_a_second:.1f}, and KataGo {theirs.looks_a_second:.1f}")
