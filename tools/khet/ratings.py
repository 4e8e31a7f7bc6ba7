"""Rate the levels, from a match between each and the next.

python -m tools.khet.ratings build/ratings --games 100 --levels 1 8
"""

from pathlib import Path
from zlib import crc32

from engine.khet.ai.player import LEVELS, TOP_LEVEL
from tools.elo import ladder
from tools.khet.match import Conditions, run
from tools.matches import GameRecord, stopping_with_a_message
from tools.options import parser_for, positive


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path, help="keeps the matches, so that a run can go on")
    parser.add_argument("--games", type=positive, default=100, help="for each pair of levels")
    parser.add_argument("--levels", type=int, nargs=2, choices=LEVELS, default=(1, TOP_LEVEL))
    options = parser.parse_args(arguments)
    lowest, highest = options.levels
    if lowest >= highest:
        parser.error("--levels takes a lower level and then a higher one")

    def match_of(level: int) -> list[GameRecord]:
        conditions = Conditions({"level": level}, {"level": level - 1})
        # So that a level that has been changed plays again.
        settings = crc32(repr((LEVELS[level], LEVELS[level - 1])).encode())
        return run(
            options.folder / f"level-{level}-{settings:08x}.jsonl", conditions, options.games
        )

    with stopping_with_a_message():
        print(ladder(lowest, highest, match_of))


if __name__ == "__main__":
    main()
