"""Play the engine against itself, and save positions with how well each turned out.

python -m tools.khet.selfplay build/selfplay/1.npz --games 1000 --nodes 5000 --first-opening 10000
"""

import math
from pathlib import Path

import numpy as np

from engine.khet.ai.searcher import Searcher, Strength
from engine.khet.ai.state import DECIDED
from engine.khet.pieces import Color, Rules
from engine.khet.position import Position
from tools.khet.games import opening, play_out
from tools.options import parser_for, positive

SCORE_SCALE = 200  # A lead of this much wins 73% of the points.
FORESIGHT = 0.85  # How much of a position's target comes from the plies after it.
RULES_IN_TURN = (Rules.KHET2, Rules.KHET1, Rules.KHET2, Rules.BASIC, Rules.KHET2)
RANDOM_PLIES = (4, 7, 10, 15)


def expected_points(score: float) -> float:
    return (1 + math.tanh(score / SCORE_SCALE / 2)) / 2


def labelled_positions(
    searcher: Searcher, number: int, strength: Strength
) -> list[tuple[Position, float]]:
    """Play one game. Return its calm positions, each with the mover's expected points.

    The target is TD(lambda): a blend of the search scores from there on, and of the result.
    """
    turns: list[tuple[Position, int, bool]] = []

    def player(position: Position) -> str:
        choice = searcher.choose(position, strength)
        # Quiescence finds new captures, so the evaluation is never asked to foresee them.
        shots = (each.trace(position.to_move) for each in (position.play(choice.move), position))
        victims, free_victims = ([hit.piece for hit in shot.hits] for shot in shots)
        calm = not victims or victims == free_victims
        turns.append((position, choice.score, calm and choice.score < DECIDED))
        return str(choice.move)

    rules = RULES_IN_TURN[number % len(RULES_IN_TURN)]
    start = opening(rules, number, RANDOM_PLIES[number % len(RANDOM_PLIES)])
    silver_points = play_out(start, dict.fromkeys(Color, player)).points(Color.SILVER)
    labelled = []
    for position, score, calm in reversed(turns):
        is_silver = position.to_move is Color.SILVER
        searched = expected_points(score if is_silver else -score)
        silver_points = FORESIGHT * silver_points + (1 - FORESIGHT) * searched
        if calm:
            labelled.append((position, silver_points if is_silver else 1 - silver_points))
    return labelled


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--games", type=positive, default=1000)
    parser.add_argument("--nodes", type=positive, default=5000, help="for each move")
    parser.add_argument("--first-opening", type=int, default=10_000)
    options = parser.parse_args(arguments)
    options.output.parent.mkdir(parents=True, exist_ok=True)
    searcher, strength = Searcher(), Strength(nodes=options.nodes)
    boards, movers, targets = [], [], []
    for number in range(options.first_opening, options.first_opening + options.games):
        for position, target in labelled_positions(searcher, number, strength):
            boards.append(position.cells().astype(np.int8))
            movers.append(position.to_move.code)
            targets.append(target)
    np.savez_compressed(options.output, boards=boards, movers=movers, targets=targets)
    print(f"{len(boards)} positions from {options.games} games")


if __name__ == "__main__":
    main()
