"""Rate the levels, from a match between each and the next. Level 0 is a scripted novice.

python -m tools.go.ratings build/go-ratings --games 100 --levels 0 7 --powers both

Each match is kept under a name made from its conditions, so the same command goes on where it
stopped, and after a change to one level only that level's matches are played again.
"""

from zlib import crc32

from tools.elo import ladder_parser, print_ladder
from tools.go.match import LEVELS, conditions, parse, run
from tools.matches import GameRecord


def main(arguments: list[str] | None = None) -> None:
    options = parse(parser := ladder_parser(__doc__, LEVELS), arguments)

    def match_of(level: int) -> list[GameRecord]:
        terms = conditions([(level, ""), (level - 1, "")], options)
        path = options.folder / f"level-{level}-{crc32(str(terms).encode()):08x}.jsonl"
        return run(options.networks, path, terms, options.games)

    print_ladder(parser, options.levels, match_of)


if __name__ == "__main__":
    main()
