"""The Khet board at the table: what is drawn, what is said, and what the player can do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.core.memo import Memo
from engine.core.timeline import Phase
from engine.core.translation import _
from engine.input.commands import AtKhet, InKhetGame
from engine.khet.pieces import Color, Move, Square, Turn
from engine.khet.state import COLORS, FIRE, State
from engine.khet.table import animation, captions, ending, highlights, trays
from engine.khet.table.commentary import KhetCommentary
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.input import KhetInput
from engine.khet.table.items import BoardItems
from engine.khet.table.layout import HALF_SIZE, PITCH, Layout
from engine.khet.table.move_list import MoveList, move_list
from engine.khet.table.remarks import remark_on
from engine.khet.table.selection import Selection
from engine.match.tree import Node
from engine.table.animals import Remark
from engine.table.avatar import Direction
from engine.table.board_view import BoardView
from engine.table.impact import Impact
from engine.table.markup_view import Spot
from engine.table.panels import Scoreboard
from engine.table.phases import Things
from engine.table.table import Table
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, Panel, button


class KhetView(BoardView[State]):
    rules_in_brief, piece_height = (captions.HELP,), 1.5
    music, pitch, beside = "khet", PITCH, trays.REACH
    controls, game_controls = AtKhet, (InKhetGame,)
    spots_follow_camera = True
    input: KhetInput

    def __init__(self, table: Table[State]) -> None:
        super().__init__(table)
        position, record = table.match.position.position, table.match.record
        self.commentary = KhetCommentary(record)
        self.sides = self.commentary.sides
        self.layout = Layout(COLORS[record.near], table.services.look)
        self.selection = Selection(position)
        figures = Figures(self.layout, position.rules)
        self.input = KhetInput(self.selection, figures, lambda: table.camera, table.attempt)
        self._items, self._lists = BoardItems(self.input), Memo[MoveList]()
        self._released: dict[Node[State], Carry] = {}  # Where the last dragged piece was let go.

    @staticmethod
    def half_size(position: State) -> tuple[float, float]:
        return HALF_SIZE

    def set_position(self, position: State) -> None:
        self.input.set_position(position.position)

    def update(self, seconds: float) -> float:
        return 0.0 if self.input.update(seconds) else super().update(seconds)

    def phases(self, node: Node[State]) -> Sequence[Phase]:
        by_host, by_paw = self.table.by_host(node), self.table.by_paw(node)
        phases = animation.phases(node, self.layout, by_host=by_host, by_paw=by_paw)
        if not isinstance(node.action, Move):
            return phases
        if self.input.released:
            self._released = {node: self.input.released}
        return self.table.musing(node) + phases

    def spot(self, name: str) -> Spot:
        position = self.table.shown.position.position
        return highlights.spot(self.layout, position, Square.parse(name), self.table.camera)

    def pointed_at(self) -> str:
        return str(self.selection.cursor or "")

    def remark_on(self, node: Node[State]) -> Remark | None:
        return remark_on(node, self.sides.record.far)

    def direction(self) -> Direction:
        if not (moment := self.table.timeline.moment):
            watched = self.selection.selected or self.selection.cursor
            return Direction(self.layout.at(watched) if watched else None)
        by_host, by_paw = self.table.by_host(moment.subject), self.table.by_paw(moment.subject)
        part = animation.direction(moment, self.layout, by_host=by_host, by_paw=by_paw)
        return replace(part or Direction(), charge=0.5 * by_host)

    def impact(self) -> Impact | None:
        moment = self.table.timeline.moment
        return animation.impact(moment, self.layout) if moment else None

    @property
    def _player(self) -> Color:
        """The side whose gains and losses the rings show: the one to move, unless it is a bot's."""
        side = self.table.shown.position.position.to_move
        return side.opponent if side.code in self.table.match.record.bots else side

    def things(self) -> Things:
        table, items, figures = self.table, self._items, self.input.figures
        if moment := table.timeline.moment:
            motion = animation.Animation(figures, table.animals.host, table.fireworks)
            picture = motion.picture(moment, self._released.get(moment.subject))
            return items.in_motion(table.shown, moment, picture)
        shapes = {marker.shape for marker in table.modes.current.markup()}
        shows_beams = table.preference("beams") and "ghost" not in shapes  # A line moves them.
        still, moving = items.at_rest(
            table.shown,
            is_awaited=table.awaits_player,
            beams_for=self._player if shows_beams else None,
            has_badges="badge" in shapes,
        )
        return still, moving + ending.last_beam(figures, table.shown.position.shot, table.fireworks)

    def panels(self, top: float, go_to: Callable[[Node[State]], None]) -> list[Panel]:
        tree, shown = self.table.match.tree, self.table.on_board
        key = top, tree.current, shown
        return [self._lists("moves", key, move_list, top, tree, shown, go_to)]

    def scoreboard(self) -> Scoreboard:
        start = self.table.match.tree.root.position
        return captions.scoreboard(self.table.on_board.position, start, self.sides)

    def buttons(self) -> tuple[Button, ...]:
        if "beams" in self.table.modes.current.preferences:  # The switch would do nothing.
            return ()
        toggle = partial(self.table.loop.toggle, "beams")
        return (button(InKhetGame.BEAMS, toggle, has_focus=self.table.preference("beams")),)

    def commands(self) -> Sequence[Button]:
        is_live = self.table.awaits_player
        return [
            button(AtKhet.NEXT_CHOICE, self.selection.next_choice, is_live),
            button(AtKhet.TURN, lambda way: self.input.turn(Turn(way)), is_live),
        ]

    def prompt(self) -> Prompt | None:
        table, state, selection = self.table, self.table.match.position, self.selection
        if state.is_mid_turn:
            warning = captions.warning(state.position) if table.preference("beams") else None
            fire = button(AtKhet.FIRE, partial(table.attempt, lambda: FIRE), is_primary=not warning)
            back = button(AtKhet.TAKE_BACK, table.modes.current.take_back, is_primary=bool(warning))
            return Prompt(warning or _("Now fire your laser."), (fire, back), bool(warning))
        if not selection.holds_stack:
            return None
        text = _("Moving the top obelisk.") if selection.top_only else _("Moving both obelisks.")
        other_way = AtKhet.WHOLE_STACK if selection.top_only else AtKhet.TOP_ONLY
        return Prompt(text, (button(other_way, selection.switch_top),))

    def tip(self) -> str:
        return _(captions.FIRST_TIP) if self.table.match.tree.current.number < 2 else ""

    def outcome(self) -> str:
        return captions.outcome(self.table.match.position, self.sides)
