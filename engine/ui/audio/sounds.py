"""Every short sound, by name, and how loud it is."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.core.baking import baked
from engine.render.space import Array
from engine.ui.audio import effects, outdoors, voices
from engine.ui.audio.synth import tapered

_BY_PEAK: dict[float, list[Callable[[], Array]]] = {
    0.8: [effects.stone, effects.explosion],
    0.6: [effects.thud, effects.shards],
    0.5: [effects.capture, effects.pop, effects.fanfare, effects.lens, voices.meow, voices.bark],
    0.35: [outdoors.push, outdoors.turn, voices.penguin, voices.penguin_short],
    0.3: [
        *(effects.laser, effects.refuse, effects.tick, effects.alarm),
        *(effects.sweep, outdoors.dig, outdoors.splash, outdoors.flutter, voices.chirp),
        *(voices.owl, voices.owl_short, voices.fennec, voices.fennec_short),
    ],
    0.22: [effects.count, voices.rabbit, voices.rabbit_short],
    0.17: [outdoors.step_grass, outdoors.step_sand, outdoors.step_rock, outdoors.step_snow],
    0.15: [effects.charge, effects.slide, outdoors.hop, outdoors.sniff, outdoors.paddle],
}
SOUNDS = {make.__name__: (make, peak) for peak, makers in _BY_PEAK.items() for make in makers}
SOUNDS |= {f"ping{n}": (partial(effects.ping, n), 0.22) for n in range(len(effects.PINGS))}


def speeds(name: str) -> tuple[float, ...]:
    """Return the speeds at which a sound may be played. Steps vary, so as not to tick."""
    return (0.86, 0.93, 1.0, 1.07, 1.15) if name.startswith(("step_", "paddle")) else (1.0,)


@baked
def samples(name: str) -> Array:
    make, peak = SOUNDS[name]
    wave = tapered(make())
    return np.asarray(wave * (32767 * peak / abs(wave).max())).astype(np.int16)
