"""The words in which the Go lessons are written. The player is Black."""

from collections.abc import Mapping
from typing import Any

from engine.go import board
from engine.go.actions import Action, Count, Mark, Play
from engine.go.board import BLACK, PASS, WHITE
from engine.go.position import Position
from engine.go.powers import DECLINE, Blast, Powers
from engine.go.setup import Setup


def _point(name: str, position: Position) -> int:
    return board.point_named(name, position.setup.size)


def _liberties(position: Position, point: int) -> list[int]:
    return board.chain_at(position.cells, point)[1].tolist()


class GoSubject:
    def position(self, diagram: str, terms: Mapping[str, Any]) -> Position:
        """Return a diagram's position. A last line may say "White to play" or "Black to blast"."""
        rows = [line.split() for line in diagram.strip().splitlines()]
        size, taken = len(rows[0]), terms.get("turns", 0)
        powers = Powers.standard(terms.get("powers", "none"), WHITE, size)
        return Position(
            Setup(size, powers=powers),
            board.cells_from(["".join(row) for row in rows[:size]]),
            turn=WHITE if "White" in rows[-1] else BLACK,
            stage="blast" if "blast" in rows[-1] else "move",
            turns_taken={BLACK: taken, WHITE: taken},
        )

    def actions(self, word: str, position: Position) -> list[Action]:
        kind, _, rest = word.partition(":")
        points = [_point(name, position) for name in rest.split(",") if name]
        if kind == "dead":
            return [Mark(frozenset(points))]
        if kind == "accept":
            return [Count(position.marked or frozenset())]
        if kind == "decline":
            return [DECLINE]
        if kind in ("extend", "capture"):
            return [Play(_liberties(position, points[0])[0])]
        if kind in ("laser", "pop"):
            return [Blast(*reversed(points))]
        return [Play(_point(word, position))]

    def name(self, action: Action, position: Position) -> str:
        match action:
            case Play(point):
                return position.name_of(point)
            case Blast(target, source) if action != DECLINE:
                ends = (position.name_of(p) for p in (source, target) if p != PASS)
                return f"{'pop' if action.is_pop else 'laser'}:{','.join(ends)}"
            case Blast():
                return "decline"
            case Mark(dead):
                return f"dead:{','.join(map(position.name_of, sorted(dead)))}"
            case Count():
                return "accept"
        return "resume"

    def facts(self, before: Position, action: Action, after: Position) -> set[str]:
        taken = after.prisoners[BLACK] - before.prisoners[BLACK]
        facts = {self.name(action, before), f"takes:{taken}"}
        if isinstance(action, Play) and action.point != PASS:
            facts.add(f"liberties:{len(_liberties(after, action.point))}")
        return facts

    def places(self, word: str, position: Position) -> list[str]:
        """Return the points that a word such as "C3", "liberties:C3" or "liberties:last" names."""
        if not word.startswith("liberties:"):
            return [word]
        stone = word.removeprefix("liberties:")
        point = position.last_move if stone == "last" else _point(stone, position)
        return list(map(position.name_of, sorted(_liberties(position, point)))) if point else []
