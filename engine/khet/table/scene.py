"""The Khet table: joins the rules, the player's hand and the cat to what is drawn."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import ClassVar

import pygame

from engine.core.memo import Memo
from engine.core.phases import Phase
from engine.khet.pieces import Color, Move, Square
from engine.khet.state import COLORS, FIRE, State
from engine.khet.table import captions, staging
from engine.khet.table.advice import KhetAdviser
from engine.khet.table.carving import BODY
from engine.khet.table.figures import Carry, Figures
from engine.khet.table.hand import Hand
from engine.khet.table.handling import Handling
from engine.khet.table.layout import BEAM_HEIGHT, HALF_SIZE, SQUARE, Layout
from engine.khet.table.remarks import remark_on
from engine.khet.table.view import View
from engine.match.match import Match
from engine.match.tree import Node
from engine.table.host import Host
from engine.table.markings import Spot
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


class KhetTable(Table[State]):
    color_names: ClassVar = {color.code: color.title() for color in Color}
    game_keys = captions.GAME_KEYS
    side_colors: ClassVar = {color.code: f"#{BODY[color]}" for color in Color}
    handling: Handling
    help, piece_height = (captions.HELP, captions.KEYS), 2.3

    def __init__(self, host: Host, match: Match[State]) -> None:
        super().__init__(host, match, HALF_SIZE)
        self.layout = Layout(COLORS[self.sides.near])
        figures = Figures(self.layout, match.position.position.rules)
        self.hand = Hand(match.position.position)
        self.handling = Handling(self.hand, figures, lambda: self.camera, self.attempt)
        self._view, self._lists = View(figures), Memo[MoveList]()
        self._released: tuple[Node[State] | None, Carry | None] = None, None
        self.adviser = KhetAdviser(self.sides)

    def phases(self, node: Node[State]) -> Sequence[Phase]:
        script = staging.phases(
            node, self.layout, by_cat=self.by_cat(node), by_paw=self.by_paw(node)
        )
        if not isinstance(node.action, Move):
            return script
        if self.handling.released:
            self._released = node, self.handling.released
        return self.musing(node) + script

    def cats_question(self) -> Question | None:
        if self.match.position.is_mid_turn:
            self.act(FIRE)
            return None
        tree, start = self.match.tree, self.match.tree.root.position.position
        moves = [str(action) for action in tree.actions() if isinstance(action, Move)]
        level, seed = self.match.record.level, self.host.random.getrandbits(32)
        arguments = start.rules.value, start.rows(), start.to_move.value, moves, level, seed
        return Question(JOB, arguments, lambda move: self.act(Move.parse(move)))

    def take_up(self) -> None:
        self.handling.take_up(self.match.position.position)

    def spot(self, name: str) -> Spot:
        square = Square.parse(name)
        if self.shown.position.position.piece_at(square):  # Around its waist, or it would hide it.
            return Spot(self.layout.at(square, BEAM_HEIGHT), 1.1 * SQUARE, is_dark=True)
        return Spot(self.layout.at(square, 0.06), 0.85 * SQUARE, is_dark=True)

    def remark_on(self, node: Node[State]) -> Remark | None:
        return remark_on(node, self.sides.far)

    def resign(self) -> None:
        if self.match.position.is_mid_turn:
            self._take_back()
        super().resign()

    def go_to(self, node: Node[State] | None) -> None:
        here = self.match.tree.current
        is_unfired = here.position.is_mid_turn and not here.children
        is_leaving = node not in (None, here) and here is not self.match.tree.bookmark
        if here.parent and is_unfired and is_leaving:
            here.parent.children.remove(here)  # A move that was never fired is no variation.
        super().go_to(node)

    def _take_back(self) -> None:
        self.go_to(self.match.tree.current.parent)

    def _fire(self) -> None:
        self.attempt(lambda: FIRE)

    @property
    def _is_armed(self) -> bool:
        return self.activity.takes_moves and self.match.position.is_mid_turn

    def update(self, seconds: float) -> float:
        is_gliding = self.handling.update(seconds)
        rest = super().update(seconds)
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
            moved, carry = self._released
            released = carry if moved is moment.subject else None
            return view.in_motion(self.shown, stage.picture(moment, released))
        still, moving = view.at_rest(self.shown, handling.carry, is_armed=self._is_armed)
        if state.is_playing and self.preference("beams"):
            moving = moving + view.beams(state.position, handling.considered)
        if state.is_playing and self.awaits_player:
            signs, cursor = view.signs(self.hand)
            badges = [] if handling.grip else view.badges(self.hand, handling.badge, self.camera)
            still, moving = still + signs, cursor + moving + badges
        return still, moving

    def own_panels(self) -> list[Panel]:
        tree = self.match.tree
        key = (tree.current, self.shown)
        return [self._lists("moves", key, move_list, tree, self.shown, _turn_name, self.go_to)]

    def scoreboard(self) -> Scoreboard:
        return captions.scoreboard(self.shown.position, self.match.tree.root.position, self.sides)

    def own_buttons(self) -> tuple[Button, ...]:
        if "beams" in self.activity.preferences:  # The switch would do nothing.
            return ()
        toggle = partial(self.stage.toggle, "beams")
        return (Button("Beams", toggle, (pygame.K_b,), has_focus=self.preference("beams")),)

    def own_prompt(self) -> Prompt | None:
        state, hand = self.match.position, self.hand
        if state.is_mid_turn:
            warning = captions.warning(state.position) if self.preference("beams") else None
            fire = Button("Fire (Space)", self._fire, (pygame.K_SPACE,), is_primary=not warning)
            back = Button(
                "Take back", self._take_back, (pygame.K_BACKSPACE,), is_primary=bool(warning)
            )
            return Prompt(warning or "Now fire your laser.", (fire, back), bool(warning))
        if hand.holds_stack:
            moved = "the top obelisk" if hand.top_only else "both obelisks"
            other = "Move both" if hand.top_only else "Top only"
            return Prompt(
                f"Moving {moved}.", (Button(f"{other} (O)", hand.switch_top, (pygame.K_o,)),)
            )
        return None

    def tip(self) -> str:
        is_opening = len(list(islice(self.match.tree.current.ancestors(), 4))) < 4
        words = "Hit the other pharaoh. Drag a piece one square, or click it to turn it; then fire."
        return words if is_opening else ""

    def outcome(self) -> str:
        return captions.outcome(self.match.position, self.sides)


def _turn_name(node: Node[State]) -> str | None:
    return str(node.before.position.moved) if node.action == FIRE else None
