"""Breaks text into lines without losing a letter, so that it can be scrolled and edited."""

from functools import lru_cache

from engine.render.writing import lines_of

_paragraph = lru_cache(maxsize=4096)(lines_of)  # So that a key stroke breaks only its own.


@lru_cache(maxsize=4)
def wrapped(text: str, size: float, width: float, scale: float) -> list[str]:
    """Return lines that join up to `text` again: each keeps its closing spaces or newline."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += _paragraph(paragraph, round(size * scale), int(width * scale))
        lines[-1] += "\n"
    lines[-1] = lines[-1][:-1]
    return lines
