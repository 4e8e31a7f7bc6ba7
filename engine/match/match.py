"""Runs a whole game with no window. Nothing else edits its tree, its clocks or its save."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Generic

from engine.match.clock import Clock
from engine.match.edits import Edits
from engine.match.events import Acted, Advice, Advised, Event, Finished, Jumped, OutOfTime, WentBack
from engine.match.markup import Marker
from engine.match.players import Player, Reply, is_move_due
from engine.match.record import Record
from engine.match.tree import Node, P, Resign, TimeOut


class Match(Generic[P]):
    """A match makes each change, reports it to the listeners and saves it, before it is shown."""

    def __init__(
        self,
        record: Record[P],
        players: Mapping[int, Player] | None = None,
        saver: Callable[[Record[P]], None] = lambda record: None,
        analysis_saver: Callable[[Record[P]], None] = lambda record: None,
    ) -> None:
        self.record, self.tree, self.saver = record, record.tree, saver
        self.players = {side: Player() for side in record.seats} | dict(players or {})
        self.listeners: list[Callable[[Event], None]] = []
        self.clocks = self._clocks_at(self.tree.current)
        self.edits, self._analysis_saver = Edits(record), analysis_saver
        self.leads = [0.0]  # What the far side's bot made of the game at each of its moves.
        self.is_paused = False  # The bots and the clocks then wait.
        self._asked: Player | None = None
        self._playing_on_from: Node[P] | None = None

    @property
    def position(self) -> P:
        return self.tree.current.position

    @property
    def is_looking_back(self) -> bool:
        """Whether this position has been played on from before. Bots and clocks then wait."""
        here = self.tree.current
        return bool(here.children) and here is not self._playing_on_from

    @property
    def is_persons_turn(self) -> bool:
        """Whether the next action is a person's. Any person who is playing agrees the count."""
        if self.position.is_playing:
            return self.position.turn not in self.record.bots
        return not self.record.is_watched

    @property
    def is_bots_turn(self) -> bool:
        return not (self.is_persons_turn or self.is_looking_back or self.position.is_over)

    @property
    def running_clock(self) -> int | None:
        """The side whose time is being spent."""
        is_waiting = self.is_paused or self.is_looking_back or self.tree.bookmark
        is_running = self.clocks and self.position.is_playing and not is_waiting
        return self.position.turn if is_running else None

    @property
    def shown_clocks(self) -> dict[int, Clock]:
        """The game's clocks, or in a review those of the position under review."""
        return self._clocks_at(self.tree.current) if self.tree.bookmark else self.clocks

    def report(self, *events: Event) -> None:
        for event in events:
            for listener in self.listeners:
                listener(event)

    def _commit(self, *events: Event) -> None:
        self.report(*events)
        self.save()

    def save(self) -> None:
        self.saver(self.record)

    # Playing.

    def spend(self, seconds: float) -> None:
        """Run the clock. Only a person loses by it: a bot's delays may be the machine's."""
        if side := self.running_clock:
            self.clocks[side] = clock = self.clocks[side].spend(seconds)
            if clock.is_out and self.is_persons_turn:
                self.concede(TimeOut(side))
                self.report(OutOfTime(side))

    def advance(self) -> Reply | None:
        """Ask the bot whose turn it is. Once it has answered, play and return its reply."""
        if self.is_paused or not self.is_bots_turn:
            return None
        side = self.position.turn
        if not self._asked:
            self._asked = self.players[side]
            self._asked.ask(self.tree, self.clocks.get(side))
        is_engine, reply = self._asked.is_engine, self._asked.poll()
        if reply:
            if reply.lead is not None and side == self.record.far:
                self.leads.append(reply.lead)
            if is_move_due(self.position):
                self.record.sign(side, reply.name if is_engine else None)
            self.play(reply.action, by_engine=is_engine)
        return reply

    def stop_asking(self) -> None:
        if self._asked:
            self._asked.cancel()
        self._asked = None

    def play(self, action: Any, *, by_engine: bool = False) -> Node[P]:
        """Take an action for the side to move, or raise IllegalMove."""
        before = self.position
        if self.record.is_study:  # Its main line is what happened, so nothing takes its place.
            self.tree.current = self.tree.current.follow(action)
        else:
            self.tree.play(action)
        node = self._playing_on_from = self.tree.current
        self.stop_asking()
        if self.clocks and before.is_playing:
            if not (node.position.is_mid_turn or isinstance(action, Resign)):
                self.clocks[before.turn] = self.clocks[before.turn].after_turn()
            node.clocks = {before.turn: self.clocks[before.turn]}
        self._commit(Acted(node, by_engine), *([Finished(node)] if node.position.is_over else []))
        return node

    def concede(self, action: Resign) -> None:
        if self.position.is_provisional:
            self.take_back()
        self.play(action)

    def take_back(self) -> None:
        """Undo the first half of a turn, in a game or in a review."""
        here = self.tree.current
        with self.edits.changing([here.parent or here]):
            if here.parent and not here.children and here is not self.tree.bookmark:
                here.parent.children.remove(here)
            self.tree.current = here.parent or here
        if not self.tree.bookmark:
            self.play_on()
        self._commit(Jumped())

    def dismiss_engine(self) -> None:
        """Give an outside engine's seat back to the bot, for the rest of this game."""
        self.record.allows_engine = False

    def advise(self, kind: Advice) -> None:
        """Report that the player has been given advice."""
        self.edits.has_had_help |= kind != "estimate"
        if kind == "analysis":  # Looking over an old game is not playing it.
            self.report(Advised(kind))
            self.save_analysis()
        else:
            self._commit(Advised(kind))

    def play_on(self) -> None:
        self._playing_on_from = self.tree.current

    def _is_stop(self, node: Node[P]) -> bool:
        """Return whether undo and redo stop here, as they do wherever a person's turn begins."""
        position = node.position
        is_bots = position.turn in self.record.bots and not self.record.is_watched
        return not (node.children and position.is_playing and (position.is_mid_turn or is_bots))

    def undo_target(self) -> Node[P] | None:
        return next(filter(self._is_stop, self.tree.current.ancestors()), None)

    def redo_target(self) -> Node[P] | None:
        return next(filter(self._is_stop, self.tree.current.main_line()), None)

    def resume_at(self, node: Node[P] | None) -> None:
        """Undo or redo to a turn. Unlike looking back, this leaves a person's clock running."""
        self.go_to(node)
        if self.clocks and self.is_persons_turn:
            self.play_on()

    def go_to(self, node: Node[P] | None) -> None:
        """Take the game to another turn, and the clocks with it."""
        here = self.tree.current
        if node is None or node is here:
            return
        self.stop_asking()
        if here.position.is_provisional and (node is here.parent or not here.children):
            self.take_back()
        if node is self.tree.current:
            return
        self.tree.current, self._playing_on_from = node, None
        if here.position.is_mid_turn and node is here.parent:  # That is part of making the turn.
            self._playing_on_from = node if self.is_persons_turn else None
            self._commit(Jumped())
        else:
            self.clocks = self._clocks_at(node)
            self._commit(WentBack())

    def _clocks_at(self, node: Node[P]) -> dict[int, Clock]:
        if not (control := self.record.time_control):
            return {}
        clocks = dict.fromkeys(self.record.seats, control.clock())
        for earlier in node.line():
            clocks |= earlier.clocks or {}
        return clocks

    def restart(self, position: P) -> None:
        """Forget the game, and go on from `position`."""
        with self.edits.changing():
            self.tree.root = self.tree.current = Node(position)
        self._commit(Jumped())

    # Reviewing. The game stays where it was left, while the current node wanders.

    def begin_review(self) -> None:
        self.stop_asking()
        self.edits.forget()  # Undoing an edit from before would take the moves since with it.
        here = self.tree.bookmark = self.tree.current
        if self.record.is_study and isinstance(here.action, Resign) and here.parent:
            self.tree.current = here.parent  # The last move has the closing comment.

    def end_review(self) -> None:
        self.tree.current, self.tree.bookmark = self.tree.resumes_at, None

    def look_at(self, node: Node[P] | None) -> None:
        """Move the review to `node`. If it is the next turn, its actions are reported."""
        here = self.tree.current
        if node is None or node is here:
            return
        turn = [node] if node.parent is here else node.turn()
        self.tree.current = node
        self.report(Jumped(), *(map(Acted, turn) if turn[0].parent is here else ()))

    def save_analysis(self) -> None:
        """Keep what has been added to the tree's analysis, which is no change to the game."""
        self._analysis_saver(self.record)

    # Editing, during a review. Each of these can be undone.

    def try_out(self, action: Any, *, extends: bool = False) -> None:
        """Take an action as a variation, or raise IllegalMove.

        After the last move, it lengthens the main line only if it `extends`.
        """
        here, version = self.tree.current, self.edits.version
        fork = here.turn()[0].parent or here  # Where the last turn may be repeated from.
        twins = [node for child in fork.children for node in (child, *child.children)]
        with self.edits.changing([fork, *twins]):
            node = self.tree.current = here.follow(action) if extends else self.tree.try_out(action)
        (self.report if self.edits.version == version else self._commit)(Acted(node))

    def comment(self, node: Node[P], text: str) -> None:
        if text != node.comment:
            with self.edits.changing([node]):
                node.comment = text.strip()
            self._commit()

    def mark(self, node: Node[P], markup: tuple[Marker, ...]) -> None:
        with self.edits.changing([node]):
            node.markup = markup
        self._commit()

    def describe(self, names: Mapping[int, str], about: Mapping[str, str]) -> None:
        """Change these players' names and these details. An empty detail is dropped."""
        record, version = self.record, self.edits.version
        with self.edits.changing():
            for side, name in names.items():
                record.seats[side] = replace(record.seats[side], name=name)
            record.about = {key: text for key, text in {**record.about, **about}.items() if text}
        if self.edits.version != version:
            self._commit()

    def promote(self, node: Node[P]) -> None:
        """Make the node's line the main one. A game that stood in the old one moves to its end."""
        tree = self.tree
        with self.edits.changing(node.line()):
            node.promote()
            if tree.resumes_at not in (tree.root, *tree.root.main_line()):
                tree.bookmark = tree.last()
                if self.record.bots:  # The player has chosen the bot's moves too.
                    self.record.is_assisted, self.record.is_rated = True, False
        self._commit(Jumped())

    def delete(self, start: Node[P]) -> None:
        """Delete the variation that begins with this node."""
        assert start.parent
        with self.edits.changing([start.parent]):
            start.parent.children.remove(start)
            if start in self.tree.resumes_at.line():
                self.tree.bookmark = start.parent
            self.tree.current = start.parent
        self._commit(Jumped())

    def undo_edit(self) -> None:
        self.edits.undo()
        self._commit(Jumped())

    def redo_edit(self) -> None:
        self.edits.redo()
        self._commit(Jumped())
