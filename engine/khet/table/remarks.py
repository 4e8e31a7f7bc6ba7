"""Which of the host's remarks fits the turn that has just ended, if any does."""

from engine.khet.pieces import Kind
from engine.khet.state import State
from engine.match.tree import Node
from engine.table.animals import Remark

MANY_MIRRORS = 7


def remark_on(node: Node[State], host: int) -> Remark | None:
    shot, position = node.position.shot, node.position.position
    if shot is None or node.parent is None:
        return None
    by_host, move = shot.color.code == host, node.parent.action
    if len(shot.hits) > 1:
        return "khet_several", {"count": len(shot.hits)}
    if shot.hits:
        lost = shot.hits[0].piece
        if lost.color is shot.color:
            event = "khet_sacrifice" if by_host else "khet_own_goal"
        else:
            event = "khet_takes" if by_host else "khet_loses"
        return event, {"piece": lost.kind.called(position.rules)}
    if position.board in position.earlier[-2::-2]:
        return "khet_again", {}
    left_behind = None if move.turn else position.piece_at(move.origin)
    if by_host and left_behind and left_behind.color.code != host:
        return "khet_swap", {}
    struck = map(position.piece_at, {square for beam in shot.beams for square in beam.squares})
    mirrors = sum(
        piece.kind is Kind.PYRAMID or piece.kind.is_two_sided for piece in struck if piece
    )
    return ("khet_long_beam", {"count": mirrors}) if mirrors >= MANY_MIRRORS else None
