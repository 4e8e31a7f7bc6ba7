"""What an SGF file's root says about the game as a whole."""

import re
from dataclasses import replace
from typing import cast

from engine.core.translation import _
from engine.go.board import BLACK, MAX_SIZE, WHITE, empty_cells
from engine.go.position import Position
from engine.go.powers import Mode, Powers
from engine.go.setup import Setup
from engine.go.sgf import rules, values
from engine.go.sgf.grammar import Entry, Properties
from engine.go.sgf.players import read_seats
from engine.go.sgf.values import COLORS, text_of, write_text
from engine.match.characters import HOST
from engine.match.clock import TimeControl
from engine.match.record import RANK_DETAILS, Record
from engine.match.tree import Tree

POWERS_PATTERN = r"(both|cat) ([BW]) (\d{1,3}) ([1-9]\d{0,2}) (\d{1,3}) (\d{1,2})(?: (\d))?"
# The second names are those of the Nihon Ki-in's and Sina's files.
ABOUT = {
    "Date": ("DT", "RD"),
    "Event": ("EV", "TE", "GN"),
    "Result": ("RE",),
    RANK_DETAILS[BLACK]: ("BR",),
    RANK_DETAILS[WHITE]: ("WR",),
}
GAME_INFO = ("SZ", "KM", "HA", "RU", "PB", "PW", "BR", "WR", "DT", "EV", "RE")
# The writer spells these afresh.
REWRITTEN = ("FF", "GM", "CA", "SZ", "PL", *values.SETUP.values(), values.CHOSEN, values.UNFINISHED)


def gather_game_info(root: Entry) -> None:
    """Move the players and the komi to the root, from the later node that SGF allows them."""
    for entry in root.main_line():
        for name in GAME_INFO:
            if name in entry.properties and name not in root.properties:
                root.properties[name] = entry.properties.pop(name)
        if COLORS.keys() & entry.properties.keys() or len(entry.children) > 1:
            return


def empty_record(game: Entry) -> Record[Position]:
    """Return the game before any stone, or raise ValueError. Another program's has two people."""
    root = game.properties
    if text_of(root, "GM") not in ("", "1"):
        raise ValueError(_("GM[{text}] is not a game of Go").format(text=text_of(root, "GM")[:20]))
    if text_of(root, values.VERSION) not in ("", "1", str(values.FORMAT_VERSION)):
        raise ValueError(_("it was saved by a newer version of Laserpaws"))
    warnings: list[str] = []
    handicap, komi = _handicap(root, warnings), _komi(game, warnings)
    rule_set = rules.named(text_of(root, "RU"), komi)
    setup = Setup(_size(root), komi, handicap, rule_set.counting, powers(root), rule_set.allowance)
    setup = replace(setup, capture_goal=_capture_goal(root))
    start = replace(Position.start(setup), cells=empty_cells(setup.size))
    control = TimeControl.parse(text_of(root, values.CLOCK) or "none")
    host, seats = text_of(root, values.HOST) or HOST.key, read_seats(root)
    record = Record(Tree(start), seats, control, warnings, values.ASSISTED in root, host_key=host)
    record.quest = text_of(root, values.QUEST)
    record.allows_engine = values.NO_ENGINE not in root
    # Version 1 does not say whether a game has been rated, which only an undo can hide.
    is_first = text_of(root, values.VERSION) == "1"
    record.is_rated = not (record.is_assisted if is_first else values.UNRATED in root)
    record.is_foreign = not root.keys() & {values.VERSION, values.OPPONENT}
    record.about = {label: text for label, each in ABOUT.items() if (text := text_of(root, *each))}
    return record


def kept(root: Properties, setup: Setup) -> Properties:
    """Return the root properties to write back as they came. An empty list keeps a gap unfilled."""
    extras = {name: texts for name, texts in root.items() if name not in REWRITTEN + values.TERMS}
    if setup.komi:
        extras["KM"] = [write_text(f"{setup.komi:g}")]
    return {"KM": [], "RU": [], "DT": []} | extras


def winner_by_resignation(root: Properties) -> int | None:
    result = text_of(root, "RE").upper()
    return COLORS[result[0]] if result[:3] in ("B+R", "W+R") else None


