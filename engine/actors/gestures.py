"""The animals' repertoire: each gesture is a pose as a function of the seconds since it began."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from effects.easing import smooth, span
from engine.actors.pose import Pose


def _wave(seconds: float, per_second: float) -> float:
    return math.sin(seconds * per_second * math.tau)


def _lids(amount: float, **rest: float) -> Pose:
    return Pose(left_lid=amount, right_lid=amount, **rest)


def _ears(degrees: float) -> dict[str, float]:
    return {"left_ear": degrees, "right_ear": degrees}


def _paws(inward: float, up: float, out: float) -> dict[str, float]:
    moves = {"in": inward, "up": up, "out": out}
    return {f"{side}_paw_{way}": by for side in ("left", "right") for way, by in moves.items()}


@dataclass(frozen=True)
class Gesture:
    seconds: float
    pose: Callable[[float], Pose]
    ease: float = 0.25  # Seconds that it takes to fade in, and again to fade out.

    def weight(self, elapsed: float) -> float:
        return smooth(span(min(elapsed, self.seconds - elapsed), 0, self.ease))


GESTURES = {
    "blink": Gesture(0.24, lambda t: _lids(1), ease=0.09),
    "swish": Gesture(1.1, lambda t: Pose(tail_swing=_wave(t, 0.9))),
    "twitch": Gesture(0.36, lambda t: Pose(left_ear=14 + 10 * _wave(t, 6)), ease=0.08),
    "greet": Gesture(
        1.9,
        lambda t: _lids(
            1,
            smile=1,
            mouth=0.7,
            tilt=-8,
            right_paw_in=-2.2 + 0.4 * _wave(t, 2.2),
            right_paw_up=3.9,
            right_paw_out=0.4,
            tail_droop=0.5,
            tail_swing=0.6 * _wave(t, 1.1),
        ),
    ),
    "ponder": Gesture(
        1.8,
        lambda t: _lids(
            0.2,
            tilt=11,
            gaze_right=-0.9,
            gaze_down=-1.4,
            right_ear=12,
            right_paw_up=3.5 + 0.12 * _wave(t, 2),
            right_paw_out=0.9,
            tail_swing=0.5 * _wave(t, 0.7),
        ),
    ),
    "happy": Gesture(
        1.5,
        lambda t: _lids(1, smile=1, mouth=0.5, tilt=7 * _wave(t, 1), tail_swing=_wave(t, 1.4)),
    ),
    "smug": Gesture(
        1.8,
        lambda t: _lids(0.4, smile=0.6, frown=0.3, nod=-7, tilt=-7, tail_swing=_wave(t, 0.6)),
    ),
    "wink": Gesture(1.0, lambda t: Pose(right_lid=1, smile=0.8, tilt=-9, mouth=0.3), ease=0.15),
    "startled": Gesture(
        1.3,
        lambda t: Pose(
            hop=1.1 * max(0.0, math.sin(min(t / 0.45, 1) * math.pi)),
            squash=-0.07,
            lean=-7,
            mouth=1,
            pout=0.8,
            tail_swing=-0.8,
            **_ears(-10),
            **_paws(-0.7, 2.5, 0.5),
        ),
        ease=0.12,
    ),
    "worried": Gesture(
        1.7, lambda t: Pose(frown=-0.8, pout=1, squash=0.04, tilt=5, tail_droop=0.4, **_ears(24))
    ),
    "cross": Gesture(
        1.6, lambda t: _lids(0.15, frown=1, pout=1, nod=5, tail_swing=_wave(t, 2.2), **_ears(32))
    ),
    "groom": Gesture(
        2.2,
        lambda t: _lids(
            1,
            smile=0.8,
            mouth=0.3 + 0.25 * _wave(t, 2.5),
            nod=14 + 4 * _wave(t, 2.5),
            turn=-12,
            left_paw_up=3.5,
            left_paw_out=1.3,
        ),
    ),
    "yawn": Gesture(2.0, lambda t: _lids(1, mouth=1, nod=-12, squash=-0.06, **_ears(22)), ease=0.6),
    "cheer": Gesture(
        2.8,
        lambda t: _lids(
            1,
            smile=1,
            mouth=1,
            hop=0.8 * abs(_wave(t, 1.1)),
            sway=5 * _wave(t, 1.1),
            tail_swing=_wave(t, 2.2),
            tail_droop=0.5,
            **_paws(-2.4, 4.0, 0.3),
        ),
    ),
    "bark": Gesture(
        0.55,
        lambda t: Pose(
            mouth=abs(_wave(t, 2.2)),
            nod=-10 * abs(_wave(t, 2.2)),
            hop=0.4 * abs(_wave(t, 2.2)),
            **_ears(25),
        ),
        ease=0.06,
    ),
    "wag": Gesture(1.2, lambda t: Pose(tail_swing=_wave(t, 3.5), mouth=0.6), ease=0.15),
    "sniff": Gesture(
        1.5, lambda t: _lids(1, smile=1, lean=14, nod=26 + 4 * _wave(t, 5), turn=14 * _wave(t, 0.9))
    ),
    "dig": Gesture(
        1.6,
        lambda t: Pose(
            lean=22,
            nod=8,
            frown=0.4,
            tail_swing=_wave(t, 4),
            left_paw_up=0.9 + 0.9 * _wave(t, 4.5),
            left_paw_out=1.2 * _wave(t + 0.06, 4.5),
            right_paw_up=0.9 - 0.9 * _wave(t, 4.5),
            right_paw_out=-1.2 * _wave(t + 0.06, 4.5),
        ),
        ease=0.15,
    ),
    "bow": Gesture(
        2.6, lambda t: _lids(1, lean=12, nod=8, smile=0.7, tail_droop=0.6, **_ears(26)), ease=0.6
    ),
}

# Held for as long as the table asks.
AIMING = Pose(frown=0.9, pout=0.5, charge=1, lean=7, squash=0.04, tail_swing=-0.7, **_ears(16))
ASLEEP = _lids(1, nod=10, tilt=14, squash=0.08, tail_droop=1, **_ears(16))
