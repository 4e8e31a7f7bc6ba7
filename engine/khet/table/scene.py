"""The Khet table: joins the rules, the player's hand and the cat to what is drawn."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

import pygame

from engine.core.memo import Memo
from engine.core.phases import Phase
from engine.khet.pieces import Color, Move
from engine.khet.state import COLORS, FIRE, State
from engine.khet.table import captions, staging
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.hand import Hand
from engine.khet.table.handling import Handling
from engine.khet.table.layout import HALF_SIZE, Layout
from engine.khet.table.remarks import remark_on
from engine.khet.table.view import View
from engine.match.match import Match
from engine.match.tree import Node
from engine.table.host import Host
from engine.table.mind import Question
from engine.table.mood import Remark
from engine.table.move_list import MoveList, move_list
from engine.table.panels import Scoreboard
from engine.table.script import Things
from engine.table.seat import Direction
from engine.table.table import Table
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, Panel

JOB = "engine.khet.ai.player:choose_move"
HINT_LEVEL = 8


class KhetTable(Table[State]):
    color_names: ClassVar = {color.code: color.title() for color in Color}
    handling: Handling
    help, piece_height = (captions.HELP, captions.CONTROLS), 2.3

    def __init__(self, host: Host, match: Match[State]) -> None:
        super().__init__(host, match, HALF_SIZE)
        self.layout = Layout(COLORS[self.sides.near])
        figures = Figures(self.layout, match.position.position.rules)
        self.hand = Hand(match.position.position)
        self.handling = Handling(self.hand, figures, lambda: self.camera, self.attempt)
        self._view, self._lists = View(figures), Memo[MoveList]()
        self._released: tuple[Node[State], Carry | None] | None = None
        self._wants_hint = False
        self.hint: Move | None = None

    def phases(self, node: Node[State]) -> Sequence[Phase]:
        script = staging.phases(
            node, self.layout, by_cat=self.by_cat(node), by_paw=self.by_paw(node)
        )
        if not isinstance(node.action, Move):
            return script
        if self.handling.released:
            self._released = node, self.handling.released
        return self.musing(node) + script

    def question(self) -> Question | None:
        if self.match.position.is_mid_turn or not (self.match.is_cats_turn or self._wants_hint):
            return None
        tree, start = self.match.tree, self.match.tree.root.position.position
        moves = [str(action) for action in tree.actions() if isinstance(action, Move)]
        level = HINT_LEVEL if self._wants_hint else self.match.record.level
        seed = self.host.random.getrandbits(32)
        return JOB, start.rules.value, start.rows(), start.to_move.value, moves, level, seed

    def hear(self, answer: Any) -> None:
        move = Move.parse(answer)
        if self._wants_hint:
            self.hint, self._wants_hint = move, False
            self.hand.select(move.origin, top_only=move.top_only)
            self.hand.cursor, self.hand.uses_keys = None if move.turn else move.target, True
        else:
            self.act(move)

    def _ask_for_hint(self) -> None:
        self._wants_hint = True
        self.match.take_hint()
        self.mind.retry()

    def arrive(self) -> None:
        self.handling.take_up(self.match.position.position)
        self.hint, self._wants_hint = None, False

    def remark_on(self, node: Node[State]) -> Remark | None:
        return remark_on(node, self.sides.far)

    def resign(self) -> None:
        if self.match.position.is_mid_turn:
            self._take_back()
        super().resign()

    def go_to(self, node: Node[State] | None) -> None:
        here = self.match.tree.current
        if node and here.parent and here.position.is_mid_turn and not here.children:
            here.parent.children.remove(here)  # A move that was never fired is no variation.
        super().go_to(node)

    def _take_back(self) -> None:
        self.go_to(self.match.tree.current.parent)

    def _fire(self) -> None:
        self.attempt(lambda: FIRE)

    @property
    def _is_armed(self) -> bool:
        return self.match.is_players_turn and self.match.position.is_mid_turn

    def update(self, seconds: float) -> float:
        is_gliding = self.handling.update(seconds)
        rest = super().update(seconds)
        if self.match.is_cats_turn and self.match.position.is_mid_turn:
            self.act(FIRE)
        return 0.0 if is_gliding else rest

    def direction(self) -> Direction:
        moment, watched = self.timeline.moment, self.hand.selected or self.hand.cursor
        if moment:
            node = moment.subject
            part = staging.direction(
                moment, self.layout, by_cat=self.by_cat(node), by_paw=self.by_paw(node)
            )
            return (part or Direction()).charged(0.5 * self.by_cat(node))
        return Direction(self.layout.at(watched) if watched else None)

    def things(self) -> Things:
        view, handling, state = self._view, self.handling, self.match.position
        if moment := self.timeline.moment:
            stage = staging.Staging(
                self.layout, self.seat, self.camera, self.preference("reduced_flashing")
            )
            released = (
                self._released[1]
                if self._released and self._released[0] is moment.subject
                else None
            )
            return view.in_motion(self.shown, stage.picture(moment, released))
        still, moving = view.at_rest(self.shown, handling.carry, is_armed=self._is_armed)
        if state.is_playing and self.preference("beams"):
            moving = moving + view.beams(state.position, handling.considered)
        if state.is_playing and self.awaits_player:
            signs, cursor = view.signs(self.hand, self.hint)
            badges = [] if handling.grip else view.badges(self.hand, handling.badge, self.camera)
            still, moving = still + signs, cursor + moving + badges
        return still, moving

    def panels(self) -> list[Panel]:
        tree = self.match.tree
        key = (tree.current, self.shown)
        return [
            *super().panels(),
            self._lists("moves", key, move_list, tree, self.shown, _turn_name, self.go_to),
        ]

    def scoreboard(self) -> Scoreboard:
        return captions.scoreboard(self.shown.position, self.match.tree.root.position, self.sides)

    def own_buttons(self) -> tuple[Button, ...]:
        state = self.match.position
        may_ask = self.awaits_player and state.is_playing and not state.is_mid_turn
        return (
            Button("Hint", self._ask_for_hint, (pygame.K_i,), may_ask),
            Button(
                "Beams",
                partial(self.stage.toggle, "beams"),
                (pygame.K_b,),
                has_focus=self.preference("beams"),
            ),
        )

    def prompt(self) -> Prompt | None:
        state, hand = self.match.position, self.hand
        if state.is_over:
            return self.result_prompt(captions.outcome(state, self.sides))
        if state.is_mid_turn:
            warning = captions.warning(state.position) if self.preference("beams") else None
            fire = Button("Fire (Space)", self._fire, (pygame.K_SPACE,), is_primary=not warning)
            back = Button(
                "Take back", self._take_back, (pygame.K_BACKSPACE,), is_primary=bool(warning)
            )
            return Prompt(warning or "Now fire your laser.", (fire, back), bool(warning))
        if self.hint or self._wants_hint:
            return Prompt(
                captions.advice(state.position, self.hint) if self.hint else "Looking for a hint…"
            )
        if hand.holds_stack:
            moved, other = (
                ("the top obelisk", "Move both") if hand.top_only else ("both obelisks", "Top only")
            )
            return Prompt(
                f"Moving {moved}.", (Button(f"{other} (O)", hand.switch_top, (pygame.K_o,)),)
            )
        if self.match.is_looking_back:
            return Prompt("Looking back. A move plays on from here.", (self.latest_button(),))
        if len(self.match.tree.actions()) < 4:
            return Prompt("Drag a piece one square, or right-drag to turn it. Clicks work too.")
        return None


def _turn_name(node: Node[State]) -> str | None:
    return str(node.before.position.moved) if node.action == FIRE else None
