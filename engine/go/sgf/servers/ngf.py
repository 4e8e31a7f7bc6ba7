"""WBaduk's NGF."""

import re

from engine.core.translation import _
from engine.go.sgf.grammar import CUT_SHORT
from engine.go.sgf.servers.converted import NOT_A_MOVE, Converted, date, number, point

# The lines of the header. In the older layout each begins with GI.
_LAYOUT = ("GN", "SZ", "W", "B", "PC", "HA", "", "KM", "DT", "", "RE", "moves")
_OLD_LAYOUT = ("GN", "W", "B", "", "", "DT", "SZ", "HA", "", "KM", "moves")
_MOVE = re.compile(r"^[ \t]*PM[A-~]{2}([BW])([A-Z])([A-Z])[A-Z]{2}[ \t]*$", re.MULTILINE)
_HEADER = r"\A.*\n *\d\d? *\n(?:.*\n){3}(?: *-?[\d.]+ *\n){3}"
SIGNATURE = re.compile(f"{_HEADER}|{_MOVE.pattern}", re.MULTILINE)

# A result is prose, in English, Japanese, Chinese or Korean.
_SIDE = re.compile(r"(black|[黒黑흑])|white|[白백]")
_VERDICT = re.compile(r"(los[est]|[負负敗败패])|w[io]n|[勝胜승]")
_WAYS = {"R": "resign|中押|中盘|中盤|投了|불계", "T": "time|時間|时间|超时|超時|시간"}
_MARGIN = re.compile(r"(\d+(?:\.\d+)?)\s*([目집]\s*[半반])?|半目|반집")


def convert(lines: list[str]) -> Converted:
    game = Converted()
    start = next((n for n, line in enumerate(lines) if _MOVE.match(line)), len(lines))
    if is_old := sum(line.startswith("GI") for line in lines[:start]) >= len(_OLD_LAYOUT):
        texts = [line[2:].strip() for line in lines[:start] if line.startswith("GI")]
        header = dict(zip(_OLD_LAYOUT, texts, strict=False))
        last_words = (line.partition("]")[2] for line in reversed(lines) if line.startswith("IDB["))
        header["RE"] = _result(next(last_words, ""))
        game.warnings.append(_("This layout does not say who had White. It is given to the first."))
    else:
        top = _header_start(lines[:start])
        header = dict(zip(_LAYOUT, lines[top:], strict=False))
        header["RE"], start = _result(header["RE"]) or header["RE"], top + len(_LAYOUT)
    _read_moves(game, lines[start:], header.pop("moves"), is_old=is_old)
    game.describe(_facts(header))
    return game


def _header_start(lines: list[str]) -> int:
    """Return where the title stands, which is above the size. Other lines may come before it."""
    for top in range(len(lines) - len(_LAYOUT) + 1):
        if lines[top + 1].isdecimal() and lines[top + 5].isdecimal():
            return top
    raise ValueError(_("its NGF header is damaged"))


def _read_moves(game: Converted, lines: list[str], announced: str, *, is_old: bool) -> None:
    for line in lines:
        if found := _MOVE.match(line):
            column, row = (ord(letter) - ord("B") for letter in found.group(2, 3))
            game.add_move(found[1], b"" if column == row == -1 else point(column, row))
        elif line.startswith("PM") or (line and not is_old):
            game.stop(NOT_A_MOVE)
            return
    # Whole files have been seen to announce one move too many.
    if re.fullmatch(r"\d{1,6}", announced) and len(game.entries) < int(announced):
        game.stop(CUT_SHORT)


def _facts(header: dict[str, str]) -> dict[str, str]:
    facts = {name: text for name, text in header.items() if name not in ("", "B", "W")}
    for letter in "BW":
        name, _, rank = header[letter].rpartition(" ")
        if not (name and re.match(r"\d|.{1,2}[段級级단급]", rank)):
            name, rank = header[letter], ""
        facts |= {f"P{letter}": name.strip(), f"{letter}R": rank.removesuffix("*")}
    lacks_half = header["HA"] == "0" and re.fullmatch(r"-?\d+", header["KM"])
    komi = f"{header['KM']}.5" if lacks_half else header["KM"]
    return facts | {"KM": number(komi), "DT": date(header["DT"])}


def _result(prose: str) -> str:
    """Return the result as SGF spells it, or "" if the prose does not name a winner or a loser."""
    text = prose[:200].lower().partition(">>")[0]  # Each side's total may follow.
    if not (verdict := _VERDICT.search(text)):
        return ""
    if not (sides := list(_SIDE.finditer(text, 0, verdict.start()))):
        return ""
    winner = "B" if bool(sides[-1][1]) != bool(verdict[1]) else "W"
    if way := next((way for way, words in _WAYS.items() if re.search(words, text)), ""):
        return f"{winner}+{way}"
    if not (margin := _MARGIN.search(text, sides[-1].end())):
        return f"{winner}+"
    has_half = bool(margin[2] or not margin[1])
    return f"{winner}+{float(margin[1] or 0) + has_half / 2:g}"
