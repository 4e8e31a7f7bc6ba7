"""The Khet record, a text file that people can read and edit. docs/files.md has the format."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, groupby, islice
from textwrap import wrap
from typing import NamedTuple

from engine.core.garbage import uncollected
from engine.core.translation import _
from engine.khet.notation import BadRow
from engine.khet.pieces import BadNotation, Color, Move, Rules, quoted
from engine.khet.position import Position
from engine.khet.state import COLORS, FIRE, State
from engine.match.clock import TimeControl
from engine.match.errors import IllegalMove, UnreadableRecord
from engine.match.record import LEVELS, USUAL_LEVEL, Record, Seat
from engine.match.tree import Node, Resign, TimeOut, Tree

HEADING, VERSION = "laserpaws khet", 2
MAX_MOVES = MAX_COMMENTS = 20_000
MAX_WORDS = 200_000  # Room for the most that we write around that many moves.
UNFIRED, FIRES = "...", "fire"
_ASIDE = re.compile(
    r"#[^\r\n]*|\{((?:\\.|[^\\}])*+)(\}?)|^[ \t]*((?:silver|red)[ \t]*:)([^\n]*)",
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_WORD = re.compile(r"[()]|[^()\s,]+")
CONCESSIONS = {"resigns": Resign, "times-out": TimeOut}
KEYS = (
    "rules",
    "setup",
    "position",
    "to move",
    "cat",
    "level",
    "silver",
    "red",
    "clock",
    "assisted",
    "rated",
    "undone",
    "moves",
)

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
    taken = set(tree.resumes_at.line())  # In a variation, the place kept is where it branches off.
    undone = sum(node not in taken for node in tree.root.main_line())
    lines = [
        f"Laserpaws Khet {VERSION}",
        f"rules: {start.rules}",
        *(f"{key}: {value}" for key, value in _terms(record).items() if value),
        "position:",
        *("  " + " ".join(f"{token:4}" for token in row.split()).rstrip() for row in start.rows()),
        f"to move: {start.to_move}",
        *([f"undone: {undone}"] if undone else []),
        "moves:",
        *(f"  {line}" for line in _lines(_words(tree.root))),
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _terms(record: Record[State]) -> dict[str, object]:
    bots = sorted(record.bots)
    names = {COLORS[side].value: seat.name for side, seat in record.seats.items() if not seat.level}
    return {
        "cat": " ".join(COLORS[side] for side in bots) or "none",
        "level": " ".join(str(record.seats[side].level) for side in bots),
        **{color: " ".join(name.split()) for color, name in names.items()},
        "clock": record.time_control,
        "assisted": record.is_assisted and "yes",
        "rated": record.challenger and not record.is_rated and "no",
    }


def _time_left(node: Node[State]) -> str:
    clocks = (node.clocks or {}).values()
    return "".join(f"@{c.seconds:.2f}" + (f"/{c.overtime}" if c.overtime else "") for c in clocks)


def _lines(words: Iterator[str]) -> Iterator[str]:
    """Yield the words wrapped into lines. A comment stands alone, exactly as it was typed."""
    for is_comment, run in groupby(words, lambda word: word.startswith("{")):
        parts = list(run)
        yield from parts if is_comment else wrap(" ".join(parts), 76, break_on_hyphens=False)


def _comment(node: Node[State]) -> list[str]:
    return ["{" + re.sub(r"[\\}]", r"\\\g<0>", node.comment) + "}"] if node.comment else []


def _turn(node: Node[State]) -> tuple[list[str], Node[State]]:
    """Return the words for the turn that begins with `node`, and the node that ends it."""
    if isinstance(node.action, Resign):
        deed = next(word for word, kind in CONCESSIONS.items() if type(node.action) is kind)
        return [f"{COLORS[node.action.color]}-{deed}{_time_left(node)}", *_comment(node)], node
    unfired = [f"{node.action}{UNFIRED}{_time_left(node)}", *_comment(node)]
    if not node.children:
        return unfired, node
    shot = node.children[0]
    *first, last = [*unfired, FIRES] if node.comment else [str(node.action)]
    return [*first, last + _time_left(shot), *_comment(shot)], shot


def _words(root: Node[State]) -> Iterator[str]:
    """Yield the moves' words. A variation stands in brackets after the move that it replaces."""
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
    except UnreadableRecord:
        raise
    except ValueError as error:
        raise UnreadableRecord(
            _("line {number}: {cause}").format(number=number, cause=str(error).rstrip("."))
        ) from None


