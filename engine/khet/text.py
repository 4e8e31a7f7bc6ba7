"""The Khet record, a text file that people can read and edit. docs/files.md has the format."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from textwrap import wrap
from typing import NamedTuple

from engine.core.garbage import uncollected
from engine.khet.notation import BadRow
from engine.khet.pieces import BadNotation, Color, Move, Rules, quoted
from engine.khet.position import Position
from engine.khet.record import FORM
from engine.khet.state import COLORS, FIRE, State
from engine.match.errors import IllegalMove, UnreadableRecord
from engine.match.record import LEVELS, Record
from engine.match.tree import Node, Resign, Tree

HEADING, VERSION = "laserpaws khet", 1
MAX_MOVES = MAX_COMMENTS = 20_000
MAX_WORDS = 200_000  # Room for the most that we write around that many moves.
UNFIRED, FIRES = "...", "fire"
_ASIDE = re.compile(r"#[^\r\n]*|\{((?:\\.|[^\\}])*+)(\}?)", re.DOTALL)
_WORD = re.compile(r"[()]|[^()\s,]+")
KEYS = ("rules", "setup", "position", "to move", "cat", "level", "assisted", "undone", "moves")

Line = tuple[int, str]  # Its number, and its text in lower case with single spaces.


class _Field(NamedTuple):
    """What follows a key, on its own line and on those below."""

    number: int
    value: str
    below: list[Line]


class _Parsed(NamedTuple):
    fields: dict[str, _Field]
    words: list[Line]  # Those under "moves:", each with the number of its line.
    comments: list[str]
    has_remarks: bool


def write(record: Record[State]) -> bytes:
    tree, start = record.tree, record.tree.root.position.position
    trail = set(tree.resumes_at.line())  # In a variation, the place kept is where it branches off.
    undone = sum(node not in trail for node in tree.root.main_line())
    lines = [
        f"Laserpaws Khet {VERSION}",
        f"rules: {start.rules}",
        f"cat: {COLORS[record.cat] if record.cat else 'none'}",
        f"level: {record.level}",
        *(["assisted: yes"] if record.is_assisted else []),
        "position:",
        *("  " + " ".join(f"{token:4}" for token in row.split()).rstrip() for row in start.rows()),
        f"to move: {start.to_move}",
        *([f"undone: {undone}"] if undone else []),
        "moves:",
        *(f"  {line}" for line in _lines(_words(tree.root))),
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _lines(words: Iterator[str]) -> Iterator[str]:
    """A comment stands alone, exactly as it was typed."""
    for is_comment, run in groupby(words, lambda word: word.startswith("{")):
        parts = list(run)
        yield from parts if is_comment else wrap(" ".join(parts), 76, break_on_hyphens=False)


def _comment(node: Node[State]) -> list[str]:
    return ["{" + re.sub(r"[\\}]", r"\\\g<0>", node.comment) + "}"] if node.comment else []


def _turn(node: Node[State]) -> tuple[list[str], Node[State]]:
    """The words for the turn that begins with `node`, and the node that ends it."""
    if isinstance(node.action, Resign):
        return [f"{COLORS[node.action.color]}-resigns", *_comment(node)], node
    unfired = [f"{node.action}{UNFIRED}", *_comment(node)]
    if not node.children:
        return unfired, node
    shot = node.children[0]
    return [*([*unfired, FIRES] if node.comment else [str(node.action)]), *_comment(shot)], shot


def _words(root: Node[State]) -> Iterator[str]:
    """As in chess, a variation stands in brackets after the move that it replaces."""
    unwritten: list[str | Node[State]] = [root, *_comment(root)]
    while unwritten:
        node = unwritten.pop()
        if isinstance(node, str):
            yield node
        elif node.children:
            (words, onward), *others = map(_turn, node.children)
            unwritten.append(onward)
            for other, end in reversed(others):
                unwritten += (")", end, *reversed(other), "(")
            unwritten += reversed(words)


def _decoded(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


def has_heading(content: bytes) -> bool:
    return " ".join(_decoded(content[:400]).lower().split()).startswith(HEADING)


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except (BadNotation, IllegalMove) as error:
        raise UnreadableRecord(f"line {number}: {str(error).rstrip('.')}") from None


@uncollected()
def read(content: bytes) -> Record[State]:
    """Return the game, or raise UnreadableRecord naming the line at fault."""
    fields, words, comments, has_remarks = _parse(content)
    tree = Tree(State(_start(fields)))
    _read_moves(tree.root, words, comments)
    line = [tree.root, *tree.root.main_line()]
    tree.current = line[-1 - _number(fields, "undone", range(len(line)), 0)]
    number, cat, _ = _field(fields, "cat", "none")
    with _blaming(number):
        side = None if cat == "none" else Color.parse(cat).code
    level = _number(fields, "level", LEVELS, FORM.defaults()["level"])
    record = Record(tree, side, level, is_assisted=_field(fields, "assisted", "no").value != "no")
    if "\ufffd" in "".join(comments) and "\ufffd".encode() not in content:
        record.warnings.append("Some text does not fit its character set, utf-8.")
    record.is_partial = has_remarks or bool(record.warnings)
    return record


def check_size(content: bytes) -> None:
    """Raise UnreadableRecord if a file that we have spelled is past a limit."""
    _parse(content)


def _parse(content: bytes) -> _Parsed:
    """Take the text apart, and refuse it before any move is played if it is past a limit."""
    if content.count(b"{") + content.count(b"#") > MAX_COMMENTS:
        raise UnreadableRecord(f"it has more than the limit of {MAX_COMMENTS:,} comments")
    whole = _decoded(content).replace("\r\n", "\n").replace("\r", "\n")
    text, comments, has_remarks = _without_asides(whole)
    if next(islice(_WORD.finditer(text), MAX_WORDS, None), None):
        raise UnreadableRecord(f"it is longer than the limit of {MAX_WORDS:,} words")
    numbered = enumerate(text.splitlines(), 1)
    fields = _fields([(n, " ".join(line.split())) for n, line in numbered if line.strip()])
    start, first, more = _field(fields, "moves", "")
    words = [
        (number, word)
        for number, line in [(start, first), *more]
        for word in _WORD.findall(re.sub(r"(?<![\w^])\d+\.+", " ", line))
    ]
    if sum(word[0] not in "(){" and word != FIRES for _, word in words) > MAX_MOVES:
        raise UnreadableRecord(f"it is longer than the limit of {MAX_MOVES:,} moves")
    return _Parsed(fields, words, comments, has_remarks)


def _without_asides(text: str) -> tuple[str, list[str], bool]:
    """Return the text in lower case with {0}, {1}... for its comments, those, and if it has a #."""
    comments: list[str] = []
    remarks: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if found[1] is None:
            remarks.append(found[0])
            return ""
        if not found[2]:
            number = text.count("\n", 0, found.start()) + 1
            raise UnreadableRecord(f"line {number}: This comment is never closed")
        comments.append(re.sub(r"(?s)\\(.)", r"\1", found[1]))
        return f" {{{len(comments) - 1}}} " + "\n" * found[1].count("\n")

    return _ASIDE.sub(set_aside, text).lower(), comments, bool(remarks)


