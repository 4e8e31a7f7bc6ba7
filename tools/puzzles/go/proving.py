"""Proving a Go puzzle, down every line on which the player is still right."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from engine.go.actions import Action, Play
from engine.go.board import BLACK, EMPTY, WHITE
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.puzzles.catalogue import Problem, name_of
from engine.go.puzzles.judge import REFEREES
from engine.go.puzzles.referee import CaptureReferee, Referee, Turn
from engine.go.puzzles.solver import TooHard
from tools.puzzles import Unsound

BUDGET = 12_000  # Positions read for one puzzle, which keeps the judge quick.
LONGEST_LIFE_AND_DEATH, LONGEST_LADDER = 5, 15  # In the player's moves.


def referee_of(problem: Problem, ko_master: int = EMPTY, budget: int = BUDGET) -> Referee:
    kind = REFEREES[problem.kind]
    return kind(problem, ko_master, budget) if issubclass(kind, CaptureReferee) else kind(problem)


def _written(action: Action) -> str:
    if isinstance(action, Blast):
        return f"{name_of(action.source) if action.is_pop else ''}x{name_of(action.target)}"
    assert isinstance(action, Play)
    return name_of(action.point)


def written_turns(turns: Iterator[Turn]) -> list[str]:
    return sorted(" ".join(map(_written, turn)) for turn in turns)


def solved(problem: Problem) -> Problem:
    """Return the same puzzle with its answers found afresh, or raise TooHard."""
    return replace(problem, answers=written_turns(referee_of(problem).answers(problem.start)))


def prove(problem: Problem) -> list[int]:
    """Return how many moves the player makes on each right line, or raise Unsound."""
    try:
        if not problem.answers or solved(problem).answers != problem.answers:
            raise Unsound("its answers are not those listed")
        if problem.is_blast:
            return [1]
        masters = [referee_of(problem, color, 10 * BUDGET) for color in (BLACK, WHITE)]
        return list(_walk(referee_of(problem), masters, problem.start, 1))
    except TooHard:
        raise Unsound("it takes too long to read") from None


def _walk(referee: Referee, masters: list[Referee], position: Position, move: int) -> Iterator[int]:
    assert isinstance(referee, CaptureReferee)
    if move > (LONGEST_LADDER if referee.problem.kind == "ladder" else LONGEST_LIFE_AND_DEATH):
        raise Unsound("a line goes on too long")
    node = referee.node(position)
    if move > 1 and referee.problem.kind == "ladder" and node.liberties == 1:
        yield move  # The chain is there for the taking, however long the player dawdles.
        return
    answers = set(referee.answers(position))
    if any(set(master.answers(position)) != answers for master in masters):
        raise Unsound("the answers depend on who wins a ko")
    for child in referee.solver.children(node):
        after = position.play(child.move)
        verdict = referee.verdict(after)
        line = list(accumulate(verdict.actions, Position.after, initial=after))
        if any(shown.ko for shown in line[1:]):
            raise Unsound("a line that is shown has a ko in it")
        if verdict.outcome == "solved":
            yield move
        elif verdict.outcome == "on track":
            yield from _walk(referee, masters, line[-1], move + 1)
