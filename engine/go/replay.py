"""Judges every move of a large record without making a Position for each.

A Position costs many times what the stones' own rules cost, so a node makes its own only when it is
looked at. Here the same rules run on one scratch board for each line of play.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import cast

import numpy as np

from engine.core.translation import N_, _
from engine.go import board
from engine.go.actions import Action, Edit, Play, Recorded
from engine.go.board import BLACK, COLOR_NAMES, EMPTY, PASS, WHITE, Cells, opponent, point_name
from engine.go.position import KO, SUICIDE, SUPERKO, Position, Stage
from engine.match.errors import IllegalMove
from engine.match.tree import Node

# Deep in a line, a node is given its position every so often, so that none is far from one. A new
# move's superko looks back only to there, so the first comes after any real game has ended.
FIRST_LANDMARK, LANDMARK_SPACING = 1000, 200
MOVES_TWICE = {BLACK: N_("Black moves twice in a row."), WHITE: N_("White moves twice in a row.")}

_play = cache(Play)


@dataclass(slots=True)
class ScratchLine:
    """A line holds the board and the state of play after `node`."""

    node: Node[Position]
    cells: bytearray
    turn: int
    taken: list[int]  # Turns, by colour.
    prisoners: list[int]
    stage: Stage = "move"
    ko: int = PASS
    last_move: int | None = None
    passes: int = 0
    era: int = 0  # Counts the rearrangements, each of which starts the history afresh.
    remembered: int = 0  # How many of the replay's boards belong to this line.
    to_landmark: int = FIRST_LANDMARK


class Replay:
    """A replay takes a record's lines depth first, since they share one stack of boards seen."""

    def __init__(self, root: Node[Position], allows_suicide: bool, allows_cycles: bool) -> None:
        start = root.position
        self._setup, self._seen = start.setup, dict[int, None]()
        self._has_superko = start.setup.rules == "chinese"
        self._blast_turns = {color: start.setup.powers.turns_of(color) for color in COLOR_NAMES}
        # The record's own rules may allow what ours do not, and that is then no flaw.
        self._allowed = {SUICIDE: allows_suicide, SUPERKO: allows_cycles}
        self.start = ScratchLine(root, bytearray(start.cells), start.turn, [0] * 3, [0] * 3)
        self._repeats(self.start)

    def branch(self, at: ScratchLine) -> ScratchLine:
        """Go back to a fork, for its next variation."""
        while len(self._seen) > at.remembered:
            self._seen.popitem()
        return replace(at, cells=at.cells[:], taken=at.taken[:], prisoners=at.prisoners[:])

    def move(self, line: ScratchLine, point: int, color: int) -> None:
        """Play it, with a flaw if it breaks a rule. Only one on top of a stone is refused."""
        objection, captured, cells = "", 0, cast(Cells, line.cells)
        if point != PASS:
            if cells[point] != EMPTY:
                name = point_name(point, self._setup.size)
                raise IllegalMove(_("it is on an occupied point ({name})").format(name=name))
            captured, lost = board.place(cells, point, color)
            line.prisoners[color] += captured
            line.prisoners[opponent(color)] += lost
            repeats = self._has_superko and self._repeats(line)
            is_ko = point == line.ko and color == line.turn
            objection = KO if is_ko else SUICIDE if lost else SUPERKO if repeats else ""
        if objection or color != line.turn or line.stage != "move":
            node = line.node = line.node.add(Recorded(point, color))
            node.flaw = (
                "" if self._allowed.get(objection) else objection or _out_of_turn_flaw(line, color)
            )
        else:
            node = line.node = line.node.add(_play(point))
        line.ko = board.ko_after(cells, point, captured)
        line.turn, line.last_move = opponent(color), point
        line.passes = line.passes + 1 if point == PASS else 0
        line.stage = "count" if line.passes >= 2 else "move"
        line.taken[color] += 1
        line.to_landmark -= 1
        if line.taken[color] in self._blast_turns[color]:
            line.stage, line.turn = node.position.stage, node.position.turn
        elif line.to_landmark <= 0:
            self._leave_landmark(line)

    def edit(self, line: ScratchLine, edit: Edit) -> None:
        line.node = line.node.add(edit)
        if edit.changes or edit.turn != line.turn:
            for point, content in edit.changes:
                line.cells[point] = content
            line.turn, line.stage, line.ko = edit.turn, "move", PASS
            line.era += 1
            self._repeats(line)
        line.to_landmark -= 1
        if line.to_landmark <= 0 and line.stage == "move":
            self._leave_landmark(line)

    def act(self, line: ScratchLine, action: Action) -> None:
        """Take a blast, a resignation or a step of counting, all rare enough for a Position."""
        position = line.node.position.after(action)
        line.node = line.node.add(action, position)
        line.turn, line.stage, line.ko = position.turn, position.stage, position.ko
        line.passes, line.last_move = position.passes, position.last_move
        line.prisoners = [0, position.prisoners[BLACK], position.prisoners[WHITE]]
        if (cells := bytearray(position.cells)) != line.cells:
            line.cells = cells
            line.era += 1
            self._repeats(line)

    def _repeats(self, line: ScratchLine) -> bool:
        """Remember this board, and say whether the line has seen it before."""
        self._seen[hash(bytes(line.cells)) + line.era] = None
        is_known, line.remembered = len(self._seen) == line.remembered, len(self._seen)
        return is_known

    def _leave_landmark(self, line: ScratchLine) -> None:
        line.to_landmark = LANDMARK_SPACING
        line.node.position = Position(
            self._setup,
            np.array(line.cells, np.int8),
            line.turn,
            line.stage,
            {color: line.taken[color] for color in COLOR_NAMES},
            {color: line.prisoners[color] for color in COLOR_NAMES},
            line.ko,
            line.last_move,
            line.passes,
        )


def _out_of_turn_flaw(line: ScratchLine, color: int) -> str:
    """Return the flaw of a move made out of turn, or "".

    Handicap stones may be written as moves, and after a setup either side may start.
    """
    is_handicap = color == BLACK and not line.taken[WHITE]
    before = line.node.parent and line.node.parent.action
    is_twice = color != line.turn and isinstance(before, Play | Recorded) and line.stage == "move"
    return MOVES_TWICE[color] if is_twice and not is_handicap else ""
