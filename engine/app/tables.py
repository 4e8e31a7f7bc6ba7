"""Seats the player at a table, and gives that table all that it may ask of the program."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from engine.app.files import Files
from engine.app.games import Game
from engine.app.journey.quests import table_of
from engine.app.journey.view.quest_games import QuestGames
from engine.app.matches import Matches
from engine.app.ratings import Ratings
from engine.app.saved_games import OpenedGame
from engine.app.shop.belongings import Belongings
from engine.app.terms import remember
from engine.core.options import Values
from engine.core.worker import Worker
from engine.input.commands import WithFiles
from engine.match.characters import HOST
from engine.match.ladder import Ladder
from engine.match.match import Match
from engine.match.record import Record
from engine.match.rewards import Rewards
from engine.render.camera import Camera
from engine.render.renderer import Frame
from engine.table.modes.playing import Playing
from engine.table.scene import TableScene
from engine.table.services import AppServices
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Scene
from engine.ui.sheet import button

if TYPE_CHECKING:
    from engine.app.setups import OwnSetups


@dataclass
class Tables:
    loop: MainLoop
    worker: Worker
    random: Random
    matches: Matches
    ratings: Ratings
    rewards: Mapping[Game, Rewards]
    belongings: Belongings
    files: Files
    setups_path: Path
    quest_games: QuestGames
    show_scene: Callable[[Scene, str | None], None]  # With the module whose jobs it will need.
    backdrop: Callable[[int, Camera], Frame]
    ladder: Callable[[Game], Ladder]
    bring_night: Callable[[], None]
    add_drill: Callable[..., None]  # Takes the game, and then what `AppServices` gives.
    open_rating: Callable[[Game], None]
    open_settings: Callable[[], None]
    leave: Callable[[], None]
    title: Callable[[], None]

    @cached_property
    def setups(self) -> "OwnSetups":
        from engine.app.setups import OwnSetups  # Here, to keep it out of the start-up.

        return OwnSetups(self.setups_path, self.loop, self.worker, self.random)

    def play(self, game: Game, *, with_host: bool = False) -> None:
        """Go on with the unfinished game of this kind, or begin one."""
        self.loop.acknowledge()
        self.seat(game, self.matches.next(game, with_host=with_host))

    def resume(self) -> None:
        """Go on with the latest game or study. A finished game comes last, to be reviewed."""
        self.loop.acknowledge()
        in_hand, saved = self.matches.in_hand, self.matches.saved
        for game, match in in_hand:
            if not match.record.is_finished:
                self.seat(game, match, is_review=match.record.is_study)
                return
        newest = saved.newest()
        if not (newest and newest.record.is_study):
            newest = saved.unfinished() or newest
        if in_hand and (not newest or newest.is_review):
            self.seat(*in_hand[0], is_review=True)
        elif newest:
            self.open(newest)

    def open(self, opened: OpenedGame) -> None:
        self.seat(opened.game, self.matches.open(opened), is_review=opened.is_review)

    def start(self, game: Game, changes: Values, *, allows_engine: bool = True) -> None:
        """Begin on the terms last used. Any change ends a head start that New game has set."""
        if changes:
            remember(self.loop.settings, game, changes, {})
        self.begin(game, replace(self.matches.new_record(game), allows_engine=allows_engine))

    def _offer_game(self, game: Game) -> None:
        from engine.app.new_game import NewGame  # Here, to keep it out of the start-up.

        trophies, hosts = self.ladder(game).won, [HOST, *self.quest_games.journey.lenses]
        start = partial(self.start, game, {})
        new_game = NewGame(self.loop, game, self.ratings[game], trophies, start, self.setups, hosts)
        self.loop.open(new_game.dialog())

    def _play_level(self, game: Game, record: Record[Any], level: float) -> None:
        """Play on a game's terms again, but at another level and with no head start."""
        own = game.scale.even_terms(self.loop.settings[game.form], 0)
        remember(self.loop.settings, game, own | {"level": level}, {})
        rematch, terms = record.rematch(level), game.terms(record)
        if fair := game.scale.even_terms(terms, 0):
            start = game.new_record(game.form.defaults() | terms | fair)
            rematch = replace(rematch, tree=start.tree)
        self.begin(game, rematch)

    def begin(self, game: Game, record: Record[Any]) -> None:
        self.seat(game, self.matches.open(OpenedGame(game, record)), is_new=True)

    def seat(
        self,
        game: Game,
        match: Match[Any],
        *,
        is_review: bool = False,
        is_editing: bool = False,
        is_new: bool = False,
    ) -> None:
        self.matches.keep(game, match)
        scene = self.show(game, match, game.bot)
        scene.modes.push(playing := Playing(scene.table, scene.board))
        if match.record.quest:
            playing.next_steps = partial(self.quest_games.next_steps, game, match.record)
        if match.record.quest and match.record.host is HOST:
            self.bring_night()
        if is_review:
            playing.review(is_editing=is_editing)
        else:
            playing.greet(is_new=is_new)

    def set_up(self, game: Game, origin: Match[Any]) -> None:
        from engine.app.setting_up import SetUps  # Here, to keep it out of the start-up.

        SetUps(self.matches.open, self.show, self.seat, self.setups).begin(game, origin)

    def show(self, game: Game, match: Match[Any], jobs: str | None) -> TableScene[Any]:
        """Show a table that has no mode yet, and warm up the module of `jobs`."""
        self.loop.acknowledge()
        self.show_scene(scene := self.scene(game, match), jobs)
        return scene

    def camera_at(self, place: int) -> Camera | None:
        """Return the player's view of that one of the planet's tables, if they are seated there."""
        scene = self.loop.scene
        if isinstance(scene, TableScene) and scene.table.services.place == place:
            return scene.table.camera
        return None

    def scene(self, game: Game, match: Match[Any]) -> TableScene[Any]:
        place = table_of(match.record.host, game)
        set_up = partial(self.set_up, game, match)
        services = AppServices(
            self.loop,
            self.worker,
            self.random,
            self.rewards[game],
            place,
            look=self.belongings.look,
            backdrop=partial(self.backdrop, place),
            even_level=lambda: self.ratings[game].even_level,
            play_level=partial(self._play_level, game, match.record),
            open_rating=partial(self.open_rating, game),
            new_game=partial(self._offer_game, game),
            sit=partial(self.begin, game),
            open_settings=self.open_settings,
            files=lambda: [button(WithFiles.SET_UP, set_up), *self.files.buttons(game, match)],
            save_problem=lambda: self.files.saving(game, match).save_problem(),
            add_drill=partial(self.add_drill, game),
            leave=self.leave,
            title=self.title,
        )
        scene = TableScene(services, match, pkgutil.resolve_name(game.view))
        scene.table.animals.companion.outfit = self.belongings.outfit
        return scene
