"""What matches of either game share: their files, their failures and their scores."""

import json
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from engine.core.files import write_atomically

Z_95 = 1.96
GameRecord = dict[str, Any]


class WrongFile(Exception):
    """The file holds something other than this match."""


class EngineFailed(Exception):
    """The engine did not start, stopped, hung, or answered with something other than a move."""


@contextmanager
def stopping_with_a_message() -> Iterator[None]:
    """Exit with a message, and no traceback, if the match fails or is interrupted."""
    try:
        yield
    except (EngineFailed, WrongFile, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")


def resume(path: Path, conditions: dict[str, Any]) -> list[GameRecord]:
    """Return the games saved so far. The file has a line of conditions, then one for each game."""
    if not path.exists():
        write_atomically(path, json.dumps(conditions).encode() + b"\n")
    *lines, unfinished = path.read_bytes().split(b"\n")
    try:
        header, *games = map(json.loads, lines)
    except ValueError:
        raise WrongFile(f"{path} is not a match file") from None
    if header != conditions:
        raise WrongFile(f"{path} holds a match under other conditions: {json.dumps(header)}")
    if unfinished:
        write_atomically(path, b"\n".join([*lines, b""]))
    return games


def play_on(
    path: Path, conditions: dict[str, Any], count: int, play: Callable[[int], GameRecord]
) -> list[GameRecord]:
    """Return the first `count` games of the match, playing and saving those that `path` lacks."""
    games = resume(path, conditions)
    while len(games) < count:
        games.append(play(len(games)))
        with path.open("a") as file:
            print(json.dumps(games[-1]), file=file)
    return games[:count]


def score_interval(points: Sequence[float]) -> tuple[float, float]:
    """Return Wilson's 95% interval, which holds near 0 and 1. Draws make it too wide."""
    score, spread = sum(points) / len(points), Z_95**2 / len(points)
    half = math.sqrt(spread * score * (1 - score) + spread**2 / 4)
    middle = score + spread / 2
    return max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread))


def score_line(points: list[float], who: str = "first") -> str:
    low, high = score_interval(points)
    return (
        f"{who} scored {sum(points) / len(points):.1%} (95%: {low:.1%} to {high:.1%}): "
        f"{points.count(1)} won, {points.count(0.5)} drawn, {points.count(0)} lost"
    )
