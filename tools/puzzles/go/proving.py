"""Proving a Go puzzle, down every line on which the player is still right."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import accumulate

from engine.go.actions import Action, Play
from engine.go.board import BLACK, EMPTY, SIDES, WHITE, chain_at
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.puzzles.area_solver import passed
from engine.go.puzzles.catalogue import POINTS, Problem, name_of
from engine.go.puzzles.chases import ChaseReferee
from engine.go.puzzles.endgames import EndgameReferee
from engine.go.puzzles.fights import FightReferee
from engine.go.puzzles.judge import REFEREES
from engine.go.puzzles.referee import Referee, Turn
from engine.go.puzzles.solver import TooHard
from tools.puzzles import Unsound

# The positions read for one puzzle, which keep the judge quick. An area's are read by machine code.
BUDGET, AREA_BUDGET = 12_000, 600_000
LONGEST_CHASE = 15  # In the player's moves.


def referee_of(problem: Problem) -> Referee:
    kind = REFEREES[problem.kind]
    if issubclass(kind, FightReferee):
        return kind(problem, AREA_BUDGET)
    return kind(problem, budget=BUDGET) if issubclass(kind, ChaseReferee) else kind(problem)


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
        referee = referee_of(problem)
        if not problem.answers or written_turns(referee.answers(problem.start)) != problem.answers:
            raise Unsound("its answers are not those listed")
        if isinstance(referee, FightReferee):
            return _prove_fight(referee)
        if isinstance(referee, ChaseReferee):
            masters = [ChaseReferee(problem, color, 10 * BUDGET) for color in (BLACK, WHITE)]
            return list(_walk_chase(referee, masters, problem.start, 1))
    except TooHard:
        raise Unsound("it takes too long to read") from None
    return [1]


def _prove_fight(referee: FightReferee) -> list[int]:
    start, points = referee.problem.start, set(referee.problem.points)
    rim = {point + side for point in points for side in SIDES} & set(POINTS.values()) - points
    if any(start.cells[stone] == EMPTY for stone in rim):
        raise Unsound("its area is not enclosed")
    if any(len(set(chain_at(start.cells, stone)[1].tolist()) - points) < 2 for stone in rim):
        raise Unsound("a chain around its area is short of liberties")
    node = referee.node(start)
    if referee.lenient_solver.winner(passed(node)) == referee.side:
        raise Unsound("the player need not move")
    if isinstance(referee, EndgameReferee) and referee.best_score(node) != referee.problem.score:
        raise Unsound("its score is not the best")
    for child in referee.solver.moves(node):  # Every first move gets its verdict within the budget.
        referee.verdict(start.after(referee.play(child)))
    return list(_walk_fight(referee, start, 1))


def _walk_fight(referee: FightReferee, position: Position, move: int) -> Iterator[int]:
    answers = list(referee.answers(position))
    if not answers:
        raise Unsound("only a pass is right")
    for (play,) in answers:
        after = position.after(play)
        verdict = referee.verdict(after)
        after = reduce(Position.after, verdict.actions, after)
        if verdict.outcome == "solved":
            yield move
        else:
            yield from _walk_fight(referee, after, move + 1)


def _walk_chase(
    referee: ChaseReferee, masters: list[ChaseReferee], position: Position, move: int
) -> Iterator[int]:
    if move > LONGEST_CHASE:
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
            yield from _walk_chase(referee, masters, line[-1], move + 1)
