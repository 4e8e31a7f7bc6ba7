"""How a Khet record sets a problem: a position, and comments that say right or wrong."""

from typing import ClassVar

from engine.core.translation import N_
from engine.khet.board import RED, SILVER
from engine.khet.record import SIDE_TITLES
from engine.khet.state import State
from engine.match.answer_tree import Conventions


class KhetConventions(Conventions[State]):
    roles: ClassVar = {SILVER: N_("You are Silver."), RED: N_("You are Red.")}
    side_names: ClassVar = SIDE_TITLES

    def fingerprint(self, position: State) -> str:
        inner = position.position
        return f"{inner.rules} {'/'.join(inner.rows())} {position.turn} {position.resigned}"
