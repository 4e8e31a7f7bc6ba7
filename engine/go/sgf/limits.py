"""The sizes past which a Go record is refused, before the work that they would cost is done."""

from engine.core.translation import N_, _
from engine.go.powers import Powers
from engine.go.sgf import grammar, header, values
from engine.go.sgf.grammar import Entry
from engine.go.sgf.notes import POINT_LISTS
from engine.match.errors import check_limit

MAX_NODES = 500_000
MAX_RECTANGLE_POINTS = 5_000_000
MAX_RULINGS = 1000  # Blasts and counts, each of which costs as much as a thousand moves.
_BY_CHARACTER = {
    b";": (MAX_NODES, N_("it is larger than the limit of {limit:,} nodes")),
    b"(": (MAX_NODES, N_("it is larger than the limit of {limit:,} variations")),
    b"[": (2_000_000, N_("it is larger than the limit of {limit:,} values")),
    b"\\": (2_000_000, N_("it is larger than the limit of {limit:,} escapes")),
}
_EXPANDED = {*values.SETUP.values(), *POINT_LISTS}


def check_lines(content: bytes) -> None:
    lines = max(content.count(b"\n"), content.count(b"\r"))
    check_limit(lines, MAX_NODES, _("it is larger than the limit of {limit:,} lines"))


def check_text(content: bytes) -> None:
    for character, (limit, refusal) in _BY_CHARACTER.items():
        check_limit(content.count(character), limit, _(refusal))


def check_game(root: Entry, size: int, powers: Powers) -> None:
    """Raise UnreadableRecord if a few bytes of the game stand for a great deal of work."""
    refusal = _("it is larger than the limit of {limit:,} points in rectangles")
    points, unseen = 0, [root]
    while unseen:
        entry = unseen.pop()
        unseen += entry.children
        if not _EXPANDED.isdisjoint(entry.properties):
            for name in _EXPANDED & entry.properties.keys():
                points += sum(_area(text, size) for text in entry.properties[name] if b":" in text)
            check_limit(points, MAX_RECTANGLE_POINTS, refusal)
    _check_rulings(root, powers)


def _area(value: bytes, size: int) -> int:
    try:
        return sum(map(len, values.rows_of(value, size)))
    except ValueError:
        return 0


def _check_rulings(root: Entry, powers: Powers) -> None:
    black_turns, white_turns = (powers.turns_of(values.COLORS[letter]) for letter in "BW")
    offered = taken = counts = 0
    unseen = [(root, 0, 0)]
    while unseen:
        entry, black, white = unseen.pop()
        properties = entry.properties
        for _move in properties.get("B", ()):
            offered += (black := black + 1) in black_turns
        for _move in properties.get("W", ()):
            offered += (white := white + 1) in white_turns
        taken += values.BLAST in properties
        counts += values.DEAD in properties
        for child in entry.children:
            unseen.append((child, black, white))  # Faster for one child.
    refusal = _("it is larger than the limit of {limit:,} blasts and counts")
    check_limit(max(offered, taken) + counts, MAX_RULINGS, refusal)


def check_written(content: bytes) -> None:
    """Raise UnreadableRecord if a file that we have spelled is past a limit.

    We add no rectangles to those that were read, and few files can hold too many blasts or counts.
    """
    check_text(content)
    has_powers = f"{values.POWERS}[".encode() in content
    if content.count(b";" if has_powers else f"{values.DEAD}[".encode()) > MAX_RULINGS:
        games = grammar.parse(content).games
        game = next((game for game in games if values.CHOSEN in game.properties), games[0])
        _check_rulings(game, header.powers(game.properties))
