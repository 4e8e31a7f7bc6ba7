"""Growing the file of Go puzzles, a draw at a time, until each kind has its share of each band."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.go.puzzles.catalogue import Kind, Problem
from engine.go.puzzles.solver import TooHard
from engine.go.ranks import parse_rank, spell_rank
from tools.puzzles import Unsound
from tools.puzzles.files import save
from tools.puzzles.go import corners, edges, fights, games, scenes
from tools.puzzles.go.grading import BLAST_RANKS, solution_of
from tools.puzzles.go.proving import prove
from tools.puzzles.go.shapes import opening_of, shape_of
from tools.puzzles.go.weeding import is_clumsy, is_good_fight, worth_setting

Shelf = tuple[Kind, int | None]  # A kind, with its band if it has an area, or else its moves.

BANDS = tuple(map(parse_rank, ("25k", "20k", "15k", "10k", "5k")))  # The lowest rank of each.
PER_BAND: dict[Kind, int] = {
    "kill": 18,
    "live": 12,
    "tesuji": 10,
    "race": 10,
    "cut": 9,
    "connect": 9,
    "endgame": 11,
}
QUOTAS: dict[Shelf, int] = {
    ("capture", 1): 6,
    ("capture", 2): 16,
    ("capture", 3): 19,
    ("ladder", None): 30,
    ("net", 3): 30,
    **dict.fromkeys((("laser", 0), ("pop", 0)), 16),
    **dict.fromkeys((("laser", 1), ("pop", 1)), 14),
    **{(kind, band): count for kind, count in PER_BAND.items() for band in BANDS},
}
MOST_DRAWS = 6000  # For one seed.
Source = Callable[[np.random.Generator], Iterable[scenes.Scene]]
# These take turns, each with the kinds that it is asked for.
SOURCES: tuple[tuple[Source, set[Kind]], ...] = (
    (scenes.from_a_game, set(PER_BAND)),
    (edges.scenes, {"race", "tesuji"}),
    (corners.scenes, {"kill", "live", "tesuji"}),
    (scenes.from_a_game, set(PER_BAND)),
    (edges.scenes, {"race", "tesuji", "cut", "connect"}),
)
SHORTEST = {"ladder": 4, **dict.fromkeys(PER_BAND, 2)}  # In the player's moves.


def band_of(problem: Problem) -> int:
    return max(band for band in BANDS if band <= parse_rank(problem.rank))


def _shelf_of(problem: Problem) -> Shelf:
    return problem.kind, band_of(problem) if problem.area else problem.moves


def graded(problem: Problem) -> Problem | None:
    """Return the problem with its rank, unless it is beyond the scale or a poor fight."""
    if problem.is_blast:
        return replace(problem, rank=BLAST_RANKS[problem.kind, problem.moves or 0])
    solution = solution_of(problem)
    if solution.rank is None or (problem.area and not is_good_fight(problem, solution.line)):
        return None
    return replace(problem, rank=spell_rank(solution.rank))


class Selection:
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        self._counts = Counter(map(_shelf_of, problems))
        self._shapes = set(map(shape_of, problems))
        self._openings = {opening_of(problem) for problem in problems if problem.area}

    def room(self, shelf: Shelf) -> int:
        return max(QUOTAS.get(shelf, 0) - self._counts[shelf], 0)

    def missing(self) -> int:
        return sum(map(self.room, QUOTAS))

    def draw(self, seed: int, number: int) -> bool:
        """Keep at most one puzzle, so that no two share a game. Return whether one was kept."""
        random = np.random.default_rng([seed, number])
        wanted = {shelf[0] for shelf in QUOTAS if self.room(shelf)}
        in_areas = wanted.intersection(PER_BAND)
        if wanted - in_areas and (number % 2 or not in_areas):
            found = self._chases_and_blasts(random)
        else:
            source, kinds = SOURCES[number % len(SOURCES)]
            found = self._fights(source(random) if kinds & wanted else (), kinds & wanted, random)
        for problem in found:
            with suppress(Unsound):
                is_short = min(prove(problem)) < SHORTEST.get(problem.kind, 1)
                if not (is_short or (problem.area and opening_of(problem) in self._openings)):
                    self._keep(replace(problem, draw=f"{seed}/{number}"))
                    return True
        return False

    def _keep(self, problem: Problem) -> None:
        self.problems.append(problem)
        self.problems.sort(key=lambda each: parse_rank(each.rank))
        self._counts[_shelf_of(problem)] += 1
        self._shapes.add(shape_of(problem))
        if problem.area:
            self._openings.add(opening_of(problem))

    def _new(self, candidates: Iterable[Problem]) -> Iterator[Problem]:
        """Yield, graded, those for which there is room and that are like none that is kept."""
        for candidate in candidates:
            with suppress(TooHard, Unsound):
                problem = None if shape_of(candidate) in self._shapes else graded(candidate)
                if problem and self.room(_shelf_of(problem)):
                    yield problem

    def _chases_and_blasts(self, random: np.random.Generator) -> Iterator[Problem]:
        wanted = (each for each in games.candidates(random) if self.room(_shelf_of(each)))
        return self._new(filter(None, map(worth_setting, wanted)))

    def _fights(
        self, places: Iterable[scenes.Scene], kinds: set[Kind], random: np.random.Generator
    ) -> Iterator[Problem]:
        """Return the fights of all these scenes, with the emptiest shelf's first."""

        def fullness(problem: Problem) -> float:
            return self._counts[_shelf_of(problem)] / QUOTAS[_shelf_of(problem)]

        found = (each for scene in places for each in fights.candidates(scene, kinds, random))
        return iter(sorted(self._new(filterfalse(is_clumsy, found)), key=fullness))


def grow(seed: int, path: Path) -> list[Problem]:
    """Add to the file, saving after each puzzle, from the seed's last draw that is in it."""
    entries = json.loads(path.read_bytes()) if path.exists() else []
    selection = Selection([Problem(**entry) for entry in entries])
    draws = (problem.draw.split("/") for problem in selection.problems if problem.draw)
    last = max((int(number) for made_by, number in draws if int(made_by) == seed), default=0)
    total = sum(QUOTAS.values())
    with tqdm(total=total, initial=total - selection.missing(), unit="puzzle") as progress:
        for number in range(last + 1, MOST_DRAWS):
            if not selection.missing():
                break
            if selection.draw(seed, number):
                save(selection.problems, path)
                progress.update()
    if selection.missing():
        print(f"This seed leaves {selection.missing()} places unfilled: another adds more.")
    return selection.problems
