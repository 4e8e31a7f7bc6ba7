"""A mistake set as an exercise: the answer is hidden, and any move about as good will do."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.core.translation import _, sentences
from engine.match.analysis import Assessment, Effort, cost, playable
from engine.match.game_analysis import Turn, has_blast, tolerance
from engine.match.match import Match
from engine.match.puzzles import Hint, Verdict
from engine.match.record import Record
from engine.match.tree import Node, P, Tree
from engine.table.board_view import BoardView
from engine.table.modes.exercise import Exercise, Exits
from engine.table.verdicts import praise
from engine.ui.sheet import Button

JUDGING_EFFORT = 3 * Effort.LOOK


def can_be_retried(mistake: Turn[P]) -> bool:
    """Return False where a blast followed the move: the search does not foresee those."""
    return not has_blast(mistake.end)


class Retry(Exercise[P]):
    """A retry sets a mistake's position again, and accepts any move that is good enough."""

    is_brisk = True

    def __init__(
        self,
        board: BoardView[P],
        mistake: Turn[P],
        heading: tuple[str, str],
        exits: Exits,
        note: Callable[[bool], None],
    ) -> None:
        super().__init__(board, exits, note)
        line = mistake.start.line()
        record = Record(Tree(line[0].position), board.table.match.record.seats)
        record.follow(line)
        self.match, self._start = Match(record), record.tree.current
        self._mistake, self._heading, self._commentary = mistake, heading, board.commentary

    def heading(self) -> tuple[str, str]:
        return self._heading

    def start_over(self) -> None:
        self.match.go_to(self._start)
        mistake, commentary, position = self._mistake, self._commentary, self._start.position
        played = _("Move {number} for {side} was {move}.").format(
            number=mistake.move.number,
            side=_(commentary.titles[mistake.side]),
            move=commentary.name(position, mistake.move.action),
        )
        text = sentences(played, commentary.loss(mistake.loss), _("Find a better move."))
        self.set_task(text, commentary.markup(position, mistake.move.action, "bad"))

    @property
    def takes_moves(self) -> bool:
        return super().takes_moves and not self.thinking.job

    def take(self, action: Any) -> None:
        node = self.match.play(action)
        if node.position.is_mid_turn:
            return
        mistake, move = self._mistake, node.turn()[0].action
        if move == mistake.move.action:
            self._judge(node, mistake.before, mistake.after)
        elif move in (mistake.before.line[0], mistake.suggestion):
            self._judge(node, mistake.before, mistake.before)
        else:  # Both ends are read afresh, so that they are read alike.
            line = node.line()
            depths = [line.index(self._start), len(line) - 1]
            self.thinking.start(self._commentary.assessing(line, depths, JUDGING_EFFORT))

    def update(self, seconds: float) -> float:
        if answer := self.thinking.poll():
            self._judge(self.match.tree.current, *answer)
        return super().update(seconds)

    def _judge(self, end: Node[P], before: Assessment, after: Assessment) -> None:
        commentary, move = self._commentary, end.turn()[0]
        loss = cost(self._mistake.side, move.action, before, after)
        turn = Turn(self._start, move, end, before, after, loss)
        is_right = loss <= tolerance(self._mistake.loss, commentary.slip)
        self.note_first_try(is_right=is_right)
        if is_right:
            # A fresh reading may prefer another move, but the review's best is the one on record.
            turn = replace(turn, before=self._mistake.before)
            reason = commentary.reason(self._start.position, turn.before) if turn.is_best else None
            text = sentences(_("Yes!"), praise(commentary, turn), reason and reason.text)
            good = commentary.markup(self._start.position, move.action, "good")
            self.deliver(Verdict("solved", text, (), good))
            return
        outcome = commentary.consequence(turn)
        text = sentences(commentary.loss(loss), outcome and outcome.text)
        reply = _first_turn(end.position, after.line)
        self.deliver(Verdict("refuted", text, reply, outcome.markup if outcome else ()))

    def ask_for_hint(self) -> None:
        self.match.go_to(self._start)
        self.note_first_try(is_right=False)
        position, answer = self._start.position, self._mistake.better
        shot = self._mistake.before.line[1:] if position.after(answer).is_provisional else ()
        actions = _first_turn(position, (answer, *shot))
        self.hint = Hint(*self._commentary.clue(position, answer), actions)

    def earns_tick(self, verdict: Verdict) -> bool:
        return False

    def conclude(self, verdict: Verdict) -> None:
        self.applaud(is_finished=False)

    def after_success(self) -> tuple[str, tuple[Button, ...]]:
        return self.exits.farewell, self.exits.onward


def _first_turn(position: P, line: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the actions of a line's first turn."""
    is_half = bool(line) and position.after(line[0]).is_provisional
    return tuple(playable(position, line[: 2 if is_half else 1]))
