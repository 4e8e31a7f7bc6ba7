"""A game against the cat or a friend: its turns, its buttons and its result."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from engine.match.analysis import Assessment
from engine.match.match import Match
from engine.match.signs import Sign
from engine.match.tree import Node, P
from engine.table import menus
from engine.table.activity import Activity
from engine.table.coach import Coach
from engine.table.counsel import Counsel
from engine.table.mind import Question
from engine.table.mood import on_result
from engine.ui.bars import Bar, Prompt
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button, Panel

if TYPE_CHECKING:
    from engine.table.table import Table

KEYS = {
    "I": "Hint",
    "S": "Who leads",
    "U": "Undo",
    "Y": "Redo",
    "R": "Resign",
    "V": "Review the game",
    "N": "New game",
    "G": "Rematch",
    **menus.FILE_KEYS,
}


class Playing(Activity[P]):
    def __init__(self, table: "Table[P]", match: Match[P]) -> None:
        super().__init__(table, match)
        self._counsel, self._coach = Counsel(table, match), Coach(table, match)
        match.record.is_rated &= not match.tree.last().position.is_over

    @property
    def takes_moves(self) -> bool:
        return self.match.is_players_turn and not self._coach.is_busy

    def take(self, action: object) -> None:
        self.table.act(action)
        self._coach.watch()

    def question(self) -> Question | None:
        if self._coach.is_busy:
            return self._coach.question()
        return self.table.cats_question() if self.match.is_cats_turn else self._counsel.question()

    def arrive(self) -> None:
        self._counsel.forget()
        self._coach.arrive()

    def settle(self) -> None:
        match, record = self.match, self.match.record
        if match.is_won_unaided:
            self.table.host.award(record.level)
        if match.is_played_out and record.is_rated and match.is_against_cat:
            record.is_rated = False
            match.even_level = self.table.host.ladder.add(record.level, match.players_points)

    def react_to(self, node: Node[P]) -> None:
        table, cat = self.table, self.match.record.cat
        if node.position.is_over:
            event, details = on_result(node.position.winner, cat, table.sides.name)
            table.mood.react(event, **details)
        elif cat and (remark := table.remark_on(node)):
            table.mood.react(remark[0], **remark[1])

    def escape(self) -> None:
        if not self._counsel.forget():
            menus.open_menu(self.table)

    def commands(self) -> Sequence[Button]:
        return self.table.host.files()

    def signs(self) -> Sequence[Sign]:
        return self._coach.signs() or self._counsel.signs()

    def shading(self) -> Assessment | None:
        return self._counsel.estimate

    def panels(self) -> list[Panel]:
        table, (text, keys) = self.table, self.table.help
        return [
            table.scoreboard(),
            self._bar(),
            menus.corner(table, "How to play", (text, {**keys, **table.game_keys, **KEYS})),
            *table.own_panels(),
            *table.voice.prompt(self._prompt()),
            *([] if self._coach.is_busy else table.voice.bubble()),
        ]

    def _bar(self) -> Bar:
        match, table = self.match, self.table
        turn = (
            Button("Undo", self.undo, (pygame.K_u, pygame.K_z), bool(match.undo_target())),
            Button("Redo", self._redo, (pygame.K_y,), bool(match.tree.current.children)),
            Button("Resign", self._offer_resignation, (pygame.K_r,), match.position.is_playing),
        )
        games = (
            Button("Review", table.review, (pygame.K_v,), bool(match.tree.root.children)),
            Button("New game", table.host.new_game, (pygame.K_n,)),
            Button("Rematch", self._offer_rematch, (pygame.K_g,)),
            Button("Menu", partial(menus.open_menu, table)),
        )
        return Bar((table.own_buttons() + self._counsel.buttons(), turn, games))

    def _prompt(self) -> Prompt | None:
        match, table = self.match, self.table
        if table.timeline.moment:
            return None
        if self._coach.is_busy:
            return self._coach.prompt()
        if match.position.is_over:
            return self._result()
        if advice := self._counsel.prompt():
            return advice
        if match.is_players_turn and table.own_prompt():
            return None
        if match.is_looking_back:
            return self._looking_back()
        tip = match.is_players_turn and (table.tip() or self._counsel.danger()[0])
        return Prompt(tip) if tip else None

    def _looking_back(self) -> Prompt:
        latest = Button(
            "Latest move", lambda: self.table.go_to(self.match.tree.last()), is_primary=True
        )
        if self.match.is_players_turn:
            return Prompt("Looking back. A move plays on from here.", (latest,))
        onward = Button("Play on from here (A)", self._play_on, (pygame.K_a,))
        return Prompt("Looking back.", (latest, onward))

    def _result(self) -> Prompt:
        level, even = self.match.record.level, self.match.even_level
        match, text = self.match, self.table.outcome()
        if match.is_won_unaided:
            text += " A trophy is yours!"
        elif match.is_against_cat and match.position.winner == self.table.sides.near:
            text += " A trophy takes a win with no hints, undos or recount."
        if even is None or even == level or not self.table.preference("adapts"):
            return Prompt(text, (Button("Play again (G)", self._offer_rematch, is_primary=True),))
        adapt = Button(
            f"Play level {even} (F)", partial(self._rematch, even), (pygame.K_f,), is_primary=True
        )
        return Prompt(f"{text} Level {even} should be an even game.", (adapt,))

    def undo(self) -> None:
        self.table.go_to(self.match.undo_target())
        self.table.mood.react("undo")

    def _redo(self) -> None:
        self.table.go_to(self.match.redo_target())

    def _play_on(self) -> None:
        self.match.play_on()
        self.table.mind.retry()

    def _rematch(self, level: int) -> None:
        if level != self.match.record.level:
            self.table.host.choose_level(level)
        self.table.host.sit(self.match.record.rematch(level))

    def _offer_rematch(self) -> None:
        rematch, tree = partial(self._rematch, self.match.record.level), self.match.tree
        if tree.last().position.is_playing and tree.root.children:
            buttons = [Button("Start again", rematch), dismiss("Play on")]
            self.table.stage.dialog = Dialog("Start again?", buttons, "This game is not over yet.")
        else:
            rematch()

    def _offer_resignation(self) -> None:
        name = self.table.sides.name(self.match.position.turn)
        who = "" if self.match.record.cat else f" for {name}"
        buttons = [Button("Resign", self.table.resign), dismiss("Play on")]
        self.table.stage.dialog = Dialog(f"Resign this game{who}?", buttons)
