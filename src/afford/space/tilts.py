"""How a thing lies when it is not upright: a pose, and a lean about its middle."""

from __future__ import annotations

import math

from afford.space.frames import Frame, Point, Pose, Vector, plus, unit, wrap

Tilt = Point
"""A rotation about a level axis of the item's own: its x and z, as long as the angle in degrees."""


def tilted(pose: Pose, tilt: Tilt | None, middle: Vector) -> Frame:
    if tilt is None:
        return pose.frame
    return pose.frame.compose(Frame.about(middle, unit((tilt[0], 0, tilt[1])), math.hypot(*tilt)))


def untilted(frame: Frame, middle: Vector) -> tuple[Pose, Tilt]:
    """What `tilted` would make this rigid frame from."""
    w, x, y, z = quaternion(frame)
    twist = math.hypot(w, y)
    cos, sin = (w / twist, y / twist) if twist > 1e-9 else (1.0, 0.0)
    about_x, about_z = cos * x - sin * z, cos * z + sin * x
    lean = math.hypot(about_x, about_z)
    scale = math.degrees(2 * math.atan2(lean, twist)) / lean if lean else 0.0
    turned = Pose(turn=wrap(math.degrees(2 * math.atan2(sin, cos))))
    origin = plus(frame.apply(middle), turned.apply(middle), -1)
    return Pose(*origin, turned.turn), (about_x * scale, about_z * scale)


def quaternion(frame: Frame) -> tuple[float, float, float, float]:
    """The rotation of a frame, as w, x, y and z."""
    (a, b, c), (d, e, f), (g, h, i) = map(unit, frame[:3])
    # Each row is the quaternion times one of its parts, so the longest is the most exact.
    rows = [
        (1 + a + e + i, f - h, g - c, b - d),
        (f - h, 1 + a - e - i, d + b, g + c),
        (g - c, d + b, 1 - a + e - i, h + f),
        (b - d, g + c, h + f, 1 - a - e + i),
    ]
    w, x, y, z = rows[max(range(4), key=lambda n: rows[n][n])]
    length = math.copysign(math.hypot(w, x, y, z), w)
    return w / length, x / length, y / length, z / length


def rotation_vector(frame: Frame) -> Vector:
    """The axis of a frame's rotation, as long as the angle in radians."""
    w, x, y, z = quaternion(frame)
    sin = math.hypot(x, y, z)
    scale = 2 * math.atan2(sin, w) / sin if sin else 0.0
    return x * scale, y * scale, z * scale
