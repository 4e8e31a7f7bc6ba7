"""A game in progress: its turns, its buttons and its result."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.access import enlarged
from engine.core.memo import Memo
from engine.core.translation import _, language, sentences
from engine.input.commands import AtTable, InGame, WithFiles
from engine.match.analysis import Assessment
from engine.match.markup import Marker
from engine.match.tree import Node, P, Resign
from engine.table import menus
from engine.table.board_view import BoardView
from engine.table.clock_view import reading
from engine.table.ending_card import EndingCard, NextSteps
from engine.table.mode import Mode
from engine.table.modes.coach import Coach
from engine.table.modes.demonstration import demonstrator
from engine.table.modes.ending import Ending
from engine.table.modes.hints import Hints
from engine.table.panels import Fact, Scoreboard
from engine.table.table import Table
from engine.ui.bars import Bar, Corner, Prompt
from engine.ui.dialog import Dialog, dismiss
from engine.ui.sheet import Button, Panel, button

LONG_THOUGHT_SECONDS = 10
COUNTDOWN_SECONDS = 10


class Playing(Mode[P]):
    def __init__(self, table: Table[P], board: BoardView[P]) -> None:
        super().__init__(match := table.match)
        self._table, self._board, self._record = table, board, match.record
        self._hints = Hints(match, worker := table.services.worker, board.commentary)
        self._coach = Coach(match, worker, board.commentary, demonstrator(board))
        self._dangers: Memo[tuple[str, tuple[Marker, ...]]] = Memo()
        self._waited = 0.0
        self._ending = Ending(table, board, self._offer_rematch, self._review_at)
        self.next_steps: Callable[[], NextSteps] | None = None  # In place of the usual ones.

    def greet(self, *, is_new: bool) -> None:
        greeting = "greeting" if self._record.bots else "greeting_friends"
        is_resumed = self.match.tree.root.children and not is_new
        self._table.animals.react("welcome_back" if is_resumed else greeting)

    def review(self, *, is_editing: bool = False) -> None:
        # Here, to keep them out of the start-up.
        from engine.table.modes.editing.mode import Editing
        from engine.table.modes.review.mode import Review

        self._ending.stop()
        review = Review(self._table, self._board, partial(Editing, self._board))
        self._table.modes.push(review)
        if is_editing:
            review.edit()

    @property
    def takes_moves(self) -> bool:
        return self.match.is_persons_turn and not self._coach.is_busy

    def take(self, action: Any) -> None:
        node = self.match.play(action)
        if self._table.preference("coach"):
            self._coach.watch(node)

    def arrive(self) -> None:
        self._hints.forget()
        self._coach.arrive()
        self._waited = 0.0
        self._ending.arrive()

    def end(self) -> None:
        self.match.stop_asking()
        self._ending.stop()

    def run_clock(self, seconds: float) -> None:
        if self._coach.is_busy or not (side := self.match.running_clock):
            return
        before = self.match.clocks[side]
        self.match.spend(seconds)
        after = self.match.clocks[side]
        ticks = reading(after) != reading(before) and 0 < after.seconds <= COUNTDOWN_SECONDS
        if after.is_low and self.match.is_persons_turn and (ticks or not before.is_low):
            self._table.loop.speaker.play("tick")

    def update(self, seconds: float) -> float:
        table, match = self._table, self.match
        self._waited += seconds
        self._hints.update()
        self._coach.update()
        self._ending.update()
        # Two bots would run ahead of the picture.
        must_wait = self._record.is_watched and (table.timeline.moment or table.loop.is_interrupted)
        reply = None if self._coach.is_busy or must_wait else match.advance()
        if reply and reply.message:
            table.loop.notices.add(reply.message)
        side = match.running_clock
        return 0.0 if reply else (match.clocks[side].seconds % 1 or 1) if side else math.inf

    def react_to(self, node: Node[P]) -> None:
        react, winner = self._table.animals.react, node.position.winner
        if not node.position.is_over:
            if self._record.bots and (remark := self._board.remark_on(node)):
                react(remark[0], **remark[1])
        elif winner is None:
            react("draw")
        elif self._record.bots:
            react("wins" if winner == self._record.far else "loses")
        else:
            react("friends_finish", winner=self._board.sides.name(winner))

    def escape(self) -> None:
        if not self._hints.forget():
            menus.open_menu(self._table)

    def commands(self) -> Sequence[Button]:
        return self._table.services.files()

    def markup(self) -> Sequence[Marker]:
        return self._coach.markup or self._hints.markup() or self._danger()[1]

    def _danger(self) -> tuple[str, tuple[Marker, ...]]:
        if not (self._table.preference("atari") and self._table.awaits_player):
            return "", ()
        position = self.match.position
        return self._dangers(
            "danger", (position, language()), self._board.commentary.danger, position
        )

    def shading(self) -> Assessment | None:
        return self._hints.estimate

    def panels(self) -> list[Panel]:
        table, board, scoreboard = self._table, self._board, self._scoreboard()
        groups = board.controls, *board.game_controls, InGame, WithFiles
        return [
            scoreboard,
            self._ending_card() if self._shows_card else self._bar(),
            Corner(menus.corner(table, _("How to play"), board.rules_in_brief, *groups)),
            *board.panels(scoreboard.bottom, self.match.go_to),
            *([] if self._coach.is_busy else table.animals.bubble(table.camera)),
        ]

    def _scoreboard(self) -> Scoreboard:
        scoreboard = self._board.scoreboard()
        if not (self.match.clocks and self.match.position.is_playing):
            return scoreboard
        cards = []
        for side, card in zip(self._board.sides.far_and_near, scoreboard.cards, strict=True):
            clock = self.match.clocks[side]
            control, left = clock.control, reading(clock)
            name = _("Period {number} of {all}") if clock.overtime else _("Time")
            name = name.format(number=control.periods - clock.periods, all=control.periods)
            if clock.periods and not clock.overtime:
                text = _("{time} + {count} x {seconds:g} s")
                left = text.format(time=left, count=clock.periods, seconds=control.period)
            time = Fact(name, f"{left} !", "laser") if clock.is_low else Fact(name, left)
            cards.append(replace(card, facts=(*card.facts, time)))
        return replace(scoreboard, cards=tuple(cards))

    def _bar(self) -> Bar:
        match = self.match
        may_resign = match.position.is_playing and not self._record.is_watched
        turn = (
            button(InGame.UNDO, self._undo, bool(match.undo_target())),
            button(InGame.REDO, self._redo, bool(match.tree.current.children)),
            button(InGame.RESIGN, self._offer_resignation, may_resign),
        )
        games = (
            button(InGame.REVIEW, self.review, bool(match.tree.root.children)),
            button(InGame.NEW_GAME, self._table.services.new_game),
            button(InGame.REMATCH, self._offer_rematch),
            menus.menu_button(self._table),
        )
        advice = self._hints.buttons(is_awaited=self._table.awaits_player)
        return Bar((self._board.buttons() + advice, turn, games))

    def trouble(self) -> Prompt | None:
        """Return the host's offer to stand in for an outside engine that has failed or is slow."""
        match, worker = self.match, self._table.services.worker
        is_asked = match.is_bots_turn and not (match.position.is_mid_turn or self._coach.is_busy)
        if not (is_asked and match.players[match.position.turn].is_engine):
            return None
        label = InGame.REPLACE_ENGINE.label(name=self._record.host.name)
        offer = Button(label, match.dismiss_engine, InGame.REPLACE_ENGINE, is_primary=True)
        if worker.failed:
            text = sentences(worker.failed[0].error, _("The game is kept."))
            return Prompt(text, (offer, button(AtTable.RETRY, worker.retry)), is_warning=True)
        is_slow = worker.is_busy and self._waited > LONG_THOUGHT_SECONDS
        return Prompt(_("The engine is still thinking."), (offer,)) if is_slow else None

    def prompt(self) -> Prompt | None:
        match = self.match
        if self._record.is_watched and not (match.position.is_over or match.is_looking_back):
            command = InGame.PLAY_ON if match.is_paused else InGame.PAUSE
            text = _("Paused.") if match.is_paused else _("You are watching.")
            return Prompt(text, (button(command, self._toggle_pause),))
        if self._table.timeline.moment:
            return None
        if self._coach.is_busy:
            return self._coach.prompt
        if match.position.is_over:
            return None
        usual = self._board.prompt() if match.is_persons_turn else None
        if advice := self._hints.prompt(usual):
            return advice
        if usual:
            return None
        if match.is_looking_back:
            return self._looking_back()
        tip = match.is_persons_turn and (self._board.tip() or self._danger()[0])
        return Prompt(tip) if tip else None

    def _looking_back(self) -> Prompt:
        match = self.match
        latest = button(InGame.LATEST_MOVE, lambda: match.go_to(match.tree.last()), is_primary=True)
        if match.is_persons_turn:
            return Prompt(_("Looking back. A move plays on from here."), (latest,))
        return Prompt(_("Looking back."), (latest, button(InGame.PLAY_FROM_HERE, match.play_on)))

    @property
    def _shows_card(self) -> bool:
        return self._ending.is_due and not self._coach.is_busy

    def prompt_place(self) -> Mapping[str, Any]:
        return {"bottom": enlarged(self.margins.bottom) + 4} if self._shows_card else {}

    def _ending_card(self) -> EndingCard:
        ways_out = (
            button(InGame.UNDO, self._undo, bool(self.match.undo_target())),
            button(InGame.REVIEW, self.review, bool(self.match.tree.root.children)),
            button(InGame.NEW_GAME, self._table.services.new_game),
            menus.menu_button(self._table),
        )
        return self._ending.card((self.next_steps or self._ending.usual_next_steps)(), ways_out)

    def _review_at(self, node: Node[P]) -> None:
        self.review()
        self.match.look_at(node)

    def _toggle_pause(self) -> None:
        self.match.is_paused = not self.match.is_paused

    def _undo(self) -> None:
        self.match.resume_at(self.match.undo_target())
        self._table.animals.react("undo")

    def _redo(self) -> None:
        self.match.resume_at(self.match.redo_target())

    def _offer_rematch(self) -> None:
        rematch, tree = partial(self._table.services.sit, self._record.rematch()), self.match.tree
        if tree.last().position.is_playing and tree.root.children:
            buttons = [Button(_("Start again"), rematch), dismiss(_("Play on"))]
            question = Dialog(_("Start again?"), buttons, _("This game is not over yet."))
            self._table.loop.open(question)
        else:
            rematch()

    def _offer_resignation(self) -> None:
        side = self._record.challenger or self.match.position.turn

        def resign() -> None:
            if self.match.position.is_playing:  # A bot may have ended the game meanwhile.
                self.match.concede(Resign(side))

        titles = _("Resign this game?"), _("Resign this game for {name}?")
        buttons = [Button(_("Resign"), resign), dismiss(_("Play on"))]
        self._table.loop.open(Dialog(self._board.sides.say(side, *titles), buttons))
