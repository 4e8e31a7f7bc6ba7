"""Judging tries at Go puzzles, as jobs for the thinking process."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import get_args

from engine.core.worker import Stop
from engine.go.actions import Action
from engine.go.position import Position
from engine.go.puzzles.blasts import BlastReferee
from engine.go.puzzles.catalogue import Chase, Fight, Kind, problems
from engine.go.puzzles.chases import ChaseReferee
from engine.go.puzzles.endgames import EndgameReferee
from engine.go.puzzles.fights import FightReferee
from engine.go.puzzles.referee import Referee
from engine.match.puzzles import Hint, Verdict, too_late

REFEREES: dict[Kind, type[Referee]] = {
    **dict.fromkeys(get_args(Chase), ChaseReferee),
    **dict.fromkeys(get_args(Fight), FightReferee),
    "endgame": EndgameReferee,
    **dict.fromkeys(("laser", "pop"), BlastReferee),
}


@lru_cache(maxsize=1)  # What was read for one move is mostly what the next needs.
def _referee(puzzle_id: str) -> Referee:
    problem = problems()[puzzle_id]
    return REFEREES[problem.kind](problem)


def warm_up(*, stop: Stop) -> None:
    """Compile the three searches, until a question comes."""
    for kind in ("capture", "kill", "laser"):
        if not stop[0]:
            hint(next(name for name, problem in problems().items() if problem.kind == kind), ())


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