def black_lead(root: Properties) -> float | None:
    """Return the margin of a result by points, as we write one, or None for any other result."""
    found = re.fullmatch(r"0|([BW])\+([0-9]{1,6}(?:\.[0-9]{1,6})?)", text_of(root, "RE"))
    return float(found[2] or 0) * (-1 if found[1] == "W" else 1) if found else None


def title(root: Properties) -> tuple[str, str]:
    """Return who played, and the rest that tells a game from the others of its collection."""
    black, white = text_of(root, "PB") or _("Black"), text_of(root, "PW") or _("White")
    players = _("{near} vs {far}").format(near=black, far=white)
    facts = (text_of(root, *ABOUT[label]) for label in ("Date", "Result", "Event"))
    return players, "  ·  ".join(filter(None, facts))


def _size(root: Properties) -> int:
    text = text_of(root, "SZ") or "19"
    sides = {side.strip().removeprefix("0") or "0" for side in re.split("[:x]", text)}
    if len(sides) > 1:
        sentence = _("its board is rectangular ({text})")
        raise ValueError(sentence.format(text=text[:20].replace(":", "x")))
    if (side := sides.pop()) not in map(str, range(2, MAX_SIZE + 1)):
        sentence = _("its board size, {text}, is not from 2 to {most}")
        raise ValueError(sentence.format(text=side[:20], most=MAX_SIZE))
    return int(side)


def _capture_goal(root: Properties) -> int:
    if not re.fullmatch("[0-9]{1,3}", text := text_of(root, values.CAPTURE_GOAL) or "0"):
        raise ValueError(_("its goal ({name}) is damaged").format(name=values.CAPTURE_GOAL))
    return int(text)


def _senseless(root: Properties, name: str) -> str:
    sentence = _("{name}[{text}] makes no sense, and is read as 0.")
    return sentence.format(name=name, text=text_of(root, name)[:20])


def _handicap(root: Properties, warnings: list[str]) -> int:
    if found := re.match(r"[0-9]{1,2}(?![0-9])", text_of(root, "HA") or "0"):
        return int(found[0]) if int(found[0]) > 1 else 0
    warnings.append(_senseless(root, "HA"))
    return 0


def _number_in(text: str) -> float | None:
    """Return the number in the text, or None. A half may be spelled out: "6 1/2" or "黒6目半"."""
    found = re.fullmatch(r"黒?([-+]?\d*\.?\d+)(目半| 1/2)?\D*", text[:40])
    if not found:
        return None
    return float(f"{found[1]}.5" if found[2] and "." not in text else found[1])


def _komi(game: Entry, warnings: list[str]) -> float:
    root = game.properties
    name = "KM" if text_of(root, "KM") else "KO"  # As the Nihon Ki-in and Sina have it.
    text = text_of(root, name).replace(",", ".").replace("\u2212", "-") or "0"
    komi = _number_in(text)
    if komi is None or abs(komi) >= 1000:
        warnings.append(_senseless(root, name))
        return 0.0
    if values.VERSION in root:
        return komi
    is_fox = b"foxwq" in b"".join(root.get("AP", []))
    if is_fox and komi == 0 and "KM" in root and _is_even(game):  # Fox means the usual komi.
        return 6.5 if rules.named(text_of(root, "RU"), 6.5).counting == "japanese" else 7.5
    if komi % 25 == 0 and komi >= (50 if is_fox else 275):  # Fox writes hundredths.
        komi /= 100
        return 2 * komi if 2.5 < komi < 4.5 else komi
    # Chinese counting gives it in stones, each worth two points.
    return 2 * komi if komi in (2.75, 3.25, 3.75) else komi


def _is_even(game: Entry) -> bool:
    """Return whether Black and White begin on an empty board, with no handicap written as moves."""
    names = ("AB", "AW", *COLORS)
    opening = (name for entry in game.main_line() for name in names if name in entry.properties)
    is_in_turn = all(name == due for due, name in zip("BW", opening, strict=False))
    return is_in_turn and text_of(game.properties, "HA") in ("", "0")


def powers(root: Properties) -> Powers:
    if values.POWERS not in root:
        return Powers()
    found = re.fullmatch(POWERS_PATTERN, text_of(root, values.POWERS))
    if not found:
        raise ValueError(_("its schedule of powers ({name}) is damaged").format(name=values.POWERS))
    first, every, last, reach, delay = map(int, found.groups("0")[2:])
    turns = range(first, last + 1, every)
    return Powers(cast(Mode, found[1]), COLORS[found[2]], turns, reach, delay)
