"""An outside engine's moves, as a job for the thinking process, which the engine never outlives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import PurePath

from engine.core.programs import words_of
from engine.core.thinker import Stop
from engine.go.actions import Action, Play
from engine.go.board import PASS, opponent, point_named
from engine.go.outside.client import Client, EngineTrouble, Interrupted, Refused
from engine.go.outside.rules import LETTERS, Dialect, agree_rules, command_for, layout, play
from engine.go.position import Position
from engine.go.setup import Rules
from engine.match.errors import IllegalMove
from engine.match.tree import Resign


@dataclass(frozen=True)
class Reply:
    name: str
    action: Action | None = None
    message: str = ""  # With no action, why not. With one, something that the player should know.


def name_of(command: str) -> str:
    """What to call an engine that has not yet said."""
    try:
        return PurePath(words_of(command)[0]).stem or "The engine"
    except (ValueError, IndexError):
        return "The engine"


def _story(position: Position, dialect: Dialect) -> list[str]:
    """Return the position after the last blast and the moves since, which tell of any ko."""
    first, *later = [*position.history()][::-1]
    moves: list[tuple[int, int]] = []
    for after in later:
        point = after.last_move or PASS
        if point == PASS and moves and moves[-1][1] == PASS:
            moves.pop()  # Play was resumed, and to an engine two passes would end the game.
        else:
            moves.append((after.turn if after.is_mid_turn else opponent(after.turn), point))
    return [*layout(first, dialect), *(play(*move, position.setup.size) for move in moves)]


class _Seat:
    def __init__(self, command: str, rules: Rules) -> None:
        self._command, self._rules, self.name = command, rules, name_of(command)
        self._client: Client | None = None
        self._dialect: Dialect | None = None  # Until it has been told the rules.
        self._told: list[str] = []  # All that has made the engine's board what it is.

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client, self._dialect, self._told = None, None, []

    def reply(self, position: Position, stop: Stop) -> Reply:
        try:
            return self._move(position, stop)
        except Interrupted:
            return Reply(self.name)
        except EngineTrouble as trouble:
            self.close()
            return Reply(self.name, None, f"{self.name} {trouble}.")

    def _move(self, position: Position, stop: Stop) -> Reply:
        if self._client is None:
            self._client = Client(command_for(self._command, self._rules))
        if self._dialect is None:
            self.name = self._client.ask("name", stop)[:40] or self.name
            self._dialect = agree_rules(self._client, self._command, self._rules, stop)
        story, message = _story(position, self._dialect), ""
        try:
            self._tell(self._client, story, stop)
        except Refused as refusal:
            self._tell(self._client, story := layout(position, self._dialect), stop)
            message = f"{self.name} {refusal}. It has been given the position afresh."
        self._told = []
        word = self._client.ask(f"genmove {LETTERS[position.turn]}", stop)
        action = _action(position, word)
        if isinstance(action, Play):
            self._told = [*story, play(position.turn, action.point, position.setup.size)]
        return Reply(self.name, action, message)

    def _tell(self, client: Client, story: list[str], stop: Stop) -> None:
        told, self._told = self._told, []  # Until this ends well, its board is unknown.
        for command in story[len(told) :] if story[: len(told)] == told else story:
            client.ask(command, stop)


def _action(position: Position, word: str) -> Action:
    if word.lower() == "resign":
        return Resign(position.turn)
    try:
        position.play(point := point_named(word, position.setup.size))
    except IllegalMove as error:
        raise EngineTrouble(f"played {word}, which is illegal. {error}".rstrip(".")) from None
    except ValueError:
        raise EngineTrouble(f'answered "{word[:30]}", which is no move on this board') from None
    return Play(point)


_seats: dict[tuple[str, Rules], _Seat] = {}  # Never more than one.


def ask_engine(command: str, start: Position, actions: Sequence[Action], *, stop: Stop) -> Reply:
    if (key := (command, start.setup.rules)) not in _seats:
        while _seats:
            _seats.popitem()[1].close()
        _seats[key] = _Seat(*key)
    return _seats[key].reply(reduce(Position.after, actions, start), stop)
