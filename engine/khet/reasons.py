"""Why a move is good, in words that a beginner can check, and the markup that shows it."""

from collections.abc import Collection
from dataclasses import replace

from engine.core.translation import _
from engine.khet.pieces import Color, Kind, Move, Square, Turn
from engine.khet.position import Ending, Position
from engine.khet.record import SIDE_TITLES
from engine.khet.shot import Shot
from engine.khet.state import WON, State
from engine.match.analysis import Assessment, playable
from engine.match.markup import Marker, Shape, Tone


def _losses(shot: Shot, owner: Color) -> set[Square]:
    return {hit.square for hit in shot.lost_by(owner)}


def _prey(position: Position, shooter: Color) -> set[Square]:
    """Return the squares of the enemy pieces that this side could afford to destroy by firing."""
    shot = position.trace(shooter)
    is_fatal = any(hit.piece.kind is Kind.PHARAOH for hit in shot.lost_by(shooter))
    return set() if is_fatal else _losses(shot, shooter.opponent)


def _origins(position: Position, move: Move, squares: set[Square]) -> set[Square]:
    """Return where, in `position`, the pieces stood that are on `squares` after the move."""
    origins = squares - {move.origin, move.target}
    mover, other = position.piece_at(move.origin), position.piece_at(move.target)
    is_swap = bool(mover and other and mover.kind.is_two_sided)
    if move.origin in squares:
        origins.add(move.target if is_swap else move.origin)
    if move.target in squares:  # An obelisk that is stacked shares the fate of the one below.
        origins |= {move.origin, move.target} if other and not is_swap else {move.origin}
    return origins


def _threats(position: Position, shooter: Color) -> set[Square]:
    """Return the squares of the enemy pieces that this side could destroy if it were its turn."""
    turn = replace(position, to_move=shooter, earlier=())
    return {
        square
        for move in turn.legal_moves
        if (prey := _prey(turn.play(move), shooter))
        for square in _origins(turn, move, prey)
    }


def _about(sentence: str, position: Position, squares: Collection[Square]) -> str:
    """Return the sentence, filled in for the most valuable piece on those squares."""
    pieces = position.pieces()
    square = min(squares, key=lambda square: (-pieces[square].kind.worth, square))
    piece, owner = pieces[square].kind.called(position.rules), pieces[square].color.code
    return sentence.format(piece=piece, square=square, owner=_(SIDE_TITLES[owner]))


def reason_for(state: State, assessment: Assessment) -> str:
    """Return a sentence on what the first move of the assessment's line changes."""
    position, move, lead = state.position, assessment.line[0], assessment.lead_of(state.turn)
    own, moved = position.to_move, position.play(move)
    after, shot = moved.fire()
    lost = _losses(shot, own)
    if after.result and after.result.ending is Ending.BOTH_PHARAOHS:
        return _("The split shot hits both pharaohs, which is a draw.")
    if hit := _prey(moved, own):
        if after.result and after.result.winner is own:
            sentence = _("The shot then hits {owner}'s {piece} on {square}, and wins.")
            return _about(sentence, moved, hit)
        sentence = _("The shot then hits {owner}'s {piece} on {square}.")
        if lost:
            sentence = _("The split shot hits {owner}'s {piece} on {square}, at a cost.")
        elif len(hit) > 1:
            sentence = _("The split shot hits {owner}'s {piece} on {square}, and more besides.")
        return _about(sentence, moved, hit)
    if lost:
        sentence = _("The shot costs {owner}'s own {piece} on {square}, but nothing seems better.")
        return _about(sentence, moved, lost)
    if after.result:
        return _("It ends the game in a draw.")
    if lead >= WON:
        return _("It leads to a win that cannot be stopped.")
    if lead <= -WON:
        return _("Nothing saves the pharaoh against best play, but this puts up a fight.")
    return _for_quiet_move(position, move, after)


def _for_quiet_move(position: Position, move: Move, after: Position) -> str:
    own, enemy = position.to_move, after.to_move
    saved = _threats(position, enemy) - _origins(position, move, _threats(after, enemy))
    if exposed := saved & _prey(position, enemy):
        sentence = _("It saves {owner}'s {piece} on {square} from the enemy's beam.")
        return _about(sentence, position, exposed)
    if saved:
        return _about(_("It parries a shot at {owner}'s {piece} on {square}."), position, saved)
    standing = _threats(position, own)
    if new := {s for s in _threats(after, own) if not _origins(position, move, {s}) & standing}:
        return _about(_("It threatens {owner}'s {piece} on {square}."), after, new)
    was, will_be = position.trace(own).beams, after.trace(own).beams
    if len(will_be) > len(was):
        return _("It splits the beam at an Eye of Horus.")
    if sum(len(beam.squares) for beam in will_be) > sum(len(beam.squares) for beam in was):
        return _("It makes the beam longer.")
    return _("It is a quiet move, and no other seems better.")


def consequence_of(state: State, move: Move, after: Assessment) -> str:
    """Return a sentence on the first piece to be hit after a move, if it is the mover's."""
    own, moved = state.position.to_move, state.position.play(move)
    position, shot = moved.fire()
    if lost := _losses(shot, own):
        return _about(_("The shot hits {owner}'s own {piece} on {square}."), moved, lost)
    line = playable(State(position), after.line)
    for turn, reply in enumerate(action for action in line if isinstance(action, Move)):
        position, shot = (moved := position.play(reply)).fire()
        if lost := _losses(shot, own):
            soon = _("The reply then hits {owner}'s {piece} on {square}.")
            later = _("Within a few moves, {owner}'s {piece} is hit on {square}.")
            return _about(later if turn else soon, moved, lost)
        if shot.hits:
            break
    return ""


def markup_for(move: Move, tone: Tone) -> tuple[Marker, ...]:
    if move.turn:
        way: Shape = "clockwise" if move.turn is Turn.CLOCKWISE else "anticlockwise"
        return (Marker(way, str(move.origin), tone=tone),)
    ring = Marker("ring", str(move.origin), tone=tone)
    return ring, Marker("arrow", ring.place, to=str(move.target), tone=tone)
