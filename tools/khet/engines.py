"""An engine in another process, spoken to in the protocol of `khet-engine`."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any, Self

import psutil

from engine.core.programs import words_of
from engine.khet.notation import write_rows
from engine.khet.position import Position, unpack_board
from tools.matches import EngineFailed

OUR_COMMAND = [sys.executable, "-m", "engine.khet.protocol"]
PATIENCE_SECONDS = 120  # Beyond the time allowed for a move. Covers a first compilation.


class KhetProcess:
    """A process adds up in `usage` its CPU seconds, and the nodes and seconds that it reports."""

    def __init__(self, command: str | None, limits: dict[str, Any]) -> None:
        self._limits, self._name = limits, command or "khet-engine"
        self.usage = {"cpu_seconds": 0.0, "search_seconds": 0.0, "nodes": 0.0}
        try:
            words = OUR_COMMAND if command is None else words_of(command)
            self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError, IndexError) as error:
            raise EngineFailed(f"{self._name} did not start: {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)

    def _cpu_seconds(self) -> float:
        times = psutil.Process(self._process.pid).cpu_times()
        return float(times.user + times.system)

    def _ask(self, request: dict[str, Any]) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        watchdog = threading.Timer(PATIENCE_SECONDS + request.get("seconds", 0), self._process.kill)
        watchdog.start()
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            return json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            raise EngineFailed(f"{self._name} stopped, hung or did not answer in JSON") from None
        finally:
            watchdog.cancel()

    def best(self, position: Position, seed: int = 0) -> str:
        request = {
            "ask": "best",
            "rules": position.rules,
            "position": position.rows(),
            "to_move": position.to_move,
            "history": [write_rows(unpack_board(board)) for board in position.earlier],
            "seed": seed,
        }
        before = self._cpu_seconds()
        reply = self._ask(request | self._limits)
        try:
            self.usage["search_seconds"] += reply.get("seconds", 0)
            self.usage["nodes"] += reply.get("nodes", 0)
            move = str(reply["move"])
        except (AttributeError, KeyError, TypeError):
            raise EngineFailed(f"{self._name} answered {json.dumps(reply)[:200]}") from None
        self.usage["cpu_seconds"] += self._cpu_seconds() - before
        return move
