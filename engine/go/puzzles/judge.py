"""Judging tries at Go puzzles, as jobs for the thinking process."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from engine.core.worker import Stop
from engine.go.actions import Action
from engine.go.position import Position
from engine.go.puzzles.blasts import BlastReferee
from engine.go.puzzles.catalogue import Kind, problems
from engine.go.puzzles.chases import ChaseReferee
from engine.go.puzzles.life import LifeAndDeathReferee
from engine.go.puzzles.referee import Referee
from engine.match.puzzles import Hint, Verdict, too_late

REFEREES: dict[Kind, type[Referee]] = {
    **dict.fromkeys(("capture", "ladder", "net"), ChaseReferee),
    **dict.fromkeys(("kill", "live"), LifeAndDeathReferee),
    **dict.fromkeys(("laser", "pop"), BlastReferee),
}


@lru_cache(maxsize=1)  # What was read for one move is mostly what the next needs.
def _referee(puzzle_id: str) -> Referee:
    problem = problems()[puzzle_id]
    return REFEREES[problem.kind](problem)


def warm_up(*, stop: Stop) -> None:
    """Compile both searches, the second only if no question has come."""
    for is_blast in (False, True):
        if not stop[0]:
            name = next(name for name, p in problems().items() if p.is_blast == is_blast)
            hint(name, ())


def judge(puzzle_id: str, actions: Sequence[Action]) -> Verdict:
    referee = _referee(puzzle_id)
    position = reduce(Position.after, actions, referee.problem.start)
    if position.turn == referee.player:
        return Verdict("on track", "", markup=referee.markup(position))
    return referee.verdict(position)


def hint(puzzle_id: str, actions: Sequence[Action]) -> Hint:
    referee = _referee(puzzle_id)
    position = reduce(Position.after, actions, referee.problem.start)
    if position.turn != referee.player or not referee.markup(position):
        return too_late()
    answer = next(referee.answers(position), None)
    return referee.hint(position, answer) if answer else too_late()
