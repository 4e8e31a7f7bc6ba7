"""Switches between the title, the planet and the tables, and introduces them to each other."""

import pkgutil
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engine.app import dialogs, language
from engine.app.art.emblems import EMBLEMS
from engine.app.files import Files
from engine.app.games import COMPILED, GAMES, Game
from engine.app.journey.journey import MET, Journey
from engine.app.journey.quests import table_of
from engine.app.journey.view.on_foot import next_night
from engine.app.journey.view.quest_games import QuestGames
from engine.app.main_menu import MainMenu
from engine.app.matches import Matches
from engine.app.networks import Networks
from engine.app.new_game import NewGame
from engine.app.planet import Planet
from engine.app.ratings import RELEASED, Ratings
from engine.app.saved_games import OpenedGame, SavedGames
from engine.app.setups import OwnSetups
from engine.app.shop.belongings import BONES, STARS, Belongings
from engine.app.terms import HEAD_STARTS, remember
from engine.app.title import Menu, Title
from engine.app.venues import Venues
from engine.core.disk import Disk
from engine.core.garbage import release_memory
from engine.core.options import Values
from engine.core.precompiler import Precompiler
from engine.core.settings import PREFERENCES, SYSTEM, Settings
from engine.core.translation import _
from engine.core.worker import Worker
from engine.input.commands import Anywhere, WithFiles
from engine.input.rebinding import KEYS
from engine.match.characters import HOST, NEIGHBOURS
from engine.match.events import Event
from engine.match.match import Match
from engine.match.record import Record
from engine.match.rewards import Rewards
from engine.planet.progress import Progress
from engine.planet.view.scene import Walk
from engine.planet.view.scenery import Scenery
from engine.table.modes.playing import Playing
from engine.table.scene import TableScene
from engine.table.services import AppServices
from engine.ui.interface import Interface
from engine.ui.main_loop import MainLoop
from engine.ui.notices import Notices
from engine.ui.scene import Scene
from engine.ui.sheet import Button, button

