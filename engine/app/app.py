"""Switches between the title, the planet and the tables, and introduces them to each other."""

import gc
import pkgutil
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engine.app.files import Files
from engine.app.games import GAMES, Game
from engine.app.shelf import Shelf, Sitting
from engine.app.title import MainMenu, Menu, Title
from engine.core.disk import Disk
from engine.core.options import Values
from engine.core.settings import PREFERENCES, Settings
from engine.core.thinker import Thinker
from engine.match.adapting import Ladder, results_form
from engine.match.match import Match
from engine.match.record import Record
from engine.planet.progress import SEED, SEEDS, Progress
from engine.planet.view.outing import Outing
from engine.planet.view.scene import Walk
from engine.planet.view.scenery import Scenery, Venue
from engine.planet.world import World, generate
from engine.render.camera import Camera
from engine.render.mesh import Item
from engine.render.renderer import Frame
from engine.render.space import Array
from engine.table.deck import deck
from engine.table.host import Host
from engine.table.table import Table
from engine.ui.dialog import Dialog, dismiss
from engine.ui.notices import Notices
from engine.ui.scene import Scene
from engine.ui.sheet import Button
from engine.ui.stage import Stage

if TYPE_CHECKING:
    from engine.app.learning import Learning

NAMES = list(GAMES)  # In the order of the planet's tables.
RESULTS = results_form(NAMES)


