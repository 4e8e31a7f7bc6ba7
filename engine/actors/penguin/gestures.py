"""How the penguin acts: in a hurry, with flapping flippers, tapping feet and an eye on the time."""

from effects.easing import hump, span
from engine.actors.gestures import Gesture, ears, flourished, lids, paw, paws, wave
from engine.actors.pose import Pose


def _steps(t: float, per_second: float) -> Pose:
    step = wave(t, per_second)
    return Pose(
        sway=6 * step,
        tilt=-4 * step,
        right_foot=30 * max(step, 0),
        left_foot=30 * max(-step, 0),
        tail_swing=step,
    )


def _flap(t: float, up: float) -> dict[str, float]:
    return paws(-1.6, up + 0.8 * wave(t, 5), 0)


def _greet(t: float) -> Pose:
    waving = paw("right", -1.1 + 0.5 * wave(t, 4), 4.5, 0.8)
    return Pose(smile=0.7, mouth=0.8, sway=5, hop=0.2 * abs(wave(t, 2)), right_foot=25, **waving)


def _ponder(t: float) -> Pose:
    face = Pose(frown=-0.3, tilt=9, gaze_right=1.5 * wave(t, 1.3), gaze_down=-0.9, left_ear=10)
    return face._replace(
        right_foot=24 * abs(wave(t, 2.5)), **paw("right", 0.0, 5.0 + 0.2 * wave(t, 4), 1.2)
    )


def _startled(t: float) -> Pose:
    leap = Pose(hop=0.3 * hump(span(t, 0, 0.4)), lean=-10, mouth=1, left_foot=40, right_foot=40)
    return leap._replace(right_fold=45, **ears(-18), **_flap(t, 2.4))


def _groom(t: float) -> Pose:
    brush = wave(t, 3.5)
    dusting = paw("left", 2.3, 0.3 + 0.4 * brush, 2.3) | paw("right", 2.3, 0.3 - 0.4 * brush, 2.3)
    return lids(0.3, nod=16, gaze_down=1, turn=8 * brush, **dusting)


def _cheer(t: float) -> Pose:
    joy = lids(1, smile=1, mouth=1, hop=0.55 * abs(wave(t, 1.6)), **ears(-14 * wave(t, 3.2)))
    return joy._replace(**_flap(t, 2.9)).plus(_steps(t, 1.6))


def _check_watch(t: float) -> Pose:
    alarm = span(t, 1.0, 1.15)
    looking = Pose(
        turn=22 - 18 * alarm, nod=9 - 12 * alarm, gaze_right=1 - alarm, gaze_down=0.6 - alarm
    )
    late = looking._replace(mouth=0.8 * alarm, frown=0.4 - alarm, right_fold=45 * alarm)
    return late._replace(prop=1, hop=0.25 * hump(span(t, 1.0, 1.3)), **paw("right", -0.5, 2.1, 1.9))


def _tap(t: float) -> Pose:
    return lids(
        0.25, right_foot=32 * abs(wave(t, 3)), sway=3, gaze_right=-0.8, **paws(0.7, 0.3, 0.9)
    )


GESTURES = flourished(
    swish=lambda t: Pose(tail_swing=0.5 * wave(t, 4), **ears(9 * wave(t, 2))),
    happy=lambda t: _steps(t, 2)._replace(**_flap(t, 1.2)),
    smug=lambda t: Pose(puff=0.07, lean=-6, nod=5, **paws(1.3, 0.3, 1.5)),
    wink=lambda t: Pose(sway=4, **paw("right", -0.7, 2.6, 1.8)),
    worried=lambda t: Pose(
        turn=16 * wave(t, 1.8), mouth=0.3, **paws(2.15, 1.1 + 0.15 * wave(t, 4), 2.2)
    ),
    cross=lambda t: _steps(t, 3)._replace(mouth=0.5 * abs(wave(t, 3)), **paws(-1.0, 0.6, -0.6)),
    yawn=lambda t: Pose(**paws(-1.0, 3.7, -0.3)),
    bow=lambda t: Pose(lean=7 * wave(t, 1.2), **paws(-0.7, 1.0, -1.7)),
) | {
    "greet": Gesture(1.5, _greet, ease=0.15),
    "ponder": Gesture(1.6, _ponder, ease=0.15),
    "startled": Gesture(1.1, _startled, ease=0.1),
    "groom": Gesture(1.4, _groom, ease=0.15),
    "cheer": Gesture(2.8, _cheer, ease=0.15),
    "check_watch": Gesture(1.8, _check_watch, ease=0.2),
    "tap": Gesture(1.3, _tap, ease=0.15),
    "waddle": Gesture(1.3, lambda t: _steps(t, 2.3)._replace(**paws(-0.7, 0.6, 0)), ease=0.15),
}
