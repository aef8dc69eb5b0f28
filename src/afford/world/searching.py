"""Lays a search out as looks and walks. The body goes by what it sees, not by where the tag is."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from afford.model.attention import AttentionPoint
from afford.space.frames import Point, Pose, heading, sin_cos
from afford.world.courses import can_stand, itinerary
from afford.world.floorplan import floorplan
from afford.world.legs import Aim, Face, GiveUp, Leg, Pause, Search, WalkTo
from afford.world.sightlines import LEGIBLE, eye_of, placed, visible
from afford.world.stage import Stage

_TO_TURN, _DWELL, _TO_READ = 0.25, 0.9, 1.0
_DISTANCES, _ASIDE = (1.0, 0.7, 1.5, 2.2), (0, 30, -30, 55, -55)


def with_searches(stage: Stage, body: str, legs: Sequence[Leg | Search]) -> list[Leg]:
    laid: list[Leg] = []
    for leg in legs:
        if isinstance(leg, Search):
            laid += _search(stage, body, itinerary(stage, body, laid)[1], leg)
        else:
            laid.append(leg)
    return laid


def _search(stage: Stage, body: str, pose: Pose | None, search: Search) -> Iterator[Leg]:
    item, tag = search
    unseen = list(stage.kind(item).attention_points)
    while pose is not None:
        for point in (point for point in _in_view(stage, body, item, pose) if point in unseen):
            unseen.remove(point)
            aim, is_found = Aim(item, point.name), point.has_tag(tag)
            seconds = _TO_TURN + _DWELL * point.salience + _TO_READ * is_found
            yield from [Face(item, _spot_of(stage, item, point.name))] * is_found
            yield Pause(seconds, "look" if is_found else "glance", aim, is_in_view=True)
            if is_found:
                return
        here = pose.point
        spots = ((point, _spot_to_see(stage, body, item, point, here)) for point in unseen)
        ways = [(math.dist(here, spot), spot, point.name) for point, spot in spots if spot]
        if not ways:
            break
        _, spot, name = min(ways)
        pose = Pose(spot[0], 0, spot[1])
        yield from (WalkTo(*spot, relative=False), Face(item, _spot_of(stage, item, name)))
    yield GiveUp(f"{body} finds nothing tagged '{tag}' on {item}")


def _spot_of(stage: Stage, item: str, name: str) -> str | None:
    return name if name in stage.kind(item).scene.attention else None


def _in_view(stage: Stage, body: str, item: str, pose: Pose) -> list[AttentionPoint]:
    eye = eye_of(stage, body, pose)
    return [point for point, at in visible(stage, item, eye) if math.dist(eye, at) <= LEGIBLE]


def _spot_to_see(
    stage: Stage, body: str, item: str, point: AttentionPoint, here: Point
) -> Point | None:
    (x, _, z), normal = placed(stage, item, point)
    is_upright = normal is not None and math.hypot(*normal[::2]) > 0.2
    outwards = heading((0, 0), normal[::2]) if normal and is_upright else heading((x, z), here)
    plan = floorplan(stage)
    for aside in _ASIDE:
        for distance in _DISTANCES:
            sin, cos = sin_cos(outwards + aside)
            spot = x + distance * sin, z + distance * cos
            if (
                plan.place_at(spot) == plan.place_at(here)
                and can_stand(stage, body, spot)
                and point in _in_view(stage, body, item, Pose(spot[0], 0, spot[1]))
            ):
                return spot
    return None
