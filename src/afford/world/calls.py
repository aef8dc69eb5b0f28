"""The life of a call: check, steps, check again, and commit as one change."""

from __future__ import annotations

import math

from afford.body.calls import Call, Doing, Outcome
from afford.errors import AffordError
from afford.knowledge.runtime import Delta, Fault
from afford.model.whereabouts import items_placed, place_of, set_place
from afford.world.actor import Activity, Actor
from afford.world.changes import change, rehearse
from afford.world.compiled import compiled
from afford.world.courses import itinerary
from afford.world.filters import note_call
from afford.world.handles import CallHandle
from afford.world.legs import Travel, legs_of, plays_own_steps
from afford.world.perception import glance
from afford.world.placement import commit
from afford.world.refusals import beyond_its_own, failure, refusal
from afford.world.resolve import resolve
from afford.world.stage import POSES, TICKS_PER_SECOND, Ended, Stage


class _Refused(Exception):
    """Carries an outcome out of a change, which undoes the change."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def ticks_for(seconds: float) -> int:
    return math.ceil(seconds * TICKS_PER_SECOND - 1e-9)


def start(stage: Stage, actor: Actor, call: Call) -> Doing:
    """A call that is refused here changes nothing, and does not interrupt the one that runs."""
    call, function = resolve(stage, actor, call)
    net, code = stage.net, compiled(stage.net.reasoner, function)
    doing = Doing(call, lambda: interrupt(stage, actor, "cancelled"))
    inputs = (call.item, actor.name, *call.args)
    if not code.allowed(net, *inputs):
        report(stage, actor, refusal(stage, actor, call, function), doing)
        return doing
    try:
        delta = code.effect(net, *inputs)
        activity = Activity(call, function, doing, (net.revision, delta), stage.tick + 1)
        if stage.setting.spatial:
            _lay_out(stage, actor, activity, delta)
    except Fault as fault:
        report(stage, actor, failure(stage, actor, call, fault), doing)
        return doing
    if actor.activity is not None:
        interrupt(stage, actor, f"interrupted by {call}")
    actor.activity = activity
    return doing


def _lay_out(stage: Stage, actor: Actor, activity: Activity, delta: Delta) -> None:
    if reason := beyond_its_own(stage, actor, activity.call.item):
        raise Fault(reason)
    glance(stage, actor)
    items_placed(stage.net, delta)
    rehearse(stage, delta)
    activity.legs = tuple(legs_of(stage, actor.name, activity.call, activity.function, delta))
    activity.every_leg = activity.legs
    seconds, activity.end_pose = itinerary(stage, actor.name, activity.legs)
    activity.until = 0 if stage.setting.walker else stage.tick + max(1, ticks_for(seconds))
    if isinstance(activity.legs[-1], Travel):
        activity.origin = place_of(stage.net, actor.name)


def finish(stage: Stage, actor: Actor) -> None:
    activity = _take_activity(stage, actor)
    try:
        if stage.setting.spatial:
            _commit_in_space(stage, actor, activity)
        else:
            revision = stage.net.revision
            if stage.watchers:
                with change(stage):
                    stage.net.apply(_checked_effect(stage, actor, activity))
            else:
                stage.net.apply(_checked_effect(stage, actor, activity))
            stage.changes += stage.net.revision != revision
        outcome = Outcome(activity.call, True, [])
    except _Refused as refused:
        outcome = refused.outcome
    except Fault as fault:
        outcome = failure(stage, actor, activity.call, fault)
    except BaseException as error:
        report(stage, actor, Outcome(activity.call, False, [], repr(error)), activity.doing)
        raise
    if stage.setting.spatial:
        glance(stage, actor)
    report(stage, actor, outcome, activity.doing)


def interrupt(stage: Stage, actor: Actor, reason: str) -> None:
    """Ends the call without its effect. If its conditions have become false, says which."""
    if actor.activity is None:
        return
    activity = _take_activity(stage, actor)
    call, unmet = activity.call, []
    if not _lost_item(stage, actor, activity) and not is_between_places(stage, actor, activity):
        unmet = refusal(stage, actor, call, activity.function).unmet
    report(stage, actor, Outcome(call, False, unmet, reason), activity.doing)


def report(stage: Stage, actor: Actor, outcome: Outcome, doing: Doing | None) -> None:
    actor.last = outcome
    if doing is not None:
        doing.outcome = outcome
    if stage.listeners:
        stage.announce(Ended(actor.name, outcome))


def is_between_places(stage: Stage, actor: Actor, activity: Activity) -> bool:
    """Whether the body has walked into the place that its call has yet to put it in."""
    return activity.origin not in (None, place_of(stage.net, actor.name))


def _take_activity(stage: Stage, actor: Actor) -> Activity:
    activity, actor.activity = actor.activity, None
    assert activity is not None
    if stage.carried:
        stage.carried = {item: body for item, body in stage.carried.items() if body != actor.name}
    return activity


def _lost_item(stage: Stage, actor: Actor, activity: Activity) -> str | None:
    call = activity.call
    named = [v for a, v in zip(activity.function.args, call.args, strict=True) if a.sort == "name"]
    gone = [item for item in (actor.name, call.item) if not stage.has_item(item)]
    return next(iter(gone + [name for name in named if not stage.net.knows_of(name)]), None)


def _checked_effect(stage: Stage, actor: Actor, activity: Activity) -> Delta:
    net, call = stage.net, activity.call
    if activity.rehearsed[0] == net.revision:
        return activity.rehearsed[1]
    if lost := _lost_item(stage, actor, activity):
        raise Fault(f"{lost} is gone")
    code, inputs = compiled(net.reasoner, activity.function), (call.item, actor.name, *call.args)
    if not code.allowed(net, *inputs):
        raise _Refused(refusal(stage, actor, call, activity.function))
    return code.effect(net, *inputs)


def _commit_in_space(stage: Stage, actor: Actor, activity: Activity) -> None:
    function, call = activity.function, activity.call
    with change(stage) as edits:
        if is_between_places(stage, actor, activity):
            # Walking there is the effect itself, so the check sees the body where it set out.
            set_place(stage.net, actor.name, activity.origin)
        commit(stage, _checked_effect(stage, actor, activity), actor.name)
        if function.behaviour and not plays_own_steps(stage, actor.name, call, function):
            try:
                function.behaviour.run(CallHandle(stage, actor.name, call, function), *call.args)
            except AffordError as error:
                raise Fault(
                    f"the function class '{function.class_name}' failed: {error}"
                ) from error
    note_call(stage, edits)
    stage.changes += any(edit.key != POSES or edit.row != (actor.name,) for edit in edits)
