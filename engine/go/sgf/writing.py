"""A game to SGF FF[4] in UTF-8, with all that was read and the rest of its collection."""

from datetime import date
from functools import cache

import numpy as np

from engine.go.actions import Count, Edit, Mark, Play, Recorded, Resume
from engine.go.board import WHITE, Cells, empty_cells, opponent, points_of
from engine.go.position import Position
from engine.go.powers import Blast, Powers
from engine.go.sgf import rules, values
from engine.go.sgf.grammar import Entry, Properties, serialise, spell
from engine.go.sgf.header import ABOUT, winner_by_resignation
from engine.go.sgf.notes import write_notes
from engine.go.sgf.players import bots_ranks, write_clocks, write_seats, write_time_control
from engine.go.sgf.values import LETTERS, text_of, write_point, write_text
from engine.match.characters import HOST
from engine.match.record import Record
from engine.match.tree import Node, Resign, TimeOut

FORMAT: Properties = {"FF": [b"4"], "CA": [b"UTF-8"]}


def write(record: Record[Position]) -> bytes:
    """Return the whole file, with the rest of the record's collection."""
    if not (collection := record.collection):
        return write_game(record)
    game = write_game(record, is_chosen=collection.place > 0)
    texts, place = collection.texts, collection.place
    return b"".join([*texts[:place], game, *texts[place + 1 :]])


def write_untouched(game: Entry) -> bytes:
    """Return another game of the collection as SGF. It need make no sense to us."""
    rest = {name: texts for name, texts in game.properties.items() if name != values.CHOSEN}
    root = Entry(FORMAT | rest | FORMAT, game.children)
    return serialise(root, lambda entry: None if entry.damage else spell(entry.properties))


def write_game(record: Record[Position], *, is_chosen: bool = False) -> bytes:
    tree, last = record.tree, record.tree.last()
    size = tree.root.position.setup.size
    here = None if tree.resumes_at is last else tree.resumes_at
    unwritten = last if _goes_without_saying(last, tree.root.extras or {}) else None
    turns = {tree.root: tree.root.position.turn}  # Who is to play, without making every position.

    def spell_node(node: Node[Position]) -> bytes | None:
        action = node.action
        if not node.parent:
            properties = _root(record, last) | {values.CHOSEN: [b""] if is_chosen else []}
            return spell(properties | {values.HERE: [b""] if node is here else []})
        if isinstance(action, Play):
            color = turns[node.parent]
            text, turns[node] = _move(action.point, color), opponent(color)
        elif isinstance(action, Recorded):
            text, turns[node] = _move(action.point, action.color), opponent(action.color)
        elif node is unwritten:
            return None
        elif isinstance(action, Edit):
            is_unsaid = action.turn != turns[node.parent] and "PL" not in (node.extras or ())
            player = [LETTERS[action.turn].encode()] if is_unsaid else []
            is_kept = any(name in (node.extras or ()) for name in values.SETUP.values())
            stones = {} if is_kept else _setup(dict(action.changes))
            text, turns[node] = spell(stones | {"PL": player}), action.turn
        else:
            text, turns[node] = spell(_action(node)), node.position.turn
        if node.clocks:
            text += spell(write_clocks(node.clocks))
        if node.comment or node.markup or node.extras:
            text += spell(write_notes(node, size))
        return text + spell({values.HERE: [b""]}) if node is here else text

    if not tree.analysis:
        return serialise(tree.root, spell_node)
    # It ends the file, so that damage to it can cost no move.
    holder, lines = _last_written(tree.root, unwritten), tree.analysis_lines()
    analysis = spell({values.ANALYSIS: [line.encode() for line in lines]}).replace(b"][", b"]\n[")

    def with_analysis(node: Node[Position]) -> bytes | None:
        return (spell_node(node) or b"") + analysis if node is holder else spell_node(node)

    return serialise(tree.root, with_analysis)


def _last_written(node: Node[Position], unwritten: Node[Position] | None) -> Node[Position]:
    while node.children and node.children[-1] is not unwritten:
        node = node.children[-1]
    return node


def _goes_without_saying(last: Node[Position], extras: Properties) -> bool:
    """Return whether the last node is a resignation that the file's own RE already tells."""
    if not (isinstance(last.action, Resign) and last.parent) or last.comment:
        return False
    is_alone = len(last.parent.children) == 1
    return is_alone and winner_by_resignation(extras) == opponent(last.action.color)


