"""Which of the host's remarks fits what has just happened, if any does."""

from engine.go.actions import Play
from engine.go.board import PASS, SIDES, chain_at, opponent, row_and_column
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast
from engine.match.tree import Node
from engine.table.animals import Remark

MUSING_TURNS = 16  # It speaks of who leads only this often.
CLEAR_LEAD = 0.06  # As a share of the board's points.


def remark_on(node: Node[Position], host: int, lead: float) -> Remark | None:
    """Return the host's remark on an action, if any. `lead` is how far it believes itself ahead."""
    position = node.position
    if position.stage == "count":
        return ("go_counting", {}) if position.marked is None else None
    by_host = node.before.turn == host
    if node.action == DECLINE:
        return "go_declines" if by_host else "go_is_spared", {}
    if isinstance(node.action, Blast):
        event = "go_is_popped" if not by_host else "go_pops" if node.action.is_pop else "go_lasered"
        return event, {"point": position.name_of(node.action.target)}
    if not isinstance(node.action, Play):
        return None
    if node.action.point == PASS:
        return ("go_passes", {}) if by_host else None
    return _on_fight(node, by_host) or (_on_own_move(node, lead) if by_host else _on_opening(node))


def _on_fight(node: Node[Position], by_host: bool) -> Remark | None:
    position, point = node.position, node.action.point
    if position.ko:
        return "go_ko", {}
    if count := len(position.change.captured):
        event = f"go_{'takes' if by_host else 'loses'}_{'many' if count > 1 else 'one'}"
        return event, {"count": count}
    for neighbour in (point + side for side in SIDES):
        if position.cells[neighbour] == opponent(node.before.turn):
            liberties = chain_at(position.cells, neighbour)[1]
            if len(liberties) == 1:
                name = position.name_of(int(liberties[0]))
                return "go_gives_atari" if by_host else "go_in_atari", {"point": name}
    return None


def _on_own_move(node: Node[Position], lead: float) -> Remark | None:
    position, host, size = node.position, node.before.turn, node.position.setup.size
    if node.before.passes:
        return "go_plays_on", {"point": position.name_of(node.action.point)}
    if position.turns_to_blast(host) == 1:
        return "go_blast_next", {}
    if position.turns_taken[host] % MUSING_TURNS == 0 and abs(lead) > CLEAR_LEAD * size * size:
        return "ahead" if lead > 0 else "behind", {}
    return None


def _on_opening(node: Node[Position]) -> Remark | None:
    last, lines = node.position.setup.size - 1, row_and_column(node.action.point)
    if node.position.turns_taken[node.before.turn] > 3:
        return None
    if lines == (last / 2, last / 2):
        return "go_centre", {}
    return ("go_early_edge", {}) if {0, last} & set(lines) else None
