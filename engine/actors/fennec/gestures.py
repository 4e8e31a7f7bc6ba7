"""How the fennec acts: sidelong, with its great ears and its brush, and a coin to play with."""

from effects.easing import hump, span
from engine.actors.gestures import Gesture, ears, flourished, folds, lids, paw, paws, wave
from engine.actors.pose import Pose


def _greet(t: float) -> Pose:
    salute = paw("right", -2.0 - 0.4 * span(t, 0.5, 0.9), 3.4, 0.7)
    face = Pose(right_lid=1, smile=0.7, mouth=0.4, tilt=9, turn=-10, gaze_right=0.5, left_ear=-8)
    return face._replace(right_ear=10, tail_droop=1.0, tail_swing=0.5 * wave(t, 0.8), **salute)


def _ponder(t: float) -> Pose:
    drum = wave(t, 3)
    scheming = paw("left", 0.2, 1.6 + 0.12 * drum, 0.7) | paw("right", 0.2, 1.6 - 0.12 * drum, 0.7)
    face = lids(0.15, frown=0.3, smile=0.4, nod=5, gaze_right=1.6 * wave(t, 0.55), **scheming)
    return face._replace(left_fold=16 * wave(t, 0.55), right_fold=-16 * wave(t, 0.55))


def _startled(t: float) -> Pose:
    leap = lids(-0.3, hop=0.3 * hump(span(t, 0, 0.45)), lean=-9, frown=-0.3, mouth=1, pout=0.8)
    return leap._replace(tail_swing=-1, tail_droop=-0.4, **ears(-6), **paws(-0.8, 2.2, 0.5))


def _scratch(t: float) -> Pose:
    rub = wave(t, 4.5)
    bliss = lids(1, smile=0.9, mouth=0.3, tilt=17, left_ear=16 + 7 * rub, tail_swing=0.4 * rub)
    return bliss._replace(**paw("left", -2.1, 3.4 + 0.25 * rub, 0.2))


def _cheer(t: float) -> Pose:
    beat = wave(t, 1.1)
    dance = paw("left", -1.9, 3.0 + 0.7 * beat, 0.3) | paw("right", -1.9, 3.0 - 0.7 * beat, 0.3)
    joy = lids(1, smile=1, mouth=1, left_ear=12 * beat, right_ear=-12 * beat, **dance)
    return joy._replace(hop=0.4 * abs(beat), sway=-7 * beat, tail_swing=beat, tail_droop=0.9)


def _toss_coin(t: float) -> Pose:
    flight = hump(span(t, 0.55, 1.45))
    watching = Pose(gaze_right=1, gaze_down=0.4 - 1.6 * flight, turn=12, nod=-7 * flight, smile=0.4)
    flick = paw("right", -2.5, 2.7 + 0.5 * hump(span(t, 0.45, 0.75)), 0.9)
    return watching._replace(prop=1, toss=3.0 * flight, tail_droop=1.0, **flick)


def _listen(t: float) -> Pose:
    way = max(-1.0, min(2.5 * wave(t, 0.55), 1.0))
    swivel = {
        "left_ear": -11 * way,
        "right_ear": 11 * way,
        "left_fold": 15 * way,
        "right_fold": -15 * way,
    }
    return Pose(gaze_right=1.5 * way, sniff=wave(t, 3), **swivel)


GESTURES = flourished(
    happy=lambda t: Pose(
        nod=3 * wave(t, 5), **ears(7 + 5 * wave(t, 5)), **paw("left", 0.1, 2.9, 1.0)
    ),
    smug=lambda t: lids(
        -0.2, turn=-18, gaze_right=1.2, left_ear=14, right_ear=-8, **paw("right", 0.1, 1.6, 0.6)
    ),
    wink=lambda t: Pose(left_lid=-0.2, right_ear=20, tail_swing=-0.6),
    worried=lambda t: lids(-0.25, frown=-0.25, gaze_right=wave(t, 1.2), tail_droop=0.5, **ears(20)),
    cross=lambda t: lids(-0.2, lean=6, mouth=0.3, **ears(-4), **folds(-32)),
    yawn=lambda t: Pose(lean=8, nod=-10, **folds(-22), **paws(0, 0, 0.9)),
    bow=lambda t: Pose(**folds(18), **paw("left", -2.2, 1.8, 0), **paw("right", 0.6, 1.7, 0.9)),
) | {
    "greet": Gesture(1.9, _greet),
    "ponder": Gesture(1.8, _ponder),
    "startled": Gesture(1.3, _startled, ease=0.12),
    "groom": Gesture(1.8, _scratch),
    "cheer": Gesture(2.8, _cheer),
    "toss_coin": Gesture(2.1, _toss_coin, ease=0.35),
    "listen": Gesture(1.8, _listen),
}
