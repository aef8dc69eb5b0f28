"""Poses a skeleton by turning bones about the item's axes, and makes tracks of such poses."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from afford.motion import ik
from afford.motion.anatomy import X, Y
from afford.motion.chains import Chain, Turns
from afford.motion.rig import Leg, Skeleton
from afford.space.channels import Numbers, Track, channels_of
from afford.space.frames import Frame, Vector, plus


class Posture:
    """`moves` has, for each bone that is not at rest, its own move in the item's frame at rest."""

    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton = skeleton
        self.moves: dict[str, Frame] = {}

    def turn(self, bone: str, axis: Vector, degrees: float) -> None:
        self._move(bone, Frame.about(self.skeleton.at(bone), axis, degrees))

    def shift(self, bone: str, by: Vector) -> None:
        self._move(bone, Frame(position=by))

    def bend(self, bones: Sequence[str], forwards: float, leftwards: float = 0) -> None:
        """Shared evenly."""
        for bone in bones:
            self.turn(bone, Y, leftwards / len(bones))
            self.turn(bone, X, forwards / len(bones))

    def shape(self, turns: Turns) -> None:
        for bone, each in turns.items():
            for axis, degrees in each:
                self.turn(bone, axis, degrees)

    def set_arm(self, chain: Chain, positions: Iterable[float], shape: str) -> None:
        for freedom, position in zip(chain.freedoms[chain.trunk :], positions, strict=True):
            if not freedom.slides:
                self.turn(freedom.part, freedom.axis, math.degrees(position))
        self.shape(chain.shapes.get(shape, {}))

    def reach(self, chain: Chain, offset: Vector, shape: str) -> None:
        """`offset` is from the shoulder, in lengths of the arm, with x outwards."""
        x, y, z = offset
        target = plus(chain.root, (x if chain.root[0] > 0 else -x, y, z), chain.length)
        found = ik.solve(chain, target, fixed=[0.0] * chain.trunk, is_compiled=ik.is_loaded())
        self.set_arm(chain, found.positions[chain.trunk :], shape)

    def plant(self, leg: Leg, ankle: Vector, pitch: float = 0) -> None:
        """Bends a leg forwards and back, so that its ankle is as high and as far ahead as this."""
        hip, knee, rest = (
            complex(-self.skeleton.at(bone)[1], self.skeleton.at(bone)[2]) for bone in leg
        )
        _, y, z = self.whole(self.skeleton.parents[leg.thigh]).undo(ankle)
        thigh, shin, way = knee - hip, rest - knee, complex(-y, z) - hip
        span = min(abs(way), 0.999 * (abs(thigh) + abs(shin)))
        cosine = (abs(thigh) ** 2 + span**2 - abs(shin) ** 2) / (2 * abs(thigh) * span)
        forwards = _angle(way) + math.acos(max(-1.0, min(1.0, cosine)))
        below = way - abs(thigh) * complex(math.cos(forwards), math.sin(forwards))
        swing, whole = forwards - _angle(thigh), _angle(below) - _angle(shin)
        self.turn(leg.thigh, X, -math.degrees(swing))
        self.turn(leg.shin, X, -math.degrees(whole - swing))
        self.turn(leg.foot, X, pitch + math.degrees(whole))

    def whole(self, bone: str | None) -> Frame:
        """Its own move, after those of the bones above it."""
        frame = Frame()
        for each in self.skeleton.above(bone):
            frame = self.moves[each].compose(frame) if each in self.moves else frame
        return frame

    def channels(self, bone: str) -> dict[str, Numbers]:
        rest, move = self.skeleton.rest, self.moves.get(bone, Frame())
        return channels_of(
            rest[self.skeleton.parents[bone]].inverse.compose(move).compose(rest[bone])
        )

    def _move(self, bone: str, move: Frame) -> None:
        self.moves[bone] = self.moves[bone].compose(move) if bone in self.moves else move


def tracks_of(postures: Sequence[Posture]) -> Iterator[Track]:
    """The postures are evenly spaced, from the clip's start to its end."""
    keys = tuple(number / (len(postures) - 1) for number in range(len(postures)))
    for bone in {bone: None for posture in postures for bone in posture.moves}:
        frames = [posture.channels(bone) for posture in postures]
        yield Track(bone, "rotation", keys, _rounded(frame["rotation"] for frame in frames))
        if bone == postures[0].skeleton.hips:
            yield Track(bone, "translation", keys, tuple(frame["translation"] for frame in frames))


def _rounded(values: Iterable[Numbers]) -> tuple[Numbers, ...]:
    return tuple(tuple(round(number, 4) for number in value) for value in values)


def _angle(way: complex) -> float:
    """Forwards from straight down."""
    return math.atan2(way.imag, way.real)
