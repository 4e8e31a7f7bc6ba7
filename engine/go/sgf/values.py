"""SGF's spelling of points and text, and the names of our private properties."""

import string
from functools import cache, lru_cache
from itertools import chain

from sgfmill import sgf_grammar

from engine.core.translation import _
from engine.go.board import BLACK, EMPTY, PASS, WHITE, point_at, row_and_column
from engine.go.sgf.grammar import Properties

FORMAT_VERSION = 2
_SEATING = OPPONENT, ENGINE, NO_ENGINE, HOST = "LPO", "LPE", "LPI", "LPW"
_REWARDS = ASSISTED, UNRATED, QUEST = "LPA", "LPN", "LPJ"
_RULES = VERSION, POWERS, CLOCK, CAPTURE_GOAL = "LPV", "LPP", "LPT", "LPK"
TERMS = _SEATING + _REWARDS + _RULES
ACTIONS = BLAST, RESUME, RESIGN, TIME_OUT, MARKED, DEAD = "LPB", "LPC", "LPR", "LPF", "LPM", "LPD"
HERE, UNFINISHED, CHOSEN, ANALYSIS = "LPH", "LPU", "LPG", "LPZ"
LETTERS = {BLACK: "B", WHITE: "W"}
COLORS = {letter: color for color, letter in LETTERS.items()}
SETUP = {EMPTY: "AE", BLACK: "AB", WHITE: "AW"}


def text_of(properties: Properties, *names: str) -> str:
    """Return the first of these properties that is there, as one line."""
    value = next((properties[name][0] for name in names if properties.get(name)), b"")
    return str(sgf_grammar.simpletext_value(value).decode()).strip()


def write_text(text: object) -> bytes:
    return sgf_grammar.escape_text(str(text).encode(errors="replace"))


def write_composed(*parts: bytes) -> bytes:
    """Join values that are already escaped. A colon within one must not pass for the joint."""
    return b":".join(part.replace(b":", b"\\:") for part in parts)


@cache
def write_point(point: int) -> bytes:
    if point == PASS:
        return b""
    row, column = row_and_column(point)
    return (string.ascii_lowercase[column] + string.ascii_lowercase[row]).encode()


@lru_cache(maxsize=4096)
def read_point(value: bytes, size: int) -> int:
    value = b"".join(value.split())
    if value.lower() in (b"", b"pass") or (value == b"tt" and size <= 19):
        return PASS
    lines = [letter - ord("a") for letter in value]
    if len(lines) != 2 or not all(0 <= line < size for line in lines):
        text = value[:20].decode(errors="replace")
        raise ValueError(_("[{text}] is not a point of the board").format(text=text))
    return point_at(lines[1], lines[0])


@lru_cache(maxsize=4096)
def rows_of(value: bytes, size: int) -> tuple[range, ...]:
    """Return the points that one value stands for, row by row. `aa:cc` is a rectangle."""
    corners = {read_point(corner, size) for corner in value.split(b":")}
    if PASS in corners:
        return ()
    rows, columns = zip(*map(row_and_column, corners), strict=True)
    left, right = min(columns), max(columns)
    spanned = range(min(rows), max(rows) + 1)
    return tuple(range(point_at(row, left), point_at(row, right) + 1) for row in spanned)


def read_points(values: list[bytes], size: int) -> list[int]:
    """Return the points that a list of values stands for, each of them once."""
    rows = (row for value in dict.fromkeys(values) for row in rows_of(value, size))
    return list(dict.fromkeys(chain.from_iterable(rows)))