if TYPE_CHECKING:
    from engine.app.drilling import Drilling
    from engine.app.learning import Learning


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
            self._take_seat,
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
            self.journey, self.ratings, self.matches, lambda: self.learning, self._sit, self._visit
        )
        self.planet = Planet(
            self.loop,
            self.progress,
            self.belongings,
            self.quest_games,
            self._random,
            venues=Venues(self.matches, self._table, partial(self.pick, with_host=True)),
            menu_around=self._walk_menu,
            find_with=lambda count: self.learning.with_bone(count),
            show=self._show,
        )
        self._profile = profile

    def _update(self, seconds: float) -> None:
        self.ratings.update(seconds)
        self._precompiler.update()

    def _new_rewards(self, game: Game) -> Rewards:
        award = partial(self.progress.add_trophy, game.form.name)
        return Rewards(award, partial(self.ratings.add_result, game))

    def _hear(self, game: Game, record: Record[Any], event: Event) -> None:
        self._rewards[game].hear(record, event)  # First, since it settles what counts as help.
        self.journey.hear(record, event)

    @cached_property
    def learning(self) -> "Learning":
        """The lessons and puzzles, loaded on first use to keep them out of the start-up time."""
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
            ProblemSets(self.loop, card, self._files, self.show_table),
            self.drilling,
            SolvedDays(self._profile / "daily.json", self.loop.disk),
            date.today,
            self.show_menu,
            self.show_table,
            start,
            self.ratings.claim,
            walk,
            self.show_title,
        )

    @cached_property
    def drilling(self) -> "Drilling":
        from engine.app.drilling import Drilling  # Here, to keep it out of the start-up.
        from engine.match.drills import Drills

        drills = Drills(self._profile / "drills.json", self.loop.disk)
        return Drilling(self.loop, drills, self.show_table)

    @cached_property
    def setups(self) -> OwnSetups:
        return OwnSetups(self._profile / "setups.json", self.loop, self.worker, self._random)

    def close(self) -> None:
        if isinstance(self.loop.scene, Walk):
            self.walk.save()
        self.loop.disk.retry()
        self.worker.close()
        self.ratings.worker.close()
        self._precompiler.close()
        self.loop.window.close()

    # The planet and the title.

    @property
    def scenery(self) -> Scenery:
        return self.planet.scenery

    @property
    def walk(self) -> Walk:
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
        has_saves = bool(self._saved.saves())
        rows = [
            [Button(_("Continue"), self.resume)] if self.matches.in_hand or has_saves else [],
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
        dialogs.open_settings(self.loop, self.networks, self._change_language)

    def _change_language(self) -> None:
        """Speak the language of the settings, and make anew whatever holds words."""
        language.follow(self.settings[PREFERENCES]["language"], self._locales)
        self.loop.interface = Interface(self.loop.window.size, self.loop.window.density)
        if isinstance(scene := self.loop.scene, Walk):
            scene.save()
        self.planet.forget_walk()
        if isinstance(scene, Walk):
            self.go_for_a_walk()
        elif isinstance(scene, Title):
            self.show_title()
        self.open_settings()

    def open_rating(self, game: Game) -> None:
        self.loop.acknowledge()
        from engine.app.rating_page import RatingPage  # Here, to keep it out of the start-up.

        self.loop.open(RatingPage(self.loop, self.ratings, game))

    def show_menu(self, menu: Menu) -> None:
        self.loop.acknowledge()
        self._show(Title(self.loop, self.walk.outing, menu))

    def go_for_a_walk(self) -> None:
        self.loop.acknowledge()
        scene, start, place = self.loop.scene, None, self.walk.table_in_reach
        if isinstance(scene, Title):
            start = scene.viewpoint
        elif isinstance(scene, TableScene) and scene.table.services.place == place:
            start = self.scenery.seat_viewpoint(place, scene.table.camera)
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
        self.planet.venues.forget_games()
        if self.loop.scene:  # Old scenes hold megabytes in few objects, so they must be sought.
            release_memory()
        self.loop.show(scene)
        # Starting a process competes for the processor, so it waits for the first picture.
        self.loop.after_next_frame = partial(self._precompiler.start, jobs)

    # The tables.

    def play(self, game: Game, *, with_host: bool = False) -> None:
        self.loop.acknowledge()
        self._sit(game, self.matches.next(game, with_host=with_host))

    def pick(self, game: Game, *, with_host: bool = False) -> None:
        """Play, with a welcome for someone who never has."""
        self.play(game, with_host=with_host)
        # Games with the neighbours leave saves too, but teach nobody the rules.
        has_visited = any(self.journey.has(each, MET) for each in NEIGHBOURS)
        if not self._saved.saves(game) or (has_visited and not self.ratings[game].rating):
            self.learning.welcome(game)

    def resume(self) -> None:
        """Go on with the latest game or study. A finished game comes last, to be reviewed."""
        self.loop.acknowledge()
        in_hand = self.matches.in_hand
        for game, match in in_hand:
            if not match.record.is_finished:
                self._sit(game, match, is_review=match.record.is_study)
                return
        newest = self._saved.newest()
        if not (newest and newest.record.is_study):
            newest = self._saved.unfinished() or newest
        if in_hand and (not newest or newest.is_review):
            self._sit(*in_hand[0], is_review=True)
        elif newest:
            self._take_seat(newest)

    def open(self, path: Path) -> None:
        self._files.sit_at(path)

    def _take_seat(self, opened: OpenedGame) -> None:
        self._sit(opened.game, self.matches.open(opened), is_review=opened.is_review)

    def start(self, game: Game, changes: Values, *, allows_engine: bool = True) -> None:
        """Begin on the terms last used. Any change ends a head start that New game has set."""
        if changes:
            remember(self.settings, game, changes, {})
        self.sit(game, replace(self.matches.new_record(game), allows_engine=allows_engine))

    def _offer_game(self, game: Game) -> None:
        trophies = self.planet.ladder(game).won
        start, hosts = partial(self.start, game, {}), [HOST, *self.journey.lenses]
        new_game = NewGame(self.loop, game, self.ratings[game], trophies, start, self.setups, hosts)
        self.loop.open(new_game.dialog())

    def _play_level(self, game: Game, record: Record[Any], level: float) -> None:
        """Play on a game's terms again, but at another level and with no head start."""
        own = game.scale.even_terms(self.settings[game.form], 0)
        remember(self.settings, game, own | {"level": level}, {})
        rematch, terms = record.rematch(level), game.terms(record)
        if fair := game.scale.even_terms(terms, 0):
            start = game.new_record(game.form.defaults() | terms | fair)
            rematch = replace(rematch, tree=start.tree)
        self.sit(game, rematch)

    def sit(self, game: Game, record: Record[Any]) -> None:
        self._sit(game, self.matches.open(OpenedGame(game, record)), is_new=True)

    def _sit(
        self,
        game: Game,
        match: Match[Any],
        *,
        is_review: bool = False,
        is_editing: bool = False,
        is_new: bool = False,
    ) -> None:
        self.matches.keep(game, match)
        scene = self.show_table(game, match, game.bot)
        scene.modes.push(playing := Playing(scene.table, scene.board))
        if match.record.quest:
            playing.next_steps = partial(self.quest_games.next_steps, game, match.record)
        if match.record.quest and match.record.host is HOST:
            self.scenery.seconds = next_night(self.scenery.seconds)
        if is_review:
            playing.review(is_editing=is_editing)
        else:
            playing.greet(is_new=is_new)

    def set_up(self, game: Game, origin: Match[Any]) -> None:
        from engine.app.setting_up import SetUps  # Here, to keep it out of the start-up.

        SetUps(self.matches.open, self.show_table, self._sit, self.setups).begin(game, origin)

    def show_table(self, game: Game, match: Match[Any], jobs: str | None) -> TableScene[Any]:
        """Show a table that has no mode yet, and warm up the module of `jobs`."""
        self.loop.acknowledge()
        self._show(scene := self._table(game, match), jobs)
        return scene

    def _table(self, game: Game, match: Match[Any]) -> TableScene[Any]:
        place = table_of(match.record.host, game)
        set_up = partial(self.set_up, game, match)
        services = AppServices(
            self.loop,
            self.worker,
            self._random,
            self._rewards[game],
            place,
            look=self.belongings.look,
            backdrop=partial(self.planet.backdrop, place),
            even_level=lambda: self.ratings[game].even_level,
            play_level=partial(self._play_level, game, match.record),
            open_rating=partial(self.open_rating, game),
            new_game=partial(self._offer_game, game),
            sit=partial(self.sit, game),
            open_settings=self.open_settings,
            files=lambda: [button(WithFiles.SET_UP, set_up), *self._files.buttons(game, match)],
            save_problem=lambda: self._files.saving(game, match).save_problem(),
            add_drill=lambda mistake, findings: self.drilling.add(game, mistake, findings),
            leave=self.go_for_a_walk,
            title=self.show_title,
        )
        scene = TableScene(services, match, pkgutil.resolve_name(game.view))
        scene.table.animals.companion.outfit = self.belongings.outfit
        return scene
