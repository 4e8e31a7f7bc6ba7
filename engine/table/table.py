"""What a board view and the modes share. It refers to neither the board view nor the scene."""

from collections.abc import Callable
from typing import Any, Generic

from engine.core.settings import PREFERENCES
from engine.core.timeline import Phase, Timeline
from engine.match.errors import IllegalMove
from engine.match.match import Match
from engine.match.tree import Node, P
from engine.render.camera import Camera
from engine.table.animals import Animals
from engine.table.fireworks import Fireworks
from engine.table.mode import ModeStack
from engine.table.orbit import Orbit
from engine.table.phases import GLANCE, PONDER, SWEEP
from engine.table.prompts import Prompts
from engine.table.services import AppServices

PONDER_CHANCE = 0.08


class Table(Generic[P]):
    def __init__(
        self, services: AppServices, modes: ModeStack[P], animals: Animals, orbit: Orbit
    ) -> None:
        self.services, self.loop = services, services.loop
        self.modes, self.animals, self.orbit = modes, animals, orbit
        self.timeline: Timeline[Node[P]] = Timeline(lambda moment: animals.cue(moment.phase))
        self.prompts = Prompts(services.worker, self.loop.speaker.play, animals.character.name)

    @property
    def match(self) -> Match[P]:
        return self.modes.current.match

    @property
    def camera(self) -> Camera:
        margins = self.modes.current.margins
        return self.orbit.camera(self.loop.size, margins, is_flat=self.preference("top_down"))

    @property
    def fireworks(self) -> Fireworks:
        return Fireworks(self.camera, self.preference("reduced_flashing"), self.services.look.beam)

    def preference(self, name: str) -> Any:
        return self.modes.current.preferences.get(name, self.loop.settings[PREFERENCES][name])

    @property
    def shown(self) -> Node[P]:
        """The last node whose action has been shown in full."""
        moment = self.timeline.moment
        return (moment and moment.subject.parent) or self.match.tree.current

    @property
    def on_board(self) -> Node[P]:
        """The node shown, or the last of the game while its winner's colour sweeps over it."""
        moment = self.timeline.moment
        return moment.subject if moment and moment.phase is SWEEP else self.shown

    @property
    def awaits_player(self) -> bool:
        return not self.timeline.moment and self.modes.current.takes_moves

    def attempt(self, action: Callable[[], Any]) -> None:
        """Give the mode the action that the player's input comes to, if any, or say why not."""
        try:
            if (chosen := action()) is not None:
                self.modes.current.take(chosen)
        except IllegalMove as error:
            self.prompts.show_error(str(error))
        else:
            self.prompts.clear_error()

    def skip(self) -> bool:
        """Cut short whatever is being shown, and return whether anything was."""
        if not self.timeline.moment:
            return False
        self.timeline.skip()
        self.loop.speaker.hush()
        return True

    def by_host(self, node: Node[P]) -> bool:
        record = self.match.record
        return node.before.turn == record.far and record.far in record.bots

    def by_paw(self, node: Node[P]) -> bool:
        """Return whether the host carries this move. From above, it would hide the board."""
        return self.by_host(node) and not (self.camera.is_flat or self.modes.current.is_brisk)

    def musing(self, node: Node[P], *, is_troubled: bool = False) -> list[Phase]:
        """Return a bot's moment of thought, which a quick answer would not give it."""
        record, side = self.match.record, node.before.turn
        if (
            side not in record.bots
            or record.character(side).is_hasty
            or self.modes.current.is_brisk
        ):
            return []
        ponders = is_troubled or self.services.random.random() < PONDER_CHANCE
        return [PONDER if ponders and self.by_host(node) else GLANCE]
