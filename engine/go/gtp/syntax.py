"""The words of a GTP command. Each reader raises Refusal for a word that is not of its kind."""

import re

from engine.go.board import BLACK, WHITE, point_named

LARGEST = 2**31 - 1


class Refusal(Exception):
    """The engine refuses a command, and the message is its answer to the client."""


def split_line(line: str) -> tuple[str, str, str]:
    """Return a command's id, its name and the text after that. Each may be empty."""
    text = re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", "", line.partition("#")[0])
    found = re.fullmatch(r"(?:([0-9]+)(?:\s+|$))?(\S*)\s*(.*)", text.strip())
    assert found
    return found[1] or "", found[2], found[3]


def color_of(word: str) -> int:
    if word.lower() not in ("b", "black", "w", "white"):
        raise Refusal("syntax error")
    return BLACK if word[0] in "bB" else WHITE


def point_of(word: str, size: int) -> int:
    try:
        return point_named(word, size)
    except ValueError:
        raise Refusal("syntax error") from None


def number(word: str, low: float = 0, high: float = LARGEST) -> float:
    is_number = re.fullmatch(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?", word)
    if not (is_number and low <= float(word) <= high):
        raise Refusal("syntax error")
    return float(word)


def integer(word: str, low: int = 0, high: int = LARGEST, complaint: str = "syntax error") -> int:
    """Return the whole number. `complaint` is the answer to one that is out of range."""
    if not re.fullmatch(r"[-+]?[0-9]+", word):
        raise Refusal("syntax error")
    if not low <= float(word) <= high:
        raise Refusal(complaint)
    return int(float(word))
