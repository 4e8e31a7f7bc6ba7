"""A bot's advice on Go, in words and markup."""

import math
from collections.abc import Mapping
from itertools import islice
from random import Random
from typing import Any

from engine.core.scene_cache import scene_cache
from engine.core.translation import N_, _, ngettext
from engine.go.actions import Play, Recorded
from engine.go.ai.analysis_notation import GoNotation, network_identity
from engine.go.board import COLOR_NAMES, EMPTY, PASS, chains_in_atari, points_of, row_and_column
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.go.ranks import RANKS, spell_rank
from engine.go.reasons import clue_for, consequence_of, reason_for
from engine.go.record import ANALYSIS, SIDE_COLORS
from engine.go.scale import SCALE
from engine.go.sgf import grades
from engine.go.stakes import distance
from engine.go.table.diagram import diagram_of
from engine.match.analysis import Assessment, playable
from engine.match.game_analysis import Turn
from engine.match.markup import Marker, Reason, Tone
from engine.match.tree import Node
from engine.table.commentary import Commentary
from engine.table.diagram import Diagram

MOST_NUMBERS = 999
DECOY_POOL = 3  # Decoys are drawn from so many near points, or the answer would be the middle one.


@scene_cache(maxsize=2)
def _numbers(node: Node[Position]) -> tuple[Marker, ...]:
    """Return move numbers back to the last blast or set-up, before which stones stood elsewhere."""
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
    return tuple(Marker("label", position.name_of(point), str(n)) for point, n in numbers.items())


class GoCommentary(Commentary[Position]):
    method, notation, slip = ANALYSIS, GoNotation(), 2.0
    titles, colors, scale = COLOR_NAMES, SIDE_COLORS, SCALE
    has_territory = True
    loss_per_move = N_("{loss:.1f} points per move")

    def network(self, settings: Mapping[str, Any]) -> str:
        return network_identity(settings.get("network_file"))

    def spell_rank(self, rank: int) -> str:
        return spell_rank(min(rank, RANKS[-1]))

    def blunder(self, position: Position) -> float:
        return 3 + position.setup.size / 4

    def name(self, position: Position, action: Any) -> str:
        if isinstance(action, Play | Recorded):
            return position.name_of(action.point) if action.point != PASS else _("pass")
        if not isinstance(action, Blast):
            return ""
        if action == DECLINE:
            return _("no blast")
        name = _("pop {source} to {target}") if action.is_pop else _("laser {target}")
        source, target = position.name_of(action.source), position.name_of(action.target)
        return name.format(source=source, target=target)

    def markup(self, position: Position, action: Any, tone: Tone) -> tuple[Marker, ...]:
        point = action.target if isinstance(action, Blast) else getattr(action, "point", PASS)
        if point == PASS:
            return ()
        ring = Marker("ring", position.name_of(point), tone=tone)
        if isinstance(action, Blast) and action.is_pop:
            return ring, Marker("arrow", position.name_of(action.source), to=ring.place, tone=tone)
        return (ring,)

    def place(self, position: Position, action: Any) -> str:
        return position.name_of(action.point) if getattr(action, "point", PASS) else ""

    def decoys(self, position: Position, action: Any, count: int) -> list[Any]:
        if not (answer := getattr(action, "point", PASS)):
            return []
        stones = [point for color in COLOR_NAMES for point in points_of(position.cells, color)]

        def remoteness(point: int) -> tuple[bool, float]:
            apart = math.dist(row_and_column(point), row_and_column(answer))
            return distance([point], stones or [answer]) > 1, apart

        near = map(Play, sorted(set(points_of(position.cells, EMPTY)) - {answer}, key=remoteness))
        pool = list(islice((m for each in near for m in playable(position, [each])), DECOY_POOL))
        return Random(answer).sample(pool, min(count, len(pool)))

    def reason(self, position: Position, assessment: Assessment) -> Reason:
        return reason_for(position, assessment)

    def consequence(self, turn: Turn[Position]) -> Reason | None:
        return consequence_of(turn.start.position, turn.move.action.point, turn.before, turn.after)

    def clue(self, position: Position, action: Any) -> Reason:
        return Reason(clue_for(position, action.point))

    def loss(self, amount: float) -> str:
        count = round(amount)
        return ngettext(
            "That gives up about {count} point.", "That gives up about {count} points.", count
        ).format(count=count)

    def lead(self, side: int, amount: float) -> str:
        count = round(amount)
        yours = ngettext(
            "You lead by about {count} point.", "You lead by about {count} points.", count
        )
        theirs = ngettext(
            "{name} leads by about {count} point.", "{name} leads by about {count} points.", count
        )
        return self.sides.say(side, yours, theirs, count=count)

    def diagram(self, position: Position) -> Diagram:
        return diagram_of(position)

    def grade(self, turn: Turn[Position], *, is_mistake: bool) -> None:
        if self.has_win_rates:
            grades.write_win_rate(turn.move, turn.after.win_rate)
        if is_mistake:
            grades.write_mistake(turn.move, is_blunder=turn.loss >= self.blunder(turn.move.before))

    def danger(self, position: Position) -> tuple[str, tuple[Marker, ...]]:
        chains = chains_in_atari(position.cells, position.turn) if position.stage == "move" else []
        names = [position.name_of(stone) for chain, _last in chains for stone in chain]
        if not names:
            return "", ()
        text = ngettext(
            "Atari: one stone of yours could be captured next move.",
            "Atari: {count} stones of yours could be captured next move.",
            len(names),
        ).format(count=len(names))
        return text, tuple(Marker("ring", name, tone="bad") for name in names)

    def numbers(self, node: Node[Position]) -> tuple[Marker, ...]:
        return _numbers(node)
