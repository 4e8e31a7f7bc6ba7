"""How a table speaks to the player, whatever its use: the prompt, and the cat's bubble."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pygame

from engine.table.panels import Bubble
from engine.ui.bars import Prompt
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table

COMPLAINT_SECONDS = 4
LONGEST_THOUGHT_SECONDS = 4.5  # Any longer, and it is compiling.
WAKING = "OmegaGo is warming up. Only the first game has to wait for this."


class Voice:
    def __init__(self, table: "Table[Any]") -> None:
        self._table, self._complaint, self._complaint_left = table, "", 0.0

    def complain(self, text: str) -> None:
        self._complaint, self._complaint_left = text, COMPLAINT_SECONDS
        self._table.stage.speaker.play("refuse")

    def forgive(self) -> None:
        self._complaint_left = 0.0

    def update(self, seconds: float) -> None:
        self._complaint_left -= seconds

    def prompt(self, usual: Prompt | None = None) -> list[Prompt]:
        """The most pressing of trouble, a refusal, `usual` and the game's own prompt."""
        table = self._table
        prompt = usual or (table.own_prompt() if table.awaits_player else None)
        if trouble := table.trouble():
            return [trouble]
        if self._complaint_left > 0 and not (prompt and prompt.is_warning):
            return [Prompt(self._complaint, prompt.buttons if prompt else (), is_warning=True)]
        return [prompt] if prompt else []

    def cats_trouble(self) -> Prompt | None:
        mind = self._table.mind
        if mind.trouble:
            again = Button("Try again (A)", mind.retry, (pygame.K_a,), is_primary=True)
            return Prompt(f"OmegaGo lost its thread: {mind.trouble}", (again,), is_warning=True)
        is_slow = mind.is_thinking and mind.waited > LONGEST_THOUGHT_SECONDS
        return Prompt(WAKING) if is_slow else None

    def bubble(self) -> list[Bubble]:
        line, seat, camera = self._table.mood.line, self._table.seat, self._table.camera
        if not (line and seat.is_home):
            return []
        if camera.is_flat:
            return [Bubble(line, (camera.size[0], camera.size[1] // 8))]
        x, y = camera.pixels_of(seat.home + np.array([0, 6.4, -1]) + 3.2 * camera.placement[:3, 0])
        return [Bubble(line, (round(x), round(y)))]
