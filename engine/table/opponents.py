"""The rows of a dialog on which a bot's strength is picked from a game's scale."""

from dataclasses import replace

from engine.core.options import Option
from engine.core.translation import _
from engine.match.characters import COMPANION
from engine.match.levels import LEVELS
from engine.match.scale import Scale
from engine.match.terms import AUTOPLAY, LEVEL
from engine.ui.slider import Slider


def level_row(scale: Scale) -> Option:
    return replace(LEVEL, label=scale.label, choices=scale.steps, captions=scale.title)


def seat_row(scale: Scale) -> Option:
    def caption(level: float) -> str:
        if not level:
            return _("You")
        return _("{name}, {strength}").format(name=COMPANION.name, strength=scale.caption(level))

    return replace(AUTOPLAY, choices=(0.0, *scale.steps), captions=caption)


def level_slider(scale: Scale) -> Slider:
    return Slider(
        scale.steps, tuple(map(float, LEVELS)), tuple(map(scale.tick, LEVELS)), scale.typed
    )
