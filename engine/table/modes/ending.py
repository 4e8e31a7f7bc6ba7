"""What the card says at the end of a game: the result, the turning point and what to do next."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from engine.core.translation import _, sentences
from engine.input.commands import InGame
from engine.match import rewards
from engine.match.tree import SIDES, Node, P
from engine.table.board_view import BoardView
from engine.table.ending_card import EndingCard, NextSteps
from engine.table.modes.turning_point import TurningPoint
from engine.table.phases import SWEEP
from engine.table.table import Table
from engine.ui.sheet import Button, button


class Ending(Generic[P]):
    def __init__(
        self,
        table: Table[P],
        board: BoardView[P],
        rematch: Callable[[], None],
        review_at: Callable[[Node[P]], None],
    ) -> None:
        self._table, self._board, self._match = table, board, table.match
        self._rematch, self._review_at = rematch, review_at
        self._search: TurningPoint[P] | None = None

    def arrive(self) -> None:
        """Begin to look for the turning point, if the game is over at the new position."""
        self.stop()
        match, board = self._match, self._board
        if match.position.is_over and match.tree.current.number and board.can_be_analysed:
            self._search = TurningPoint(match, self._table.services.worker, board.commentary)

    def update(self) -> None:
        if self._search:
            self._search.update()

    def stop(self) -> None:
        if self._search:
            self._search.stop()
        self._search = None

    @property
    def is_due(self) -> bool:
        """Whether to show the card, which comes as the winner's colour begins its sweep."""
        moment = self._table.timeline.moment
        return self._match.position.is_over and (not moment or moment.phase is SWEEP)

    def card(self, next_steps: NextSteps, ways_out: tuple[Button, ...]) -> EndingCard:
        board, search, winner = self._board, self._search, self._match.position.winner
        if search and search.turn:
            review = Button(_("Turning point"), partial(self._review_at, search.turn.start))
            next_steps = next_steps._replace(buttons=(review, *next_steps.buttons))
        colors = tuple(board.sides.colors[side] for side in SIDES if winner in (None, side))
        words = search.words if search else ""
        return EndingCard(board.result(), colors, words, next_steps, ways_out)

    def usual_next_steps(self) -> NextSteps:
        """Return what the game has earned, and the games that could follow it."""
        record, said = self._match.record, []
        if rewards.is_trophy_won(record):
            said.append(_("A trophy is yours!"))
        elif record.challenger and self._match.position.winner == record.challenger:
            if rewards.is_contest(record):
                said.append(_("A trophy takes a win with no hints, undos or recount."))
            elif record.tree.root.position.favoured == record.challenger:
                said.append(_("A trophy takes a win with no head start."))
        if rewards.is_challenge(record) and rewards.is_false_start(record.tree.current):
            said.append(_("So short a game is not rated."))
        services = self._table.services
        onward = [button(InGame.PLAY_AGAIN, self._rematch, is_primary=True)]
        if not (services.rewards.last_rated is record and (even := services.even_level())):
            return NextSteps(sentences(*said), tuple(onward))
        strength = self._board.sides.scale.caption(even)
        said.append(_("Your rating is {strength}.").format(strength=strength))
        is_same = even == record.seats[record.far].level and not record.tree.root.position.favoured
        if self._table.preference("adapts") and not is_same:
            label = InGame.PLAY_LEVEL.label(strength=strength)
            play = partial(services.play_level, even)
            rematch = button(InGame.REMATCH, self._rematch)
            onward = [rematch, Button(label, play, InGame.PLAY_LEVEL, is_primary=True)]
        rating = Button(_("Your rating"), services.open_rating)
        return NextSteps(sentences(*said), (rating, *onward))
