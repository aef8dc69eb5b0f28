"""Makes clips to the measure of any figure: those that its rig file does not name."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from afford.motion.anatomy import X
from afford.motion.chains import Chain, Turns
from afford.motion.posing import Posture, tracks_of
from afford.motion.rig import STOCK_SECONDS, Clip, Rig, Skeleton
from afford.space.frames import Frame, Vector, plus

_STRIDE = 1.55
"""Of a whole cycle, in lengths of a leg."""
_FLAT_FROM, _HEEL_OFF, _TOE_OFF = 0.1, 0.35, 0.6
_AT_STRIKE, _AT_TOE_OFF = -16, 42


def stock_clips(rig: Rig) -> Iterator[tuple[str, Clip]]:
    """A clip that one hand leads also comes as `NAME CHAIN`, for the other hand."""
    if rig.skeleton.hips is None:
        return
    for name, (make, keys) in _CLIPS.items():
        orders = (
            [rig.hands, rig.hands[::-1]] if name in _ONE_HANDED and rig.hands[1:] else [rig.hands]
        )
        for hands in orders if name not in rig.clips else ():
            postures = [Posture(rig.skeleton) for _ in range(keys + 1)]
            for number, posture in enumerate(postures):
                make(posture, rig, hands, number / keys)
            title = name if hands is rig.hands else f"{name} {hands[0].name}"
            yield title, Clip(STOCK_SECONDS[name], tuple(tracks_of(postures)))


_Hands = tuple[Chain, ...]


def _idle(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    skeleton, breath = rig.skeleton, math.sin(math.tau * phase)
    if skeleton.hips and skeleton.legs:
        sway = 0.006 * math.cos(math.tau * phase)
        posture.shift(skeleton.hips, plus((0, 0, 0), (0, -0.008, sway), skeleton.leg_length))
        for leg in skeleton.legs:
            posture.plant(leg, skeleton.at(leg.foot))
    posture.bend(skeleton.spine, -1.2 * breath)
    posture.bend(skeleton.head, 1.2 * breath)
    for chain in hands:
        _hang(posture, chain, 1.5 * breath, 12)


def _walk(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    skeleton, swing = rig.skeleton, math.cos(math.tau * phase)
    if skeleton.hips and skeleton.legs:
        dip = 0.036 + 0.024 * math.cos(2 * math.tau * (phase - 0.02))
        posture.shift(skeleton.hips, (0, -dip * skeleton.leg_length, 0))
        for leg in skeleton.legs:
            own = (phase + 0.5 * (skeleton.at(leg.foot)[0] < 0)) % 1
            posture.plant(leg, *_footfall(skeleton, skeleton.at(leg.foot), own))
    posture.bend(skeleton.spine, 4, 7 * swing)
    posture.bend(skeleton.head, -3, -7 * swing)
    for chain in hands:
        ahead = -swing if chain.root[0] > 0 else swing
        _hang(posture, chain, 19 * ahead - 4, 24 + 10 * ahead)


def _footfall(skeleton: Skeleton, rest: Vector, phase: float) -> tuple[Vector, float]:
    """The ankle, and the foot's pitch. It lands at 0 on the heel, and rolls off over the toe."""
    stride = _STRIDE * skeleton.leg_length
    if phase > _TOE_OFF:
        share = (phase - _TOE_OFF) / (1 - _TOE_OFF)
        (start, _), (end, _) = (_footfall(skeleton, rest, each) for each in (_TOE_OFF, 0))
        # It leaves and lands at the speed of the ground.
        drift = -stride * (1 - _TOE_OFF) * share * (1 - share) * (1 - 2 * share)
        x, y, z = plus(start, plus(end, start, -1), _eased(share))
        lift = 0.07 * skeleton.leg_length * math.sin(math.pi * share**0.75)
        return (x, y + lift, z + drift), _AT_TOE_OFF + (_AT_STRIKE - _AT_TOE_OFF) * _eased(share)
    pitch = _AT_STRIKE * max(0.0, 1 - phase / _FLAT_FROM)
    pitch += _AT_TOE_OFF * max(0.0, (phase - _HEEL_OFF) / (_TOE_OFF - _HEEL_OFF)) ** 1.6
    x, y, z = rest
    z += stride * (0.25 - phase)
    pivot = x, 0, z + (skeleton.toe if pitch > 0 else skeleton.heel)
    return Frame.about(pivot, X, pitch).apply((x, y, z)), pitch


