"""Who answers for the far side of the Go table: the cat, or an outside engine."""

from typing import TYPE_CHECKING

import pygame

from engine.core.thinker import ThinkingFailed
from engine.go.actions import Action
from engine.go.outside.seat import Reply, name_of
from engine.go.position import Position
from engine.match.record import CAT_NAME, LEVELS
from engine.table.mind import Question
from engine.ui.bars import Prompt
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table

CAT_JOB, ENGINE_JOB = "engine.go.ai.player:decide", "engine.go.outside.seat:ask_engine"
SETBACK = 4.0  # Points lost since its last move that give the cat pause.
LONG_THOUGHT_SECONDS = 10


class Opponent:
    def __init__(self, table: "Table[Position]") -> None:
        self._table, self._record = table, table.match.record
        self.lead, self.is_troubled = 0.0, False
        self._chosen = table.preference("engine")
        if not table.match.tree.root.children:
            self._sign(name_of(self._engine) if self._engine else CAT_NAME)

    @property
    def _engine(self) -> str:
        return "" if self._record.is_cat_only else self._table.preference("engine")

    def _sign(self, name: str) -> None:
        if self._record.cat:
            self._record.names[self._record.cat] = name

    def question(self) -> Question:
        match = self._table.match
        line = match.tree.root.position, match.tree.actions()
        if self._engine and not match.position.is_mid_turn:
            return Question(ENGINE_JOB, (self._engine, *line), self._hear_engine)
        level = LEVELS[-1] if self._engine else match.record.level  # It blasts for an engine too.
        seed = self._table.host.random.getrandbits(32)
        return Question(CAT_JOB, (*line, level, seed), self._hear_cat)

    def _hear_cat(self, answer: tuple[Action, float | None]) -> None:
        action, lead = answer
        if lead is not None:
            self.is_troubled, self.lead = lead < self.lead - SETBACK, lead
        if not self._engine:
            self._sign(CAT_NAME)
        self._table.act(action)

    def _hear_engine(self, reply: Reply) -> None:
        if reply.action is None:
            raise ThinkingFailed(reply.message)
        if reply.message:
            self._table.stage.notices.add(reply.message)
        self._sign(reply.name)
        self._record.is_assisted = True  # Trophies are for beating the cat.
        self._table.act(reply.action)

    def update(self) -> None:
        if (chosen := self._table.preference("engine")) != self._chosen:
            self._chosen = chosen
            self._table.mind.retry()

    @property
    def is_engine_asked(self) -> bool:
        return self._table.mind.job == ENGINE_JOB

    def offer(self) -> Prompt | None:
        """The cat's, to stand in for an engine that has failed or is slow."""
        mind = self._table.mind
        button = Button("Let OmegaGo play (O)", self._take_over, (pygame.K_o,), is_primary=True)
        if mind.trouble:
            again = Button("Try again (A)", mind.retry, (pygame.K_a,))
            return Prompt(f"{mind.trouble} The game is kept.", (button, again), is_warning=True)
        is_slow = mind.is_thinking and mind.waited > LONG_THOUGHT_SECONDS
        return Prompt("The engine is still thinking.", (button,)) if is_slow else None

    def _take_over(self) -> None:
        self._record.is_cat_only = True
        self._table.mind.retry()
