"""The Go board at the table: what is drawn, what is said, and what the player can do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.core.timeline import Phase
from engine.core.translation import _, ngettext, sentences
from engine.core.worker import Job, JobRunner
from engine.go.actions import Action, Count, Play, Resume
from engine.go.board import PASS, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE
from engine.go.table import animation, captions, counting, highlights
from engine.go.table.capture_commentary import commentary_on
from engine.go.table.input import GoInput
from engine.go.table.items import BoardItems
from engine.go.table.layout import Layout
from engine.go.table.legend import Legend
from engine.go.table.remarks import remark_on
from engine.go.table.selection import Selection
from engine.input.bindings import Command
from engine.input.commands import AtGo
from engine.match.tree import SIDES, Node
from engine.table import sweep
from engine.table.animals import Remark
from engine.table.avatar import Direction
from engine.table.board_view import BoardView
from engine.table.impact import Impact
from engine.table.markup_view import Spot
from engine.table.panels import Scoreboard
from engine.table.phases import SWEEP, Things
from engine.table.table import Table
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, Panel, button

DEAD_STONES_JOB = "engine.go.ai.player:propose_dead"
SETBACK = 4.0  # Points lost since its last move that give the host pause.


class GoView(BoardView[Position]):
    controls, piece_height = AtGo, 0.8

    def __init__(self, table: Table[Position]) -> None:
        super().__init__(table)
        position, record = table.match.position, table.match.record
        self.commentary = commentary_on(record)
        self.sides = self.commentary.sides
        self.can_be_analysed = not position.setup.capture_goal
        self.rules_in_brief = captions.rules_in_brief(position.setup)
        self.layout = Layout(position.setup.size, table.services.look)
        self.selection = Selection(position, dead=position.marked)
        self.input = GoInput(self.selection, self.layout, lambda: table.camera, table.attempt)
        self._items = BoardItems(self.layout, record.near, lambda: not table.orbit.is_close_up)
        self._counter, self._counted_board = JobRunner(table.services.worker), b""
        self._proposed: frozenset[int] | None = None  # The stones that the bot takes for dead.

    @staticmethod
    def half_size(position: Position) -> tuple[float, float]:
        return (Layout(position.setup.size).half_width,) * 2

    def set_position(self, position: Position) -> None:
        board = position.cells.tobytes() if position.stage == "count" else b""
        if board != self._counted_board:
            self._counted_board, self._proposed, tree = board, None, self.table.match.tree
            self._counter.cancel()
            if board:
                self._counter.start(Job(DEAD_STONES_JOB, (tree.root.position, tree.actions())))
        self.selection.set_position(position, self._proposed)

    def update(self, seconds: float) -> float:
        if (dead := self._counter.poll()) is not None:
            self._proposed = dead
            self.selection.set_position(self.table.match.position, dead)
        return super().update(seconds)

    def phases(self, node: Node[Position]) -> Sequence[Phase]:
        leads = self.table.match.leads
        phases = animation.phases(node, by_paw=self.table.by_paw(node))
        if not isinstance(node.action, Play):
            return phases
        return self.table.musing(node, is_troubled=leads[-1] < leads[-2:][0] - SETBACK) + phases

    def spot(self, name: str) -> Spot:
        return highlights.spot(self.layout, self.table.shown.position, name)

    def pointed_at(self) -> str:
        point = self.selection.cursor
        return self.selection.position.name_of(point) if point else ""

    def remark_on(self, node: Node[Position]) -> Remark | None:
        return remark_on(node, self.sides.record.far, self.table.match.leads[-1])

    def direction(self) -> Direction:
        position, moment = self.table.shown.position, self.table.timeline.moment
        host = position.setup.powers.laser_color
        turns = position.turns_to_blast(host) if position.is_playing else None
        charge = 0.0 if turns is None else max(0.0, 1 - max(turns, 1) / 5)
        part = moment and animation.direction(moment, self.layout, by_host=position.turn == host)
        watched = (self.table.awaits_player and self.selection.cursor) or position.last_move
        gaze = Direction(self.layout.at(watched) if watched else None)
        return replace(part or gaze, charge=charge)

    def impact(self) -> Impact | None:
        moment = self.table.timeline.moment
        return animation.impact(moment, self.layout) if moment else None

    @property
    def _dead(self) -> frozenset[int] | None:
        """The dead stones of the position shown, if it is being counted or has been."""
        position = self.table.on_board.position
        if isinstance(position.ending, Count):
            return position.ending.dead
        return self.selection.dead if position.stage == "count" else None

    def things(self) -> Things:
        table, near, shown = self.table, self.sides.record.near, self.table.on_board
        if (moment := table.timeline.moment) and moment.phase is not SWEEP:
            motion = animation.Animation(self.layout, table.animals.host, near, table.fireworks)
            return self._items.in_motion(shown, motion.picture(moment))
        mode = table.modes.current
        shows_line = any(marker.shape == "ghost" for marker in mode.markup())  # From the cursor.
        selection = self.selection if table.awaits_player and not shows_line else None
        shading = mode.shading()
        still, moving = self._items.at_rest(shown, self._dead, selection, shading, table.camera)
        if (winner := shown.position.winner) and not shading:
            half_size, alpha = self.half_size(shown.position), moment.alpha if moment else 1
            ink = highlights.INKS[winner]
            moving = sweep.items(half_size, ink, alpha, from_far=winner != near) + moving
        return still, moving

    def scoreboard(self) -> Scoreboard:
        moment, shown = self.table.timeline.moment, self.table.on_board
        so_far = None
        if moment and isinstance(moment.subject.action, Count) and moment.phase is not SWEEP:
            so_far = counting.score_so_far(moment)
        return captions.scoreboard(shown.position, self.sides, self._dead, so_far)

    def panels(self, top: float, go_to: Callable[[Node[Position]], None]) -> list[Panel]:
        reasons = captions.uncounted(self.table.on_board.position, self._dead)
        return [Legend(reasons)] if reasons else []

    def _button(self, command: Command, action: Action, is_enabled: bool = True) -> Button:
        return button(command, partial(self.table.attempt, lambda: action), is_enabled)

    def buttons(self) -> tuple[Button, ...]:
        may_pass = self.table.awaits_player and self.table.match.position.stage == "move"
        return (self._button(AtGo.PASS, Play(PASS), may_pass),)

    def commands(self) -> Sequence[Button]:
        return [button(AtGo.NEXT_CHOICE, self.selection.next_choice, self.table.awaits_player)]

    def challenger_sides(self) -> tuple[int, ...]:
        powers = self.table.match.position.setup.powers
        return SIDES if powers.mode == "none" else (opponent(powers.laser_color),)

    def tip(self) -> str:
        match, position = self.table.match, self.table.match.position
        if position.passes:
            text = _("{name} passed. Pass as well to end the game, or play on.")
            return text.format(name=self.sides.name(opponent(position.turn)))
        if position.earlier and position.earlier.passes and match.record.bots:
            return _("The game goes on until both sides pass. To stop sooner, resign.")
        if match.tree.current.parent:
            return ""
        if goal := position.setup.capture_goal:
            return ngettext(
                "Click where lines cross. Surround one stone on every side, and you win.",
                "Capture {count} stones to win. Those that touch are caught together.",
                goal,
            ).format(count=goal)
        return _(
            "Wall in the most land. Click a point for your stone, or use {cursor} and {confirm}."
        ).format(cursor=AtGo.CURSOR.cap, confirm=AtGo.CONFIRM.cap)

    def outcome(self) -> str:
        return captions.standing(self.table.match.position, self._dead, self.sides)

    def prompt(self) -> Prompt | None:
        stage = self.table.match.position.stage
        if stage != "blast":
            return self._count_prompt() if stage == "count" else None
        decline = self._button(AtGo.DECLINE, DECLINE)
        if self.selection.is_choosing_source:
            return Prompt(_("Pop! Pick one of your lit stones to leap."), (decline,))
        if not self.selection.source:
            text = _("Laser! Pick a lit stone for {name} to blast.")
            return Prompt(text.format(name=self.sides.record.host.name), (decline,))
        cancel = button(AtGo.CANCEL, self.selection.cancel)
        return Prompt(_("Now pick the lit stone that it lands on."), (cancel, decline))

    def _count_prompt(self) -> Prompt:
        resume = self._button(AtGo.RESUME, Resume())
        if self._proposed is None:
            return Prompt(
                _("{name} is looking for dead stones…").format(name=self.sides.record.host.name),
                (resume,),
            )
        accept = button(AtGo.ACCEPT, partial(self.table.attempt, self._count), is_primary=True)
        lead = captions.standing(self.table.match.position, self.selection.dead, self.sides)
        return Prompt(
            sentences(lead, _("Click stones to mark them dead or alive.")), (accept, resume)
        )

    def _count(self) -> Count:
        return Count(self.selection.dead or frozenset(), proposed=self._proposed)