def _sit(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    skeleton = rig.skeleton
    if skeleton.hips and skeleton.legs:
        posture.shift(skeleton.hips, rig.seat)
    for thigh, shin, foot in skeleton.legs:
        for bone, degrees in ((thigh, -80), (shin, 76), (foot, 4)):
            posture.turn(bone, X, degrees)
    posture.bend(skeleton.spine, 5 - 1.2 * math.sin(math.tau * phase))
    posture.bend(skeleton.head, -5)
    for chain in hands:
        posture.reach(chain, (-0.1, -0.7, 0.42), "relaxed")


def _push(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    posture.bend(rig.skeleton.spine, 24)
    posture.bend(rig.skeleton.head, -16)
    for chain in hands:
        posture.reach(chain, (0, -0.15, 0.7), "flat")


def _carry(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    posture.bend(rig.skeleton.spine, -5)
    posture.bend(rig.skeleton.head, 5)
    for chain in hands:
        posture.reach(chain, (0.05, -0.6, 0.55), "open")


def _pour(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    posture.bend(rig.skeleton.spine, 4)
    for chain in hands[:1]:
        posture.reach(chain, (-0.1, -0.42, 0.68), "grip")
        posture.shape(_tipping(chain, _there_and_back(phase)))
    for chain in hands[1:]:
        _hang(posture, chain, 0, 14)


def _drink(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    raised = _there_and_back(phase)
    posture.bend(rig.skeleton.head, -12 * raised)
    for chain in hands[:1]:
        (x, y, z), length = chain.root, chain.length
        mouth = (
            (0.03 - abs(x)) / length,
            (rig.eye[1] - y) / length - 0.13,
            (rig.eye[2] - z) / length + 0.2,
        )
        low = (0, -0.6, 0.52)
        posture.reach(chain, plus(low, plus(mouth, low, -1), raised), "grip")
    for chain in hands[1:]:
        _hang(posture, chain, 0, 14)


def _talk(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    beat = math.sin(3 * math.tau * phase)
    posture.bend(rig.skeleton.spine, 1, 4 * math.sin(math.tau * phase))
    posture.bend(rig.skeleton.head, 3 * beat)
    for number, chain in enumerate(hands):
        sweep, size = math.sin(math.tau * phase + 2.2 * number), 1 - 0.6 * number
        height = -0.42 - 0.18 * number + 0.07 * size * beat
        posture.reach(chain, (0.1 + 0.16 * size * sweep, height, 0.52), "open")


def _point(posture: Posture, rig: Rig, hands: _Hands, phase: float) -> None:
    posture.bend(rig.skeleton.spine, 2)
    for chain in hands[:1]:
        posture.reach(chain, (0, 0, 0.97), "point")
    for chain in hands[1:]:
        _hang(posture, chain, 0, 14)


def _hang(posture: Posture, chain: Chain, forwards: float, elbow: float) -> None:
    """Any other freedom is half way to where it is at ease."""
    own, positions = chain.freedoms[chain.trunk :], []
    for freedom in own:
        is_shoulder = freedom.part == own[0].part
        position = freedom.upright / 2
        if is_shoulder and freedom.axis == X:
            position = -math.radians(forwards)
        elif not is_shoulder and freedom.part != chain.end:
            position = math.copysign(math.radians(elbow), freedom.upright)
        positions.append(max(freedom.low, min(freedom.high, position)))
    posture.set_arm(chain, positions, "relaxed")


def _tipping(chain: Chain, share: float) -> Turns:
    """The roll of a flat hand, without its bend."""
    flat = chain.shapes.get("flat", {})
    rolling = [bone for bone in flat if bone in (chain.end, *(f.part for f in chain.freedoms))]
    return {bone: ((flat[bone][0][0], 1.25 * share * flat[bone][0][1]),) for bone in rolling}


def _there_and_back(phase: float) -> float:
    return _eased(min(1.0, phase / 0.3, (1 - phase) / 0.25))


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


_ONE_HANDED = ("pour", "drink", "point")
_CLIPS: dict[str, tuple[Callable[[Posture, Rig, _Hands, float], None], int]] = {
    "idle": (_idle, 8),
    "walk": (_walk, 20),
    "sit": (_sit, 4),
    "push": (_push, 1),
    "carry": (_carry, 1),
    "pour": (_pour, 10),
    "drink": (_drink, 12),
    "talk": (_talk, 12),
    "point": (_point, 1),
}
