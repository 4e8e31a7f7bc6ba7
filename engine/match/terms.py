"""The terms that every game's New game form has: who plays, and on what clock."""

from engine.core.options import Option, Values, text_option
from engine.core.translation import N_, _
from engine.match.characters import HOST, HOSTS
from engine.match.clock import TimeControl
from engine.match.levels import STEPS, USUAL_LEVEL
from engine.match.record import Record, Seat
from engine.match.tree import SIDES, P, Tree, other_side

_FISCHER, _ABSOLUTE = ("3m+2s", "5m+3s", "15m+10s"), ("5m", "10m", "30m")
_BYO_YOMI = ("1m+3x10s", "10m+3x30s", "30m+5x30s")
CLOCKS = ("none", *_FISCHER, *_ABSOLUTE, *_BYO_YOMI)


def _is_clock(spec: object) -> bool:
    try:
        TimeControl.parse(str(spec))
    except ValueError:
        return False
    return isinstance(spec, str)


def _clock_caption(spec: str) -> str:
    if not (control := TimeControl.parse(spec)):
        return _("None")
    main = _("{seconds:g} s") if control.main % 60 else _("{minutes:g} min")
    caption = _("{main} + {increment:g} s") if control.increment else "{main}"
    caption = _("{main} + {periods} x {period:g} s") if control.periods else caption
    main = main.format(seconds=control.main, minutes=control.main / 60)
    return caption.format_map(vars(control) | {"main": main})


def one_kind_of_game(values: Values, changes: Values) -> Values:
    """Return what follows from choosing a friend, or a bot in one's own seat: not the other."""
    if changes.get("two_players"):
        return {"autoplay": 0}
    return {"two_players": False} if changes.get("autoplay") else {}


def color_option(titles: dict[str, str]) -> Option:
    colors = list(titles)
    return Option("color", N_("Your colour"), colors, colors[0], titles, applies=_is_playing)


def _is_playing(values: Values) -> bool:
    return not values["autoplay"]


def _has_bot(values: Values) -> bool:
    return not values.get("two_players")


def own_side(values: Values, color: Option) -> int:
    return SIDES[0 if values["autoplay"] else color.choices.index(values["color"])]


LEVEL = Option("level", N_("Level"), STEPS, USUAL_LEVEL, applies=_has_bot)
AUTOPLAY = Option("autoplay", N_("In your seat"), [0.0, *STEPS], 0.0, applies=_has_bot)
_OPPONENTS = {False: HOST.name, True: N_("A friend")}
_HOST_NAMES = {key: host.name for key, host in HOSTS.items()}
# New game has one row for this and for "two_players".
ANIMAL = Option(
    "animal", N_("Opponent"), list(HOSTS), HOST.key, _HOST_NAMES, applies=lambda _: False
)
PLAYERS = (
    Option("two_players", N_("Opponent"), (False, True), False, _OPPONENTS),
    text_option("friend", N_("Friend's name"), applies=lambda values: values["two_players"]),
    ANIMAL,
    LEVEL,
    AUTOPLAY,
)
CLOCK = Option("clock", N_("Clock"), CLOCKS, "none", _clock_caption, check=_is_clock)


def seated(start: P, values: Values, near: int) -> Record[P]:
    """Return a new game on a form's terms. `values` also holds the player's `name`."""
    name, far = values.get("name", ""), other_side(near)
    if values.get("two_players"):
        seats = {near: Seat(name), far: Seat(values["friend"])}
    else:
        own = Seat(level=values["autoplay"]) if values.get("autoplay") else Seat(name or "Player")
        seats = {near: own, far: Seat(level=values["level"])}
    host = values.get("animal", HOST.key) if _has_bot(values) else HOST.key
    return Record(Tree(start), seats, TimeControl.parse(values.get("clock", "none")), host_key=host)
