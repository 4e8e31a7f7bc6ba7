"""Who played and on what clock, in SGF: the seats and time control in the root, and time left."""

from engine.core.translation import _
from engine.go.position import Position
from engine.go.ranks import PLAYED_RANKS, rank_of, spell_rank
from engine.go.sgf import values
from engine.go.sgf.grammar import Properties
from engine.go.sgf.values import COLORS, LETTERS, text_of, write_text
from engine.match.clock import Clock, TimeControl
from engine.match.levels import SPELLED_STEPS
from engine.match.record import Record, Seat

FIRST_BOT = "OmegaGo"  # In version 1, a bot's seat with any other name was an outside engine's.


def read_seats(root: Properties) -> dict[int, Seat]:
    """Return who played each side, or raise ValueError."""
    texts = (text.decode().strip() for text in root.get(values.OPPONENT, []) if text)
    levels = dict(text.partition(" ")[::2] for text in texts)
    if not (levels.keys() <= {*COLORS, "-"} and set(levels.values()) <= SPELLED_STEPS.keys()):
        raise ValueError(_("its opponent ({name}) is damaged").format(name=values.OPPONENT))
    seats = {}
    for letter, color in COLORS.items():
        name, level = text_of(root, f"P{letter}"), SPELLED_STEPS.get(levels.get(letter, ""))
        is_engine = text_of(root, values.ENGINE) == letter
        if text_of(root, values.VERSION) == "1":
            is_engine = bool(level) and name not in ("", FIRST_BOT)
        seats[color] = Seat(name, level, is_engine)
    return seats


def write_seats(record: Record[Position]) -> Properties:
    bots = [(LETTERS[side], record.seats[side]) for side in record.bots]
    return {
        values.OPPONENT: [write_text(f"{letter} {seat.level:g}") for letter, seat in bots],
        values.ENGINE: [letter.encode() for letter, seat in bots if seat.is_engine],
    }


def bots_ranks(record: Record[Position]) -> dict[str, str]:
    """Return BR and WR for our own bots that play at a rank, so that other programs show it."""
    seats = {LETTERS[side]: seat for side, seat in record.seats.items() if not seat.is_engine}
    ranks = {letter: round(rank_of(seat.level)) for letter, seat in seats.items() if seat.level}
    return {f"{letter}R": spell_rank(n) for letter, n in ranks.items() if n in PLAYED_RANKS}


def write_time_control(control: TimeControl) -> Properties:
    """Return our own property, and TM and OT as the Go servers write them."""
    overtime = f"{control.increment:g} fischer" if control.increment else ""
    if control.periods:
        overtime = f"{control.periods}x{control.period:g} byo-yomi"
    texts = {values.CLOCK: str(control), "TM": f"{control.main:g}", "OT": overtime}
    return {name: [write_text(text)] for name, text in texts.items() if text}


def take_clocks(properties: Properties, control: TimeControl) -> dict[int, Clock]:
    """Take the time left out of a node, or raise ValueError."""
    clocks = {}
    for letter, color in COLORS.items():
        if seconds := text_of(properties, f"{letter}L"):
            clocks[color] = control.read(seconds, text_of(properties, f"O{letter}"))
            del properties[f"{letter}L"]
            properties.pop(f"O{letter}", None)
    return clocks


def write_clocks(clocks: dict[int, Clock]) -> Properties:
    properties = {}
    for color, clock in clocks.items():
        properties[f"{LETTERS[color]}L"] = [f"{clock.seconds:.2f}".encode()]
        properties[f"O{LETTERS[color]}"] = [write_text(clock.overtime)] if clock.overtime else []
    return properties
