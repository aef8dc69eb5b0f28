"""Gathers what can take part in a tick of physics: what moves, and what it could meet."""

from __future__ import annotations

import math
from collections.abc import Iterator

from afford.model.builtins import IN, ON
from afford.model.whereabouts import attached_with, support_of, supported_by, with_load
from afford.world.nearby import near
from afford.world.passing import under_way
from afford.world.poses import world_pose
from afford.world.stage import MOTIONS, MOVING, TICKS_PER_SECOND, Stage
from afford.world.stirring import is_free

_MARGIN = 0.06


def islands(stage: Stage) -> Iterator[tuple[list[str], list[str]]]:
    """Groups that cannot meet in this tick: the items that may move, and their surroundings."""
    seeds = sorted(str(item) for (item,) in stage.net[MOVING].rows)
    pushers = (item for item, motion in under_way(stage) if motion.pushes)
    for pusher in dict.fromkeys(pushers):
        own = with_load(stage.net, pusher)
        seeds += [i for i in _around(stage, pusher, 0) if i not in own and is_free(stage, i)]
    speeds = (math.hypot(*velocity.linear) for velocity in stage.net[MOVING].rows.values())
    stride = 2 * max(speeds, default=0.0) / TICKS_PER_SECOND
    taken: set[str] = set()
    for seed in seeds:
        if seed in taken:
            continue
        taken.add(seed)
        members, surroundings = [seed], dict[str, None]()
        for member in members:
            joined = [*attached_with(stage.net, member), *supported_by(stage.net, member, [ON])]
            for other in (*joined, *_around(stage, member, stride)):
                if other not in taken and _can_move(stage, other):
                    taken.add(other)
                    members.append(other)
                elif other not in taken and not _is_stowed(stage, other):
                    surroundings[other] = None
        yield members, list(surroundings)


def is_driven(stage: Stage, item: str) -> bool:
    runs = stage.net[MOTIONS]
    return any(runs.rows[row].rate for row in runs.with_term(item))


def _can_move(stage: Stage, item: str) -> bool:
    return bool(stage.kind(item).scene.free_joints) or is_free(stage, item)


def _is_stowed(stage: Stage, item: str) -> bool:
    """What rides in or on a loose thing would otherwise stand in that thing's own way."""
    support = support_of(stage.net, item)
    if support is None:
        return item in stage.carried
    return (
        support.relation == IN
        or stage.kind(support.item).is_loose
        or _is_stowed(stage, support.item)
    )


def _around(stage: Stage, item: str, stride: float) -> Iterator[str]:
    pose, reach = world_pose(stage, item), stage.kind(item).scene.sweep + stride + _MARGIN
    for other in near(stage, pose.point, reach):
        apart = math.dist(pose.point, world_pose(stage, other).point)
        if apart <= reach + stage.kind(other).scene.sweep:
            yield other
