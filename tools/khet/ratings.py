"""Rate the levels, from a match between each and the next.

python -m tools.khet.ratings build/ratings --games 100 --levels 1 8
"""

from zlib import crc32

from engine.khet.ai.player import LEVELS
from tools.elo import ladder_parser, print_ladder
from tools.khet.match import Conditions, run
from tools.matches import GameRecord
from tools.options import positive


def main(arguments: list[str] | None = None) -> None:
    parser = ladder_parser(__doc__, list(LEVELS))
    parser.add_argument("--games", type=positive, default=100, help="for each pair of levels")
    options = parser.parse_args(arguments)

    def match_of(level: int) -> list[GameRecord]:
        conditions = Conditions({"level": level}, {"level": level - 1})
        # So that a level that has been changed plays again.
        settings = crc32(repr((LEVELS[level], LEVELS[level - 1])).encode())
        path = options.folder / f"level-{level}-{settings:08x}.jsonl"
        return run(path, conditions, options.games)

    print_ladder(parser, options.levels, match_of)


if __name__ == "__main__":
    main()
