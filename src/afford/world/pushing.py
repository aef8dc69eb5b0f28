"""Passes a push along touching and attached things, as far as they can all go."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from afford.model.mechanics import GRAVITY
from afford.model.whereabouts import attached_with, chain_below, root_of, with_load
from afford.space.frames import ORIGIN, Point, Pose, Vector, plus
from afford.space.plane import Rectangle
from afford.space.solids import UP, Solid
from afford.world.matter import pieces_of
from afford.world.nearby import near
from afford.world.placement import TOUCHING, move_to
from afford.world.poses import footprint, world_pose
from afford.world.stage import Stage
from afford.world.stirring import is_free

PUSH_SPEED = 0.7


class Shoved(NamedTuple):
    """`met` has each item that was pushed, with what pushed it. `stop` is what held them."""

    metres: float
    met: dict[str, str]
    stop: str


def away_from(stage: Stage, item: str, pusher: Point) -> Vector:
    """Square on to the side of the item that faces the pusher."""
    outline: Rectangle = footprint(stage, item)
    x, z = outline.to_local(pusher)
    is_side = abs(x) - outline.half_width > abs(z) - outline.half_depth
    if is_side and not stage.kind(item).is_doorway:
        local = (-math.copysign(1, x), 0.0, 0.0)
    else:
        local = (0.0, 0.0, -math.copysign(1, z))
    return world_pose(stage, item).frame.direct(local)


def shove(stage: Stage, pusher: str, item: str, way: Vector, metres: float) -> Shoved:
    """Call it inside a change."""
    traits, net = stage.kind(pusher).body, stage.net
    strength = traits.strength if traits else math.inf
    met, group, moved = {item: pusher}, list[str](), 0.0
    while item and is_free(stage, item):
        group += attached_with(stage.net, item)
        riders = [each for member in group for each in with_load(net, member)]
        if _friction(stage, group) > strength:
            return Shoved(
                moved, met, "it is too heavy" + " with what it would push" * (len(group) > 1)
            )
        below = (support.item for member in group for support in chain_below(net, member))
        gap, touching, item = first_in_the_way(
            stage, group, way, metres - moved, {*riders, *below, *with_load(net, pusher)}
        )
        poses = {member: world_pose(stage, member) for member in group}
        for member in sorted(group if gap else (), key=lambda m: root_of(net, m) != m):
            move_to(stage, member, Pose(*plus(poses[member][:3], way, gap), poses[member].turn))
        moved += gap
        met |= {item: touching} if item else {}
    return Shoved(moved, met, f"{item} is in the way" if group else "it is not loose")


def first_in_the_way(
    stage: Stage, group: Iterable[str], way: Vector, most: float, ignoring: Collection[str]
) -> tuple[float, str, str]:
    """How far the group can go, and then which member meets which item, if any does."""
    found = (most, "", "")
    for member in group:
        pose, scene = world_pose(stage, member), stage.kind(member).scene
        hull = _hull(stage, member, pose)
        x, _, z = plus(pose[:3], way, most / 2)
        for other in near(stage, (x, z), scene.extent + most / 2):
            for piece in () if other in ignoring else pieces_of(stage, other):
                if (gap := hull.gap(piece.solid, way)) < found[0]:
                    found = (gap, member, other)
    return found


def _hull(stage: Stage, item: str, pose: Pose) -> Solid:
    """Its bounds, a little off the ground, so that it rides over sills and plates."""
    kind = stage.kind(item)
    (width, height, depth), middle = kind.scene.solid_bounds.size, kind.scene.solid_bounds.centre
    lift = min(TOUCHING, height / 2) / 2
    if kind.body:
        across = kind.body.radius
        centre = plus(pose[:3], UP, height / 2 + lift)
        return Solid(centre, pose.frame[:3], (0, max(0, height / 2 - across - lift), 0), across)
    centre = plus(pose.apply(middle), plus(ORIGIN, UP, lift))
    return Solid(centre, pose.frame[:3], (width / 2, height / 2 - lift, depth / 2))


def _friction(stage: Stage, group: Iterable[str]) -> float:
    def weight(item: str) -> float:
        return GRAVITY * sum(stage.kind(each).mass for each in with_load(stage.net, item))

    return sum(stage.kind(member).friction * weight(member) for member in group)
