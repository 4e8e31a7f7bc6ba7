"""The contract between a table and the rest of the program."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from engine.core.thinker import Thinker
from engine.render.camera import Camera
from engine.render.renderer import Frame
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
    new_game: Command
    rematch: Command
    save: Command
    open: Command
    open_earlier: Command
    leave: Command
    title: Command
