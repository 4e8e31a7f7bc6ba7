"""The cat's advice on Go, in words and signs."""

from functools import lru_cache
from itertools import islice
from typing import Any

from engine.go.actions import Play, Recorded
from engine.go.board import EMPTY, PASS, chains_in_atari, point_name
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.reasons import reason_for, stones
from engine.match.analysis import Assessment
from engine.match.signs import Sign, Tone
from engine.match.tree import Node
from engine.table.adviser import Adviser

MOST_NUMBERS = 999


@lru_cache(maxsize=2)
def _numbers(node: Node[Position]) -> tuple[Sign, ...]:
    """Back to the last blast or set-up, before which stones were not where they are now."""
    position, numbers = node.position, dict[int, int]()
    moves = []
    for earlier in islice((node, *islice(node.ancestors(), MOST_NUMBERS)), MOST_NUMBERS):
        if isinstance(earlier.action, Play | Recorded):
            moves.append(earlier.action.point)
        elif earlier.position.earlier is None:
            break
    last = sum(position.turns_taken.values()) if earlier.parent else len(moves)
    for age, point in enumerate(moves):
        if point != PASS and position.cells[point] != EMPTY:
            numbers.setdefault(point, last - age)
    size = position.setup.size
    return tuple(Sign("label", point_name(point, size), str(n)) for point, n in numbers.items())


class GoAdviser(Adviser[Position]):
    job, has_territory, slip = "engine.go.ai.assessing:assess", True, 2.0

    def blunder(self, position: Position) -> float:
        return 3 + position.setup.size / 4

    def has_choice(self, position: Position) -> bool:
        return position.is_playing

    def name(self, position: Position, action: Any) -> str:
        size = position.setup.size
        if isinstance(action, Play | Recorded):
            return point_name(action.point, size)
        if not isinstance(action, Blast):
            return ""
        if action == DECLINE:
            return "no blast"
        start = f"pop {point_name(action.source, size)} to" if action.is_pop else "laser"
        return f"{start} {point_name(action.target, size)}"

    def signs(self, position: Position, action: Any, tone: Tone) -> tuple[Sign, ...]:
        size = position.setup.size
        point = action.target if isinstance(action, Blast) else getattr(action, "point", PASS)
        if point == PASS:
            return ()
        ring = Sign("ring", point_name(point, size), tone=tone)
        if isinstance(action, Blast) and action.is_pop:
            return ring, Sign("arrow", point_name(action.source, size), to=ring.place, tone=tone)
        return (ring,)

    def reason(self, position: Position, assessment: Assessment) -> str:
        return reason_for(position, assessment)

    def amount(self, lead: float) -> str:
        return "about 1 point" if round(lead) == 1 else f"about {lead:.0f} points"

    def danger(self, position: Position) -> tuple[str, tuple[Sign, ...]]:
        if position.stage != "move":
            return "", ()
        chains = chains_in_atari(position.cells, position.turn)
        in_atari = [stone for chain, _ in chains for stone in chain]
        if not in_atari:
            return "", ()
        names = [point_name(stone, position.setup.size) for stone in in_atari]
        text = f"Atari: {stones(len(names))} of yours could be captured next move."
        return text, tuple(Sign("ring", name, tone="bad") for name in names)

    def numbers(self, node: Node[Position]) -> tuple[Sign, ...]:
        return _numbers(node)