@uncollected()
def read(content: bytes) -> Record[State]:
    """Return the game, or raise UnreadableRecord naming the line at fault."""
    fields, words, comments, has_remarks = _parse(content)
    tree = Tree(State(_start(fields)))
    number, spec, _below = _field(fields, "clock", "none")
    with _blaming(number):
        record = Record(tree, _seats(fields, comments), TimeControl.parse(spec))
    _read_moves(tree.root, words, comments, record.time_control)
    line = [tree.root, *tree.root.main_line()]
    tree.current = line[-1 - _number(fields, "undone", range(len(line)), 0)]
    record.is_assisted = _field(fields, "assisted", "no").value != "no"
    # Version 1 does not say whether a game has been rated, which only an undo can hide.
    is_doubtful = record.is_assisted and fields[HEADING].value == "1"
    record.is_rated = _field(fields, "rated", "yes").value != "no" and not is_doubtful
    if "\ufffd" in "".join(comments) and "\ufffd".encode() not in content:
        record.warnings.append(
            _("Some text does not fit its character set, {name}.").format(name="utf-8")
        )
    record.is_partial = has_remarks or bool(record.warnings)
    return record


def _seats(fields: dict[str, _Field], asides: list[str]) -> dict[int, Seat]:
    number, colors, _below = _field(fields, "cat", "none")
    with _blaming(number):
        bots = [] if colors == "none" else [Color.parse(word).code for word in colors.split(" ")]
    number, levels, _below = _field(fields, "level", str(USUAL_LEVEL))
    with _blaming(number):
        if not set(given := levels.split(" ")) <= set(map(str, LEVELS)) or len(given) > max(
            len(bots), 1
        ):
            raise BadNotation(
                _("level runs from {first} to {last}, not {text}").format(
                    first=LEVELS[0], last=LEVELS[-1], text=quoted(levels)
                )
            )
    names = {
        side: asides[int(fields[color].value)] for side, color in COLORS.items() if color in fields
    }
    by_side = dict(zip(bots, cycle(map(int, given))))
    return {side: Seat(names.get(side, ""), by_side.get(side)) for side in COLORS}


def check_size(content: bytes) -> None:
    """Raise UnreadableRecord if a file that we have spelled is past a limit."""
    _parse(content)


def _parse(content: bytes) -> _Parsed:
    """Take the text apart, and refuse it before any move is played if it is past a limit."""
    if content.count(b"{") + content.count(b"#") > MAX_COMMENTS:
        raise UnreadableRecord(
            _("it has more than the limit of {limit:,} comments").format(limit=MAX_COMMENTS)
        )
    whole = _decoded(content).replace("\r\n", "\n").replace("\r", "\n")
    text, comments, has_remarks = _without_asides(whole)
    if next(islice(_WORD.finditer(text), MAX_WORDS, None), None):
        raise UnreadableRecord(
            _("it is longer than the limit of {limit:,} words").format(limit=MAX_WORDS)
        )
    numbered = enumerate(text.splitlines(), 1)
    fields = _fields([(n, " ".join(line.split())) for n, line in numbered if line.strip()])
    start, first, more = _field(fields, "moves", "")
    words = [
        (number, word)
        for number, line in [(start, first), *more]
        for word in _WORD.findall(re.sub(r"(?<![\w^@])\d+\.+", " ", line))
    ]
    if (
        sum(word[0] not in "(){" and not word.startswith(FIRES) for _number, word in words)
        > MAX_MOVES
    ):
        raise UnreadableRecord(
            _("it is longer than the limit of {limit:,} moves").format(limit=MAX_MOVES)
        )
    return _Parsed(fields, words, comments, has_remarks)


