"""How well each rank explains a player's moves. engine/go/rank_range.py turns that into a rank."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from engine.core.worker import Stop
from engine.go.actions import Action, Play
from engine.go.ai.features import Floats
from engine.go.ai.imitation import HumanPolicy
from engine.go.ai.loading import open_network
from engine.go.board import BLACK, EMPTY, PASS, WHITE
from engine.go.position import Position
from engine.go.rank_range import Evidence
from engine.go.ranks import RANKS


def log_chances(people: HumanPolicy, position: Position, point: int) -> Floats:
    """Return the log of the chance that a person of each rank plays at that point."""
    logits = people.logits(position, RANKS)
    return np.asarray(logits[:, point] - np.log(np.exp(logits[:, position.cells == EMPTY]).sum(1)))


def weigh_moves(start: Position, actions: Sequence[Action], *, stop: Stop) -> dict[int, Evidence]:
    """Return what each colour's moves say of its rank, as a job."""
    people = open_network(None).people
    rows: dict[int, list[Floats]] = {BLACK: [], WHITE: []}
    for position, action in zip(
        accumulate(actions, Position.after, initial=start), actions, strict=False
    ):
        if isinstance(action, Play) and action.point != PASS and not stop[0]:
            rows[position.turn].append(log_chances(people, position, action.point))
    return {color: Evidence.of(moves) for color, moves in rows.items()}
