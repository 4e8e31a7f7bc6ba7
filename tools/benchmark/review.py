"""Review one game here and in KataGo, with the same network and visits, and compare CPU time.

python -m tools.benchmark.review NETWORK GAMES.sgf.xz KATAGO [--visits 48]

The game is the first 250 moves of a professional's. Both programs are timed from start to end, on
one core. KataGo is given the game as KaTrain gives it, through its analysis engine. Linux only.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from engine.go.actions import Play
from engine.go.board import point_name
from engine.go.position import Position
from engine.go.setup import Setup
from engine.go.sgf.writing import write
from engine.match.record import Record
from engine.match.tree import Tree
from tools.options import parser_for, positive
from tools.training.games import read_professional_games

GAME = Path(__file__).parents[2] / "game.py"
MOVES, KOMI = 250, 7.5
CONFIG = """
numAnalysisThreads = 1
numSearchThreadsPerAnalysisThread = 1
numEigenThreadsPerModel = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 16
nnMutexPoolSizePowerOfTwo = 10
reportAnalysisWinratesAs = BLACK
"""
Rows = list[tuple[str, float]]  # The best move before each move, and Black's lead after it.


def timed(command: list[object], given: str = "") -> tuple[str, float]:
    """Return a program's output, and the CPU seconds of it and its children."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = list(map(str, command))
    done = subprocess.run(words, input=given, capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ours(points: list[int], network: Path, visits: int, folder: Path) -> tuple[Rows, float]:
    tree = Tree(Position.start(Setup(komi=KOMI)))
    for point in points:
        tree.play(Play(point))
    (file := folder / "game.sgf").write_bytes(write(Record(tree)))
    flags = ["--network", network, "--visits", visits, "--json"]
    output, seconds = timed([sys.executable, GAME, "review", file, *flags])
    return [(row["best"], row["lead"]) for row in json.loads(output)["games"][0]["moves"]], seconds


def katago(
    program: Path, points: list[int], network: Path, visits: int, folder: Path
) -> tuple[Rows, float]:
    (config := folder / "analysis.cfg").write_text(CONFIG)
    query = {
        "id": "game",
        "moves": [("BW"[n % 2], point_name(point, 19)) for n, point in enumerate(points)],
        "analyzeTurns": list(range(len(points) + 1)),
        "maxVisits": visits,
        "includeOwnership": True,
        "rules": "chinese",
        "komi": KOMI,
        "boardXSize": 19,
        "boardYSize": 19,
    }
    command = [program, "analysis", "-config", config, "-model", network]
    output, seconds = timed(command, json.dumps(query) + "\n")
    turns = sorted(map(json.loads, output.splitlines()), key=lambda turn: turn["turnNumber"])
    best = [turn["moveInfos"][0]["move"] if turn["moveInfos"] else "" for turn in turns]
    leads = [turn["rootInfo"]["scoreLead"] for turn in turns[1:]]
    return list(zip(best, leads, strict=False)), seconds


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("network", type=Path)
    parser.add_argument("games", type=Path)
    parser.add_argument("katago", type=Path, help="the program")
    parser.add_argument("--visits", type=positive, default=48)
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    games = read_professional_games(options.games, held_out=True)
    game = next([*map(int, moves[:MOVES])] for moves in games if len(moves) >= MOVES)
    with tempfile.TemporaryDirectory() as scratch:
        terms = options.network, options.visits, Path(scratch)
        ours(game[:2], *terms)  # Converts the network and compiles the search, as only once.
        here, our_seconds = ours(game, *terms)
        there, their_seconds = katago(options.katago, game, *terms)
    share = our_seconds / their_seconds
    print(
        f"CPU seconds: {our_seconds:.1f}, and KataGo {their_seconds:.1f}: {share:.2f} of its time"
    )
    pairs = list(zip(here, there, strict=True))
    agreed, apart = fmean(a[0] == b[0] for a, b in pairs), fmean(abs(a[1] - b[1]) for a, b in pairs)
    print(f"The same best move in {agreed:.0%}, and the lead {apart:.2f} points apart")
