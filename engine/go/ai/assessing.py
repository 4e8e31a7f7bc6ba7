"""The job that assesses Go positions for hints, estimates and review."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from math import inf

import numpy as np

from engine.core.worker import Stop
from engine.go.actions import Action, Count, Play
from engine.go.ai.blasts import choose_blast
from engine.go.ai.loading import open_network
from engine.go.ai.moves import moves_to_search
from engine.go.ai.network import Evaluator
from engine.go.ai.network_files import BUILT_IN, NetworkFile
from engine.go.ai.search import Budget, Search
from engine.go.board import BLACK, PASS
from engine.go.position import Position
from engine.match.analysis import Assessment, Effort
from engine.match.errors import IllegalMove

VISITS = {Effort.LOOK: 48, Effort.STUDY: 280}
SECONDS = {Effort.LOOK: 2.0, Effort.STUDY: 8.0}  # For KataGo's networks, which can be very slow.
LONGEST_LINE = 8

_search = lru_cache(1)(Search)


def assess(
    start: Position,
    actions: Sequence[Action],
    depths: Sequence[int],
    effort: Effort,
    *,
    stop: Stop,
    network_file: NetworkFile | None = None,
) -> list[Assessment]:
    network = open_network(network_file)
    line = list(accumulate(actions, Position.after, initial=start))
    positions = [line[depth] for depth in depths]
    if effort > Effort.GLANCE:
        return [_assess(network, position, effort, stop) for position in positions if not stop[0]]
    leads = (_sign_for_black(p) * float(network.leads([p])[0]) for p in positions if not stop[0])
    return [Assessment(effort, lead) for lead in leads]


def _sign_for_black(position: Position) -> int:
    return 1 if position.turn == BLACK else -1


def _assess(network: Evaluator, position: Position, effort: Effort, stop: Stop) -> Assessment:
    if position.stage == "blast":
        blast = choose_blast(network, position, 0, np.random.default_rng(0))
        after = _assess(network, position.after(blast), Effort.LOOK, stop)
        return replace(after, effort=effort, line=(blast,))
    opinion, sign = network.opinion(position), _sign_for_black(position)
    seen = Assessment(effort, sign * opinion.lead, ownership=sign * opinion.ownership)
    if isinstance(position.ending, Count):
        return replace(seen, lead=position.score(position.ending.dead).black_lead)
    if not position.is_playing:
        return seen
    if (moves := moves_to_search(network, position, opinion)) == [PASS]:
        return replace(seen, line=(Play(PASS),))
    budget = Budget(VISITS[effort], inf if network.file == BUILT_IN else SECONDS[effort])
    _search(network).run(position, moves, opinion, budget, stop)
    for best in _search(network).lines(1, LONGEST_LINE):
        return replace(seen, lead=sign * best.lead, line=tuple(_playable(position, best.points)))
    return replace(seen, line=(Play(moves[0]),))


def _playable(position: Position, points: Sequence[int]) -> Iterator[Play]:
    """Yield the line's moves until a blast or the count is due: the search reads plain Go."""
    with suppress(IllegalMove):
        for point in points:
            position = position.play(point)
            yield Play(point)
