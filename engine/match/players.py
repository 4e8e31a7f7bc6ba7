"""Those who take a side in a match. Each is asked for an action, polled for it, or cancelled."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.core.worker import Job, JobRunner, Worker
from engine.match.clock import Clock
from engine.match.levels import LEVELS
from engine.match.tree import State, Tree


def is_move_due(position: State) -> bool:
    """Return whether a turn is about to begin, and not a blast, a shot or a count."""
    return position.is_playing and not position.is_mid_turn


@dataclass(frozen=True)
class Reply:
    action: Any = None
    lead: float | None = None  # How far ahead a bot believes itself.
    name: str = ""  # An outside engine's own.
    message: str = ""  # With no action, why not. With one, something that the player should know.


class Player:
    """A plain player is a person, whose actions come from the table and not in answer to `ask`."""

    is_engine = False  # Whether an outside program answers for it.

    def ask(self, tree: Tree[Any], clock: Clock | None) -> None:
        """Begin to think about the tree's current position."""

    def poll(self) -> Reply | None:
        return None

    def cancel(self) -> None:
        """Stop thinking, and drop any answer."""


class Bot(Player):
    """A built-in player.

    Its `job` takes the start, the actions, a level, a seed, a clock and, if it has one, its style.
    """

    def __init__(
        self, worker: Worker, job: str, level: float, random: Random, style: str = ""
    ) -> None:
        self._runner, self._job, self._level, self._random = JobRunner(worker), job, level, random
        self._style = (style,) if style else ()

    def ask(self, tree: Tree[Any], clock: Clock | None) -> None:
        level, seed = LEVELS[-1] if self.is_engine else self._level, self._random.getrandbits(32)
        arguments = tree.root.position, tree.actions(), level, seed, clock, *self._style
        self._runner.start(Job(self._job, arguments))

    def poll(self) -> Reply | None:
        job, reply = self._runner.job, self._runner.poll()
        if job and reply and reply.action is None:
            self._runner.reject(job, reply.message)
            return None
        return reply

    def cancel(self) -> None:
        self._runner.cancel()


class EnginePlayer(Bot):
    """An outside program. The bot blasts and counts for it, and plays if `command` gives none."""

    def __init__(
        self,
        worker: Worker,
        jobs: tuple[str, str],
        level: float,
        random: Random,
        command: Callable[[], str],
        style: str = "",
    ) -> None:
        super().__init__(worker, jobs[0], level, random, style)
        self._engine_job, self._command = jobs[1], command

    @property
    def is_engine(self) -> bool:  # type: ignore[override]
        return bool(self._command())

    def ask(self, tree: Tree[Any], clock: Clock | None) -> None:
        self._asked = tree, clock, self._command()
        if self.is_engine and is_move_due(tree.current.position):
            arguments = self._command(), tree.root.position, tree.actions(), clock
            # Its client knows best when an engine has hung: some take minutes to start.
            self._runner.start(Job(self._engine_job, arguments, patience=math.inf))
        else:
            super().ask(tree, clock)

    def poll(self) -> Reply | None:
        tree, clock, command = self._asked
        if command != self._command():
            self.ask(tree, clock)
        return super().poll()
