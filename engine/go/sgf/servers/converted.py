"""What the servers' formats share: a few facts about the game, and one line of moves."""

import re
from dataclasses import dataclass, field
from string import ascii_lowercase

from engine.core.translation import N_
from engine.go.board import MAX_SIZE, handicap_points
from engine.go.sgf.grammar import Entry, Properties
from engine.go.sgf.values import write_point, write_text

NOT_A_MOVE = N_("the text there is not a move")
_CHINESE_KOMI = "7.5"


@dataclass
class Converted:
    """A game in SGF's terms. Its reader gives the moves in order, and then the facts."""

    entries: list[Entry] = field(default_factory=lambda: [Entry({}, [])])
    warnings: list[str] = field(default_factory=list)

    @property
    def root(self) -> Entry:
        return self.entries[0]

    def add_move(self, letter: str, point: bytes) -> None:
        self._append(Entry({letter: [point]}, []))

    def stop(self, damage: str) -> None:
        self._append(Entry({}, [], damage))

    def _append(self, entry: Entry) -> None:
        self.entries[-1].children.append(entry)
        self.entries.append(entry)

    def describe(self, facts: dict[str, str]) -> None:
        """Fill in the root. These servers count territory, except in games with China's komi."""
        rules = "Chinese" if facts["KM"] == _CHINESE_KOMI else "Japanese"
        facts = facts | {"RU": facts.get("RU") or rules}
        stated = {name: [write_text(text)] for name, text in facts.items() if text}
        self.root.properties = _handicap_stones(facts) | stated | self.root.properties


def _handicap_stones(facts: dict[str, str]) -> Properties:
    if not re.fullmatch(r"[0-9]{1,2} [2-9]", f"{facts['SZ']} {facts['HA']}"):
        return {}
    size, count = int(facts["SZ"]), int(facts["HA"])
    stones = handicap_points(size, count) if size <= MAX_SIZE else []
    return {"AB": [write_point(stone) for stone in stones]} if len(stones) == count else {}


def point(column: int, row: int) -> bytes:
    """Return SGF's letters for lines counted from 0, or else a value that no board accepts."""
    if 0 <= column < MAX_SIZE and 0 <= row < MAX_SIZE:
        return (ascii_lowercase[column] + ascii_lowercase[row]).encode()
    return f"{column},{row}".encode()


def number(text: str, per_point: int = 1) -> str:
    """Return a number as SGF spells it. Any other text is left for the SGF reader to warn of."""
    is_number = re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]{1,6})?", text)
    return f"{float(text) / per_point:g}" if is_number else text


def date(text: str) -> str:
    """Return the day that begins `text` as SGF spells it, or "" if there is none."""
    packed = re.match(r"(\d{4})(\d\d)(\d\d)", text)
    found = packed or re.match(r"(\d{4})\D{1,3}(\d\d?)\D{1,3}(\d\d?)", text)
    return "{:04}-{:02}-{:02}".format(*map(int, found.groups())) if found else ""
