"""The words on the Khet table's panels."""

from engine.core.scene_cache import scene_cache
from engine.core.translation import N_, _, ngettext
from engine.khet.pieces import Color, Kind
from engine.khet.position import Ending, Position
from engine.khet.record import RULE_CAPTIONS
from engine.khet.state import COLORS, State
from engine.table.panels import Fact, Scoreboard
from engine.table.sides import Sides

HELP = N_(
    "Hit the other pharaoh with your laser. Each turn, move one piece one square or turn it a "
    "quarter, and then fire. Blue glass is a mirror; a piece hit anywhere else is lost, yours too. "
    "A two-sided mirror cannot be destroyed, and may swap places with a lesser piece; the Eye's "
    "violet glass also lets the beam through. Squares with an ankh are Silver's alone, and with an "
    "eye Red's. In Khet 1, take a stack by its top to move only that. In Khet 2, an anubis's gold "
    "shield stops the beam."
)
FIRST_TIP = N_("Hit the other pharaoh. Drag a piece one square, or click it to turn it; then fire.")


@scene_cache(maxsize=4)
def _count(position: Position, color: Color) -> int:
    return sum(piece.height for piece in position.pieces().values() if piece.color is color)


def scoreboard(state: State, start: State, sides: Sides) -> Scoreboard:
    def facts(side: int) -> tuple[Fact, ...]:
        lost = _count(start.position, COLORS[side]) - _count(state.position, COLORS[side])
        return (Fact(_("Pieces lost"), str(lost)),)

    due = _("Your turn"), _("{name}'s turn")
    if state.is_mid_turn:
        due = _("Your shot"), _("{name}'s shot")
    status = _("Game over") if state.is_over else sides.say(state.turn, *due)
    cards = sides.cards(state.winner if state.is_over else state.turn, facts)
    return Scoreboard(status, _(RULE_CAPTIONS[state.position.rules]), cards)


def outcome(state: State, sides: Sides) -> str:
    assert state.position.result
    ending, winner = state.position.result.ending, state.winner
    if ending is Ending.BOTH_PHARAOHS:
        return _("A draw: both pharaohs hit.")
    if not winner:
        is_repeated = ending is Ending.REPETITION
        return _("A draw: threefold repetition.") if is_repeated else _("A draw: no legal move.")
    if state.shot and state.shot.color.code != winner:
        yours = _("You win: the pharaoh fell to its own laser.")
        return sides.say(winner, yours, _("{name} wins: the pharaoh fell to its own laser."))
    return sides.say(winner, _("You win: pharaoh hit."), _("{name} wins: pharaoh hit."))


@scene_cache(maxsize=2)
def warning(position: Position) -> str | None:
    """Return what the shot that is due would cost its own side."""
    shot, side = position.trace(position.to_move), position.to_move
    fallen = {hit.piece.color for hit in shot.hits if hit.piece.kind is Kind.PHARAOH}
    if len(fallen) == 2:
        return _("Careful: this shot hits both pharaohs, and draws!")
    if side in fallen:
        return _("Careful: this shot hits your own pharaoh, and loses!")
    if fallen or not (lost := shot.lost_by(side)):
        return None
    return ngettext(
        "This shot destroys your own {piece}.",
        "This shot destroys {count} of your own pieces.",
        len(lost),
    ).format(piece=lost[0].piece.kind.called(position.rules), count=len(lost))
