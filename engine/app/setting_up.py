"""The ways into and out of setting up a position."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.app.games import GO, KHET, Game
from engine.app.saved_games import OpenedGame
from engine.app.setups import OwnSetups
from engine.core.translation import _
from engine.go.set_up_kit import GoKit
from engine.input.commands import InSetUp
from engine.khet.set_up_kit import KhetKit
from engine.match.errors import IllegalMove
from engine.match.match import Match
from engine.match.record import Record
from engine.match.set_up_kit import SetUpKit
from engine.match.tree import Tree
from engine.table.modes.editing.set_up import SettingUp, SetUpActions
from engine.table.scene import TableScene
from engine.ui.sheet import Button, button

KITS: dict[Game, Callable[[], SetUpKit[Any]]] = {GO: GoKit, KHET: KhetKit}


@dataclass(frozen=True)
class SetUps:
    """Opens a table for setting up a position, and leads from it to review or back to the game.

    `sit` shows a game's match, and takes the keywords `is_review` and `is_editing`.
    """

    new_match: Callable[[OpenedGame], Match[Any]]
    show_table: Callable[[Game, Match[Any], str | None], TableScene[Any]]
    sit: Callable[..., None]
    setups: OwnSetups

    def begin(self, game: Game, origin: Match[Any]) -> None:
        """Begin a record of its own, from the latest whole turn that is still in play."""
        here, was_review = origin.tree.current, bool(origin.tree.bookmark)
        positions = (node.position for node in (here, *here.ancestors()))
        start = next((p for p in positions if p.is_playing and not p.is_mid_turn), here.position)
        kit = KITS[game]()
        record = Record(Tree(kit.as_start(start, start.turn)), is_rated=False, is_foreign=True)
        match = self.new_match(OpenedGame(game, record))

        def back() -> None:
            self.sit(game, origin, is_review=was_review)
            origin.look_at(here)

        def review(*, is_editing: bool = False) -> None:
            if here.parent and not match.edits.done:  # It is the game's own position.
                origin.advise("analysis")
            self.sit(game, match, is_review=True, is_editing=is_editing)

        def make_problem() -> None:
            if not game.conventions.is_set_up(match.position):
                raise IllegalMove(_("This looks like the start of a game, and not a problem."))
            review(is_editing=True)

        def show() -> None:
            scene = self.show_table(game, match, None)
            extras = partial(self._extras, kit, match)
            actions = SetUpActions(review, make_problem, back, show, extras)
            scene.modes.push(SettingUp(scene.board, kit, actions))

        show()

    def _extras(self, kit: SetUpKit[Any], match: Match[Any]) -> list[Button]:
        if not isinstance(kit, KhetKit):
            return []

        def switch() -> None:
            kit.is_mirrored = not kit.is_mirrored

        def keep() -> None:
            self.setups.offer_to_keep(match.position.position)

        label = _("Mirror both sides: on") if kit.is_mirrored else _("Mirror both sides: off")
        mirror = Button(label, switch, InSetUp.MIRROR, is_primary=kit.is_mirrored)
        return [mirror, button(InSetUp.KEEP, keep)]
