"""The analysis that is kept with a record, as lines of text. docs/files.md has their format.

They are found by position, so an edit to the game cannot leave one at the wrong move. A line from
a file is checked when it is first wanted, and dropped if anything in it is wrong.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from engine.core.checksum import checksum
from engine.match.analysis import (
    BUILT_IN,
    CHECKSUM_SIGN,
    Assessment,
    Candidate,
    Effort,
    Habit,
    Ownership,
    network_name,
)
from engine.match.errors import IllegalMove
from engine.match.tree import SIDES, Node, P, Tree

LARGEST_LEAD, MOST_VISITS, LARGEST_RANK = 10_000, 10**7, 40
MOST_MOVES, LONGEST_LINE, LONGEST_NAME = 12, 24, 80
OWNERSHIP_STEPS = 10
# They end the keys of all but assessments.
HABITS, RANKS, ANNOTATIONS = "-habits", "-ranks", "-added"

Ranks = Mapping[int, tuple[int, int, int]]  # For a side, the lowest, likeliest and highest.
T = TypeVar("T")
Seen = TypeVar("Seen", contravariant=True)


class Notation(Protocol[Seen]):
    """How one game spells its analysis."""

    @property
    def ownership_size(self) -> int: ...

    def identity(self, position: Seen) -> bytes:
        """Return all that tells the position from any that a bot would judge otherwise."""

    def spell(self, position: Seen, line: Sequence[Any]) -> list[str]: ...

    def parse(self, position: Seen, words: Sequence[str]) -> tuple[Any, ...]:
        """Return the actions of a line that `spell` made, or raise ValueError."""


class _Habits(NamedTuple):
    network: str
    rank: int
    effort: int
    moves: tuple[Habit, ...]


class Findings(Generic[P]):
    """Reads and writes the lines of analysis in one tree.

    `network` is the identity of the network in use, and `built_in` that of the game's own. While
    the built-in one is in use, any network's findings are shown. Otherwise only its own are.
    """

    def __init__(
        self,
        tree: Tree[P],
        notation: Notation[P],
        network: str = BUILT_IN,
        built_in: str = BUILT_IN,
    ) -> None:
        self._texts, self._notation = tree.analysis, notation
        self.network, self._built_in = network, built_in
        self._keep = tree.keep_analysis
        self._keys: dict[Node[P], str] = {}
        self._read: dict[str, Any] = {}

    def key(self, node: Node[P]) -> str:
        if node not in self._keys:
            self._keys[node] = checksum(self._notation.identity(node.position), 12)
        return self._keys[node]

    def assessment(self, node: Node[P]) -> Assessment | None:
        found = self._get(node, "", self._parse_assessment)
        return found if found and self.network in (self._built_in, found.network) else None

    def _usable(self, node: Node[P]) -> Assessment | None:
        """Return the node's assessment, unless an earlier built-in network made it."""
        found = self.assessment(node)
        is_ours = found and network_name(found.network) == BUILT_IN
        return None if found and is_ours and found.network != self._built_in else found

    def has(self, node: Node[P], effort: int) -> bool:
        """Return whether a review at the table need not ask for a search with that effort.

        It goes by the effort that was asked for, since a slow network would run out of time again.
        The built-in network replaces another's finding only if that had less than a look.
        """
        if not (found := self._usable(node)):
            return False
        is_anothers = found.network != self.network
        return found.effort >= (min(effort, Effort.LOOK) if is_anothers else effort)

    def has_visits(self, node: Node[P], visits: int) -> bool:
        """Return whether the node has been searched with that many visits, or more."""
        found = self._usable(node)
        return found is not None and min(found.visits, found.effort) >= visits

    def habits(self, node: Node[P], rank: int, effort: int) -> tuple[Habit, ...] | None:
        """Return what players of that rank would play, if it is known with that effort or more."""
        known, found = self._get(node, HABITS, self._parse_habits), self.assessment(node)
        if not known or known.network not in (self.network, found and found.network):
            return None
        return known.moves if known.rank == rank and known.effort >= effort else None

    def ranks(self, last: Node[P]) -> Ranks | None:
        """Return the ranks that the game up to `last` suggests, if they are known."""
        network, ranks = self._get(last, RANKS, _parse_ranks) or ("", None)
        return ranks if network == self._built_in else None

    def annotations(self, node: Node[P]) -> list[str]:
        """Return the checksums of what an annotated export has added in this position."""
        return self._texts.get(self.key(node) + ANNOTATIONS, "").split()

    @property
    def has_annotations(self) -> bool:
        return any(key.endswith(ANNOTATIONS) for key in self._texts)

    def add_annotation(self, node: Node[P], addition: str) -> None:
        """Keep the checksum of one thing that an export has added in this position."""
        self._keep(" ".join([self.key(node) + ANNOTATIONS, *self.annotations(node), addition]))

    def forget_annotations(self) -> None:
        for key in [key for key in self._texts if key.endswith(ANNOTATIONS)]:
            del self._texts[key]

    def add_assessment(self, node: Node[P], found: Assessment) -> None:
        fields = [
            found.network,
            f"{found.effort:d} {found.visits} {found.lead:.2f} {found.win_rate:.3f}",
            self._spell(node, found.line),
            "" if found.ownership is None else _packed(found.ownership),
            *(
                f"{other.visits} {other.lead:.2f} {other.win_rate:.3f} "
                + self._spell(node, other.line)
                for other in found.others
            ),
        ]
        self._put(node, "", found, fields)

    def add_habits(self, node: Node[P], habits: tuple[Habit, ...], rank: int, effort: int) -> None:
        fields = [f"{h.chance:.3f} {h.lead:.2f} {self._spell(node, [h.action])}" for h in habits]
        known = _Habits(self.network, rank, effort, habits)
        self._put(node, HABITS, known, [f"{self.network} {rank} {effort:d}", *fields])

    def add_ranks(self, last: Node[P], ranks: Ranks) -> None:
        fields = [" ".join(map(str, (side, *span))) for side, span in ranks.items()]
        self._put(last, RANKS, (self._built_in, ranks), [self._built_in, *fields])

    def texts(self, nodes: Sequence[Node[P]]) -> dict[str, str]:
        """Return the assessments of those nodes, as a tree keeps them."""
        return {key: self._texts[key] for key in map(self.key, nodes) if key in self._texts}

    def _put(self, node: Node[P], kind: str, value: object, fields: list[str]) -> None:
        self._read[key := self.key(node) + kind] = value
        self._keep(f"{key} {'|'.join(fields)}")

    def _get(self, node: Node[P], kind: str, parse: Callable[[P, list[str]], T]) -> T | None:
        key = self.key(node) + kind
        if key not in self._read and (text := self._texts.get(key)) is not None:
            try:
                self._read[key] = parse(node.position, text.split("|") if text else [])
            except (ValueError, IllegalMove, zlib.error):
                del self._texts[key]
        return self._read.get(key)

    def _spell(self, node: Node[P], line: Sequence[Any]) -> str:
        return " ".join(self._notation.spell(node.position, line))

    def _parse_line(self, position: P, words: list[str]) -> tuple[Any, ...]:
        """Return a line whose first move is legal. Whoever plays on checks the others."""
        line = self._notation.parse(position, words[:LONGEST_LINE])
        if not line:
            raise ValueError
        position.after(line[0])
        return line

    def _parse_assessment(self, position: P, fields: list[str]) -> Assessment:
        network, numbers, best, packed, *rest = fields
        if any(part != plain_name(part) for part in network.split(CHECKSUM_SIGN, 1)):
            raise ValueError
        effort, visits, lead, win_rate = numbers.split()
        others = []
        for other in rest[:MOST_MOVES]:
            its_visits, its_lead, its_win_rate, *words = other.split()
            its = _lead(its_lead), _share(its_win_rate), _visits(its_visits)
            others.append(Candidate(self._parse_line(position, words), *its))
        line = self._parse_line(position, best.split()) if position.is_playing else ()
        size = self._notation.ownership_size
        ownership = _unpacked(packed, size) if size else None
        judged = _lead(lead), line, ownership, _share(win_rate), tuple(others)
        return Assessment(_visits(effort), *judged, _visits(visits), network)

    def _parse_habits(self, position: P, fields: list[str]) -> _Habits:
        terms, *rest = fields
        network, rank, effort = terms.split()
        moves = tuple(
            Habit(self._parse_line(position, [word])[0], _share(chance), _lead(lead))
            for chance, lead, word in map(str.split, rest[:MOST_MOVES])
        )
        return _Habits(network, int(rank), _visits(effort), moves)


