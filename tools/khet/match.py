"""Play two engines against each other: each opening twice, with colours swapped.

python -m tools.khet.match build/match.jsonl --second "./their-engine" --games 100 \
    --first-limits seconds=0.05 --second-limits seconds=0.1

Every game is saved as it ends. The same command goes on where it stopped, and a larger --games
extends a finished match.
"""

import argparse
import json
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from engine.khet.pieces import Color, Rules
from tools.khet.engines import KhetProcess
from tools.khet.games import opening, play_out
from tools.khet.options import limits, positive
from tools.matches import EngineFailed, GameRecord, WrongFile, resume, score_line


@dataclass(frozen=True)
class Conditions:
    """A command of None is our own engine."""

    first_limits: dict[str, Any]
    second_limits: dict[str, Any]
    first: str | None = None
    second: str | None = None
    rules: str = Rules.KHET2
    first_opening: int = 0


def _play(
    first: KhetProcess, second: KhetProcess, conditions: Conditions, number: int
) -> GameRecord:
    color = Color.RED if number % 2 else Color.SILVER
    engines = {color: first, color.opponent: second}
    before = [dict(engine.usage) for engine in engines.values()]
    game = play_out(
        opening(conditions.rules, conditions.first_opening + number // 2),
        {side: partial(engine.best, seed=number) for side, engine in engines.items()},
    )
    usage = [
        {name: round(total - earlier[name], 4) for name, total in engine.usage.items()}
        for engine, earlier in zip(engines.values(), before, strict=True)
    ]
    return {"first_plays": color, "points": game.points(color), "usage": usage} | asdict(game)


def run(path: Path, conditions: Conditions, count: int) -> list[GameRecord]:
    """Return the first `count` games of the match, playing those that `path` lacks."""
    games = resume(path, asdict(conditions))
    if len(games) >= count:
        return games[:count]
    with (
        KhetProcess(conditions.first, conditions.first_limits) as first,
        KhetProcess(conditions.second, conditions.second_limits) as second,
        path.open("a") as file,
    ):
        for engine in first, second:  # Starting up is no part of any game's time.
            engine.best(opening(conditions.rules, 0))
        while len(games) < count:
            games.append(_play(first, second, conditions, len(games)))
            print(json.dumps(games[-1]), file=file, flush=True)
    return games


def _usage_line(games: list[GameRecord], side: int) -> str:
    total: Counter[str] = Counter()
    for game in games:
        total.update(game["usage"][side])
        moves_first = (game["first_plays"] == Color.SILVER) == (side == 0)
        total["moves"] += (len(game["moves"]) + moves_first) // 2
    rates = [
        total["nodes"] / (total[name] or 1) / 1e6 for name in ("cpu_seconds", "search_seconds")
    ]
    return (
        f"{('first', 'second')[side]}: {total['cpu_seconds']:.1f} CPU s, "
        f"{1000 * total['cpu_seconds'] / (total['moves'] or 1):.1f} ms a move, "
        f"{rates[0]:.2f}M nodes a CPU second, {rates[1]:.2f}M a reported second"
    )


def summary(games: list[GameRecord]) -> str:
    points = [game["points"] for game in games]
    endings = Counter(game["ending"] for game in games)
    return "\n".join(
        [
            score_line(points),
            "endings: " + ", ".join(f"{name} {count}" for name, count in endings.most_common()),
            *(_usage_line(games, side) for side in range(2)),
        ]
    )


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=positive, default=100)
    parser.add_argument("--rules", choices=[str(rules) for rules in Rules], default=Rules.KHET2)
    parser.add_argument("--first-opening", type=int, default=0)
    for side in "first", "second":
        parser.add_argument(f"--{side}", metavar="COMMAND", help="by default, our engine")
        parser.add_argument(f"--{side}-limits", type=limits, default="seconds=0.05")
    options = vars(parser.parse_args(arguments))
    path, count = options.pop("file"), options.pop("games")
    try:
        print(summary(run(path, Conditions(**options), count)))
    except (EngineFailed, WrongFile, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")


if __name__ == "__main__":
    main()
