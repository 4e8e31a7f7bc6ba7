"""Checks for the tools' command lines."""

import argparse
import json
from typing import Any


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def limits(text: str) -> dict[str, Any]:
    """Fields for `best` requests, written like `seconds=0.05` or `level=3,nodes=500`."""
    try:
        pairs = [field.split("=") for field in text.split(",")]
        return {name.strip(): json.loads(value) for name, value in pairs}
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like seconds=0.05,level=3") from None
