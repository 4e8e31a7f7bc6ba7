"""Switches between the title, the planet and the tables, and introduces them to each other."""

import pkgutil
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any

from engine.app.files import Files
from engine.app.games import GAMES, Game
from engine.app.shelf import Shelf, Sitting
from engine.app.title import Title
from engine.core.options import Values
from engine.core.settings import PREFERENCES, Settings
from engine.core.thinker import Thinker
from engine.match.match import Match, Record
from engine.match.saves import Autosave
from engine.planet.progress import SEED, SEEDS, Progress
from engine.planet.view.outdoors import Outdoors, Venue
from engine.planet.view.scene import Walk
from engine.planet.world import generate
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.table.menus import Host
from engine.table.table import Table
from engine.ui.dialog import Dialog, dismiss
from engine.ui.notices import Notices
from engine.ui.sheet import Button
from engine.ui.stage import Stage

NAMES = list(GAMES)  # In the order of the planet's tables.


class App:
    def __init__(self, profile: Path, size: tuple[int, int], seed: int | None = None) -> None:
        notices, forms = Notices(), [PREFERENCES, *(game.form for game in GAMES.values())]
        self.settings = Settings(profile / "settings.json", forms, notices.add)
        self.progress = Progress(profile / "progress.json", notices.add)
        self.stage = Stage(size, self.settings, notices)
        self.thinker, self._random = Thinker(), Random(seed)
        self._shelf, self._files = (
            Shelf(profile / "games", notices.add),
            Files(self.stage, self.open),
        )
        self._exhibits: dict[str, Table[Any]] = {}
        self.stage.open_file = self._files.open

    def close(self) -> None:
        if isinstance(self.stage.scene, Walk):
            self.walk.save()
        self.thinker.close()
        self.stage.window.close()

    # The planet.

    @cached_property
    def outdoors(self) -> Outdoors:
        return Outdoors(generate(self.progress.seed), self.progress, NAMES)

    @cached_property
    def walk(self) -> Walk:
        venues = [
            Venue(
                name,
                game.title,
                partial(self._exhibit, game),
                partial(self._seat, game),
                partial(self.play, game),
            )
            for name, game in GAMES.items()
        ]
        menu = [
            *(Button(f"Play {game.title}", partial(self.play, game)) for game in GAMES.values()),
            Button("New planet…", self._offer_planet),
            Button("Settings", self.stage.open_settings),
            Button("Title screen", self.show_title),
            Button("Quit", self.stage.quit),
        ]
        return Walk(self.stage, self.outdoors, self.progress, venues, menu, self._random)

    def _waiting_table(self, game: Game) -> Table[Any]:
        """The table as it will be when the player sits down. It is looked at, and never updated."""
        if game.form.name not in self._exhibits:
            self._exhibits[game.form.name] = self._table(self._next_game(game))
        return self._exhibits[game.form.name]

    def _exhibit(self, game: Game) -> list[Item]:
        return self._waiting_table(game).exhibit

    def _seat(self, game: Game) -> Camera:
        return self._waiting_table(game).camera

    def show_title(self) -> None:
        buttons = [Button("Continue", self.resume)] if self._shelf.paths() else []
        buttons += [Button(game.title, partial(self.play, game)) for game in GAMES.values()]
        buttons += [
            Button("Walk", self.go_for_a_walk),
            Button("Settings", self.stage.open_settings),
        ]
        self._leave_table()
        self.stage.scene = Title(self.stage, self.walk, [*buttons, Button("Quit", self.stage.quit)])

    def go_for_a_walk(self) -> None:
        scene, table = self.stage.scene, self._leave_table()
        if isinstance(scene, Title):
            self.walk.glide(scene.shot)
        elif isinstance(scene, Table) and table is not None:
            self.walk.rise_from(table, scene.camera)
        self.stage.scene = self.walk

    def _leave_table(self) -> int | None:
        self.thinker.cancel()
        self.stage.speaker.hush()
        self._exhibits.clear()
        scene = self.stage.scene
        return scene.host.place if isinstance(scene, Table) else None

    def _offer_planet(self) -> None:
        values = {"seed": self._random.choice(SEEDS)}
        self.stage.dialog = Dialog(
            "New planet",
            [Button("Go there", lambda: self.move_to(values["seed"])), dismiss("Cancel")],
            "Take this seed, or type another. Your trophies come with you.",
            options=[SEED],
            values=lambda: values,
            change=values.update,
        )

    def move_to(self, seed: int) -> None:
        self.progress.move_to(seed)
        for name in ("outdoors", "walk"):
            vars(self).pop(name, None)
        self.stage.scene = self.walk

    # The tables.

    def _next_game(self, game: Game) -> Sitting:
        newest = self._shelf.newest(game)
        if newest and not newest.record.tree.current.position.is_over:
            return newest
        return Sitting(game, game.new_record(self.settings[game.form]))

    def play(self, game: Game) -> None:
        """Go on with the unfinished game of this kind, or start one on the terms last used."""
        self._sit(self._next_game(game))

    def resume(self) -> None:
        if newest := self._shelf.newest():
            self._sit(newest)

    def open(self, path: Path) -> None:
        self._sit(self._shelf.open(path))

    def offer_game(self, game: Game) -> None:
        values = dict(self.settings[game.form])
        self.stage.dialog = Dialog(
            f"New game of {game.title}",
            [Button("Start", lambda: self.start(game, values)), dismiss("Cancel")],
            options=game.form.options,
            values=lambda: values,
            change=lambda changes: values.update(game.form.changed(values, changes)),
        )

    def start(self, game: Game, changes: Values) -> None:
        self.settings.change(game.form, changes)
        self.sit(game, game.new_record(self.settings[game.form]))

    def sit(self, game: Game, record: Record[Any]) -> None:
        self._sit(Sitting(game, record))

    def _sit(self, sitting: Sitting) -> None:
        self._leave_table()
        self.stage.scene = table = self._table(sitting)
        table.greet()
        # Starting a process competes for the processor, so it waits for the first picture.
        self.stage.after_next_frame = partial(table.mind.warm_up, sitting.game.warm_up)

    def _table(self, sitting: Sitting) -> Table[Any]:
        game, record, place = sitting.game, sitting.record, NAMES.index(sitting.game.form.name)
        autosave = Autosave(self._shelf.folder, game.suffix, sitting.resumes)
        host = Host(
            self.stage,
            self.thinker,
            self._random,
            place,
            backdrop=partial(self.outdoors.backdrop, place),
            award=partial(self.progress.add_trophy, game.form.name),
            new_game=partial(self.offer_game, game),
            rematch=lambda: self.sit(game, record.rematch()),
            save=partial(self._files.offer_save, game, record),
            open=self._files.offer_open,
            open_earlier=partial(self._files.offer_open, self._shelf.folder),
            leave=self.go_for_a_walk,
            title=self.show_title,
        )
        return pkgutil.resolve_name(game.table)(
            host, Match(record, game.write, autosave, self.stage.notices.add)
        )
