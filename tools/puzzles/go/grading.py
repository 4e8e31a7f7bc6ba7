"""Grading a puzzle by the rank at which the network that imitates people solves it."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from engine.go.actions import Play
from engine.go.ai.features import Floats
from engine.go.ai.loading import open_network
from engine.go.board import AROUND, EMPTY, WHITE, chain_at
from engine.go.position import Position
from engine.go.puzzles.catalogue import Problem
from engine.go.ranks import parse_rank
from tools.puzzles import Unsound
from tools.puzzles.go.proving import referee_of

RANKS = np.arange(parse_rank("25k"), parse_rank("1d") + 1)
# The network plays at first sight, where a person tries several lines in their head. Without this
# allowance, which is a guess, a plain net would be beyond 1 dan.
RANKS_TO_DOUBLE_TRIES = 7
TRIES = 2 ** ((RANKS - RANKS[0]) / RANKS_TO_DOUBLE_TRIES)
# The network has seen no blasts, so these are by rule of thumb: alone, and after a move.
BLAST_RANKS = {("laser", 0): "22k", ("pop", 0): "18k", ("laser", 1): "12k", ("pop", 1): "8k"}


class Solution(NamedTuple):
    line: list[Position]  # After each of the player's moves, and then at the very end.
    chances: Floats  # For each of RANKS, that of finding every move.

    @property
    def rank(self) -> int | None:
        """The lowest rank that solves the puzzle half of the time, or None if it is too hard."""
        solving = RANKS[(1 - self.chances) ** TRIES <= 0.5]
        return int(solving[0]) if len(solving) else None


def solution_of(problem: Problem) -> Solution:
    """Return the line of the likeliest right moves against the judge's replies."""
    referee, position = referee_of(problem), problem.start
    line, chances = [], np.ones(len(RANKS), np.float32)
    while True:
        right = [turn[0].point for turn in referee.answers(position) if isinstance(turn[0], Play)]
        if not right:
            raise Unsound("only a pass is right")
        logits = open_network().people.logits(position, RANKS)
        weights = np.exp(logits - logits.max())
        choices = sorted({*right, *_choices(problem, position)})
        chances *= weights[:, right].sum(1) / weights[:, choices].sum(1)
        line.append(position.play(right[int(np.argmax(logits[-1, right]))]))
        verdict = referee.verdict(line[-1])
        position = reduce(Position.after, verdict.actions, line[-1])
        if verdict.outcome != "on track":
            return Solution([*line, position], chances)


def _choices(problem: Problem, position: Position) -> list[int]:
    """Return the points that someone who has read the goal would choose from."""
    cells, points = position.cells, set(problem.points)
    if problem.marked and cells[problem.marked[0]] == WHITE:
        stones, liberties = (each.tolist() for each in chain_at(cells, problem.marked[0]))
        if len(liberties) == 1 or problem.kind == "ladder":
            return list(liberties)
        points = points or {stone + step for stone in stones for step in AROUND}
    return [point for point in points if cells[point] == EMPTY and point != position.ko]
