"""Rate the levels, from a match between each and the next.

python -m tools.khet.ratings build/ratings --games 100 --levels 1 8
"""

import argparse
import sys
from pathlib import Path

from engine.khet.ai.player import LEVELS, TOP_LEVEL
from tools.elo import ladder
from tools.khet.match import Conditions, run
from tools.khet.options import positive
from tools.matches import EngineFailed, WrongFile


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the matches, so that a run can go on")
    parser.add_argument("--games", type=positive, default=100, help="for each pair of levels")
    parser.add_argument("--levels", type=int, nargs=2, choices=LEVELS, default=(1, TOP_LEVEL))
    options = parser.parse_args(arguments)
    lowest, highest = options.levels
    if lowest >= highest:
        parser.error("--levels takes a lower level and then a higher one")
    results = []
    for level in range(lowest + 1, highest + 1):
        conditions = Conditions({"level": level}, {"level": level - 1})
        try:
            games = run(options.folder / f"level-{level}.jsonl", conditions, options.games)
        except (EngineFailed, WrongFile, OSError) as error:
            sys.exit(str(error))
        results += [(level, level - 1, game["points"]) for game in games]
    print(ladder(results))


if __name__ == "__main__":
    main()
