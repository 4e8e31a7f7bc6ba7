"""Writing a file of puzzles."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from engine.core.files import write_atomically


def save(problems: Iterable[Any], path: Path) -> None:
    entries = [{k: v for k, v in asdict(p).items() if v is not None} for p in problems]
    write_atomically(path, f"{json.dumps(entries, indent=1)}\n".encode())
