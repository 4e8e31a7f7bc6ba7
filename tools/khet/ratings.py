"""Rate the levels, from a match between each and the next.

python -m tools.khet.ratings build/ratings --levels 1 5 --games 400 400 200 100

Searches are limited by nodes alone, so the games are the same on any machine. The same command
goes on where it stopped, and after a change to one level only that level's matches are played.
"""

from dataclasses import asdict
from functools import partial
from itertools import pairwise
from pathlib import Path
from zlib import crc32

from engine.khet.ai.player import LEVELS, counted_strength, shared_searcher
from engine.khet.ai.searcher import Strength
from engine.khet.pieces import Color, Rules
from engine.khet.position import Position
from engine.match.levels import STEPS
from tools.elo import Game, fit_ratings, ladder_parser, print_ratings, steps_asked
from tools.khet.games import opening, play_out
from tools.matches import GameRecord, play_on, score_line, stopping_with_a_message
from tools.options import positive


def _play(first: Strength, second: Strength, first_opening: int, number: int) -> GameRecord:
    """Return one game of a match, in which each opening is played with both colours.

    It is played in this process, since at low levels the protocol costs more than the search.
    """
    color = Color.RED if number % 2 else Color.SILVER

    def player(position: Position) -> str:
        strength = first if position.to_move is color else second
        return str(shared_searcher().choose(position, strength, first_opening + number).move)

    start = opening(Rules.KHET2, first_opening + number // 2)
    game = play_out(start, dict.fromkeys(Color, player))
    return {"first_plays": color, "points": game.points(color)} | asdict(game)


def match_points(folder: Path, level: float, below: float, count: int) -> list[float]:
    """Return what `level` scores in each of `count` games, playing those that `folder` lacks."""
    first, second = counted_strength(level), counted_strength(below)
    settings = repr((first, second))
    # Matches share no openings, so that their errors are independent.
    first_opening = crc32(settings.encode())
    path = folder / f"level-{level:g}-{first_opening:08x}.jsonl"
    play = partial(_play, first, second, first_opening)
    return [game["points"] for game in play_on(path, {"settings": settings}, count, play)]


def main(arguments: list[str] | None = None) -> None:
    parser = ladder_parser(__doc__, list(LEVELS))
    parser.add_argument(
        "--games",
        type=positive,
        nargs="+",
        default=[100],
        help="for each match, from the lowest up; the last number serves for the rest",
    )
    parser.add_argument("--quarters", action="store_true", help="rate the quarter steps too")
    options = parser.parse_args(arguments)
    levels = steps_asked(parser, options.levels, STEPS if options.quarters else list(LEVELS))
    games: list[Game] = []
    with stopping_with_a_message():
        for index, (below, level) in enumerate(pairwise(levels)):
            count = options.games[min(index, len(options.games) - 1)]
            points = match_points(options.folder, level, below, count)
            print(score_line(points, f"level {level:g}"), flush=True)
            games += [(level, below, point) for point in points]
    print("Each step by its own match:")
    print_ratings(fit_ratings(games))
    print("A smooth curve through all the matches:")
    print_ratings(fit_ratings(games, smooth=True))


if __name__ == "__main__":
    main()
