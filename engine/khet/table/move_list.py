"""The list of moves, to step through."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from engine.core.access import access, roomier
from engine.input.commands import InKhetGame
from engine.khet.state import FIRE, State
from engine.match.tree import Node, Tree
from engine.ui.sheet import EDGE, Button, Sheet, button

ROWS, ROW_HEIGHT, WIDTH = 4, 29, 184
LARGE_ROWS = 2  # With large text, more would cover the companion.


@dataclass(frozen=True)
class MoveList:
    shown: object  # Lists that read alike may still lead to different nodes.
    top: float
    first: int  # The number of the first turn on this page, from zero.
    moves: tuple[Button, ...]
    steps: tuple[Button, ...]

    def lay_out(self, sheet: Sheet) -> None:
        rows = (len(self.moves) + 1) // 2
        box = sheet.card(FRect(EDGE, self.top + 8, roomier(WIDTH), 46 + rows * ROW_HEIGHT))
        for index, each in enumerate(self.steps):
            sheet.button(
                each, FRect(box.left + 8 + roomier(43) * index, box.top + 7, roomier(39), 28)
            )
        for index, each in enumerate(self.moves):
            row, column = divmod(index, 2)
            corner = box.left + roomier(36 + 71 * column), box.top + 41 + row * ROW_HEIGHT
            place = FRect(corner, (roomier(69), 27))
            sheet.button(each, place)
            if not column:
                number = str(self.first + index + 1)
                sheet.text(number, 13, "dim", midright=(place.left - 5, place.centery))


def move_list(
    top: float, tree: Tree[State], shown: Node[State], go_to: Callable[[Node[State]], None]
) -> MoveList:
    """Return the page that holds `shown`. A turn is listed once its shot has been fired."""
    past = shown.line()
    future = shown.main_line() if shown is tree.current else []  # Or it would spoil the show.
    turns = [tree.root, *(node for node in (*past, *future) if node.action == FIRE)]
    now = sum(node.action == FIRE for node in past)
    page = 2 * (ROWS if access.text_size == 1 else LARGE_ROWS)
    # Whole pages counted back from the end, so the list is full and none moves under the mouse.
    latest = max(len(turns) // 2 * 2 - page, 0)
    first = max(latest + min(now - 1 - latest, 0) // page * page, 0)
    moves = tuple(
        Button(str(node.before.position.moved), partial(go_to, node), is_primary=number == now)
        for number, node in enumerate(turns[first + 1 : first + 1 + page], first + 1)
    )
    last = len(turns) - 1
    steps = tuple(
        button(command, partial(go_to, turns[to]), to != now)
        for command, to in (
            (InKhetGame.FIRST, 0),
            (InKhetGame.BACK, max(now - 1, 0)),
            (InKhetGame.FORWARD, min(now + 1, last)),
            (InKhetGame.LAST, last),
        )
    )
    return MoveList(shown, top, first, moves, steps)
