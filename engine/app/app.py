"""Switches between the title, the planet and the tables, and introduces them to each other.

A first frame waits only for its own scene. So each part that some start can do without is made on
first use, and its code is imported there too.
"""

import gc
import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engine.app import language
from engine.app.files import Files
from engine.app.games import COMPILED, GAMES, Game
from engine.app.journey.journey import MET, Journey
from engine.app.journey.view.quest_games import QuestGames
from engine.app.matches import Matches
from engine.app.networks import Networks
from engine.app.ratings import RELEASED, Ratings
from engine.app.saved_games import SavedGames
from engine.app.shop.belongings import BONES, STARS, Belongings
from engine.app.terms import HEAD_STARTS
from engine.app.title import Menu, Title
from engine.core import scene_cache
from engine.core.disk import Disk
from engine.core.garbage import release_memory
from engine.core.options import Values
from engine.core.precompiler import Precompiler
from engine.core.settings import PREFERENCES, SYSTEM, Settings
from engine.core.translation import _
from engine.core.worker import Worker
from engine.input.commands import Anywhere
from engine.input.rebinding import KEYS
from engine.match.characters import NEIGHBOURS
from engine.match.events import Event
from engine.match.match import Match
from engine.match.record import Record
from engine.match.rewards import Rewards
from engine.planet.progress import Progress
from engine.render.camera import Camera
from engine.render.renderer import Frame
from engine.table.platform import boards
from engine.ui.interface import Interface
from engine.ui.main_loop import MainLoop
from engine.ui.notices import Notices
from engine.ui.scene import Scene
from engine.ui.sheet import Button, button

if TYPE_CHECKING:
    from engine.app.drilling import Drilling
    from engine.app.learning import Learning
    from engine.app.planet import Planet
    from engine.app.tables import Tables
    from engine.planet.view.scene import Walk
    from engine.planet.view.scenery import Scenery

SETTLING_SECONDS = 3  # By then a scene is made and sharp, and has freed its scratch arrays.
# No first frame needs these, and no click should wait for them. Each later frame imports one.
IMPORTED_SOON = (
    "engine.go.sgf.writing",
    "engine.go.sgf.reading",
    "engine.khet.text.reading",
    "engine.app.problem_files",
    "engine.app.main_menu",
    "engine.app.dialogs",
    "engine.app.new_game",
)


