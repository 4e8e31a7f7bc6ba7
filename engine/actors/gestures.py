"""Gestures that all animals share. Each is a pose as a function of the seconds since it began."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from effects.easing import smooth, span
from engine.actors.pose import Pose


def wave(seconds: float, per_second: float) -> float:
    return math.sin(seconds * per_second * math.tau)


def lids(amount: float, **rest: float) -> Pose:
    return Pose(left_lid=amount, right_lid=amount, **rest)


def ears(degrees: float) -> dict[str, float]:
    return {"left_ear": degrees, "right_ear": degrees}


def folds(degrees: float) -> dict[str, float]:
    return {"left_fold": degrees, "right_fold": degrees}


def paw(side: str, inward: float, up: float, out: float) -> dict[str, float]:
    return {f"{side}_paw_in": inward, f"{side}_paw_up": up, f"{side}_paw_out": out}


def paws(inward: float, up: float, out: float) -> dict[str, float]:
    return paw("left", inward, up, out) | paw("right", inward, up, out)


@dataclass(frozen=True)
class Gesture:
    seconds: float
    pose: Callable[[float], Pose]
    ease: float = 0.25  # Seconds that it takes to fade in, and again to fade out.

    def weight(self, elapsed: float) -> float:
        return smooth(span(min(elapsed, self.seconds - elapsed), 0, self.ease))

    def plus(self, flourish: Callable[[float], Pose]) -> "Gesture":
        return replace(self, pose=lambda t: self.pose(t).plus(flourish(t)))


def _greet(t: float) -> Pose:
    waving, swing = paw("right", -2.2 + 0.4 * wave(t, 2.2), 3.9, 0.4), 0.6 * wave(t, 1.1)
    return lids(1, smile=1, mouth=0.7, tilt=-8, tail_droop=0.5, tail_swing=swing, **waving)


def _ponder(t: float) -> Pose:
    face = lids(0.2, tilt=11, gaze_right=-0.9, gaze_down=-1.4, right_ear=12)
    at_chin = paw("right", 0, 3.5 + 0.12 * wave(t, 2), 0.9)
    return face._replace(tail_swing=0.5 * wave(t, 0.7), **at_chin)


def _startled(t: float) -> Pose:
    hop = 0.6 * max(0.0, math.sin(min(t / 0.45, 1) * math.pi))
    recoil = Pose(hop=hop, squash=-0.07, lean=-7, tail_swing=-0.8, **paws(-0.7, 2.5, 0.5))
    return recoil._replace(mouth=1, pout=0.8, **ears(-10))


def _groom(t: float) -> Pose:
    lick, raised = wave(t, 2.5), paw("left", 0, 3.5, 1.3)
    return lids(1, smile=0.8, mouth=0.3 + 0.25 * lick, nod=14 + 4 * lick, turn=-12, **raised)


def _cheer(t: float) -> Pose:
    beat, joy = wave(t, 1.1), lids(1, smile=1, mouth=1, tail_droop=0.5, **paws(-2.4, 4.0, 0.3))
    return joy._replace(hop=0.7 * abs(beat), sway=5 * beat, tail_swing=wave(t, 2.2))


def _bark(t: float) -> Pose:
    woof = abs(wave(t, 2.2))
    return Pose(mouth=woof, nod=-10 * woof, hop=0.4 * woof, **ears(25))


def _dig(t: float) -> Pose:
    lift, reach = 0.4 * wave(t, 4.5), 1.0 * wave(t - 0.055, 4.5)
    scrabble = paw("left", -1.5, 0.3 + lift, 1.7 + reach) | paw(
        "right", -1.5, 0.3 - lift, 1.7 - reach
    )
    return Pose(
        lean=26, nod=30, frown=0.4, tail_swing=wave(t, 4), **ears(14 + 18 * lift), **scrabble
    )


GESTURES = {
    "greet": Gesture(1.9, _greet),
    "ponder": Gesture(1.8, _ponder),
    "startled": Gesture(1.3, _startled, ease=0.12),
    "groom": Gesture(2.2, _groom),
    "cheer": Gesture(2.8, _cheer),
    "bark": Gesture(0.55, _bark, ease=0.06),
    "dig": Gesture(1.6, _dig, ease=0.15),
    "blink": Gesture(0.24, lambda t: lids(1), ease=0.09),
    "swish": Gesture(1.1, lambda t: Pose(tail_swing=wave(t, 0.9))),
    "twitch": Gesture(0.36, lambda t: Pose(left_ear=14 + 10 * wave(t, 6)), ease=0.08),
    "happy": Gesture(
        1.5, lambda t: lids(1, smile=1, mouth=0.5, tilt=7 * wave(t, 1), tail_swing=wave(t, 1.4))
    ),
    "smug": Gesture(
        1.8, lambda t: lids(0.4, smile=0.6, frown=0.3, nod=-7, tilt=-7, tail_swing=wave(t, 0.6))
    ),
    "wink": Gesture(1.0, lambda t: Pose(right_lid=1, smile=0.8, tilt=-9, mouth=0.3), ease=0.15),
    "worried": Gesture(
        1.7, lambda t: Pose(frown=-0.8, pout=1, squash=0.04, tilt=5, tail_droop=0.4, **ears(24))
    ),
    "cross": Gesture(
        1.6, lambda t: lids(0.15, frown=1, pout=1, nod=5, tail_swing=wave(t, 2.2), **ears(32))
    ),
    "yawn": Gesture(2.0, lambda t: lids(1, mouth=1, nod=-12, squash=-0.06, **ears(22)), ease=0.6),
    "wag": Gesture(1.2, lambda t: Pose(tail_swing=wave(t, 3.5), mouth=0.6), ease=0.15),
    "sniff": Gesture(
        1.5, lambda t: lids(1, smile=1, lean=14, nod=26 + 4 * wave(t, 5), turn=14 * wave(t, 0.9))
    ),
    "bow": Gesture(
        2.6, lambda t: lids(1, lean=12, nod=8, smile=0.7, tail_droop=0.6, **ears(26)), ease=0.6
    ),
}


def flourished(**flourishes: Callable[[float], Pose]) -> dict[str, Gesture]:
    """Return the common gestures, with a flourish added to each one that is named."""
    return GESTURES | {name: GESTURES[name].plus(extra) for name, extra in flourishes.items()}


# Held for as long as the table asks.
AIMING = Pose(frown=0.9, pout=0.5, charge=1, lean=7, squash=0.04, tail_swing=-0.7, **ears(16))
ASLEEP = lids(1, nod=10, tilt=14, squash=0.08, tail_droop=1, **ears(16))
