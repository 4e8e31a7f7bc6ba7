"""Weeding the candidates down to puzzles worth setting, and putting those in order."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

import numpy as np

from engine.go import board
from engine.go.board import AROUND, CORNERS, EDGE, SIDES
from engine.go.puzzles.catalogue import POINTS, SIZE, Kind, Problem
from engine.go.puzzles.solver import Solver, TooHard
from tools.puzzles import Unsound
from tools.puzzles.go import corners, games, nets
from tools.puzzles.go.proving import prove, referee_of, solved

Category = tuple[Kind, int | None]  # A kind, and its limit on moves.

# How many of each, and how hard the easiest is. Within a shelf, each is one step harder.
QUOTAS: dict[Category, tuple[int, int]] = {
    ("capture", 1): (3, 0),
    ("capture", 2): (6, 3),
    ("laser", 0): (4, 5),
    ("ladder", None): (10, 6),
    ("pop", 0): (4, 8),
    ("net", 3): (10, 9),
    ("capture", 3): (5, 12),
    ("live", None): (8, 13),
    ("kill", None): (8, 14),
    ("laser", 1): (3, 16),
    ("pop", 1): (3, 19),
}
TOTAL = sum(count for count, _ in QUOTAS.values())
# For each place on a shelf with no limit, the fewest moves in which the player may be done.
SHORTEST = {
    "ladder": (4, 4, 4, 5, 5, 5, 5, 6, 6, 6),
    "kill": (2, 2, 3, 3, 3, 3, 3, 3),
    "live": (2, 2, 3, 3, 3, 3, 3, 3),
}
MOST_DRAWS = 3000  # Of games, and of walled-in shapes.
GENEROUS_MOVES = 4  # A wrong first move fails even with so many, or one over the limit.


class Selection:
    def __init__(self) -> None:
        self._found: list[tuple[int, Problem]] = []  # Each with its length.
        self._counts: Counter[Category] = Counter()
        self._shapes: set[Hashable] = set()

    def fill(self, source: Callable[[], Iterable[Problem]], *kinds: Kind) -> None:
        for _ in range(MOST_DRAWS):
            short = [each for each in QUOTAS if each[0] in kinds and self._has_room(each)]
            if not short:
                return
            self._take_one(source())
        raise SystemExit(f"This seed gives too few puzzles of {short}: try another.")

    def _has_room(self, category: Category) -> bool:
        return category in QUOTAS and self._counts[category] < QUOTAS[category][0]

    def _take_one(self, candidates: Iterable[Problem]) -> None:
        """Keep the first sound candidate only, so that no two puzzles share a game or a shape."""
        for candidate in candidates:
            category = candidate.kind, candidate.moves
            try:
                problem = _prepared(candidate) if self._has_room(category) else None
                if not (problem and _is_worthy(problem)) or shape_of(problem) in self._shapes:
                    continue
                length = min(prove(problem))
            except (TooHard, Unsound):
                continue
            shortest = SHORTEST.get(problem.kind)
            if not shortest or length >= shortest[self._counts[category]]:
                self._found.append((length, problem))
                self._counts[category] += 1
                print(f"{len(self._found)} of {TOTAL}: {problem.kind}", flush=True)
                self._shapes.add(shape_of(problem))
                return

    def in_order(self) -> list[Problem]:
        """Return the puzzles, easiest first: in a category, shorter lines, then emptier boards."""
        ranked: list[tuple[int, Problem]] = []
        by_length = sorted(self._found, key=lambda p: (p[0], -"".join(p[1].rows).count(".")))
        for category, (_, easiest) in QUOTAS.items():
            ranked += enumerate((p for _, p in by_length if (p.kind, p.moves) == category), easiest)
        return [problem for _, problem in sorted(ranked, key=lambda pair: pair[0])]


def generate(seed: int) -> list[Problem]:
    selection = Selection()
    for_games, for_corners = np.random.default_rng(seed).spawn(2)
    selection.fill(lambda: games.candidates(for_games), "capture", "ladder", "net", "laser", "pop")
    selection.fill(lambda: corners.candidates(for_corners), "kill", "live")
    return selection.in_order()


def shape_of(problem: Problem) -> Hashable:
    """Return a key for the marked chain and its surroundings, whatever their turn or colour."""
    cells, prey = problem.start.cells, problem.start.cells[POINTS[problem.target]]
    near = set(problem.marked)
    for _ in range(1 + (problem.kind == "net")):  # At one step, nearly all nets look the same.
        near |= {point + step for point in near if cells[point] != EDGE for step in AROUND}
    picture = np.zeros(board.AREA, np.int8)
    for point in near:
        picture[point] = 1 + [prey, board.opponent(prey), board.EMPTY, EDGE].index(cells[point])
    square = picture.reshape(board.STRIDE, board.STRIDE)
    crop = square[square.any(1)][:, square.any(0)]
    return min(str(np.rot90(side, turns).tolist()) for side in (crop, crop.T) for turns in range(4))


def _prepared(problem: Problem) -> Problem | None:
    """Return the problem with its answers, or None if a cheap test rules it out."""
    if problem.kind in ("ladder", "net") and not nets.is_in_the_open(problem):
        return None
    if problem.kind != "net":
        return solved(problem)
    net = nets.without_ladders(problem) if nets.has_net(problem) else None
    return net and solved(net)


def _is_worthy(problem: Problem) -> bool:
    if problem.is_blast:
        # Pops that differ only in the stone that leaps are one idea.
        ideas = {(turn.split()[:-1] or [""])[0] + turn.split("x")[1] for turn in problem.answers}
        return len(ideas) == 1 and not _is_doomed(problem)
    if not 0 < len(problem.answers) <= 1 + (problem.kind == "net"):
        return False
    if problem.kind in ("kill", "live"):
        return not problem.start.play(POINTS[problem.answers[0]]).change.captured
    if problem.kind == "ladder":
        return _zigzags(problem) and _only_answers(problem, 4)
    assert problem.moves
    if problem.moves > 1 and solved(replace(problem, moves=problem.moves - 1)).answers:
        return False
    answers = {POINTS[answer] for answer in problem.answers}
    if problem.kind == "net" and not answers <= nets.netting_points(problem):
        return False
    generous = max(problem.moves + 1, GENEROUS_MOVES)
    return _only_answers(problem, None) and _only_answers(problem, generous)


def _only_answers(problem: Problem, moves: int | None) -> bool:
    """Return whether no other first move captures within `moves`, or with None by a ladder."""
    looser = replace(problem, kind="capture" if moves else "ladder", moves=moves)
    return set(solved(looser).answers) <= set(problem.answers)


def _is_doomed(problem: Problem) -> bool:
    """Return whether three plain moves would catch the chain, even if its owner played first."""
    start = problem.start
    solver = Solver(POINTS[problem.target], start.turn, board.all_points(SIZE))
    return solver.is_caught(solver.passed(solver.node(start, 4)))


def _zigzags(problem: Problem) -> bool:
    """Return whether White's first three runs make a staircase, unlike a crawl along the edge."""
    referee = referee_of(problem)
    position = problem.start
    runs = []
    for _ in range(3):
        position = position.after(next(referee.answers(position))[0])
        verdict = referee.verdict(position)
        if verdict.outcome != "on track":
            return False
        position = position.after(verdict.actions[0])
        runs.append(verdict.actions[0].point)
    return runs[2] - runs[0] in CORNERS and runs[1] - runs[0] in SIDES
