"""The board games on offer, as far as they can be known without a window."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.core.options import Form, Values
from engine.go import record as go_record
from engine.go.setup import FORM as GO_FORM
from engine.go.sgf import reading as go_reading
from engine.go.sgf import writing as go_writing
from engine.match.match import Record


@dataclass(frozen=True)
class Game:
    title: str
    form: Form
    suffix: str
    table: str  # As "module:class", imported when it is first sat at.
    warm_up: str  # A job that gets the thinking process ready.
    new_record: Callable[[Values], Record[Any]]
    rematch: Callable[[Record[Any]], Record[Any]]
    read: Callable[[bytes], Record[Any]]
    write: Callable[[Record[Any]], bytes]
    summary: Callable[[Record[Any]], dict[str, Any]]
    describe: Callable[[Record[Any]], list[str]]


GO = Game(
    "Go",
    GO_FORM,
    ".sgf",
    "engine.go.table.scene:GoTable",
    "engine.go.ai.player:warm_up",
    go_record.new_record,
    go_record.rematch,
    go_reading.read,
    go_writing.write,
    go_record.summary,
    go_record.describe,
)
GAMES = {game.form.name: game for game in (GO,)}


def game_of(path: Path) -> Game:
    """SGF files go by many suffixes, so Go takes whatever no other game claims."""
    return next((game for game in GAMES.values() if game.suffix == path.suffix.lower()), GO)
