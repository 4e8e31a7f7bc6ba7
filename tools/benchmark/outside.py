"""Watches a whole program from outside, the same way for DreamChess as for us."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Watched:
    process: psutil.Process
    started: float
    log: Path

    def frames(self) -> list[tuple[float, float]]:
        """Return the seconds since launch, and the CPU seconds used, at each frame so far."""
        lines = self.log.read_text().split("\n")[:-1] if self.log.exists() else []
        return [(float(wall) - self.started, float(cpu)) for wall, cpu in map(str.split, lines)]

    def first_frame(self) -> tuple[float, float]:
        while not self.frames():
            if time.monotonic() > self.started + 60:
                raise TimeoutError("no frame came within a minute")
            time.sleep(0.05)
        return self.frames()[0]

    def cpu_per_frame(self, seconds: float) -> float:
        before = len(self.frames())
        time.sleep(seconds)
        frames = self.frames()[before:]
        return (frames[-1][1] - frames[0][1]) / (len(frames) - 1)

    def share_of_core(self, seconds: float) -> float:
        """Return the share of a core that the program uses, with the processes that it started."""
        family = [self.process, *self.process.children(recursive=True)]
        before = sum(sum(member.cpu_times()[:2]) for member in family)
        time.sleep(seconds)
        return (sum(sum(member.cpu_times()[:2]) for member in family) - before) / seconds

    @property
    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def watch(command: list[str], folder: Path) -> Iterator[Watched]:
    logger, log = folder / "swaps.so", folder / "swaps.log"
    if not logger.exists():
        source = Path(__file__).with_name("swaps.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", logger, source], check=True)
    log.unlink(missing_ok=True)
    environment = os.environ | {"LD_PRELOAD": str(logger), "SWAP_LOG": str(log)}
    started, quiet = time.monotonic(), subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as process:
        try:
            yield Watched(psutil.Process(process.pid), started, log)
        finally:
            process.kill()
