"""Makes attached things follow each other, whatever has moved one of them."""

from __future__ import annotations

from collections.abc import Collection

from afford.model.builtins import ATTACH
from afford.model.whereabouts import root_of, with_load
from afford.space.frames import Pose
from afford.world.floorplan import floorplan
from afford.world.placement import move_to
from afford.world.poses import world_pose
from afford.world.stage import JOINS, Stage


def follow(stage: Stage, moved: Collection[str]) -> None:
    """Notes how newly attached things lie, and moves those that have been left behind."""
    net = stage.net
    leaders = [each for item in moved for each in with_load(net, item)]
    for row in [row for item in leaders for row in net[JOINS].with_term(item)]:
        if row not in net[ATTACH].rows:
            net.put(JOINS, row, None)
    settled = set(leaders)
    for leader in leaders:
        for row in list(net[JOINS].with_term(leader)):
            other = str(row[1])
            if other not in settled and _can_follow(stage, other, leader):
                offset: Pose = net[JOINS].rows[row]
                pose = world_pose(stage, leader).compose(offset)
                if floorplan(stage).place_near(pose.point):
                    move_to(stage, other, pose)
                followers = with_load(net, other)
                settled.update(followers)
                leaders += followers
    for row in (row for item in moved for row in net[ATTACH].with_term(item)):
        first, second = map(str, row)
        if row not in net[JOINS].rows and stage.has_item(first) and stage.has_item(second):
            net.put(JOINS, row, world_pose(stage, first).relative(world_pose(stage, second)))


def _can_follow(stage: Stage, item: str, leader: str) -> bool:
    kind = stage.kind(item)
    is_independent = kind.is_place or kind.is_doorway or kind.is_law or kind.body
    return not is_independent and item != root_of(stage.net, leader)
