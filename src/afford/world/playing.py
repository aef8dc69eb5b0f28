"""Carries a call on to its end: tick by tick at physical speed, or all at once at instant speed."""

from __future__ import annotations

import math

from afford.knowledge.runtime import Fault
from afford.space.frames import Pose
from afford.world.actor import Activity, Actor
from afford.world.calls import finish, interrupt, ticks_for
from afford.world.changes import change
from afford.world.courses import itinerary, plot, target_of
from afford.world.legs import Motion, Pause, Reach, Speak, Travel, WalkTo
from afford.world.perception import glance
from afford.world.placement import move_body
from afford.world.poses import world_pose
from afford.world.speech import speak
from afford.world.stage import POSES, TICKS_PER_SECOND, Stage
from afford.world.walker import Walker

_TICKS_BETWEEN_GLANCES = 10
# A thing that has moved further than this while the body walked to it is followed.
_DRIFT = 0.3
_MOST_PURSUITS = 30


def jump_to_end(stage: Stage, actor: Actor, activity: Activity) -> None:
    try:
        if activity.end_pose is not None and activity.rehearsed[0] != stage.net.revision:
            _, activity.end_pose = itinerary(stage, actor.name, activity.legs)
        if activity.end_pose is not None:
            _move(stage, actor.name, activity.end_pose)
    except Fault as fault:
        interrupt(stage, actor, str(fault))
        return
    for leg in activity.legs:
        if isinstance(leg, Speak):
            speak(stage, actor.name, leg.text)
    finish(stage, actor)


def play_one_tick(stage: Stage, actor: Actor, activity: Activity, walker: Walker) -> None:
    try:
        while activity.legs and not _takes_the_tick(stage, actor, activity, walker):
            activity.legs, activity.course, activity.until = activity.legs[1:], None, 0
    except Fault as fault:
        interrupt(stage, actor, str(fault))
    else:
        if not activity.legs:
            finish(stage, actor)


def _takes_the_tick(stage: Stage, actor: Actor, activity: Activity, walker: Walker) -> bool:
    leg = activity.legs[0]
    if isinstance(leg, Speak):
        speak(stage, actor.name, leg.text)
        return False
    if isinstance(leg, Pause):
        activity.until = activity.until or stage.tick + ticks_for(leg.seconds)
        return stage.tick < activity.until
    return _walk(stage, actor, activity, leg, walker)


def _walk(stage: Stage, actor: Actor, activity: Activity, leg: Motion, walker: Walker) -> bool:
    body, course = actor.name, activity.course
    pose, traits = world_pose(stage, body), stage.kind(body).body
    assert traits is not None
    if course is None or (course.corners and course.layout != stage.layout):
        leg = _fixed(leg, activity) if course else leg
        course = plot(stage, body, pose, leg, walker.route)
    if isinstance(leg, Travel):
        stage.carried.update((item, body) for item in leg.carrying if stage.has_item(item))
    moved, activity.course = walker.advance(pose, course, traits.speed, 1 / TICKS_PER_SECOND)
    if moved != pose:
        _move(stage, body, moved)
        if (
            stage.setting.theory.laws
            and math.dist(world_pose(stage, body).point, moved.point) > 1e-6
        ):
            # A law has put the body elsewhere. As at instant speed, that is the end of this walk.
            return False
        if stage.tick % _TICKS_BETWEEN_GLANCES == 0:
            glance(stage, actor)
    if activity.course is None and isinstance(leg, Reach) and course.target:
        target = target_of(stage, body, leg)
        if target is not None and math.dist(target, course.target) > _DRIFT:
            activity.pursuits += 1
            if activity.pursuits > _MOST_PURSUITS:
                raise Fault(f"{leg.item} keeps moving away")
            return True
    return activity.course is not None


def _move(stage: Stage, body: str, pose: Pose) -> None:
    """A step is a change of its own, but only where a law or a subscriber could tell."""
    if stage.watchers or stage.setting.theory.laws:
        with change(stage) as edits:
            move_body(stage, body, pose)
        stage.changes += any(edit.key != POSES for edit in edits)
    else:
        move_body(stage, body, pose)


def _fixed(leg: Motion, activity: Activity) -> Motion:
    """A walk by so many metres keeps its first destination when it is plotted again."""
    if isinstance(leg, WalkTo) and activity.course:
        return WalkTo(*activity.course.corners[-1], relative=False)
    return leg
