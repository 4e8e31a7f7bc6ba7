"""How the owl acts: slowly, with its brows, its wings and a head that turns a long way."""

from effects.easing import hump, smooth, span
from engine.actors.gestures import Gesture, ears, flourished, lids, paw, paws, wave
from engine.actors.pose import Pose


def _greet(t: float) -> Pose:
    raised = paw("right", -2.4 + 0.45 * wave(t, 1.1), 5.2, 0.9)
    return lids(1, smile=1, mouth=0.6, tilt=7, nod=5 * wave(t, 0.55), **ears(-8), **raised)


def _ponder(t: float) -> Pose:
    face = lids(0.05, tilt=16, gaze_right=-0.6, gaze_down=-1.2, left_fold=14, right_ear=14)
    return face._replace(**paw("right", -0.2, 5.4 + 0.2 * wave(t, 1.2), 1.7))


def _startled(t: float) -> Pose:
    flap, hop = 0.6 * wave(t, 4), 0.5 * hump(span(t, 0, 0.45))
    face = lids(-0.3, mouth=1, left_fold=16, right_fold=16, **ears(-14))
    return face._replace(hop=hop, puff=0.12, lean=-6, **paws(-2.9, 2.6 + flap, 0))


def _preen(t: float) -> Pose:
    peck, lifted = wave(t, 2.5), paw("left", -1.9, 2.3, 1.6)
    return lids(1, mouth=0.3 + 0.3 * peck, turn=-48, nod=24 + 5 * peck, sway=3, **lifted)


def _cheer(t: float) -> Pose:
    beat = wave(t, 1.4)
    joy = lids(1, smile=1, mouth=0.9, tail_swing=wave(t, 2), left_foot=-25, right_foot=-25)
    return joy._replace(hop=0.7 - 0.25 * beat, **ears(-8), **paws(-3.1, 3.7 + 1.6 * beat, 0))


def _swivel(t: float) -> Pose:
    turn = 125 * smooth(span(t, 0.1, 0.7)) - 165 * smooth(span(t, 1.2, 1.9))
    return lids(-0.2, turn=turn, nod=20 * abs(turn) / 125, gaze_right=turn / 90)


def _ruffle(t: float) -> Pose:
    shake = wave(t, 5)
    shiver = lids(1, puff=0.13, squash=0.04, turn=9 * shake, tail_swing=shake, **ears(12 * shake))
    return shiver._replace(**paws(-0.8, 0.3 + 0.2 * shake, 0))


def _nod_off(t: float) -> Pose:
    sunk = smooth(span(t, 0, 1.9)) - 1.3 * smooth(span(t, 2.2, 2.4))
    return lids(min(1.4 * sunk, 1), nod=17 * sunk, squash=0.05 * sunk, **ears(22 * sunk))


def _peer(t: float) -> Pose:
    face = lids(-0.3, tilt=-20 * wave(t, 0.45), lean=8, nod=-6, right_fold=16)
    return face._replace(left_lid=0.1)


GESTURES = flourished(
    swish=lambda t: Pose(**paws(-0.4 - 0.3 * wave(t, 1.8), 0.2, 0)),
    twitch=lambda t: Pose(left_fold=12),
    happy=lambda t: Pose(puff=0.07, tilt=7 * wave(t, 1), **paws(-0.9, 0.5 + 0.2 * wave(t, 2), 0)),
    smug=lambda t: lids(-0.2, puff=0.08, right_fold=20, **paws(2.6, 1.0, 2.3)),
    wink=lambda t: Pose(left_lid=-0.2, left_fold=16, right_fold=-8),
    worried=lambda t: lids(-0.2, puff=-0.1, squash=-0.08, **paws(2.75, 1.5, 2.2)),
    cross=lambda t: lids(-0.2, puff=0.13, **ears(-18), **paws(-1.7, 0.9, 0.3)),
    yawn=lambda t: Pose(**paw("left", -2.7, 1.4, -0.4), **paw("right", -2.3, 4.6, 0.2)),
    bow=lambda t: Pose(**paw("left", -2.6, 0.8, -0.5), **paw("right", 2.9, 0.9, 2.6)),
) | {
    "greet": Gesture(2.1, _greet, ease=0.4),
    "ponder": Gesture(1.8, _ponder, ease=0.4),
    "startled": Gesture(1.3, _startled, ease=0.12),
    "groom": Gesture(2.2, _preen, ease=0.4),
    "cheer": Gesture(2.8, _cheer, ease=0.4),
    "blink": Gesture(0.6, lambda t: lids(1), ease=0.25),
    "swivel": Gesture(2.7, _swivel, ease=0.45),
    "ruffle": Gesture(1.1, _ruffle),
    "nod_off": Gesture(3.1, _nod_off, ease=0.3),
    "peer": Gesture(2.2, _peer, ease=0.4),
}