def _fields(lines: list[Line]) -> dict[str, _Field]:
    (number, heading), *rest = lines or [(1, "")]
    with _blaming(number):
        if not (version := re.fullmatch(rf"{HEADING} ([1-9]\d{{0,8}})", heading)):
            raise BadNotation(f'A Khet record begins with "Laserpaws Khet {VERSION}"')
        if int(version[1]) > VERSION:
            raise BadNotation("It was saved by a newer version of Laserpaws")
    fields: dict[str, _Field] = {}
    key = ""
    for number, line in rest:
        name, colon, value = (part.strip() for part in line.partition(":"))
        with _blaming(number):
            if "{" in line and "moves" not in (key, name):
                raise BadNotation('A comment in braces belongs under "moves:"')
            if not colon and key in ("position", "moves"):
                fields[key].below.append((number, line))
            elif not colon or name not in KEYS:
                raise BadNotation(f"{quoted(name)} is none of {', '.join(f'{k}:' for k in KEYS)}")
            elif name in fields or {name, *fields} >= {"setup", "position"}:
                raise BadNotation(f"{quoted(name)} repeats what an earlier line has settled")
            else:
                key, fields[name] = name, _Field(number, value, [])
    return fields


def _field(fields: dict[str, _Field], key: str, default: str) -> _Field:
    return fields.get(key, _Field(0, default, []))


def _number(fields: dict[str, _Field], key: str, allowed: range, default: int) -> int:
    number, value, _ = _field(fields, key, str(default))
    with _blaming(number):
        if value not in map(str, allowed):
            raise BadNotation(f"{key} runs from {allowed[0]} to {allowed[-1]}, not {quoted(value)}")
    return int(value)


def _start(fields: dict[str, _Field]) -> Position:
    number, value, _ = _field(fields, "rules", Rules.BASIC)
    with _blaming(number):
        rules = Rules.parse(value.replace(" ", ""))
    number, value, _ = _field(fields, "to move", Color.SILVER)
    with _blaming(number):
        to_move = Color.parse(value)
    number, value, below = fields.get("position") or _field(fields, "setup", "classic")
    lines = [(number, value), *below] if value else below
    with _blaming(number):
        if "position" in fields:
            rows = [row for _, row in lines]
        else:
            rows = Position.start(rules, value).rows()
        try:
            return Position.from_rows(rules, rows, to_move)
        except BadRow as error:
            with _blaming(lines[error.row][0]):
                raise


def _read_moves(node: Node[State], words: list[Line], comments: list[str]) -> None:
    before: Node[State] | None = None  # Where the last turn began.
    open_brackets: list[tuple[int, Node[State], Node[State]]] = []
    said: dict[Node[State], list[str]] = {}
    for number, word in words:
        with _blaming(number):
            if word.startswith("{"):
                said.setdefault(node, []).append(comments[int(word[1:-1])])
            elif word == FIRES:
                node = node.follow(FIRE)
            elif word == "(" and before:
                open_brackets.append((number, before, node))
                node = before
                before = None
            elif word == ")" and open_brackets:
                _, before, node = open_brackets.pop()
            else:
                before, node = node, _read_turn(node, word)
    for commented, texts in said.items():
        commented.comment = "\n".join(filter(None, texts))
    if open_brackets:
        raise UnreadableRecord(f"line {open_brackets[-1][0]}: This bracket is never closed")


def _read_turn(node: Node[State], word: str) -> Node[State]:
    if word.endswith("-resigns"):
        return node.follow(Resign(Color.parse(word.removesuffix("-resigns")).code))
    move = Move.parse(word.removesuffix(UNFIRED))
    try:
        moved = node.add(move, node.position.after(move))
    except IllegalMove as error:
        raise IllegalMove(f"{move} is illegal. {error}") from None
    return moved if word.endswith(UNFIRED) else moved.follow(FIRE)
