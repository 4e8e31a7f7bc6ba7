"""The contract between a table and the rest of the program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.core.thinker import Thinker
from engine.match.adapting import Ladder
from engine.match.record import Record
from engine.render.camera import Camera
from engine.render.renderer import Frame
from engine.ui.sheet import Button
from engine.ui.stage import Stage

Command = Callable[[], None]


@dataclass(frozen=True)
class Host:
    stage: Stage
    thinker: Thinker
    random: Random
    place: int  # Which of the planet's tables it is.
    backdrop: Callable[[Camera], Frame]
    award: Callable[[int], None]  # A trophy for beating this level.
    ladder: Ladder
    choose_level: Callable[[int], None]  # For the games to come.
    new_game: Command
    sit: Callable[[Record[Any]], None]  # At another game of the same kind.
    files: Callable[[], Sequence[Button]]
    leave: Command
    title: Command
