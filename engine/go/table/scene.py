"""The Go table: joins the rules, the player's hand and the cat to what is drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame

from engine.core.phases import Phase
from engine.go.actions import Action, Count, Play, Resume
from engine.go.board import COLOR_NAMES, PASS, opponent
from engine.go.position import Position
from engine.go.powers import DECLINE
from engine.go.table import captions, marks, script, staging
from engine.go.table.advice import GoAdviser
from engine.go.table.hand import Hand
from engine.go.table.handling import Handling
from engine.go.table.layout import Layout
from engine.go.table.legend import Legend
from engine.go.table.opponent import Opponent
from engine.go.table.remarks import remark_on
from engine.go.table.view import View
from engine.match.match import Match
from engine.match.tree import Node
from engine.table.host import Host
from engine.table.markings import Spot
from engine.table.mind import Question
from engine.table.mood import Remark
from engine.table.panels import Scoreboard
from engine.table.script import Things
from engine.table.seat import Direction
from engine.table.table import Table
from engine.ui.bars import Prompt
from engine.ui.sheet import Button, Panel

DEAD_STONES_JOB = "engine.go.ai.player:propose_dead"


class GoTable(Table[Position]):
    color_names, help, piece_height = COLOR_NAMES, (captions.HELP, captions.KEYS), 0.8
    side_colors = captions.STONE_COLORS

    def __init__(self, host: Host, match: Match[Position]) -> None:
        self.layout = Layout(match.position.setup.size)
        super().__init__(host, match, (self.layout.half_width, self.layout.half_width))
        self.hand = Hand(match.position, dead=match.position.marked)
        self.handling = Handling(self.hand, self.layout, lambda: self.camera, self.attempt)
        self._view = View(self.layout, self.sides.near)
        self.adviser = GoAdviser(self.sides)
        self._opponent = Opponent(self)
        self._cats_dead: frozenset[int] | None = None  # Whatever the player has marked since.

    def phases(self, node: Node[Position]) -> Sequence[Phase]:
        musing = (
            self.musing(node, is_troubled=self._opponent.is_troubled)
            if isinstance(node.action, Play)
            else []
        )
        return musing + script.phases(node, by_paw=self.by_paw(node))

    def cats_question(self) -> Question:
        return self._opponent.question()

    @property
    def _awaits_cats_count(self) -> bool:
        return self.hand.dead is None or (
            self.match.has_trophy_at_stake and self._cats_dead is None
        )

    def own_question(self) -> Question | None:
        tree = self.match.tree
        if self.match.position.stage != "count" or not self._awaits_cats_count:
            return None
        return Question(DEAD_STONES_JOB, (tree.root.position, tree.actions()), self._hear_dead)

    def _hear_dead(self, dead: frozenset[int]) -> None:
        self._cats_dead = dead
        if self.hand.dead is None:
            self.hand.dead = dead
        self.mind.retry()

    def trouble(self) -> Prompt | None:
        return self._opponent.offer() if self._opponent.is_engine_asked else super().trouble()

    def update(self, seconds: float) -> float:
        self._opponent.update()
        return super().update(seconds)

    def act(self, action: Any) -> None:
        if isinstance(action, Count) and self._cats_dead is not None:
            cats, agreed = map(self.match.position.after, (Count(self._cats_dead), action))
            # A win that hangs on overruling the cat's count earns no trophy.
            self.match.record.is_assisted |= cats.winner == self.sides.far != agreed.winner
        super().act(action)

    def take_up(self) -> None:
        self.hand.take_up(self.match.position)
        if self.match.position.stage != "count":
            self._cats_dead = None

    def spot(self, name: str) -> Spot:
        return marks.spot(self.layout, self.shown.position, name)

    def remark_on(self, node: Node[Position]) -> Remark | None:
        return remark_on(node, self.sides.far, self._opponent.lead)

    def direction(self) -> Direction:
        position, moment = self.shown.position, self.timeline.moment
        cat = position.setup.powers.cat
        turns = position.turns_to_blast(cat) if position.is_playing else None
        charge = 0.0 if turns is None else max(0.0, 1 - max(turns, 1) / 5)
        part = moment and staging.direction(moment, self.layout, by_cat=position.turn == cat)
        watched = (self.awaits_player and self.hand.cursor) or position.last_move
        return (part or Direction(self.layout.at(watched) if watched else None)).charged(charge)

    def _dead(self, position: Position) -> frozenset[int] | None:
        if isinstance(position.ending, Count):
            return position.ending.dead
        return self.hand.dead if position.stage == "count" else None

    def things(self) -> Things:
        if moment := self.timeline.moment:
            is_gentle = self.preference("reduced_flashing")
            stage = staging.Staging(self.layout, self.seat, self.sides.near, self.camera, is_gentle)
            return self._view.in_motion(self.shown, stage.picture(moment))
        hand = self.hand if self.awaits_player else None
        dead, shading = self._dead(self.shown.position), self.activity.shading()
        return self._view.at_rest(self.shown, dead, hand, shading)

    def scoreboard(self) -> Scoreboard:
        position = self.shown.position
        return captions.scoreboard(position, self.sides, self._dead(position))

    def own_panels(self) -> list[Panel]:
        position = self.shown.position
        reasons = captions.uncounted(position, self._dead(position))
        return [Legend(reasons)] if reasons else []

    def _doing(self, action: Action) -> Callable[[], None]:
        return partial(self.attempt, lambda: action)

    def own_buttons(self) -> tuple[Button, ...]:
        may_pass = self.awaits_player and self.match.position.stage == "move"
        return (Button("Pass", self._doing(Play(PASS)), (pygame.K_p,), may_pass),)

    def own_prompt(self) -> Prompt | None:
        position = self.match.position
        if position.stage == "blast":
            return self._blast_prompt()
        return self._count_prompt() if position.stage == "count" else None

    def players_sides(self) -> tuple[int, ...]:
        powers = self.match.position.setup.powers
        return super().players_sides() if powers.mode == "none" else (opponent(powers.cat),)

    def tip(self) -> str:
        position = self.match.position
        if position.passes:
            passer = self.sides.name(opponent(position.turn))
            return f"{passer} passed. Pass as well to end the game, or play on."
        if position.earlier and position.earlier.passes and self.match.record.cat:
            return "The game goes on until both sides pass. To stop sooner, resign."
        if not self.match.tree.current.parent:
            return (
                "Wall in the most land. Click a point for your stone, or use the arrows and Enter."
            )
        return ""

    def outcome(self) -> str:
        return captions.outcome(self.match.position, self.sides)

    def _blast_prompt(self) -> Prompt:
        decline = Button("Decline (D)", self._doing(DECLINE), (pygame.K_d,))
        if self.hand.is_choosing_source:
            return Prompt("Pop! Pick one of your lit stones to leap.", (decline,))
        if not self.hand.source:
            return Prompt("Laser! Pick a lit stone for the cat to blast.", (decline,))
        cancel = Button("Cancel (Esc)", self.hand.cancel)
        return Prompt("Now pick the lit stone that it lands on.", (cancel, decline))

    def _count_prompt(self) -> Prompt:
        resume = Button("Back to play (B)", self._doing(Resume()), (pygame.K_b,))
        if self.hand.dead is None or self._awaits_cats_count:
            return Prompt("OmegaGo is looking for dead stones…", (resume,))
        accept = Button("Accept (A)", self._accept_count, (pygame.K_a,), is_primary=True)
        lead = captions.standing(self.match.position, self.hand.dead, self.sides, "lead")
        return Prompt(f"{lead}. Click stones to mark them dead or alive.", (accept, resume))

    def _accept_count(self) -> None:
        self.attempt(lambda: Count(self.hand.dead or frozenset()))
