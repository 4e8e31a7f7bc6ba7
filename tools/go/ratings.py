"""Rate the levels, from a match between each and the next. Level 0 is a scripted novice.

python -m tools.go.ratings build/go-ratings --games 100 --levels 0 7 --powers both

Each match is kept under a name made from its conditions, so the same command goes on where it
stopped, and after a change to one level only that level's matches are played again.
"""

import argparse
import sys
from pathlib import Path
from zlib import crc32

from tools.elo import ladder
from tools.go.match import LEVELS, conditions, parse, run
from tools.matches import WrongFile


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--levels", type=int, nargs=2, choices=LEVELS, default=(0, LEVELS[-1]))
    options = parse(parser, arguments)
    lowest, highest = options.levels
    if lowest >= highest:
        parser.error("--levels takes a lower level and then a higher one")
    results = []
    try:
        for level in range(lowest + 1, highest + 1):
            terms = conditions(level, level - 1, options.size, options.powers)
            path = options.folder / f"level-{level}-{crc32(str(terms).encode()):08x}.jsonl"
            games = run(path, terms, options.games)
            results += [(level, level - 1, game["points"]) for game in games]
    except (WrongFile, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from here.")
    print(ladder(results))


if __name__ == "__main__":
    main()
