"""The tables as they are seen from the planet, each as it will be when the player sits down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from engine.app.games import GAMES, Game
from engine.app.journey.quests import exhibit_at
from engine.app.matches import Matches
from engine.match.match import Match
from engine.planet.view.scenery import Venue
from engine.table.looks import Look

if TYPE_CHECKING:
    from engine.table.scene import TableScene


@dataclass
class Venues:
    matches: Matches
    new_scene: Callable[[Game, Match[Any]], "TableScene[Any]"]
    sit: Callable[[Game], None]
    _scenes: dict[str, "TableScene[Any]"] = field(default_factory=dict)

    def at(self, place: str) -> Venue:
        scene = partial(self._scene, place)
        if game := GAMES.get(place):
            return Venue(place, game.title, scene, partial(self.sit, game))
        return Venue(place, "", scene, lambda: None)  # A neighbour is talked to first.

    def _scene(self, place: str) -> "TableScene[Any]":
        if place not in self._scenes:
            game = GAMES.get(place)
            seated = (game, self.matches.next(game, with_host=True)) if game else exhibit_at(place)
            self._scenes[place] = self.new_scene(*seated)
        return self._scenes[place]

    def forget_games(self) -> None:
        """Drop the host's tables, whose games move on. A neighbour's always looks the same."""
        for place in GAMES:
            self._scenes.pop(place, None)

    def forget_other_looks(self, look: Look) -> None:
        scenes = self._scenes.items()
        self._scenes = {at: each for at, each in scenes if each.table.services.look == look}
