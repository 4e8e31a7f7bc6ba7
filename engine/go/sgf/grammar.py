"""SGF's trees of properties, kept as far as they are sound. Nothing here recurses."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from sgfmill import sgf_grammar

from engine.core.translation import N_
from engine.match.tree import Node

Properties = dict[str, list[bytes]]  # The values are in UTF-8, with their escapes.

_ROOT = re.compile(rb"\(\s*;[^;()]{0,200}?(?:GM|FF|SZ|PB)\[")
_START = re.compile(rb"\(\s*;[\s;]*(?:[A-Za-z]{1,64}\s*\[|\)|(?!%b)\()" % _ROOT.pattern)
_BARE_START = re.compile(rb"\((?=\s*[A-Z]{2}\[)")
CUT_SHORT, NOT_SGF = N_("the file ends there"), N_("the text there is not SGF")
_BLANK = b" \t\r\n\0\x1a\xef\xbb\xbf"  # With the marks that begin and end some files.
_UNCLOSED = re.compile(rb"\s*\[(?:[^\\\]]|\\.)*+\\?\Z", re.DOTALL)
_MOVE = re.compile(rb";\s*[BW]\[[a-z]{2}\]")


@dataclass(slots=True, eq=False, repr=False)
class Entry:
    """A node as it is written. `damage` says why nothing of the game can be read from here on."""

    properties: Properties
    children: "list[Entry]"
    damage: str = ""

    def main_line(self) -> "Iterator[Entry]":
        entry = self
        yield entry
        while entry.children:
            entry = entry.children[0]
            yield entry


@dataclass
class Parsed:
    games: list[Entry]
    damaged: list[int]  # Which of them break off.
    has_stray_moves: bool = False  # Outside every game, as a lost or extra bracket leaves them.
    has_other_text: bool = False


def parse(data: bytes) -> Parsed:
    """Return the games in the data, passing over any text before, between and after them."""
    start, bare = _START.search(data), _BARE_START.search(data)
    if bare and (not start or bare.start() < start.start()):
        data = _BARE_START.sub(b"(;", data)  # Some sites leave out the root's semicolon.
    parsed, end, pattern = Parsed([], []), 0, _START
    while True:
        start = pattern.search(data, end)
        between = data[end : start.start() if start else None]
        parsed.has_other_text |= bool(between.strip(_BLANK))
        parsed.has_stray_moves |= pattern is _START and bool(_MOVE.search(between))
        if not start:
            return parsed
        tokens, end = sgf_grammar.tokenise(data, start.start())
        root, is_sound = _tree(tokens, data, end)
        if parsed.games and _is_headless(root) and not _is_headless(parsed.games[0]):
            parsed.has_stray_moves = True
        elif root.properties or root.children:  # Or it is a smiley in a letter.
            if not is_sound:
                parsed.damaged.append(len(parsed.games))
            parsed.games.append(root)
        if not is_sound and _UNCLOSED.match(data, end):  # All that follows is inside that value.
            return parsed
        pattern = _START if is_sound else _ROOT  # Its variations must not pass for games.


def before_first_game(data: bytes) -> bytes:
    starts = filter(None, (_START.search(data), _BARE_START.search(data)))
    return data[: min((start.start() for start in starts), default=None)]


def _is_headless(root: Entry) -> bool:
    """Return whether this tree begins as a variation does, and not as a game."""
    names = root.properties.keys()
    return bool(names & {"B", "W"}) and not names & {"GM", "FF", "SZ", "PB"}


def _tree(tokens: list[tuple[str, bytes]], data: bytes, end: int) -> tuple[Entry, bool]:
    top = entry = Entry({}, [])
    forks: list[Entry] = []
    name, is_open = "", False  # Whether properties may follow, as they may not after a bracket.
    damage, is_owed = "", False  # Whether a name still waits for its first value.
    for kind, token in tokens:
        if kind == "V" and name:
            entry.properties.setdefault(name, []).append(token)
            is_owed = False
        elif is_owed or kind == "V" or (kind == "I" and not (is_open and token)):
            damage = NOT_SGF
            break
        elif kind == "I":
            name, is_owed = token.decode(), True
        elif token == b";":
            entry.children.append(entry := Entry({}, []))
            name, is_open = "", True
        elif token == b"(":
            forks.append(entry)
            name, is_open = "", False
        else:
            entry, name, is_open = forks.pop(), "", False
    if forks and not damage:
        rest = data[end : end + 100].lstrip()
        is_cut = not rest or (rest.startswith(b"[") and data.find(b"]", end) < 0)
        damage = CUT_SHORT if is_cut else NOT_SGF
    if damage:
        entry.children.append(Entry({}, [], damage))
    return top.children[0], not damage


def spell(properties: Properties) -> bytes:
    given = [(name.encode(), b"][".join(texts)) for name, texts in properties.items() if texts]
    return b"".join([b"%b[%b]" % pair for pair in given])


N = TypeVar("N", Entry, Node[Any])


def serialise(root: N, spell_node: Callable[[N], bytes | None]) -> bytes:
    """Return SGF with one node to a line. A last node that is spelled as None is left out."""
    parts = []
    unwritten: list[N | bytes] = [b")\n", root, b"("]
    while unwritten:
        node = unwritten.pop()
        if isinstance(node, bytes):
            parts.append(node)
            continue
        if (text := spell_node(node)) is not None:
            parts.append(b"\n;" + text if len(parts) > 1 else b";" + text)
        if len(children := node.children) == 1:
            unwritten.append(children[0])
        else:
            for child in reversed(children):
                unwritten += (b")", child, b"(")
    return b"".join(parts)
