"""New game's choice among Khet's setups: the standard ones, the player's own and a random one."""

from collections.abc import Callable
from dataclasses import replace

from engine.app.setup_picture import SetupPicture
from engine.app.setups import OwnSetups
from engine.core.options import Values
from engine.core.translation import N_, _
from engine.khet import setups
from engine.khet.position import SETUP_NAMES
from engine.khet.record import SETUP
from engine.ui.dialog import Aside
from engine.ui.sheet import Button

ABOUT = {
    "classic": N_("The usual start, and the one to learn on."),
    "imhotep": N_("Pyramids crowd both wings, and one two-sided mirror stays at home."),
    "dynasty": N_("Each pharaoh stands a row forward, inside a fort."),
    "classic2": N_("Classic, with an Eye of Horus each to split the beam."),
    "imhotep2": N_("Imhotep, with an Eye of Horus each to split the beam."),
    "dynasty2": N_("Dynasty, with an Eye of Horus each to split the beam."),
    "osiris": N_("An Eye of Horus each, and a raider in the enemy's back row."),
    "isis": N_("An Eye of Horus each, and the pharaohs far out on the wings."),
}


class SetupChooser:
    """Gives New game its row of setups, and the picture beside it. `values` are the dialog's."""

    def __init__(self, own: OwnSetups, values: Values, change: Callable[[Values], None]) -> None:
        self._own, self._values, self._change = own, values, change
        self._choices: list[setups.Setup] = [*SETUP_NAMES, *own.kept]
        self._choices += [] if values["setup"] in self._choices else [values["setup"]]
        self.row = replace(SETUP, choices=self._choices)

    def _take_random(self, setup: Values) -> None:
        self._choices[:] = [*SETUP_NAMES, *self._own.kept, setup]
        self._change({"setup": setup})

    def _forget(self) -> None:
        self._choices.remove(self._values["setup"])
        self._change({"setup": SETUP.default})

    def aside(self) -> Aside:
        setup, own = self._values["setup"], self._own
        start = setups.start_of(self._values["rules"], setup)
        buttons = [Button(_("Random setup"), lambda: own.find_random(start, self._take_random))]
        if isinstance(setup, str):
            text = _(ABOUT[setup])
        elif setup["name"]:
            text = _("Your own. Set up a position at the table to make more.")
            buttons.append(Button(_("Remove…"), lambda: own.offer_to_remove(setup, self._forget)))
        elif setup["rules"] == start.rules:
            text = _("The same for both sides, and the engine finds it level.")
        else:
            text = _("The same for both sides, but it was found level under other rules.")
        return Aside(SetupPicture(start), text, tuple(buttons))
