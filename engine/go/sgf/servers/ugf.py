"""Pandanet's UGF, and its UGI, which adds a review."""

import re

from engine.core.translation import _
from engine.go.sgf.servers.converted import NOT_A_MOVE, Converted, date, number, point
from engine.go.sgf.values import write_text

SIGNATURE = re.compile(r"^[ \t]*\[Header\][ \t]*$", re.MULTILINE | re.IGNORECASE)
CHARSET = re.compile(rb"\bLang *= *([\w-]{1,40})", re.IGNORECASE)
_MOVE = re.compile(r"([A-Z])([A-Z]),([BW])\d?,(\d{1,9})(?:,.*)?")
_WAYS = {"C": "R", "F": "F"}
_NO_WINNER = {"D": "0", "N": "Void", "O": "Void"}
_RULES = {"JPN": "Japanese", "CHN": "Chinese"}


def convert(lines: list[str]) -> Converted:
    game, sections = Converted(), _sections(lines)
    pairs = (line.partition("=") for line in sections.get("header", []))
    header = {key.strip().lower(): value.strip() for key, _, value in pairs}
    if "data" not in sections:
        raise ValueError(_("it has no [Data] section, which holds the moves"))
    size = header.get("size") or "19"
    if not re.fullmatch(r"\d\d?", size):
        sentence = _("its board size, {text}, is not a number of lines")
        raise ValueError(sentence.format(text=size[:20]))
    is_upward = header.get("coordinatetype", "").upper() == "IGS"
    _read_moves(game, sections["data"], int(size), is_upward=is_upward)
    is_whole = _read_comments(game, sections.get("reviewcomment", []))
    has_variations = any(line.startswith("VARIATION") for line in sections.get("reviewnode", []))
    if has_variations or any(sections.get("figure", [])) or not is_whole:
        warning = _("Its figures and variations, and the comments on them, are not read.")
        game.warnings.append(warning)
    game.describe({"SZ": size} | _facts(header))
    return game


def _sections(lines: list[str]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    section: list[str] = []
    for line in lines:
        if not (found := re.fullmatch(r"\[([A-Za-z]+)\]", line)):
            section.append(line)
        elif (name := found[1].lower()) == "header" and name in sections:
            raise ValueError(_("it holds several UGF games, and each needs a file of its own"))
        else:
            section = sections.setdefault(name, [])
    return sections


def _read_moves(game: Converted, lines: list[str], size: int, *, is_upward: bool) -> None:
    for line in filter(None, lines):
        if not (found := _MOVE.fullmatch(line.replace(" ", "").upper())):
            game.stop(NOT_A_MOVE)
            return
        column, row = (ord(letter) - ord("A") for letter in found.group(1, 2))
        is_pass = max(column, row) >= size
        place = b"" if is_pass else point(column, size - 1 - row if is_upward else row)
        if int(found[4]) == 0 and len(game.entries) == 1:
            game.root.properties.setdefault(f"A{found[3]}", []).append(place)
        else:
            game.add_move(found[3], place)


def _read_comments(game: Converted, lines: list[str]) -> bool:
    """Give the game's moves their comments, and say whether there were no others."""
    comments: dict[int, list[str]] = {}
    comment: list[str] = []
    for line in lines:
        if found := re.fullmatch(r"\.Comment,(\d{1,9})", line):
            comment = comments.setdefault(int(found[1]), [])
        else:
            comment.append(line)
    for node, entry in enumerate(game.entries, 1):  # The review's first node is the start.
        if node in comments:
            entry.properties["C"] = [write_text("\n".join(comments.pop(node)).strip())]
    return not comments


def _facts(header: dict[str, str]) -> dict[str, str]:
    def pair(key: str) -> tuple[str, str]:
        first, second, *_ = f"{header.get(key, '')},".split(",", 2)
        return first.strip(), second.strip()

    (handicap, komi), (winner, way) = pair("hdcp"), pair("winner")
    margin = number(way) if way[:1].isdecimal() else _WAYS.get(way, "")
    facts = {
        "HA": handicap,
        "KM": number(komi),
        "RU": _RULES.get(header.get("rule", ""), header.get("rule", "")),
        "RE": f"{winner}+{margin}" if winner in ("B", "W") else _NO_WINNER.get(winner, ""),
        "DT": date(header.get("date", "")),
        "EV": pair("title")[1] or pair("title")[0],
        "PC": header.get("place", ""),
        "GC": header.get("comment", ""),
        "CP": header.get("copyright", ""),
    }
    for letter in "BW":
        facts[f"P{letter}"], facts[f"{letter}R"] = pair(f"player{letter.lower()}")
    return facts
