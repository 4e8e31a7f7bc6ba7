"""How the rabbit acts: softly, with its paws together, and mostly with its ears."""

from effects.easing import hump, span
from engine.actors.gestures import Gesture, ears, flourished, folds, lids, paw, paws, wave
from engine.actors.pose import Pose

PRICKED = {"right_fold": -95.0}  # Straightens the ear that usually flops.


def _greet(t: float) -> Pose:
    waving, flop = paw("right", -2.2 + 0.3 * wave(t, 1.8), 1.3, -0.3), 30 * wave(t, 1.8)
    return lids(1, smile=1, mouth=0.5, tilt=9, left_fold=35 + flop, right_fold=-flop, **waving)


def _ponder(t: float) -> Pose:
    face = lids(0.1, tilt=-12, gaze_right=0.9, gaze_down=-1.4, frown=-0.3, sniff=wave(t, 3))
    return face._replace(left_fold=45 + 25 * wave(t, 0.8), **paw("left", 0.25, 0.9, 0.6))


def _startled(t: float) -> Pose:
    leap = Pose(hop=0.6 * hump(span(t, 0, 0.45)), lean=-7, left_foot=35, right_foot=35)
    return leap._replace(
        mouth=0.8, pout=0.8, frown=-0.3, **PRICKED, **ears(2), **paws(-1.0, 0.8, 0.3)
    )


def _groom(t: float) -> Pose:
    rub = wave(t, 2)
    washing = paw("left", -0.5, 1.3 + 0.3 * rub, 1.15) | paw("right", -0.5, 1.3 - 0.3 * rub, 1.15)
    return lids(1, smile=0.8, nod=15, tilt=5 * rub, left_fold=90, **washing)


def _cheer(t: float) -> Pose:
    beat, joy = wave(t, 1.1), lids(1, smile=1, mouth=1, **PRICKED, **paws(-2.3, 1.2, -0.4))
    kick = {
        "left_foot": 45 * abs(beat),
        "right_foot": 45 * abs(beat),
        **ears(11 + 6 * wave(t, 2.2)),
    }
    return joy._replace(
        hop=0.7 * abs(beat), sway=7 * beat, turn=14 * beat, tail_swing=wave(t, 4), **kick
    )


def _nibble(t: float) -> Pose:
    chew = wave(t, 4)
    face = lids(1, smile=1, mouth=0.25 + 0.25 * chew, sniff=chew, nod=10, left_fold=15 + 6 * chew)
    return face._replace(prop=1, **paws(0.3, 0.4, 0.55))


def _thump(t: float) -> Pose:
    beat = abs(wave(t, 2.5))
    return Pose(right_foot=34 * beat, sway=2, squash=0.015 * beat, right_fold=-12 * beat)


GESTURES = flourished(
    swish=lambda t: Pose(
        tail_swing=0.6 * wave(t, 4), sway=3 * wave(t, 1.8), left_ear=5 * wave(t, 1.8)
    ),
    twitch=lambda t: Pose(left_ear=-10, left_fold=30 + 25 * wave(t, 6)),
    happy=lambda t: Pose(
        left_fold=40 + 30 * wave(t, 1), right_fold=-30 * wave(t, 1), **paws(0.15, 0.6, 0.2)
    ),
    smug=lambda t: lids(0.6, smile=0.4, frown=-0.3, tilt=16, **paw("right", 0.35, 1.1, 0.7)),
    wink=lambda t: Pose(right_fold=30, left_ear=-3),
    worried=lambda t: Pose(sniff=wave(t, 4), right_fold=-70, **ears(14), **paws(0.35, 0.6, 0.4)),
    cross=lambda t: _thump(t).plus(Pose(frown=-0.35, left_fold=-45, right_fold=-140, **ears(-20))),
    yawn=lambda t: Pose(**folds(-30), **paws(-2.2, 1.0, -0.6)),
    bow=lambda t: Pose(left_fold=110, right_fold=15, **ears(-22), **paws(-1.3, -0.5, -0.3)),
) | {
    "greet": Gesture(1.9, _greet),
    "ponder": Gesture(1.8, _ponder),
    "startled": Gesture(1.3, _startled, ease=0.12),
    "groom": Gesture(2.2, _groom),
    "cheer": Gesture(2.8, _cheer),
    "nibble": Gesture(2.4, _nibble, ease=0.35),
    "thump": Gesture(1.0, _thump, ease=0.12),
    "sniffle": Gesture(0.9, lambda t: Pose(sniff=wave(t, 5), nod=-4, right_fold=-35), ease=0.2),
}
