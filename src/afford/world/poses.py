"""Where items are. A stored pose is relative to the item's support, so a load needs no moving."""

from __future__ import annotations

import functools

from afford.model.scene import Scene
from afford.model.whereabouts import support_of
from afford.space.frames import Pose, Vector
from afford.space.plane import Rectangle
from afford.world.stage import POSES, Stage

_LIFT = 0.6


def own_pose(stage: Stage, item: str) -> Pose:
    pose: Pose = stage.net[POSES].rows[item,]
    return pose


def world_pose(stage: Stage, item: str) -> Pose:
    pose = own_pose(stage, item)
    while item not in stage.carried and (support := support_of(stage.net, item)):
        item = support.item
        pose = own_pose(stage, item).compose(pose)
    if item in stage.carried:
        ahead = Pose(y=_LIFT, z=0.15 + stage.kind(item).scene.bounds.size[2] / 2)
        hands = world_pose(stage, stage.carried[item]).compose(ahead)
        return hands.compose(own_pose(stage, item).relative(pose))
    return pose


def position_of(stage: Stage, item: str, part_or_point: str | None) -> Vector:
    return world_pose(stage, item).apply(stage.kind(item).scene.locate(part_or_point))


def footprint(stage: Stage, item: str) -> Rectangle:
    return _outline(stage.kind(item).scene, world_pose(stage, item))


@functools.lru_cache(maxsize=4096)
def _outline(scene: Scene, pose: Pose) -> Rectangle:
    return Rectangle.under(scene.bounds, pose)
