"""The words in which the Khet lessons are written. The player is Silver."""

from collections.abc import Mapping
from typing import Any

from engine.khet.pieces import Color, Move
from engine.khet.position import Position
from engine.khet.state import FIRE, Fire, State


def _winning_move(position: Position) -> Move | None:
    for move in position.legal_moves:
        result = position.after(move).result
        if result and result.winner is position.to_move:
            return move
    return None


class KhetSubject:
    def position(self, diagram: str, terms: Mapping[str, Any]) -> State:
        return State(Position.from_rows(terms.get("rules", "basic"), diagram.strip().splitlines()))

    def actions(self, word: str, state: State, /) -> list[Move | Fire]:
        """Return the move and its shot. "win" is whichever move hits the other pharaoh."""
        move = _winning_move(state.position) if word == "win" else Move.parse(word)
        assert move
        return [move, FIRE]

    def name(self, action: Move | Fire, state: State, /) -> str:
        return str(action if isinstance(action, Move) else state.position.moved or "fire")

    def facts(self, before: State, action: Move | Fire, after: State) -> set[str] | None:
        if after.shot is None:
            return None
        shot, position = after.shot, after.position
        facts = {self.name(action, before)}
        if after.winner:
            return facts | {"wins" if after.winner == before.turn else "loses"}
        if after.is_over:
            return facts | {"draws"}
        if shot.lost_by(Color.SILVER):
            return facts | {"own-goal"}
        facts.add("takes" if shot.hits else "misses")
        facts |= {"takes-two"} if len(shot.hits) > 1 else set()
        facts.add("exposed" if position.trace(Color.RED).lost_by(Color.SILVER) else "sheltered")
        return facts | {"doomed" if _winning_move(position) else "safe"}

    def places(self, word: str, state: State, /) -> list[str]:
        return [word]
