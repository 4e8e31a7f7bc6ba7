"""Every short sound, by name, and how loud it is."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.core.baking import baked
from engine.render.space import Array
from engine.ui.audio import ambience, effects, outdoors, voices
from engine.ui.audio.synth import RATE

_BY_PEAK: dict[float, list[Callable[[], Array]]] = {
    0.8: [effects.stone, effects.explosion],
    0.6: [effects.thud],
    0.5: [effects.capture, effects.pop, effects.fanfare, effects.lens, voices.meow, voices.bark],
    0.35: [outdoors.push, outdoors.turn, voices.penguin, voices.penguin_short],
    0.3: [
        *(effects.laser, effects.refuse, effects.tick, effects.alarm, effects.shards),
        *(effects.sweep, outdoors.dig, outdoors.splash, outdoors.flutter, voices.chirp),
        *(voices.owl, voices.owl_short, voices.fennec, voices.fennec_short),
    ],
    0.22: [effects.count, voices.rabbit, voices.rabbit_short],
    0.15: [effects.charge, effects.slide, outdoors.hop, outdoors.sniff, ambience.meadow],
    0.1: [outdoors.step_grass, outdoors.step_sand, outdoors.step_rock, outdoors.step_snow],
}
SOUNDS = {make.__name__: (make, peak) for peak, makers in _BY_PEAK.items() for make in makers}
SOUNDS |= {f"ping{n}": (partial(effects.ping, n), 0.22) for n in range(len(effects.PINGS))}


@baked
def samples(name: str) -> Array:
    make, peak = SOUNDS[name]
    wave = make()
    wave *= np.minimum(np.arange(len(wave))[::-1] / (0.01 * RATE), 1)  # No click at the end.
    return np.asarray(wave * (32767 * peak / abs(wave).max())).astype(np.int16)
