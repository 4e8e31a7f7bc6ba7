"""SGF to a game: its moves, variations and blasts. Comments and marks are not read."""

import codecs
import re
from collections.abc import Iterator

from sgfmill import sgf_grammar

from engine.go.actions import Action, Count, Edit, Mark, Play, Recorded, Resume
from engine.go.board import BLACK, EMPTY, PASS, handicap_points, opponent
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.sgf import values
from engine.go.sgf.header import empty_record, text_of
from engine.go.sgf.values import COLORS, Properties, read_point, read_points
from engine.match.errors import IllegalMove, UnreadableRecord
from engine.match.record import Record
from engine.match.tree import Node, Resign

# Files keep the name of an old character set while using its successor's characters.
SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


def read(content: bytes) -> Record[Position]:
    """Return the first game in the file, or raise UnreadableRecord."""
    try:
        text, warnings = _decode(content)
        coarse = sgf_grammar.parse_sgf_game(data := text.encode())
        record = empty_record(coarse.sequence[0])
        record.warnings += warnings
        if sgf_grammar.tokenise(data, sgf_grammar.tokenise(data)[1])[0]:
            record.warnings.append("The file holds more games. Only the first is read.")
        _set_handicap(record, coarse)
    except ValueError as error:
        raise UnreadableRecord(str(error)) from error
    _read_variations(record, coarse)
    return record


def _decode(content: bytes) -> tuple[str, list[str]]:
    """Text comes before grammar: a Shift-JIS character can end in the byte of a backslash."""
    import chardet  # Here, since it costs a start 25 ms.

    declared = re.search(rb"(?<![A-Z])CA\s*\[\s*([\w.-]+)\s*\]", content)
    try:
        name = codecs.lookup(declared[1].decode() if declared else "").name
        text = content.decode(SUPERSETS.get(name, name), errors="replace")
    except LookupError:  # It names none, or none that exists.
        name = chardet.detect(content)["encoding"] or "utf-8"
        text = content.decode(name, errors="replace")
    return text, [f"Some text does not fit its character set, {name}."] if "\ufffd" in text else []


def _set_handicap(record: Record[Position], coarse: sgf_grammar.Coarse_game_tree) -> None:
    """Where a file names a handicap but places no stones, put them on the star points."""
    start = record.tree.root.position
    for properties in sgf_grammar.main_sequence_iter(coarse):
        if "AB" in properties or "B" in properties:
            return
        if "W" in properties:
            break
    stones = handicap_points(start.setup.size, start.setup.handicap)
    if len(stones) != start.setup.handicap:
        record.warnings.append(f"A handicap of {start.setup.handicap} has no fixed points here.")
    edit = Edit(tuple((stone, BLACK) for stone in stones), start.turn)
    record.tree.root.position = start.after(edit)


def _read_variations(record: Record[Position], coarse: sgf_grammar.Coarse_game_tree) -> None:
    here = None
    unread = [(record.tree.root, coarse)]
    while unread:
        node, branch = unread.pop()
        try:
            for properties in branch.sequence:
                for action in _actions(properties, node.position):
                    node = _follow(node, action, record.warnings, is_trunk=branch is coarse)
                if values.HERE in properties:
                    here = node
        except ValueError as error:
            record.warnings.insert(0, f"Reading stopped at move {_number(node)}: {error}")
        else:
            unread += [(node, child) for child in reversed(branch.children)]
    last, result = record.tree.last(), text_of(coarse.sequence[0], "RE").upper()
    if result[:3] in ("B+R", "W+R") and not last.position.is_over:
        last.follow(Resign(opponent(COLORS[result[0]])))
    record.tree.current = here or record.tree.last()


def _number(node: Node[Position]) -> int:
    return sum(node.position.turns_taken.values()) + 1


def _follow(
    node: Node[Position], action: Action, warnings: list[str], *, is_trunk: bool
) -> Node[Position]:
    position = node.position
    if isinstance(action, Edit) and is_trunk and not node.parent:
        node.position = position.after(action)
        return node
    if isinstance(action, Recorded) and (action.color, "move") == (position.turn, position.stage):
        try:
            return node.add(Play(action.point), position.play(action.point))
        except IllegalMove as error:
            warnings.append(f"Move {_number(node)} is illegal. {error}")
    return node.add(action, position.after(action))


def _actions(properties: Properties, position: Position) -> Iterator[Action]:
    size = position.setup.size
    if values.BLAST in properties:
        points = [read_point(part, size) for part in properties[values.BLAST][0].split(b":")]
        yield Blast(points[-1], points[0] if len(points) > 1 else PASS)
        return
    changes = tuple(
        (point, content)
        for content, name in values.SETUP.items()
        for point in read_points(properties.get(name, []), size)
    )
    if changes or "PL" in properties:
        yield Edit(changes, COLORS.get(text_of(properties, "PL").upper(), position.turn))
    for letter, color in COLORS.items():
        for value in properties.get(letter, []):
            yield Recorded(read_point(value, size), color)
    if values.RESUME in properties:
        yield Resume()
    if loser := COLORS.get(text_of(properties, values.RESIGN)):
        yield Resign(loser)
    for name, action in ((values.MARKED, Mark), (values.DEAD, Count)):
        if name in properties:
            dead = read_points(properties[name], size)
            yield action(frozenset(stone for stone in dead if position.cells[stone] != EMPTY))
