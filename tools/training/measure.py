"""Compare networks with a stronger judge and with professionals, in games never trained on."""

import argparse
from collections.abc import Iterator
from copy import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.go.ai.network import Evaluator
from tools.go.networks import evaluator
from tools.training.games import Game, read_professional_games

EVERY = 100  # Neighbouring positions are much alike.


class Verdicts(NamedTuple):
    moves: np.ndarray
    leads: np.ndarray


def moments(games: Path) -> Iterator[tuple[Game, int]]:
    """Yield positions, each with the professional's move."""
    for number, moves in enumerate(read_professional_games(games, held_out=True)):
        game = Game(19, komi=6.5)
        for turn, move in enumerate(moves):
            if (number + turn) % EVERY == 0:
                yield copy(game), move
            game.play(move)


def verdicts(network: Evaluator, games: list[Game]) -> Verdicts:
    """Return the first choice and the lead, from one look at each position."""
    moves, leads = [], []
    for game in games:
        logits, _, lead, _ = network.run([network.inputs(game.situation())])
        moves.append(game.moves[logits.argmax()])
        leads.append(lead[0])
    return Verdicts(np.array(moves), np.array(leads))


def report(ours: Verdicts, judged: Verdicts, played: list[int]) -> str:
    return (
        f"the judge's move {np.mean(ours.moves == judged.moves):.1%}, "
        f"the professional's {np.mean(ours.moves == played):.1%}, "
        f"lead off by {abs(ours.leads - judged.leads).mean():.2f}, in {len(played)} positions"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("judge", type=evaluator)
    parser.add_argument("networks", type=evaluator, nargs="+")
    arguments = parser.parse_args()
    games, played = map(list, zip(*moments(arguments.games), strict=True))
    judged = verdicts(arguments.judge, games)
    for network in arguments.networks:
        print(f"{network.file.name}: {report(verdicts(network, games), judged, played)}")
