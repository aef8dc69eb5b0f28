"""A frame as translation, rotation and scale, so that each can be set or blended by itself."""

from __future__ import annotations

import bisect
import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from afford.space.frames import ORIGIN, Frame, Vector, cross, dot, plus, unit
from afford.space.tilts import quaternion

Numbers = tuple[float, ...]
TRANSFORM = ("translation", "rotation", "scale")
Channel = Literal["translation", "rotation", "scale", "color", "text"]


class Track(NamedTuple):
    """Sets one channel of a part's own transform, or its colour, as a motion goes from 0 to 1.

    `keys` rise from 0 to 1. Rotations are quaternions (x, y, z, w), and are slerped the short way.
    Colours are sRGB. With `steps`, each value holds until the next key.
    """

    part: str
    channel: Channel
    keys: tuple[float, ...]
    values: tuple[tuple[float, ...], ...]
    steps: bool = False

    def at(self, progress: float) -> Numbers:
        after = bisect.bisect_right(self.keys, progress)
        if self.steps or after in (0, len(self.keys)):
            return self.values[max(0, after - 1)]
        (start, end), values = self.keys[after - 1 : after + 1], self.values[after - 1 : after + 1]
        return blended(
            values[0], values[1], (progress - start) / (end - start), self.channel == "rotation"
        )


def channels_of(frame: Frame) -> dict[str, Numbers]:
    """The rotation is x, y, z and w. A mirrored frame gets a negative scale along x."""
    sign = -1.0 if dot(frame.x_axis, cross(frame.y_axis, frame.z_axis)) < 0 else 1.0
    w, x, y, z = quaternion(frame._replace(x_axis=plus(ORIGIN, frame.x_axis, sign)))
    width, height, depth = (math.hypot(*axis) for axis in frame[:3])
    return dict(
        zip(TRANSFORM, (frame.position, (x, y, z, w), (sign * width, height, depth)), strict=True)
    )


def with_channels(frame: Frame, given: Mapping[str, Numbers]) -> Frame:
    translation, rotation, scale = ((channels_of(frame) | dict(given))[name] for name in TRANSFORM)
    *axis, angle = axis_and_angle(rotation)
    turned = Frame.about(ORIGIN, _vector(axis), math.degrees(angle))
    x_axis, y_axis, z_axis = (plus(ORIGIN, *pair) for pair in zip(turned[:3], scale, strict=True))
    return Frame(x_axis, y_axis, z_axis, _vector(translation))


def axis_and_angle(rotation: Numbers) -> Numbers:
    """In radians, from 0 to a full turn."""
    sin = math.hypot(*rotation[:3])
    return (
        (*unit(_vector(rotation)), 2 * math.atan2(sin, rotation[3])) if sin > 1e-9 else (0, 1, 0, 0)
    )


def rotation_about(x: float, y: float, z: float, radians: float) -> Numbers:
    if not (x or y or z):
        return 0, 0, 0, 1
    return *plus(ORIGIN, unit((x, y, z)), math.sin(radians / 2)), math.cos(radians / 2)


def blended(start: Numbers, end: Numbers, share: float, is_rotation: bool) -> Numbers:
    """A rotation goes the short way, at an even speed."""
    first, second = 1 - share, share
    if is_rotation:
        cos = sum(a * b for a, b in zip(start, end, strict=True))
        if (angle := math.acos(min(1.0, abs(cos)))) > 1e-4:
            first, second = (math.sin(part * angle) / math.sin(angle) for part in (first, second))
        second = math.copysign(second, cos)
    return tuple(first * a + second * b for a, b in zip(start, end, strict=True))


def _vector(numbers: Sequence[float]) -> Vector:
    return numbers[0], numbers[1], numbers[2]
