"""Make the puzzles of both games or one, or prove again those that are shipped."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

import data
from engine.go.puzzles import catalogue as go_catalogue
from engine.khet.puzzles import catalogue as khet_catalogue
from tools.options import positive
from tools.puzzles import Unsound, khet
from tools.puzzles.files import save
from tools.puzzles.go import choosing, proving


class Maker(NamedTuple):
    shipped: Callable[[], Mapping[str, Any]]
    make: Callable[[int, Path], Sequence[Any]]
    prove: Callable[[Any], object]


def _make_khet(seed: int, path: Path) -> Sequence[Any]:
    problems = khet.generate(seed)
    save(problems, path)
    return problems


MAKERS = {
    "go": Maker(go_catalogue.problems, choosing.grow, proving.prove),
    "khet": Maker(khet_catalogue.problems, _make_khet, khet.prove),
}


def check(name: str) -> bool:
    problems, faults = MAKERS[name].shipped(), 0
    for puzzle_id, problem in tqdm(problems.items(), name, unit="puzzle", disable=None):
        try:
            MAKERS[name].prove(problem)
        except Unsound as fault:
            print(f"{puzzle_id}: {fault}")
            faults += 1
    print(f"{name}: {len(problems) - faults} of {len(problems)} proved")
    return not faults


def make(name: str, seed: int, folder: Path) -> None:
    path = folder / f"puzzles_{name}.json"
    kinds = Counter(problem.puzzle.kind for problem in MAKERS[name].make(seed, path))
    print(f"{path}: {'; '.join(f'{kind}, {count}' for kind, count in kinds.items())}")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    parser.add_argument("game", nargs="?", choices=MAKERS, help="both by default")
    parser.add_argument("--check", action="store_true", help="prove, and write nothing")
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--folder", type=Path, default=data.FOLDER, help="data/ by default")
    options = parser.parse_args(arguments)
    names = [options.game] if options.game else list(MAKERS)
    if options.check:
        return sum(not check(name) for name in names)
    for name in names:
        make(name, options.seed, options.folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
