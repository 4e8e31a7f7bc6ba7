"""What a review works on next: the first graph, the board in view, the game, and then depth."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from engine.match.analysis import Effort
from engine.match.game_analysis import GameAnalysis, Turn
from engine.match.tree import Node, P

GLANCES, LOOKS = 130, 3  # Positions in one job, which then takes about half a second.
DEEPER = 3 * Effort.STUDY, 9 * Effort.STUDY, 27 * Effort.STUDY


@dataclass(frozen=True)
class Assess(Generic[P]):
    nodes: tuple[Node[P], ...]  # All on one line.
    effort: int


@dataclass(frozen=True)
class EstimateRanks(Generic[P]):
    last: Node[P]


@dataclass(frozen=True)
class FindHabits(Generic[P]):
    node: Node[P]
    rank: int
    effort: int  # For each of their moves.


Task = Assess[P] | EstimateRanks[P] | FindHabits[P]


def _due(
    analysis: GameAnalysis[P], nodes: Iterable[Node[P]], effort: int, count: int = 1
) -> Iterator[Task[P]]:
    if due := [node for node in dict.fromkeys(nodes) if not analysis.findings.has(node, effort)]:
        yield Assess(tuple(due[:count]), effort)


def _ends(turns: Iterable[Turn[P]]) -> list[Node[P]]:
    return [node for turn in turns for node in (turn.start, turn.end)]


def habits_due(analysis: GameAnalysis[P]) -> Iterator[FindHabits[P]]:
    """Yield a task for each mistake that has yet to be held against stronger players' habits."""
    for turn in sorted(analysis.mistakes(), key=lambda turn: -turn.loss):
        if turn.avoidable is None and (rank := analysis.stronger_rank(turn.side)) is not None:
            yield FindHabits(turn.start, rank, turn.habit_effort)


def tasks(
    analysis: GameAnalysis[P],
    watched: Sequence[Node[P]],
    listed: Sequence[Turn[P]],
    *,
    has_ranks: bool,
) -> Iterator[Task[P]]:
    """Yield what is left to do, with the most pressing first.

    `watched` are the nodes whose verdict is on screen, and `listed` the mistakes that are.
    """
    stops = analysis.stops
    yield from _due(analysis, stops[::2] + stops[1::2], Effort.GLANCE, GLANCES)  # A whole graph.
    yield from _due(analysis, watched, Effort.LOOK, LOOKS)
    yield from _due(analysis, watched, Effort.STUDY)
    if has_ranks and analysis.ranks is None:
        yield EstimateRanks(stops[-1])
    suspects = _ends(sorted(analysis.turns, key=lambda turn: -turn.loss))
    yield from _due(analysis, suspects + stops, Effort.LOOK, LOOKS)
    yield from habits_due(analysis) if has_ranks else ()
    yield from _due(analysis, _ends(listed), Effort.STUDY)


def deepening(analysis: GameAnalysis[P], node: Node[P]) -> Task[P] | None:
    """Return the next deeper search of that node, unless it has had the deepest."""
    due = (task for effort in DEEPER for task in _due(analysis, [node], effort))
    return next(due, None) if node.position.is_playing else None