def _root(record: Record[Position], last: Node[Position]) -> Properties:
    root, result = record.tree.root, last.position.result
    start, extras = root.position, root.extras or {}
    setup = start.setup
    is_official = record.is_study and "RE" in extras  # No count of ours overrules it.
    defaults = {
        "GM": 1,
        "SZ": setup.size,
        "KM": f"{setup.komi:g}",
        "HA": setup.handicap or None,
        "RU": rules.name_of(setup),
        "DT": date.today(),
        **bots_ranks(record),
    }
    settled = {
        "PL": LETTERS[start.turn] if setup.handicap or start.turn == WHITE else None,
        **{
            f"P{letter}": record.seats[color].name
            for color, letter in LETTERS.items()
            if record.seats[color].name != text_of(extras, f"P{letter}")
        },
        "RE": None if _goes_without_saying(last, extras) or is_official else result,
        **_edited_details(record, extras, has_result=bool(result)),
        values.UNFINISHED: "" if winner_by_resignation(extras) and not result else None,
        values.ASSISTED: "" if record.is_assisted else None,
        values.VERSION: None if record.is_study else values.FORMAT_VERSION,
        values.UNRATED: "" if record.challenger and not record.is_rated else None,
        values.NO_ENGINE: None if record.allows_engine else "",
        values.POWERS: None if setup.powers.mode == "none" else _schedule(setup.powers),
        values.CAPTURE_GOAL: setup.capture_goal or None,
        values.HOST: None if record.host_key == HOST.key else record.host_key,
        values.QUEST: record.quest or None,
    }
    first, final = (
        {name: [write_text(value)] for name, value in fields.items() if value is not None}
        for fields in (defaults, settled)
    )
    stones = _net_change(empty_cells(setup.size), start.cells)
    properties = first | write_notes(root, setup.size) | final | write_seats(record) | stones
    if record.time_control:
        properties |= write_time_control(record.time_control)
    return FORMAT | dict(sorted(properties.items(), key=lambda item: _rank(item[0])))


def _edited_details(
    record: Record[Position], extras: Properties, *, has_result: bool
) -> dict[str, str]:
    """Return the details that differ from the file's. A game that we saw end has its own result."""
    is_result_free = record.is_study and not has_result
    return {
        names[0]: text
        for label, names in ABOUT.items()
        if (text := record.about.get(label, "")) != text_of(extras, *names)
        and (label != "Result" or is_result_free)
    }


def _schedule(powers: Powers) -> str:
    """Return the powers as `header.POWERS_PATTERN` reads them."""
    first, every, last = powers.turns.start, powers.turns.step, powers.turns.stop - 1
    side = LETTERS[powers.laser_color]
    return f"{powers.mode} {side} {first} {every} {last} {powers.reach} {powers.delay}"


def _rank(name: str) -> tuple[bool, str]:
    """Return a root property's sort key. Some programs need the size before any point."""
    return name not in ("GM", "SZ"), name


@cache
def _move(point: int, color: int) -> bytes:
    return spell({LETTERS[color]: [write_point(point)]})


def _setup(changes: dict[int, int]) -> Properties:
    return {
        name: [write_point(point) for point in changes if changes[point] == content]
        for content, name in values.SETUP.items()
    }


def _net_change(before: Cells, after: Cells) -> Properties:
    return _setup({point: after[point] for point in np.flatnonzero(before != after).tolist()})


def _stones(stones: frozenset[int]) -> list[bytes]:
    return [write_point(stone) for stone in sorted(stones)] or [b""]


def _action(node: Node[Position]) -> Properties:
    match node.action:
        case Blast(target, source):
            points = b":".join(filter(None, map(write_point, (source, target))))
            return _net_change(node.before.cells, node.position.cells) | {values.BLAST: [points]}
        case Resign(color):
            name = values.TIME_OUT if isinstance(node.action, TimeOut) else values.RESIGN
            return {name: [LETTERS[color].encode()]}
        case Mark(dead):
            return {values.MARKED: _stones(dead)}
        case Count(dead):
            territory = node.position.score(dead).territory
            return {values.DEAD: _stones(dead)} | {
                f"T{letter}": [write_point(point) for point in points_of(territory, color)]
                for color, letter in LETTERS.items()
            }
    assert isinstance(node.action, Resume)
    return {values.RESUME: [b""]}
