"""Setting up a position, which is the start of a record that has no moves yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.core.options import Values
from engine.core.translation import N_, _
from engine.input.commands import InSetUp, WithFiles
from engine.match.errors import IllegalMove
from engine.match.markup import Marker
from engine.match.set_up_kit import SetUpKit, Tool
from engine.match.tree import SIDES, P, other_side
from engine.table import menus
from engine.table.board_view import BoardView
from engine.table.mode import Mode
from engine.table.modes.editing.palette import Palette, Row
from engine.table.modes.review import layout
from engine.table.modes.review.play_from_here import offer_play_from_here
from engine.ui.bars import Bar, Corner
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button, Panel, button

FEW_TOOLS = 3  # A palette of more reaches down to the companion.
HELP = N_(
    "Pick a tool and click the board. Then play the position against {name}, analyse it, or make a "
    "problem of it. It is kept under Your games, and the game that it came from stays as it is."
)


@dataclass(frozen=True)
class SetUpActions:
    analyse: Callable[[], None]
    make_problem: Callable[[], None]  # It may refuse, with IllegalMove.
    back: Callable[[], None]
    change_table: Callable[[], None]  # For another size of board, or other pieces.
    extras: Callable[[], Sequence[Button]]  # This game's own. They too may refuse.


class SettingUp(Mode[P]):
    def __init__(self, board: BoardView[P], kit: SetUpKit[P], actions: SetUpActions) -> None:
        super().__init__(board.table.match)
        self._table, self._board, self._kit, self._actions = board.table, board, kit, actions
        self._table_kind = kit.table_kind(self.match.position)
        self._tools, self._chosen = [*kit.tools(self.match.position), Tool(_("Erase"))], 0
        is_tall = len(self._tools) > FEW_TOOLS
        self.margins = layout.MARGINS._replace(bottom=110, has_beside=is_tall)

    def _pick(self, index: int) -> None:
        if index < len(self._tools):
            self._chosen = index

    def _change(self, make: Callable[[P], P]) -> None:
        def change() -> None:
            if (position := make(self.match.position)) is not self.match.position:
                self._edit(partial(self.match.restart, position))

        self._try(change)

    def _edit(self, action: Callable[[], None]) -> None:
        action()
        if self._kit.table_kind(self.match.position) != self._table_kind:
            self._actions.change_table()

    def use_tool(self) -> None:
        if place := self._board.pointed_at():
            self._change(
                lambda position: self._kit.apply(position, self._tools[self._chosen], place)
            )

    def _switch_turn(self) -> None:
        self._change(lambda position: self._kit.as_start(position, other_side(position.turn)))

    def _offer_terms(self) -> None:
        values: Values = self._kit.terms(self.match.position)
        apply = partial(self._change, lambda position: self._kit.with_terms(position, values))
        dialog = Dialog(_("Board and rules"), [Button(_("OK"), apply), dismiss(_("Cancel"))])
        self._table.loop.open(dialog.editing(values, self._kit.options))

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except IllegalMove as error:
            self._table.prompts.show_error(str(error))

    def _leave(self, way: Callable[[], None]) -> None:
        if self.match.position.is_playing:
            self._try(way)
        else:
            self._table.prompts.show_error(_("The game would be over before its first move."))

    def _offer_game(self) -> None:
        text = _("This begins a game against {name}, which does not count toward your rating.")
        words = _("Play this position"), text.format(name=self.match.record.host.name)
        offer_play_from_here(self._table, self._board.sides, SIDES, words)

    def escape(self) -> None:
        menus.open_menu(self._table)

    def commands(self) -> Sequence[Button]:
        erase = button(InSetUp.ERASE, partial(self._pick, len(self._tools) - 1))
        return button(InSetUp.TOOL, self._pick), erase, *self._table.services.files()

    def markup(self) -> Sequence[Marker]:
        place, tool = self._board.pointed_at(), self._tools[self._chosen]
        return [self._kit.pointer(self.match.position, tool, place)] if place else []

    def panels(self) -> list[Panel]:
        match, actions = self.match, self._actions
        history = (
            button(InSetUp.UNDO, partial(self._edit, match.undo_edit), bool(match.edits.done)),
            button(InSetUp.REDO, partial(self._edit, match.redo_edit), bool(match.edits.undone)),
        )
        uses = (
            button(InSetUp.PLAY, partial(self._leave, self._offer_game)),
            button(InSetUp.ANALYSE, partial(self._leave, actions.analyse)),
            button(InSetUp.PROBLEM, partial(self._leave, actions.make_problem)),
        )
        return [
            self._palette(),
            Bar(
                (
                    history,
                    uses,
                    (button(InSetUp.BACK, actions.back), menus.menu_button(self._table)),
                )
            ),
            Corner(menus.corner(self._table, _("Setting up"), (HELP,), InSetUp, WithFiles)),
        ]

    def _tool_button(self, index: int) -> Button:
        tool, pick = self._tools[index], partial(self._pick, index)
        whole = (
            f"{tool.label} ({_(self._board.sides.titles[tool.side])})"
            if tool.kind is not None
            else ""
        )
        return Button(tool.label, pick, is_primary=index == self._chosen, whole_label=whole)

    def _palette(self) -> Palette:
        sides, turn = self._board.sides, self.match.position.turn
        *pieces, erase = map(self._tool_button, range(len(self._tools)))
        colors = tuple(sides.colors[side] for side in SIDES)
        tools = [Row(pair, colors) for pair in zip(pieces[::2], pieces[1::2], strict=True)]
        to_play = _("{side} to play").format(side=_(sides.titles[turn]))
        whole: tuple[Row, ...] = (
            Row((Button(to_play, self._switch_turn, InSetUp.TURN),), (sides.colors[turn],)),
            Row((button(InSetUp.TERMS, self._offer_terms),)),
            Row((button(InSetUp.CLEAR, partial(self._change, self._kit.cleared)),)),
        )
        extras = (
            replace(each, action=partial(self._try, each.action)) for each in self._actions.extras()
        )
        whole += tuple(Row((each,)) for each in extras)
        groups = (_(self._kit.tip), (*tools, Row((erase,)))), ("", whole)
        return Palette(_("Set up a position"), groups, is_at_top=True)
