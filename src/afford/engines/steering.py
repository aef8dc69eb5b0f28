"""Turns a held direction into short calls, so that walking by keys obeys the body's manual."""

from __future__ import annotations

import math

from afford.body.calls import Call
from afford.engines.walking import mesh_of
from afford.model.kind import BodyTraits, Kind
from afford.space.frames import Point, heading, wrap
from afford.world.courses import ground_for
from afford.world.poses import world_pose
from afford.world.stage import TICKS_PER_SECOND, Stage

TICKS_PER_STRIDE = 3
"""How often to ask for the next call. Each reaches further than that, so the walk is unbroken."""

_SECONDS_AHEAD = 0.25
_CLEARANCE = 0.02
_SHORTEST = 0.04


def next_stride(stage: Stage, item: str, direction: Point) -> Call | None:
    """A walk that slides along what is in the way or, where there is none, a turn to face it."""
    kind, pose = stage.kind(item), world_pose(stage, item)
    speed = (kind.body or BodyTraits()).speed
    ahead = speed * (_SECONDS_AHEAD if kind.body else 1 / TICKS_PER_SECOND) / math.hypot(*direction)
    goal: Point | None = (pose.x + direction[0] * ahead, pose.z + direction[1] * ahead)
    if goal and kind.body:
        ground = ground_for(stage, kind.body.radius + _CLEARANCE)
        goal = mesh_of(ground, pose.point, goal).slide(pose.point, goal)
    translate, rotate = _function_of(kind, "translate"), _function_of(kind, "rotate")
    if translate and goal and (not kind.body or math.dist(pose.point, goal) > _SHORTEST):
        return Call(item, translate, (goal[0] - pose.x, 0, goal[1] - pose.z))
    turn = wrap(heading((0, 0), direction) - pose.turn)
    return Call(item, rotate, (turn,)) if rotate and abs(turn) > 1 else None


def _function_of(kind: Kind, function_class: str) -> str | None:
    return next((f.name for f in kind.functions if f.class_name == function_class), None)
