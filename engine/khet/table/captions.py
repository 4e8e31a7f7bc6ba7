"""The words on the Khet table's panels."""

from functools import lru_cache

from engine.khet.pieces import Color, Kind
from engine.khet.position import Position
from engine.khet.record import RULE_CAPTIONS, ending
from engine.khet.state import COLORS, State
from engine.khet.table.carving import BODY
from engine.table.panels import Card, Fact, Scoreboard
from engine.table.words import Sides

HELP = (
    "Hit the other pharaoh with your laser. Each turn, move one piece one square or turn it a "
    "quarter, and then fire. Blue glass is a mirror; a piece hit anywhere else is lost, yours too. "
    "A two-sided mirror cannot be destroyed, and may swap places with a lesser piece. Squares with "
    "an ankh are Silver's alone, and with an eye Red's. In Khet 1, take a stack by its top to move "
    "only that. In Khet 2, an anubis's gold shield stops the beam."
)
KEYS = {
    "Drag a piece": "Move it",
    "Click": "Pick a piece, then a square",
    "Right drag": "Turn a piece",
    "Q or E": "Turn by keys",
    "Arrows": "Move the cursor",
    "Tab": "Next piece or square",
    "Enter": "Pick up, or put down",
    "Space": "Fire",
    "Backspace": "Take the move back",
}
GAME_KEYS = {"B": "Beam preview", ", or .": "Step through the moves"}


@lru_cache(maxsize=4)
def _count(position: Position, color: Color) -> int:
    return sum(piece.height for piece in position.pieces().values() if piece.color is color)


def scoreboard(state: State, start: State, sides: Sides) -> Scoreboard:
    cards = []
    for side in (sides.far, sides.near):
        color = COLORS[side]
        lost = Fact(
            "Pieces lost", str(_count(start.position, color) - _count(state.position, color))
        )
        is_active = side == (state.winner if state.is_over else state.turn)
        cards.append(
            Card(sides.name(side), sides.note(side), f"#{BODY[color]}", is_active, (lost,))
        )
    status = f"{sides.whose(state.turn)} {'shot' if state.is_mid_turn else 'turn'}"
    return Scoreboard(
        "Game over" if state.is_over else status, RULE_CAPTIONS[state.position.rules], tuple(cards)
    )


def outcome(state: State, sides: Sides) -> str:
    if state.winner and state.shot and state.shot.color.code != state.winner:
        return f"{sides.does(state.winner, 'win')}: the pharaoh fell to its own laser."
    return f"{sides.does(state.winner, 'win') if state.winner else 'A draw'}: {ending(state)}."


@lru_cache(maxsize=2)
def warning(position: Position) -> str | None:
    """What the shot that is due would cost its own side."""
    lost = position.trace(position.to_move).destroyed
    if not lost or lost.color is not position.to_move:
        return None
    if lost.kind is Kind.PHARAOH:
        return "Careful: this shot hits your own pharaoh, and loses!"
    return f"This shot destroys your own {lost.kind.called(position.rules)}."
