"""Rate the levels, from a match between each and the next. Level 0 is a scripted novice.

python -m tools.go.ratings build/go-ratings --games 100 --levels 0 7 --powers both

Each match is kept under a name made from its conditions, so the same command goes on where it
stopped, and after a change to one level only that level's matches are played again.
"""

from itertools import pairwise
from zlib import crc32

from tools.elo import Game, fit_ratings, ladder_parser, print_ratings, steps_asked
from tools.go.match import LEVELS, conditions, parse, run
from tools.matches import stopping_with_a_message


def main(arguments: list[str] | None = None) -> None:
    options = parse(parser := ladder_parser(__doc__, LEVELS), arguments)
    games: list[Game] = []
    with stopping_with_a_message():
        for below, level in pairwise(steps_asked(parser, options.levels, LEVELS)):
            terms = conditions([(level, ""), (below, "")], options)
            path = options.folder / f"level-{level}-{crc32(str(terms).encode()):08x}.jsonl"
            match = run(options.networks, path, terms, options.games)
            games += [(level, below, game["points"]) for game in match]
    print_ratings(fit_ratings(games))


if __name__ == "__main__":
    main()
