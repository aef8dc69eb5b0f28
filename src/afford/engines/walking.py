"""Walks bodies along a navigation mesh, round furniture and through open doorways."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from afford.space.frames import Point, Pose, heading, wrap
from afford.space.plane import Rectangle
from afford.world.floorplan import WALL
from afford.world.walker import TURN_SPEED, Course, Ground

if TYPE_CHECKING:
    from afford.space.navmesh import NavMesh

# An open floor is meshed to this far beyond all that is on it, in steps of this size.
_OPEN_FLOOR_STEP = 8.0
# A body turns on the spot until it faces within this many degrees of where it is going.
_SHARPEST_CURVE = 50.0
_MOST_MESHES = 16
# With more obstacles, only the surroundings of a walk are meshed, unless they have no way.
_FEW_OBSTACLES, _WINDOW_STEP = 64, 4.0


class Walking:
    def route(self, ground: Ground, start: Point, goal: Point) -> list[Point] | None:
        close = mesh_of(ground, start, goal)
        way = close.path(start, goal, slack=0.01)
        if way is None and math.dist(close.nearest(goal), goal) <= 0.01:
            return mesh_of(ground, start, goal, is_whole=True).path(start, goal, slack=0.01)
        return way

    def advance(
        self, pose: Pose, course: Course, speed: float, seconds: float
    ) -> tuple[Pose, Course | None]:
        corners, point, turn = course.corners, pose.point, pose.turn
        if corners:
            wanted = heading(point, corners[0]) if point != corners[0] else turn
            turn = _turned(turn, wanted, seconds)
            stride = speed * seconds if abs(wrap(wanted - turn)) <= _SHARPEST_CURVE else 0.0
            while corners and math.dist(point, corners[0]) <= stride:
                stride -= math.dist(point, corners[0])
                point, corners = corners[0], corners[1:]
            if corners:
                share = stride / math.dist(point, corners[0])
                (x, z), (to_x, to_z) = point, corners[0]
                point = x + (to_x - x) * share, z + (to_z - z) * share
        elif course.turn is not None:
            turn = _turned(turn, course.turn, seconds)
        arrived = not corners and course.turn in (None, turn)
        moved = Pose(point[0], pose.y, point[1], turn)
        return moved, None if arrived else course._replace(corners=corners)


def _turned(turn: float, wanted: float, seconds: float) -> float:
    gap, most = wrap(wanted - turn), TURN_SPEED * seconds
    return wanted if abs(gap) <= most else wrap(turn + math.copysign(most, gap))


def mesh_of(ground: Ground, *points: Point, is_whole: bool = False) -> NavMesh:
    """The mesh for a body of this radius, at least around the points."""
    from afford.space.navmesh import NavMesh  # Shapely and NumPy take a while to import.

    plan, doorways, radius, ignoring = ground
    window = None if is_whole or len(plan.obstacles) <= _FEW_OBSTACLES else _window(points)
    extent = (window or _open_floor(ground, points)) if None in plan.places.values() else None
    key = (Walking, doorways, radius, ignoring, extent, window)
    if key not in plan.cache:
        floors = [room.grown(-radius - WALL) if room else extent for room in plan.places.values()]
        floors += [plan.doorways[name].passage(radius) for name in doorways]
        names = (
            plan.obstacles_at(window.centre, window.radius + radius) if window else plan.obstacles
        )
        obstacles = [plan.obstacles[n].grown(radius) for n in sorted(names) if n not in ignoring]
        if len(plan.cache) >= _MOST_MESHES:
            plan.cache.clear()
        plan.cache[key] = NavMesh(filter(None, floors), obstacles, window)
    mesh: NavMesh = plan.cache[key]
    return mesh


def _window(points: tuple[Point, ...]) -> Rectangle:
    """With room for a detour, and in steps, so that neighbouring walks share a mesh."""
    (x0, x1), (z0, z1) = (
        (
            _WINDOW_STEP * math.floor(min(ends) / _WINDOW_STEP - 1),
            _WINDOW_STEP * math.ceil(max(ends) / _WINDOW_STEP + 1),
        )
        for ends in zip(*points, strict=True)
    )
    return Rectangle((x0 + x1) / 2, (z0 + z1) / 2, (x1 - x0) / 2, (z1 - z0) / 2)


def _open_floor(ground: Ground, points: tuple[Point, ...]) -> Rectangle:
    plan = ground.plan
    if _open_floor not in plan.cache:
        ends = [max(abs(o.x), abs(o.z)) + o.radius for o in plan.obstacles.values()]
        plan.cache[_open_floor] = max(ends, default=0.0)
    furthest = max(plan.cache[_open_floor], *(abs(value) for point in points for value in point))
    half = _OPEN_FLOOR_STEP * (math.ceil((furthest + ground.radius) / _OPEN_FLOOR_STEP) + 0.5)
    return Rectangle(0, 0, half, half)
