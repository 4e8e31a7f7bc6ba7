"""Setting up a position of Khet. `notation.py` says which boards the rules allow."""

from dataclasses import replace

from engine.core.options import Option, Values
from engine.core.translation import N_, _
from engine.khet.pieces import Kind, Rules, Square
from engine.khet.position import SETUP_NAMES, Position
from engine.khet.record import RULES
from engine.khet.setups import CAPTIONS, arranged, blocker, converted, opposite, orientations, twin
from engine.khet.state import COLORS, State
from engine.match.set_up_kit import SetUpKit, Tool

KEPT = "kept"


class KhetKit(SetUpKit[State]):
    tip = N_(
        "Click a square to put the piece on it. Click again to turn it, or in Khet 1 to stack."
    )
    options = (
        RULES,
        Option(
            "setup", N_("Pieces"), (KEPT, *SETUP_NAMES), KEPT, {KEPT: N_("As they are")} | CAPTIONS
        ),
    )
    is_mirrored = False  # Whether each click is copied to the other side.

    def as_start(self, position: State, turn: int) -> State:
        return State(Position(position.position.rules, position.position.board, COLORS[turn]))

    def tools(self, position: State) -> list[Tool]:
        rules = position.position.rules
        kinds = Kind.PYRAMID, Kind.SCARAB, blocker(rules), Kind.PHARAOH
        labels = {kind: kind.called(rules).capitalize() for kind in kinds} | {Kind.EYE: _("Eye")}
        return [Tool(label, side, kind) for kind, label in labels.items() for side in COLORS]

    def apply(self, position: State, tool: Tool, place: str) -> State:
        """Return the position with the piece placed, or turned if it is there. A pharaoh moves."""
        inner, square = position.position, Square.parse(place)
        there, piece = inner.piece_at(square), None
        if tool.side:
            color, kind = COLORS[tool.side], tool.kind
            if there and there.kind is Kind.SPHINX:  # No tool places one, so any turns it.
                color, kind = there.color, there.kind
            ways = orientations(inner.rules, color, kind)
            piece = ways[(ways.index(there) + 1) % len(ways) if there in ways else 0]
        changes = {square: piece}
        if self.is_mirrored:
            changes[opposite(square)] = piece and twin(piece)
        moved = [each for each in changes.values() if each and each.kind is Kind.PHARAOH]
        others = {at: each for at, each in inner.pieces().items() if each not in moved}
        pieces = {at: each for at, each in (others | changes).items() if each}
        if pieces == inner.pieces():
            return position
        return State(arranged(inner.rules, pieces, inner.to_move))

    def cleared(self, position: State) -> State:
        inner, needed = position.position, (Kind.PHARAOH, Kind.SPHINX)
        pieces = {at: piece for at, piece in inner.pieces().items() if piece.kind in needed}
        return State(arranged(inner.rules, pieces, inner.to_move))

    def terms(self, position: State) -> Values:
        return {"rules": position.position.rules.value, "setup": KEPT}

    def with_terms(self, position: State, values: Values) -> State:
        inner, rules = position.position, Rules(values["rules"])
        if values["setup"] != KEPT:
            return State(replace(Position.start(rules, values["setup"]), to_move=inner.to_move))
        return State(arranged(rules, converted(inner.pieces(), rules), inner.to_move))

    def table_kind(self, position: State) -> Rules:
        return position.position.rules
