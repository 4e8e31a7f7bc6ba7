"""The planet that the player is on. Its scenery and its walk are each made on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from engine.app.games import GAMES, Game
from engine.app.journey.view.quest_games import QuestGames
from engine.app.shop.belongings import Belongings
from engine.app.venues import Venues
from engine.core.baking import baked
from engine.core.translation import N_, _
from engine.match.ladder import Ladder
from engine.match.levels import LEVELS
from engine.planet import world as worlds
from engine.planet.layout import TABLES
from engine.planet.progress import SEED, SEEDS, Progress
from engine.planet.view.outing import Outing
from engine.planet.view.scenery import Scenery
from engine.planet.view.sky import next_night
from engine.planet.world import World
from engine.ui.dialog import Dialog, dismiss
from engine.ui.main_loop import MainLoop
from engine.ui.scene import Scene
from engine.ui.sheet import Button

if TYPE_CHECKING:
    from engine.planet.view.scene import Finder, Walk

NEW_PLANET = N_(
    "Take this seed, or type another. Trophies come with you; bones stay where they lie."
)
generate = baked(worlds.generate)


@dataclass
class Planet:
    loop: MainLoop
    progress: Progress
    belongings: Belongings
    quest_games: QuestGames
    random: Random
    venues: Venues
    menu_around: Callable[[list[Button]], list[Button]]  # The walk's menu, with these in it.
    find_with: "Finder"
    show: Callable[[Scene], None]
    _scenery: Scenery | None = None
    _outing: Outing | None = None
    _walk: "Walk | None" = None

    def enter(self, world: World) -> None:
        has_gpu = not self.loop.window.is_software
        ladders = [partial(self.ladder, game) for game in GAMES.values()]  # In the tables' order.
        self._scenery = Scenery(world, self.progress, ladders, has_gpu=has_gpu)
        self.forget_walk()
        self._scenery.is_lighthouse_lit = self.quest_games.journey.is_lighthouse_lit

    @property
    def scenery(self) -> Scenery:
        if self._scenery is None:
            self.enter(generate(self.progress.seed))
        assert self._scenery
        return self._scenery

    @property
    def outing(self) -> Outing:
        if self._outing is None:
            site = self.progress.whereabouts(self.scenery.world)
            venues = [self.venues.at(place) for place in TABLES]
            self._outing = Outing(self.scenery, venues, site, self.random)
            self._outing.dog_view.outfit = self.belongings.outfit
            self._outing.extras = lambda camera: self.walk.story.items(camera)
        return self._outing

    @property
    def walk(self) -> "Walk":
        self._walk = self._walk or self._new_walk()
        return self._walk

    @property
    def is_walking(self) -> bool:
        return bool(self._walk) and self.loop.scene is self._walk

    def save_walk(self) -> None:
        if self.is_walking:
            self.walk.save()

    def forget_walk(self) -> None:
        self._outing = self._walk = None

    def bring_night(self) -> None:
        self.scenery.seconds = next_night(self.scenery.seconds)

    def _new_walk(self) -> "Walk":
        # Here, since the title's first frame needs only the outing.
        from engine.app.journey.view.on_foot import JourneyOnFoot
        from engine.planet.view.scene import Walk

        shop = Button(_("Shop"), self.open_shop)
        pages = [shop, Button(_("Trophies"), partial(self.open_shop, "trophies"))]
        menu = self.menu_around([shop, Button(_("New planet…"), self._offer_another)])
        story = partial(
            JourneyOnFoot,
            self.loop,
            self.quest_games,
            pages=pages,
            beam_color=lambda: self.belongings.look.beam,
        )
        return Walk(self.loop, self.outing, menu, shop, self.find_with, story)

    def ladder(self, game: Game) -> Ladder:
        won = (level for level in LEVELS if self.progress.has_trophy(game.form.name, level))
        return Ladder(game.title, game.scale, tuple(won))

    def open_shop(self, shelf: str = "hat") -> None:
        self.loop.acknowledge()
        from engine.app.shop.page import Shop  # Here, to keep it out of the start-up.
        from engine.app.side_page import open_beside_dog

        ladders = [self.ladder(game) for game in GAMES.values()]
        shop = Shop(self.loop, self.belongings, ladders, self._dress, shelf)
        open_beside_dog(shop, self.loop, self.walk.outing, self.walk.director)

    def _dress(self) -> None:
        self.walk.dog_view.outfit = self.belongings.outfit
        self.venues.forget_other_looks(self.belongings.look)

    def _offer_another(self) -> None:
        values = {"seed": self.random.choice(SEEDS)}
        buttons = [
            Button(_("Go there"), lambda: self.move_to(values["seed"])),
            dismiss(_("Cancel")),
        ]
        self.loop.open(Dialog(_("New planet"), buttons, _(NEW_PLANET)).editing(values, [SEED]))

    def move_to(self, seed: int) -> None:
        self.loop.acknowledge()
        self.progress.move_to(seed)
        self.enter(generate(seed))
        self.show(self.walk)
