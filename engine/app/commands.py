"""What each command does, once its arguments are parsed."""

import json
import math
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from engine.app.games import GAMES, game_of
from engine.app.terminal import printable, refusal
from engine.core.garbage import uncollected
from engine.core.options import Values
from engine.core.settings import PREFERENCES
from engine.go.ai.network_files import BadNetwork, NetworkFile
from engine.match.characters import HOST
from engine.match.errors import UnreadableRecord
from engine.match.levels import LEVELS
from engine.match.saves import read_record

if TYPE_CHECKING:
    from engine.app.app import App


def show(path: Path, *, as_json: bool) -> None:
    try:
        content = read_record(path)
        game = game_of(path, content)
        record = game.read(content)
    except UnreadableRecord as error:
        sys.exit(refusal(path, error))
    if as_json:
        text = json.dumps(game.summary(record))
    else:
        lines = game.describe(record) + [f"Warning: {warning}" for warning in record.warnings]
        text = "\n".join(map(printable, lines))
    sys.stdout.write(f"{text}\n")  # At once, or `head` could close the pipe between two writes.


def gtp(arguments: Namespace) -> None:
    from engine.go.ai import loading
    from engine.go.ai.strength import Strength, strength_at
    from engine.go.gtp import Engine, serve

    try:
        file = arguments.network and NetworkFile.at(arguments.network)
        network = loading.open_network(file, arguments.threads)
    except BadNetwork as error:
        print(refusal(arguments.network, error), "The built-in network plays.", file=sys.stderr)
        network = loading.open_network(None, arguments.threads)

    def strength_on(size: int) -> Strength:
        strength = strength_at(arguments.level or LEVELS[-1], size, arguments.style)
        if arguments.visits:
            strength = replace(strength.with_visits(arguments.visits), seconds=math.inf)
        return replace(strength, seconds=arguments.seconds or strength.seconds)

    serve(Engine(network, strength_on, arguments.seed))


@uncollected()
def _first_scene(app: "App", arguments: Namespace) -> None:
    if arguments.mute:
        app.settings.override(PREFERENCES, {"mute": True})
    if getattr(arguments, "engine", None) is not None:
        own = arguments.engine or app.settings[PREFERENCES]["own_engine"]
        app.settings.change(PREFERENCES, {"engine": arguments.engine, "own_engine": own})
    if getattr(arguments, "name", None) is not None:
        app.settings.change(PREFERENCES, {"name": arguments.name})
    game = GAMES.get(arguments.command)
    if game is None:
        if arguments.seed is not None:
            app.planet.move_to(arguments.seed)
        (app.go_for_a_walk if arguments.command == "planet" else app.show_title)()
    elif arguments.file is None:
        # A strength or an animal asks for the bot, whoever sat there last.
        with_bot: Values = {"two_players": False} if arguments.level or arguments.animal else {}
        if getattr(arguments, "engine", None):  # It can only take the host's seat.
            with_bot["animal"] = HOST.key
        has_engine = not getattr(arguments, "rank", None) or bool(arguments.engine)
        app.start(game, with_bot | arguments.choices, allows_engine=has_engine)
    else:
        try:
            app.open(arguments.file)
        except UnreadableRecord as error:
            sys.exit(refusal(arguments.file, error))
        if getattr(arguments, "engine", None):
            for _game, match in app.matches.in_hand:
                match.record.allows_engine = True


def _choose_network(app: "App", given: str | None) -> None:
    if given is not None:
        app.networks.choose(Path(given) if given else None)
    elif remembered := app.settings[PREFERENCES]["network"]:
        app.networks.choose(Path(remembered))


@uncollected()
def _open_window(arguments: Namespace) -> "App":
    from engine.render.errors import NoGraphics

    try:
        from engine.render.window import load_driver

        with ThreadPoolExecutor(1) as other_core:  # SDL has to stay on the main thread.
            other_core.submit(import_module, "engine.app.app")
            load_driver()
        from engine.app.app import App
        from engine.app.language import system_locales

        terms = arguments.profile, arguments.window, arguments.seed, system_locales()
        return App(*terms, precompiles=arguments.screenshot is None)
    except NoGraphics as error:
        sys.exit(str(error))


def play(arguments: Namespace) -> None:
    with closing(_open_window(arguments)) as app:
        _first_scene(app, arguments)
        _choose_network(app, getattr(arguments, "network", None))
        if arguments.screenshot is None:
            app.loop.run()
            return
        try:
            app.loop.screenshot(arguments.screenshot)
        except OSError as error:
            sys.exit(f"Cannot write {arguments.screenshot}: {error.strerror}.")
