"""Play two of the cat's strengths against each other.

python -m tools.go.match build/seats.jsonl 7 7 --games 400 --size 9 --powers both
python -m tools.go.match build/stones.jsonl 9k 13k --size 19 --handicap 4
python -m tools.go.match build/new.jsonl 10 10 --network new.onnx --against old.onnx --visits 20 30

A player is a level or a rank, and may have a style, as in 12k:fighting. Level 0 is a scripted
novice. The second player takes any handicap. With none, the colours change from game to game.
Searches stop at a number of visits, not at a time, so a busy machine changes nothing. The same
command goes on where it stopped.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from engine.core.worker import never_stop
from engine.go.actions import Action, Count
from engine.go.ai.endgame import dead_stones_of
from engine.go.ai.network import Evaluator
from engine.go.ai.player import choose_action
from engine.go.ai.strength import Strength, strength_at
from engine.go.ai.styles import STYLES
from engine.go.board import BLACK, COLOR_NAMES, WHITE, opponent
from engine.go.position import Position
from engine.go.powers import Mode, Powers
from engine.go.ranks import level_of, parse_rank
from engine.go.setup import Setup
from engine.match import levels
from tools.go import novice
from tools.go.networks import add_network, evaluator
from tools.matches import Z_95, GameRecord, play_on, score_line, stopping_with_a_message
from tools.options import parser_for, positive

NOVICE = 0
LEVELS = range(NOVICE, levels.LEVELS.stop)
MOST_VISITS = 800  # About what the top level reads in its two seconds on 19x19.
Player = Callable[[Position, np.random.Generator], Action]


def contestant(text: str) -> tuple[float, str]:
    """Return the level and the style that a player's name stands for."""
    name, _, style = text.partition(":")
    level = level_of(parse_rank(name)) if name.endswith(("k", "d")) else float(name)
    if level not in (NOVICE, *levels.STEPS) or style not in ("", *STYLES):
        raise ValueError(text)
    return level, style


def conditions(players: Sequence[tuple[float, str]], options: argparse.Namespace) -> dict[str, Any]:
    """Return all that a result depends on, besides the code."""
    rules = Powers.standard(options.powers, BLACK, options.size)

    def settings(level: float, style: str, visits: int) -> dict[str, Any]:
        strength = strength_at(level, options.size, style)
        return asdict(strength.with_visits(visits) if visits < strength.visits else strength)

    return {
        "players": [
            None if level == NOVICE else settings(level, style, visits)
            for (level, style), visits in zip(players, options.visits, strict=True)
        ],
        "size": options.size,
        "handicap": options.handicap,
        "powers": options.powers,
        "blasts": [*rules.turns, rules.reach, rules.delay],
        "networks": [network.checksum() for network in options.networks],
        "people": crc32(options.network.people.file.read_bytes()),
    }


def _player(network: Evaluator, settings: dict[str, Any] | None) -> Player:
    if settings is None:
        return novice.choose_action
    strength = Strength(**settings)
    untimed = replace(strength, seconds=math.inf, resigns=strength.rank is None)

    def play(position: Position, random: np.random.Generator) -> Action:
        return choose_action(network, position, untimed, random, never_stop())[0]

    return play


def play_out(
    network: Evaluator, position: Position, players: dict[int, Player], seed: int
) -> Position:
    random = np.random.default_rng(seed)
    while position.is_playing:
        position = position.after(players[position.turn](position, random))
    return (
        position if position.is_over else position.after(Count(dead_stones_of(network, position)))
    )


def _margin(end: Position, color: int) -> float | None:
    """Return that side's lead in the count, if there was one."""
    if not isinstance(end.ending, Count):
        return None
    return end.score(end.ending.dead).black_lead * (1 if color == BLACK else -1)


def _habits(end: Position, color: int) -> list[float]:
    """Return the share of that side's stones that were played in each style, since any blast."""
    turns = [
        (before, np.array([after.last_move]))
        for after, before in pairwise(end.history())
        if after.last_move and before.turn == color
    ]
    return [
        sum(bool(suits(*t)[0]) for t in turns) / max(len(turns), 1) for suits in STYLES.values()
    ]


def _play(networks: Sequence[Evaluator], terms: dict[str, Any], number: int) -> GameRecord:
    color, cat = (BLACK, WHITE)[number % 2], (WHITE, BLACK)[number // 2 % 2]
    setup = Setup(terms["size"], powers=Powers.standard(terms["powers"], cat, terms["size"]))
    if terms["handicap"]:
        color, setup = WHITE, replace(setup, komi=0.5, handicap=terms["handicap"])
    players = dict(
        zip(
            (color, opponent(color)),
            map(_player, networks, terms["players"]),
            strict=True,
        )
    )
    end = play_out(networks[0], Position.start(setup), players, number)
    return {
        "first_plays": color,
        "cat": cat,
        "result": end.result,
        "points": float(end.winner == color),  # The komi allows no draw.
        "margin": _margin(end, color),
        "habits": [_habits(end, color), _habits(end, opponent(color))],
        "moves": sum(end.turns_taken.values()),
    }


def run(
    networks: Sequence[Evaluator], path: Path, terms: dict[str, Any], count: int
) -> list[GameRecord]:
    return play_on(path, terms, count, lambda number: _play(networks, terms, number))


def summary(games: list[GameRecord], powers: Mode) -> str:
    lines = [score_line([game["points"] for game in games])]
    if None not in (margins := [game["margin"] for game in games]):
        doubt = Z_95 * np.std(margins) / math.sqrt(len(margins))
        lines.append(f"first led by {np.mean(margins):.0f} +- {doubt:.0f} points")
    habits = np.mean([game["habits"] for game in games], 0)
    for style, first, second in zip(STYLES, *habits, strict=True) if powers == "none" else ():
        lines.append(f"moves for {style}: first {first:.0%}, second {second:.0%}")
    for cat in (WHITE, BLACK) if powers != "none" else ():
        name = COLOR_NAMES[cat]
        wins = [float(game["result"][0] == name[0]) for game in games if game["cat"] == cat]
        lines += [score_line(wins, f"the cat's seat as {name}")] if wins else []
    return "\n".join(lines)


def parse(parser: argparse.ArgumentParser, arguments: list[str] | None) -> argparse.Namespace:
    """Add the options that every Go match takes, and return the parsed arguments."""
    parser.add_argument("--games", type=positive, default=100)
    parser.add_argument("--size", type=int, choices=(9, 13, 19), default=9)
    parser.add_argument("--powers", choices=("both", "cat", "none"), default="none")
    parser.add_argument("--handicap", type=int, choices=range(2, 10), default=0)
    add_network(parser)
    parser.add_argument("--against", type=evaluator, help="the second player's network")
    about = "the most for each player"
    parser.add_argument("--visits", type=positive, nargs=2, default=[MOST_VISITS] * 2, help=about)
    options = parser.parse_args(arguments)
    options.networks = options.network, options.against or options.network
    return options


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("players", type=contestant, nargs=2)
    options = parse(parser, arguments)
    with stopping_with_a_message():
        terms = conditions(options.players, options)
        print(summary(run(options.networks, options.file, terms, options.games), options.powers))


if __name__ == "__main__":
    main()
