"""The network, levels, remarks and theme."""

import json
import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def load(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def read_text(path: Path) -> str:
    """Return a file's text, which an editor may have saved as UTF-16, or with a BOM."""
    return (content := path.read_bytes()).decode(json.detect_encoding(content))


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(read_text(path))
