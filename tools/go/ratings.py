"""Rate the levels, from a match between each and the next. Level 0 is a scripted novice.

python -m tools.go.ratings build/go-ratings --games 100 --levels 0 7 --powers both

Each match is kept under a name made from its conditions, so the same command goes on where it
stopped, and after a change to one level only that level's matches are played again.
"""

from pathlib import Path
from zlib import crc32

from tools.elo import ladder
from tools.go.match import LEVELS, conditions, parse, run
from tools.matches import GameRecord, stopping_with_a_message
from tools.options import parser_for


def main(arguments: list[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--levels", type=int, nargs=2, choices=LEVELS, default=(0, LEVELS[-1]))
    options = parse(parser, arguments)
    lowest, highest = options.levels
    if lowest >= highest:
        parser.error("--levels takes a lower level and then a higher one")

    def match_of(level: int) -> list[GameRecord]:
        terms = conditions(level, level - 1, options.size, options.powers)
        path = options.folder / f"level-{level}-{crc32(str(terms).encode()):08x}.jsonl"
        return run(path, terms, options.games)

    with stopping_with_a_message():
        print(ladder(lowest, highest, match_of))


if __name__ == "__main__":
    main()
