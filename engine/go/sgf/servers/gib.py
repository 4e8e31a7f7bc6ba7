"""Tygem's GIB."""

import re

from engine.core.translation import _
from engine.go.sgf.grammar import CUT_SHORT
from engine.go.sgf.servers.converted import NOT_A_MOVE, Converted, date, number, point

SIGNATURE = re.compile(r"^[ \t]*\\[HG]S[ \t]*$", re.MULTILINE)
_MOVE = re.compile(r"STO \d+ \d+ ([12]) (-?\d{1,4}) (-?\d{1,4})(?: .*)?")
_RESULTS = {"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}


def convert(lines: list[str]) -> Converted:
    game = Converted()
    header = {
        key: value.removesuffix("\\]").strip()
        for key, _, value in (line[2:].partition("=") for line in lines if line.startswith("\\["))
    }
    handicap = _read_moves(game, lines)
    game.describe({"SZ": "19", "HA": handicap} | _terms(header) | _players(header))
    return game


def _read_moves(game: Converted, lines: list[str]) -> str:
    """Add the moves to the game, and return its handicap."""
    handicap, turn = "", "B"
    for line in lines:
        match line.split(maxsplit=6):
            case ["INI", _, _, stones, *_]:
                handicap, turn = stones, "B" if stones in ("0", "1") else "W"
                continue
            case ["STO", *_] as words:
                if not (found := _MOVE.fullmatch(" ".join(words))):
                    game.stop(NOT_A_MOVE)
                    break
                turn = "B" if found[1] == "1" else "W"
                game.add_move(turn, point(int(found[2]), int(found[3])))
            case ["SKI", *_]:
                game.add_move(turn, b"")
            case ["\\GE"]:
                break
            case _:
                continue
        turn = "W" if turn == "B" else "B"
    else:
        game.stop(CUT_SHORT)
    if lines.count("\\GS") > 1:
        game.warnings.append(_("Only the first game in the file is read."))
    return handicap


def _terms(header: dict[str, str]) -> dict[str, str]:
    """Return what two fields each say of the game, since either may be missing or damaged."""

    def stated(name: str, letter: str) -> str:
        main = re.search(rf"\b{name}:(-?\d+)", header.get("GAMEINFOMAIN", ""))
        found = main or re.search(rf"\b{letter}(-?\d+),", header.get("GAMETAG", ""))
        return found[1] if found else ""

    result = _RESULTS.get(stated("GRLT", "W"), "")
    day = re.search(r"\bC(\d{4}:[\d: ]+)", header.get("GAMETAG", ""))
    return {
        "KM": number(stated("GONGJE", "G") or header.get("GAMEGONGJE", ""), 10),
        "RE": result + number(stated("ZIPSU", "Z"), 10) if result.endswith("+") else result,
        "DT": date(day[1] if day else header.get("GAMEDATE", "")),
        "GN": header.get("GAMENAME", ""),
        "PC": header.get("GAMEPLACE", ""),
        "GC": header.get("GAMECOMMENT", ""),
    }


def _players(header: dict[str, str]) -> dict[str, str]:
    facts: dict[str, str] = {}
    for letter, key in (("B", "GAMEBLACKNAME"), ("W", "GAMEWHITENAME")):
        text = header.get(key, "")
        found = re.fullmatch(r"(.*)\(([^()]{0,20})\)", text)
        name, rank = found.groups() if found else (text, "")
        facts |= {f"P{letter}": name.strip(), f"{letter}R": rank.strip()}
    return facts
