"""How a glance, a look and a stare share a turn between the eyes, the head and the spine.

`web/src/body/gaze.ts` does the same.
"""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

from afford.space.frames import Vector, plus

Sort = Literal["glance", "look", "stare"]

SHARES: dict[Sort, tuple[float, float, float]] = {
    "glance": (1.0, 0.0, 0.0),
    "look": (0.2, 0.55, 0.25),
    "stare": (0.0, 0.6, 0.4),
}
"""Of the eyes, head and spine, before any reaches its limit."""
HEADS_PART_OF_THE_REST = 0.75
NO_NEED_TO_ORIENT = 10.0
"""Degrees within which a look is the eyes' alone."""


class Angles(NamedTuple):
    """Degrees to the left, and up."""

    yaw: float
    pitch: float


class Ranges(NamedTuple):
    """How far each turns either way. Eyes that have no bones have no range."""

    eyes: Angles = Angles(35, 25)
    head: Angles = Angles(65, 50)
    spine: Angles = Angles(35, 20)


def angles_to(eye: Vector, target: Vector) -> Angles:
    x, y, z = plus(target, eye, -1)
    return Angles(math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z))))


def shared(sort: Sort, turn: Angles, ranges: Ranges) -> Ranges:
    """What each takes of the turn. Beyond all their limits, they fall short of it."""
    by_axis = (_split(sort, turn[n], *(each[n] for each in ranges)) for n in range(2))
    return Ranges(*(Angles(*pair) for pair in zip(*by_axis, strict=True)))


def _split(sort: Sort, angle: float, *limits: float) -> list[float]:
    size, (of_eyes, _, of_spine) = abs(angle), SHARES[sort]
    most_eyes, most_head, most_spine = limits
    orienting = max(0.0, size - NO_NEED_TO_ORIENT * (sort == "look"))
    wanted = size - orienting + of_eyes * orienting
    eyes = min(wanted, most_eyes)
    # What eyes without bones would have done falls to the head.
    rest = max(0.0, wanted - (most_eyes or Ranges().eyes.yaw))
    spine = min(of_spine * orienting + (1 - HEADS_PART_OF_THE_REST) * rest, most_spine)
    head = min(size - eyes - spine, most_head)
    spine = min(size - eyes - head, most_spine)
    eyes = min(size - head - spine, most_eyes) if of_eyes else 0.0
    return [math.copysign(part, angle) for part in (eyes, head, spine)]
