"""Laserpaws: play Go and Khet against a cat with laser eyes."""

# The thinking process loads this file again, so the game itself is imported inside functions.
import argparse
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.core.options import Option


def window_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{3,4})[xX](\d{3,4})", text)
    if not found or not (640 <= int(found[1]) <= 7680 and 480 <= int(found[2]) <= 4320):
        raise argparse.ArgumentTypeError("give a size from 640x480 to 7680x4320")
    return int(found[1]), int(found[2])


def between(low: float, high: float) -> Callable[[str], float]:
    """Return a parser for a number of the same type as `low`."""

    def parse(text: str) -> float:
        with suppress(ValueError):
            if low <= (number := type(low)(text)) <= high:
                return number
        raise argparse.ArgumentTypeError(f"give a number from {low} to {high}")

    return parse


def clock(text: str) -> str:
    from engine.match.clock import TimeControl

    try:
        return str(TimeControl.parse(text) or "none")
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def level(text: str) -> float:
    from engine.match.levels import STEPS

    with suppress(ValueError):
        if float(text) in STEPS:
            return float(text)
    raise argparse.ArgumentTypeError("give a level from 1 to 10 in quarters, such as 4 or 4.25")


def level_of_rank(text: str) -> float:
    from engine.go.ranks import PLAYED_RANKS, level_of, parse_rank, spell_rank

    with suppress(ValueError):
        if (rank := parse_rank(text)) in PLAYED_RANKS:
            return level_of(rank)
    weakest, strongest = spell_rank(PLAYED_RANKS[0]), spell_rank(PLAYED_RANKS[-1])
    raise argparse.ArgumentTypeError(f"give a rank from {weakest} to 1k, or 1d to {strongest}")


def add_option(parser: argparse.ArgumentParser, option: "Option") -> None:
    flag, choices = f"--{option.name.replace('_', '-')}", option.choices
    if isinstance(option.default, bool):
        parser.add_argument(flag, action=argparse.BooleanOptionalAction, help=option.caption(True))
        return
    if option.check and (option.name == "clock" or not option.choices):
        parser.add_argument(flag, type=clock if option.choices else str, help=option.label)
        return
    allowed = "|".join(map(str, choices))
    if len(choices) > 4 and not isinstance(option.default, str):
        allowed = f"{choices[0]:g},{choices[1]:g},...,{choices[-1]:g}"

    def parse(text: str) -> Any:
        with suppress(ValueError):
            if option.allows(value := type(option.default)(text.lower())):
                return value
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {allowed}")

    parser.add_argument(flag, type=parse, metavar=allowed, help=option.label)


def parse_arguments() -> argparse.Namespace:
    import platformdirs

    from engine.app.games import GAMES
    from engine.go.ai.styles import STYLES

    # With no defaults of their own, these flags work before the command as well as after it.
    window = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    window.add_argument(
        "--seed",
        type=between(0, 999_999),
        metavar="N",
        help="the planet to be on; at a table, the cat's luck",
    )
    window.add_argument(
        "--window", type=window_size, metavar="1280x720", help="the window's size, for this run"
    )
    window.add_argument(
        "--profile", type=Path, metavar="DIR", help="holds settings and saved games"
    )
    window.add_argument("--mute", action="store_true", help="start with no sound")
    window.add_argument("--screenshot", type=Path, metavar="FILE.png", help="save a frame and exit")

    parser = argparse.ArgumentParser(description=__doc__, parents=[window])
    commands = parser.add_subparsers(dest="command", title="commands (none opens the title screen)")
    for name, game in GAMES.items():
        table = commands.add_parser(name, parents=[window], help=f"play {game.title}")
        table.add_argument("file", type=Path, nargs="?", help="a saved game to go on with")
        table.add_argument("--name", help="your name, for the records")
        for option in game.form.options:
            add_option(table, option)
    commands.choices["go"].add_argument(
        "--engine", metavar='"COMMAND"', help='a GTP engine for the cat\'s seat; "" for the cat'
    )
    commands.choices["go"].add_argument(
        "--network", metavar="FILE", help='one of KataGo\'s; "" for the built-in one'
    )
    commands.add_parser("planet", parents=[window], help="go for a walk")
    show = commands.add_parser("show", help="print a saved game's summary and last position")
    show.add_argument("file", type=Path)
    show.add_argument("--json", action="store_true")
    review = commands.add_parser("review", help="analyse saved games, with no window")
    review.add_argument("files", type=Path, nargs="+", metavar="FILE", help="or a folder of them")
    review.add_argument(
        "--out", type=Path, metavar="DIR", help="for annotated records and printable pages"
    )
    review.add_argument(
        "--visits", type=between(1, 30_000), metavar="N", help="48 if left out; 1 is the quickest"
    )
    review.add_argument("--network", type=Path, metavar="FILE", help="one of KataGo's")
    review.add_argument("--json", action="store_true")
    gtp = commands.add_parser("gtp", help="play Go for another program, over GTP")
    gtp.add_argument("--network", type=Path, metavar="FILE", help="one of KataGo's")
    gtp.add_argument("--level", type=level, metavar="1-10", help="in quarter steps")
    gtp.add_argument(
        "--style",
        choices=STYLES,
        default="",
        help="below level 10",
    )
    gtp.add_argument("--seconds", type=between(0.001, 3600), metavar="S", help="for each move")
    gtp.add_argument("--visits", type=between(1, 40_000), metavar="N", help="1 is no search")
    gtp.add_argument("--threads", type=between(1, 64), metavar="N")
    gtp.add_argument("--seed", type=between(0, 999_999), metavar="N")
    for go in commands.choices["go"], gtp:
        go.add_argument(
            "--rank", type=level_of_rank, metavar="12k", help="from 25k up, in place of a level"
        )
    commands.add_parser("khet-engine", help="answer questions about Khet, in lines of JSON")

    profile = platformdirs.user_data_path("laserpaws", appauthor=False)
    defaults = {"seed": None, "window": None, "mute": False, "screenshot": None}
    arguments = parser.parse_args(namespace=argparse.Namespace(profile=profile, **defaults))
    if getattr(arguments, "rank", None):
        if arguments.level:
            parser.error("give a rank or a level, but not both")
        arguments.level = arguments.rank
    if getattr(arguments, "style", "") and arguments.level in (None, 10):
        parser.error("--style takes a --rank, or a --level below 10")
    options = GAMES[arguments.command].form.options if arguments.command in GAMES else ()
    flags = {option.name: getattr(arguments, option.name) for option in options}
    arguments.choices = {name: value for name, value in flags.items() if value is not None}
    if arguments.choices and arguments.file:
        parser.error("a saved game has its own terms: give a file or those flags, but not both")
    return arguments


def main() -> None:
    # Its idle threads spin, and our arrays are small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from engine.core.garbage import uncollected

    with uncollected():
        arguments = parse_arguments()
        from engine.app import commands
        from engine.core.files import prune_caches

    with suppress(KeyboardInterrupt):
        if arguments.command == "show":
            commands.show(arguments.file, as_json=arguments.json)
        elif arguments.command == "review":
            import engine.render  # noqa: F401  It keeps pygame's greeting off standard output.
            from engine.app import batch_review

            batch_review.review(arguments)
        elif arguments.command == "gtp":
            commands.gtp(arguments)
        elif arguments.command == "khet-engine":
            from engine.khet import protocol

            protocol.main()
        else:
            commands.play(arguments)
        prune_caches()


if __name__ == "__main__":
    main()
