"""An outside engine's moves, as a job for the worker, which the engine never outlives."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from engine.core.translation import _
from engine.core.worker import Stop
from engine.go.actions import Action, Play
from engine.go.board import PASS, opponent, point_named
from engine.go.outside.client import Client, EngineTrouble, Interrupted, Refused
from engine.go.outside.rules import LETTERS, Dialect, agree_rules, command_for, layout, play
from engine.go.position import Position
from engine.go.setup import Rules
from engine.match.clock import Clock
from engine.match.errors import IllegalMove
from engine.match.players import Reply
from engine.match.tree import Resign


def _commands_for(position: Position, dialect: Dialect) -> list[str]:
    """Return commands that set up the board after the last blast, and play each move since.

    The moves tell the engine of any ko.
    """
    first, *later = [*position.history()][::-1]
    moves: list[tuple[int, int]] = []
    for after in later:
        point = after.last_move or PASS
        if point == PASS and moves and moves[-1][1] == PASS:
            moves.pop()  # Play was resumed, and to an engine two passes would end the game.
        else:
            moves.append((after.turn if after.is_mid_turn else opponent(after.turn), point))
    return [*layout(first, dialect), *(play(*move, position.setup.size) for move in moves)]


class _Session:
    def __init__(self, command: str, rules: Rules) -> None:
        self._command, self._rules = command, rules
        self._client: Client | None = None
        self._dialect: Dialect | None = None  # Until it has been told the rules.
        self._told: list[str] = []  # All that has made the engine's board what it is.

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client, self._dialect, self._told = None, None, []

    def reply(self, position: Position, clock: Clock | None, stop: Stop) -> Reply:
        try:
            return self._move(position, clock, stop)
        except Interrupted:
            return Reply()
        except EngineTrouble as trouble:
            self.close()
            return Reply(message=str(trouble))

    def _move(self, position: Position, clock: Clock | None, stop: Stop) -> Reply:
        if self._client is None:
            self._client = Client(command_for(self._command, self._rules))
        if self._dialect is None:
            self._client.name = self._client.ask("name", stop)[:40] or self._client.name
            self._dialect = agree_rules(self._client, self._command, self._rules, stop)
        commands, message = _commands_for(position, self._dialect), ""
        try:
            self._tell(self._client, commands, stop)
        except Refused as refusal:
            self._tell(self._client, commands := layout(position, self._dialect), stop)
            message = _("{refusal} It has been given the position afresh.").format(refusal=refusal)
        if clock:  # GTP knows no increment, so it is given each move's share as one period.
            seconds = max(int(clock.allowance(position.turns_left)), 1)
            with suppress(Refused):
                self._client.ask(f"time_settings 0 {seconds} 1", stop)
                self._client.ask(f"time_left {LETTERS[position.turn]} {seconds} 1", stop)
        self._told = []
        word = self._client.ask(f"genmove {LETTERS[position.turn]}", stop)
        action = _action(position, word, self._client.name)
        if isinstance(action, Play):
            self._told = [*commands, play(position.turn, action.point, position.setup.size)]
        return Reply(action, name=self._client.name, message=message)

    def _tell(self, client: Client, commands: list[str], stop: Stop) -> None:
        told, self._told = self._told, []  # Until this ends well, its board is unknown.
        for command in commands[len(told) :] if commands[: len(told)] == told else commands:
            client.ask(command, stop)


def _action(position: Position, word: str, name: str) -> Action:
    if word.lower() == "resign":
        return Resign(position.turn)
    try:
        position.play(point := point_named(word, position.setup.size))
    except IllegalMove as error:
        text = _("{name} played {move}, which is illegal. {cause}")
        raise EngineTrouble(text.format(name=name, move=word, cause=error)) from None
    except ValueError:
        text = _('{name} answered "{word}", which is no move on this board.')
        raise EngineTrouble(text.format(name=name, word=word[:30])) from None
    return Play(point)


_sessions: dict[tuple[str, Rules, bool], _Session] = {}  # Never more than one.


def ask_engine(
    command: str,
    start: Position,
    actions: Sequence[Action],
    clock: Clock | None = None,
    *,
    stop: Stop,
) -> Reply:
    if (key := (command, start.setup.rules, clock is None)) not in _sessions:
        while _sessions:
            _sessions.popitem()[1].close()
        _sessions[key] = _Session(*key[:2])
    return _sessions[key].reply(reduce(Position.after, actions, start), clock, stop)
