"""All that a table may ask of the rest of the program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.core.worker import Worker
from engine.match.findings import Findings
from engine.match.game_analysis import Turn
from engine.match.record import Record
from engine.match.rewards import Rewards
from engine.render.camera import Camera
from engine.render.renderer import Frame
from engine.table.looks import Look
from engine.ui.main_loop import MainLoop
from engine.ui.sheet import Button


@dataclass(frozen=True)
class AppServices:
    loop: MainLoop
    worker: Worker
    random: Random
    rewards: Rewards
    place: int  # Which of the planet's tables it is.
    look: Look
    backdrop: Callable[[Camera], Frame]
    even_level: Callable[[], float | None]  # The step nearest to the player's rating.
    play_level: Callable[[float], None]  # Again, at that level and with no head start.
    open_rating: Callable[[], None]
    new_game: Callable[[], None]
    sit: Callable[[Record[Any]], None]  # At another game of the same kind.
    open_settings: Callable[[], None]
    files: Callable[[], Sequence[Button]]
    save_problem: Callable[[], None]
    add_drill: Callable[[Turn[Any], Findings[Any]], None]
    leave: Callable[[], None]
    title: Callable[[], None]
