"""An outside engine's moves, as a job for the thinking process, which the engine never outlives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import PurePath

from engine.core.programs import words_of
from engine.core.thinker import Stop
from engine.go.actions import Action, Play
from engine.go.board import (
    BLACK,
    PASS,
    WHITE,
    opponent,
    point_name,
    point_named,
    points_of,
)
from engine.go.outside.client import Client, EngineTrouble, Interrupted, Refused
from engine.go.position import Position
from engine.match.errors import IllegalMove
from engine.match.tree import Resign

LETTERS = {BLACK: "b", WHITE: "w"}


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


def _play(color: int, point: int, size: int) -> str:
    return f"play {LETTERS[color]} {point_name(point, size)}"


def _stones(position: Position) -> list[str]:
    """GTP has no way to move or remove a stone, so a blast's result is laid out from nothing."""
    setup = position.setup
    komi = setup.komi + setup.handicap_allowance
    return [
        *(f"boardsize {setup.size}", "clear_board", f"komi {komi:g}"),
        *(_play(c, p, setup.size) for c in LETTERS for p in points_of(position.cells, c)),
    ]


def _story(position: Position) -> list[str]:
    """The moves since the last blast, which tell the engine of any ko."""
    first, *later = [*position.history()][::-1]
    movers = (after.turn if after.is_mid_turn else opponent(after.turn) for after in later)
    size = position.setup.size
    moves = (_play(c, p.last_move or PASS, size) for c, p in zip(movers, later, strict=True))
    return [*_stones(first), *moves]


class _Seat:
    def __init__(self, command: str) -> None:
        self.command, self.name = command, name_of(command)
        self._client: Client | None = None
        self._told: list[str] = []  # All that has made the engine's board what it is.

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client, self._told = None, []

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
            self._client = Client(self.command)
            self.name = self._client.ask("name", stop)[:40] or self.name
        story, message = _story(position), ""
        try:
            self._tell(self._client, story, stop)
        except Refused as refusal:
            self._tell(self._client, story := _stones(position), stop)
            message = f"{self.name} {refusal}. It has been given the position afresh."
        self._told = []
        word = self._client.ask(f"genmove {LETTERS[position.turn]}", stop)
        action = _action(position, word)
        if isinstance(action, Play):
            self._told = [*story, _play(position.turn, action.point, position.setup.size)]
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


_seats: dict[str, _Seat] = {}  # Never more than one.


def ask_engine(command: str, start: Position, actions: Sequence[Action], *, stop: Stop) -> Reply:
    if command not in _seats:
        while _seats:
            _seats.popitem()[1].close()
        _seats[command] = _Seat(command)
    return _seats[command].reply(reduce(Position.after, actions, start), stop)
