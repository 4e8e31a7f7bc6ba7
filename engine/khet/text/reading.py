"""A Khet record's text to a game, with its variations, comments and marks."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from typing import NamedTuple, TypeVar, cast

from engine.core.garbage import uncollected
from engine.core.translation import _
from engine.khet.notation import BadRow
from engine.khet.pieces import BadNotation, Color, Move, Rules, quoted
from engine.khet.position import Position
from engine.khet.state import COLORS, FIRE, State
from engine.khet.text.syntax import (
    ANALYSIS,
    CONCESSIONS,
    DETAILS,
    FIRES,
    HEADING,
    MARK,
    UNFIRED,
    VERSION,
)
from engine.match.characters import HOST
from engine.match.clock import TimeControl
from engine.match.errors import IllegalMove, UnreadableRecord, check_limit
from engine.match.levels import SPELLED_STEPS, USUAL_LEVEL
from engine.match.markup import Marker, Shape
from engine.match.record import Record, Seat
from engine.match.tree import Node, Tree

MAX_MOVES = MAX_COMMENTS = 20_000
MAX_WORDS = 200_000  # Room for the most that we write around that many moves.
_ASIDE = re.compile(
    r"#[^\r\n]*|\{((?:\\.|[^\\}])*+)(\}?)|^[ \t]*((?:silver|red|date|event)[ \t]*:)([^\n]*)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_WORD = re.compile(r"[()]|[^()\s,]+")
_START_KEYS = ("rules", "setup", "position", "to move")
_TERM_KEYS = (
    "cat",
    "animal",
    "quest",
    "level",
    "silver",
    "red",
    "clock",
    "assisted",
    "rated",
    "study",
)
KEYS = (*_START_KEYS, *_TERM_KEYS, *DETAILS, "undone", "moves")

T = TypeVar("T")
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
    remarks: list[str]


def _unescaped(text: str) -> str:
    return re.sub(r"(?s)\\(.)", r"\1", text)


def _take_notes(node: Node[State], texts: list[str], *, has_marks: bool) -> None:
    """Give the node what stood in its braces. The texts still have their backslashes."""
    marks = [MARK.fullmatch(text) if has_marks else None for text in texts]
    words = (text for text, mark in zip(texts, marks, strict=True) if text and not mark)
    node.comment = "\n".join(map(_unescaped, words))
    node.markup = tuple(
        Marker(cast(Shape, mark[1] or "label"), mark[2] or mark[3], _unescaped(mark[4] or ""))
        for mark in filter(None, marks)
    )


def _decoded(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


def has_heading(content: bytes) -> bool:
    return " ".join(_decoded(content[:400]).lower().split()).startswith(HEADING)


def _fault(number: int, cause: str) -> UnreadableRecord:
    return UnreadableRecord(_("line {number}: {cause}").format(number=number, cause=cause))


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except UnreadableRecord:
        raise
    except ValueError as error:
        raise _fault(number, str(error).rstrip(".")) from None


@uncollected()
def read(content: bytes) -> Record[State]:
    """Return the game, or raise UnreadableRecord naming the line at fault."""
    fields, words, comments, remarks = _parse(content)
    tree = Tree(State(_start(fields)))
    control = _value(fields, "clock", "none", TimeControl.parse)
    host = _field(fields, "animal", HOST.key).value
    record = Record(tree, _seats(fields, comments), control, host_key=host)
    record.quest = _field(fields, "quest", "").value
    for node, texts in _read_moves(tree.root, words, comments, control).items():
        _take_notes(node, texts, has_marks=fields[HEADING].value != "1")
    line = [tree.root, *tree.root.main_line()]
    undone = _value(fields, "undone", "0", partial(_number, "undone", range(len(line))))
    tree.current = line[-1 - undone]
    record.is_assisted = _field(fields, "assisted", "no").value != "no"
    record.is_foreign = _field(fields, "study", "no").value != "no"
    details = ((label, fields.get(key)) for key, label in DETAILS.items())
    record.about = {label: comments[int(field.value)] for label, field in details if field}
    # Version 1 does not say whether a game has been rated, which only an undo can hide.
    is_doubtful = record.is_assisted and fields[HEADING].value == "1"
    record.is_rated = _field(fields, "rated", "yes").value != "no" and not is_doubtful
    if "\ufffd" in "".join(comments) and "\ufffd".encode() not in content:
        warning = _("Some text does not fit its character set, {name}.")
        record.warnings.append(warning.format(name="utf-8"))
    for remark in remarks:
        tree.keep_analysis(remark.removeprefix(ANALYSIS))
    has_remarks = not all(remark.startswith(ANALYSIS) for remark in remarks)
    record.is_partial = has_remarks or bool(record.warnings)
    return record


def _seats(fields: dict[str, _Field], asides: list[str]) -> dict[int, Seat]:
    def sides(text: str) -> list[int]:
        return [] if text == "none" else [Color.parse(word).code for word in text.split(" ")]

    def levels(text: str) -> list[float]:
        return [_level(word) for word in text.split(" ", max(len(bots) - 1, 0))]

    bots = _value(fields, "cat", "none", sides)
    by_side = dict(zip(bots, cycle(_value(fields, "level", f"{USUAL_LEVEL:g}", levels))))
    names = {color.code: asides[int(fields[color].value)] for color in Color if color in fields}
    return {side: Seat(names.get(side, ""), by_side.get(side)) for side in COLORS}


def check_size(content: bytes) -> None:
    """Raise UnreadableRecord if a file that we have spelled is past a limit."""
    _parse(content)


def _parse(content: bytes) -> _Parsed:
    """Take the text apart, and refuse it before any move is played if it is past a limit."""
    asides = content.count(b"{") + content.count(b"#")
    check_limit(asides, MAX_COMMENTS, _("it has more than the limit of {limit:,} comments"))
    whole = _decoded(content).replace("\r\n", "\n").replace("\r", "\n")
    text, comments, remarks = _without_asides(whole)
    length = sum(1 for _word in islice(_WORD.finditer(text), MAX_WORDS + 1))
    check_limit(length, MAX_WORDS, _("it is longer than the limit of {limit:,} words"))
    numbered = enumerate(text.splitlines(), 1)
    fields = _fields([(n, " ".join(line.split())) for n, line in numbered if line.strip()])
    start, first, more = _field(fields, "moves", "")
    words = [
        (number, word)
        for number, line in [(start, first), *more]
        for word in _WORD.findall(re.sub(r"(?<![\w^@])\d+\.+", " ", line))
    ]
    moves = sum(word[0] not in "(){" and not word.startswith(FIRES) for _number, word in words)
    check_limit(moves, MAX_MOVES, _("it is longer than the limit of {limit:,} moves"))
    return _Parsed(fields, words, comments, remarks)


def _without_asides(text: str) -> tuple[str, list[str], list[str]]:
    """Return the text in lower case with {0}, {1}... for its comments, those, and its remarks."""
    comments: list[str] = []
    remarks: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        if found[3]:  # A name keeps its capitals, and whatever markup it has.
            comments.append(found[4].strip())
            return f"{found[3]} {len(comments) - 1}"
        if found[1] is None:
            remarks.append(found[0])
            return ""
        if not found[2]:
            raise _fault(text.count("\n", 0, found.start()) + 1, _("This comment is never closed"))
        comments.append(found[1])
        return f" {{{len(comments) - 1}}} " + "\n" * found[1].count("\n")

    return _ASIDE.sub(set_aside, text).lower(), comments, remarks


def _fields(lines: list[Line]) -> dict[str, _Field]:
    (number, heading), *rest = lines or [(1, "")]
    if not (version := re.fullmatch(rf"{HEADING} ([1-9]\d{{0,8}})", heading)):
        sentence = _('A Khet record begins with "Laserpaws Khet {version}"')
        raise _fault(number, sentence.format(version=VERSION))
    if int(version[1]) > VERSION:
        raise _fault(number, _("It was saved by a newer version of Laserpaws"))
    fields, key = {HEADING: _Field(number, version[1], [])}, ""
    for number, line in rest:
        name, colon, value = (part.strip() for part in line.partition(":"))
        if "{" in line and "moves" not in (key, name):
            raise _fault(number, _('A comment in braces belongs under "moves:"'))
        if not colon and key in ("position", "moves"):
            fields[key].below.append((number, line))
        elif not colon or name not in KEYS:
            keys = ", ".join(f"{each}:" for each in KEYS)
            raise _fault(number, _("{text} is none of {keys}").format(text=quoted(name), keys=keys))
        elif name in fields or {name, *fields} >= {"setup", "position"}:
            sentence = _("{text} repeats what an earlier line has settled")
            raise _fault(number, sentence.format(text=quoted(name)))
        else:
            key, fields[name] = name, _Field(number, value, [])
    return fields


def _field(fields: dict[str, _Field], key: str, default: str) -> _Field:
    return fields.get(key, _Field(0, default, []))


def _value(fields: dict[str, _Field], key: str, default: str, parse: Callable[[str], T]) -> T:
    number, value, _below = _field(fields, key, default)
    with _blaming(number):
        return parse(value)


def _level(text: str) -> float:
    if text not in SPELLED_STEPS:
        sentence = _("level runs from 1 to 10 in quarters, such as 4 or 4.25, not {text}")
        raise BadNotation(sentence.format(text=quoted(text)))
    return SPELLED_STEPS[text]


def _number(key: str, allowed: range, text: str) -> int:
    if text not in map(str, allowed):
        sentence = _("{key} runs from {first} to {last}, not {text}")
        first, last = allowed[0], allowed[-1]
        raise BadNotation(sentence.format(key=key, first=first, last=last, text=quoted(text)))
    return int(text)


def _start(fields: dict[str, _Field]) -> Position:
    rules = _value(fields, "rules", Rules.BASIC, lambda text: Rules.parse(text.replace(" ", "")))
    to_move = _value(fields, "to move", Color.SILVER, Color.parse)
    if "position" not in fields:
        setup = _value(fields, "setup", "classic", partial(Position.start, rules))
        return replace(setup, to_move=to_move)
    number, value, below = fields["position"]
    lines = [(number, value), *below] if value else below
    with _blaming(number):
        try:
            return Position.from_rows(rules, [row for _number, row in lines], to_move)
        except BadRow as error:
            raise _fault(lines[error.row][0], str(error).rstrip(".")) from None


def _read_moves(
    node: Node[State], words: list[Line], comments: list[str], control: TimeControl | None
) -> dict[Node[State], list[str]]:
    """Add the moves to the tree, and return what stands in braces at each node."""
    before: Node[State] | None = None  # Where the last turn began.
    open_brackets: list[tuple[int, Node[State], Node[State]]] = []
    said: dict[Node[State], list[str]] = {}
    for number, text in words:
        word, _at, time_left = text.partition("@")
        with _blaming(number):
            if word.startswith("{"):
                said.setdefault(node, []).append(comments[int(word[1:-1])])
            elif word == FIRES:
                node = node.follow(FIRE)
            elif word == "(" and before:
                open_brackets.append((number, before, node))
                node, before = before, None
            elif word == ")" and open_brackets:
                _number, before, node = open_brackets.pop()
            else:
                before, node = node, _read_turn(node, word)
            if time_left and not control:
                raise BadNotation(_('A time needs a "clock:" line'))
            if time_left and control:
                node.clocks = {node.before.turn: control.read(*time_left.partition("/")[::2])}
    if open_brackets:
        raise _fault(open_brackets[-1][0], _("This bracket is never closed"))
    return said


def _read_turn(node: Node[State], word: str) -> Node[State]:
    color, _dash, deed = word.partition("-")
    if deed in CONCESSIONS:
        return node.follow(CONCESSIONS[deed](Color.parse(color).code))
    move = Move.parse(word.removesuffix(UNFIRED))
    try:
        moved = node.add(move, node.position.after(move))
    except IllegalMove as error:
        raise IllegalMove(_("{move} is illegal. {cause}").format(move=move, cause=error)) from None
    return moved if word.endswith(UNFIRED) else moved.follow(FIRE)
