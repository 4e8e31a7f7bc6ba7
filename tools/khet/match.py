"""Play two engines against each other: each opening twice, with colours swapped.

python -m tools.khet.match build/match.jsonl --second "./their-engine" --games 100 \
    --first-limits seconds=0.05 --second-limits seconds=0.1

Every game is saved as it ends. The same command goes on where it stopped, and a larger --games
extends a finished match.
"""

import argparse
import json
from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from engine.khet.pieces import Color, Rules
from tools.khet.engines import KhetProcess
from tools.khet.games import opening, play_out
from tools.matches import GameRecord, play_on, resume, score_line, stopping_with_a_message
from tools.options import parser_for, positive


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
    terms = asdict(conditions)
    if len(games := resume(path, terms)) >= count:  # No engine need start.
        return games[:count]
    with (
        KhetProcess(conditions.first, conditions.first_limits) as first,
        KhetProcess(conditions.second, conditions.second_limits) as second,
    ):
        for engine in first, second:  # Starting up is no part of any game's time.
            engine.best(opening(conditions.rules, 0))
        return play_on(path, terms, count, partial(_play, first, second, conditions))


def _usage_line(games: list[GameRecord], side: int) -> str:
    total: Counter[str] = Counter()
    for game in games:
        total.update(game["usage"][side])
        moves_first = (game["first_plays"] == Color.SILVER) == (side == 0)
        total["moves"] += (len(game["moves"]) + moves_first) // 2
    rates = [total["nodes"] / (total[key] or 1) / 1e6 for key in ("cpu_seconds", "search_seconds")]
    return (
        f"{('first', 'second')[side]}: {total['cpu_seconds']:.1f} CPU s, "
        f"{1000 * total['cpu_seconds'] / (total['moves'] or 1):.1f} ms a move, "
        f"{rates[0]:.2f}M nodes a CPU second, {rates[1]:.2f}M a reported second"
    )


def summary(games: list[GameRecord]) -> str:
    points = [game["points"] for game in games]
    endings = Counter(game["ending"] for game in games)
    tally = ", ".join(f"{name} {count}" for name, count in endings.most_common())
    usage = [_usage_line(games, side) for side in range(2)]
    return "\n".join([score_line(points), f"endings: {tally}", *usage])


def _limits(text: str) -> dict[str, Any]:
    """Return fields for `best` requests, from text like `seconds=0.05` or `level=3,nodes=500`."""
    try:
        pairs = [field.split("=") for field in text.split(",")]
        return {name.strip(): json.loads(value) for name, value in pairs}
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like seconds=0.05,level=3") from None


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=positive, default=100)
    parser.add_argument("--rules", choices=[str(rules) for rules in Rules], default=Rules.KHET2)
    parser.add_argument("--first-opening", type=int, default=0)
    for side in "first", "second":
        parser.add_argument(f"--{side}", metavar="COMMAND", help="by default, our engine")
        parser.add_argument(f"--{side}-limits", type=_limits, default="seconds=0.05")
    options = vars(parser.parse_args(arguments))
    path, count = options.pop("file"), options.pop("games")
    with stopping_with_a_message():
        print(summary(run(path, Conditions(**options), count)))


if __name__ == "__main__":
    main()
