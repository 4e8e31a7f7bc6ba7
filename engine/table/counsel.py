"""Help that the player of a game asks for: a hint, an estimate, a warning."""

from functools import partial
from typing import TYPE_CHECKING, Generic, Literal

import pygame

from engine.core.memo import Memo
from engine.match.analysis import Assessment, Effort
from engine.match.match import Match
from engine.match.signs import Sign
from engine.match.tree import P
from engine.table.mind import Question
from engine.ui.bars import Prompt
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.table.table import Table

Wish = Literal["hint", "estimate"]


class Counsel(Generic[P]):
    def __init__(self, table: "Table[P]", match: Match[P]) -> None:
        self._table, self._match = table, match
        self._wish: Wish | None = None
        self._assessment: Assessment | None = None
        self._words = ""
        self._dangers: Memo[tuple[str, tuple[Sign, ...]]] = Memo()

    @property
    def estimate(self) -> Assessment | None:
        return self._assessment if self._wish == "estimate" else None

    def forget(self) -> bool:
        """Return whether there was anything to put away."""
        wish, self._wish, self._assessment = self._wish, None, None
        return wish is not None

    def buttons(self) -> tuple[Button, ...]:
        table, position = self._table, self._match.position
        may_ask = table.awaits_player and table.adviser.has_choice(position)
        wishes: list[tuple[Wish, str, int]] = [
            ("hint", "Hint", pygame.K_i),
            ("estimate", "Score", pygame.K_s),
        ]
        return tuple(
            Button(label, partial(self._ask, wish), (key,), may_ask, has_focus=wish == self._wish)
            for wish, label, key in wishes
        )

    def _ask(self, wish: Wish) -> None:
        is_new = wish != self._wish
        self.forget()
        if is_new:
            self._wish = wish
            self._table.mind.retry()
            if wish == "hint":
                self._match.take_hint()

    def question(self) -> Question | None:
        if not self._wish or self._assessment:
            return None
        line = self._match.tree.current.line()
        effort = Effort.STUDY if self._wish == "hint" else Effort.LOOK
        return self._table.adviser.question(line, [len(line) - 1], effort, self._hear)

    def _hear(self, answer: list[Assessment]) -> None:
        adviser, (self._assessment,) = self._table.adviser, answer
        if self._wish == "hint":
            position = self._match.position
            deed = adviser.deed(position, answer[0].line[0])
            self._words = f"Hint: {deed}. {adviser.reason(position, answer[0])}"
        else:
            self._words = f"My estimate: {adviser.standing(answer[0])}"

    def prompt(self) -> Prompt | None:
        if not self._wish:
            return None
        own = self._table.own_prompt()
        text = self._words if self._assessment else "OmegaGo is thinking it over…"
        return Prompt(text, own.buttons if own else ())

    def danger(self) -> tuple[str, tuple[Sign, ...]]:
        table, position = self._table, self._match.position
        if not (table.preference("atari") and table.awaits_player):
            return "", ()
        return self._dangers("danger", position, table.adviser.danger, position)

    def signs(self) -> tuple[Sign, ...]:
        if self._wish == "hint" and self._assessment and self._assessment.line:
            return self._table.adviser.signs(self._match.position, self._assessment.line[0], "good")
        return self.danger()[1]
