"""Poses as whole numbers, and the binary frame that carries their differences."""

from __future__ import annotations

from collections.abc import Iterable

from afford.net.protocol.state import QuantisedPose
from afford.space.frames import Pose

STEPS_PER_METRE = 1000
STEPS_PER_TURN = 1024


def quantised(pose: Pose) -> QuantisedPose:
    x, y, z = (round(metres * STEPS_PER_METRE) for metres in pose[:3])
    return x, y, z, round(pose.turn / 360 * STEPS_PER_TURN) % STEPS_PER_TURN


def restored(pose: QuantisedPose) -> Pose:
    x, y, z = (steps / STEPS_PER_METRE for steps in pose[:3])
    return Pose(x, y, z, pose[3] * 360 / STEPS_PER_TURN)


def pose_frame(tick: int, moves: Iterable[tuple[int, QuantisedPose, QuantisedPose]]) -> bytes:
    """Each move is a number, the pose that the client has, and the new one."""
    frame, previous = bytearray(), 0
    _put(frame, tick)
    for number, old, new in sorted(moves):
        half = STEPS_PER_TURN // 2
        turned = (new[3] - old[3] + half) % STEPS_PER_TURN - half
        steps = (new[0] - old[0], new[1] - old[1], new[2] - old[2], turned)
        _put(frame, (number - previous) << 4 | sum(1 << i for i, step in enumerate(steps) if step))
        for step in filter(None, steps):
            _put(frame, 2 * step if step > 0 else -2 * step - 1)
        previous = number
    return bytes(frame)


def _put(frame: bytearray, number: int) -> None:
    while number >= 0x80:
        frame.append(number & 0x7F | 0x80)
        number >>= 7
    frame.append(number)