class App:
    def __init__(self, profile: Path, size: tuple[int, int], seed: int | None = None) -> None:
        notices, forms = Notices(), [PREFERENCES, RESULTS, *(game.form for game in GAMES.values())]
        disk = Disk(notices.add, notices.remove)
        self.settings = Settings(profile / "settings.json", forms, disk)
        self.progress = Progress(profile / "progress.json", disk)
        self.stage = Stage(size, self.settings, notices, disk)
        self.thinker, self._random = Thinker(), Random(seed)
        self._shelf = Shelf(profile / "games", notices, disk)
        self._files = Files(self.stage, self._shelf, self._take_seat)
        self._matches: dict[Game, Match[Any]] = {}  # The last of each game, and the newest last.
        self._exhibits: dict[Game, Table[Any]] = {}
        self._walk: Walk | None = None
        self._outdoors: Scenery | None = None
        self._has_drawn, self._profile = False, profile

    @cached_property
    def learning(self) -> "Learning":
        """Loaded on first use, which keeps it out of the start-up time."""
        self.stage.acknowledge()
        from engine.app.learning import Learning

        return Learning(self, self._profile / "learning.json")

    def close(self) -> None:
        if isinstance(self.stage.scene, Walk):
            self.walk.save()
        self.stage.disk.retry()
        self.thinker.close()
        self.stage.window.close()

    # The planet.

    def enter(self, world: World) -> None:
        self._outdoors, self._walk = Scenery(world, self.progress, NAMES), None

    @property
    def outdoors(self) -> Scenery:
        if self._outdoors is None:
            self.enter(generate(self.progress.seed))
        assert self._outdoors
        return self._outdoors

    def _backdrop(self, place: int, camera: Camera) -> Frame:
        """A start at a table shows the table first, and the planet a tenth of a second later."""
        if self._outdoors or self._has_drawn:
            return self.outdoors.backdrop(place, camera)
        self._has_drawn = True
        return Frame(camera, deck(), [])

    @property
    def walk(self) -> Walk:
        """Made on first use, since a start at a table needs none."""
        self._walk = self._walk or self._new_walk()
        return self._walk

    def _new_walk(self) -> Walk:
        venues = [
            Venue(
                name,
                game.title,
                partial(self._exhibit, game),
                partial(self._seat, game),
                partial(self.pick, game),
            )
            for name, game in GAMES.items()
        ]
        menu = [
            *(Button(f"Play {game.title}", partial(self.pick, game)) for game in GAMES.values()),
            Button("Learn", lambda: self.learning.open_menu(back=self.go_for_a_walk)),
            Button("New planet…", self._offer_planet),
            Button("Settings", self.stage.open_settings),
            Button("Title screen", self.show_title),
            Button("Quit", self.stage.quit),
        ]
        site = self.progress.whereabouts(self.outdoors.world)
        outing = Outing(self.outdoors, venues, site, self._random)
        return Walk(self.stage, outing, self.progress, menu, lambda n: self.learning.with_bone(n))

    def _waiting_table(self, game: Game) -> Table[Any]:
        """The table as it will be when the player sits down. It is looked at, and never updated."""
        if game not in self._exhibits:
            self._exhibits[game] = self._table(game, self._next_match(game))
        return self._exhibits[game]

    def _exhibit(self, game: Game) -> list[Item]:
        return self._waiting_table(game).exhibit

    def _seat(self, game: Game) -> tuple[Camera, Array]:
        table = self._waiting_table(game)
        return table.camera, table.dog.place

    def show_title(self) -> None:
        has_saves = bool(self._shelf.saves())
        buttons = [Button("Continue", self.resume)] if self._matches or has_saves else []
        buttons += [Button(game.title, partial(self.pick, game)) for game in GAMES.values()]
        buttons += [
            Button("Walk", self.go_for_a_walk),
            Button("Learn", lambda: self.learning.open_menu(back=self.show_title)),
            *[Button("Your games", self._files.offer_past_games)] * has_saves,
            Button("Settings", self.stage.open_settings),
            Button("Quit", self.stage.quit),
        ]
        self.show_menu(MainMenu(buttons))

    def show_menu(self, menu: Menu) -> None:
        self.stage.acknowledge()
        self._show(Title(self.stage, self.walk.outing, menu))

    def go_for_a_walk(self) -> None:
        self.stage.acknowledge()
        scene, start = self.stage.scene, None
        if isinstance(scene, Title):
            start = scene.viewpoint
        elif isinstance(scene, Table) and scene.host.place == self.walk.table_in_reach:
            start = self.outdoors.seat_viewpoint(scene.host.place, scene.camera)
        self.walk.arrive(start)
        self._show(self.walk)

    def _show(self, scene: Scene) -> None:
        self.thinker.cancel()
        self.stage.speaker.hush()
        self._exhibits.clear()
        if self.stage.scene:  # Old scenes hold megabytes in few objects, so they must be sought.
            gc.collect()
        self.stage.show(scene)

    def _offer_planet(self) -> None:
        values = {"seed": self._random.choice(SEEDS)}
        self.stage.dialog = Dialog(
            "New planet",
            [Button("Go there", lambda: self.move_to(values["seed"])), dismiss("Cancel")],
            "Take this seed, or type another. Trophies come with you; bones stay where they lie.",
            options=[SEED],
            values=lambda: values,
            change=values.update,
        )

    def move_to(self, seed: int) -> None:
        self.stage.acknowledge()
        self.progress.move_to(seed)
        self.enter(generate(seed))
        self._show(self.walk)

    # The tables.

    def _next_match(self, game: Game) -> Match[Any]:
        """The unfinished game of this kind, or a new one on the terms last used."""
        if (match := self._matches.get(game)) and not match.record.is_for_review:
            return match
        if unfinished := self._shelf.unfinished(game):
            return self._shelf.match(unfinished)
        return self._shelf.match(Sitting(game, game.new_record(self.settings[game.form])))

    def play(self, game: Game) -> None:
        self.stage.acknowledge()
        self._sit(game, self._next_match(game))

    def pick(self, game: Game) -> None:
        """Play, with a welcome for someone who never has."""
        self.play(game)
        if not self._shelf.saves(game):
            self.learning.welcome(game)

    def resume(self) -> None:
        """Go on with the latest game or study. A finished game comes last, to be reviewed."""
        self.stage.acknowledge()
        in_hand = list(self._matches.items())[::-1]
        for game, match in in_hand:
            if not match.record.is_finished:
                self._sit(game, match, is_review=match.record.is_study)
                return
        newest = self._shelf.newest()
        if not (newest and newest.record.is_study):
            newest = self._shelf.unfinished() or newest
        if in_hand and (not newest or newest.is_review):
            self._sit(*in_hand[0], is_review=True)
        elif newest:
            self._take_seat(newest)

    def open(self, path: Path) -> None:
        self._files.sit_at(path)

    def _take_seat(self, sitting: Sitting) -> None:
        self._sit(sitting.game, self._shelf.match(sitting), is_review=sitting.is_review)

    def offer_game(self, game: Game) -> None:
        values = dict(self.settings[game.form])
        self.stage.dialog = Dialog(
            f"New game of {game.title}",
            [Button("Start", lambda: self.start(game, values)), dismiss("Cancel")],
            options=game.form.options,
            values=lambda: values,
            change=lambda changes: values.update(game.form.changed(values, changes)),
        )

    def start(self, game: Game, changes: Values, *, is_cat_only: bool = False) -> None:
        self.settings.change(game.form, changes)
        self.sit(game, replace(game.new_record(self.settings[game.form]), is_cat_only=is_cat_only))

    def sit(self, game: Game, record: Record[Any]) -> None:
        self._take_seat(Sitting(game, record))

    def _sit(self, game: Game, match: Match[Any], *, is_review: bool = False) -> None:
        self._matches.pop(game, None)
        self._matches[game] = match
        table = self.show_table(game, match, game.warm_up)
        if is_review:
            table.review()
        else:
            table.greet()

    def show_table(self, game: Game, match: Match[Any], warm_up: str | None) -> Table[Any]:
        self.stage.acknowledge()
        self._show(table := self._table(game, match))
        # Starting a process competes for the processor, so it waits for the first picture.
        self.stage.after_next_frame = partial(table.mind.warm_up, warm_up) if warm_up else None
        return table

    def _table(self, game: Game, match: Match[Any]) -> Table[Any]:
        place = NAMES.index(game.form.name)
        host = Host(
            self.stage,
            self.thinker,
            self._random,
            place,
            backdrop=partial(self._backdrop, place),
            award=partial(self.progress.add_trophy, game.form.name),
            new_game=partial(self.offer_game, game),
            ladder=Ladder(self.settings, RESULTS, game.form.name),
            choose_level=lambda level: self.settings.change(game.form, {"level": level}),
            sit=partial(self.sit, game),
            files=partial(self._files.buttons, game, match),
            leave=self.go_for_a_walk,
            title=self.show_title,
        )
        return pkgutil.resolve_name(game.table)(host, match)
