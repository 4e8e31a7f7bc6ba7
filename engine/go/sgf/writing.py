"""A game to SGF FF[4] in UTF-8, with every variation."""

import numpy as np
from sgfmill import sgf_grammar

from engine.go.actions import Count, Edit, Mark, Play, Recorded, Resume
from engine.go.board import BLACK, WHITE, Cells, empty_cells, points_of
from engine.go.position import Position
from engine.go.powers import Blast
from engine.go.sgf import values
from engine.go.sgf.values import LETTERS, Properties, write_point
from engine.match.record import Record
from engine.match.tree import Node, Resign

Texts = dict[str, list[str]]


def write(record: Record[Position]) -> bytes:
    tree = record.tree

    def properties(node: Node[Position]) -> Properties:
        texts = _action(node) if node.parent else _root(record)
        if node is tree.current and node.children:
            texts[values.HERE] = [""]
        return {
            name: [sgf_grammar.escape_text(text.encode()) for text in parts]
            for name, parts in texts.items()
            if parts
        }

    coarse = sgf_grammar.make_coarse_game_tree(tree.root, lambda node: node.children, properties)
    return bytes(sgf_grammar.serialise_game_tree(coarse))


def _root(record: Record[Position]) -> Texts:
    start, result = record.tree.root.position, record.tree.last().position.result
    setup, powers = start.setup, start.setup.powers
    fields = {
        "FF": 4,
        "GM": 1,
        "CA": "UTF-8",
        "SZ": setup.size,
        "KM": f"{setup.komi:g}",
        "HA": setup.handicap or None,
        "RU": setup.rules.capitalize(),
        "PL": LETTERS[start.turn] if setup.handicap or start.turn == WHITE else None,
        "PB": record.names.get(BLACK),
        "PW": record.names.get(WHITE),
        "RE": result,
        values.ASSISTED: "" if record.is_assisted else None,
        values.VERSION: values.FORMAT_VERSION,
        values.OPPONENT: f"{LETTERS[record.cat] if record.cat else '-'} {record.level}",
    }
    if powers.mode != "none":
        schedule = (powers.turns.start, powers.turns.step, powers.turns.stop - 1, powers.reach)
        fields[values.POWERS] = " ".join(map(str, (powers.mode, LETTERS[powers.cat], *schedule)))
    texts = {name: [str(value)] for name, value in fields.items() if value is not None}
    return texts | _net_change(empty_cells(setup.size), start.cells)


def _net_change(before: Cells, after: Cells) -> Texts:
    changed = np.flatnonzero(before != after).tolist()
    return {
        name: [write_point(point) for point in changed if after[point] == content]
        for content, name in values.SETUP.items()
    }


def _stones(stones: frozenset[int]) -> list[str]:
    return [write_point(stone) for stone in sorted(stones)] or [""]


def _action(node: Node[Position]) -> Texts:
    before, after = node.before, node.position
    match node.action:
        case Play(point):
            return {LETTERS[before.turn]: [write_point(point)]}
        case Recorded(point, color):
            return {LETTERS[color]: [write_point(point)]}
        case Edit(_, turn):
            return _net_change(before.cells, after.cells) | {"PL": [LETTERS[turn]]}
        case Blast(target, source):
            points = ":".join(filter(None, map(write_point, (source, target))))
            return _net_change(before.cells, after.cells) | {values.BLAST: [points]}
        case Resign(color):
            return {values.RESIGN: [LETTERS[color]]}
        case Mark(dead):
            return {values.MARKED: _stones(dead)}
        case Count(dead):
            territory = after.score(dead).territory
            return {
                values.DEAD: _stones(dead),
                "TB": [write_point(point) for point in points_of(territory, BLACK)],
                "TW": [write_point(point) for point in points_of(territory, WHITE)],
            }
    assert isinstance(node.action, Resume)
    return {values.RESUME: [""]}
