"""Breaks text into lines without losing a letter, so that it can be scrolled and edited."""

import re
from functools import lru_cache

from engine.render.writing import width_of

_PIECE = re.compile(r"[^ \u2e80-\uffef]{1,20} *|. *")  # Wide letters stand alone.


@lru_cache(maxsize=4096)
def _paragraph(text: str, size: int, width: int) -> list[str]:
    lines, room = [""], width
    for piece in _PIECE.findall(text):
        if lines[-1] and width_of(piece.rstrip(), size) > room:
            lines.append("")
            room = width
        lines[-1] += piece
        room -= width_of(piece, size)
    return lines


@lru_cache(maxsize=4)
def wrapped(text: str, size: float, width: float, scale: float) -> list[str]:
    """Lines that join up to `text` again: each keeps its closing spaces or newline."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += _paragraph(paragraph, round(size * scale), int(width * scale))
        lines[-1] += "\n"
    lines[-1] = lines[-1][:-1]
    return lines