def plain_name(name: str) -> str:
    """Return a network's name, with nothing in it that means anything in a record."""
    letters = (c if c.isascii() and (c.isalnum() or c in "-_.") else "_" for c in name)
    return "".join(letters)[:LONGEST_NAME] or "_"


def _parse_ranks(_position: object, fields: list[str]) -> tuple[str, Ranks]:
    (network, *spans), ranks = fields, {}
    for side, low, middle, high in (map(int, span.split()) for span in spans):
        if side not in SIDES or not -LARGEST_RANK <= low <= middle <= high <= LARGEST_RANK:
            raise ValueError
        ranks[side] = low, middle, high
    return network, ranks


def _within(number: float, low: float, high: float) -> float:
    if not low <= number <= high:  # Nor is NaN.
        raise ValueError
    return number


def _lead(text: str) -> float:
    return _within(float(text), -LARGEST_LEAD, LARGEST_LEAD)


def _share(text: str) -> float:
    return _within(float(text), 0, 1)


def _visits(text: str) -> int:
    return int(_within(int(text), 1, MOST_VISITS))


def _packed(ownership: Ownership) -> str:
    steps = np.rint(ownership * OWNERSHIP_STEPS).astype(np.int8)
    return b64encode(zlib.compress(steps.tobytes())).decode()


def _unpacked(text: str, size: int) -> Ownership:
    inflater = zlib.decompressobj()
    steps = np.frombuffer(inflater.decompress(b64decode(text), size + 1), np.int8)
    if len(steps) != size or not inflater.eof:
        raise ValueError
    return np.clip(steps / OWNERSHIP_STEPS, -1, 1).astype(np.float32)