class App:
    def __init__(
        self,
        profile: Path,
        size: tuple[int, int] | None,
        seed: int | None = None,
        locales: Sequence[str] = (),
        *,
        precompiles: bool = False,
    ) -> None:
        forms = [PREFERENCES, KEYS, RELEASED, HEAD_STARTS, *(game.form for game in GAMES.values())]
        notices = Notices()
        disk = Disk(notices.add, notices.remove)
        language.follow(SYSTEM, locales)  # For what may be wrong with the settings.
        self.settings = Settings(profile / "settings.json", forms, disk)
        language.follow(self.settings[PREFERENCES]["language"], locales)
        self._locales = locales
        self.progress = Progress(profile / "progress.json", disk)
        self.loop = MainLoop(size, self.settings, notices, disk)
        self.worker, self._random = Worker(), Random(seed)
        self.ratings = Ratings(profile / "ratings.json", self.settings, disk)
        self._precompiler = Precompiler(self.worker, COMPILED if precompiles else ())
        self.loop.background = self._update
        self._rewards = {game: self._new_rewards(game) for game in GAMES.values()}
        self._saved = SavedGames(profile / "games", notices, disk)
        self.networks = Networks(self.loop, self.worker)
        self._files = Files(
            self.loop,
            self._saved,
            lambda opened: self.tables.open(opened),
            self.networks.choose,
            self.open_rating,
            solve=lambda source: self.learning.problems.open(source),
        )
        self.matches = Matches(self.settings, self._saved, self.worker, self._random, self._hear)
        self.journey = Journey(profile / "journey.json", disk)
        self.belongings = Belongings(
            profile / "shop.json",
            disk,
            lambda: {BONES: self.progress.bones, STARS: self.journey.stars},
        )
        self.quest_games = QuestGames(
            self.journey,
            self.ratings,
            self.matches,
            lambda: self.learning,
            lambda *seated, **how: self.tables.seat(*seated, **how),
            self._visit,
        )
        self._profile, self._is_starting, self._settles_in = profile, True, math.inf
        self._imports = map(import_module, IMPORTED_SOON)

    def _update(self, seconds: float) -> None:
        self.ratings.update(seconds)
        self._precompiler.update()
        if seconds:  # No time passes before the first frame.
            next(self._imports, None)
        self._settles_in -= seconds
        if self._settles_in <= 0:
            self._settles_in = math.inf
            scene_cache.empty_unused()
            self.loop.renderer.settle()
            release_memory()

    def _new_rewards(self, game: Game) -> Rewards:
        award = partial(self.progress.add_trophy, game.form.name)
        return Rewards(award, partial(self.ratings.add_result, game))

    def _hear(self, game: Game, match: Match[Any], event: Event) -> None:
        self.journey.hear(match.record, event)  # First, so that no win is saved without its stars.
        self._rewards[game].hear(match, event)

    @cached_property
    def planet(self) -> "Planet":
        from engine.app.planet import Planet
        from engine.app.venues import Venues

        self._is_starting = False
        sit = partial(self.pick, with_host=True)
        return Planet(
            self.loop,
            self.progress,
            self.belongings,
            self.quest_games,
            self._random,
            venues=Venues(self.matches, lambda game, match: self.tables.scene(game, match), sit),
            menu_around=self._walk_menu,
            find_with=lambda count: self.learning.with_bone(count),
            show=self._show,
        )

    @cached_property
    def tables(self) -> "Tables":
        from engine.app.tables import Tables

        return Tables(
            self.loop,
            self.worker,
            self._random,
            self.matches,
            self.ratings,
            self._rewards,
            self.belongings,
            self._files,
            self._profile / "setups.json",
            self.quest_games,
            show_scene=self._show,
            backdrop=self._backdrop,
            ladder=lambda game: self.planet.ladder(game),
            bring_night=lambda: self.planet.bring_night(),
            add_drill=lambda *mistake: self.drilling.add(*mistake),
            open_rating=self.open_rating,
            open_settings=self.open_settings,
            leave=self.go_for_a_walk,
            title=self.show_title,
        )

    @cached_property
    def learning(self) -> "Learning":
        self.loop.acknowledge()
        from engine.app.courses import ReportCard
        from engine.app.daily import SolvedDays
        from engine.app.learning import Learning
        from engine.app.problem_sets import ProblemSets

        path = self._profile / "learning.json"
        card = ReportCard(path, self.loop.disk, lambda game: self.ratings[game].rating)
        start, walk = partial(self.start, allows_engine=False), self.go_for_a_walk
        return Learning(
            self.loop,
            card,
            ProblemSets(self.loop, card, self._files, self.tables.show),
            self.drilling,
            SolvedDays(self._profile / "daily.json", self.loop.disk),
            date.today,
            self.show_menu,
            self.tables.show,
            start,
            self.ratings.claim,
            walk,
            self.show_title,
        )

    @cached_property
    def drilling(self) -> "Drilling":
        from engine.app.drilling import Drilling
        from engine.match.drills import Drills

        drills = Drills(self._profile / "drills.json", self.loop.disk)
        return Drilling(self.loop, drills, self.tables.show)

    def close(self) -> None:
        self.planet.save_walk()
        self.loop.disk.retry()
        self.worker.close()
        self.ratings.worker.close()
        self._precompiler.close()
        self.loop.window.close()

    # The planet and the title.

    @property
    def scenery(self) -> "Scenery":
        return self.planet.scenery

    @property
    def walk(self) -> "Walk":
        return self.planet.walk

    def _walk_menu(self, own: list[Button]) -> list[Button]:
        return [
            *map(self._play_button, GAMES.values()),
            Button(_("Learn"), lambda: self.learning.open_menu(back=self.go_for_a_walk)),
            *own,
            button(Anywhere.SETTINGS, self.open_settings),
            button(Anywhere.TITLE, self.show_title),
            button(Anywhere.QUIT, self.loop.quit),
        ]

    def show_title(self) -> None:
        from engine.app.art.emblems import EMBLEMS
        from engine.app.main_menu import MainMenu

        has_saves = bool(self._saved.saves())
        resume = Button(_("Continue"), lambda: self.tables.resume())
        rows = [
            [resume] if self.matches.in_hand or has_saves else [],
            [replace(self._play_button(game), picture=EMBLEMS[game]) for game in GAMES.values()],
            [Button(_("Walk"), self.go_for_a_walk)],
            [
                Button(_("Learn"), lambda: self.learning.open_menu(back=self.show_title)),
                Button(_("Daily puzzle"), lambda: self.learning.open_calendar(self.show_title)),
            ],
            [Button(_("Your games"), self._files.offer_past_games)] if has_saves else [],
            [button(Anywhere.SETTINGS, self.open_settings), button(Anywhere.QUIT, self.loop.quit)],
        ]
        self.show_menu(MainMenu([row for row in rows if row]))

    def _play_button(self, game: Game) -> Button:
        return Button(_("Play {game}").format(game=_(game.title)), partial(self.pick, game))

    def open_settings(self) -> None:
        from engine.app import dialogs

        dialogs.open_settings(self.loop, self.networks, self._change_language)

    def _change_language(self) -> None:
        """Speak the language of the settings, and make anew whatever holds words."""
        language.follow(self.settings[PREFERENCES]["language"], self._locales)
        self.loop.interface = Interface(self.loop.window.size, self.loop.window.density)
        was_walking = self.planet.is_walking
        self.planet.save_walk()
        self.planet.forget_walk()
        if was_walking:
            self.go_for_a_walk()
        elif isinstance(self.loop.scene, Title):
            self.show_title()
        self.open_settings()

    def open_rating(self, game: Game) -> None:
        self.loop.acknowledge()
        from engine.app.rating_page import RatingPage

        self.loop.open(RatingPage(self.loop, self.ratings, game))

    def show_menu(self, menu: Menu) -> None:
        self.loop.acknowledge()
        self._show(Title(self.loop, self.planet.outing, menu))

    def go_for_a_walk(self) -> None:
        self.loop.acknowledge()
        scene, start, place = self.loop.scene, None, self.walk.table_in_reach
        if isinstance(scene, Title):
            start = scene.viewpoint
        elif scene and place is not None and (camera := self.tables.camera_at(place)):
            start = self.scenery.seat_viewpoint(place, camera)
        self.walk.arrive(start)
        self._show(self.walk)

    def _visit(self, table: int | None) -> None:
        """Go for a walk, and talk to the host of that table, if any."""
        self.go_for_a_walk()
        if table is not None:
            self.walk.story.talk(table)

    def _show(self, scene: Scene, jobs: str | None = None) -> None:
        self.worker.cancel()
        self.loop.speaker.hush()
        is_first = not self.loop.scene
        self.loop.show(scene)
        scene_cache.begin_scene()
        self._settles_in = SETTLING_SECONDS
        if not is_first:
            self.planet.venues.forget_games()
            gc.collect()  # Old scenes hold megabytes in few objects, so they must be sought.
        # Starting a process competes for the processor, so it waits for the first picture.
        self.loop.after_next_frame = partial(self._precompiler.start, jobs)

    # The tables.

    def pick(self, game: Game, *, with_host: bool = False) -> None:
        """Play, with a welcome for someone who never has."""
        self.tables.play(game, with_host=with_host)
        # Games with the neighbours leave saves too, but teach nobody the rules.
        has_visited = any(self.journey.has(each, MET) for each in NEIGHBOURS)
        if not self._saved.saves(game) or (has_visited and not self.ratings[game].rating):
            self.learning.welcome(game)

    def open(self, path: Path) -> None:
        self._files.sit_at(path)

    def start(self, game: Game, changes: Values, *, allows_engine: bool = True) -> None:
        self.tables.start(game, changes, allows_engine=allows_engine)

    def sit(self, game: Game, record: Record[Any]) -> None:
        self.tables.begin(game, record)

    def _backdrop(self, place: int, camera: Camera) -> Frame:
        """Return what lies around a table. A start at one leaves the planet for a frame later."""
        if self._is_starting:
            self._is_starting = False
            return Frame(camera, boards(), [])
        return self.scenery.backdrop(place, camera)
