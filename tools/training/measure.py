"""How often the network's first choice is the professional's, in games never trained on."""

import argparse
from pathlib import Path

import numpy as np

import data
from engine.core.onnx import open_model
from tools.training.games import Game, read_professional_games

EVERY = 40  # Neighbouring positions are much alike.


def agreement(games: Path, network: Path) -> tuple[int, int]:
    model, agreed = open_model(network), []
    for number, moves in enumerate(read_professional_games(games, held_out=True)):
        game = Game(19, komi=6.5)
        for turn, move in enumerate(moves):
            if (number + turn) % EVERY == 0:
                planes, facts = game.features()
                logits = model.run(["policy"], {"planes": planes[None], "facts": facts[None]})[0]
                agreed.append(game.moves[np.argmax(logits)] == move)
            game.play(move)
    return sum(agreed), len(agreed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--network", type=Path, default=data.FOLDER / "go.onnx")
    hits, count = agreement(**vars(parser.parse_args()))
    print(f"{hits / count:.1%} of {count} positions")
