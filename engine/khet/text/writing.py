"""A game of Khet to the text of its record."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from engine.khet.state import COLORS, State
from engine.khet.text.syntax import ANALYSIS, CONCESSIONS, DETAILS, FIRES, MARK, UNFIRED, VERSION
from engine.match.characters import HOST
from engine.match.record import Record
from engine.match.tree import Node, Resign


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
        *(f"{ANALYSIS} {line}" for line in tree.analysis_lines()),
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def _terms(record: Record[State]) -> dict[str, object]:
    bots = sorted(record.bots)
    names = {COLORS[side].value: seat.name for side, seat in record.seats.items() if not seat.level}
    return {
        "cat": " ".join(COLORS[side] for side in bots) or "none",
        "animal": record.host_key != HOST.key and record.host_key,
        "quest": record.quest,
        "level": " ".join(f"{record.seats[side].level:g}" for side in bots),
        **{color: " ".join(name.split()) for color, name in names.items()},
        **{key: " ".join(record.about.get(label, "").split()) for key, label in DETAILS.items()},
        "clock": record.time_control,
        "assisted": record.is_assisted and "yes",
        "rated": record.challenger and not record.is_rated and "no",
        "study": record.is_study and "yes",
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
    """Return the node's comment and each of its marks, in braces."""
    marks = (f"[%{m.shape} {m.place} {m.text}".rstrip() + "]" for m in node.markup)
    comment, *escaped = (re.sub(r"[\\}]", r"\\\g<0>", text) for text in (node.comment, *marks))
    if MARK.fullmatch(comment):
        comment = f"\\{comment}"
    return [f"{{{text}}}" for text in (comment, *escaped) if text]


def _turn(node: Node[State]) -> tuple[list[str], Node[State]]:
    """Return the words for the turn that begins with `node`, and the node that ends it."""
    if isinstance(node.action, Resign):
        deed = next(word for word, kind in CONCESSIONS.items() if type(node.action) is kind)
        return [f"{COLORS[node.action.color]}-{deed}{_time_left(node)}", *_comment(node)], node
    unfired = [f"{node.action}{UNFIRED}{_time_left(node)}", *_comment(node)]
    if not node.children:
        return unfired, node
    shot = node.children[0]
    *first, last = [*unfired, FIRES] if _comment(node) else [str(node.action)]
    return [*first, last + _time_left(shot), *_comment(shot)], shot


def _words(root: Node[State]) -> Iterator[str]:
    """Yield the moves' words. A variation stands in brackets after the move that it replaces."""
    unwritten: list[str | Node[State]] = [root, *reversed(_comment(root))]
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
