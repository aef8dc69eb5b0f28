"""Works out a figure's arms and trunk from where its bones are, so that a rig file can be short."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from afford.motion.chains import Freedom, Turns
from afford.motion.rig import Skeleton
from afford.space.frames import ORIGIN, Bounds, Frame, Vector, cross, dot, plus, unit

Limits = Mapping[str, tuple[float, float]]
"""Degrees about the item's x, y and z, the outermost first."""

X, Y, Z, DOWN = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), (0.0, -1.0, 0.0)
_AXES = {"x": X, "y": Y, "z": Z}
# Of a right arm that hangs, with the degrees at which it is at ease.
_SHOULDER = {"x": (-170, 50, -30), "z": (-110, 25, -14), "y": (-50, 80, 12)}
_ELBOW = {"x": (-145, -4, -65)}
_TRUNK_MOBILITY = 0.02
# Degrees for each joint of the thumb, the index and the others; of rolling over; of bending back.
_SHAPES = {
    "relaxed": (8, 14, 22, 0, 0),
    "open": (-5, 3, 3, 20, 0),
    "flat": (0, 0, 0, 80, 55),
    "grip": (25, 45, 50, 0, 0),
    "pinch": (28, 38, 60, 40, 0),
    "point": (35, 0, 80, 55, 0),
    "fist": (40, 80, 85, 20, 0),
}


def trunk_of(
    skeleton: Skeleton, above: Sequence[str], limits: Mapping[str, Limits]
) -> Iterator[Freedom]:
    """The crouch, and the bend of the hips and of the spine's bones that are `above` an arm."""
    hips, spine = skeleton.hips, [bone for bone in skeleton.spine if bone in above]
    if hips is None:
        return
    bends = [(bone, -8 / len(spine), 45 / len(spine), 22 / len(spine)) for bone in spine]
    if skeleton.legs:
        depth = 0.7 * skeleton.leg_length
        yield Freedom(
            hips, skeleton.at(hips), unit((0, -1, -0.3)), 0, depth, 0, 0.85 * depth, 0.002, True
        )
        bends.insert(0, (hips, 0, 60, 38))
    for bone, low, high, stooped in bends:
        low, high = limits.get(bone, {}).get("x", (low, high))
        angles = (max(low, min(high, each)) for each in (low, high, 0, stooped))
        low, high, upright, stooped = map(math.radians, angles)
        yield Freedom(bone, skeleton.at(bone), X, low, high, upright, stooped, _TRUNK_MOBILITY)


def hinges(
    bone: str, pivot: Vector, limits: Limits, axes: Frame | None = None
) -> Iterator[Freedom]:
    for name, ends in limits.items():
        low, high = map(math.radians, ends)
        axis = axes.direct(_AXES[name]) if axes else _AXES[name]
        yield Freedom(bone, pivot, axis, low, high, (low + high) / 2, (low + high) / 2)


class Arm:
    """Its limits count from the pose in which it hangs, palm inwards, however it is modelled."""

    def __init__(self, skeleton: Skeleton, bones: Sequence[str]) -> None:
        self._skeleton, self._bones = skeleton, bones
        shoulder, elbow = skeleton.at(bones[0]), skeleton.at(bones[1])
        self.side = math.copysign(1, shoulder[0] - skeleton.at(skeleton.hips)[0])
        """1 on the left, and -1 on the right."""
        along = unit(plus(elbow, shoulder, -1))
        self._hanging = math.acos(max(-1.0, min(1.0, dot(along, DOWN))))
        self._about = unit(cross(along, DOWN)) if self._hanging > 1e-6 else Z
        self._as_modelled = Frame.about(ORIGIN, self._about, -math.degrees(self._hanging))

    def freedoms(self, limits: Mapping[str, Limits]) -> Iterator[Freedom]:
        for number, bone in enumerate(self._bones):
            usual = self._sided(_SHOULDER if number == 0 else _ELBOW if number == 1 else {})
            ends = limits.get(bone) or {name: each[:2] for name, each in usual.items()}
            pivot, axes = self._skeleton.at(bone), self._as_modelled if number else None
            for name, freedom in zip(ends, hinges(bone, pivot, ends, axes), strict=True):
                ease = math.radians(usual[name][2]) if name in usual else freedom.upright
                ease = max(freedom.low, min(freedom.high, ease))
                # Bent over, a hanging arm has swung forwards from the trunk.
                swung = max(freedom.low, ease - 0.7) if (number, name) == (0, "x") else ease
                yield freedom._replace(upright=ease, stooped=swung)
            if number == 0:
                hang = self._hanging
                yield Freedom(bone, pivot, self._about, hang, hang, hang, hang, 0.0)

    def palm(self) -> Vector:
        """From the last bone's origin to the middle of what the hand holds."""
        elbow, wrist = map(self._skeleton.at, (self._bones[1], self._bones[-1]))
        inwards = self._as_modelled.direct((-self.side, 0, 0))
        return plus(
            plus(ORIGIN, plus(wrist, elbow, -1), 0.33), inwards, 0.08 * math.dist(wrist, elbow)
        )

    def box(self, length: float) -> Bounds:
        x, y, z = self._skeleton.at(self._bones[0])
        floor = 0.05 * length if self._skeleton.legs else y - length
        low, high = (
            (x - length, floor, z + 0.1 * length),
            (x + length, y + length, z + 1.6 * length),
        )
        return Bounds(low, high)

    def shapes(self, *fingers: Sequence[str]) -> dict[str, Turns]:
        """`fingers` are the bones of the thumb, of the index and of the others."""
        inwards = self._as_modelled.direct((0, 0, -self.side))
        forearm, hand = self._bones[1], self._bones[-1]
        along = unit(plus(self._skeleton.at(hand), self._skeleton.at(forearm), -1))
        shapes: dict[str, Turns] = {}
        for name, (*curls, roll, bend) in _SHAPES.items():
            # Half of the roll is the forearm's, or the wrist would look wrung.
            rolled = along, self.side * roll / 2
            turns = {forearm: (rolled,), hand: (rolled, (inwards, -bend))}
            for bones, curl in zip(fingers, curls, strict=True):
                turns |= dict.fromkeys(bones, ((inwards, curl),))
            shapes[name] = turns
        return shapes

    def _sided(
        self, right: Mapping[str, tuple[int, int, int]]
    ) -> dict[str, tuple[float, float, float]]:
        is_left = self.side > 0
        return {
            name: (-high, -low, -ease) if is_left and name != "x" else (low, high, ease)
            for name, (low, high, ease) in right.items()
        }
