"""What a body looks at of its own accord, going by its task, motion, novelty and speech."""

from __future__ import annotations

import math
from collections.abc import Iterator

from afford.model.builtins import LEADS_TO
from afford.model.whereabouts import place_of, root_of
from afford.motion.gaze import Sort
from afford.motion.gazing import Request
from afford.space.frames import heading, wrap
from afford.world.actor import Actor, Attention
from afford.world.nearby import near
from afford.world.perception import is_secret
from afford.world.poses import world_pose
from afford.world.sightlines import could_see
from afford.world.stage import MOVING, UNDER_WAY, Stage

OWN_ACCORD = 0.0
"""The priority of these requests, which gives way to all others."""
_RANGE, _WIDEST, _MOST_TRIED = 6.0, 110.0, 3
_TASK, _SPEECH, _MOTION, _NOVELTY, _MONITOR = 1.5, 2.5, 1.2, 0.4, 0.4
_TIRED, _RECOVERY, _MONITORS_RECOVERY = 1.6, 8.0, 2.5
"""What a thing loses once it has been looked at, and the seconds in which most of that passes."""
_WORTH_A_LOOK, _WHILE_WALKING = 0.12, 0.45
_MOST_REMEMBERED = 200


def next_interest(stage: Stage, actor: Actor, attention: Attention) -> Request | None:
    body, now = actor.name, stage.time
    is_walking = bool(actor.activity and actor.activity.course)
    least = _WHILE_WALKING if is_walking else _WORTH_A_LOOK
    ranked = sorted(
        (-score, item) for item, score in _scores(stage, actor, attention) if score > least
    )
    for _, item in ranked[:_MOST_TRIED]:
        if could_see(stage, body, item):
            seen = {name: time for name, time in attention.seen.items() if name != item}
            attention.seen = dict(list(seen.items())[-_MOST_REMEMBERED:]) | {item: now}
            is_speaker = is_talking(stage, item)
            sort: Sort = "glance" if is_walking and not is_speaker else "look"
            return Request(item, sort, now, 200, 2.0 if is_speaker else 1.2, OWN_ACCORD)
    return None


def distract(attention: Attention) -> None:
    """Has it choose again at once."""
    attention.wanders_at = 0
    if (fixation := attention.gaze.fixation) and fixation.request.priority <= OWN_ACCORD:
        attention.gaze.end(fixation.request.number)


def _scores(stage: Stage, actor: Actor, attention: Attention) -> Iterator[tuple[str, float]]:
    net, body = stage.net, actor.name
    pose, place = world_pose(stage, body), place_of(net, body)
    call = actor.activity.call if actor.activity else None
    for item in near(stage, pose.point, _RANGE):
        kind, there = stage.kind(item), world_pose(stage, item).point
        is_here = place_of(net, item) == place or (item, place) in net[LEADS_TO].rows
        if kind.is_place or kind.is_law or not is_here or root_of(net, item) == body:
            continue
        is_speaker = is_talking(stage, item)
        if abs(wrap(heading(pose.point, there) - pose.turn)) > _WIDEST and not is_speaker:
            continue
        is_monitored = any(point.monitor for point in kind.attention_points)
        score = max(point.salience for point in kind.attention_points)
        score += _MOTION * _is_moving(stage, item) + _MONITOR * is_monitored
        if item in attention.seen:
            recovery = _MONITORS_RECOVERY if is_monitored else _RECOVERY
            score -= _TIRED * math.exp((attention.seen[item] - stage.time) / recovery)
        else:
            score += _NOVELTY
        score /= 1 + math.dist(pose.point, there) / _RANGE
        is_task = call is not None and (item == call.item or item in call.args)
        yield item, score + _TASK * is_task + _SPEECH * is_speaker


def is_talking(stage: Stage, item: str) -> bool:
    return item in stage.actors and stage.tick < stage.actors[item].talks_until


def _is_moving(stage: Stage, item: str) -> bool:
    activity = stage.actors[item].activity if item in stage.actors else None
    motions = stage.kind(item).scene.motions
    running = (motions.get(str(name)) for _, name in stage.net[UNDER_WAY].with_term(item))
    # A head that turned to it would give the hidden fact away.
    is_driven = any(motion and not is_secret(stage, item, motion.when) for motion in running)
    return is_driven or (item,) in stage.net[MOVING].rows or bool(activity and activity.course)
