"""The hook that an engine implements to move bodies at physical speed."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

from afford.space.frames import Point, Pose
from afford.world.floorplan import Floorplan

TURN_SPEED = 360.0
"""Degrees a second."""


class Ground(NamedTuple):
    """Where one body can walk now."""

    plan: Floorplan
    open_doorways: tuple[str, ...]
    radius: float
    ignoring: tuple[str, ...]


class Course(NamedTuple):
    """The corners still to walk to, then the turn to end in.

    `layout` is the stage's when it was plotted, and `target` is where the thing to reach was.
    """

    corners: tuple[Point, ...]
    turn: float | None
    layout: int
    target: Point | None = None


Router = Callable[[Ground, Point, Point], list[Point] | None]


class Walker(Protocol):
    def route(self, ground: Ground, start: Point, goal: Point) -> list[Point] | None:
        """The corners to walk to after `start`, or None if there is no way."""

    def advance(
        self, pose: Pose, course: Course, speed: float, seconds: float
    ) -> tuple[Pose, Course | None]:
        """The pose a moment later, and what is left of the course."""
