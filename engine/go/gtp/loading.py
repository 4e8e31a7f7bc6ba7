"""The positions that `loadsgf` takes from a record."""

import os
import re
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from engine.go.gtp.syntax import LARGEST, Refusal, integer
from engine.go.position import Position
from engine.go.powers import Powers
from engine.go.sgf import charsets, grammar
from engine.go.sgf.reading import read
from engine.match.errors import UnreadableRecord
from engine.match.record import Record
from engine.match.saves import read_record


def load_line(path_and_move: str) -> list[Position]:
    """Return the main line up to but not including the move, or raise Refusal if any is lost."""
    path, move = _split(path_and_move)
    try:
        record = read(content := read_record(path))
    except UnreadableRecord:
        raise Refusal("cannot load file") from None
    if record.tree.last().number < move - 1 and _is_cut_short(record, content):
        raise Refusal(" ".join(["cannot load file:", *" ".join(record.warnings).split()]))
    root = record.tree.root
    setup = replace(root.position.setup, powers=Powers())
    nodes = takewhile(lambda node: node.number < move, (root, *root.main_line()))
    return [replace(node.position, setup=setup) for node in nodes]


def _split(text: str) -> tuple[Path, int]:
    """Return the path and the move. The last word is the move if a file's name comes before it."""
    if quoted := re.fullmatch(r'"(.+)"(?:\s+(\S+))?', text):
        name, move = quoted.groups()
    else:
        name, _, move = text.replace("\t", " ").rpartition(" ")
        name = name.rstrip()
        if not os.path.isfile(name):  # noqa: PTH113  Path raises for a name that is too long.
            name, move = text, None
    return Path(name), integer(move, 1) if move else LARGEST


def _is_cut_short(record: Record[Position], content: bytes) -> bool:
    """Return whether the file's main line goes on, or breaks off, where the record's ends."""
    if record.is_converted or not record.is_partial:  # A server's file has only the one line.
        return record.is_partial
    parsed = grammar.parse(charsets.decode(content)[0].encode(errors="replace"))
    if parsed.has_stray_moves:
        return True
    entries = list(parsed.games[record.collection.place if record.collection else 0].main_line())
    moves = sum(len(entry.properties.get(color, ())) for entry in entries for color in "BW")
    if not moves and content.count(b";") == 1 and content.rstrip().endswith(b"]"):
        return False  # A position that lacks only its closing bracket. A game might lack moves.
    return bool(entries[-1].damage) or moves > record.tree.last().number