def _without_asides(text: str) -> tuple[str, list[str], bool]:
    """Return the text in lower case with {0}, {1}... for its comments, those, and if it has a #."""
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
            number = text.count("\n", 0, found.start()) + 1
            raise UnreadableRecord(
                _("line {number}: This comment is never closed").format(number=number)
            )
        comments.append(re.sub(r"(?s)\\(.)", r"\1", found[1]))
        return f" {{{len(comments) - 1}}} " + "\n" * found[1].count("\n")

    return _ASIDE.sub(set_aside, text).lower(), comments, bool(remarks)


def _fields(lines: list[Line]) -> dict[str, _Field]:
    (number, heading), *rest = lines or [(1, "")]
    with _blaming(number):
        if not (version := re.fullmatch(rf"{HEADING} ([1-9]\d{{0,8}})", heading)):
            raise BadNotation(
                _('A Khet record begins with "Laserpaws Khet {version}"').format(version=VERSION)
            )
        if int(version[1]) > VERSION:
            raise BadNotation(_("It was saved by a newer version of Laserpaws"))
    fields = {HEADING: _Field(number, version[1], [])}
    key = ""
    for number, line in rest:
        name, colon, value = (part.strip() for part in line.partition(":"))
        with _blaming(number):
            if "{" in line and "moves" not in (key, name):
                raise BadNotation(_('A comment in braces belongs under "moves:"'))
            if not colon and key in ("position", "moves"):
                fields[key].below.append((number, line))
            elif not colon or name not in KEYS:
                raise BadNotation(
                    _("{text} is none of {keys}").format(
                        text=quoted(name), keys=", ".join(f"{k}:" for k in KEYS)
                    )
                )
            elif name in fields or {name, *fields} >= {"setup", "position"}:
                raise BadNotation(
                    _("{text} repeats what an earlier line has settled").format(text=quoted(name))
                )
            else:
                key, fields[name] = name, _Field(number, value, [])
    return fields


def _field(fields: dict[str, _Field], key: str, default: str) -> _Field:
    return fields.get(key, _Field(0, default, []))


def _number(fields: dict[str, _Field], key: str, allowed: range, default: int) -> int:
    number, value, _below = _field(fields, key, str(default))
    with _blaming(number):
        if value not in map(str, allowed):
            raise BadNotation(
                _("{key} runs from {first} to {last}, not {text}").format(
                    key=key, first=allowed[0], last=allowed[-1], text=quoted(value)
                )
            )
    return int(value)


def _start(fields: dict[str, _Field]) -> Position:
    number, value, _below = _field(fields, "rules", Rules.BASIC)
    with _blaming(number):
        rules = Rules.parse(value.replace(" ", ""))
    number, value, _below = _field(fields, "to move", Color.SILVER)
    with _blaming(number):
        to_move = Color.parse(value)
    number, value, below = fields.get("position") or _field(fields, "setup", "classic")
    lines = [(number, value), *below] if value else below
    with _blaming(number):
        if "position" in fields:
            rows = [row for _number, row in lines]
        else:
            rows = Position.start(rules, value).rows()
        try:
            return Position.from_rows(rules, rows, to_move)
        except BadRow as error:
            with _blaming(lines[error.row][0]):
                raise


def _read_moves(
    node: Node[State], words: list[Line], comments: list[str], control: TimeControl | None
) -> None:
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
                node = before
                before = None
            elif word == ")" and open_brackets:
                _number, before, node = open_brackets.pop()
            else:
                before, node = node, _read_turn(node, word)
            if time_left and not control:
                raise BadNotation(_('A time needs a "clock:" line'))
            if time_left and control:
                node.clocks = {node.before.turn: control.read(*time_left.partition("/")[::2])}
    for commented, texts in said.items():
        commented.comment = "\n".join(filter(None, texts))
    if open_brackets:
        raise UnreadableRecord(
            _("line {number}: This bracket is never closed").format(number=open_brackets[-1][0])
        )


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
