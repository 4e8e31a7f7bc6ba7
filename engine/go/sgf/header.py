"""What an SGF file's root says about the game as a whole."""

import re
from dataclasses import replace
from typing import cast

from sgfmill import sgf_grammar

from engine.go.board import MAX_SIZE, empty_cells
from engine.go.position import Position
from engine.go.powers import Mode, Powers
from engine.go.setup import FORM, Rules, Setup
from engine.go.sgf import values
from engine.go.sgf.values import COLORS, LETTERS, Properties, read_number
from engine.match.record import LEVELS, Record
from engine.match.tree import Tree

POWERS_PATTERN = r"(both|cat) ([BW]) (\d{1,3}) ([1-9]\d{0,2}) (\d{1,3}) (\d{1,2})"


def text_of(properties: Properties, name: str) -> str:
    return str(sgf_grammar.simpletext_value(properties.get(name, [b""])[0]).decode()).strip()


def empty_record(root: Properties) -> Record[Position]:
    """The game before any stone. One that is not ours is set up for two people."""
    if text_of(root, "GM") not in ("", "1"):
        raise ValueError(f"GM[{text_of(root, 'GM')[:20]}] is not a game of Go")
    warnings: list[str] = []
    if read_number(root, values.VERSION, range(10**9), warnings) > values.FORMAT_VERSION:
        raise ValueError("it was saved by a newer version of Laserpaws")
    handicap = int(read_number(root, "HA", range(100), warnings))
    setup = Setup(
        _size(root),
        _komi(root, warnings),
        handicap if handicap > 1 else 0,
        _rules(root),
        _powers(root),
    )
    start = replace(Position.start(setup), cells=empty_cells(setup.size))
    cat, _, level = (text_of(root, values.OPPONENT) or f"- {FORM.defaults()['level']}").partition(
        " "
    )
    if cat not in (*COLORS, "-") or level not in map(str, LEVELS):
        raise ValueError(f"its opponent ({values.OPPONENT}) is damaged")
    names = {color: text_of(root, f"P{letter}") for color, letter in LETTERS.items()}
    named = {color: name for color, name in names.items() if name}
    return Record(
        Tree(start), COLORS.get(cat), int(level), named, warnings, values.ASSISTED in root
    )


def _size(root: Properties) -> int:
    text = text_of(root, "SZ") or "19"
    sides = {side.strip() for side in text.split(":")}
    if len(sides) > 1:
        raise ValueError(f"its board is rectangular ({text[:20].replace(':', 'x')})")
    if (side := sides.pop()) not in map(str, range(2, MAX_SIZE + 1)):
        raise ValueError(f"its board size, {side[:20]}, is not from 2 to {MAX_SIZE}")
    return int(side)


def _komi(root: Properties, warnings: list[str]) -> float:
    komi = read_number(root, "KM", range(-1000, 1000), warnings)
    if b"foxwq" not in b"".join(root.get("AP", [])) or komi < 50:
        return komi
    # Fox writes hundredths: of a point, or under Chinese counting of a stone, which is two points.
    return komi / 50 if komi % 50 else komi / 100


def _rules(root: Properties) -> Rules:
    is_territory = text_of(root, "RU").lower().startswith(("jap", "jp", "kor"))
    return "japanese" if is_territory else "chinese"


def _powers(root: Properties) -> Powers:
    if values.POWERS not in root:
        return Powers()
    found = re.fullmatch(POWERS_PATTERN, text_of(root, values.POWERS))
    if not found:
        raise ValueError(f"its schedule of powers ({values.POWERS}) is damaged")
    first, every, last, reach = map(int, found.groups()[2:])
    return Powers(cast(Mode, found[1]), COLORS[found[2]], range(first, last + 1, every), reach)
